/* Calls, their arguments, and constructors. */
#ifndef PK_COMPILE_HELPERS_CALLS_H
#define PK_COMPILE_HELPERS_CALLS_H

#include "compile/helpers/helper.h"
#include "compile/state/call_cache.h"

/* `receiver` is the object if `flags` has ZEND_CALL_HAS_THIS, and else the called class or NULL. */
void pk_push_call(zend_execute_data *frame, zend_function *function, uint64_t argument_count, void *receiver,
                  uint64_t flags);

/* Takes over a reference to the closure. */
void pk_push_closure_call(zend_execute_data *frame, zend_object *object, uint64_t argument_count);

/* The case with this value, which is a zval's two halves. NULL if there is none, or only the engine can tell.
 */
zend_object *pk_find_enum_case(zend_class_entry *class_entry, uint64_t payload, uint64_t tag);

/* Turns a variable into a reference to its value, or to null if it has none. */
void pk_make_reference(zval *variable);

/* As pk_type_names_class() and pk_constructor_takes(). */
uint64_t pk_type_takes(const zend_type *type, const zend_class_entry *scope, const zend_class_entry *given);
uint64_t pk_recipe_takes(zend_object *object, uint64_t index, uint64_t offset, const zend_class_entry *given);

/* Gives a new object the defaults of its constructor's parameters, from number `first` on. */
void pk_assign_defaults(const pk_recipe *recipe, zend_object *object, uint64_t first);

/* Does what a pushed call of the call cache's constructor would, or returns false and does nothing. */
bool pk_follow_recipe(const pk_call_cache *call_cache, zend_execute_data *call);

#endif
