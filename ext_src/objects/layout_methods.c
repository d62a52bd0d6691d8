#include "engine/arguments.h"
#include "layouts/layout.h"

#include "views/bytes.h"
#include "views/codec.h"
#include "views/construction.h"

#include "engine/errors.h"
#include "layouts/field_path.h"
#include "layouts/schema.h"
#include "views/factory.h"

#define THIS_LAYOUT(layout)                               \
    pk_layout *layout = pk_layout_of(Z_OBJ_P(ZEND_THIS)); \
    if (!(layout)) {                                      \
        RETURN_THROWS();                                  \
    }                                                     \
    ((void)0)

ZEND_METHOD(Packed_Layout, parse)
{
    pk_scope *scope = pk_scope_from_arguments(execute_data);
    if (!scope) {
        RETURN_THROWS();
    }
    pk_diagnostic fault;
    const pk_ctype *record = pk_schema_last_record(scope->shared->schema, &fault);
    if (record) {
        RETVAL_OBJ(pk_layout_object(pk_scope_layout(scope, record)));
    } else {
        pk_throw_declaration_fault(&fault);
    }
    pk_scope_release(scope);
}

static void describe_member(const pk_member *member, zval *description)
{
    char type[1024];
    pk_ctype_spell(member->type, type, sizeof(type));
    array_init(description);
    add_assoc_string(description, "type", type);
    add_assoc_long(description, "offset", (zend_long)member->offset);
    add_assoc_long(description, "size", (zend_long)pk_member_size(member));
    if (member->bit_width != 0) {
        add_assoc_long(description, "bitOffset", member->bit_offset);
        add_assoc_long(description, "bitWidth", member->bit_width);
    } else {
        add_assoc_null(description, "bitOffset");
        add_assoc_null(description, "bitWidth");
    }
}

ZEND_METHOD(Packed_Layout, fields)
{
    ZEND_PARSE_PARAMETERS_NONE();
    THIS_LAYOUT(layout);

    array_init(return_value);
    for (size_t i = 0; i < layout->type->member_count; i++) {
        zval description;
        describe_member(&layout->type->members[i], &description);
        zend_symtable_add_new(Z_ARRVAL_P(return_value), pk_layout_member_name(layout, i), &description);
    }
}

ZEND_METHOD(Packed_Layout, offsetOf)
{
    zend_string *path;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_STR(path)
    ZEND_PARSE_PARAMETERS_END();
    THIS_LAYOUT(layout);

    pk_member found;
    if (pk_resolve_path(layout, path, &found)) {
        RETURN_LONG((zend_long)found.offset);
    }
}

/* An open record may take all the bytes that remain. */
static size_t room_for(const pk_ctype *record, const pk_bytes *bytes, zend_long offset)
{
    size_t size = pk_bytes_size(bytes);
    return record->is_open && pk_range_fits(offset, record->size, size) ? size - offset : record->size;
}

ZEND_METHOD(Packed_Layout, view)
{
    pk_bytes bytes;
    zend_long offset = 0;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        PK_PARAM_BYTES(bytes)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(offset)
    ZEND_PARSE_PARAMETERS_END();
    THIS_LAYOUT(layout);

    const size_t one = 1;
    pk_span span;
    if (pk_bytes_span(&bytes, offset, &one, layout->type, layout->type->size, &span)) {
        RETURN_OBJ(pk_struct_new(layout, span.storage, span.offset, room_for(layout->type, &bytes, offset)));
    }
}

