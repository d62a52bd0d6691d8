/*
 * The header of NumPy's .npy files, in versions 1 to 3. A function returns NULL, or why it refuses the file.
 */
#ifndef PK_CORE_NPY_HEADER_H
#define PK_CORE_NPY_HEADER_H

#include <stdint.h>

#include "core/python_literal.h"

#define PK_NPY_MAGIC "\x93NUMPY"
#define PK_NPY_MAGIC_SIZE 6
#define PK_NPY_MAX_PREAMBLE_SIZE 12
#define PK_NPY_MAX_HEADER_SIZE ((size_t)1 << 20)

typedef struct pk_npy_header {
    /* The literal that describes an element, within the header's text. */
    pk_python_text type;
    pk_npy_shape shape;
    size_t count;
    bool is_fortran;
} pk_npy_header;

/* Finds the header's text in a file of `size` bytes. The data follows it. */
const char *pk_npy_find_header(const uint8_t *file, size_t size, size_t *offset, size_t *length);

const char *pk_npy_read_header(const char *text, size_t length, pk_npy_header *header);

/* The product of the lengths. Returns false if it passes PK_MAX_SIZE. */
bool pk_npy_count(const pk_npy_shape *shape, size_t *count);

#endif
