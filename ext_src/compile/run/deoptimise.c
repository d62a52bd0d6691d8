#include "compile/run/deoptimise.h"

#include "compile/helpers/arrays.h"
#include "compile/helpers/calls.h"
#include "compile/helpers/streams.h"
#include "compile/helpers/strings.h"
#include "engine/globals.h"
#include "objects/iterator.h"

/* A value's parts as machine code has written them. It has only as many as pk_parts_in_exit() says. */
typedef struct written_parts {
    uint64_t payload;
    union {
        uint64_t tag;
        uint64_t offset;
        uint64_t position;
        uint64_t receiver;
    };
    union {
        uint64_t length;
        uint64_t format;
    };
    uint64_t last_of_tuple;
} written_parts;

static void restore_value(const pk_restored *restored, const written_parts *parts, zval *slot)
{
    switch (restored->form) {
        case PK_STALE:
            ZVAL_UNDEF(slot);
            break;
        case PK_NULL:
            ZVAL_NULL(slot);
            break;
        case PK_BOOL:
            ZVAL_BOOL(slot, parts->payload != 0);
            break;
        case PK_INT:
        case PK_DOUBLE:
            ZVAL_LONG(slot, (zend_long)parts->payload);
            Z_TYPE_INFO_P(slot) = restored->form == PK_INT ? IS_LONG : IS_DOUBLE;
            break;
        case PK_CHAR:
            ZVAL_CHAR(slot, (uint8_t)parts->payload);
            break;
        case PK_VIRTUAL_VIEW:
            ZVAL_OBJ(slot, pk_make_view((zend_object *)parts->payload, parts->offset, restored->detail));
            break;
        case PK_VIRTUAL_UNPACK:
            ZVAL_ARR(slot, pk_make_unpacked((zend_string *)parts->payload, parts->offset,
                                            (zend_string *)parts->format));
            break;
        case PK_TUPLE:
            ZVAL_ARR(slot, pk_make_tuple((uintptr_t)restored->detail, parts->payload, parts->tag,
                                         parts->length, parts->last_of_tuple));
            break;
        case PK_SLICE:
            ZVAL_STR(slot, pk_make_slice((zend_string *)parts->payload, parts->offset, parts->length));
            break;
        case PK_POINTER:
            ZVAL_INDIRECT(slot, (zval *)parts->payload);
            break;
        case PK_ARRAY_LOOP:
            Z_FE_POS_P(slot) = (uint32_t)parts->position;
            break;
        case PK_VIEW_LOOP:
            ((pk_iterator *)parts->payload)->base.index = parts->position;
            ((pk_iterator *)parts->payload)->position = (int64_t)parts->position < 0 ? 0 : parts->position;
            break;
        default:
            Z_LVAL_P(slot) = (zend_long)parts->payload;
            Z_TYPE_INFO_P(slot) = (uint32_t)parts->tag;
            if (restored->is_borrowed) {
                Z_TRY_ADDREF_P(slot);
            }
    }
}

static void push_call(zend_execute_data *frame, const pk_restored *restored, const written_parts *parts)
{
    if (restored->call.has_object && restored->is_borrowed) {
        GC_ADDREF((zend_object *)parts->receiver);
    }
    if (restored->call.is_closure) {
        pk_push_closure_call(frame, (zend_object *)parts->receiver, restored->slot);
        return;
    }
    pk_push_call(frame, (zend_function *)parts->payload, restored->slot, (void *)parts->receiver,
                 restored->call.has_object ? ZEND_CALL_HAS_THIS | ZEND_CALL_RELEASE_THIS : 0);
}

static void enter_inlined_call(pk_rebuilt *rebuilt, const pk_restored *restored)
{
    zend_execute_data *caller = rebuilt->frames[rebuilt->depth].frame;
    const zend_op *op = caller->opline = caller->func->op_array.opcodes + restored->call.pc;
    zend_execute_data *frame = caller->call;
    const zend_op_array *code = &frame->func->op_array;
    caller->call = frame->prev_execute_data;
    ZEND_ADD_CALL_FLAG(frame, ZEND_CALL_TOP);
    frame->opline = code->opcodes;
    frame->call = NULL;
    frame->return_value = op->result_type != IS_UNUSED ? ZEND_CALL_VAR(caller, op->result.var) : NULL;
    frame->prev_execute_data = caller;
    frame->run_time_cache = RUN_TIME_CACHE(code);
    memcpy(ZEND_CALL_VAR_NUM(frame, 0),
           &PACKED_G(workspace)->inlined_frames[rebuilt->depth][ZEND_CALL_FRAME_SLOT],
           (code->last_var + code->T) * sizeof(zval));
    EG(current_execute_data) = frame;
    rebuilt->frames[++rebuilt->depth] = (struct pk_rebuilt_frame){frame, restored->call.routine->binding};
}

void pk_rebuild_frames(pk_rebuilt *rebuilt, const pk_side_exit *exit)
{
    const uint64_t *values = PACKED_G(workspace)->exit_values;
    for (const pk_restored *restored = exit->restored; restored != exit->restored + exit->count; restored++) {
        zend_execute_data *frame = rebuilt->frames[rebuilt->depth].frame;
        if (restored->form == PK_RELEASED) {
            rebuilt->released = (zend_refcounted *)values[0];
        } else if (restored->form >= PK_VIRTUAL_CALL) {
            push_call(frame, restored, (const written_parts *)values);
        } else {
            zend_execute_data *owner = restored->slot & PK_ARGUMENT_SLOT ? frame->call : frame;
            restore_value(restored, (const written_parts *)values,
                          ZEND_CALL_VAR(owner, restored->slot & ~PK_ARGUMENT_SLOT));
        }
        if (restored->form == PK_INLINED_CALL) {
            enter_inlined_call(rebuilt, restored);
        }
        values += pk_parts_in_exit(restored->form);
    }
}
