/*
 * Reads the few kinds of Python literal that a .npy header is made of. Each read skips the space before it.
 */
#ifndef PK_CORE_PYTHON_LITERAL_H
#define PK_CORE_PYTHON_LITERAL_H

#include <stdbool.h>
#include <stddef.h>

/* NumPy's own limit. */
#define PK_NPY_MAX_DIMENSIONS 64

typedef struct pk_python_text {
    const char *cursor;
    const char *end;
} pk_python_text;

typedef struct pk_npy_shape {
    size_t dimensions;
    size_t lengths[PK_NPY_MAX_DIMENSIONS];
} pk_npy_shape;

/* The next character, or 0 at the end. */
char pk_python_peek(pk_python_text *text);

bool pk_python_accept(pk_python_text *text, const char *token);

/* Gives what is between the quotes, with any escapes left as they are. */
bool pk_python_string(pk_python_text *text, pk_python_text *contents);

/*
 * Replaces the escapes in a string's contents by UTF-8. `decoded` needs room for as many bytes as `contents`
 * has. Returns false for a malformed escape, a surrogate, or a character given by its name.
 */
bool pk_python_unescape(pk_python_text contents, char *decoded, size_t *length);

/* An int from 0 to PK_MAX_SIZE. */
bool pk_python_size(pk_python_text *text, size_t *size);

/* A tuple of sizes, none above PK_MAX_SIZE. */
bool pk_python_shape(pk_python_text *text, pk_npy_shape *shape);

/* Passes a string, or brackets with all that is in them, and gives its text. */
bool pk_python_skip(pk_python_text *text, pk_python_text *skipped);

bool pk_python_text_is(pk_python_text text, const char *word);

#endif
