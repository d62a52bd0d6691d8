/* Hints for the C compiler, spelt once for GCC, Clang and MSVC. */
#ifndef PK_CORE_COMPILER_H
#define PK_CORE_COMPILER_H

#include <stdint.h>

#if defined(__GNUC__)
#define PK_INLINE static inline __attribute__((always_inline))
#define PK_NOINLINE __attribute__((noinline))
#define PK_COLD __attribute__((cold, noinline))
#define PK_NOT_NULL __attribute__((nonnull))
#define PK_PREFETCH(address) __builtin_prefetch(address)
#define PK_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define PK_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define PK_PRINTF(format_index, first_index) __attribute__((format(printf, format_index, first_index)))
#else
#define PK_INLINE static __forceinline
#define PK_NOINLINE __declspec(noinline)
#define PK_COLD __declspec(noinline)
#define PK_NOT_NULL
#define PK_PREFETCH(address) ((void)0)
#define PK_LIKELY(condition) (condition)
#define PK_UNLIKELY(condition) (condition)
#define PK_PRINTF(format_index, first_index)
#endif

/* The CPU's own prefetching stops at the end of each page. Asking for an address that is not ours does no
 * harm. */
#define PK_PREFETCH_AHEAD(address) PK_PREFETCH((const void *)((uintptr_t)(address) + 2048))

#define PK_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
