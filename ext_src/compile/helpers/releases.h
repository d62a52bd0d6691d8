/* Finishing a release whose count machine code has lowered. */
#ifndef PK_COMPILE_HELPERS_RELEASES_H
#define PK_COMPILE_HELPERS_RELEASES_H

#include "compile/helpers/helper.h"

void pk_free_string(zend_string *string);

/* Frees the value or tells the cycle collector. Returns 0, and does nothing, if that might run PHP code. */
uint64_t pk_release_quietly(zend_refcounted *value);

/* Whether its keeper can let go of a pooled object without running PHP code. */
bool pk_pooled_goes_quietly(const zend_object *pooled);

/* It can run PHP code, and returns 0 if that throws. */
uint64_t pk_finish_release(zend_refcounted *value, zend_execute_data *frame, uint64_t pc);

/* Releases a value and leaves one with no count. Returns false, and changes nothing, if that could run PHP
 * code. */
PK_INLINE bool pk_clear_quietly(zval *value)
{
    if (!Z_REFCOUNTED_P(value)) {
        return true;
    }
    zend_refcounted *counted = Z_COUNTED_P(value);
    if (Z_TYPE_P(value) == IS_STRING) {
        zval_ptr_dtor_str(value);
    } else if ((GC_DELREF(counted) == 0 || GC_MAY_LEAK(counted) || Z_ISREF_P(value)) &&
               !pk_release_quietly(counted)) {
        GC_ADDREF(counted);
        return false;
    }
    ZVAL_NULL(value);
    return true;
}

#endif
