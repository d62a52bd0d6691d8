#include "views/encode.h"

#include "zend_exceptions.h"

#include "core/copy.h"
#include "engine/errors.h"
#include "engine/lists.h"
#include "engine/number.h"
#include "engine/stack.h"
#include "kernels/arithmetic.h"
#include "views/factory.h"
#include "views/runs.h"

static bool encode_bool(uint8_t *at, zval *value, const pk_place *place)
{
    int64_t truth = 0;
    bool converted = pk_bool_from_value(value, place, &truth);
    *at = (uint8_t)truth;
    return converted;
}

static bool encode_int48(const pk_ctype *type, uint8_t *at, const zval *value, const pk_place *place)
{
    int64_t number;
    if (!pk_int_from_value(value, 8 * type->size, pk_scalar_kind(type->scalar), place, &number)) {
        return false;
    }
    pk_store_bits(PK_INT48_WIDTH, pk_scalar_endian(type->scalar), at, (uint64_t)number);
    return true;
}

bool pk_converts_to_string(const zval *value)
{
    if (Z_TYPE_P(value) == IS_STRING) {
        return true;
    }
    bool converts = Z_TYPE_P(value) == IS_OBJECT
                        ? Z_OBJCE_P(value)->__tostring != NULL
                        : Z_TYPE_P(value) >= IS_FALSE && Z_TYPE_P(value) <= IS_DOUBLE;
    return converts && !pk_caller_is_strict();
}

static bool encode_string(const pk_ctype *type, uint8_t *at, zval *value, const pk_place *place)
{
    if (!pk_converts_to_string(value)) {
        return pk_throw_wrong_type(place, "string", value);
    }
    zend_string *string = zval_try_get_string(value);
    if (!string) {
        return false;
    }
    size_t length = ZSTR_LEN(string);
    if (type->kind == PK_CTYPE_CSTRING && strlen(ZSTR_VAL(string)) != length) {
        pk_throw_at(zend_ce_value_error, place, "is a cstring, and cannot hold the NUL byte at offset %zu",
                    strlen(ZSTR_VAL(string)));
    } else if (pk_require_byte_room(type->size, length, place)) {
        memcpy(at, ZSTR_VAL(string), length);
        if (type->kind == PK_CTYPE_SSTRING) {
            memset(at + length, ' ', type->size - length);
        }
    }
    zend_string_release(string);
    return !EG(exception);
}

bool pk_encode_run(pk_scalar scalar, uint8_t *target, const pk_run *source, const pk_place *parent,
                   size_t first_index)
{
    size_t width = pk_scalar_width(scalar);
    if (pk_run_type(source) == pk_scalar_type(scalar)) {
        pk_copy_elements(target, width, source->bytes, source->stride, source->count, width,
                         source->scalar != scalar);
        return true;
    }
    if (pk_try_convert(pk_active_kernels, &(pk_run){target, source->count, width, scalar}, source)) {
        return true;
    }
    for (size_t i = 0; i < source->count; i++) {
        pk_place place = {.parent = parent, .index = first_index + i};
        if (!pk_number_convert(scalar, target + i * width, source->scalar, source->bytes + i * source->stride,
                               &place)) {
            return false;
        }
    }
    return true;
}

bool pk_encode_numbers(pk_scalar scalar, uint8_t *target, const pk_view *source, const pk_place *parent,
                       size_t first_index)
{
    pk_run run;
    return pk_readable_run(source, &run) && pk_encode_run(scalar, target, &run, parent, first_index);
}

bool pk_require_element_room(size_t capacity, size_t count, const pk_place *place)
{
    if (count > capacity) {
        pk_throw_at(zend_ce_value_error, place, "holds up to %zu element%s, %zu given", capacity,
                    pk_plural(capacity), count);
    }
    return count <= capacity;
}

bool pk_require_byte_room(size_t capacity, size_t size, const pk_place *place)
{
    if (size > capacity) {
        pk_throw_at(zend_ce_value_error, place, "holds up to %zu byte%s, %zu given", capacity,
                    pk_plural(capacity), size);
    }
    return size <= capacity;
}

