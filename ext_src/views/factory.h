/*
 * Makes the objects of each class of view. The classes in objects/ fill in the class entries and the handler
 * tables at MINIT, so the layers below them can make views without including them.
 */
#ifndef PK_VIEWS_FACTORY_H
#define PK_VIEWS_FACTORY_H

#include "views/view.h"

extern zend_class_entry *pk_buffer_ce;
extern zend_class_entry *pk_field_array_ce;
extern zend_class_entry *pk_struct_ce;
extern zend_class_entry *pk_struct_array_ce;
extern zend_class_entry *pk_typed_array_ce;
extern zend_class_entry *pk_typed_array_classes[PK_TYPE_COUNT];

extern zend_object_handlers pk_buffer_handlers;
extern zend_object_handlers pk_field_array_handlers;
extern zend_object_handlers pk_struct_handlers;
extern zend_object_handlers pk_struct_array_handlers;
extern zend_object_handlers pk_typed_handlers[PK_SCALAR_COUNT];

/* The element type of one of the final classes. Returns false for any other class. */
bool pk_typed_array_type(const zend_class_entry *class_entry, pk_type *type);

/* Each takes over one reference to the storage. An array of numbers that owns its bytes is little-endian. */
zend_object *pk_buffer_new(pk_storage *storage, size_t offset, size_t size);
pk_view *pk_typed_array_view(pk_scalar scalar, pk_span span);
pk_view *pk_typed_array_own(pk_type type, pk_storage *storage);
zend_object *pk_struct_new(pk_layout *layout, pk_storage *storage, size_t position, size_t room);
pk_view *pk_struct_array_view(const pk_layout *layout, pk_span span);
pk_view *pk_struct_array_own(const pk_layout *layout, pk_storage *storage, size_t count);

/* A new Struct for a record within `parent`, which is tracked. */
zend_object *pk_struct_new_within(const pk_view *parent, const pk_ctype *record, size_t position,
                                  size_t room);

/* The same, but from the parent's pool if that has a free one. */
zend_object *pk_struct_within(pk_view *parent, const pk_ctype *record, size_t position, size_t room);

/* A Struct holds no values of its own: even its property table is filled anew for each use. */
PK_INLINE zend_object *pk_reuse_struct(zend_object *pooled, size_t position)
{
    pk_view_of(pooled)->span.offset = position;
    if (PK_UNLIKELY(pooled->properties)) {
        pooled->properties->nInternalPointer = 0;
    }
    GC_ADDREF(pooled);
    return pooled;
}

/* A record of a StructArray from its pool, or NULL if none is free or there is no such record. */
PK_INLINE zend_object *pk_pooled_record(const pk_view *array, size_t index)
{
    if (PK_UNLIKELY(index >= array->span.count)) {
        return NULL;
    }
    size_t position = pk_span_position(&array->span, index);
    zend_object *pooled = pk_pooled_is_free(array->pool.newer) ? array->pool.newer : array->pool.older;
    return PK_LIKELY(pk_pooled_is_free(pooled)) &&
                   PK_LIKELY(position + array->type->size <= array->span.storage->size)
               ? pk_reuse_struct(pooled, position)
               : NULL;
}

#endif
