/* Built-in functions and methods that become inline code. */
#ifndef PK_COMPILE_TRANSLATE_BUILT_INS_INTRINSICS_H
#define PK_COMPILE_TRANSLATE_BUILT_INS_INTRINSICS_H

#include "compile/translate/opcodes.h"

#define PK_MAX_INLINE_ARGUMENTS 5

typedef struct pk_arguments {
    const zend_function *function;
    /* For a method, the object, whose class has been checked. */
    pk_ref object;
    uint32_t count;
    /* Those that are left out are PK_UNUSABLE. The caller releases any that are owned. */
    pk_php_value values[PK_MAX_INLINE_ARGUMENTS];
    /* From the row of the table. */
    uintptr_t variant;
} pk_arguments;

typedef struct pk_intrinsic {
    const char *name;
    /* Gives the result, or PK_UNUSABLE before any effect to have the real function called. */
    pk_php_value (*translate)(pk_translator *t, const pk_arguments *arguments);
    uint8_t least_arguments;
    uint8_t most_arguments;
    /* Passed on to `translate`, so that rows can share one function. */
    uintptr_t variant;
} pk_intrinsic;

/* NULL if the function, which may be NULL, has no inline code for so many arguments. */
const pk_intrinsic *pk_find_intrinsic(const zend_function *function, uint32_t argument_count);

/* Whether the row accepts PK_SLICE arguments. For other rows, slices are first made into strings. */
bool pk_takes_slices(const pk_intrinsic *row);

/* Each ends in an empty row. A name that ends in `*` stands for all that start so. */
extern const pk_intrinsic pk_text_intrinsics[];
extern const pk_intrinsic pk_function_intrinsics[];
extern const pk_intrinsic pk_reader_intrinsics[];
extern const pk_intrinsic pk_reader_run_intrinsics[];
extern const pk_intrinsic pk_writer_intrinsics[];
extern const pk_intrinsic pk_buffer_intrinsics[];
extern const pk_intrinsic pk_hash_index_intrinsics[];
extern const pk_intrinsic pk_int_map_intrinsics[];
extern const pk_intrinsic pk_uint64_intrinsics[];

#endif
