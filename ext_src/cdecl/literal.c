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

/* Passes the ' of 1'000, which stands only between two digits. */
static void skip_separator(scanner *text, unsigned base)
{
    const char *next = text->cursor;
    if (text->end - next >= 2 && next[0] == '\'' && digit_value(next[1]) < base) {
        text->cursor++;
    }
}

/* Reads any number of digits, and returns whether their value fits 64 bits. */
static bool read_digits(scanner *text, unsigned base, uint64_t *value)
{
    *value = 0;
    while (text->cursor < text->end && digit_value(*text->cursor) < base) {
        unsigned digit = digit_value(*text->cursor++);
        if (*value > (UINT64_MAX - digit) / base) {
            return false;
        }
        *value = *value * base + digit;
        skip_separator(text, base);
    }
    return true;
}

/* The 0 that starts an octal number is left as its first digit. */
static unsigned read_base(scanner *text)
{
    const char *start = text->cursor;
    if (!accept(text, "0")) {
        return 10;
    }
    if (accept(text, "xX")) {
        return 16;
    }
    if (accept(text, "bB")) {
        return 2;
    }
    text->cursor = start;
    return 8;
}

/* Reads the end of Microsoft's suffixes i8 to i64, and returns that size in bytes, or 0 if there is none. */
static size_t read_exact_size(scanner *text)
{
    static const char widths[][3] = {"8", "16", "32", "64"};
    scanner rest = *text;
    bool has_letter = accept(&rest, "iI");
    for (size_t i = 0; has_letter && i < PK_COUNT_OF(widths); i++) {
        if (pk_slice_is((pk_slice){rest.cursor, (size_t)(rest.end - rest.cursor)}, widths[i])) {
            text->cursor = text->end;
            return (size_t)1 << i;
        }
    }
    return 0;
}

/* Reads what may follow a first `u`. */
static void read_standard_suffix(const pk_platform *platform, scanner *text, pk_constant *value)
{
    bool has_long = accept(text, "lL");
    bool has_long_long = has_long && accept(text, text->cursor[-1] == 'l' ? "l" : "L");
    value->is_long = has_long_long || (has_long && platform->long_size == sizeof(int64_t));
    value->is_unsigned = value->is_unsigned || (has_long && accept(text, "uU"));
}

/* Only i64 may set the sign bit, as masks in Windows' headers do. */
static bool choose_exact_type(pk_constant *value, size_t size)
{
    uint64_t bits = value->bits;
    *value = pk_constant_cast(*value, size, value->is_unsigned);
    return value->bits == bits && (size == sizeof(int64_t) || bits <= UINT32_MAX);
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
    bool has_digits = text.cursor > digits;
    value->is_unsigned = accept(&text, "uU");
    size_t exact_size = read_exact_size(&text);
    read_standard_suffix(context->platform, &text, value);

    if (fits && (!has_digits || text.cursor != text.end)) {
        pk_fail(context, token->place, "Expected an integer, found '%.*s'", PK_SLICE_ARGUMENTS(token->text));
        return false;
    }
    if (!fits || !(exact_size != 0 ? choose_exact_type(value, exact_size) : choose_type(value, base == 10))) {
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
    unsigned base = accept(text, "x") ? 16 : 8;
    const char *digits = text->cursor;
    for (*byte = 0; text->cursor < text->end && *byte <= UINT8_MAX; text->cursor++) {
        if (digit_value(*text->cursor) >= base || (base == 8 && text->cursor - digits == 3)) {
            break;
        }
        *byte = *byte * base + digit_value(*text->cursor);
    }
    return text->cursor > digits && *byte <= UINT8_MAX;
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
    uint64_t bits = 0;
    size_t count = 0;
    bool is_disputed = false;
    do {
        /* Clang refuses what is not ASCII, and MSVC orders escaped bytes the other way. */
        char first = *text.cursor;
        is_disputed |= (unsigned char)first > INT8_MAX || (first == '\\' && context->platform->is_microsoft);
        if (!read_byte(&text, &byte) || ++count > sizeof(int32_t)) {
            pk_fail(context, token->place, "Expected one to four bytes in the character constant");
            return false;
        }
        bits = bits << 8 | byte;
    } while (text.cursor != text.end);
    if (count > 1 && is_disputed) {
        pk_fail(context, token->place, "Compilers disagree on the value of this character constant");
        return false;
    }
    *value = pk_constant_cast((pk_constant){.bits = bits}, count == 1 ? 1 : sizeof(int32_t),
                              count == 1 && !context->platform->is_char_signed);
    return true;
}

bool pk_literal_add_length(pk_context *context, const pk_token *token, size_t *length)
{
    scanner text = {token->text.start, token->text.start + token->text.length - 1};
    if (!accept(&text, "\"")) {
        pk_fail(context, token->place, "The size of a string with a prefix is not supported");
        return false;
    }
    for (uint64_t byte; text.cursor != text.end; ++*length) {
        if (!read_byte(&text, &byte)) {
            pk_fail(context, token->place, "Expected each escape in this string to stand for one byte");
            return false;
        }
    }
    return true;
}
