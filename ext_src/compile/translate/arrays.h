/* Elements of PHP's arrays, and declared properties. */
#ifndef PK_COMPILE_TRANSLATE_ARRAYS_H
#define PK_COMPILE_TRANSLATE_ARRAYS_H

#include "compile/translate/operands.h"

/* What writing an element may change besides that element. */
PK_INLINE bool pk_is_key(const pk_held *key)
{
    return key->form == PK_INT || pk_is_text(key);
}

/* The address of the element under a key, or 0. */
pk_ref pk_look_up(pk_translator *t, pk_ref array, const pk_held *key);

/* The element under `key`, the second operand. A missing one exits, or with `is_quiet` reads as null. */
pk_spot pk_find_in_array(pk_translator *t, pk_ref array, const pk_held *key, bool is_quiet);

/* The same, but adds a missing element as null. With no key it appends one, which the caller must fill in. */
pk_spot pk_add_to_array(pk_translator *t, pk_ref array, const pk_held *key);

/*
 * Makes sure that the array at a spot has no other holder, and returns it. `lender` is the spot's
 * slot, or PK_HEAP_LENDER.
 */
pk_ref pk_unshare_array(pk_translator *t, pk_spot spot, pk_held *array, uint32_t lender);

/*
 * The property that the opcode names, if it is a declared one. For writing, `property_info` gets the engine's
 * description of it; a property that only some code may write makes a guard fail.
 */
bool pk_find_property(pk_translator *t, const pk_held *object, pk_spot *spot, pk_ref *property_info);

/* Guards that an element is null or an array, and makes it an array. */
void pk_start_row(pk_translator *t, pk_spot element);

pk_spot pk_property_spot(pk_ref object, uint32_t offset);

#endif
