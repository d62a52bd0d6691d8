/* Linked into a copy of PHP before ASan's runtime, so that it can load an instrumented extension. */
#define _GNU_SOURCE
#include <dlfcn.h>

const char *__asan_default_options(void)
{
    /* Tests ask for absurd sizes on purpose, and the extension has a SIGBUS handler of its own. */
    return "verify_asan_link_order=0:allocator_may_return_null=1:handle_sigbus=0:print_suppressions=0";
}

const char *__lsan_default_suppressions(void)
{
    /* After preloading, PHP does not free what it knows of any function's arguments. */
    return "leak:zend_register_functions";
}

/* PHP opens extensions with RTLD_DEEPBIND, which would hide ASan's malloc() from them. */
void *dlopen(const char *path, int flags)
{
    void *(*next)(const char *, int) = dlsym(RTLD_NEXT, "dlopen");
    return next(path, flags & ~RTLD_DEEPBIND);
}
