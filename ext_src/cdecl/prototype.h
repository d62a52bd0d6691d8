/* The functions that a source declares, as far as calling them needs. They live as long as their schema. */
#ifndef PK_CDECL_PROTOTYPE_H
#define PK_CDECL_PROTOTYPE_H

#include "cdecl/schema.h"

typedef enum pk_passed_kind {
    PK_PASSED_VOID,
    PK_PASSED_DATA, /* a number, a bool or a record */
    PK_PASSED_CHAR, /* plain char, a pointer to which is a string */
    PK_PASSED_POINTER,
    PK_PASSED_FUNCTION,
    PK_PASSED_OPAQUE, /* incomplete or unknown; only ever pointed at */
} pk_passed_kind;

typedef struct pk_passed {
    pk_passed_kind kind;
    bool is_const;
    /* For data and char. Of an array that is pointed at, the element. */
    const pk_ctype *data;
    /* For a pointer. */
    const struct pk_passed *target;
    /*
     * Without qualifiers and typedefs, so that it identifies the type: "int32", "struct gzFile_s", "char *".
     */
    const char *name;
} pk_passed;

typedef struct pk_prototype_parameter {
    const char *name; /* may be empty */
    const pk_passed *type;
} pk_prototype_parameter;

typedef struct pk_prototype {
    const char *name;
    /* The name, or what its asm label says. */
    const char *symbol;
    const pk_passed *result;
    const pk_prototype_parameter *parameters;
    size_t parameter_count;
    bool is_variadic;
} pk_prototype;

bool pk_schema_has_function(const pk_schema *schema, const char *name, size_t length);

/* The schema must have the function. Returns NULL and fills `fault` if it cannot be called. */
const pk_prototype *pk_schema_function(const pk_schema *schema, const char *name, size_t length,
                                       pk_diagnostic *fault);

#endif
