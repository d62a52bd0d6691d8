/* The start of a Closure object. PHP keeps this private, so check it with pk_closure_matches_call(). */
#ifndef PK_ENGINE_CLOSURE_H
#define PK_ENGINE_CLOSURE_H

#include "engine/compat.h"

#include "zend_closures.h"

typedef struct pk_closure {
    zend_object std;
    zend_function function;
#if PHP_VERSION_ID >= 80600
    zend_object *object; /* $this, or NULL */
#else
    zval object; /* $this, or undefined */
#endif
    zend_class_entry *called_class;
} pk_closure;

/* $this, or NULL. */
PK_INLINE zend_object *pk_object_of_closure(const pk_closure *closure)
{
#if PHP_VERSION_ID >= 80600
    return closure->object;
#else
    return Z_ISUNDEF(closure->object) ? NULL : Z_OBJ(closure->object);
#endif
}

/* The object, or else the called class or NULL. */
PK_INLINE void *pk_receiver_of_closure(const pk_closure *closure)
{
    zend_object *object = pk_object_of_closure(closure);
    return object ? (void *)object : (void *)closure->called_class;
}

/* For a call of a closure that the engine has just started. */
PK_INLINE bool pk_closure_matches_call(const zend_execute_data *call)
{
    const pk_closure *closure = (const pk_closure *)ZEND_CLOSURE_OBJECT(call->func);
    return !pk_object_of_closure(closure) == !(ZEND_CALL_INFO(call) & ZEND_CALL_HAS_THIS) &&
           pk_receiver_of_closure(closure) == Z_PTR(call->This);
}

#endif
