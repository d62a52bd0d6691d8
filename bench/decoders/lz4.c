/* Decodes what `lz4 -l` writes: a signature, and then plain blocks, each after its size. */
#include "decoder.h"

#include <lz4.h>
#include <string.h>

int32_t DECODE(const uint8_t *input, int32_t size, uint8_t *output, int32_t capacity)
{
    if (size < 4 || memcmp(input, "\x02\x21\x4c\x18", 4) != 0) {
        return -1;
    }
    int32_t at = 4, written = 0, block;
    while (size - at >= 4) {
        memcpy(&block, input + at, 4);
        at += 4;
        if (block < 0 || block > size - at) {
            return -1;
        }
        int length = LZ4_decompress_safe((const char *)input + at, (char *)output + written, block,
                                         capacity - written);
        if (length < 0) {
            return -1;
        }
        at += block;
        written += length;
    }
    return at == size ? written : -1;
}
