/* What the file of a CPU level includes first, so that these inline functions suit every level. */
#ifndef PK_KERNELS_LEVEL_H
#define PK_KERNELS_LEVEL_H

#include "core/access.h"
#include "kernels/radix_sort.h"
#include "kernels/table.h"

#ifdef PK_X86_64
#include <immintrin.h>
#endif

/* clang-cl's immintrin.h has only the sets that the whole file is compiled for. The order matters. */
#if defined(PK_X86_64) && defined(_MSC_VER) && defined(__clang__)
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#include <fmaintrin.h>
#include <bmi2intrin.h>
#include <avx512fintrin.h>
#include <avx512dqintrin.h>
#endif

#define PK_PRAGMA(text) _Pragma(#text)

/* Between these two, the compiler may use the named instruction sets. MSVC takes any intrinsic as it is. */
#if defined(__clang__)
#define PK_BEGIN_TARGET(sets) \
    PK_PRAGMA(clang attribute push(__attribute__((target(sets))), apply_to = function))
#define PK_END_TARGET PK_PRAGMA(clang attribute pop)
#define PK_UNROLLED PK_PRAGMA(unroll)
#elif defined(__GNUC__)
#define PK_BEGIN_TARGET(sets) PK_PRAGMA(GCC push_options) PK_PRAGMA(GCC target(sets))
#define PK_END_TARGET PK_PRAGMA(GCC pop_options)
#define PK_UNROLLED PK_PRAGMA(GCC unroll 32)
#else
#define PK_BEGIN_TARGET(sets)
#define PK_END_TARGET
#define PK_UNROLLED
#endif

/* GCC takes one vector in each pass of a loop, whose speed then depends on where its code happens to lie. */
#if defined(__GNUC__) && !defined(__clang__)
#define PK_FOUR_VECTORS_A_PASS PK_PRAGMA(GCC unroll 4)
#else
#define PK_FOUR_VECTORS_A_PASS
#endif

/* For a typedef whose values may lie anywhere in bytes of another type. */
#if defined(__GNUC__) || defined(__clang__)
#define PK_UNALIGNED __attribute__((aligned(1), may_alias))
#else
#define PK_UNALIGNED
#endif

#define PK_PASTE(left, right) left##_##right
#define PK_JOIN(left, right) PK_PASTE(left, right)

#endif
