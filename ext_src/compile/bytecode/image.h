/*
 * A copy of all that translation may know of a function, in one block. The same bytes are its key in the
 * cache, so machine code cannot depend on anything that the key leaves out. Whatever else the function has is
 * zero here, and machine code reads it from the running function.
 */
#ifndef PK_COMPILE_BYTECODE_IMAGE_H
#define PK_COMPILE_BYTECODE_IMAGE_H

#include "engine/compat.h"

/*
 * Of a type it has the mask, and of the scope only whether there is one. Of the literals it has the numbers,
 * the strings, and the jump tables, which can be walked but not searched.
 */
typedef struct pk_image {
    zend_op_array code;
    /* From the running function's opcodes to its literals, in bytes. */
    int64_t literal_distance;
} pk_image;

/* The bytes of an image that is to stand at `address`. For the key, that is 0. */
zend_string *pk_write_image(const zend_op_array *code, uintptr_t address);

/* Where a literal of an image stands in the running function, from the start of its opcodes. */
PK_INLINE int32_t pk_literal_offset(const zend_op_array *code, const zval *literal)
{
    return (int32_t)(((const pk_image *)code)->literal_distance + (literal - code->literals) * sizeof(zval));
}

#endif
