/* What a platform's compiler and C library tell a program, through their macros and type names. */
#ifndef PK_CDECL_ENVIRONMENT_H
#define PK_CDECL_ENVIRONMENT_H

#include "cdecl/platform.h"

enum {
    PK_ON_X86_64 = 1 << 0,
    PK_ON_I386 = 1 << 1,
    PK_ON_AARCH64 = 1 << 2,
    PK_ON_CORTEX_M = 1 << 3,

    PK_ON_UNIX = 1 << 4, /* Linux and Apple's systems have this too */
    PK_ON_LINUX = 1 << 5,
    PK_ON_APPLE = 1 << 6,
    PK_ON_WINDOWS = 1 << 7,

    PK_ON_GLIBC = 1 << 8,
    /* int64_t is a long, and not a long long. */
    PK_ON_LONG_INT64 = 1 << 9,

    PK_FIRST_FREE_TRAIT = 1 << 10,
};

typedef struct pk_environment {
    unsigned traits; /* PK_ON_* */
    pk_type wchar;
    /* The sizes of int_fast8_t, int_fast16_t and int_fast32_t; 0 where the compilers disagree. */
    uint8_t fast_sizes[3];
    /* The definition that names a system which has no trait of its own, or NULL. */
    const char *system_macro;
} pk_environment;

const pk_environment *pk_environment_of(const pk_platform *platform);

/*
 * The platform of the C libraries that this process can load. Unless the host is Linux with glibc on x86-64
 * or AArch64, it is none of pk_platforms. It is right only where pk_native_obstacle() finds nothing.
 */
const pk_platform *pk_host_platform(void);

#endif
