#include "views/factory.h"

#include "views/tracking.h"

zend_class_entry *pk_buffer_ce;
zend_class_entry *pk_field_array_ce;
zend_class_entry *pk_struct_ce;
zend_class_entry *pk_struct_array_ce;
zend_class_entry *pk_typed_array_ce;
zend_class_entry *pk_typed_array_classes[PK_TYPE_COUNT];

zend_object_handlers pk_buffer_handlers;
zend_object_handlers pk_field_array_handlers;
zend_object_handlers pk_struct_handlers;
zend_object_handlers pk_struct_array_handlers;
zend_object_handlers pk_typed_handlers[PK_SCALAR_COUNT];

zend_object *pk_buffer_new(pk_storage *storage, size_t offset, size_t size)
{
    pk_view *view = pk_view_create(pk_buffer_ce, &pk_buffer_handlers);
    pk_view_attach(view, (pk_span){storage, offset, size, 1},
                   pk_ctype_of_scalar(PK_SCALAR(PK_UINT8, PK_LITTLE)), NULL);
    return &view->std;
}

bool pk_typed_array_type(const zend_class_entry *class_entry, pk_type *type)
{
    for (int i = 0; i < PK_TYPE_COUNT; i++) {
        if (pk_typed_array_classes[i] == class_entry) {
            *type = (pk_type)i;
            return true;
        }
    }
    return false;
}

static pk_view *create_typed_array(pk_scalar scalar)
{
    return pk_view_create(pk_typed_array_classes[pk_scalar_type(scalar)], &pk_typed_handlers[scalar]);
}

pk_view *pk_typed_array_view(pk_scalar scalar, pk_span span)
{
    pk_view *view = create_typed_array(scalar);
    pk_view_attach(view, span, pk_ctype_of_scalar(scalar), NULL);
    return view;
}

pk_view *pk_typed_array_own(pk_type type, pk_storage *storage)
{
    pk_scalar scalar = PK_SCALAR(type, PK_LITTLE);
    pk_view *view = create_typed_array(scalar);
    pk_view_own(view, storage, storage->size / pk_scalar_width(scalar), pk_ctype_of_scalar(scalar), NULL);
    return view;
}

pk_view *pk_struct_array_view(const pk_layout *layout, pk_span span)
{
    pk_view *view = pk_view_create(pk_struct_array_ce, &pk_struct_array_handlers);
    pk_view_attach(view, span, layout->type, layout->scope);
    return view;
}

pk_view *pk_struct_array_own(const pk_layout *layout, pk_storage *storage, size_t count)
{
    pk_view *view = pk_view_create(pk_struct_array_ce, &pk_struct_array_handlers);
    pk_view_own(view, storage, count, layout->type, layout->scope);
    return view;
}

zend_object *pk_struct_new(pk_layout *layout, pk_storage *storage, size_t position, size_t room)
{
    pk_view *view = pk_view_create(pk_struct_ce, &pk_struct_handlers);
    view->span = (pk_span){storage, position, 1, room};
    view->type = layout->type;
    view->scope = pk_scope_retain(layout->scope);
    view->layout = layout;
    view->layout_key = layout->key;
    return &view->std;
}

zend_object *pk_struct_new_within(const pk_view *parent, const pk_ctype *record, size_t position, size_t room)
{
    zend_object *object = pk_struct_new(pk_scope_layout(parent->scope, record),
                                        pk_storage_retain(parent->span.storage), position, room);
    pk_track(pk_view_of(object));
    return object;
}

static bool can_stand_for(zend_object *pooled, const pk_ctype *record)
{
    return pk_pooled_is_free(pooled) && pk_view_of(pooled)->type == record;
}

zend_object *pk_struct_within(pk_view *parent, const pk_ctype *record, size_t position, size_t room)
{
    pk_pool *pool = &parent->pool;
    zend_object *pooled = can_stand_for(pool->newer, record) ? pool->newer : pool->older;
    if (can_stand_for(pooled, record)) {
        pk_view_of(pooled)->span.stride = room;
        return pk_reuse_struct(pooled, position);
    }
    zend_object *object = pk_struct_new_within(parent, record, position, room);

    /* Freeing a Struct can run PHP code, so only the dummy or one with another holder makes way. */
    if (GC_REFCOUNT(pool->older) != 1) {
        if (!pk_is_dummy(pool->older)) {
            pk_view_of(pool->older)->keeper = NULL;
        }
        pk_pool_add(pool, object);
        pk_view_of(object)->keeper = parent;
    }
    return object;
}
