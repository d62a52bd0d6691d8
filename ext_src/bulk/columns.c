/* The methods of StructArray that work on one field of every record. */
#include "bulk/bulk.h"

#include "core/copy.h"
#include "engine/allocate.h"
#include "kernels/move.h"
#include "memory/bus_error.h"
#include "views/columns.h"
#include "views/factory.h"
#include "views/replacement.h"

/* Finds the field that the only argument names. Returns false after throwing. */
static bool field_argument(zend_execute_data *execute_data, pk_member *field)
{
    zend_string *path;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_STR(path)
    ZEND_PARSE_PARAMETERS_END_EX(return false);

    return pk_find_column(pk_view_of(Z_OBJ_P(ZEND_THIS)), path, field);
}

ZEND_METHOD(Packed_StructArray, column)
{
    const pk_view *view = pk_view_of(Z_OBJ_P(ZEND_THIS));
    pk_member field;
    if (!field_argument(execute_data, &field) || !pk_view_readable(view)) {
        RETURN_THROWS();
    }
    if (field.type->kind == PK_CTYPE_INT48) {
        zend_argument_type_error(1, "must name a number that has a typed array, but %s is a 48-bit integer",
                                 field.name);
        RETURN_THROWS();
    }
    if (field.type->kind != PK_CTYPE_SCALAR || field.bit_width != 0) {
        pk_throw_wrong_column(&field, "a number");
        RETURN_THROWS();
    }
    const pk_span *span = &view->span;
    pk_span column = {pk_storage_retain(span->storage), span->offset + field.offset, span->count,
                      span->stride};
    RETURN_OBJ(&pk_typed_array_view(field.type->scalar, column)->std);
}

static pk_storage *order_by(const pk_run *records, const pk_member *field)
{
    pk_run keys;
    void *copy = pk_column_numbers(records, field, &keys);
    pk_storage *order = pk_sorting_indexes(&keys);
    if (copy) {
        efree(copy);
    }
    return order;
}

ZEND_METHOD(Packed_StructArray, sortBy)
{
    const pk_view *view = pk_view_of(Z_OBJ_P(ZEND_THIS));
    pk_member field;
    pk_run records;
    if (!field_argument(execute_data, &field) || !pk_writable_run(view, &records)) {
        RETURN_THROWS();
    }
    if (!pk_has_numeric_order(field.type)) {
        pk_throw_wrong_column(&field, "a number");
        RETURN_THROWS();
    }
    pk_storage *order = records.count < 2 ? NULL : order_by(&records, &field);
    if (!order) {
        return;
    }
    size_t size = view->type->size;
    pk_run indexes = {order->bytes, records.count, sizeof(uint32_t), PK_SCALAR(PK_UINT32, PK_LITTLE)};
    uint8_t *sorted = pk_allocate(records.count, size);
    pk_take(pk_active_kernels, sorted, &records, size, &indexes);
    if (pk_pages_were_there()) {
        pk_copy_elements(records.bytes, records.stride, sorted, size, records.count, size, false);
        pk_follow_order(view, order->bytes);
    }
    efree(sorted);
    pk_storage_release(order);
}
