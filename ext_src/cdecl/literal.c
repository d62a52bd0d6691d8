#include "cdecl/literal.h"

typedef struct scanner {
    const char *cursor;
    const char *end;
} scanner;

/* Passes the next byte if it is one of `choices`. */
static bool accept(scanner *text, const char *choices)
{
    if (text->cursor == text->end || *text->cursor == '\0' || strchr(choices, *text->cursor) == NULL) {
        return false;
    }
    text->cursor++;
    return true;
}

/* Too large for any base if the byte is no digit. */
static unsigned digit_value(char byte)
{
    if (byte >= '0' && byte <= '9') {
        return (unsigned)(byte - '0');
    }
    if (byte >= 'a' && byte <= 'f') {
        return (unsigned)(byte - 'a' + 10);
    }
    return byte >= 'A' && byte <= 'F' ? (unsigned)(byte - 'A' + 10) : UINT8_MAX;
}

/* Reads any number of digits, and returns whether their value fits 64 bits. */
static bool read_digits(scanner *text, unsigned base, uint64_t *value)
{
    *value = 0;
    for (; text->cursor < text->end && digit_value(*text->cursor) < base; text->cursor++) {
        unsigned digit = digit_value(*text->cursor);
        if (*value > (UINT64_MAX - digit) / base) {
            return false;
        }
        *value = *value * base + digit;
    }
    return true;
}

static unsigned read_base(scanner *text)
{
    if (!accept(text, "0")) {
        return 10;
    }
    if (accept(text, "xX")) {
        return 16;
    }
    return accept(text, "bB") ? 2 : 8;
}

static void read_suffix(scanner *text, pk_constant *value)
{
    value->is_unsigned = accept(text, "uU");
    value->is_long = accept(text, "lL");
    if (value->is_long) {
        (void)accept(text, text->cursor[-1] == 'l' ? "l" : "L");
    }
    value->is_unsigned = value->is_unsigned || accept(text, "uU");
}

/* Widens the type that the suffix asks for until the value fits. A decimal never turns unsigned. */
static bool choose_type(pk_constant *value, bool is_decimal)
{
    bool may_be_unsigned = value->is_unsigned || !is_decimal;
    if (value->bits > (may_be_unsigned ? UINT32_MAX : (uint32_t)INT32_MAX)) {
        value->is_long = true;
    }
    if (value->bits > (uint64_t)(value->is_long ? INT64_MAX : INT32_MAX)) {
        value->is_unsigned = true;
        return may_be_unsigned;
    }
    return true;
}

bool pk_literal_integer(pk_context *context, const pk_token *token, pk_constant *value)
{
    scanner text = {token->text.start, token->text.start + token->text.length};
    unsigned base = read_base(&text);
    const char *digits = text.cursor;
    bool fits = read_digits(&text, base, &value->bits);
    bool has_digits = base == 8 || text.cursor > digits;
    read_suffix(&text, value);

    if (fits && (!has_digits || text.cursor != text.end)) {
        pk_fail(context, token->place, "Expected an integer, found '%.*s'", PK_SLICE_ARGUMENTS(token->text));
        return false;
    }
    if (!fits || !choose_type(value, base == 10)) {
        pk_fail(context, token->place, "Integer %.*s is too large for its type",
                PK_SLICE_ARGUMENTS(token->text));
        return false;
    }
    return true;
}

/* Reads what follows a backslash. */
static bool read_escape(scanner *text, uint64_t *byte)
{
    static const char letters[] = "abefnrtv\\'\"?";
    static const char meanings[] = "\a\b\033\f\n\r\t\v\\'\"?";

    if (accept(text, letters)) {
        *byte = (unsigned char)meanings[strchr(letters, text->cursor[-1]) - letters];
        return true;
    }
    bool is_hexadecimal = accept(text, "x");
    const char *digits = text->cursor;
    return read_digits(text, is_hexadecimal ? 16 : 8, byte) && text->cursor > digits &&
           (is_hexadecimal || text->cursor - digits <= 3) && *byte <= UINT8_MAX;
}

static bool read_byte(scanner *text, uint64_t *byte)
{
    if (accept(text, "\\")) {
        return read_escape(text, byte);
    }
    if (text->cursor == text->end) {
        return false;
    }
    *byte = (unsigned char)*text->cursor++;
    return true;
}

bool pk_literal_character(pk_context *context, const pk_token *token, pk_constant *value)
{
    scanner text = {token->text.start, token->text.start + token->text.length - 1};
    uint64_t byte = 0;
    if (!accept(&text, "'")) {
        pk_fail(context, token->place, "Wide character constants are not supported");
        return false;
    }
    if (!read_byte(&text, &byte) || text.cursor != text.end) {
        pk_fail(context, token->place, "Expected one byte in the character constant");
        return false;
    }
    /* Plain char is signed. */
    *value = pk_constant_of_int((int32_t)byte - (byte > INT8_MAX ? UINT8_MAX + 1 : 0));
    return true;
}
