#include "numpy/load.h"

#include "zend_smart_str.h"

#include "core/npy_header.h"
#include "core/utf8.h"
#include "engine/errors.h"
#include "tables/string_array.h"
#include "views/factory.h"

bool pk_npy_refuse(const pk_npy_origin *origin, const char *format, ...)
{
    /* If the file was cut short under us, that is the real cause. */
    if (EG(exception)) {
        return false;
    }
    va_list arguments;
    va_start(arguments, format);
    zend_string *cause = zend_vstrpprintf(0, format, arguments);
    va_end(arguments);
    if (origin->member) {
        pk_throw(pk_decode_exception_ce, "Cannot open \"%.300s\" in \"%s\": %s", origin->member, origin->path,
                 ZSTR_VAL(cause));
    } else {
        pk_throw(pk_decode_exception_ce, "Cannot open \"%s\": %s", origin->path, ZSTR_VAL(cause));
    }
    zend_string_release(cause);
    return false;
}

/* Visits the elements in row-major order. It has no dimensions if they lie in that order. */
typedef struct walk {
    const uint8_t *at;
    size_t element_size;
    size_t dimensions;
    struct {
        size_t length;
        size_t stride;
        size_t index;
    } axes[PK_NPY_MAX_DIMENSIONS];
} walk;

static void start_walk(walk *elements, const pk_npy_header *header, const pk_span *data)
{
    elements->at = data->storage->bytes + data->offset;
    elements->element_size = data->stride;
    size_t count = 0;
    size_t stride = data->stride;
    for (size_t i = 0; header->is_fortran && header->count != 0 && i < header->shape.dimensions; i++) {
        elements->axes[count].length = header->shape.lengths[i];
        elements->axes[count].stride = stride;
        elements->axes[count].index = 0;
        stride *= header->shape.lengths[i];
        count += header->shape.lengths[i] > 1;
    }
    elements->dimensions = count > 1 ? count : 0;
}

static const uint8_t *next_element(walk *elements)
{
    const uint8_t *element = elements->at;
    elements->at += elements->dimensions == 0 ? elements->element_size : 0;
    for (size_t i = elements->dimensions; i-- > 0;) {
        if (++elements->axes[i].index < elements->axes[i].length) {
            elements->at += elements->axes[i].stride;
            break;
        }
        elements->at -= elements->axes[i].stride * (elements->axes[i].length - 1);
        elements->axes[i].index = 0;
    }
    return element;
}

static pk_storage *copy_in_order(walk *elements, size_t count)
{
    pk_storage *copy = pk_storage_allocate_input(count * elements->element_size);
    for (size_t i = 0; i < count; i++) {
        memcpy(copy->bytes + i * elements->element_size, next_element(elements), elements->element_size);
    }
    return copy;
}

/* NumPy pads a string with units of zero. */
static pk_text without_padding(const uint8_t *at, size_t size, size_t unit)
{
    while (size > 0 && pk_load_bits(unit, PK_LITTLE, at + size - unit) == 0) {
        size -= unit;
    }
    return (pk_text){at, size};
}

static bool append_as_utf8(pk_string_array *strings, pk_text utf32, pk_endian endian)
{
    uint8_t *target = pk_string_array_reserve(strings, utf32.length);
    size_t length = 0;
    for (size_t done = 0; done < utf32.length; done += 4) {
        size_t size = pk_utf8_encode((uint32_t)pk_load_bits(4, endian, utf32.bytes + done), target + length);
        if (size == 0) {
            return false;
        }
        length += size;
    }
    pk_string_array_commit(strings, length);
    return true;
}

/* The element is NumPy's S as characters, or its U as an array of code points. */
static zend_object *copy_strings(const pk_npy_origin *origin, walk *elements, size_t count,
                                 const pk_ctype *element)
{
    pk_string_array *strings = pk_string_array_create();
    pk_string_array_start(strings, count, 0);
    for (size_t i = 0; i < count && !EG(exception); i++) {
        const uint8_t *at = next_element(elements);
        if (element->kind == PK_CTYPE_CHARS) {
            pk_string_array_append(strings, without_padding(at, element->size, 1));
        } else if (!append_as_utf8(strings, without_padding(at, element->size, 4),
                                   pk_scalar_endian(element->element->scalar))) {
            pk_npy_refuse(origin, "string %zu is not valid Unicode", i);
        }
    }
    strings->resizable = false;
    return pk_string_array_finish(strings);
}

