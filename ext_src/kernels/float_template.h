/*
 * The kernels for one float type. The includer defines LANE, the unsigned and signed integers BITS and KEY
 * of its width, and NAME, and this file undefines them.
 *
 * Sums run in doubles, in a fixed number of chains that are joined in a fixed order. A compiler may not
 * reorder float additions, so this is what lets it use vectors, and why all levels agree.
 * A level gives the type DOUBLES, a vector of DOUBLE_LANES doubles, and the doubles_*() operations on it.
 * doubles_fold() adds the upper half to the lower until one is left.
 */

#define NAMED(function) PK_JOIN(function, NAME)
#define UNALIGNED_LANE NAMED(unaligned)
#define VALUE_MEMBER real

typedef LANE UNALIGNED_LANE PK_UNALIGNED;

/* The product of two floats is exact as a double, so fusing it with the addition changes no bit. */
PK_INLINE DOUBLES NAMED(add_products)(DOUBLES sums, const UNALIGNED_LANE *left, const UNALIGNED_LANE *right)
{
    if (sizeof(LANE) == 4) {
        return doubles_add_exact_product(sums, doubles_of_floats(left), doubles_of_floats(right));
    }
    return doubles_add(sums, doubles_multiply(doubles_load(left), doubles_load(right)));
}

/* A sum of products, or of the floats in `left` alone if `right` is NULL. */
PK_INLINE double NAMED(accumulate)(const UNALIGNED_LANE *left, const UNALIGNED_LANE *right, size_t count)
{
    enum {
        CHAINS = 32,
        VECTORS = CHAINS / DOUBLE_LANES
    };
    DOUBLES sums[VECTORS];
    PK_UNROLLED
    for (size_t i = 0; i < VECTORS; i++) {
        sums[i] = doubles_zero();
    }
    size_t done = 0;
    for (; done + CHAINS <= count; done += CHAINS) {
        PK_PREFETCH_AHEAD(left + done);
        PK_PREFETCH_AHEAD(left + done + CHAINS / 2);
        PK_UNROLLED
        for (size_t i = 0; i < VECTORS; i++) {
            size_t at = done + i * DOUBLE_LANES;
            sums[i] = right ? NAMED(add_products)(sums[i], left + at, right + at)
                            : doubles_add(sums[i], doubles_of_floats(left + at));
        }
    }
    PK_UNROLLED
    for (int shift = 4; shift >= 0; shift--) {
        PK_UNROLLED
        for (int i = 0; i < VECTORS / 2; i++) {
            if (1 << shift < VECTORS && i < 1 << shift) {
                sums[i] = doubles_add(sums[i], sums[i + (1 << shift)]);
            }
        }
    }
    double rest = 0;
    for (; done < count; done++) {
        rest += right ? (double)left[done] * (double)right[done] : (double)left[done];
    }
    return doubles_fold(sums[0]) + rest;
}

static void NAMED(sum)(const void *lanes, size_t count, pk_total *total)
{
    const UNALIGNED_LANE *values = lanes;
    if (sizeof(*values) < sizeof(double)) {
        pk_add_compensated(&total->sum, &total->error, NAMED(accumulate)(values, NULL, count));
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
    pk_add_compensated(&total->sum, &total->error, NAMED(accumulate)(left, right, count));
}

PK_NOT_NULL static void NAMED(dot_rows)(double *results, const void *rows, size_t row_count,
                                        const void *vector, size_t length)
{
    for (size_t i = 0; i < row_count; i++) {
        pk_total total = {.sum =
                              NAMED(accumulate)((const UNALIGNED_LANE *)rows + i * length, vector, length)};
        results[i] = pk_total_to_double(&total);
    }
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
    PK_FOUR_VECTORS_A_PASS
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
    NAMED(sum),
    NAMED(dot),
    NAMED(bounds),
    NAMED(find),
    {NAMED(add), NAMED(subtract), NAMED(multiply)},
    NAMED(to_float64),
    NULL,
    NAMED(dot_rows),
};

#undef VALUE_MEMBER
#undef UNALIGNED_LANE
#undef NAMED
#undef NAME
#undef KEY
#undef BITS
#undef LANE
