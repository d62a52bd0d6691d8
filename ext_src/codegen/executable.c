#include "codegen/executable.h"

#ifdef _WIN32

void *pk_executable_new(const uint8_t *code, size_t size)
{
    return NULL;
}

void pk_executable_free(void *executable, size_t size)
{
}

size_t pk_executable_size(size_t size)
{
    return size;
}

#else

#include <stdbool.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __APPLE__

#include <pthread.h>

/*
 * The hardened runtime kills a process that runs a page mapped without MAP_JIT. With it, mmap() fails unless
 * the program may make code. On arm64, such a page cannot change its protection, and each thread chooses
 * between writing and running instead.
 */
#define MAP_FLAGS (MAP_PRIVATE | MAP_ANONYMOUS | MAP_JIT)
#else
#define MAP_FLAGS (MAP_PRIVATE | MAP_ANONYMOUS)
#endif

#if defined(__APPLE__) && defined(__aarch64__)

#define FIRST_PROTECTION (PROT_READ | PROT_WRITE | PROT_EXEC)

static bool fill(void *pages, const uint8_t *code, size_t size)
{
    pthread_jit_write_protect_np(false);
    memcpy(pages, code, size);
    pthread_jit_write_protect_np(true);
    return true;
}

#else

#define FIRST_PROTECTION (PROT_READ | PROT_WRITE)

static bool fill(void *pages, const uint8_t *code, size_t size)
{
    memcpy(pages, code, size);
    return mprotect(pages, size, PROT_READ | PROT_EXEC) == 0;
}

#endif

void *pk_executable_new(const uint8_t *code, size_t size)
{
    char *pages = mmap(NULL, size, FIRST_PROTECTION, MAP_FLAGS, -1, 0);
    if (pages == MAP_FAILED) {
        return NULL;
    }
    if (!fill(pages, code, size)) {
        munmap(pages, size);
        return NULL;
    }
    __builtin___clear_cache(pages, pages + size);
    return pages;
}

void pk_executable_free(void *executable, size_t size)
{
    munmap(executable, size);
}

size_t pk_executable_size(size_t size)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    return (size + page - 1) / page * page;
}

#endif
