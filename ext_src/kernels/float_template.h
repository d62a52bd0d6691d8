/*
 * The kernels for one float type. The includer defines LANE, the unsigned and signed integers BITS and KEY
 * of its width, and NAME, and this file undefines them.
 *
 * Sums run in doubles, in a fixed number of chains that are joined in a fixed order. A compiler may not
 * reorder float additions, so this is what lets it use vectors, and why all levels agree.
 */

#define NAMED(function) PK_JOIN(function, NAME)
#define UNALIGNED_LANE NAMED(unaligned)
#define VALUE_MEMBER real

typedef LANE UNALIGNED_LANE PK_UNALIGNED;

/* A sum of products, or of `left` alone if `right` is NULL. */
PK_INLINE void NAMED(accumulate)(const UNALIGNED_LANE *left, const UNALIGNED_LANE *right, size_t count,
                                 pk_total *total)
{
    enum {
        CHAINS = 32
    };
    double sums[CHAINS] = {0};
    size_t done = 0;
    for (; done + CHAINS <= count; done += CHAINS) {
        for (size_t i = 0; i < CHAINS; i++) {
            sums[i] += right ? (double)left[done + i] * (double)right[done + i] : (double)left[done + i];
        }
    }
    PK_UNROLLED
    for (size_t half = CHAINS / 2; half > 0; half /= 2) {
        for (size_t i = 0; i < half; i++) {
            sums[i] += sums[half + i];
        }
    }
    double rest = 0;
    for (; done < count; done++) {
        rest += right ? (double)left[done] * (double)right[done] : (double)left[done];
    }
    pk_add_compensated(&total->sum, &total->error, sums[0] + rest);
}

static void NAMED(sum)(const void *lanes, size_t count, pk_total *total)
{
    const UNALIGNED_LANE *values = lanes;
    if (sizeof(*values) < sizeof(double)) {
        NAMED(accumulate)(values, NULL, count, total);
        return;
    }
    /* Doubles have no wider type to be summed in. */
    enum {
        CHAINS = 16
    };
    double sums[CHAINS] = {0};
    double errors[CHAINS] = {0};
    size_t done = 0;
    for (; done + CHAINS <= count; done += CHAINS) {
        for (size_t i = 0; i < CHAINS; i++) {
            pk_add_compensated(&sums[i], &errors[i], values[done + i]);
        }
    }
    for (size_t i = 0; i < CHAINS; i++) {
        pk_add_compensated(&total->sum, &total->error, sums[i]);
        total->error += errors[i];
    }
    for (; done < count; done++) {
        pk_add_compensated(&total->sum, &total->error, values[done]);
    }
}

PK_NOT_NULL static void NAMED(dot)(const void *left, const void *right, size_t count, pk_total *total)
{
    NAMED(accumulate)(left, right, count, total);
}

/* Turns a float's bits into an integer of the same order, with the NaNs outermost, and back again. */
PK_INLINE KEY NAMED(flip)(KEY bits)
{
    return bits ^ (KEY)((BITS)(bits >> (8 * sizeof(KEY) - 1)) >> 1);
}

PK_INLINE double NAMED(value_of_key)(KEY key)
{
    KEY bits = NAMED(flip)(key);
    LANE value;
    memcpy(&value, &bits, sizeof(value));
    return value;
}

static pk_bounds NAMED(bounds)(const void *lanes, size_t count)
{
    typedef KEY unaligned_key PK_UNALIGNED;
    const unaligned_key *bits = lanes;
    KEY lowest = NAMED(flip)(bits[0]);
    KEY highest = lowest;
    for (size_t i = 0; i < count; i++) {
        KEY key = NAMED(flip)(bits[i]);
        lowest = key < lowest ? key : lowest;
        highest = key > highest ? key : highest;
    }
    pk_bounds bounds = {{.real = NAMED(value_of_key)(lowest)}, {.real = NAMED(value_of_key)(highest)}};
    return isnan(bounds.lowest.real) || isnan(bounds.highest.real) ? (pk_bounds){{.real = NAN}, {.real = NAN}}
                                                                   : bounds;
}

PK_INLINE BITS NAMED(is_finite)(LANE value)
{
    /* NOLINTNEXTLINE(misc-redundant-expression): unlike isfinite(), it vectorises */
    return value - value == 0 ? 1 : 0;
}

PK_INLINE LANE NAMED(operate)(pk_operation operation, LANE left, LANE right, BITS *overflow)
{
    LANE result = operation == PK_ADD ? left + right : operation == PK_SUBTRACT ? left - right : left * right;
    *overflow |= NAMED(is_finite)(left) & NAMED(is_finite)(right) & ~NAMED(is_finite)(result);
    return result;
}

#include "kernels/common_template.h"

static const pk_lane_kernels NAMED(kernels) = {
    NAMED(sum),        NAMED(dot), NAMED(bounds), NAMED(find), {NAMED(add), NAMED(subtract), NAMED(multiply)},
    NAMED(to_float64), NULL,
};

#undef VALUE_MEMBER
#undef UNALIGNED_LANE
#undef NAMED
#undef NAME
#undef KEY
#undef BITS
#undef LANE
