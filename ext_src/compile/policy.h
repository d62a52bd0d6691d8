/* When to compile, when to compile again, and when to give up. */
#ifndef PK_COMPILE_POLICY_H
#define PK_COMPILE_POLICY_H

#include "compile/binding.h"

/* How many calls or rounds of a loop are watched before compiling. */
#define PK_HOT 64

/* For MINIT. The environment variable PACKED_COMPILE_STRESS is for tests: see docs/development.md. */
void pk_start_policy(bool compiles_all);
bool pk_compiles_all(void);
bool pk_is_under_stress(void);

/* Whether a call site has run often enough for a callee with no prologue to be compiled too. */
bool pk_should_adopt(const pk_observation *site);

/* Whether the next arrival at an entry with no machine code will make some. */
bool pk_is_about_to_compile(const pk_routine *routine, const pk_entry *entry);

/* Notes an arrival at an entry with no machine code. Returns whether it has some now. */
bool pk_warm_up(pk_binding *binding, zend_execute_data *frame, pk_entry *entry);

/* For a function that was found with a symbol table: machine code now keeps every variable in the frame. */
void pk_expose_variables(pk_routine *routine);

void pk_learn_from_exit(const pk_rebuilt *rebuilt, pk_exit *exit);

#endif
