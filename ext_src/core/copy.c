#include "core/copy.h"

#include "core/access.h"

PK_INLINE void copy_numbers(uint8_t *target, size_t target_stride, const uint8_t *source,
                            size_t source_stride, size_t count, size_t width, bool swap)
{
    if (swap) {
        for (size_t i = 0; i < count; i++) {
            uint64_t bits = pk_load_bits(width, PK_BIG, source + i * source_stride);
            pk_store_bits(width, PK_LITTLE, target + i * target_stride, bits);
        }
    } else {
        for (size_t i = 0; i < count; i++) {
            PK_PREFETCH_AHEAD(source + i * source_stride);
            memcpy(target + i * target_stride, source + i * source_stride, width);
        }
    }
}

void pk_copy_elements(uint8_t *target, size_t target_stride, const uint8_t *source, size_t source_stride,
                      size_t count, size_t width, bool swap)
{
    if (target_stride == width && source_stride == width && (!swap || width == 1)) {
        pk_copy_bytes(target, source, count * width);
        return;
    }
    /* A constant width turns each memcpy() into a move. */
    switch (width) {
        case 1:
            copy_numbers(target, target_stride, source, source_stride, count, 1, false);
            break;
        case 2:
            copy_numbers(target, target_stride, source, source_stride, count, 2, swap);
            break;
        case 3:
            copy_numbers(target, target_stride, source, source_stride, count, 3, swap);
            break;
        case 4:
            copy_numbers(target, target_stride, source, source_stride, count, 4, swap);
            break;
        case 8:
            copy_numbers(target, target_stride, source, source_stride, count, 8, swap);
            break;
        default:
            copy_numbers(target, target_stride, source, source_stride, count, width, swap);
    }
}

/*
 * For long blocks the C library uses `rep movsb`, which is twenty times slower on AMD Zen if the target
 * starts 1 to 31 bytes further into its page than the source. A long PHP string starts 24 bytes into one, and
 * our storage at 0. Short blocks are copied in another way.
 */
void pk_copy_long_bytes(uint8_t *target, const uint8_t *source, size_t size)
{
    size_t lead = ((uintptr_t)target - (uintptr_t)source) % 4096;
    size_t piece = lead != 0 && lead < 32 ? PK_SHORT_COPY : size;
    for (size_t done = 0; done < size; done += piece) {
        memcpy(target + done, source + done, size - done < piece ? size - done : piece);
    }
}
