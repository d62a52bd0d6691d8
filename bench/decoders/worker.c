/*
 * The native peer of suites/Wasm.php. Its usage is: PROGRAM FILE..., where each file's extension names its
 * decoder. The time of a pass is the geometric mean over the files, and the checksum is the sum of theirs.
 */
#include "../c_worker.h"
#include "decoder.h"

#include <malloc.h>
#include <math.h>

/* As in WasmDecoder.php. */
enum {
    CAPACITY = 16 << 20
};

decoder decode_lz4, decode_zstd, decode_jpeg, decode_png;

typedef struct task {
    decoder *decode;
    buffer input, output;
} task;

static task prepare(const char *path)
{
    static const struct {
        const char *extension;
        decoder *decode;
    } decoders[] = {
        {".lz4", decode_lz4}, {".zstd", decode_zstd}, {".jpeg", decode_jpeg}, {".png", decode_png}};
    const char *extension = strrchr(path, '.');
    FILE *file = extension ? fopen(path, "rb") : NULL;
    for (size_t i = 0; file && i < sizeof(decoders) / sizeof(*decoders); i++) {
        if (strcmp(extension, decoders[i].extension) == 0) {
            task ready = {decoders[i].decode, read_all(file), {malloc(CAPACITY), 0}};
            require(ready.output.bytes != NULL);
            fclose(file);
            return ready;
        }
    }
    fprintf(stderr, "Cannot decode %s\n", path);
    exit(2);
}

static double run(task *tasks, int count)
{
    double product = 1;
    for (task *next = tasks; next < tasks + count; next++) {
        int64_t start = nanoseconds();
        next->output.length =
            next->decode(next->input.bytes, next->input.length, next->output.bytes, CAPACITY);
        product *= nanoseconds() - start;
        require(next->output.length >= 0);
    }
    return pow(product, 1.0 / count);
}

int main(int argc, char **argv)
{
#ifdef __GLIBC__
    /* A module keeps its pages. If this heap gave them back, each pass would pay for faults that a module's
     * does not. */
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
#endif
    int count = argc - 1;
    require(count > 0);
    task tasks[count];
    for (int i = 0; i < count; i++) {
        tasks[i] = prepare(argv[i + 1]);
    }
    for (long passes; (passes = next_request()) > 0;) {
        double total = 0;
        while (passes-- > 0) {
            total += run(tasks, count);
        }
        int64_t checksum = 0;
        for (int i = 0; i < count; i++) {
            checksum += adler32(tasks[i].output);
        }
        reply(total, checksum);
    }
    return 0;
}
