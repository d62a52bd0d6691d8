/* The methods of HashIndex, as calls of helpers. */
#include "compile/translate/built_ins/intrinsics.h"

#include "tables/hash_index.h"

static pk_php_value find(pk_translator *t, const pk_arguments *arguments)
{
    const pk_php_value *key = &arguments->values[0];
    pk_ref position;
    if (key->form == PK_INT) {
        position = PK_CALL(t, PK_HELPER_FIND_INTEGER, arguments->object, key->payload);
    } else if (pk_has_bytes(key)) {
        pk_php_value slice = pk_as_slice(t, key);
        position =
            PK_CALL(t, PK_HELPER_FIND_TEXT, arguments->object, pk_address_of_slice(t, &slice), slice.length);
    } else {
        return PK_UNUSABLE;
    }
    pk_guard(t, pk_emit_with(t, PK_IR_UNEQUAL, position, PK_INDEX_IS_UNREADABLE), PK_BECAUSE_STORAGE);
    pk_ref is_absent = pk_emit_with(t, PK_IR_EQUAL, position, PK_NO_SUCH_KEY);
    return (pk_php_value){.form = PK_MIXED,
                          .types = MAY_BE_LONG | MAY_BE_NULL,
                          .payload = position,
                          .tag = pk_select(t, is_absent, pk_number(t, IS_NULL), pk_number(t, IS_LONG))};
}

const pk_intrinsic pk_hash_index_intrinsics[] = {
    {"find", find, 1, 1, 0},
    {0},
};
