/* Hints for the C compiler, spelt once for GCC, Clang and MSVC. */
#ifndef PK_CORE_COMPILER_H
#define PK_CORE_COMPILER_H

#include <stdint.h>

/* clang-cl has GCC's extensions, but does not say so. */
#if defined(__GNUC__) || defined(__clang__)
#define PK_INLINE static inline __attribute__((always_inline))
#define PK_NOINLINE __attribute__((noinline))
#define PK_COLD __attribute__((cold, noinline))
#define PK_NOT_NULL __attribute__((nonnull))
#define PK_PREFETCH(address) __builtin_prefetch(address)
#define PK_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define PK_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#if defined(__MINGW32__) && !defined(__clang__)
/* There "printf" means that of msvcrt.dll, which lacks %zu and which MinGW replaces. */
#define PK_PRINTF(format_index, first_index) __attribute__((format(gnu_printf, format_index, first_index)))
#else
#define PK_PRINTF(format_index, first_index) __attribute__((format(printf, format_index, first_index)))
#endif
#else
#define PK_INLINE static __forceinline
#define PK_NOINLINE __declspec(noinline)
#define PK_COLD __declspec(noinline)
#define PK_NOT_NULL
#ifdef _M_X64
#include <intrin.h>
#define PK_PREFETCH(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#else
#define PK_PREFETCH(address) ((void)(address))
#endif
#define PK_LIKELY(condition) (condition)
#define PK_UNLIKELY(condition) (condition)
#define PK_PRINTF(format_index, first_index)
#endif

#ifdef __SANITIZE_ADDRESS__
#define PK_HAS_ADDRESS_SANITIZER 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define PK_HAS_ADDRESS_SANITIZER 1
#endif
#endif

/* Fused multiply-adds would make CPUs disagree. Elsewhere config.m4 forbids them. */
#if defined(_MSC_VER) && defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

/* The CPU's own prefetching stops at the end of each page. Asking for an address that is not ours does no
 * harm. */
#define PK_PREFETCH_AHEAD(address) PK_PREFETCH((const void *)((uintptr_t)(address) + 2048))

#define PK_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* For code that computes with enumerators, or tests for a range of them: each is one more than the last. */
#define PK_IN_ROW_2(a, b) ((b) == (a) + 1)
#define PK_IN_ROW_3(a, b, c) (PK_IN_ROW_2(a, b) && PK_IN_ROW_2(b, c))
#define PK_IN_ROW_4(a, b, c, d) (PK_IN_ROW_3(a, b, c) && PK_IN_ROW_2(c, d))
#define PK_IN_ROW_6(a, b, c, d, e, f) (PK_IN_ROW_3(a, b, c) && PK_IN_ROW_4(c, d, e, f))
#define PK_ASSERT_ORDER(condition) _Static_assert(condition, "code relies on this order")

#endif
