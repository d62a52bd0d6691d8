/* For pthread_getattr_np(). */
#if defined(__linux__) && !defined(_GNU_SOURCE)
#define _GNU_SOURCE
#endif

#include "core/stack.h"

#ifdef _WIN32

#include <windows.h>

/* The guard pages, and the last page, which Windows never commits. */
#define UNUSABLE_SIZE ((uintptr_t)16 << 10)

pk_stack pk_thread_stack(void)
{
    MEMORY_BASIC_INFORMATION region;
    if (!VirtualQuery((void *)pk_stack_position(), &region, sizeof(region))) {
        return (pk_stack){0};
    }
    return (pk_stack){(uintptr_t)region.AllocationBase + UNUSABLE_SIZE,
                      (uintptr_t)region.BaseAddress + region.RegionSize};
}

#elif defined(__APPLE__)

#include <pthread.h>

pk_stack pk_thread_stack(void)
{
    uintptr_t top = (uintptr_t)pthread_get_stackaddr_np(pthread_self());
    return (pk_stack){top - pthread_get_stacksize_np(pthread_self()), top};
}

#elif defined(__linux__) || defined(__FreeBSD__)

#include <pthread.h>

#ifdef __linux__

#include <string.h>
#include <sys/auxv.h>
#include <sys/resource.h>

/* Whatever the limit is now, Linux has kept other mappings further away than this. */
#define LARGEST_SIZE ((rlim_t)64 << 20)

/* The C library is no help here: musl gives the size so far, and glibc needs /proc. */
static pk_stack first_thread_stack(void)
{
    /* The program's path is the first thing that the kernel puts on the stack. */
    const char *path = (const char *)getauxval(AT_EXECFN);
    uintptr_t page_size = getauxval(AT_PAGESZ);
    struct rlimit limit;
    if (!path || page_size == 0 || getrlimit(RLIMIT_STACK, &limit) != 0) {
        return (pk_stack){0};
    }
    uintptr_t top = ((uintptr_t)path + strlen(path) + sizeof(void *)) / page_size * page_size + page_size;
    uintptr_t size = limit.rlim_cur < LARGEST_SIZE ? limit.rlim_cur : LARGEST_SIZE;
    return (pk_stack){top - size / page_size * page_size, top};
}

static bool get_attributes(pthread_attr_t *attributes)
{
    return pthread_getattr_np(pthread_self(), attributes) == 0;
}

#else

#include <pthread_np.h>

static pk_stack first_thread_stack(void)
{
    return (pk_stack){0};
}

static bool get_attributes(pthread_attr_t *attributes)
{
    if (pthread_attr_init(attributes) != 0) {
        return false;
    }
    if (pthread_attr_get_np(pthread_self(), attributes) != 0) {
        pthread_attr_destroy(attributes);
        return false;
    }
    return true;
}

#endif

pk_stack pk_thread_stack(void)
{
    pk_stack stack = first_thread_stack();
    pthread_attr_t attributes;
    if (!pk_is_on_stack(stack) && get_attributes(&attributes)) {
        void *bottom;
        size_t size;
        if (pthread_attr_getstack(&attributes, &bottom, &size) == 0) {
            stack = (pk_stack){(uintptr_t)bottom, (uintptr_t)bottom + size};
        }
        pthread_attr_destroy(&attributes);
    }
    return stack;
}

#else

pk_stack pk_thread_stack(void)
{
    return (pk_stack){0};
}

#endif
