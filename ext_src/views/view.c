#include "views/view.h"

#include "core/copy.h"
#include "engine/allocate.h"
#include "engine/errors.h"
#include "layouts/member.h"
#include "views/tracking.h"

void pk_view_free(zend_object *object)
{
    pk_view *view = pk_view_of(object);
    /* First, since what follows can run PHP code. */
    pk_untrack(view);
    zend_object_std_dtor(object);
    while (!pk_pool_is_empty(&view->pool)) {
        pk_view *pooled = pk_view_of(view->pool.newer);
        pk_leave_pool(view, pooled);
        OBJ_RELEASE(&pooled->std);
    }
    pk_storage_release(view->span.storage);
    pk_scope_release(view->scope);
}

pk_view *pk_view_create(zend_class_entry *class_entry, const zend_object_handlers *handlers)
{
    pk_view *view = zend_object_alloc(sizeof(pk_view), class_entry);
    view->span.storage = &pk_no_storage;
    view->layout_key = PK_NO_LAYOUT_KEY;
    view->pool = PK_EMPTY_POOL;
    zend_object_std_init(&view->std, class_entry);
    if (class_entry->default_properties_count != 0) {
        object_properties_init(&view->std, class_entry);
    }
    view->std.handlers = handlers;
    /* Keeps the object out of the collector's root buffer each time that a variable lets go of it. */
    GC_ADD_FLAGS(&view->std, GC_NOT_COLLECTABLE);
    return view;
}

pk_view *pk_view_if(zend_object *object)
{
    return object->handlers->free_obj == pk_view_free ? pk_view_of(object) : NULL;
}

void pk_view_attach(pk_view *view, pk_span span, const pk_ctype *type, pk_scope *scope)
{
    ZEND_ASSERT(!view->type);
    view->span = span;
    view->type = type;
    view->scope = pk_scope_retain(scope);
    if (type->kind == PK_CTYPE_RECORD) {
        view->layout = pk_scope_layout(scope, type);
        view->layout_key = view->layout->key;
    }
}

void pk_view_own(pk_view *view, pk_storage *storage, size_t count, const pk_ctype *type, pk_scope *scope)
{
    pk_view_attach(view, (pk_span){storage, 0, count, count == 1 ? storage->size : type->size}, type, scope);
    view->resizable = true;
}

bool pk_view_require_initialised(const pk_view *view)
{
    if (!view->type) {
        zend_throw_error(NULL, "This %s is not initialised", pk_short_name(view->std.ce));
    }
    return view->type != NULL;
}

bool pk_view_require_fresh(const pk_view *view)
{
    if (view->type) {
        zend_throw_error(NULL, "This %s is already initialised", pk_short_name(view->std.ce));
    }
    return view->type == NULL;
}

size_t pk_view_extent(const pk_view *view)
{
    return pk_span_extent(&view->span, view->type->is_open && view->span.count == 1 ? view->span.stride
                                                                                    : view->type->size);
}

const uint8_t *pk_view_readable(const pk_view *view)
{
    return pk_storage_readable(view->span.storage, view->span.offset, pk_view_extent(view));
}

uint8_t *pk_view_writable(const pk_view *view)
{
    return pk_storage_writable(view->span.storage, view->span.offset, pk_view_extent(view));
}

const uint8_t *pk_view_measure(const pk_view *view, size_t *element_size)
{
    const uint8_t *bytes = pk_view_readable(view);
    *element_size = view->type->size;
    if (bytes && view->type->is_open && view->span.count == 1 &&
        !pk_real_size(view->type, bytes, view->span.stride, element_size)) {
        return NULL;
    }
    return bytes;
}

void pk_view_copy_elements(const pk_view *view, const uint8_t *source, size_t size, pk_endian endian,
                           uint8_t *target)
{
    const pk_ctype *type = view->type;
    bool swap = type->kind == PK_CTYPE_SCALAR && pk_scalar_endian(type->scalar) != endian;
    pk_copy_elements(target, size, source, view->span.stride, view->span.count, size, swap);
}

zend_string *pk_view_to_bytes(const pk_view *view, pk_endian endian)
{
    size_t element_size;
    const uint8_t *source = pk_view_measure(view, &element_size);
    if (!source) {
        return NULL;
    }
    size_t size = view->span.count * element_size;
    zend_string *bytes = pk_string_allocate(size);
    pk_view_copy_elements(view, source, element_size, endian, (uint8_t *)ZSTR_VAL(bytes));
    ZSTR_VAL(bytes)[size] = '\0';
    return bytes;
}

bool pk_array_size(size_t count, size_t element_size, size_t *size)
{
    if (pk_size_multiply(count, element_size, size)) {
        return true;
    }
    pk_throw(pk_length_error_ce, "%zu elements of %zu byte%s are too large: the limit is %zu bytes", count,
             element_size, pk_plural(element_size), PK_MAX_SIZE);
    return false;
}
