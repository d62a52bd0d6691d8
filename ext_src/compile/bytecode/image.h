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
    /* Or NULL. What a call reaches depends on the scope, and the copies of a closure may each have another.
     */
    zend_string *scope_name;
    /* For a method, the same; else NULL. */
    zend_string *class_name;
} pk_image;

/* The flags that an image keeps. */
#define PK_IMAGE_FLAGS                                                                                   \
    (ZEND_ACC_STATIC | ZEND_ACC_PRIVATE | ZEND_ACC_CLOSURE | ZEND_ACC_VARIADIC | ZEND_ACC_STRICT_TYPES | \
     ZEND_ACC_HAS_RETURN_TYPE | ZEND_ACC_GENERATOR)

/* NULL for a plain function, and for a closure that is not made from a method. */
zend_string *pk_class_name_of(const zend_op_array *code);

/* For a function with the same serial number as the image's. One in a trait or a closure may still differ. */
bool pk_matches_image(const zend_op_array *code, const zend_op_array *image);

/* The bytes of an image that is to stand at `address`. For the key, that is 0. */
zend_string *pk_write_image(const zend_op_array *code, uintptr_t address);

/* Where a literal of an image stands in the running function, from the start of its opcodes. */
PK_INLINE int32_t pk_literal_offset(const zend_op_array *code, const zval *literal)
{
    return (int32_t)(((const pk_image *)code)->literal_distance + (literal - code->literals) * sizeof(zval));
}

#endif
