/* Settings and per-thread state. Nothing here is shared between threads, so nothing needs a lock. */
#ifndef PK_ENGINE_GLOBALS_H
#define PK_ENGINE_GLOBALS_H

#include "engine/compat.h"

#include "core/stack.h"
#include "core/arena.h"

#define PK_TEMPLATE_SLOTS 256
#define PK_POOLED_METHODS 128
#define PK_ABSORBED_COUNT 5
#define PK_MAPPED_FILE_LISTS 251
#define PK_GENERATOR_SLOTS 64

/* See accelerate/unpack.h. */
typedef struct pk_template_slot {
    struct pk_template *template;
    /* The hash of the last format that was not found here, and how often it came with no hit between. */
    uint32_t last_missed;
    uint32_t misses;
} pk_template_slot;

/* See compile/state/generators.h. */
typedef struct pk_generator_slot {
    uintptr_t serial;
    const zend_class_entry *scope;
    struct pk_binding *binding;
    uint32_t flags;
    uint32_t request;
} pk_generator_slot;

/* See compile/state/rest.h. */
#define PK_REST_COUNT 4096
typedef struct pk_rest {
    uint16_t tag;
    uint16_t calls;
} pk_rest;

ZEND_BEGIN_MODULE_GLOBALS(packed)
    bool accelerate;
    char *native;
    uintptr_t layouts_made;
    struct pk_schema_cache *schemas;
    /* See scope.h. */
    struct pk_scope *scopes;
    size_t schema_memory_held;
    size_t schema_allowance;
    struct pk_mapping_cache *mappings;
    struct pk_storage *mapped_storage;
    /* Those of files again, in lists by the file's number, so that finding an alias need not pass them all.
     */
    struct pk_storage *mapped_by_file[PK_MAPPED_FILE_LISTS];
    /* See engine/stack.c. */
    bool has_measured_stack;
    pk_stack thread_stack;
    pk_stack usable_thread_stack;
    pk_stack assumed_stack;
    /* See bus_error.h. */
    volatile bool defers_bus_errors;
    struct pk_shared_mapping *volatile deferred_bus_error;
    JMP_BUF *volatile bus_error_exit;
    /* See signal_mask.h. */
    bool mappings_are_parked;
    size_t signal_mask_changes;
    /* See destructuring.h. */
    HashTable saved_views;
    /* See source.c. */
    HashTable streams_being_read;
    const zend_execute_data *last_warned_frame;
    /* See compile/. */
    char *compile;
    uint32_t request_number;
    struct pk_routine_cache *routines;
    HashTable bindings;
    pk_generator_slot generators[PK_GENERATOR_SLOTS];
    /* See enter/generators.c. */
    const zend_object_iterator_funcs *php_generator_functions;
    zend_object_iterator_funcs generator_functions;
    /* See bytecode/serial.h. */
    uintptr_t last_serial;
    int serial_process;
    char *compile_paths;
    /* See empty_frame() in enter.c. */
    zend_reference decoy;
    struct pk_workspace *workspace;
    uint32_t last_root;
    bool perf_map;
    bool keeps_code;
    /* See state/counters.h. */
    uint64_t counters[9];
    bool jit_may_be_on;
    /* How many times the driver has entered machine code that has not come back, in all fibers. */
    uint32_t running_versions;
    uint64_t translation_number;
    uint64_t guards_until_failure;
    uint64_t stress_state;
    /* See judge_exit() in run/feedback.c. */
    uint64_t opcodes_run;
    /* See state/gain.h and state/budget.h. */
    int64_t gain;
    int64_t budget;
    uint64_t refusals;
    /* Empty, but with the blocks that the last compilation of this request has used. */
    pk_arena compiler_memory;
    pk_rest rests[PK_REST_COUNT];
    /* See library_classes.h and library_methods.h. */
    HashTable *library_classes;
    HashTable *library_methods;
    size_t pooled_method_count;
    zend_internal_function pooled_methods[PK_POOLED_METHODS];
    /* See embed/. */
    struct pk_module_cache *modules;
    struct pk_linear_memory *linear_memories;
    HashTable *export_methods;
    zend_internal_function pooled_exports[PK_POOLED_METHODS];
    /* This points into the memory of one request. */
    zend_reference *orphaned_reference;
    /* See get_property_pointer() in struct_handlers.c. */
    zval stepped_field;
    /* See accelerate/absorbed.h. */
    zend_function *absorbed_functions[PK_ABSORBED_COUNT];
    bool templates_allowed;
    bool templates_made;
    pk_template_slot templates[PK_TEMPLATE_SLOTS];
ZEND_END_MODULE_GLOBALS(packed)

ZEND_EXTERN_MODULE_GLOBALS(packed)

#define PACKED_G(name) ZEND_MODULE_GLOBALS_ACCESSOR(packed, name)

#endif
