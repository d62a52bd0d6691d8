/*
 * Quicksort in vectors, for signed integers. The includer defines KEY, NAME, VECTOR, LANES, MAX_VECTORS
 * (how many the registers can sort at once) and these, each with the suffix NAME:
 *
 *   load(p), splat(key)
 *   load_padded(p, n), store_first(p, n, v)   the first n lanes, of any n; the others read as the largest key
 *   order(&low, &high)                        sorts each pair of lanes
 *   swap_lanes(v, mask)                       lane i gets lane i ^ mask
 *   exchange(v, mask, bit)                    sorts those pairs; a lane whose index has `bit` gets the larger
 *   select(v, w, bit)                         the lanes of v, but of w where the index has `bit`
 *   interleave(&v, &w)                        the lanes of both in turn: v's first, w's first, and so on
 *   split(v, pivot, &left, &right)            appends the lanes below the pivot at left, and the others
 *                                             before right; it may write a whole vector at either place
 *
 * This file undefines the five macros.
 */

#define NAMED(function) PK_JOIN(function, NAME)
#define UNROLL (MAX_VECTORS / 2)

/*
 * A few vectors are sorted as a matrix, by a bitonic network whose loops unroll. The order runs down the
 * columns, since most steps compare near neighbours, and those then need no shuffle.
 */

/* Finishes a merge within each column, from rows `distance` apart. */
PK_INLINE void NAMED(merge_rows)(VECTOR *rows, int count, int distance)
{
    PK_UNROLLED
    for (int shift = 3; shift >= 0; shift--) {
        PK_UNROLLED
        for (int i = 0; i < count; i++) {
            if (1 << shift <= distance && !(i & 1 << shift)) {
                NAMED(order)(&rows[i], &rows[i | 1 << shift]);
            }
        }
    }
}

PK_INLINE void NAMED(sort_columns)(VECTOR *rows, int count)
{
    PK_UNROLLED
    for (int shift = 0; shift < 4; shift++) {
        int half = 1 << shift;
        PK_UNROLLED
        for (int i = 0; i < count; i++) {
            if (half < count && !(i & half)) {
                NAMED(order)(&rows[i], &rows[i ^ (2 * half - 1)]);
            }
        }
        NAMED(merge_rows)(rows, count, half < count ? half / 2 : 0);
    }
}

/* Merges each two neighbouring runs of `half` sorted columns. */
PK_INLINE void NAMED(merge_columns)(VECTOR *rows, int count, int half)
{
    if (count == 1) {
        rows[0] = NAMED(exchange)(rows[0], 2 * half - 1, half);
    }
    PK_UNROLLED
    for (int i = 0; i < count / 2; i++) {
        VECTOR low = rows[i];
        VECTOR high = NAMED(swap_lanes)(rows[count - 1 - i], 2 * half - 1);
        NAMED(order)(&low, &high);
        rows[i] = NAMED(select)(low, high, half);
        rows[count - 1 - i] = NAMED(swap_lanes)(NAMED(select)(high, low, half), 2 * half - 1);
    }
    PK_UNROLLED
    for (int shift = 2; shift >= 0; shift--) {
        PK_UNROLLED
        for (int i = 0; i < count; i++) {
            if (1 << shift < half) {
                rows[i] = NAMED(exchange)(rows[i], 1 << shift, 1 << shift);
            }
        }
    }
    NAMED(merge_rows)(rows, count, count / 2);
}

/* Turns an order that runs down the columns into one that runs along the rows. */
PK_INLINE void NAMED(transpose)(VECTOR *rows, int count)
{
    PK_UNROLLED
    for (int shift = 3; shift >= 0; shift--) {
        PK_UNROLLED
        for (int i = 0; i < count; i++) {
            if (1 << shift < count && !(i & 1 << shift)) {
                NAMED(interleave)(&rows[i], &rows[i | 1 << shift]);
            }
        }
    }
}

PK_INLINE void NAMED(sort_in_registers)(KEY *keys, size_t length, int count)
{
    VECTOR rows[MAX_VECTORS];
    PK_UNROLLED
    for (int i = 0; i < count; i++) {
        size_t start = (size_t)i * LANES < length ? (size_t)i * LANES : length;
        rows[i] = i < count / 2 ? NAMED(load)(keys + (size_t)i * LANES)
                                : NAMED(load_padded)(keys + start, length - start);
    }
    NAMED(sort_columns)(rows, count);
    PK_UNROLLED
    for (int shift = 0; shift < 4; shift++) {
        if (1 << shift < LANES) {
            NAMED(merge_columns)(rows, count, 1 << shift);
        }
    }
    NAMED(transpose)(rows, count);
    PK_UNROLLED
    for (int i = 0; i < count; i++) {
        size_t start = (size_t)i * LANES < length ? (size_t)i * LANES : length;
        NAMED(store_first)(keys + start, i < count / 2 ? LANES : length - start, rows[i]);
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
