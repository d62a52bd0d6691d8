/* When to compile, when to compile again, and when to give up. */
#ifndef PK_COMPILE_POLICY_H
#define PK_COMPILE_POLICY_H

#include "compile/binding.h"

/* For MINIT. The environment variable PACKED_COMPILE_STRESS is for tests: see docs/development.md. */
void pk_start_policy(void);

/* Whether the next arrival at an entry with no machine code will make some. */
bool pk_is_about_to_compile(const pk_routine *routine, const pk_entry *entry);

/* Notes an arrival at an entry with no machine code. Returns whether it has some now. */
bool pk_warm_up(pk_binding *binding, zend_execute_data *frame, pk_entry *entry);

/* For a frame that an exit has restored. */
void pk_learn_from_exit(pk_binding *binding, zend_execute_data *frame, pk_entry *entry, pk_version *version,
                        pk_exit *exit);

#endif
