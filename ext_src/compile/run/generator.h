/*
 * Resuming a generator under the driver, from one plain `yield` to the next. Anything else that would suspend
 * or end its frame is handed back to PHP, whose bookkeeping for `yield from` differs even between patch
 * releases.
 */
#ifndef PK_COMPILE_RUN_GENERATOR_H
#define PK_COMPILE_RUN_GENERATOR_H

#include "compile/state/generators.h"

#include "zend_generators.h"

/*
 * For the generator that would run next, as zend_generator_get_current() gives it: its binding, or NULL if
 * this resumption is for PHP.
 */
PK_INLINE pk_binding *pk_binding_to_resume(const zend_generator *running)
{
    return running->execute_data ? pk_binding_of_generator(&running->execute_data->func->op_array) : NULL;
}

/* Does what zend_generator_resume() does for `outermost`. */
void pk_resume_generator(zend_generator *outermost, zend_generator *running, pk_binding *binding);

#endif
