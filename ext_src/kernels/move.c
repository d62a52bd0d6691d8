#include "kernels/move.h"

#include "core/access.h"
#include "core/copy.h"

/* Runs `action` with `width` as a constant where it is that of a common number. */
#define WITH_CONSTANT_WIDTH(width, action) \
    switch (width) {                       \
        case 1:                            \
            action(1);                     \
            break;                         \
        case 2:                            \
            action(2);                     \
            break;                         \
        case 4:                            \
            action(4);                     \
            break;                         \
        case 8:                            \
            action(8);                     \
            break;                         \
        default:                           \
            action(width);                 \
    }

void pk_fill(const pk_run *run, const uint8_t *element)
{
    size_t width = pk_scalar_width(run->scalar);
    if (run->stride != width || run->count == 0) {
        pk_copy_elements(run->bytes, run->stride, element, 0, run->count, width, false);
        return;
    }
    /* Doubles what is there, up to a piece that stays in the cache. */
    memcpy(run->bytes, element, width);
    size_t size = run->count * width;
    for (size_t done = width, piece = width; done < size; done += piece) {
        piece = done <= PK_BLOCK_SIZE ? done : piece;
        memcpy(run->bytes + done, run->bytes, piece < size - done ? piece : size - done);
    }
}

PK_INLINE void swap_halves(uint8_t *restrict front, uint8_t *restrict back, size_t count, size_t stride,
                           size_t width)
{
    for (size_t i = 0; i < count; i++) {
        uint8_t *opposite = back + (count - 1 - i) * stride;
        uint64_t bits = pk_load_bits(width, PK_HOST_ENDIAN, front + i * stride);
        pk_store_bits(width, PK_HOST_ENDIAN, front + i * stride,
                      pk_load_bits(width, PK_HOST_ENDIAN, opposite));
        pk_store_bits(width, PK_HOST_ENDIAN, opposite, bits);
    }
}

PK_INLINE void reverse(const pk_run *run, size_t width)
{
    size_t half = run->count / 2;
    if (half == 0) {
        return;
    }
    uint8_t *back = run->bytes + (run->count - half) * run->stride;
    if (run->stride == width) {
        swap_halves(run->bytes, back, half, width, width);
    } else {
        swap_halves(run->bytes, back, half, run->stride, width);
    }
}

void pk_reverse(const pk_run *run){
#define REVERSE(width) reverse(run, width)
    WITH_CONSTANT_WIDTH(pk_scalar_width(run->scalar), REVERSE)
#undef REVERSE
}

PK_INLINE size_t take_block(uint8_t *target, pk_run source, size_t size, const int64_t *indexes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (PK_UNLIKELY((uint64_t)indexes[i] >= source.count)) {
            return i;
        }
        memcpy(target + i * size, source.bytes + (size_t)indexes[i] * source.stride, size);
    }
    return count;
}

size_t pk_take(const pk_kernels *kernels, uint8_t *target, const pk_run *source, size_t size,
               const pk_run *indexes)
{
    pk_block scratch;
    for (size_t done = 0; done < indexes->count;) {
        pk_run block = pk_run_block(indexes, done, PK_INT64);
        /* Always a copy: another process could change a shared index after it was checked. */
        pk_gather_copy(kernels, &block, PK_INT64, &scratch);
        size_t taken;
#define TAKE(width) taken = take_block(target + done * size, *source, width, scratch.int64, block.count)
        WITH_CONSTANT_WIDTH(size, TAKE)
#undef TAKE
        done += taken;
        if (taken < block.count) {
            return done;
        }
    }
    return indexes->count;
}
