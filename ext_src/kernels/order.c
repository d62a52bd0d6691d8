#include "kernels/order.h"

PK_INLINE size_t count_below(pk_scalar scalar, const pk_run *run, uint64_t highest_counted)
{
    size_t first = 0;
    size_t count = run->count;
    while (count > 1) {
        size_t half = count / 2;
        /* There is no branch to predict, so the CPU would not fetch the next probe by itself. */
        PK_PREFETCH(run->bytes + (first + half / 2) * run->stride);
        PK_PREFETCH(run->bytes + (first + half + half / 2) * run->stride);
        first += pk_rank(scalar, run->bytes + (first + half) * run->stride) <= highest_counted ? half : 0;
        count -= half;
    }
    return first + (pk_rank(scalar, run->bytes + first * run->stride) <= highest_counted);
}

size_t pk_count_below(const pk_run *run, uint64_t rank, bool or_equal)
{
    if (run->count == 0 || (rank == 0 && !or_equal)) {
        return 0;
    }
#define PK_CASE(scalar) return count_below(scalar, run, or_equal ? rank : rank - 1)
    switch (run->scalar) {
        PK_SCALAR_CASES
        default:
            return 0;
    }
#undef PK_CASE
}

static bool is_worse(pk_ranked left, pk_ranked right)
{
    return left.rank < right.rank || (left.rank == right.rank && left.index > right.index);
}

/* The heap has its worst element on top. */
static void sift_down(pk_ranked *heap, size_t count, size_t place, pk_ranked element)
{
    for (size_t child = 2 * place + 1; child < count; place = child, child = 2 * place + 1) {
        child += child + 1 < count && is_worse(heap[child + 1], heap[child]);
        if (!is_worse(heap[child], element)) {
            break;
        }
        heap[place] = heap[child];
    }
    heap[place] = element;
}

PK_INLINE void keep_highest(pk_scalar scalar, pk_run run, pk_ranked *heap, size_t count)
{
    uint64_t threshold = heap[0].rank;
    for (size_t i = count; i < run.count; i++) {
        uint64_t rank = pk_rank(scalar, run.bytes + i * run.stride);
        if (PK_UNLIKELY(rank > threshold)) {
            sift_down(heap, count, 0, (pk_ranked){rank, i});
            threshold = heap[0].rank;
        }
    }
}

void pk_find_highest(const pk_run *run, pk_ranked *highest, size_t count)
{
    if (count == 0) {
        return;
    }
    for (size_t i = count; i-- > 0;) {
        sift_down(highest, count, i, (pk_ranked){pk_rank(run->scalar, run->bytes + i * run->stride), i});
    }
#define PK_CASE(scalar)                         \
    keep_highest(scalar, *run, highest, count); \
    break
    switch (run->scalar) {
        PK_SCALAR_CASES
        default:
            break;
    }
#undef PK_CASE
    for (size_t last = count - 1; last > 0; last--) {
        pk_ranked element = highest[last];
        highest[last] = highest[0];
        sift_down(highest, last, 0, element);
    }
}
