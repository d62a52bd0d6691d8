/* The methods of IntMap. */
#include "compile/translate/built_ins/intrinsics.h"

#include "compile/translate/int_maps.h"

static pk_php_value add(pk_translator *t, const pk_arguments *arguments)
{
    pk_php_value delta = arguments->count > 1 ? arguments->values[1] : pk_int_value(pk_number(t, 1));
    if (arguments->values[0].form != PK_INT || delta.form != PK_INT) {
        return PK_UNUSABLE;
    }
    pk_address value = pk_place_in_map(t, arguments->object, arguments->values[0].payload);
    /* A key that was just added has 0, and so cannot overflow. */
    t->guards_outcome = true;
    pk_ref sum = pk_checked(t, PK_IR_CHECKED_ADD, pk_load(t, PK_IR_LOAD, value, 0), delta.payload);
    pk_store(t, PK_IR_STORE, value, 0, sum);
    return pk_int_value(sum);
}

const pk_intrinsic pk_int_map_intrinsics[] = {
    {"add", add, 1, 2, 0},
    {0},
};
