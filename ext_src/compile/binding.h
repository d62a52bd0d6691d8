/* A marked function as one request knows it: its routine, and what Compile::report() says of it. */
#ifndef PK_COMPILE_BINDING_H
#define PK_COMPILE_BINDING_H

#include "compile/routine.h"

typedef struct pk_slow_spot {
    uint64_t count;
    uint32_t line;
    uint8_t reason;
    uint8_t opcode;
} pk_slow_spot;

typedef struct pk_binding {
    pk_routine *routine; /* NULL if it has none */
    const char *failure;
    zend_string *name;
    zend_string *file;
    uint32_t line;
    bool has_run_machine_code;
    zend_string *ir; /* of its latest versions, if `packed profile` has asked for that */
    /* By pc, if it has a routine. */
    pk_slow_spot spots[];
} pk_binding;

/* The cache slot of a prologue's defined(). Any value but NULL or an odd one makes that opcode true. */
PK_INLINE void **pk_mark_slot(const zend_execute_data *frame, const zend_op *mark)
{
    return (void **)((char *)frame->run_time_cache + mark->extended_value);
}

pk_binding *pk_bind(const zend_execute_data *frame, const pk_marks *marks);

/* The tag tells a binding from what PHP itself would put in the slot. */
#define PK_BINDING_TAG 2

PK_INLINE pk_binding *pk_binding_of(const zend_execute_data *frame, const pk_marks *marks)
{
    uintptr_t tagged = (uintptr_t)*pk_mark_slot(frame, marks->binding);
    return PK_LIKELY(tagged % 4 == PK_BINDING_TAG) ? (pk_binding *)(tagged - PK_BINDING_TAG)
                                                   : pk_bind(frame, marks);
}

/* Why new calls run as plain PHP, or NULL. */
PK_INLINE const char *pk_binding_failure(const pk_binding *binding)
{
    return binding->routine ? binding->routine->failure : binding->failure;
}

void pk_bindings_begin_request(void);
void pk_bindings_end_request(void);

#endif
