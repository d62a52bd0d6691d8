/* The class Wasi, and the calls of WASI's first preview. */
#ifndef PK_EMBED_WASI_H
#define PK_EMBED_WASI_H

#include "embed/exports.h"

#define PK_STANDARD_STREAMS 3

/* Strings side by side, each ending in a NUL. */
typedef struct pk_string_list {
    zend_string *text; /* NULL until the object is constructed */
    uint32_t count;
} pk_string_list;

typedef struct pk_wasi {
    pk_string_list arguments;
    pk_string_list environment;
    /* Resources, or undefined. */
    zval streams[PK_STANDARD_STREAMS];
    zend_object std;
} pk_wasi;

PK_INLINE pk_wasi *pk_wasi_of(zend_object *object)
{
    return (pk_wasi *)((char *)object - offsetof(pk_wasi, std));
}

extern zend_class_entry *pk_wasi_ce;

void pk_register_wasi(void);

/* wasi_calls.c */
typedef struct pk_wasi_function pk_wasi_function;

bool pk_is_wasi_module(pk_wasm_name name);

/* Any name will do, as most calls only refuse. Returns NULL if the type is wrong. */
const pk_wasi_function *pk_find_wasi_function(pk_wasm_name name, const pk_wasm_signature *signature);

/* Its arguments and its result are in the instance's `values`. */
pk_wasm_trap pk_call_wasi(pk_exports *exports, const pk_wasi_function *function);

#endif
