/*
 * stb_image as a WebAssembly module. On Debian it needs clang, lld, wasi-libc, libclang-rt-dev-wasm32 and
 * libstb-dev. Build it in this folder, once for every platform:
 *
 *     clang --target=wasm32-wasi -O2 -mbulk-memory -msign-ext -mexec-model=reactor -I/usr/include/stb \
 *         -Wl,--strip-debug,--export=malloc,--export=decode -o image.wasm image.c
 */
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_THREAD_LOCALS
#define STBI_FAILURE_USERMSG
/* A failed assertion becomes a Trap in PHP. C's own assert() would print, and so need WASI. */
#define STBI_ASSERT(condition) ((condition) ? (void)0 : __builtin_trap())
#include <stb_image.h>

/* index.php declares this too. */
struct Image {
    int32_t width, height;
    uint8_t *pixels; /* RGB, or NULL if there is an error */
    char error[64];
};

/* Nothing is freed, because an instance decodes one image and its memory goes with it. */
const struct Image *decode(const uint8_t *file, int size)
{
    static struct Image image;
    int channels;
    image.pixels = stbi_load_from_memory(file, size, &image.width, &image.height, &channels, 3);
    if (!image.pixels) {
        const char *reason = stbi_failure_reason();
        strncpy(image.error, reason ? reason : "Corrupt or too large", sizeof(image.error) - 1);
    }
    return &image;
}
