/* The class, and opening a file. */
#include "numpy/npy.h"

#include "core/npy_header.h"
#include "engine/errors.h"
#include "engine/handlers.h"
#include "memory/mapped_storage.h"
#include "views/factory.h"

#include "arginfo/Npy_arginfo.h"

static zend_class_entry *npy_ce;
static zend_object_handlers handlers;

static zend_object *create_object(zend_class_entry *class_entry)
{
    zend_object *object = zend_objects_new(class_entry);
    object_properties_init(object, class_entry);
    object->handlers = &handlers;
    return object;
}

void pk_register_npy(void)
{
    handlers = std_object_handlers;
    handlers.get_constructor = pk_refuse_construction;
    npy_ce = register_class_Packed_Npy();
    npy_ce->create_object = create_object;
}

static void refuse(const pk_storage *file, const char *cause)
{
    /* If the file was cut short under us, that is the real cause. */
    if (!EG(exception)) {
        pk_throw(pk_decode_exception_ce, "Cannot open \"%s\": %s", file->mapped.shared->path, cause);
    }
}

static pk_view *view_elements(pk_storage *file, size_t offset, size_t count, pk_scope *scope)
{
    pk_diagnostic fault;
    const pk_ctype *element = pk_schema_last_record(scope->shared->schema, &fault);
    size_t size;
    if (!pk_size_multiply(count, element->size, &size) || size != file->size - offset) {
        char cause[160];
        snprintf(cause, sizeof(cause),
                 "its header promises %zu element%s of %zu byte%s, but %zu bytes of data follow", count,
                 pk_plural(count), element->size, pk_plural(element->size), file->size - offset);
        refuse(file, cause);
        return NULL;
    }
    pk_span span = {pk_storage_retain(file), offset, count, element->size};
    if (element->kind == PK_CTYPE_SCALAR) {
        return pk_typed_array_view(element->scalar, span);
    }
    return pk_struct_array_view(pk_scope_layout(scope, element), span);
}

static pk_view *view_data(pk_storage *file, size_t offset, const pk_npy_header *header)
{
    zend_string *type = zend_string_init(header->type.cursor, header->type.end - header->type.cursor, false);
    pk_diagnostic fault;
    pk_scope *scope = pk_scope_open(type, PK_NOTATION_NUMPY_TYPE, &fault);
    zend_string_release(type);
    if (!scope) {
        refuse(file, fault.message);
        return NULL;
    }
    pk_view *data = view_elements(file, offset, header->count, scope);
    pk_scope_release(scope);
    return data;
}

static void make_result(pk_view *data, const pk_npy_shape *shape, zval *result)
{
    object_init_ex(result, npy_ce);
    zval value;
    ZVAL_OBJ(&value, &data->std);
    zend_update_property(npy_ce, Z_OBJ_P(result), ZEND_STRL("data"), &value);
    zval_ptr_dtor(&value);
    array_init(&value);
    for (size_t i = 0; i < shape->dimensions; i++) {
        add_next_index_long(&value, (zend_long)shape->lengths[i]);
    }
    zend_update_property(npy_ce, Z_OBJ_P(result), ZEND_STRL("shape"), &value);
    zval_ptr_dtor(&value);
}

static void open_file(pk_storage *file, zval *result)
{
    size_t offset = 0;
    size_t length = 0;
    const char *cause = pk_npy_find_header(file->bytes, file->size, &offset, &length);
    /* A copy, since another process can change the file while it is being parsed. */
    zend_string *text =
        zend_string_init((const char *)file->bytes + (cause ? 0 : offset), cause ? 0 : length, false);
    pk_npy_header header;
    cause = cause ? cause : pk_npy_read_header(ZSTR_VAL(text), length, &header);
    if (cause) {
        refuse(file, cause);
    } else if (!EG(exception)) {
        pk_view *data = view_data(file, offset + length, &header);
        if (data) {
            make_result(data, &header.shape, result);
        }
    }
    zend_string_release(text);
}

ZEND_METHOD(Packed_Npy, open)
{
    zend_string *path;
    bool writable = false;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_PATH_STR(path)
        Z_PARAM_OPTIONAL
        Z_PARAM_BOOL(writable)
    ZEND_PARSE_PARAMETERS_END();

    pk_storage *file = pk_storage_map_file(path, writable);
    if (file) {
        open_file(file, return_value);
        pk_storage_release(file);
    }
}
