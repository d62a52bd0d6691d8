/* Elements of PHP's arrays. */
#ifndef PK_COMPILE_TRANSLATE_ARRAYS_H
#define PK_COMPILE_TRANSLATE_ARRAYS_H

#include "compile/translate/operands.h"

PK_INLINE bool pk_is_key(const pk_php_value *key)
{
    return key->form == PK_INT || pk_is_text(key);
}

/* The address of the element under a key, or 0. */
pk_ref pk_look_up(pk_translator *t, pk_ref array, const pk_php_value *key);

/* The element under `key`, the second operand. A missing one exits, or with `is_quiet` reads as null. */
pk_address pk_find_in_array(pk_translator *t, pk_ref array, const pk_php_value *key, bool is_quiet);

/* The same, but adds a missing element as null. With no key it appends one, which the caller must fill in. */
pk_address pk_add_to_array(pk_translator *t, pk_ref array, const pk_php_value *key);

/*
 * Makes sure that the array at an address has no other holder, and returns it. `lender` is the address's
 * slot, or PK_HEAP_LENDER.
 */
pk_ref pk_unshare_array(pk_translator *t, pk_address address, pk_php_value *array, uint32_t lender);

/* Guards that an element is null or an array, and makes it an array. */
void pk_start_row(pk_translator *t, pk_address element);

#endif
