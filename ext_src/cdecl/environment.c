#include "cdecl/environment.h"

#include <limits.h>
#include <wchar.h>

#define GNU_LINUX (PK_ON_UNIX | PK_ON_LINUX | PK_ON_GLIBC)

static const pk_environment environments[PK_PLATFORM_COUNT] = {
    [PK_LINUX_64] = {PK_ON_X86_64 | GNU_LINUX | PK_ON_LONG_INT64, PK_INT32, {1, 8, 8}, NULL},
    [PK_LINUX_ARM_64] = {PK_ON_AARCH64 | GNU_LINUX | PK_ON_LONG_INT64, PK_UINT32, {1, 8, 8}, NULL},
    [PK_LINUX_32] = {PK_ON_I386 | GNU_LINUX, PK_INT32, {1, 4, 4}, NULL},
    [PK_ARM_32] = {PK_ON_CORTEX_M, PK_UINT32, {0, 0, 4}, NULL},
    [PK_WINDOWS_64] = {PK_ON_X86_64 | PK_ON_WINDOWS, PK_UINT16, {1, 4, 4}, NULL},
    [PK_WINDOWS_32] = {PK_ON_I386 | PK_ON_WINDOWS, PK_UINT16, {1, 4, 4}, NULL},
};

/* The host is described by the compiler and the headers that build this file. */

#if defined(__x86_64__)
#define HOST_PROCESSOR PK_ON_X86_64
#elif defined(__aarch64__)
#define HOST_PROCESSOR PK_ON_AARCH64
#else
#define HOST_PROCESSOR 0
#endif

#if defined(__linux__) && defined(__GLIBC__)
#define HOST_SYSTEM GNU_LINUX
#elif defined(__linux__)
#define HOST_SYSTEM (PK_ON_UNIX | PK_ON_LINUX)
#elif defined(__APPLE__)
#define HOST_SYSTEM (PK_ON_UNIX | PK_ON_APPLE)
#else
#define HOST_SYSTEM PK_ON_UNIX
#endif

#define TEXT_OF(value) #value
#define DEFINITION_OF(macro) #macro " " TEXT_OF(macro)

#if defined(__FreeBSD__)
#define HOST_SYSTEM_MACRO DEFINITION_OF(__FreeBSD__)
#elif defined(__NetBSD__)
#define HOST_SYSTEM_MACRO DEFINITION_OF(__NetBSD__)
#elif defined(__OpenBSD__)
#define HOST_SYSTEM_MACRO DEFINITION_OF(__OpenBSD__)
#else
#define HOST_SYSTEM_MACRO NULL
#endif

static const pk_environment host_environment = {
    .traits = HOST_PROCESSOR | HOST_SYSTEM |
              _Generic((int64_t)0, long
                       : PK_ON_LONG_INT64, default : 0),
    .wchar = WCHAR_MIN == 0 ? PK_UINT32 : PK_INT32,
    .fast_sizes = {sizeof(int_fast8_t), sizeof(int_fast16_t), sizeof(int_fast32_t)},
    .system_macro = HOST_SYSTEM_MACRO,
};

struct unnamed_bit_field {
    char before;
    int : 0;
};

struct bare_alignment {
#if defined(__GNUC__)
    char member __attribute__((aligned));
#else
    double member;
#endif
};

static const pk_platform unlisted_host = {
    .long_size = sizeof(long),
    .pointer_size = sizeof(void *),
    .largest_alignment = _Alignof(struct bare_alignment),
    .eight_byte_alignment = _Alignof(int64_t),
    .aligns_to_unnamed_bit_fields = _Alignof(struct unnamed_bit_field) > 1,
    .is_char_signed = CHAR_MIN < 0,
};

const pk_environment *pk_environment_of(const pk_platform *platform)
{
    return platform == &unlisted_host ? &host_environment : &environments[platform - pk_platforms];
}

const pk_platform *pk_host_platform(void)
{
    for (size_t id = 0; id < PK_PLATFORM_COUNT; id++) {
        if (environments[id].traits == host_environment.traits) {
            return &pk_platforms[id];
        }
    }
    return &unlisted_host;
}
