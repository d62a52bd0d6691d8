/* When to compile, when to compile again, and when to give up. */
#ifndef PK_COMPILE_RUN_POLICY_H
#define PK_COMPILE_RUN_POLICY_H

#include "compile/state/binding.h"

/* Whether the next arrival at an entry with no machine code will make some. */
bool pk_is_about_to_compile(const pk_routine *routine, const pk_entry *entry);

/*
 * Notes an arrival at an entry with no machine code. Returns whether it has some now. `may_leave` says
 * whether PHP could take the frame over.
 */
bool pk_warm_up(pk_binding *binding, zend_execute_data *frame, pk_entry *entry, bool may_leave);

/* For a function that was found with a symbol table: machine code now keeps every variable in the frame. */
void pk_expose_variables(pk_routine *routine);

/* Has an entry compiled anew soon. If no version can replace it, it stays for the calls that are under way.
 */
void pk_drop_version(pk_routine *routine, pk_entry *entry);

#endif
