#include "decoder.h"

#include <zstd.h>

int32_t DECODE(const uint8_t *input, int32_t size, uint8_t *output, int32_t capacity)
{
    size_t written = ZSTD_decompress(output, capacity, input, size);
    return ZSTD_isError(written) ? -1 : (int32_t)written;
}
