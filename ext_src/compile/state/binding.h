/* A function as one request knows it: its routine, its call caches, and what Compile::report() says of it. */
#ifndef PK_COMPILE_STATE_BINDING_H
#define PK_COMPILE_STATE_BINDING_H

#include "compile/state/call_cache.h"
#include "compile/state/cache.h"

#define PK_IS_COLD "it has not run often enough yet"

/* How often machine code has handed an opcode to the engine, and why. */
typedef struct pk_slow_site {
    uint64_t count;
    /* Of those times, how many were side exits, and why the last one was. */
    uint32_t exits;
    uint8_t reason;
} pk_slow_site;

typedef struct pk_binding {
    pk_routine *routine;
    /* If it has none: why, and what an image would say of it. */
    const char *failure;
    zend_string *name;
    zend_string *file;
    uint32_t line;
    bool has_run_machine_code;
    /* Whether plain PHP has called it. */
    bool was_entered;
    /* For a private copy, the binding of the function itself; else NULL. */
    struct pk_binding *original;
    /* What it would add to a caller, by the depth of inlining; 0 if not known. They hold for one translation.
     */
    uint32_t inlined_sizes[PK_MAX_INLINE_DEPTH];
    uint64_t sized_in;
    /* See callees.h. NULL until there is one. */
    HashTable *callees;
    /* One version, as text and as bytes, if `packed profile` has asked for that. */
    zend_string *ir;
    zend_string *machine_code;
    /* By pc, if it has a routine. The call caches follow this array, by call number. */
    pk_slow_site slow_sites[];
} pk_binding;

/* The offset of an opcode's call cache in a binding. Opcodes that start or end no call share an empty one. */
PK_INLINE size_t pk_call_cache_offset(const pk_routine *routine, uint32_t pc)
{
    return sizeof(pk_binding) + routine->op_count * sizeof(pk_slow_site) +
           routine->facts[pc].call_number * sizeof(pk_call_cache);
}

PK_INLINE pk_call_cache *pk_call_cache_at(const pk_binding *binding, uint32_t pc)
{
    return (pk_call_cache *)((char *)binding + pk_call_cache_offset(binding->routine, pc));
}

/* The cache slot of a prologue's defined(). Any value but NULL or an odd one makes that opcode true. */
PK_INLINE void **pk_test_slot(void **cache, const zend_op *test)
{
    return (void **)((char *)cache + test->extended_value);
}

/* The tag tells a binding from what PHP itself would put in the slot. */
#define PK_BINDING_TAG 2

/* Stands in the slot of a function on trial that waits for the budget to bind it. */
#define PK_WAITING ((void *)4)

/* The binding in an opcode's cache slot, or NULL unless it is a prologue's defined() that has been bound. */
PK_INLINE pk_binding *pk_binding_in_test(void **cache, const zend_op *op)
{
    uintptr_t tagged = op->opcode == ZEND_DEFINED ? (uintptr_t)*pk_test_slot(cache, op) : 0;
    return tagged % 4 == PK_BINDING_TAG ? (pk_binding *)(tagged - PK_BINDING_TAG) : NULL;
}

pk_binding *pk_bind_routine(pk_routine *routine);

/* The binding has a failure if the function gets no routine. */
pk_binding *pk_bind(const zend_op_array *code, bool is_on_trial);

/* Binds a function that has a prologue, if need be. Gives NULL for any other. */
pk_binding *pk_binding_of(const zend_op_array *code, void **cache);

/* The same, but NULL too for a new function on trial while the budget is used up. */
pk_binding *pk_binding_within_budget(const zend_op_array *code, void **cache);

/* The same for any function that `caller` calls. Gives NULL if it is not to be compiled. */
pk_binding *pk_adopt(const zend_op_array *code, void **cache, const pk_routine *caller);

/* Why it is not to be driven, or NULL. */
PK_INLINE const char *pk_binding_failure(const pk_binding *binding)
{
    return binding->routine ? binding->routine->failure : binding->failure;
}

/* The caller releases the first two. */
zend_string *pk_name_of_binding(const pk_binding *binding);
zend_string *pk_file_of_binding(const pk_binding *binding);
uint32_t pk_line_of_binding(const pk_binding *binding);

/* Binds a marked function that could get no prologue, so that the report has it. */
pk_binding *pk_bind_failure(const zend_op_array *code, const char *failure);

void pk_bindings_begin_request(void);
void pk_bindings_end_request(void);

#endif
