/* All the kernels of one CPU level. The includer defines TABLE, LEVEL, SORT_INT32, SORT_INT64 and the doubles
 * of float_template.h. It may define WIDEN_STEREO, to widen whole vectors of frames and return their number.
 */

/* NOLINTBEGIN(readability-duplicate-include) */
#define NAME int8
#define LANE int8_t
#define BITS uint8_t
#define PRODUCT int16_t
#include "kernels/integer_template.h"

#define NAME uint8
#define LANE uint8_t
#define BITS uint8_t
#define PRODUCT uint16_t
#include "kernels/integer_template.h"

#define NAME int16
#define LANE int16_t
#define BITS uint16_t
#define PRODUCT int32_t
#include "kernels/integer_template.h"

#define NAME uint16
#define LANE uint16_t
#define BITS uint16_t
#define PRODUCT uint32_t
#include "kernels/integer_template.h"

#define NAME int32
#define LANE int32_t
#define BITS uint32_t
#define PRODUCT int64_t
#include "kernels/integer_template.h"

#define NAME uint32
#define LANE uint32_t
#define BITS uint32_t
#define PRODUCT uint64_t
#include "kernels/integer_template.h"

#define NAME int64
#define LANE int64_t
#define BITS uint64_t
#define PRODUCT int64_t
#include "kernels/integer_template.h"

#define NAME uint64
#define LANE uint64_t
#define BITS uint64_t
#define PRODUCT uint64_t
#include "kernels/integer_template.h"

#define NAME float32
#define LANE float
#define BITS uint32_t
#define KEY int32_t
#include "kernels/float_template.h"

#define NAME float64
#define LANE double
#define BITS uint64_t
#define KEY int64_t
#include "kernels/float_template.h"
/* NOLINTEND(readability-duplicate-include) */

/* pk_float16_widen() without a branch. */
static void widen_float16(float *restrict results, const void *restrict halves, size_t count)
{
    const uint32_t rebias = (uint32_t)(127 - 15) << 23;
    const unaligned_uint16 *values = halves;
    for (size_t i = 0; i < count; i++) {
        uint32_t magnitude = values[i] & 0x7fffU;
        uint32_t normal = (magnitude << 13) + (magnitude >= 0x7c00 ? 2 * rebias : rebias);
        uint32_t subnormal = pk_bits_of_float((float)(int32_t)magnitude * 0x1p-24F);
        uint32_t is_subnormal = magnitude < 0x400 ? UINT32_MAX : 0;
        uint32_t bits = (subnormal & is_subnormal) | (normal & ~is_subnormal) | (values[i] & 0x8000U) << 16;
        memcpy(&results[i], &bits, sizeof(bits));
    }
}

/* Seen as three 16-bit words to a frame, the compiler finds the shuffles. */
static void widen_stereo(int32_t *restrict results, const void *restrict samples, size_t count,
                         bool is_signed)
{
    enum {
        GROUP = 256,
        WORDS_PER_LINE = 32
    };
    const int32_t kept = is_signed ? -1 : 0xffffff;
    size_t done = 0;
#ifdef WIDEN_STEREO
    done = WIDEN_STEREO(results, samples, count, kept);
#endif
    for (; done < count; done += GROUP) {
        const unaligned_uint16 *words = (const unaligned_uint16 *)samples + 3 * done;
        for (size_t word = 0; word < (size_t)3 * GROUP; word += WORDS_PER_LINE) {
            PK_PREFETCH_AHEAD((uintptr_t)words + word * sizeof(uint16_t));
        }
        size_t length = count - done < GROUP ? count - done : GROUP;
        for (size_t i = 0; i < length; i++) {
            results[done + i] =
                (int32_t)((uint32_t)words[3 * i] << 8 | (uint32_t)words[3 * i + 1] << 24) >> 8 & kept;
        }
    }
}

const pk_kernels TABLE = {
    .level = LEVEL,
    .of =
        {
            [PK_INT8] = &kernels_int8,
            [PK_UINT8] = &kernels_uint8,
            [PK_INT16] = &kernels_int16,
            [PK_UINT16] = &kernels_uint16,
            [PK_INT32] = &kernels_int32,
            [PK_UINT32] = &kernels_uint32,
            [PK_INT64] = &kernels_int64,
            [PK_UINT64] = &kernels_uint64,
            [PK_FLOAT32] = &kernels_float32,
            [PK_FLOAT64] = &kernels_float64,
        },
    .widen_float16 = widen_float16,
    .widen_stereo = widen_stereo,
    .sort_int32 = SORT_INT32,
    .sort_int64 = SORT_INT64,
};
