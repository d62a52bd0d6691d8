/*
 * A call site that reaches several functions, by the object's class, the method's name or the closure, has a
 * copy of its call cache for each. The binding keeps those of all its sites in one table.
 */
#ifndef PK_COMPILE_STATE_CALLEES_H
#define PK_COMPILE_STATE_CALLEES_H

#include "compile/state/binding.h"

/* Keeps a copy of the call cache at `pc` as it is now, unless the table is full. */
void pk_remember_callee(pk_binding *binding, uint32_t pc);

/* Each gives NULL if this request has not met the callee at that pc. See pk_call_cache for the key. */
const pk_call_cache *pk_find_callee(const pk_binding *binding, uint64_t pc,
                                    const zend_class_entry *class_entry, uint64_t key);
const pk_call_cache *pk_find_named_callee(const pk_binding *binding, uint64_t pc,
                                          const zend_class_entry *class_entry, zend_string *name);

/* Any call cache of the binding that has this identity, or NULL. */
const pk_call_cache *pk_callee_with_identity(const pk_binding *binding, uint32_t pc, uintptr_t identity);

#endif
