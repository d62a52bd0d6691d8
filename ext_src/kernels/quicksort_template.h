/*
 * Quicksort in vectors, for signed integers. The includer defines KEY, NAME, VECTOR, LANES, MAX_VECTORS
 * (how many the registers can sort at once) and these, each with the suffix NAME:
 *
 *   load(p), splat(key)
 *   load_padded(p, n), store_first(p, n, v)   the first n lanes, of any n; the others read as the largest key
 *   order(&low, &high)                        sorts each pair of lanes
 *   swap_lanes(v, mask)                       lane i gets lane i ^ mask
 *   exchange(v, mask, bit)                    sorts those pairs; the lane whose index has `bit` gets the
 * larger split(v, pivot, &left, &right)            appends the lanes below the pivot at left, and the others
 *                                             before right; it may write a whole vector at either place
 *
 * This file undefines the five macros.
 */

#define NAMED(function) PK_JOIN(function, NAME)
#define UNROLL (MAX_VECTORS / 2)

/* Finishes a bitonic merge within a vector, from pairs `distance` apart. */
PK_INLINE VECTOR NAMED(merge_lanes)(VECTOR vector, int distance)
{
    PK_UNROLLED
    for (int shift = 3; shift >= 0; shift--) {
        if (1 << shift <= distance) {
            vector = NAMED(exchange)(vector, 1 << shift, 1 << shift);
        }
    }
    return vector;
}

PK_INLINE VECTOR NAMED(sort_lanes)(VECTOR vector)
{
    PK_UNROLLED
    for (int shift = 0; shift < 4; shift++) {
        int half = 1 << shift;
        if (half < LANES) {
            vector = NAMED(merge_lanes)(NAMED(exchange)(vector, 2 * half - 1, half), half / 2);
        }
    }
    return vector;
}

/* Merges each two neighbouring runs of `half` sorted vectors. The loops unroll into a network. */
PK_INLINE void NAMED(merge_vectors)(VECTOR *vectors, int count, int half)
{
    PK_UNROLLED
    for (int i = 0; i < count; i++) {
        if (!(i & half)) {
            /* The larger ones stay mirrored, which is bitonic too. */
            VECTOR *mirror = &vectors[i ^ (2 * half - 1)];
            *mirror = NAMED(swap_lanes)(*mirror, LANES - 1);
            NAMED(order)(&vectors[i], mirror);
        }
    }
    PK_UNROLLED
    for (int shift = 2; shift >= 0; shift--) {
        PK_UNROLLED
        for (int i = 0; i < count; i++) {
            if (1 << shift < half && !(i & 1 << shift)) {
                NAMED(order)(&vectors[i], &vectors[i | 1 << shift]);
            }
        }
    }
    PK_UNROLLED
    for (int i = 0; i < count; i++) {
        vectors[i] = NAMED(merge_lanes)(vectors[i], LANES / 2);
    }
}

PK_INLINE void NAMED(sort_in_registers)(KEY *keys, size_t length, int count)
{
    VECTOR vectors[MAX_VECTORS];
    PK_UNROLLED
    for (int i = 0; i < count; i++) {
        size_t start = (size_t)i * LANES < length ? (size_t)i * LANES : length;
        vectors[i] = NAMED(sort_lanes)(i < count / 2 ? NAMED(load)(keys + (size_t)i * LANES)
                                                     : NAMED(load_padded)(keys + start, length - start));
    }
    PK_UNROLLED
    for (int shift = 0; shift < 4; shift++) {
        if (1 << shift < count) {
            NAMED(merge_vectors)(vectors, count, 1 << shift);
        }
    }
    PK_UNROLLED
    for (int i = 0; i < count; i++) {
        size_t start = (size_t)i * LANES < length ? (size_t)i * LANES : length;
        NAMED(store_first)(keys + start, i < count / 2 ? LANES : length - start, vectors[i]);
    }
}

static PK_NOINLINE void NAMED(sort_few)(KEY *keys, size_t length)
{
    size_t count = (length + LANES - 1) / LANES;
    if (count <= 1) {
        NAMED(sort_in_registers)(keys, length, 1);
    } else if (count <= 2) {
        NAMED(sort_in_registers)(keys, length, 2);
    } else if (count <= 4) {
        NAMED(sort_in_registers)(keys, length, 4);
    } else if (count <= MAX_VECTORS / 2) {
        NAMED(sort_in_registers)(keys, length, MAX_VECTORS / 2);
    } else {
        NAMED(sort_in_registers)(keys, length, MAX_VECTORS);
    }
}

