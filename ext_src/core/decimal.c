#include "core/decimal.h"

#include "core/access.h"

/* No text has this many digits, so a larger exponent gives the same result. */
#define LARGEST_EXPONENT ((int64_t)1 << 58)

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static void append_digit(pk_decimal *number, unsigned digit)
{
    number->is_huge |= number->magnitude > (UINT64_MAX - digit) / 10;
    number->magnitude = number->magnitude * 10 + digit;
}

/* Reads what follows the digits, which may be no exponent at all. */
static int64_t read_exponent(const char *text, const char *end)
{
    int64_t exponent = 0;
    bool is_negative = false;
    for (; text != end; text++) {
        is_negative |= *text == '-';
        if (is_digit(*text) && exponent < LARGEST_EXPONENT) {
            exponent = exponent * 10 + (*text - '0');
        }
    }
    return is_negative ? -exponent : exponent;
}

pk_decimal pk_read_decimal(const char *text, size_t length)
{
    const char *end = text + length;
    bool has_minus = false;
    for (; text != end && !is_digit(*text) && *text != '.'; text++) {
        has_minus |= *text == '-';
    }
    const char *digits_end = text;
    int64_t whole_digits = 0;
    for (bool is_whole = true; digits_end != end && (is_digit(*digits_end) || *digits_end == '.');
         digits_end++) {
        is_whole &= *digits_end != '.';
        whole_digits += is_whole;
    }
    whole_digits += read_exponent(digits_end, end);

    pk_decimal number = {0};
    for (; text != digits_end; text++) {
        if (*text != '.' && whole_digits-- > 0) {
            append_digit(&number, (unsigned)(*text - '0'));
        } else {
            number.has_fraction |= *text > '0';
        }
    }
    for (; whole_digits > 0 && number.magnitude != 0 && !number.is_huge; whole_digits--) {
        append_digit(&number, 0);
    }
    number.is_negative = has_minus && (number.magnitude != 0 || number.has_fraction || number.is_huge);
    return number;
}

bool pk_decimal_fits(pk_decimal number, size_t bit_count, pk_kind kind)
{
    int64_t bits = pk_decimal_bits(number);
    bool is_below_zero = number.is_negative && number.magnitude != 0;
    return !number.is_huge && is_below_zero == (kind == PK_SIGNED && bits < 0) &&
           pk_fits_in_bits(bits, bit_count, kind);
}
