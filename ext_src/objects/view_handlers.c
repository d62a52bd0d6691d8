#include "objects/view_handlers.h"

#include "engine/handlers.h"
#include "objects/property_table.h"
#include "views/codec.h"

HashTable *pk_get_no_gc(zend_object *object, zval **table, int *count)
{
    *table = NULL;
    *count = 0;
    return NULL;
}

static int compare_views(zval *left_value, zval *right_value)
{
    ZEND_COMPARE_OBJECTS_FALLBACK(left_value, right_value);
    if (Z_OBJCE_P(left_value) != Z_OBJCE_P(right_value)) {
        return ZEND_UNCOMPARABLE;
    }
    return pk_views_equal(pk_view_of(Z_OBJ_P(left_value)), pk_view_of(Z_OBJ_P(right_value)))
               ? 0
               : ZEND_UNCOMPARABLE;
}

static const pk_ctype *owned_type(const pk_ctype *type)
{
    return type->kind == PK_CTYPE_SCALAR
               ? pk_ctype_of_scalar(PK_SCALAR(pk_scalar_type(type->scalar), PK_LITTLE))
               : type;
}

/* Numbers come out little-endian. Returns NULL after throwing. */
static pk_storage *copy_storage(const pk_view *view)
{
    size_t element_size;
    const uint8_t *source = pk_view_measure(view, &element_size);
    if (!source) {
        return NULL;
    }
    pk_storage *storage = pk_storage_allocate(view->span.count * element_size);
    pk_view_copy_elements(view, source, element_size, PK_LITTLE, storage->bytes);
    return storage;
}

static zend_object *clone_view(zend_object *object)
{
    const pk_view *original = pk_view_of(object);
    pk_view *copy = pk_view_of(object->ce->create_object(object->ce));
    pk_storage *storage = pk_view_require_initialised(original) ? copy_storage(original) : NULL;
    if (storage) {
        pk_view_own(copy, storage, original->span.count, owned_type(original->type), original->scope);
    }
    return &copy->std;
}

void pk_view_init_handlers(zend_object_handlers *handlers)
{
    pk_init_handlers(handlers, (pk_object_kind){.offset = offsetof(pk_view, std),
                                                .free = pk_view_free,
                                                .clone = clone_view,
                                                .compare = compare_views,
                                                .allows_new = true});
    handlers->get_gc = pk_get_no_gc;
    handlers->get_properties = pk_view_get_properties;
}
