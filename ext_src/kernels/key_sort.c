/*
 * Each row becomes one integer, with the next bits of its keys (a chunk) above its index. A sort of those
 * integers is stable, and rows whose chunks tie are sorted again by the bits that follow.
 */
#include "kernels/key_sort.h"

#include "core/bit_length.h"
#include "kernels/order.h"

#define SIGN ((uint64_t)1 << 63)
#define BLOCK 256
#define LOOK_AHEAD 16
/* A chunk of text ends in how many bytes the string has left, counting up to one more than fit. */
#define LENGTH_BITS 3
#define MOST_BYTES_IN_CHUNK 6
/* Looking further for a common prefix could read long strings over and over. */
#define LONGEST_SKIP 256

typedef struct sorter {
    const pk_kernels *kernels;
    const pk_sort_key *end_of_keys;
    unsigned index_bits;
    uint64_t index_mask;
    size_t bytes_in_chunk;
} sorter;

/* Rows that tie up to a key, and within it for `depth` bits of a number or bytes of a string. */
typedef struct group {
    int64_t *rows;
    size_t count;
    const pk_sort_key *key;
    size_t depth;
} group;

static size_t smaller(size_t left, size_t right)
{
    return left < right ? left : right;
}

static size_t index_of(const sorter *sort, int64_t row)
{
    return (uint64_t)row & sort->index_mask;
}

static uint64_t chunk_of(const sorter *sort, int64_t row)
{
    return ((uint64_t)row ^ SIGN) >> sort->index_bits;
}

static void set_chunk(const sorter *sort, int64_t *row, uint64_t chunk)
{
    *row = (int64_t)((chunk << sort->index_bits | index_of(sort, *row)) ^ SIGN);
}

static void gather_ranks(const sorter *sort, const pk_sort_key *key, const int64_t *rows, size_t count,
                         uint64_t *ranks)
{
    const pk_run run = key->numbers;
    const uint64_t mask = sort->index_mask;
    const uint64_t flip = key->is_descending ? UINT64_MAX : 0;
#define PK_CASE(scalar)                                                                         \
    for (size_t i = 0; i < count; i++) {                                                        \
        ranks[i] = pk_rank(scalar, run.bytes + ((uint64_t)rows[i] & mask) * run.stride) ^ flip; \
    }                                                                                           \
    break
    switch (run.scalar) {
        PK_SCALAR_CASES
        default:
            memset(ranks, 0, count * sizeof(uint64_t));
    }
#undef PK_CASE
}

/* Most keys use few of their bits, and then several fit in one chunk. */
static void measure_numbers(const sorter *sort, pk_sort_key *key, const int64_t *rows, size_t count)
{
    uint64_t ranks[BLOCK];
    gather_ranks(sort, key, rows, 1, ranks);
    const uint64_t first = ranks[0];
    uint64_t least = first;
    uint64_t most = first;
    uint64_t differing = 0;
    for (size_t done = 0; done < count; done += BLOCK) {
        size_t length = smaller(count - done, BLOCK);
        gather_ranks(sort, key, rows + done, length, ranks);
        for (size_t i = 0; i < length; i++) {
            least = ranks[i] < least ? ranks[i] : least;
            most = ranks[i] > most ? ranks[i] : most;
            differing |= ranks[i] ^ first;
        }
    }
    key->least = least;
    key->shift = differing == 0 ? 0 : (unsigned)pk_trailing_zeros(differing);
    key->bit_count = pk_bit_length((most - least) >> key->shift);
}