/*
 * Moves the keys below the pivot to the front, and returns their number. Needs more than MAX_VECTORS vectors.
 */
static size_t NAMED(partition)(KEY *keys, size_t length, KEY pivot)
{
    const size_t batch_length = (size_t)UNROLL * LANES;
    const VECTOR pivots = NAMED(splat)(pivot);
    /* Setting both ends aside makes the room that split() writes into. */
    KEY aside[3 * UNROLL * LANES];
    memcpy(aside, keys, batch_length * sizeof(KEY));
    memcpy(aside + batch_length, keys + length - batch_length, batch_length * sizeof(KEY));
    KEY *left = keys;
    KEY *right = keys + length;
    const KEY *first = left + batch_length;
    const KEY *end = right - batch_length;

    while ((size_t)(end - first) >= batch_length) {
        /* From the end that has less free room beside it. */
        const KEY *source = first;
        if (first - left <= right - end) {
            first += batch_length;
        } else {
            end -= batch_length;
            source = end;
        }
        const KEY *upcoming = source == end ? source - batch_length : source + batch_length;
        VECTOR batch[UNROLL];
        PK_UNROLLED
        for (size_t i = 0; i < UNROLL; i++) {
            batch[i] = NAMED(load)(source + i * LANES);
            PK_PREFETCH(upcoming + i * LANES);
        }
        PK_UNROLLED
        for (size_t i = 0; i < UNROLL; i++) {
            NAMED(split)(batch[i], pivots, &left, &right);
        }
    }
    /* The rest joins the keys aside, which leaves one free gap. The odd ones go first, so that whole vectors
     * fill it. */
    size_t aside_count = 2 * batch_length + (size_t)(end - first);
    memcpy(aside + 2 * batch_length, first, batch_length * sizeof(KEY));
    for (size_t i = aside_count / LANES * LANES; i < aside_count; i++) {
        KEY key = aside[i];
        *left = key;
        right[-1] = key;
        left += key < pivot;
        right -= key >= pivot;
    }
    for (size_t i = 0; i + LANES <= aside_count; i += LANES) {
        NAMED(split)(NAMED(load)(aside + i), pivots, &left, &right);
    }
    return (size_t)(left - keys);
}

static KEY NAMED(choose_pivot)(const KEY *keys, size_t length)
{
    enum {
        MOST_SAMPLES = 64
    };
    KEY samples[MOST_SAMPLES];
    size_t count = length < 8192 ? 16 : MOST_SAMPLES;
    size_t step = length / count;
    for (size_t i = 0; i < count; i++) {
        samples[i] = keys[i * step + step / 2];
    }
    NAMED(sort_few)(samples, count);
    return samples[count / 2];
}

static void NAMED(sort_within)(KEY *keys, size_t length, unsigned depth_left)
{
    const KEY largest = (KEY)(UINT64_MAX >> (65 - 8 * sizeof(KEY)));
    while (length > (size_t)MAX_VECTORS * LANES) {
        /* Keys that defeat the choice of pivots go to a sort that has no bad case. */
        if (depth_left-- == 0) {
            PK_JOIN(pk_radix_sort, NAME)(keys, length);
            return;
        }
        KEY pivot = NAMED(choose_pivot)(keys, length);
        size_t below = NAMED(partition)(keys, length, pivot);
        if (below != 0) {
            NAMED(sort_within)(keys, below, depth_left);
        } else {
            /* The pivot is the smallest key, so its copies are done once they are in front. */
            below = pivot == largest ? length : NAMED(partition)(keys, length, pivot + 1);
        }
        keys += below;
        length -= below;
    }
    NAMED(sort_few)(keys, length);
}

static void NAMED(quicksort)(KEY *keys, size_t length)
{
    unsigned depth = 0;
    for (size_t rest = length / ((size_t)MAX_VECTORS * LANES); rest != 0; rest /= 2) {
        depth += 2;
    }
    NAMED(sort_within)(keys, length, depth + 2);
}

#undef UNROLL
#undef NAMED
#undef MAX_VECTORS
#undef LANES
#undef VECTOR
#undef NAME
#undef KEY
