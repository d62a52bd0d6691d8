#include "compile/translate/int_maps.h"

/* So many are looked at without a branch, which would be mispredicted for every third key. */
#define SLOTS_AT_ONCE 4
#define SLOT_SHIFT 4
_Static_assert(sizeof(pk_int_slot) == 1 << SLOT_SHIFT, "slots are found by a shift");

static const pk_int_slot no_slot;

static pk_address value_in(pk_ref slot)
{
    return (pk_address){slot, 0, offsetof(pk_int_slot, value), PK_IN_INT_MAP};
}

static pk_ref slot_at(pk_translator *t, pk_ref map, pk_ref index)
{
    return pk_emit(t, PK_IR_ADD, pk_load_field(t, map, PK_MAP_FIELD(slots, 0)),
                   pk_emit_with(t, PK_IR_SHIFT_LEFT, index, SLOT_SHIFT));
}

static pk_ref code_in(pk_translator *t, pk_ref slot)
{
    return pk_load_field(t, slot, PK_FIELD(pk_int_slot, code, PK_IN_INT_MAP, 0));
}

/* Looks at the slots from the one that home_of() in tables/int_map.c gives. The helper looks further. */
static pk_ref find_slot(pk_translator *t, pk_ref map, pk_ref key, pk_helper helper)
{
    pk_ref code = pk_emit(t, PK_IR_XOR, key, pk_load_field(t, map, PK_MAP_FIELD(seed, 0)));
    pk_ref hash = pk_emit_with(t, PK_IR_MULTIPLY, code, (int64_t)PK_INT_MAP_MIXER);
    hash = pk_emit(t, PK_IR_XOR, hash, pk_emit_with(t, PK_IR_SHIFT_RIGHT, hash, 32));
    hash = pk_emit(t, PK_IR_MULTIPLY, hash, pk_load_field(t, map, PK_MAP_FIELD(multiplier, 0)));
    pk_ref home = pk_emit(t, PK_IR_SHIFT_RIGHT, hash, pk_load_field(t, map, PK_MAP_FIELD(shift, 6)));
    pk_ref mask =
        pk_emit(t, PK_IR_SHIFT_RIGHT, pk_number(t, -1), pk_load_field(t, map, PK_MAP_FIELD(shift, 6)));
    pk_ref slot = slot_at(t, map, home);
    for (int64_t step = 1; step < SLOTS_AT_ONCE; step++) {
        pk_ref next = slot_at(t, map, pk_emit(t, PK_IR_AND, pk_emit_with(t, PK_IR_ADD, home, step), mask));
        slot = pk_select(t, pk_emit(t, PK_IR_EQUAL, code_in(t, next), code), next, slot);
    }
    pk_ref stored = code_in(t, slot);
    pk_detour elsewhere =
        pk_begin_if(t, pk_emit(t, PK_IR_OR, pk_emit(t, PK_IR_XOR, stored, code), pk_not(t, code)), false);
    pk_ref found = PK_CALL(t, helper, map, key);
    pk_end_if(t, &elsewhere);
    return pk_either(t, &elsewhere, found, slot);
}

pk_piece pk_find_in_map(pk_translator *t, pk_ref map, pk_ref key)
{
    pk_ref slot = find_slot(t, map, key, PK_HELPER_FIND_IN_MAP);
    return (pk_piece){.address = value_in(pk_guarded(t, slot, PK_BECAUSE_BOUNDS, slot)),
                      .member.type = pk_ctype_of_scalar(PK_SCALAR(PK_INT64, PK_HOST_ENDIAN))};
}

pk_php_value pk_read_from_map(pk_translator *t, pk_ref map, pk_ref key, bool is_quiet)
{
    if (!is_quiet) {
        return pk_int_value(pk_load(t, PK_IR_LOAD, pk_find_in_map(t, map, key).address, 0));
    }
    pk_ref slot = find_slot(t, map, key, PK_HELPER_FIND_IN_MAP);
    return (pk_php_value){
        .form = PK_MIXED,
        .types = MAY_BE_LONG | MAY_BE_NULL,
        .payload = pk_load(t, PK_IR_LOAD, value_in(pk_select(t, slot, slot, PK_ADDRESS(t, &no_slot))), 0),
        .tag = pk_select(t, slot, pk_number(t, IS_LONG), pk_number(t, IS_NULL))};
}

pk_address pk_place_in_map(pk_translator *t, pk_ref map, pk_ref key)
{
    return value_in(find_slot(t, map, key, PK_HELPER_PLACE_IN_MAP));
}
