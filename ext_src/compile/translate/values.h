/* PHP values in machine code: their forms, their types and their counts of references. */
#ifndef PK_COMPILE_TRANSLATE_VALUES_H
#define PK_COMPILE_TRANSLATE_VALUES_H

#include "compile/translate/helper_table.h"

#define PK_NUMBER_TYPES (MAY_BE_LONG | MAY_BE_DOUBLE)
/* Releasing one of these can run a destructor. */
#define PK_DESTRUCTIBLE_TYPES (PK_COUNTED_TYPES & ~MAY_BE_STRING)

/* What a function gives for a value that it cannot handle. Test for it with `form == PK_STALE`. */
#define PK_UNUSABLE ((pk_php_value){.form = PK_STALE})

PK_INLINE pk_php_value pk_null_value(void)
{
    return (pk_php_value){.form = PK_NULL, .types = MAY_BE_NULL};
}

PK_INLINE pk_php_value pk_bool_value(pk_ref truth)
{
    return (pk_php_value){.form = PK_BOOL, .types = MAY_BE_BOOL, .payload = truth};
}

PK_INLINE pk_php_value pk_int_value(pk_ref number)
{
    return (pk_php_value){.form = PK_INT, .types = MAY_BE_LONG, .payload = number};
}

PK_INLINE pk_php_value pk_float_value(pk_ref number)
{
    return (pk_php_value){.form = PK_DOUBLE, .types = MAY_BE_DOUBLE, .payload = number};
}

PK_INLINE pk_php_value pk_char_value(pk_ref byte)
{
    return (pk_php_value){.form = PK_CHAR, .types = MAY_BE_STRING, .payload = byte};
}

/* Whatever a slot of the frame has. */
PK_INLINE pk_php_value pk_stored_value(pk_type_set types)
{
    return (pk_php_value){.form = PK_MIXED, .is_stored = true, .types = types};
}

PK_INLINE bool pk_is_number(const pk_php_value *value)
{
    return value->form == PK_INT || value->form == PK_DOUBLE || value->form == PK_NUMBER;
}

PK_INLINE bool pk_is_text(const pk_php_value *value)
{
    return value->form == PK_CHAR || value->form == PK_STRING;
}

/* A string in any form: whole, of one byte, or a slice. */
PK_INLINE bool pk_has_bytes(const pk_php_value *value)
{
    return pk_is_text(value) || value->form == PK_SLICE;
}

PK_INLINE bool pk_is_virtual(const pk_php_value *value)
{
    return value->form >= PK_VIRTUAL_VIEW && value->form <= PK_SLICE;
}

/* Whether it is a zval's two halves, and may have a count. */
PK_INLINE bool pk_may_be_counted(const pk_php_value *value)
{
    return value->form >= PK_MIXED && value->form <= PK_REFERENCE && (value->types & PK_COUNTED_TYPES);
}

PK_INLINE bool pk_owns(const pk_php_value *value)
{
    return (pk_may_be_counted(value) && !value->is_borrowed) || value->form == PK_ARRAY_LOOP ||
           value->form == PK_VIEW_LOOP;
}

/*
 * Whether a variable with this value matters even if nothing reads it: it has a reference to release, or
 * it delays a destructor.
 */
PK_INLINE bool pk_keeps_alive(const pk_php_value *value)
{
    return pk_owns(value) || (pk_may_be_counted(value) && (value->types & PK_DESTRUCTIBLE_TYPES));
}

pk_php_value pk_undefined_value(pk_translator *t);

/* Each takes over one reference. The string may be interned, and the array is not immutable. */
pk_php_value pk_string_value(pk_translator *t, pk_ref string);
pk_php_value pk_array_value(pk_translator *t, pk_ref array);
pk_php_value pk_object_value(pk_translator *t, pk_ref object);

/* Whether the opcode was seen to work on objects of this built-in class only, and the value may be one. */
PK_INLINE bool pk_is_seen_as(const pk_translator *t, const pk_php_value *value,
                             const zend_class_entry *class_entry)
{
    return value->form == PK_OBJECT && t->seen->subject.built_in == class_entry &&
           !(t->seen->saw & PK_SAW_OTHER_SUBJECT);
}

/* The object, tied to a guard that it is of this very class. */
pk_ref pk_require_class(pk_translator *t, const pk_php_value *object, const zend_class_entry *class_entry);

/* Any of the three forms of number, as a PK_NUMBER or as a float. */
pk_php_value pk_as_number(pk_translator *t, const pk_php_value *number);
pk_ref pk_as_float(pk_translator *t, const pk_php_value *number);
pk_ref pk_is_int(pk_translator *t, const pk_php_value *number);
/* An int if the condition holds, else a float. `real` is the value as a float either way. */
pk_php_value pk_int_or_float(pk_translator *t, pk_ref is_int, pk_ref integer, pk_ref real);

/* A PK_CHAR as a PK_STRING, which is borrowed. */
pk_php_value pk_as_string(pk_translator *t, const pk_php_value *text);
pk_address pk_bytes_of(const pk_php_value *string, pk_ref index);

/* Any value with bytes as a PK_SLICE, which is good as long as that value. */
pk_php_value pk_as_slice(pk_translator *t, const pk_php_value *text);
pk_ref pk_address_of_slice(pk_translator *t, const pk_php_value *slice);

/* Any value as a PK_MIXED with a reference of its own. */
pk_php_value pk_as_mixed(pk_translator *t, pk_php_value value);

/* A zval's halves. The value must not be virtual. */
pk_ref pk_payload_of(pk_translator *t, const pk_php_value *value);
pk_ref pk_tag_of(pk_translator *t, const pk_php_value *value);
pk_ref pk_has_type(pk_translator *t, const pk_php_value *value, pk_type_set types);

/* Guards that a PK_MIXED has one of these types, and gives it the form that suits them. */
pk_php_value pk_narrow(pk_translator *t, pk_php_value value, pk_type_set types, pk_reason reason);

/* The same for a zval in memory, whose type is among `known`. The result is borrowed from the heap. */
pk_php_value pk_load_zval(pk_translator *t, pk_address address, pk_type_set known, pk_type_set types,
                          pk_reason reason);

/*
 * If the address was seen to hold references, moves it to the value behind. Returns false if it was seen to
 * hold plain values too.
 */
bool pk_follow_reference(pk_translator *t, pk_address *address, pk_type_set seen, bool for_writing);
pk_address pk_behind_reference(pk_translator *t, pk_ref reference, bool for_writing);

/* `old_types` are those that the address is known to have, or 0. They can save the store of the type. */
void pk_store_zval(pk_translator *t, pk_address address, const pk_php_value *value, pk_type_set old_types);

/* The same value with a reference of its own. A virtual one is made. */
pk_php_value pk_own(pk_translator *t, pk_php_value value);

/* Tests at run time whether it has a reference count. It must pass pk_may_be_counted(). */
pk_ref pk_is_counted(pk_translator *t, const pk_php_value *value);

/* Returns the new count. */
pk_ref pk_change_count(pk_translator *t, pk_ref counted, int64_t change);

#endif
