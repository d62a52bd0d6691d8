#include "ipc/fixed_point.h"

#define LIMB_COUNT PK_COUNT_OF((pk_fixed_point){{0}}.limbs)
#define DIGITS_AT_ONCE 9
#define TEN_TO_THOSE_DIGITS 1000000000U

pk_fixed_point pk_load_fixed_point(pk_text bytes)
{
    pk_fixed_point number = {{0}};
    uint32_t extension = 0;
    for (size_t i = 0; i < LIMB_COUNT; i++) {
        number.limbs[i] =
            4 * i < bytes.length ? (uint32_t)pk_load_bits(4, PK_LITTLE, bytes.bytes + 4 * i) : extension;
        extension = number.limbs[i] >> 31 ? UINT32_MAX : 0;
    }
    return number;
}

void pk_add_fixed_point(pk_fixed_point *sum, pk_fixed_point term)
{
    uint64_t carry = 0;
    for (size_t i = 0; i < LIMB_COUNT; i++) {
        carry += (uint64_t)sum->limbs[i] + term.limbs[i];
        sum->limbs[i] = (uint32_t)carry;
        carry >>= 32;
    }
}

int pk_compare_decimals(pk_text left, pk_text right)
{
    for (size_t i = left.length; i-- > 0;) {
        int sign = i == left.length - 1 ? 0x80 : 0;
        if (left.bytes[i] != right.bytes[i]) {
            return (left.bytes[i] ^ sign) - (right.bytes[i] ^ sign);
        }
    }
    return 0;
}

static void negate(pk_fixed_point *number)
{
    for (size_t i = 0; i < LIMB_COUNT; i++) {
        number->limbs[i] = ~number->limbs[i];
    }
    pk_add_fixed_point(number, (pk_fixed_point){{1}});
}

static size_t limbs_in_use(const pk_fixed_point *number, size_t most)
{
    while (most > 0 && number->limbs[most - 1] == 0) {
        most--;
    }
    return most;
}

/* Gives the remainder. */
static uint32_t take_low_digits(pk_fixed_point *number, size_t used)
{
    uint64_t rest = 0;
    for (size_t i = used; i-- > 0;) {
        rest = rest << 32 | number->limbs[i];
        number->limbs[i] = (uint32_t)(rest / TEN_TO_THOSE_DIGITS);
        rest %= TEN_TO_THOSE_DIGITS;
    }
    return (uint32_t)rest;
}

pk_text pk_spell_fixed_point(pk_fixed_point number, int32_t scale, char room[PK_DECIMAL_TEXT_SIZE])
{
    bool is_negative = number.limbs[LIMB_COUNT - 1] >> 31;
    if (is_negative) {
        negate(&number);
    }
    size_t used = limbs_in_use(&number, LIMB_COUNT);
    char *const end = room + PK_DECIMAL_TEXT_SIZE - 1;
    char *start = end;
    *end = '\0';
    for (int32_t zeros = used != 0 ? -scale : 0; zeros > 0; zeros--) {
        *--start = '0';
    }
    uint32_t digits = 0;
    for (int32_t place = 0; place == 0 || place <= scale || digits != 0 || used != 0; place++) {
        if (place % DIGITS_AT_ONCE == 0) {
            digits = take_low_digits(&number, used);
            used = limbs_in_use(&number, used);
        }
        if (place == scale && place != 0) {
            *--start = '.';
        }
        *--start = (char)('0' + digits % 10);
        digits /= 10;
    }
    if (is_negative) {
        *--start = '-';
    }
    return (pk_text){(const uint8_t *)start, (size_t)(end - start)};
}

typedef struct digit_reader {
    pk_fixed_point number;
    /* Without the zeros in front. */
    int64_t count;
} digit_reader;

static void append_digit(digit_reader *reader, unsigned digit)
{
    uint64_t carry = digit;
    for (size_t i = 0; i < LIMB_COUNT; i++) {
        carry += (uint64_t)reader->number.limbs[i] * 10;
        reader->number.limbs[i] = (uint32_t)carry;
        carry >>= 32;
    }
    reader->count += reader->count != 0 || digit != 0;
}

bool pk_parse_fixed_point(pk_text text, const pk_column_type *type, uint8_t bytes[PK_MAX_DECIMAL_WIDTH])
{
    const uint8_t *end = text.bytes + text.length;
    const uint8_t *at = text.bytes + (text.length != 0 && (text.bytes[0] == '-' || text.bytes[0] == '+'));
    const uint8_t *point = memchr(at, '.', (size_t)(end - at));
    if (end - at == (point != NULL)) {
        return false;
    }
    digit_reader reader = {{{0}}, 0};
    /* How many digits are still to come before the last that the type keeps. */
    int64_t wanted = (point ? point : end) - at + type->scale;
    for (; at != end; at++) {
        unsigned digit = (unsigned)*at - '0';
        if (at != point && (digit > 9 || (wanted <= 0 && digit != 0))) {
            return false;
        }
        if (at != point && wanted-- > 0) {
            append_digit(&reader, digit);
        }
    }
    for (; wanted > 0; wanted--) {
        append_digit(&reader, 0);
    }
    if (text.bytes[0] == '-') {
        negate(&reader.number);
    }
    for (size_t i = 0; i < PK_MAX_DECIMAL_WIDTH / 4; i++) {
        pk_store_bits(4, PK_LITTLE, bytes + 4 * i, reader.number.limbs[i]);
    }
    return reader.count <= type->precision;
}
