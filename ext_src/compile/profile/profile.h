/* Noting what each opcode works on, while the driver steps through a function. */
#ifndef PK_COMPILE_PROFILE_PROFILE_H
#define PK_COMPILE_PROFILE_PROFILE_H

#include "compile/state/binding.h"

pk_type_set pk_type_set_of(const zval *value);

/* For the opcode that the frame is about to run, and for one that has just ended normally. */
void pk_observe_operands(pk_binding *binding, zend_execute_data *frame, uint32_t pc);
void pk_observe_results(pk_binding *binding, zend_execute_data *frame, uint32_t pc);

/* For a frame that stands at an entry. */
void pk_observe_variables(pk_routine *routine, zend_execute_data *frame, pk_entry *entry, bool with_dead);

#endif
