/* Writes a photograph's thumbnail in both formats, for tests that decode it very often. */
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>

enum {
    SIDE = 40
};

int main(int argc, char **argv)
{
    int width, height, channels;
    unsigned char *pixels = argc == 4 ? stbi_load(argv[1], &width, &height, &channels, 3) : NULL;
    if (!pixels) {
        fprintf(stderr, "Usage: %s PHOTOGRAPH JPEG PNG\n", argv[0]);
        return 2;
    }
    unsigned char small[SIDE][SIDE][3];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            memcpy(small[y][x], pixels + 3 * (y * height / SIDE * width + x * width / SIDE), 3);
        }
    }
    stbi_image_free(pixels);
    return !stbi_write_jpg(argv[2], SIDE, SIDE, 3, small, 85) ||
           !stbi_write_png(argv[3], SIDE, SIDE, 3, small, 0);
}
