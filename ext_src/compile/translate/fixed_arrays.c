#include "compile/translate/fixed_arrays.h"

#include "engine/fixed_array.h"

bool pk_is_seen_as_fixed_array(const pk_translator *t, const pk_php_value *value)
{
    return pk_is_seen_as(t, value, spl_ce_SplFixedArray) && !(t->seen->contents & MAY_BE_REF);
}

static pk_ref require_fixed_array(pk_translator *t, const pk_php_value *array)
{
    pk_ref object = pk_require_class(t, array, spl_ce_SplFixedArray);
    return pk_emit_with(t, PK_IR_ADD, object, -t->seen->subject.number);
}

pk_ref pk_size_of_fixed_array(pk_translator *t, const pk_php_value *array)
{
    return pk_load_field(t, require_fixed_array(t, array),
                         PK_FIELD(pk_fixed_array, size, PK_IN_ENGINE, PK_SIZE_BITS));
}

pk_address pk_find_in_fixed_array(pk_translator *t, const pk_php_value *array, pk_ref index, bool for_writing)
{
    pk_ref head = require_fixed_array(t, array);
    pk_ref elements = pk_load_field(t, head, pk_proven(PK_FIELD(pk_fixed_array, elements, PK_IN_ENGINE, 0)));
    index = pk_guarded(t, pk_emit(t, PK_IR_BELOW, index, pk_size_of_fixed_array(t, array)), PK_BECAUSE_BOUNDS,
                       index);
    if (for_writing && PK_FIXED_ARRAY_NOTES_WRITES) {
        pk_store(t, PK_IR_STORE_8, (pk_address){head, 0, 0, PK_IN_BOOKKEEPING},
                 offsetof(pk_fixed_array, was_written), pk_number(t, true));
    }
    return (pk_address){elements, pk_emit_with(t, PK_IR_MULTIPLY, index, sizeof(zval)), 0, PK_IN_ELEMENT};
}
