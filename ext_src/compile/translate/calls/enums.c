/* from() and tryFrom() of an enum that is written in PHP. */
#include "compile/translate/calls/calls.h"

bool pk_look_up_case(pk_translator *t)
{
    const pk_virtual_call *call = pk_newest_call(t);
    pk_own_slot(t, pk_argument_slot(t->state.call_count - 1, 1));
    pk_php_value value = pk_argument(t, 1) ? *pk_argument(t, 1) : PK_UNUSABLE;
    if (value.form != PK_INT && !pk_is_text(&value)) {
        return false;
    }
    pk_ref found = PK_CALL(t, PK_HELPER_FIND_ENUM_CASE, pk_load_field(t, call->function, PK_FUNCTION_SCOPE),
                           pk_payload_of(t, &value), pk_tag_of(t, &value));
    /* Where there is no such case, the engine throws or gives null. */
    pk_php_value result = pk_object_value(t, pk_guarded(t, found, PK_BECAUSE_BOUNDS, found));
    result.is_borrowed = true;
    result.lender = PK_LASTING_LENDER;
    pk_add_worth(t, 2 * PK_WORTH_OF_A_BUILT_IN);
    pk_drop_call(t);
    pk_release(t, &value, false);
    pk_set_result(t, result);
    return true;
}
