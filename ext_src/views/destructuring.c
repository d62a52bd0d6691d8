#include "views/destructuring.h"

#include "engine/allocate.h"
#include "engine/globals.h"
#include "memory/mapped_storage.h"

#define MAX_PENDING 32
/* A view larger than this and than the write is on its way to a variable, not to a field. */
#define ALWAYS_SAVED_SIZE 65536

/* Stands before the saved bytes, and tells which view they came from. */
typedef struct origin {
    const pk_storage *storage;
    size_t offset;
    size_t extent;
} origin;

/* The values that the rest of the statement will hold in its temporary variables. */
typedef struct pending {
    struct {
        uint32_t variable;
        const zval *value;
    } entries[MAX_PENDING];
    size_t count;
} pending;

static bool is_temporary(uint8_t operand_type)
{
    return (operand_type & (IS_VAR | IS_TMP_VAR)) != 0;
}

/* The instruction before `user` that took its first operand out of a list, or NULL. */
static const zend_op *list_fetch_for(const zend_op_array *code, const zend_op *user)
{
    for (const zend_op *op = user; is_temporary(user->op1_type) && op-- != code->opcodes;) {
        if (is_temporary(op->result_type) && op->result.var == user->op1.var) {
            return op->opcode == ZEND_FETCH_LIST_R ? op : NULL;
        }
    }
    return NULL;
}

/* The running frame, if it is assigning to an element or a field; else NULL. */
static zend_execute_data *assigning_frame(void)
{
    zend_execute_data *frame = EG(current_execute_data);
    bool is_user = frame && frame->func && ZEND_USER_CODE(frame->func->type);
    return is_user && (frame->opline->opcode == ZEND_ASSIGN_DIM || frame->opline->opcode == ZEND_ASSIGN_OBJ)
               ? frame
               : NULL;
}

/* Names one assignment in one call. */
static zend_ulong key_of(const zend_execute_data *frame, const zend_op *assignment)
{
    return (uintptr_t)frame << 16 ^ (uintptr_t)assignment / sizeof(zend_op);
}

static void add(pending *values, uint32_t variable, const zval *value)
{
    if (value && values->count < MAX_PENDING) {
        values->entries[values->count].variable = variable;
        values->entries[values->count++].value = Z_ISREF_P(value) ? Z_REFVAL_P(value) : value;
    }
}

static const zval *find(pending *values, uint8_t type, znode_op operand, bool is_used_up)
{
    for (size_t i = 0; is_temporary(type) && i < values->count; i++) {
        const zval *value = values->entries[i].value;
        if (values->entries[i].variable == operand.var) {
            if (is_used_up) {
                values->entries[i] = values->entries[--values->count];
            }
            return value;
        }
    }
    return NULL;
}

static const zval *element_of(const zval *list, const zend_op *fetch)
{
    const zval *key = fetch->op2_type == IS_CONST ? RT_CONSTANT(fetch, fetch->op2) : NULL;
    if (!list || !key || Z_TYPE_P(list) != IS_ARRAY) {
        return NULL;
    }
    if (Z_TYPE_P(key) == IS_STRING) {
        return zend_symtable_find(Z_ARR_P(list), Z_STR_P(key));
    }
    return Z_TYPE_P(key) == IS_LONG ? zend_hash_index_find(Z_ARR_P(list), Z_LVAL_P(key)) : NULL;
}

static const pk_view *view_in(const zval *value)
{
    const pk_view *view = value && Z_TYPE_P(value) == IS_OBJECT ? pk_view_if(Z_OBJ_P(value)) : NULL;
    return view && view->type ? view : NULL;
}

static origin origin_of(const pk_view *view)
{
    return (origin){view->span.storage, view->span.offset, pk_view_extent(view)};
}