static zend_object *load_elements(const pk_npy_origin *origin, const pk_npy_header *header, pk_span data,
                                  pk_scope *scope)
{
    pk_diagnostic fault;
    const pk_ctype *element = pk_schema_last_record(scope->shared->schema, &fault);
    size_t size;
    if (!pk_size_multiply(header->count, element->size, &size) || size != data.count) {
        pk_npy_refuse(origin, "its header promises %zu element%s of %zu byte%s, but %zu bytes of data follow",
                      header->count, pk_plural(header->count), element->size, pk_plural(element->size),
                      data.count);
        return NULL;
    }
    data.count = header->count;
    data.stride = element->size;
    walk elements;
    start_walk(&elements, header, &data);
    bool is_text = element->kind != PK_CTYPE_SCALAR && element->kind != PK_CTYPE_RECORD;
    if (origin->is_writable && (is_text || elements.dimensions != 0)) {
        pk_npy_refuse(origin, "it %s, so it opens as a copy, which cannot be writable",
                      is_text ? "holds strings" : "is in Fortran order");
        return NULL;
    }
    if (is_text) {
        return copy_strings(origin, &elements, data.count, element);
    }
    data.storage =
        elements.dimensions == 0 ? pk_storage_retain(data.storage) : copy_in_order(&elements, data.count);
    data.offset = elements.dimensions == 0 ? data.offset : 0;
    return element->kind == PK_CTYPE_SCALAR
               ? &pk_typed_array_view(element->scalar, data)->std
               : &pk_struct_array_view(pk_scope_layout(scope, element), data)->std;
}

static zend_string *type_as_utf8(pk_python_text type, bool is_latin1)
{
    smart_str text = {0};
    for (; type.cursor != type.end; type.cursor++) {
        uint8_t bytes[PK_UTF8_MAX_SIZE] = {(uint8_t)*type.cursor};
        smart_str_appendl(&text, (const char *)bytes, is_latin1 ? pk_utf8_encode(bytes[0], bytes) : 1);
    }
    return smart_str_extract(&text);
}

static zend_object *load_data(const pk_npy_origin *origin, const pk_npy_header *header, pk_span data,
                              bool is_latin1)
{
    zend_string *type = type_as_utf8(header->type, is_latin1);
    pk_diagnostic fault;
    pk_scope *scope = pk_scope_open(type, PK_NOTATION_NUMPY_TYPE, &fault);
    zend_string_release(type);
    if (!scope) {
        pk_npy_refuse(origin, "%s", fault.message);
        return NULL;
    }
    zend_object *array = load_elements(origin, header, data, scope);
    pk_scope_release(scope);
    if (array && EG(exception)) {
        OBJ_RELEASE(array);
        return NULL;
    }
    return array;
}

zend_object *pk_npy_load(const pk_npy_origin *origin, pk_span bytes, pk_npy_shape *shape)
{
    const uint8_t *file = bytes.storage->bytes + bytes.offset;
    size_t offset = 0;
    size_t length = 0;
    const char *cause = pk_npy_find_header(file, bytes.count, &offset, &length);
    if (cause) {
        pk_npy_refuse(origin, "%s", cause);
        return NULL;
    }
    /* A copy, since another process can change the file while it is being parsed. */
    zend_string *text = zend_string_init((const char *)file + offset, length, false);
    pk_npy_header header;
    zend_object *array = NULL;
    cause = pk_npy_read_header(ZSTR_VAL(text), length, &header);
    if (cause) {
        pk_npy_refuse(origin, "%s", cause);
    } else if (!EG(exception)) {
        pk_span data = {bytes.storage, bytes.offset + offset + length, bytes.count - offset - length, 1};
        /* Only format version 3 is in UTF-8. */
        array = load_data(origin, &header, data, file[PK_NPY_MAGIC_SIZE] < 3);
        *shape = header.shape;
    }
    zend_string_release(text);
    return array;
}
