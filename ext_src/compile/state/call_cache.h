/*
 * What a call site has reached in this request. Machine code outlives the request, so it checks a call
 * cache's identity, and then takes the addresses from there.
 */
#ifndef PK_COMPILE_STATE_CALL_CACHE_H
#define PK_COMPILE_STATE_CALL_CACHE_H

#include "engine/constructor.h"

#define PK_MAX_VIRTUAL_ARGUMENTS 24

/* For a constructor that only assigns: each parameter's property. It lives as long as the calling routine. */
typedef struct pk_recipe {
    struct pk_recipe *next;
    uint32_t count;
    pk_assigned_property properties[PK_MAX_VIRTUAL_ARGUMENTS];
} pk_recipe;

/* A call cache's identity is one of these, a routine's identity, or the address of a recipe. */
enum {
    PK_NOTHING_CACHED = 0,
    PK_NO_CONSTRUCTOR = 2,
    PK_OTHER_FUNCTION = 4,
    /* from() or tryFrom(), with one argument. */
    PK_ENUM_LOOKUP = 6,
};

typedef struct pk_call_cache {
    uintptr_t identity;
    /* A closure may be gone by now, so its function and its run-time cache serve only to compare. */
    zend_function *function;
    /* The class of the object, of a static call, or of `new` if that is an ordinary one; a closure's scope.
     */
    zend_class_entry *class_entry;
    /* A closure's serial number, or the hash of a method's name if that is no literal; else 0. */
    uintptr_t key;
    const pk_recipe *recipe;
    /* The run-time cache of a function that is written in PHP. */
    void **run_time_cache;
    /* The function has had its chance to be adopted. */
    bool was_offered;
    bool is_closure;
    /* For a function with a routine. */
    struct pk_binding *binding;
    const zend_op *opcodes;
} pk_call_cache;

/*
 * For a frame that has just run the opcode at `pc`, which starts a call. With `adopts`, a function with no
 * prologue gets a routine too.
 */
void pk_update_call_cache(struct pk_binding *binding, zend_execute_data *frame, uint32_t pc, bool adopts);

#endif