/* Copies the elements of a Struct or an array of the same type as `element`. */
static bool copy_view(const pk_ctype *element, uint8_t *at, size_t element_room, const pk_view *source,
                      const pk_place *place)
{
    if (!pk_ctype_equal(element, source->type)) {
        char expected[128];
        char given[128];
        pk_ctype_spell(element, expected, sizeof(expected));
        pk_ctype_spell(source->type, given, sizeof(given));
        pk_throw_at(zend_ce_type_error, place, "holds %s, %s%s given", expected,
                    strcmp(expected, given) == 0 ? "a different " : "", given);
        return false;
    }
    size_t size;
    const uint8_t *bytes = pk_view_measure(source, &size);
    if (!bytes || !pk_require_byte_room(element_room, size, place)) {
        return false;
    }
    pk_copy_elements(at, size, bytes, source->span.stride, source->span.count, size, false);
    return true;
}

static bool encode_list(pk_scope *scope, const pk_ctype *array, uint8_t *at, HashTable *values,
                        const pk_place *place)
{
    if (!zend_array_is_list(values)) {
        pk_throw_at(zend_ce_value_error, place, "takes a list, an array with other keys given");
        return false;
    }
    if (!pk_require_element_room(array->count, zend_hash_num_elements(values), place)) {
        return false;
    }
    const pk_ctype *element = array->element;
    if (element->kind == PK_CTYPE_SCALAR) {
        return pk_numbers_from_array(element->scalar, at, values, place, 0);
    }
    pk_place element_place = {.parent = place};
    zval *value;
    ZEND_HASH_FOREACH_VAL (values, value) {
        if (!pk_encode(scope, element, at + element_place.index * element->size, element->size, value,
                       &element_place)) {
            return false;
        }
        element_place.index++;
    }
    ZEND_HASH_FOREACH_END();
    return true;
}

static bool encode_array(pk_scope *scope, const pk_ctype *array, uint8_t *at, zval *value,
                         const pk_place *place)
{
    if (Z_TYPE_P(value) == IS_ARRAY) {
        return encode_list(scope, array, at, Z_ARRVAL_P(value), place);
    }
    const pk_view *source = Z_TYPE_P(value) == IS_OBJECT ? pk_view_if(Z_OBJ_P(value)) : NULL;
    if (!source || source->std.ce == pk_struct_ce) {
        return pk_throw_wrong_type(place, "array", value);
    }
    if (!pk_view_require_initialised(source) ||
        !pk_require_element_room(array->count, source->span.count, place)) {
        return false;
    }
    if (array->element->kind == PK_CTYPE_SCALAR && source->type->kind == PK_CTYPE_SCALAR) {
        return pk_encode_numbers(array->element->scalar, at, source, place, 0);
    }
    return copy_view(array->element, at, array->element->size, source, place);
}

static bool encode_record(pk_scope *scope, const pk_ctype *record, uint8_t *at, size_t room, zval *value,
                          const pk_place *place)
{
    if (Z_TYPE_P(value) == IS_ARRAY) {
        return pk_encode_fields(pk_scope_layout(scope, record), at, room, Z_ARRVAL_P(value), place);
    }
    if (Z_TYPE_P(value) != IS_OBJECT || Z_OBJCE_P(value) != pk_struct_ce) {
        return pk_throw_wrong_type(place, "Packed\\Struct|array", value);
    }
    const pk_view *source = pk_view_of(Z_OBJ_P(value));
    return pk_view_require_initialised(source) && copy_view(record, at, room, source, place);
}

bool pk_encode(pk_scope *scope, const pk_ctype *type, uint8_t *at, size_t room, zval *value,
               const pk_place *place)
{
    if (type->kind == PK_CTYPE_SCALAR) {
        return pk_number_write(type->scalar, at, value, place);
    }
    /* Our own reference: __toString() may overwrite the variable that the value came from. */
    zval held;
    ZVAL_COPY_DEREF(&held, value);
    bool encoded;
    switch (type->kind) {
        case PK_CTYPE_BOOL:
            encoded = encode_bool(at, &held, place);
            break;
        case PK_CTYPE_INT48:
            encoded = encode_int48(type, at, &held, place);
            break;
        case PK_CTYPE_ARRAY:
            encoded = pk_require_stack_for(type) && encode_array(scope, type, at, &held, place);
            break;
        case PK_CTYPE_RECORD:
            encoded = pk_require_stack_for(type) && encode_record(scope, type, at, room, &held, place);
            break;
        default:
            encoded = encode_string(type, at, &held, place);
    }
    zval_ptr_dtor(&held);
    return encoded && !EG(exception);
}
