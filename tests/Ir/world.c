#include "world.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/access.h"
#include "ir/ir.h"

uint64_t memory[REGION_COUNT][REGION_WORDS];

static uint64_t mix(uint64_t digest, uint64_t value)
{
    digest = (digest ^ value) * UINT64_C(0xbf58476d1ce4e5b9);
    return digest ^ digest >> 29;
}

uint64_t next_random(uint64_t *state)
{
    *state += UINT64_C(0x9e3779b97f4a7c15);
    return mix(mix(*state, *state >> 31), 0);
}

int64_t awkward_integer(uint64_t *state)
{
    static const uint8_t edges[] = {0, 7, 8, 12, 15, 16, 24, 31, 32, 48, 62, 63};
    uint64_t dice = next_random(state);
    uint64_t nudge = (dice >> 8) % 3 - 1;
    const uint64_t kinds[] = {
        (dice >> 16) % 10,
        ((uint64_t)1 << edges[(dice >> 16) % PK_COUNT_OF(edges)]) + nudge,
        ((uint64_t)1 << (dice >> 16) % 64) + nudge,
        next_random(state) >> (dice >> 16) % 64,
    };
    return (int64_t)(dice % 16 < 4 ? 0 - kinds[dice % 4] : kinds[dice % 4]);
}

void fill_memory(uint64_t seed)
{
    static const double odd_floats[] = {0.0, -0.0, 0.5, -1.5, 1e300, 5e-324, INFINITY, NAN};
    for (size_t i = 0; i < REGION_WORDS; i++) {
        for (size_t region = 0; region < FLOAT_REGION; region++) {
            memory[region][i] = (uint64_t)awkward_integer(&seed);
        }
        uint64_t dice = next_random(&seed) % 32;
        memory[FLOAT_REGION][i] = pk_bits_of_double(
            dice < PK_COUNT_OF(odd_floats) ? odd_floats[dice] : (double)awkward_integer(&seed) / 8);
    }
    for (size_t i = 0; i < LENGTH_COUNT; i++) {
        memory[PK_IR_IMMUTABLE][i] = next_random(&seed) % (i == 0 ? 12 : 1 << LENGTH_BITS);
    }
}

/* The attribute wipes every register that a call need not keep. */
__attribute__((zero_call_used_regs("all"))) uint64_t callee(uint64_t a, uint64_t b, uint64_t c, uint64_t d,
                                                            uint64_t e, uint64_t f)
{
    if ((uintptr_t)__builtin_frame_address(0) % 16 != 0) {
        abort();
    }
    const uint64_t arguments[] = {a, b, c, d, e, f};
    uint64_t digest = memory[CALLED_REGION][0];
    for (size_t i = 0; i < (a & 7); i++) {
        digest = mix(digest, arguments[i]);
    }
    return memory[CALLED_REGION][0] = digest;
}

static uint64_t without_payload(uint64_t bits)
{
    return bits << 1 > UINT64_C(0x7ff) << 53 ? UINT64_MAX : bits;
}

static uint64_t digest_of(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof(bits));
    return without_payload(bits);
}

__attribute__((zero_call_used_regs("all"))) uint64_t pure_callee(double a, uint64_t b)
{
    return mix(digest_of(a), b);
}

__attribute__((zero_call_used_regs("all"))) double pure_float_callee(double a, double b)
{
    return (double)(int32_t)mix(digest_of(a), digest_of(b) + 1);
}

__attribute__((zero_call_used_regs("all"))) double float_callee(double a, uint64_t b, double c, uint64_t d)
{
    return (double)(int32_t)callee(5, digest_of(a), b, digest_of(c), d, 0);
}

uint64_t outcome_of(uint32_t exit, const uint64_t *values)
{
    uint32_t integers = exit >> 6 & 63;
    uint64_t digest = exit;
    for (uint32_t i = 0; i < integers + (exit & 63); i++) {
        digest = mix(digest, i < integers ? values[i] : without_payload(values[i]));
    }
    for (size_t region = 0; region < REGION_COUNT; region++) {
        for (size_t i = 0; i < REGION_WORDS; i++) {
            digest =
                mix(digest, region == FLOAT_REGION ? without_payload(memory[region][i]) : memory[region][i]);
        }
    }
    return digest;
}
