/* Decodes an image to RGB. The build chooses the formats. */
#include "decoder.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_SIMD
#define STBI_NO_STDIO
#define STBI_NO_THREAD_LOCALS
#include <stb_image.h>

int32_t DECODE(const uint8_t *input, int32_t size, uint8_t *output, int32_t capacity)
{
    int width, height, channels;
    uint8_t *pixels = stbi_load_from_memory(input, size, &width, &height, &channels, 3);
    int32_t written = pixels && (int64_t)width * height <= capacity / 3 ? width * height * 3 : -1;
    if (written > 0) {
        memcpy(output, pixels, written);
    }
    stbi_image_free(pixels);
    return written;
}