/* Fills the chunks of up to a block of rows, and moves the group on to the bits after them. */
static void fill_block_from_numbers(const sorter *sort, group *block)
{
    uint64_t chunks[BLOCK];
    uint64_t ranks[BLOCK];
    memset(chunks, 0, block->count * sizeof(uint64_t));
    for (size_t room = 64 - sort->index_bits;
         room > 0 && block->key != sort->end_of_keys && !block->key->is_text;) {
        const pk_sort_key *key = block->key;
        size_t taken = smaller(room, key->bit_count - block->depth);
        block->depth += taken;
        room -= taken;
        size_t shift = (key->shift + key->bit_count - block->depth) % 64;
        gather_ranks(sort, key, block->rows, block->count, ranks);
        for (size_t i = 0; i < block->count; i++) {
            chunks[i] =
                chunks[i] << taken | ((ranks[i] - key->least) >> shift & (((uint64_t)1 << taken) - 1));
        }
        if (block->depth == key->bit_count) {
            block->key++;
            block->depth = 0;
        }
    }
    for (size_t i = 0; i < block->count; i++) {
        set_chunk(sort, &block->rows[i], chunks[i]);
    }
}

PK_INLINE pk_text rest_of_string(const sorter *sort, const group *rows, size_t position)
{
    pk_text string;
    pk_string_at(&rows->key->strings, index_of(sort, rows->rows[position]), &string);
    size_t skipped = smaller(rows->depth, string.length);
    return (pk_text){string.bytes + skipped, string.length - skipped};
}

static uint64_t text_flip(const sorter *sort, const pk_sort_key *key)
{
    return key->is_descending ? ((uint64_t)1 << (8 * sort->bytes_in_chunk + LENGTH_BITS)) - 1 : 0;
}

static void fill_block_from_text(const sorter *sort, const group *block)
{
    const size_t size = sort->bytes_in_chunk;
    const uint64_t flip = text_flip(sort, block->key);
    const pk_text text = block->key->strings.text;
    /* A loop of its own, so that many strings are on their way from memory at once. */
    pk_text rests[BLOCK];
    for (size_t i = 0; i < block->count; i++) {
        rests[i] = rest_of_string(sort, block, i);
        PK_PREFETCH(rests[i].bytes);
    }
    for (size_t i = 0; i < block->count; i++) {
        pk_text rest = rests[i];
        size_t used = smaller(rest.length, size);
        uint64_t bytes = PK_LIKELY(text.bytes + text.length - rest.bytes >= 8)
                             ? pk_load_bits(8, PK_BIG, rest.bytes) >> 8 >> (56 - 8 * used)
                             : pk_load_bits(used, PK_BIG, rest.bytes);
        set_chunk(sort, &block->rows[i],
                  (bytes << 8 * (size - used) << LENGTH_BITS | smaller(rest.length, size + 1)) ^ flip);
    }
}

/* Gives the group as it stands after its new chunks. Not inlined, as its blocks would weigh on the recursion.
 */
static PK_NOINLINE group fill_chunks(const sorter *sort, group rows)
{
    group block = rows;
    for (size_t done = 0; done < rows.count; done += BLOCK) {
        block = (group){rows.rows + done, smaller(rows.count - done, BLOCK), rows.key, rows.depth};
        if (rows.key->is_text) {
            fill_block_from_text(sort, &block);
            block.depth += sort->bytes_in_chunk;
        } else {
            fill_block_from_numbers(sort, &block);
        }
    }
    return (group){rows.rows, rows.count, block.key, block.depth};
}

static size_t common_prefix(const sorter *sort, const group *rows)
{
    pk_text first = rest_of_string(sort, rows, 0);
    size_t length = smaller(first.length, LONGEST_SKIP);
    for (size_t i = 1; i < rows->count && length > 0; i++) {
        pk_text other = rest_of_string(sort, rows, i);
        length = smaller(length, other.length);
        if (memcmp(first.bytes, other.bytes, length) != 0) {
            size_t same = 0;
            while (same < length && first.bytes[same] == other.bytes[same]) {
                same++;
            }
            length = same;
        }
    }
    return length;
}

/* The rows from `first` on that have its chunk. Where `text_key` made the chunks, their strings may have
 * ended. */
