#include "compile/translate/built_ins/methods.h"

#include "engine/endian.h"

bool pk_require_endian(pk_translator *t, const pk_arguments *arguments, uint32_t index, const pk_field *field,
                       pk_endian *endian)
{
    *endian = (pk_endian)t->seen->subject.number;
    const pk_php_value *given = &arguments->values[index];
    if ((t->seen->saw & PK_SAW_OTHER_SUBJECT) || (index < arguments->count && given->form != PK_OBJECT)) {
        return false;
    }
    if (index < arguments->count) {
        pk_ref is_endian = pk_emit(t, PK_IR_EQUAL, pk_load_field(t, given->payload, PK_OBJECT_CLASS),
                                   PK_ADDRESS(t, pk_endian_ce));
        pk_ref name = pk_load_field(
            t, pk_guarded(t, is_endian, PK_BECAUSE_CLASS, given->payload),
            pk_proven(PK_FIELD(zend_object, properties_table[0].value.str, PK_IR_IMMUTABLE, 0)));
        pk_guard(t,
                 pk_emit_with(t, PK_IR_EQUAL, pk_load_field(t, name, PK_STRING_LENGTH),
                              *endian == PK_BIG ? sizeof("Big") - 1 : sizeof("Little") - 1),
                 PK_BECAUSE_CLASS);
    } else if (field) {
        pk_guard(t, pk_emit_with(t, PK_IR_EQUAL, pk_load_field(t, arguments->object, *field), *endian),
                 PK_BECAUSE_CLASS);
    } else {
        *endian = PK_LITTLE;
    }
    return true;
}

size_t pk_constant_width(const pk_translator *t, const pk_php_value *argument)
{
    int64_t width;
    return argument->form == PK_INT && pk_ir_is_constant(t->ir, argument->payload, &width) && width >= 1 &&
                   width <= PK_MAX_WIDTH
               ? (size_t)width
               : 0;
}

pk_ref pk_require_width(pk_translator *t, const pk_php_value *argument)
{
    if (argument->form != PK_INT) {
        return 0;
    }
    pk_ref fits =
        pk_emit_with(t, PK_IR_BELOW, pk_emit_with(t, PK_IR_ADD, argument->payload, -1), PK_MAX_WIDTH);
    pk_guard(t, fits, PK_BECAUSE_RANGE);
    return argument->payload;
}
