#include "core/python_literal.h"

#include <string.h>

#include "core/size.h"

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

static bool read_size(pk_python_text *text, size_t *size)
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
            !read_size(text, &shape->lengths[shape->dimensions++]) ||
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
