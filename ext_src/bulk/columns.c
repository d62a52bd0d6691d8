/* The methods of StructArray that work on one field of every record. */
#include "bulk/bulk.h"

#include "core/access.h"
#include "core/copy.h"
#include "engine/allocate.h"
#include "kernels/move.h"
#include "layouts/field_path.h"
#include "layouts/member.h"
#include "memory/bus_error.h"
#include "views/factory.h"

/* Finds the field that the only argument names. Returns false after throwing. */
static bool field_argument(zend_execute_data *execute_data, pk_member *field)
{
    zend_string *path;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_STR(path)
    ZEND_PARSE_PARAMETERS_END_EX(return false);

    const pk_view *view = pk_view_of(Z_OBJ_P(ZEND_THIS));
    if (!pk_view_require_initialised(view) || !pk_resolve_path(view->layout, path, field)) {
        return false;
    }
    if (!pk_range_fits(field->offset, pk_member_size(field), view->type->size)) {
        zend_argument_value_error(1, "must lie within the record, \"%.300s\" given", ZSTR_VAL(path));
        return false;
    }
    return true;
}

static void throw_not_a_number(const pk_member *field)
{
    char type[128];
    pk_ctype_spell(field->type, type, sizeof(type));
    zend_argument_type_error(1, "must name a number, but %s %s%s", field->name,
                             field->bit_width != 0 ? "is a bit-field" : "has the type ",
                             field->bit_width != 0 ? "" : type);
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
        throw_not_a_number(&field);
        RETURN_THROWS();
    }
    const pk_span *span = &view->span;
    pk_span column = {pk_storage_retain(span->storage), span->offset + field.offset, span->count,
                      span->stride};
    RETURN_OBJ(&pk_typed_array_view(field.type->scalar, column)->std);
}

static pk_storage *order_by(const pk_run *records, const pk_member *field)
{
    if (field->type->kind == PK_CTYPE_SCALAR && field->bit_width == 0) {
        pk_run keys = {records->bytes + field->offset, records->count, records->stride, field->type->scalar};
        return pk_sorting_indexes(&keys);
    }
    /* The kernels sort whole numbers, so bit-fields, bools and int48s are first copied out as such. */
    bool is_signed = pk_scalar_kind(field->type->scalar) == PK_SIGNED;
    pk_run keys = {pk_allocate(records->count, 8), records->count, 8,
                   PK_SCALAR(is_signed ? PK_INT64 : PK_UINT64, PK_LITTLE)};
    for (size_t i = 0; i < keys.count; i++) {
        pk_store_bits(8, PK_LITTLE, keys.bytes + 8 * i,
                      (uint64_t)pk_member_load_int(field, records->bytes + i * records->stride));
    }
    pk_storage *order = pk_sorting_indexes(&keys);
    efree(keys.bytes);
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
    if (field.type->kind != PK_CTYPE_SCALAR && field.type->kind != PK_CTYPE_INT48 &&
        field.type->kind != PK_CTYPE_BOOL) {
        throw_not_a_number(&field);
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
    }
    efree(sorted);
    pk_storage_release(order);
}