static group ties_at(const sorter *sort, const group *filled, size_t first, const pk_sort_key *text_key)
{
    group ties = {filled->rows + first, 1, filled->key, filled->depth};
    uint64_t chunk = chunk_of(sort, ties.rows[0]);
    while (first + ties.count < filled->count && chunk_of(sort, ties.rows[ties.count]) == chunk) {
        ties.count++;
    }
    if (text_key && (chunk ^ text_flip(sort, text_key)) % (1 << LENGTH_BITS) <= sort->bytes_in_chunk) {
        ties.key++;
        ties.depth = 0;
    }
    return ties;
}

/* Small groups would otherwise wait for memory one after the other. */
static void prefetch_ties(const sorter *sort, const group *filled, size_t from, size_t to)
{
    const pk_sort_key *key = filled->key;
    for (size_t i = from; i < to && i + 1 < filled->count; i++) {
        const int64_t *row = &filled->rows[i];
        if (chunk_of(sort, row[0]) != chunk_of(sort, row[1]) &&
            (i == from || chunk_of(sort, row[0]) != chunk_of(sort, row[-1]))) {
            continue;
        }
        if (key->is_text) {
            PK_PREFETCH(rest_of_string(sort, filled, i).bytes);
        } else {
            PK_PREFETCH(key->numbers.bytes + index_of(sort, *row) * key->numbers.stride);
        }
    }
}

static void sort_group(const sorter *sort, group rows);

/* Sorts all ties but the largest, which it returns. That bounds the recursion, however long the strings are.
 */
static group sort_smaller_ties(const sorter *sort, const group *filled, const pk_sort_key *text_key)
{
    group largest = {0};
    for (size_t first = 0, fetched = 0; first < filled->count;) {
        group ties = ties_at(sort, filled, first, text_key);
        first += ties.count;
        if (ties.count == 1 || ties.key == sort->end_of_keys) {
            continue;
        }
        if (fetched < first + LOOK_AHEAD) {
            prefetch_ties(sort, filled, fetched > first ? fetched : first, first + (size_t)4 * LOOK_AHEAD);
            fetched = first + (size_t)4 * LOOK_AHEAD;
        }
        sort_group(sort, ties.count > largest.count ? largest : ties);
        largest = ties.count > largest.count ? ties : largest;
    }
    return largest;
}

static bool is_in_order(const group *rows)
{
    size_t i = 1;
    while (i < rows->count && rows->rows[i - 1] < rows->rows[i]) {
        i++;
    }
    return i == rows->count;
}

static void sort_group(const sorter *sort, group rows)
{
    for (bool may_share_prefix = rows.depth == 0; rows.count > 1 && rows.key != sort->end_of_keys;) {
        const pk_sort_key *text_key = rows.key->is_text ? rows.key : NULL;
        rows.depth += text_key && may_share_prefix ? common_prefix(sort, &rows) : 0;
        group filled = fill_chunks(sort, rows);
        if (!is_in_order(&filled)) {
            sort->kernels->sort_int64(filled.rows, filled.count);
        }
        rows = filled.key == sort->end_of_keys ? filled : sort_smaller_ties(sort, &filled, text_key);
        may_share_prefix = rows.count == filled.count;
    }
}

void pk_sort_by_keys(const pk_kernels *kernels, pk_sort_key *keys, size_t key_count, size_t row_count,
                     int64_t *workspace)
{
    unsigned index_bits = row_count < 2 ? 1 : pk_bit_length(row_count - 1);
    const sorter sort = {kernels, keys + key_count, index_bits, ((uint64_t)1 << index_bits) - 1,
                         smaller((64 - index_bits - LENGTH_BITS) / 8, MOST_BYTES_IN_CHUNK)};
    for (size_t i = 0; i < row_count; i++) {
        workspace[i] = (int64_t)i;
    }
    for (size_t i = 0; i < key_count && row_count > 1; i++) {
        if (!keys[i].is_text) {
            measure_numbers(&sort, &keys[i], workspace, row_count);
        }
    }
    sort_group(&sort, (group){workspace, row_count, keys, 0});
    for (size_t i = 0; i < row_count; i++) {
        pk_store_bits(4, PK_LITTLE, (uint8_t *)workspace + 4 * i, index_of(&sort, workspace[i]));
    }
}
