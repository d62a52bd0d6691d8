#include "objects/sequence.h"

#include "engine/arguments.h"
#include "engine/errors.h"
#include "engine/unsigned_update.h"
#include "engine/write_fetch.h"
#include "layouts/member.h"
#include "objects/view_handlers.h"
#include "views/codec.h"
#include "views/element.h"

bool pk_index_from_value(const zval *offset, zend_long *index)
{
    ZVAL_DEREF(offset);
    if (Z_TYPE_P(offset) == IS_LONG) {
        *index = Z_LVAL_P(offset);
        return true;
    }
    return Z_TYPE_P(offset) == IS_STRING &&
           ZEND_HANDLE_NUMERIC_STR(Z_STRVAL_P(offset), Z_STRLEN_P(offset), *(zend_ulong *)index);
}

static bool find_index(const pk_view *view, const zval *offset, zend_long *index)
{
    return pk_index_from_value(offset, index) && (zend_ulong)*index < view->span.count;
}

static void throw_outside(const zend_object *object, size_t count, zend_long index)
{
    pk_throw(pk_bounds_exception_ce, "Index " ZEND_LONG_FMT " is outside this %s of %zu element%s", index,
             pk_short_name(object->ce), count, pk_plural(count));
}

void pk_throw_index_outside(const pk_view *view, zend_long index)
{
    throw_outside(&view->std, view->span.count, index);
}

void pk_throw_bad_index(const zend_object *object, size_t count, const zval *offset)
{
    zend_long index;
    if (pk_index_from_value(offset, &index)) {
        throw_outside(object, count, index);
    } else {
        zend_type_error("An index of %s must be an int or an integer string, %s given",
                        pk_short_name(object->ce), zend_zval_type_name(offset));
    }
}

zval *pk_sequence_read_dimension(zend_object *object, zval *offset, int type, zval *result)
{
    pk_view *view = pk_view_of(object);
    if (pk_is_write_fetch(type)) {
        return pk_fetch_dimension_for_write(object, offset, view->type && pk_ctype_is_uint64(view->type),
                                            result);
    }
    zend_long index;
    if (!offset) {
        zend_throw_error(NULL, "Cannot use [] on %s, except to append a whole element",
                         pk_short_name(object->ce));
    } else if (find_index(view, offset, &index)) {
        if (pk_element_read(view, view->type, pk_span_position(&view->span, index), result)) {
            if (pk_ctype_is_uint64(view->type) && pk_is_arithmetic_update()) {
                pk_make_update_stand_in(result);
            }
            return result;
        }
    } else if (type == BP_VAR_R) {
        pk_throw_bad_index(object, view->span.count, offset);
    }
    /* Not NULL, even after throwing: `+=` would replace our exception with one of its own. */
    ZVAL_NULL(result);
    return result;
}

void pk_sequence_write_dimension(zend_object *object, zval *offset, zval *value)
{
    pk_view *view = pk_view_of(object);
    /* `+=` goes on to write after its read has thrown. */
    if (EG(exception) || !pk_view_require_initialised(view)) {
        return;
    }
    pk_place array = {.name = view->layout ? pk_record_name(view->type) : pk_short_name(object->ce)};
    pk_place element = {.parent = &array, .index = view->span.count};
    zend_long index;
    if (!offset) {
        pk_element_append(view, value, &element);
    } else if (find_index(view, offset, &index)) {
        element.index = index;
        pk_element_write(view, view->type, pk_span_position(&view->span, index), view->type->size, value,
                         &element);
    } else {
        pk_throw_bad_index(object, view->span.count, offset);
    }
}

int pk_sequence_has_dimension(zend_object *object, zval *offset, int check_empty)
{
    zval value;
    object->handlers->read_dimension(object, offset, BP_VAR_IS, &value);
    bool present = check_empty ? zend_is_true(&value) : Z_TYPE(value) != IS_NULL;
    zval_ptr_dtor(&value);
    return present;
}

void pk_sequence_unset_dimension(zend_object *object, zval *offset)
{
    zend_throw_error(NULL, "Cannot unset an element of %s", pk_short_name(object->ce));
}

static zend_result count_elements(zend_object *object, zend_long *count)
{
    *count = (zend_long)pk_view_of(object)->span.count;
    return SUCCESS;
}