ZEND_METHOD(Packed_Layout, viewArray)
{
    pk_bytes bytes;
    zend_long offset = 0;
    zend_long count = 0;
    bool count_is_null = true;
    zend_long stride = 0;
    bool stride_is_null = true;
    ZEND_PARSE_PARAMETERS_START(1, 4)
        PK_PARAM_BYTES(bytes)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(offset)
        Z_PARAM_LONG_OR_NULL(count, count_is_null)
        Z_PARAM_LONG_OR_NULL(stride, stride_is_null)
    ZEND_PARSE_PARAMETERS_END();
    THIS_LAYOUT(layout);

    const pk_ctype *record = layout->type;
    if (!pk_require_at_least(3, count, 0)) {
        RETURN_THROWS();
    }
    if (!stride_is_null && stride < (zend_long)record->size) {
        zend_argument_error(pk_length_error_ce, 4,
                            "must be at least %zu, the size of %s, " ZEND_LONG_FMT " given", record->size,
                            pk_record_name(record), stride);
        RETURN_THROWS();
    }
    size_t wanted = count;
    pk_span span;
    if (pk_require_array_element(record) &&
        pk_bytes_span(&bytes, offset, count_is_null ? NULL : &wanted, record,
                      stride_is_null ? record->size : (size_t)stride, &span)) {
        RETURN_OBJ(&pk_struct_array_view(layout, span)->std);
    }
}

ZEND_METHOD(Packed_Layout, new)
{
    zval *values = NULL;
    ZEND_PARSE_PARAMETERS_START(0, 1)
        Z_PARAM_OPTIONAL
        Z_PARAM_ARRAY(values)
    ZEND_PARSE_PARAMETERS_END();
    THIS_LAYOUT(layout);

    size_t size = layout->type->size;
    if (values && !pk_measure_record(layout, values, &size)) {
        RETURN_THROWS();
    }
    pk_storage *storage = pk_storage_zeros(size);
    if (values && !pk_encode_record(layout, storage->bytes, size, values)) {
        pk_storage_release(storage);
        RETURN_THROWS();
    }
    RETURN_OBJ(pk_struct_new(layout, storage, 0, size));
}

ZEND_METHOD(Packed_Layout, newArray)
{
    zend_long count = 0;
    ZEND_PARSE_PARAMETERS_START(0, 1)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(count)
    ZEND_PARSE_PARAMETERS_END();
    THIS_LAYOUT(layout);

    if (!pk_require_at_least(1, count, 0)) {
        RETURN_THROWS();
    }
    size_t size;
    if (pk_require_array_element(layout->type) && pk_array_size(count, layout->type->size, &size)) {
        RETURN_OBJ(&pk_struct_array_own(layout, pk_storage_zeros(size), count)->std);
    }
}

ZEND_METHOD(Packed_Layout, decode)
{
    pk_bytes bytes;
    zend_long offset = 0;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        PK_PARAM_BYTES(bytes)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(offset)
    ZEND_PARSE_PARAMETERS_END();
    THIS_LAYOUT(layout);

    size_t room = room_for(layout->type, &bytes, offset);
    const uint8_t *at = pk_bytes_readable(&bytes, offset, room);
    if (at) {
        pk_decode(layout->scope, layout->type, at, room, return_value);
    }
}

ZEND_METHOD(Packed_Layout, decodeAs)
{
    zend_string *class_name;
    pk_bytes bytes;
    zend_long offset = 0;
    ZEND_PARSE_PARAMETERS_START(2, 3)
        Z_PARAM_STR(class_name)
        PK_PARAM_BYTES(bytes)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(offset)
    ZEND_PARSE_PARAMETERS_END();
    THIS_LAYOUT(layout);

    pk_construction construction;
    if (!pk_construction_begin(&construction, layout, class_name)) {
        RETURN_THROWS();
    }
    size_t room = room_for(layout->type, &bytes, offset);
    const uint8_t *at = pk_bytes_readable(&bytes, offset, room);
    if (at && pk_construction_decode(&construction, at, room)) {
        pk_construction_finish(&construction, return_value);
    } else {
        pk_construction_abandon(&construction);
    }
}

ZEND_METHOD(Packed_Layout, encode)
{
    zval *values;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ARRAY(values)
    ZEND_PARSE_PARAMETERS_END();
    THIS_LAYOUT(layout);

    zend_string *bytes = pk_layout_encode(layout, values);
    if (bytes) {
        RETURN_NEW_STR(bytes);
    }
}
