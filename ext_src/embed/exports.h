/* Exports, the object that holds all of an instance's state. An Instance only points to one. */
#ifndef PK_EMBED_EXPORTS_H
#define PK_EMBED_EXPORTS_H

#include "engine/globals.h"

#include "embed/module_cache.h"
#include "wasm/instance.h"

/* For "%.*s". */
#define PK_NAME_ARGUMENTS(name) (int)MIN((name).length, 200), (name).bytes

/* One of the two is set. */
typedef struct pk_imported_function {
    zend_object *closure;
    const struct pk_wasi_function *wasi;
} pk_imported_function;

typedef struct pk_exports {
    pk_wasm_instance *instance; /* NULL until it is linked */
    pk_shared_module *shared;
    /* Either may be NULL. */
    zend_object *memory;
    zend_object *wasi;
    pk_imported_function *functions;
    uint64_t *imported_globals;

    /* In nanoseconds, and 0 for none. The deadline is that of the outermost call. */
    uint64_t timeout;
    uint64_t deadline;
    /* The calls that have not returned, all of which are in one fiber. */
    uint32_t depth;
    const zend_fiber_context *fiber;
    bool began_in_shutdown;
    /* While a signal's handler or the cycle collector runs, the module may be anywhere. */
    bool is_interrupted;
    pk_wasm_trap trap;
    uint32_t exit_status;

    /* By the place of a method in the pool: see export_methods.h. */
    const pk_wasm_item *pooled[PK_POOLED_METHODS];
    zend_object std;
} pk_exports;

PK_INLINE pk_exports *pk_exports_of(zend_object *object)
{
    return (pk_exports *)((char *)object - offsetof(pk_exports, std));
}

extern zend_class_entry *pk_exports_ce;

void pk_register_exports(void);

/* It takes a reference of its own to the module. */
pk_exports *pk_exports_new(pk_shared_module *shared);

/* NULL unless there is an export of this name and kind. */
const pk_wasm_item *pk_find_export(const pk_exports *exports, const zend_string *name, pk_wasm_kind kind);

#endif
