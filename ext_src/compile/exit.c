#include "compile/exit.h"

#include "compile/helpers.h"
#include "objects/iterator.h"

static void restore_value(zend_execute_data *frame, const pk_restored *restored, const uint64_t *parts,
                          zval *slot)
{
    switch (restored->form) {
        case PK_NULL:
            ZVAL_NULL(slot);
            break;
        case PK_BOOL:
            ZVAL_BOOL(slot, parts[0] != 0);
            break;
        case PK_INT:
        case PK_DOUBLE:
            ZVAL_LONG(slot, (zend_long)parts[0]);
            Z_TYPE_INFO_P(slot) = restored->form == PK_INT ? IS_LONG : IS_DOUBLE;
            break;
        case PK_CHAR:
            ZVAL_CHAR(slot, (uint8_t)parts[0]);
            break;
        case PK_UNMADE_VIEW:
            ZVAL_OBJ(slot, pk_make_view((zend_object *)parts[0], parts[1], restored->detail));
            break;
        case PK_UNMADE_UNPACK:
            ZVAL_ARR(slot, pk_make_unpacked(
                               (zend_string *)parts[0], parts[1],
                               (const zval *)((char *)frame->func->op_array.opcodes + (int64_t)parts[2])));
            break;
        case PK_POINTER:
            ZVAL_INDIRECT(slot, (zval *)parts[0]);
            break;
        case PK_ARRAY_LOOP:
            Z_FE_POS_P(slot) = (uint32_t)parts[1];
            break;
        case PK_VIEW_LOOP:
            ((pk_iterator *)parts[0])->base.index = parts[1];
            ((pk_iterator *)parts[0])->position = (int64_t)parts[1] < 0 ? 0 : parts[1];
            break;
        default:
            Z_LVAL_P(slot) = (zend_long)parts[0];
            Z_TYPE_INFO_P(slot) = (uint32_t)parts[1];
            if (restored->is_borrowed) {
                Z_TRY_ADDREF_P(slot);
            }
    }
}

void pk_restore_frame(zend_execute_data *frame, const pk_exit *exit, const uint64_t *values)
{
    for (const pk_restored *restored = exit->restored; restored != exit->restored + exit->count; restored++) {
        if (restored->form == PK_UNMADE_CALL) {
            zend_object *object = (zend_object *)values[0];
            if (object && restored->is_borrowed) {
                GC_ADDREF(object);
            }
            pk_push_call(frame, (zend_function *)restored->detail, restored->slot, object,
                         ZEND_CALL_RELEASE_THIS);
        } else {
            zend_execute_data *owner = restored->slot & PK_ARGUMENT_SLOT ? frame->call : frame;
            restore_value(frame, restored, values, ZEND_CALL_VAR(owner, restored->slot & ~PK_ARGUMENT_SLOT));
        }
        values += pk_parts_in_exit(restored->form);
    }
}
