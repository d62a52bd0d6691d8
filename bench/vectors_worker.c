/* The jobs of suites/vectors in C, with no checks at all. The input is 65,536 bytes, and then twice 8,192
 * floats. */
#include "c_worker.h"

/* So that the compiler knows nothing of the arguments. */
#define LOOP __attribute__((noipa)) static int64_t
#define ROTATE(x, n) ((x) << (n) | (x) >> (32 - (n)))

static _Alignas(64) uint8_t out[65536];
static _Alignas(64) float mixed[8192];

LOOP sum(const int32_t *a, long n)
{
    int64_t s = 0;
    for (long i = 0; i < n; i++)
        s += a[i];
    return s;
}

LOOP between(const int32_t *a, long n, int64_t low, int64_t high)
{
    int64_t c = 0;
    for (long i = 0; i < n; i++)
        c += a[i] >= low && a[i] < high;
    return c;
}

LOOP dot(const int8_t *a, const int8_t *b, long n)
{
    int64_t s = 0;
    for (long i = 0; i < n; i++)
        s += a[i] * b[i];
    return s;
}

LOOP mix(const float *a, const float *b, float *o, long n, double gain)
{
    for (long i = 0; i < n; i++)
        o[i] = a[i] * gain + b[i];
    return o[999];
}

LOOP mask(const uint8_t *a, const uint8_t *key, uint8_t *restrict o, long n)
{
    for (long i = 0; i < n; i += 4)
        for (int k = 0; k < 4; k++)
            o[i + k] = a[i + k] ^ key[k];
    return o[999];
}

LOOP sharpen(const uint8_t *a, uint8_t *restrict o, long width, long height)
{
    for (long y = 1; y < height - 1; y++)
        for (long p = y * width + 1, end = p + width - 2; p < end; p++) {
            int v = 5 * a[p] - a[p - 1] - a[p + 1] - a[p - width] - a[p + width];
            o[p] = v < 0 ? 0 : v > 255 ? 255 : v;
        }
    return o[999];
}

LOOP chacha(long blocks)
{
    uint32_t a = 1, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7, h = 8;
    while (blocks--) {
        a += b;
        d = ROTATE(d ^ a, 16);
        e += f;
        h = ROTATE(h ^ e, 16);
        c += d;
        b = ROTATE(b ^ c, 12);
        g += h;
        f = ROTATE(f ^ g, 12);
        a += f;
        h = ROTATE(h ^ a, 8);
        e += b;
        d = ROTATE(d ^ e, 8);
    }
    return a ^ c ^ e ^ g;
}

#define JOB(name, ...)                                \
    static result name##_job(buffer input)            \
    {                                                 \
        const void *in = input.bytes;                 \
        (void)in;                                     \
        return (result){.number = name(__VA_ARGS__)}; \
    }

JOB(sum, in, 16384)
JOB(between, in, 16384, -500000000, 900000000)
JOB(dot, in, (const int8_t *)in + 32768, 32768)
JOB(mix, (const float *)in + 16384, (const float *)in + 24576, mixed, 8192, 0.75)
JOB(mask, in, (const uint8_t *)"\x37\xfa\x21\x3d", out, 65536)
JOB(sharpen, in, out, 256, 256)
JOB(chacha, 10000)

int main(int argc, char **argv)
{
    static const named_job jobs[] = {
        {"sum", sum_job},   {"between", between_job}, {"dot", dot_job},       {"mix", mix_job},
        {"mask", mask_job}, {"sharpen", sharpen_job}, {"chacha", chacha_job}, {NULL, NULL},
    };
    return serve(jobs, argc, argv);
}
