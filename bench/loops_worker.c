/*
 * Usage: loops_worker JOB FILE
 * Does one job of suites/marked in C, on the bytes of FILE, speaking the protocol in src/Worker.php.
 * Every index and every sum is checked, as in PHP. The C compiler drops the checks that it can prove
 * needless.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct buffer {
    uint8_t *bytes;
    int64_t length;
} buffer;

typedef struct item {
    uint32_t id;
    uint16_t num;
    uint8_t x, len;
    char rest[20];
} item;

/* A number, or a string if `text.bytes` is set. */
typedef struct result {
    int64_t number;
    buffer text;
} result;

typedef result job(buffer input);

/* Volatile, because the PHP functions get these as arguments and cannot treat them as constants. */
static volatile buffer mask_key = {(uint8_t *)"k3y!", 4};
static volatile int64_t png_stride = 768, png_height = 64;

static inline void require(int condition)
{
    if (__builtin_expect(!condition, 0)) {
        abort();
    }
}

static inline int64_t checked(int64_t index, int64_t count)
{
    require((uint64_t)index < (uint64_t)count);
    return index;
}

static inline int64_t add(int64_t left, int64_t right)
{
    int64_t sum;
    require(!__builtin_add_overflow(left, right, &sum));
    return sum;
}

#define AT(buffer, index) ((buffer).bytes[checked(index, (buffer).length)])

static buffer allocate(int64_t length)
{
    buffer zeros = {calloc(length, 1), length};
    require(zeros.bytes != NULL);
    return zeros;
}

static result sum(buffer input)
{
    const int32_t *a = (const int32_t *)input.bytes;
    int64_t s = 0;
    for (int64_t i = 0, n = input.length / 4; i < n; i++) {
        s = add(s, a[checked(i, n)]);
    }
    return (result){.number = s};
}

static result field(buffer input)
{
    const item *items = (const item *)input.bytes;
    int64_t s = 0;
    for (int64_t i = 0, n = input.length / sizeof(item); i < n; i++) {
        s = add(s, items[checked(i, n)].id);
    }
    return (result){.number = s};
}

static result four(buffer input)
{
    const item *items = (const item *)input.bytes;
    int64_t s = 0;
    for (int64_t i = 0, n = input.length / sizeof(item); i < n; i++) {
        const item *x = &items[i];
        s = add(s, (int64_t)x->id + x->num + x->x + x->len);
    }
    return (result){.number = s};
}

static result unpack(buffer input)
{
    int64_t s = 0;
    for (int64_t i = 0, n = input.length >> 2; i < n; i++) {
        uint32_t value;
        memcpy(&value, input.bytes + checked(i * 4, input.length - 3), sizeof(value));
        s = add(s, value);
    }
    return (result){.number = s};
}

static result histogram(buffer input)
{
    uint32_t counts[256] = {0};
    for (int64_t i = 0; i < input.length; i++) {
        uint32_t *count = &counts[checked(AT(input, i), 256)];
        require(!__builtin_add_overflow(*count, 1u, count));
    }
    return (result){.number = counts[7]};
}

static result varint(buffer input)
{
    int64_t s = 0;
    for (int64_t p = 0; p < input.length;) {
        uint64_t v = 0, b;
        int64_t shift = 0;
        do {
            b = AT(input, p++);
            v |= (b & 0x7f) << checked(shift, 64);
            shift += 7;
        } while (b >= 0x80);
        s = add(s, (int64_t)v);
    }
    return (result){.number = s};
}

static result mask(buffer input)
{
    buffer key = mask_key, out = allocate(input.length);
    for (int64_t i = 0; i < input.length; i++) {
        AT(out, i) = AT(input, i) ^ AT(key, i & 3);
    }
    return (result){.text = out};
}

static inline int paeth(int a, int b, int c)
{
    int pa = abs(b - c), pb = abs(a - c), pc = abs(a + b - 2 * c);
    return pa <= pb && pa <= pc ? a : pb <= pc ? b : c;
}

static result png(buffer raw)
{
    int64_t stride = png_stride, h = png_height, n = stride + 3;
    buffer out = allocate(stride * h), up = allocate(n), row = allocate(n);
    for (int64_t y = 0, p = 0; y < h; y++) {
        switch (AT(raw, p++)) {
            case 0:
                require(p + stride <= raw.length);
                memcpy(row.bytes + 3, raw.bytes + p, stride);
                p += stride;
                break;
            case 1:
                for (int64_t i = 3; i < n; i++) {
                    AT(row, i) = AT(raw, p++) + AT(row, i - 3);
                }
                break;
            case 2:
                for (int64_t i = 3; i < n; i++) {
                    AT(row, i) = AT(raw, p++) + AT(up, i);
                }
                break;
            case 3:
                for (int64_t i = 3; i < n; i++) {
                    AT(row, i) = AT(raw, p++) + ((AT(row, i - 3) + AT(up, i)) >> 1);
                }
                break;
            case 4:
                for (int64_t i = 3; i < n; i++) {
                    AT(row, i) = AT(raw, p++) + paeth(AT(row, i - 3), AT(up, i), AT(up, i - 3));
                }
                break;
        }
        memcpy(out.bytes + y * stride, row.bytes + 3, stride);
        buffer finished = row;
        row = up;
        up = finished;
    }
    free(up.bytes);
    free(row.bytes);
    return (result){.text = out};
}

static job *find_job(const char *name)
{
    static const struct {
        const char *name;
        job *run;
    } jobs[] = {
        {"sum", sum},   {"field", field}, {"four", four},     {"unpack", unpack},
        {"mask", mask}, {"png", png},     {"varint", varint}, {"histogram", histogram},
    };
    for (size_t i = 0; i < sizeof(jobs) / sizeof(jobs[0]); i++) {
        if (strcmp(name, jobs[i].name) == 0) {
            return jobs[i].run;
        }
    }
    return NULL;
}

static buffer read_all(FILE *file)
{
    require(fseek(file, 0, SEEK_END) == 0);
    buffer contents = allocate(ftell(file));
    rewind(file);
    require(fread(contents.bytes, contents.length, 1, file) == 1);
    return contents;
}

static int64_t adler32(buffer text)
{
    int64_t low = 1, high = 0;
    for (int64_t i = 0; i < text.length; i++) {
        low = (low + text.bytes[i]) % 65521;
        high = (high + low) % 65521;
    }
    return high << 16 | low;
}

static int64_t nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

/* The pointer is volatile so that no pass can be left out. */
static void measure(job *volatile run, buffer input, long passes)
{
    result last = {0};
    int64_t start = nanoseconds();
    for (long pass = 0; pass < passes; pass++) {
        free(last.text.bytes);
        last = run(input);
    }
    int64_t total = nanoseconds() - start;
    printf("{\"total\": %" PRId64 ", \"checksum\": \"%" PRId64 "\"}\n", total,
           last.text.bytes ? adler32(last.text) : last.number);
    fflush(stdout);
    free(last.text.bytes);
}

int main(int argc, char **argv)
{
    job *run = argc == 3 ? find_job(argv[1]) : NULL;
    FILE *file = run ? fopen(argv[2], "rb") : NULL;
    if (!file) {
        fputs("Usage: loops_worker JOB FILE\n", stderr);
        return 2;
    }
    buffer input = read_all(file);
    fclose(file);

    static const char key[] = "\"passes\":";
    char request[8192];
    while (fgets(request, sizeof(request), stdin)) {
        const char *passes = strstr(request, key);
        require(passes != NULL);
        measure(run, input, strtol(passes + strlen(key), NULL, 10));
    }
    free(input.bytes);
    return 0;
}
