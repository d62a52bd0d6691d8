#include "core/python_literal.h"

#include <string.h>

#include "core/size.h"
#include "core/utf8.h"

char pk_python_peek(pk_python_text *text)
{
    while (text->cursor != text->end && *text->cursor != '\0' && strchr(" \t\r\n", *text->cursor)) {
        text->cursor++;
    }
    return (char)(text->cursor == text->end ? '\0' : *text->cursor);
}

bool pk_python_accept(pk_python_text *text, const char *token)
{
    size_t length = strlen(token);
    if (pk_python_peek(text) != token[0] || (size_t)(text->end - text->cursor) < length ||
        memcmp(text->cursor, token, length) != 0) {
        return false;
    }
    text->cursor += length;
    return true;
}

bool pk_python_string(pk_python_text *text, pk_python_text *contents)
{
    /* Python 2 marks its Unicode strings. */
    pk_python_accept(text, "u");
    char quote = pk_python_peek(text);
    if (quote != '\'' && quote != '"') {
        return false;
    }
    for (const char *next = text->cursor + 1; next != text->end; next++) {
        if (*next == quote) {
            *contents = (pk_python_text){text->cursor + 1, next};
            text->cursor = next + 1;
            return true;
        }
        next += *next == '\\' && next + 1 != text->end;
    }
    return false;
}

/* Reads up to `most` digits, and returns how many there were. */
static size_t read_digits(pk_python_text *text, uint32_t base, size_t most, uint32_t *number)
{
    static const char digits[] = "0123456789abcdef";
    size_t count = 0;
    for (*number = 0; count < most && text->cursor != text->end; count++, text->cursor++) {
        char next = *text->cursor;
        const char *digit = memchr(digits, next >= 'A' && next <= 'F' ? next - 'A' + 'a' : next, base);
        if (digit == NULL) {
            break;
        }
        *number = *number * base + (uint32_t)(digit - digits);
    }
    return count;
}

/* Reads what follows a backslash, which is at least one byte. */
static bool read_escape(pk_python_text *text, uint32_t *code_point)
{
    static const char letters[] = "\\'\"abfnrtv";
    static const char meanings[] = "\\'\"\a\b\f\n\r\t\v";
    char first = *text->cursor;
    size_t hex_digits = first == 'x' ? 2 : first == 'u' ? 4 : first == 'U' ? 8 : 0;
    if (hex_digits != 0) {
        text->cursor++;
        return read_digits(text, 16, hex_digits, code_point) == hex_digits;
    }
    const char *letter = memchr(letters, first, sizeof(letters) - 1);
    if (letter != NULL) {
        text->cursor++;
        *code_point = (uint32_t)meanings[letter - letters];
    } else if (read_digits(text, 8, 3, code_point) == 0) {
        /* Python keeps a backslash that starts no escape. */
        *code_point = '\\';
    }
    return first != 'N' && first != '\r';
}

bool pk_python_unescape(pk_python_text contents, char *decoded, size_t *length)
{
    *length = 0;
    while (contents.cursor != contents.end) {
        char next = *contents.cursor++;
        if (next != '\\' || contents.cursor == contents.end) {
            decoded[(*length)++] = next;
        } else if (*contents.cursor == '\n') {
            contents.cursor++;
        } else {
            uint32_t code_point;
            uint8_t bytes[PK_UTF8_MAX_SIZE];
            size_t size = read_escape(&contents, &code_point) ? pk_utf8_encode(code_point, bytes) : 0;
            if (size == 0) {
                return false;
            }
            memcpy(decoded + *length, bytes, size);
            *length += size;
        }
    }
    return true;
}

bool pk_python_size(pk_python_text *text, size_t *size)
{
    pk_python_peek(text);
    const char *start = text->cursor;
    for (*size = 0; text->cursor != text->end && *text->cursor >= '0' && *text->cursor <= '9';
         text->cursor++) {
        if (!pk_size_add(*size * 10, (size_t)(*text->cursor - '0'), size)) {
            return false;
        }
    }
    bool has_digits = text->cursor != start;
    /* Python 2 marks its long integers. */
    pk_python_accept(text, "L");
    return has_digits;
}

bool pk_python_shape(pk_python_text *text, pk_npy_shape *shape)
{
    shape->dimensions = 0;
    if (!pk_python_accept(text, "(")) {
        return false;
    }
    while (!pk_python_accept(text, ")")) {
        if (shape->dimensions == PK_NPY_MAX_DIMENSIONS ||
            !pk_python_size(text, &shape->lengths[shape->dimensions++]) ||
            (!pk_python_accept(text, ",") && pk_python_peek(text) != ')')) {
            return false;
        }
    }
    return true;
}

bool pk_python_skip(pk_python_text *text, pk_python_text *skipped)
{
    pk_python_peek(text);
    skipped->cursor = text->cursor;
    size_t depth = 0;
    do {
        char next = pk_python_peek(text);
        pk_python_text ignored;
        if (next == '\'' || next == '"' || next == 'u') {
            if (!pk_python_string(text, &ignored)) {
                return false;
            }
        } else if (next == '\0' || (depth == 0 && !strchr("([{", next))) {
            return false;
        } else {
            depth += strchr("([{", next) ? 1 : 0;
            depth -= strchr(")]}", next) ? 1 : 0;
            text->cursor++;
        }
    } while (depth != 0);
    skipped->end = text->cursor;
    return true;
}

bool pk_python_text_is(pk_python_text text, const char *word)
{
    size_t length = (size_t)(text.end - text.cursor);
    return strlen(word) == length && memcmp(text.cursor, word, length) == 0;
}
