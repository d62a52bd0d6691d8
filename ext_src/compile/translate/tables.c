#include "compile/translate/tables.h"

pk_ref pk_count_strings(pk_translator *t, const pk_php_value *array)
{
    pk_ref offset_count =
        pk_load_field(t, pk_require_class(t, array, pk_string_array_ce), PK_STRINGS_OFFSET_COUNT);
    pk_guard(t, offset_count, PK_BECAUSE_STORAGE);
    return pk_emit_with(t, PK_IR_ADD, offset_count, -1);
}

pk_php_value pk_read_string(pk_translator *t, const pk_php_value *array, pk_ref index)
{
    pk_ref strings = pk_require_class(t, array, pk_string_array_ce);
    pk_ref string = PK_CALL(t, PK_HELPER_STRING_AT, strings, index);
    /* A guard that is made to fail, under stress, must not lose the string. */
    t->guards_outcome = true;
    return pk_string_value(t, pk_guarded(t, string, PK_BECAUSE_BOUNDS, string));
}

pk_php_value pk_refill_string(pk_translator *t, const pk_php_value *array, pk_ref index,
                              const pk_php_value *old)
{
    pk_ref spare =
        pk_owns(old) ? pk_select(t, pk_is_counted(t, old), old->payload, pk_number(t, 0)) : pk_number(t, 0);
    pk_ref string =
        PK_CALL(t, PK_HELPER_REFILL_STRING, pk_require_class(t, array, pk_string_array_ce), index, spare);
    t->guards_outcome = true;
    return pk_string_value(t, pk_guarded(t, string, PK_BECAUSE_BOUNDS, string));
}