static void save_if_overlapping(const pk_view *view, origin written, zend_ulong key)
{
    origin shown = origin_of(view);
    bool overlaps = (shown.storage == written.storage || pk_are_aliases(shown.storage, written.storage)) &&
                    shown.offset < written.offset + written.extent &&
                    written.offset < shown.offset + shown.extent;
    if (!overlaps || shown.extent > MAX(written.extent, ALWAYS_SAVED_SIZE) ||
        zend_hash_index_exists(&PACKED_G(saved_views), key) ||
        !pk_storage_has(shown.storage, shown.offset, shown.extent)) {
        return;
    }
    zend_string *saved = pk_string_allocate(sizeof(origin) + shown.extent);
    memcpy(ZSTR_VAL(saved), &shown, sizeof(origin));
    memcpy(ZSTR_VAL(saved) + sizeof(origin), shown.storage->bytes + shown.offset, shown.extent);
    ZSTR_VAL(saved)[ZSTR_LEN(saved)] = '\0';
    ZVAL_NEW_STR(zend_hash_index_lookup(&PACKED_G(saved_views), key), saved);
}

/* Whether an earlier target of this statement came out of the same list. */
static bool has_earlier_fetch(const zend_op_array *code, const zend_op *fetch)
{
    for (const zend_op *op = fetch;
         op-- != code->opcodes && !(is_temporary(op->result_type) && op->result.var == fetch->op1.var);) {
        if (op->opcode == ZEND_FETCH_LIST_R && op->op1.var == fetch->op1.var) {
            return true;
        }
        if (op->opcode == ZEND_FE_FETCH_R && op->op2.var == fetch->op1.var) {
            break;
        }
    }
    return false;
}

void pk_save_for_later_writes(const pk_storage *storage, size_t position, size_t size)
{
    zend_execute_data *frame = assigning_frame();
    const zend_op_array *code = frame ? &frame->func->op_array : NULL;
    pending values;
    values.count = 0;
    bool is_first = true;
    for (const zend_op *fetch = code ? list_fetch_for(code, frame->opline + 1) : NULL;
         fetch && is_temporary(fetch->op1_type); fetch = list_fetch_for(code, fetch)) {
        add(&values, fetch->op1.var, ZEND_CALL_VAR(frame, fetch->op1.var));
        is_first &= !has_earlier_fetch(code, fetch);
    }
    if (values.count == 0) {
        return;
    }
    for (const zend_op *op = frame->opline + 2; values.count > 0 && op != code->opcodes + code->last; op++) {
        const zval *value = find(&values, op->op1_type, op->op1, op->opcode != ZEND_FETCH_LIST_R);
        find(&values, op->op2_type, op->op2, true);
        if (op->opcode == ZEND_FETCH_LIST_R) {
            add(&values, op->result.var, element_of(value, op));
        } else if (op->opcode == ZEND_OP_DATA && view_in(value)) {
            if (is_first) {
                /* An exception may have kept the last run of this statement from using it. */
                zend_hash_index_del(&PACKED_G(saved_views), key_of(frame, op - 1));
            }
            save_if_overlapping(view_in(value), (origin){storage, position, size}, key_of(frame, op - 1));
        }
    }
}

void pk_value_to_write(zval *value, zval *result)
{
    ZVAL_DEREF(value);
    const zend_execute_data *frame =
        zend_hash_num_elements(&PACKED_G(saved_views)) != 0 ? assigning_frame() : NULL;
    const zval *saved =
        frame ? zend_hash_index_find(&PACKED_G(saved_views), key_of(frame, frame->opline)) : NULL;
    const pk_view *live = saved ? view_in(value) : NULL;
    origin shown = live ? origin_of(live) : (origin){0};
    if (live && memcmp(Z_STRVAL_P(saved), &shown, sizeof(origin)) == 0) {
        pk_view *copy = pk_view_create(live->std.ce, live->std.handlers);
        pk_span span = {pk_storage_borrow(Z_STR_P(saved)), sizeof(origin), live->span.count,
                        live->span.stride};
        pk_view_attach(copy, span, live->type, live->scope);
        ZVAL_OBJ(result, &copy->std);
    } else {
        ZVAL_COPY(result, value);
    }
    if (saved) {
        zend_hash_index_del(&PACKED_G(saved_views), key_of(frame, frame->opline));
    }
}
