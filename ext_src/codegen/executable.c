#include "codegen/executable.h"

#ifdef _WIN32

void *pk_executable_new(const uint8_t *code, size_t size)
{
    return NULL;
}

void pk_executable_free(void *executable, size_t size)
{
}

#else

#include <string.h>
#include <sys/mman.h>

void *pk_executable_new(const uint8_t *code, size_t size)
{
    char *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) {
        return NULL;
    }
    memcpy(pages, code, size);
    if (mprotect(pages, size, PROT_READ | PROT_EXEC) != 0) {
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

#endif