HashTable *pk_debug_instead(const char *reason)
{
    zval dump;
    array_init(&dump);
    add_assoc_string(&dump, "...", reason);
    return Z_ARR(dump);
}

/* Elements stay views here, so that long arrays within them are shortened in turn. */
static HashTable *get_debug_info(zend_object *object, int *is_temporary)
{
    pk_view *view = pk_view_of(object);
    const pk_span *span = &view->span;
    *is_temporary = true;
    if (!view->type || !pk_storage_has(span->storage, span->offset, pk_span_extent(span, view->type->size))) {
        return pk_debug_instead("no bytes");
    }
    if (!pk_is_walkable(view->type, MIN(span->count, PK_ELEMENTS_IN_DUMP), view->type->size)) {
        return pk_debug_instead("too many values");
    }
    zval dump;
    array_init(&dump);
    zval element;
    for (size_t i = 0; i < MIN(span->count, PK_ELEMENTS_IN_DUMP); i++) {
        if (pk_element_read(view, view->type, pk_span_position(span, i), &element)) {
            add_next_index_zval(&dump, &element);
        }
    }
    if (span->count > PK_ELEMENTS_IN_DUMP) {
        add_assoc_str(&dump, "...", zend_strpprintf(0, "%zu more", span->count - PK_ELEMENTS_IN_DUMP));
    }
    return Z_ARR(dump);
}

static HashTable *get_properties_for(zend_object *object, zend_prop_purpose purpose)
{
    if (purpose != ZEND_PROP_PURPOSE_ARRAY_CAST && purpose != ZEND_PROP_PURPOSE_VAR_EXPORT) {
        return zend_std_get_properties_for(object, purpose);
    }
    const pk_view *view = pk_view_of(object);
    const uint8_t *bytes = view->type ? pk_view_readable(view) : NULL;
    zval list;
    if (!bytes ||
        !pk_decode_list(view->scope, view->type, bytes, view->span.stride, view->span.count, &list)) {
        return zend_new_array(0);
    }
    return Z_ARR(list);
}

void pk_sequence_init_handlers(zend_object_handlers *handlers)
{
    pk_view_init_handlers(handlers);
    handlers->read_dimension = pk_sequence_read_dimension;
    handlers->write_dimension = pk_sequence_write_dimension;
    handlers->has_dimension = pk_sequence_has_dimension;
    handlers->unset_dimension = pk_sequence_unset_dimension;
    handlers->count_elements = count_elements;
    handlers->get_debug_info = get_debug_info;
    handlers->get_properties_for = get_properties_for;
}

bool pk_sequence_window(const pk_view *view, zend_long offset, const zend_long *count, zend_long step,
                        pk_span *window)
{
    if ((count && !pk_require_at_least(2, *count, 0)) || !pk_require_at_least(3, step, 1)) {
        return false;
    }
    const pk_span *span = &view->span;
    if ((zend_ulong)offset > span->count) {
        pk_throw(pk_bounds_exception_ce, "Offset " ZEND_LONG_FMT " is outside this %s of %zu element%s",
                 offset, pk_short_name(view->std.ce), span->count, pk_plural(span->count));
        return false;
    }
    size_t remaining = span->count - offset;
    size_t available = remaining == 0 ? 0 : (remaining - 1) / step + 1;
    size_t wanted = count ? (size_t)*count : available;
    if (wanted > available) {
        pk_throw(pk_bounds_exception_ce,
                 "A window of %zu element%s from offset " ZEND_LONG_FMT " with step " ZEND_LONG_FMT
                 " does not fit in this %s of %zu",
                 wanted, pk_plural(wanted), offset, step, pk_short_name(view->std.ce), span->count);
        return false;
    }
    /* With two elements or more the step is below the count, so the new stride cannot overflow. */
    *window = (pk_span){span->storage, wanted == 0 ? 0 : pk_span_position(span, offset), wanted,
                        wanted > 1 ? span->stride * step : view->type->size};
    if (!pk_storage_readable(span->storage, window->offset, pk_span_extent(window, view->type->size))) {
        return false;
    }
    pk_storage_retain(span->storage);
    return true;
}
