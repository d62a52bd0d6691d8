#include "sample.h"

#include <stdlib.h>
#include <string.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "The references assume a little-endian host"
#endif

typedef union element {
    uint8_t bytes[8];
    uint64_t bits;
    _Float16 float16;
    float float32;
    double float64;
} element;

static uint64_t state;

void seed_random(uint64_t seed)
{
    state = seed;
}

static uint64_t random_half(void)
{
    state = state * 6364136223846793005U + 1;
    return state >> 32;
}

static uint64_t random_bits(void)
{
    uint64_t high = random_half();
    return high << 32 | random_half();
}

uint64_t random_below(uint64_t limit)
{
    return random_half() * limit >> 32;
}

uint8_t *element_at(const pk_run *run, size_t index)
{
    return run->bytes + index * run->stride;
}

static void copy_in_order(pk_scalar scalar, uint8_t *target, const uint8_t *source)
{
    size_t width = pk_scalar_width(scalar);
    for (size_t i = 0; i < width; i++) {
        target[i] = source[pk_scalar_endian(scalar) == PK_BIG ? width - 1 - i : i];
    }
}

number read_number(const pk_run *run, size_t index)
{
    size_t width = pk_scalar_width(run->scalar);
    element value = {.bits = 0};
    copy_in_order(run->scalar, value.bytes, element_at(run, index));
    if (!pk_scalar_is_integer(run->scalar)) {
        return (number){0, width == 2 ? value.float16 : width == 4 ? value.float32 : value.float64};
    }
    if (pk_scalar_kind(run->scalar) == PK_SIGNED && value.bits >> (8 * width - 1)) {
        int64_t negative = (int64_t)(value.bits - ((__int128)1 << 8 * width));
        return (number){negative, (double)negative};
    }
    return (number){value.bits, (double)value.bits};
}

bool write_number(const pk_run *run, size_t index, number value)
{
    element stored = {.bits = (uint64_t)value.integer};
    if (pk_run_type(run) == PK_FLOAT16) {
        stored.float16 = (_Float16)value.real;
    } else if (pk_run_type(run) == PK_FLOAT32) {
        stored.float32 = (float)value.real;
    } else if (pk_run_type(run) == PK_FLOAT64) {
        stored.float64 = value.real;
    }
    copy_in_order(run->scalar, element_at(run, index), stored.bytes);
    number back = read_number(run, index);
    return pk_scalar_is_integer(run->scalar) ? back.integer == value.integer
                                             : isfinite(back.real) || !isfinite(value.real);
}

static number random_number(pk_scalar scalar, flavour kind)
{
    size_t width = pk_scalar_width(scalar);
    if (kind == SMALL) {
        int value = (int)random_below(11) - (pk_scalar_kind(scalar) == PK_UNSIGNED ? 0 : 5);
        return (number){value, value / 3.0};
    }
    if (kind == EDGES && random_below(4) == 0) {
        const __int128 sign = (__int128)1 << (8 * width - 1);
        const number edges[] = {{0, 0.0},        {0, -0.0}, {sign, INFINITY}, {sign - 1, -INFINITY},
                                {sign + 1, NAN}, {-1, -NAN}};
        return edges[random_below(PK_COUNT_OF(edges))];
    }
    /* Down to the subnormals, except for float64, whose products must stay in range for the references. */
    int most = width == 2 ? 15 : width == 4 ? 127 : 300;
    int exponent = most - (int)random_below(2 * (uint64_t)most + 10);
    int64_t bits = (int64_t)random_bits();
    return (number){bits, ldexp((double)bits, exponent - 63)};
}

sample make_sample(pk_scalar scalar, size_t count, size_t stride, size_t offset, flavour kind)
{
    size_t size = offset + (count == 0 ? 0 : (count - 1) * stride + pk_scalar_width(scalar));
    uint8_t *memory = malloc(size);
    for (size_t i = 0; i < size; i++) {
        memory[i] = (uint8_t)random_half();
    }
    pk_run run = {memory + offset, count, stride, scalar};
    for (size_t i = 0; i < count; i++) {
        write_number(&run, i, random_number(scalar, kind));
    }
    return (sample){run, memory, size};
}

sample copy_sample(const sample *original)
{
    sample copy = *original;
    copy.memory = memcpy(malloc(copy.size), original->memory, copy.size);
    copy.run.bytes = copy.memory + (original->run.bytes - original->memory);
    return copy;
}

bool samples_agree(const sample *left, const sample *right)
{
    if (memcmp(left->memory, right->memory, left->size) == 0) {
        return true;
    }
    sample patched = copy_sample(left);
    for (size_t i = 0; i < left->run.count; i++) {
        if (isnan(read_number(&left->run, i).real) && isnan(read_number(&right->run, i).real)) {
            memcpy(element_at(&patched.run, i), element_at(&right->run, i),
                   pk_scalar_width(left->run.scalar));
        }
    }
    bool agree = memcmp(patched.memory, right->memory, left->size) == 0;
    free(patched.memory);
    return agree;
}
