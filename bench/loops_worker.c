/*
 * The jobs of suites/marked in C.
 * Every index and every sum is checked, as in PHP. The C compiler drops the checks that it can prove
 * needless.
 */
#include "c_worker.h"

typedef struct item {
    uint32_t id;
    uint16_t num;
    uint8_t x, len;
    char rest[20];
} item;

/* Volatile, because the PHP functions get these as arguments and cannot treat them as constants. */
static volatile buffer mask_key = {(uint8_t *)"k3y!", 4};
static volatile int64_t png_stride = 768, png_height = 64;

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

int main(int argc, char **argv)
{
    static const named_job jobs[] = {
        {"sum", sum}, {"field", field},   {"four", four},           {"unpack", unpack}, {"mask", mask},
        {"png", png}, {"varint", varint}, {"histogram", histogram}, {NULL, NULL},
    };
    return serve(jobs, argc, argv);
}
