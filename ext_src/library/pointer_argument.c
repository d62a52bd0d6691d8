#include "library/pointer_argument.h"

#include "engine/errors.h"
#include "engine/stack.h"
#include "library/handle.h"
#include "memory/watch.h"
#include "views/factory.h"

static bool refuse_type(uint32_t number, const pk_passed *target, const char *given, const char *detail)
{
    zend_argument_type_error(number, "is a pointer to %s%s, %s%s given", target->is_const ? "const " : "",
                             target->name, given, detail);
    return false;
}

static bool refuse_read_only(uint32_t number, const pk_passed *target, const char *given)
{
    zend_argument_type_error(number,
                             "is a pointer to %s that is not const, so C may write to it, and %s is "
                             "read-only: pass a writable Buffer or array",
                             target->name, given);
    return false;
}

static bool from_handle(uint32_t number, const pk_passed *target, const pk_handle *handle, void **address)
{
    *address = handle->address;
    if (target->kind != PK_PASSED_VOID && !zend_string_equals_literal(handle->target, "void") &&
        strcmp(ZSTR_VAL(handle->target), target->name) != 0) {
        return refuse_type(number, target, "a handle of ", ZSTR_VAL(handle->target));
    }
    return target->is_const || !handle->is_const || refuse_read_only(number, target, "a const handle");
}

/* Untyped bytes must at least be aligned for what C takes them as, and hold one whole value. */
static bool check_bytes(uint32_t number, const pk_passed *target, const void *address, size_t size,
                        bool is_typed)
{
    if (target->kind != PK_PASSED_DATA) {
        return true;
    }
    if (size != 0 && (uintptr_t)address % target->data->alignment != 0) {
        zend_argument_value_error(
            number, "is a pointer to %s, which must be aligned to %zu bytes, and these bytes are not",
            target->name, target->data->alignment);
        return false;
    }
    bool is_empty_array = size == 0 && target->data->kind != PK_CTYPE_RECORD;
    if (!is_typed && !is_empty_array && size < target->data->size) {
        zend_argument_value_error(number, "is a pointer to %s, which takes %zu bytes, %zu given",
                                  target->name, target->data->size, size);
        return false;
    }
    return true;
}

static bool elements_match(const pk_passed *target, const pk_ctype *element)
{
    if (target->kind == PK_PASSED_VOID) {
        return element->kind != PK_CTYPE_SCALAR || pk_scalar_endian(element->scalar) == PK_HOST_ENDIAN;
    }
    if (target->kind == PK_PASSED_CHAR) {
        return element->kind == PK_CTYPE_SCALAR && element->size == 1;
    }
    return pk_ctype_equal(target->data, element);
}

static bool from_view(uint32_t number, const pk_passed *target, const pk_view *view, void **address)
{
    if (!pk_view_require_initialised(view) || !pk_require_stack_for(view->type)) {
        return false;
    }
    const pk_ctype *element = view->type;
    bool is_typed = view->std.ce != pk_buffer_ce;
    if (is_typed && !elements_match(target, element)) {
        char name[PK_CTYPE_MAX_NAME + 64];
        pk_ctype_spell(element, name, sizeof(name));
        return refuse_type(number, target,
                           strcmp(name, target->name) == 0 ? "data of a different " : "data of type ", name);
    }
    if (!pk_span_is_contiguous(&view->span, element->size)) {
        zend_argument_value_error(number, "must be contiguous: clone this %s first",
                                  pk_short_name(view->std.ce));
        return false;
    }
    if (!target->is_const && pk_storage_is_read_only(view->span.storage)) {
        return refuse_read_only(number, target, "this view");
    }
    size_t element_size;
    *address = (void *)pk_view_measure(view, &element_size);
    if (*address && !target->is_const) {
        pk_note_write(view->span.storage, view->span.offset, view->span.count * element_size);
    }
    return *address && !EG(exception) &&
           check_bytes(number, target, *address, view->span.count * element_size, is_typed);
}

bool pk_pointer_argument(uint32_t number, const pk_passed *target, const zval *value, void **address)
{
    const pk_view *view = Z_TYPE_P(value) == IS_OBJECT ? pk_view_if(Z_OBJ_P(value)) : NULL;
    bool takes_bytes =
        target->kind == PK_PASSED_VOID || target->kind == PK_PASSED_DATA || target->kind == PK_PASSED_CHAR;
    if (view && takes_bytes) {
        return from_view(number, target, view, address);
    }
    if (Z_TYPE_P(value) == IS_STRING && takes_bytes) {
        *address = Z_STRVAL_P(value);
        return target->is_const ? check_bytes(number, target, *address, Z_STRLEN_P(value), false)
                                : refuse_read_only(number, target, "a string");
    }
    if (Z_TYPE_P(value) == IS_NULL) {
        *address = NULL;
        return true;
    }
    if (pk_handle_if(value)) {
        return from_handle(number, target, pk_handle_if(value), address);
    }
    if (target->kind == PK_PASSED_FUNCTION) {
        zend_argument_type_error(
            number, "is a callback, and callbacks are not supported: only null or a handle will do");
        return false;
    }
    return refuse_type(
        number, target,
        Z_TYPE_P(value) == IS_OBJECT ? ZSTR_VAL(Z_OBJCE_P(value)->name) : zend_zval_type_name(value), "");
}
