/* Most significant byte first, swapping each key straight into its bucket. */
#include "kernels/radix_sort.h"

#include "core/access.h"

#define BUCKETS 256
#define MOST_FOR_INSERTION 48

/* One body serves all four types, since `width` is a constant wherever it is inlined. */
PK_INLINE int64_t key_at(const uint8_t *keys, size_t width, size_t index)
{
    return pk_sign_extend(pk_load_bits(width, PK_HOST_ENDIAN, keys + index * width), 8 * width);
}

PK_INLINE void put_key(uint8_t *keys, size_t width, size_t index, int64_t key)
{
    pk_store_bits(width, PK_HOST_ENDIAN, keys + index * width, (uint64_t)key);
}

PK_INLINE size_t bucket_of(int64_t key, size_t width, size_t shift)
{
    return (((uint64_t)key ^ (uint64_t)1 << (8 * width - 1) % 64) >> shift) % BUCKETS;
}

PK_INLINE void insertion_sort(uint8_t *keys, size_t width, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        int64_t key = key_at(keys, width, i);
        size_t place = i;
        for (; place > 0 && key_at(keys, width, place - 1) > key; place--) {
            put_key(keys, width, place, key_at(keys, width, place - 1));
        }
        put_key(keys, width, place, key);
    }
}

/* Sweeps rather than following cycles, so that one swap need not wait for the last. */
PK_INLINE void move_to_buckets(uint8_t *keys, size_t width, size_t shift, size_t *next, const size_t *ends)
{
    for (bool unfinished = true; unfinished;) {
        unfinished = false;
        for (size_t bucket = 0; bucket < BUCKETS; bucket++) {
            for (size_t i = next[bucket]; i < ends[bucket]; i++) {
                int64_t key = key_at(keys, width, i);
                size_t place = next[bucket_of(key, width, shift)]++;
                put_key(keys, width, i, key_at(keys, width, place));
                put_key(keys, width, place, key);
            }
            unfinished |= next[bucket] != ends[bucket];
        }
    }
}

/* Keys that differ only in their lowest byte need not be moved: their counts say it all. */
PK_INLINE void write_counted(uint8_t *keys, size_t width, const size_t *counts, int64_t any_key)
{
    for (size_t bucket = 0, place = 0; bucket < BUCKETS; bucket++) {
        int64_t key = any_key ^ (int64_t)(bucket_of(any_key, width, 0) ^ bucket);
        for (size_t end = place + counts[bucket]; place < end; place++) {
            put_key(keys, width, place, key);
        }
    }
}

typedef void (*sorter)(uint8_t *keys, size_t count);

PK_INLINE void sort_keys(uint8_t *keys, size_t width, size_t count, sorter sort_bucket)
{
    if (count <= MOST_FOR_INSERTION) {
        insertion_sort(keys, width, count);
        return;
    }
    /* The bucket is the highest eight bits in which the keys differ. */
    uint64_t differing = 0;
    int64_t first = key_at(keys, width, 0);
    for (size_t i = 0; i < count; i++) {
        differing |= (uint64_t)(key_at(keys, width, i) ^ first);
    }
    size_t shift = 0;
    while (shift < 8 * (width - 1) && differing >> shift >= BUCKETS) {
        shift++;
    }
    size_t next[BUCKETS] = {0};
    size_t ends[BUCKETS];
    for (size_t i = 0; i < count; i++) {
        next[bucket_of(key_at(keys, width, i), width, shift)]++;
    }
    if (shift == 0) {
        write_counted(keys, width, next, first);
        return;
    }
    for (size_t bucket = 0, start = 0; bucket < BUCKETS; start = ends[bucket++]) {
        ends[bucket] = start + next[bucket];
        next[bucket] = start;
    }
    move_to_buckets(keys, width, shift, next, ends);
    for (size_t bucket = 0, start = 0; bucket < BUCKETS; start = ends[bucket++]) {
        if (ends[bucket] - start > 1) {
            sort_bucket(keys + start * width, ends[bucket] - start);
        }
    }
}

#define DEFINE_SORT(name)                                      \
    static void sort_##name(uint8_t *keys, size_t count)       \
    {                                                          \
        sort_keys(keys, sizeof(name##_t), count, sort_##name); \
    }                                                          \
    void pk_radix_sort_##name(name##_t *keys, size_t count)    \
    {                                                          \
        sort_##name((uint8_t *)keys, count);                   \
    }
DEFINE_SORT(int8)
DEFINE_SORT(int16)
DEFINE_SORT(int32)
DEFINE_SORT(int64)
