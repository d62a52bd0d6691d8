/*
 * The kernels for one integer type. The includer defines LANE, its unsigned twin BITS, a type PRODUCT that
 * holds a product of two (or LANE again, for 64 bits), and NAME, and this file undefines them.
 */

#define NAMED(function) PK_JOIN(function, NAME)
#define UNALIGNED_LANE NAMED(unaligned)
#define VALUE_MEMBER integer
#define IS_SIGNED ((LANE)-1 < 1)

typedef LANE UNALIGNED_LANE PK_UNALIGNED;

/* The narrowest sums that a block cannot overflow: the narrower, the more of them a vector holds. */
static void NAMED(sum)(const void *lanes, size_t count, pk_total *total)
{
    const UNALIGNED_LANE *values = lanes;
    int32_t narrow = 0;
    int64_t plain = 0;
    int64_t high = 0;
    uint64_t low = 0;
    for (size_t i = 0; i < count; i++) {
        if (sizeof(LANE) <= 2) {
            narrow += (int32_t)values[i];
        } else if (sizeof(LANE) == 4) {
            plain += (int64_t)values[i];
        } else {
            high += (int64_t)(values[i] >> 4 * sizeof(LANE));
            low += (uint32_t)values[i];
        }
    }
    pk_wide_add_halves(&total->integer, high, low);
    pk_wide_add(&total->integer, pk_wide_of((uint64_t)(plain + narrow), true));
}

static void NAMED(dot)(const void *left_lanes, const void *right_lanes, size_t count, pk_total *total)
{
    const UNALIGNED_LANE *left = left_lanes;
    const UNALIGNED_LANE *right = right_lanes;
    int32_t narrow = 0;
    int64_t plain = 0;
    int64_t high = 0;
    uint64_t low = 0;
    pk_wide wide = total->integer;
    for (size_t i = 0; i < count; i++) {
        if (sizeof(LANE) == 8) {
            pk_wide_add(&wide, pk_wide_product((uint64_t)left[i], IS_SIGNED, (uint64_t)right[i], IS_SIGNED));
            continue;
        }
        PRODUCT product = (PRODUCT)((PRODUCT)left[i] * (PRODUCT)right[i]);
        if (sizeof(LANE) == 1) {
            narrow += (int32_t)product;
        } else if (sizeof(LANE) == 2) {
            plain += (int64_t)product;
        } else {
            high += (int64_t)(product >> 4 * sizeof(PRODUCT));
            low += (uint32_t)product;
        }
    }
    pk_wide_add_halves(&wide, high, low);
    pk_wide_add(&wide, pk_wide_of((uint64_t)(plain + narrow), true));
    total->integer = wide;
}

static pk_bounds NAMED(bounds)(const void *lanes, size_t count)
{
    const UNALIGNED_LANE *values = lanes;
    LANE lowest = values[0];
    LANE highest = values[0];
    PK_FOUR_VECTORS_A_PASS
    for (size_t i = 0; i < count; i++) {
        LANE value = values[i];
        lowest = (LANE)(value < lowest ? value : lowest);
        highest = (LANE)(value > highest ? value : highest);
    }
    return (pk_bounds){{.integer = (int64_t)lowest}, {.integer = (int64_t)highest}};
}

/* The wrapped result. Sets bits of `overflow` if that is not the true one. */
PK_INLINE LANE NAMED(operate)(pk_operation operation, LANE left, LANE right, BITS *overflow)
{
    const BITS sign = (BITS)((BITS)1 << (8 * sizeof(LANE) - 1));
    if (operation == PK_MULTIPLY && sizeof(LANE) == 8) {
        pk_wide product = pk_wide_product((uint64_t)left, IS_SIGNED, (uint64_t)right, IS_SIGNED);
        *overflow |= (BITS)!pk_wide_fits(product, IS_SIGNED);
        return (LANE)product.limbs[0];
    }
    if (operation == PK_MULTIPLY) {
        PRODUCT product = (PRODUCT)((PRODUCT)left * (PRODUCT)right);
        *overflow |= (BITS)(product != (PRODUCT)(LANE)product);
        return (LANE)product;
    }
    BITS a = (BITS)left;
    BITS b = (BITS)right;
    BITS result = (BITS)(operation == PK_ADD ? a + b : a - b);
    if (IS_SIGNED) {
        *overflow |= (BITS)((a ^ result) & (operation == PK_ADD ? b ^ result : a ^ b) & sign);
    } else {
        *overflow |= (BITS)(operation == PK_ADD ? result < a : a < b);
    }
    return (LANE)result;
}

/* With one side widened beforehand, compilers multiply and add pairs of 16 bits in one instruction. */
PK_NOT_NULL static void NAMED(dot_rows)(double *results, const void *rows, size_t row_count,
                                        const void *vector, size_t length)
{
    int16_t factors[1024];
    for (size_t done = 0; done < length; done += PK_COUNT_OF(factors)) {
        size_t count = length - done < PK_COUNT_OF(factors) ? length - done : PK_COUNT_OF(factors);
        for (size_t i = 0; i < count; i++) {
            factors[i] = (int16_t)((const UNALIGNED_LANE *)vector)[done + i];
        }
        for (size_t row = 0; row < row_count; row++) {
            const UNALIGNED_LANE *values = (const UNALIGNED_LANE *)rows + row * length + done;
            int32_t sum = 0;
            for (size_t i = 0; i < count; i++) {
                sum += (int16_t)values[i] * factors[i];
            }
            results[row] = (done == 0 ? 0 : results[row]) + sum;
        }
    }
}

static void NAMED(to_int64)(int64_t *restrict results, const void *restrict lanes, size_t count)
{
    const UNALIGNED_LANE *values = lanes;
    for (size_t i = 0; i < count; i++) {
        results[i] = (int64_t)values[i];
    }
}

#include "kernels/common_template.h"

static const pk_lane_kernels NAMED(kernels) = {
    NAMED(sum),
    NAMED(dot),
    NAMED(bounds),
    NAMED(find),
    {NAMED(add), NAMED(subtract), NAMED(multiply)},
    NAMED(to_float64),
    NAMED(to_int64),
    sizeof(LANE) == 1 ? NAMED(dot_rows) : NULL,
};

#undef IS_SIGNED
#undef VALUE_MEMBER
#undef UNALIGNED_LANE
#undef NAMED
#undef NAME
#undef PRODUCT
#undef BITS
#undef LANE
