/* __serialize() and __unserialize() for views and layouts. docs/serialization.md defines the format. */
#include "objects/serialization.h"

#include "cdecl/descriptor.h"
#include "engine/errors.h"
#include "engine/stack.h"
#include "layouts/layout.h"
#include "views/bytes.h"
#include "views/factory.h"
#include "engine/allocate.h"

#define FORMAT_VERSION 1

void pk_begin_stored_data(zval *data, const pk_layout *layout)
{
    array_init(data);
    add_assoc_long(data, "version", FORMAT_VERSION);
    if (layout && pk_require_stack_for(layout->type)) {
        size_t length;
        char *descriptor = pk_descriptor_write(&pk_request_allocator, layout->type, &length);
        zval text;
        pk_bytes_to_zval(descriptor, length, &text);
        add_assoc_zval(data, "layout", &text);
        efree(descriptor);
    }
}

void pk_throw_damaged_data(const zend_object *object, const char *cause, const char *detail)
{
    pk_throw(pk_decode_exception_ce, "Cannot unserialize %s: %s%s", pk_short_name(object->ce), cause, detail);
}

const zval *pk_find_stored_entry(const zend_object *object, const HashTable *data, const char *key, int type)
{
    const zval *entry = zend_hash_str_find(data, key, strlen(key));
    if (entry) {
        ZVAL_DEREF(entry);
    }
    if (!entry || Z_TYPE_P(entry) != type) {
        pk_throw_damaged_data(object, "the data has no valid ", key);
        return NULL;
    }
    return entry;
}

bool pk_require_stored_format(const zend_object *object, const HashTable *data, uint32_t entry_count)
{
    const zval *version = pk_find_stored_entry(object, data, "version", IS_LONG);
    if (!version) {
        return false;
    }
    if (Z_LVAL_P(version) != FORMAT_VERSION) {
        pk_throw(pk_decode_exception_ce,
                 "Cannot unserialize %s: the data has format version " ZEND_LONG_FMT
                 ", and this release reads %d",
                 pk_short_name(object->ce), Z_LVAL_P(version), FORMAT_VERSION);
        return false;
    }
    if (zend_hash_num_elements(data) > entry_count) {
        pk_throw_damaged_data(object, "the data has entries that do not belong there", "");
        return false;
    }
    return true;
}

/* Returns a layout and one reference to its scope, or NULL after throwing. */
static pk_layout *restore_layout(const zend_object *object, const HashTable *data)
{
    const zval *descriptor = pk_find_stored_entry(object, data, "layout", IS_STRING);
    if (!descriptor) {
        return NULL;
    }
    pk_diagnostic fault;
    pk_scope *scope = pk_scope_open(Z_STR_P(descriptor), PK_NOTATION_DESCRIPTOR, &fault);
    if (!scope) {
        pk_throw_damaged_data(object, fault.message, "");
        return NULL;
    }
    return pk_scope_layout(scope, pk_schema_last_record(scope->shared->schema, &fault));
}

static void restore_elements(pk_view *view, const HashTable *data, const pk_ctype *element, pk_scope *scope)
{
    const zval *bytes = pk_find_stored_entry(&view->std, data, "bytes", IS_STRING);
    if (!bytes) {
        return;
    }
    size_t size = Z_STRLEN_P(bytes);
    size_t count = 1;
    if (view->std.ce == pk_struct_ce) {
        if (element->is_open ? size < element->size : size != element->size) {
            pk_throw(pk_decode_exception_ce,
                     "Cannot unserialize %s: %s takes %zu bytes, and the data has %zu",
                     pk_short_name(view->std.ce), pk_record_name(element), element->size, size);
            return;
        }
    } else if (element->size == 0 || element->is_open) {
        pk_throw_damaged_data(&view->std, "there can be no array of ", pk_record_name(element));
        return;
    } else if (!pk_count_whole_elements(size, element, element->size, &count)) {
        return;
    }
    pk_storage *storage = pk_storage_allocate(size);
    memcpy(storage->bytes, Z_STRVAL_P(bytes), size);
    pk_view_own(view, storage, count, element, scope);
}

ZEND_METHOD(Packed_TypedArray, __serialize)
{
    ZEND_PARSE_PARAMETERS_NONE();
    PK_THIS_VIEW(view);

    if (view->std.ce == pk_struct_array_ce && !pk_require_array_element(view->type)) {
        RETURN_THROWS();
    }
    zend_string *bytes = pk_view_to_bytes(view, PK_LITTLE);
    if (bytes) {
        pk_begin_stored_data(return_value, view->layout);
        add_assoc_str(return_value, "bytes", bytes);
    }
}

ZEND_METHOD(Packed_TypedArray, __unserialize)
{
    HashTable *data;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ARRAY_HT(data)
    ZEND_PARSE_PARAMETERS_END();

    pk_view *view = pk_view_of(Z_OBJ_P(ZEND_THIS));
    pk_type type = PK_UINT8;
    if (view->std.ce != pk_buffer_ce && !pk_typed_array_type(view->std.ce, &type)) {
        pk_throw_damaged_data(&view->std, "the class has no element type", "");
    } else if (pk_view_require_fresh(view) && pk_require_stored_format(&view->std, data, 2)) {
        restore_elements(view, data, pk_ctype_of_scalar(PK_SCALAR(type, PK_LITTLE)), NULL);
    }
}

ZEND_METHOD(Packed_Struct, __unserialize)
{
    HashTable *data;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ARRAY_HT(data)
    ZEND_PARSE_PARAMETERS_END();

    pk_view *view = pk_view_of(Z_OBJ_P(ZEND_THIS));
    if (!pk_view_require_fresh(view) || !pk_require_stored_format(&view->std, data, 3)) {
        RETURN_THROWS();
    }
    const pk_layout *layout = restore_layout(&view->std, data);
    if (layout) {
        restore_elements(view, data, layout->type, layout->scope);
        pk_scope_release(layout->scope);
    }
}

ZEND_METHOD(Packed_Layout, __serialize)
{
    ZEND_PARSE_PARAMETERS_NONE();
    const pk_layout *layout = pk_layout_of(Z_OBJ_P(ZEND_THIS));
    if (layout) {
        pk_begin_stored_data(return_value, layout);
    }
}

ZEND_METHOD(Packed_Layout, __unserialize)
{
    HashTable *data;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ARRAY_HT(data)
    ZEND_PARSE_PARAMETERS_END();

    zend_object *object = Z_OBJ_P(ZEND_THIS);
    pk_layout *layout = pk_require_stored_format(object, data, 2) ? restore_layout(object, data) : NULL;
    if (layout) {
        pk_layout_attach(object, layout);
        pk_scope_release(layout->scope);
    }
}
