#include "views/destructuring.h"

#include "views/view.h"

#define MAX_DEPTH 64

typedef struct range {
    const pk_storage *storage;
    size_t start;
    size_t end;
} range;

/* The instruction before `user` that took its first operand out of a list, or NULL. */
static const zend_op *list_fetch_for(const zend_op_array *code, const zend_op *user)
{
    if (!(user->op1_type & (IS_VAR | IS_TMP_VAR))) {
        return NULL;
    }
    for (const zend_op *op = user; op-- != code->opcodes;) {
        if ((op->result_type & (IS_VAR | IS_TMP_VAR)) && op->result.var == user->op1.var) {
            return op->opcode == ZEND_FETCH_LIST_R ? op : NULL;
        }
    }
    return NULL;
}

static bool shows_range(const zval *value, const range *written)
{
    const pk_view *view = Z_TYPE_P(value) == IS_OBJECT ? pk_view_if(Z_OBJ_P(value)) : NULL;
    if (!view || view->span.storage != written->storage || view->resizable) {
        return false;
    }
    size_t extent = pk_view_extent(view);
    return view->span.offset < written->end && written->start < view->span.offset + extent &&
           pk_storage_has(view->span.storage, view->span.offset, extent);
}

static void detach_within(HashTable *list, const range *written, size_t depth)
{
    zval *value;
    ZEND_HASH_FOREACH_VAL (list, value) {
        if (Z_TYPE_P(value) == IS_ARRAY && Z_REFCOUNTED_P(value) && Z_REFCOUNT_P(value) == 1 &&
            depth < MAX_DEPTH) {
            detach_within(Z_ARR_P(value), written, depth + 1);
        } else if (shows_range(value, written) && !EG(exception)) {
            zend_object *live = Z_OBJ_P(value);
            ZVAL_OBJ(value, live->handlers->clone_obj(live));
            OBJ_RELEASE(live);
        }
    }
    ZEND_HASH_FOREACH_END();
}

/* Returns whether the list that `fetch` reads is out of the program's sight: only then may it be changed. */
static bool detach_from_list(zend_execute_data *frame, const zend_op *fetch, const range *written)
{
    if (!(fetch->op1_type & (IS_VAR | IS_TMP_VAR))) {
        return false;
    }
    /* In a nested pattern, the outer list holds the inner one too. */
    const zend_op *outer = list_fetch_for(&frame->func->op_array, fetch);
    const zval *list = ZEND_CALL_VAR(frame, fetch->op1.var);
    if ((outer && !detach_from_list(frame, outer, written)) || Z_TYPE_P(list) != IS_ARRAY ||
        !Z_REFCOUNTED_P(list) || Z_REFCOUNT_P(list) != (outer ? 2 : 1)) {
        return false;
    }
    detach_within(Z_ARR_P(list), written, 0);
    return true;
}

void pk_detach_pending_views(const pk_storage *storage, size_t position, size_t size)
{
    zend_execute_data *frame = EG(current_execute_data);
    const zend_op *op = frame && frame->func && ZEND_USER_CODE(frame->func->type) ? frame->opline : NULL;
    if (op && (op->opcode == ZEND_ASSIGN_DIM || op->opcode == ZEND_ASSIGN_OBJ)) {
        const zend_op *fetch = list_fetch_for(&frame->func->op_array, op + 1);
        if (fetch) {
            detach_from_list(frame, fetch, &(range){storage, position, position + size});
        }
    }
}
