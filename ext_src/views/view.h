/* The object behind every typed array, buffer, struct and array of structs: a span and what it holds. */
#ifndef PK_VIEWS_VIEW_H
#define PK_VIEWS_VIEW_H

#include "layouts/scope.h"
#include "memory/span.h"
#include "views/pool.h"

typedef struct pk_view {
    /* A Struct has one element, and its stride says how many bytes that may take with a flexible member. */
    pk_span span;
    /* The type of an element; NULL until the object is initialised. */
    const pk_ctype *type;
    /* Keeps `type` alive. */
    pk_scope *scope;
    /* Set if the elements are records. The key is copied here to save the field handlers a load. */
    pk_layout *layout;
    uintptr_t layout_key;
    /* Structs that this view handed out and may hand out again: see pk_struct_within(). */
    pk_pool pool;
    /* The view that has this one in its pool, if any. */
    struct pk_view *keeper;
    /* See tracking.h. `link` is what points to this view, or NULL if it is not tracked. */
    struct pk_view *next;
    struct pk_view **link;
    /* The span covers its whole storage, and may change its size. */
    bool resizable;
    /* It was read from a flexible member, whose length may have changed since. */
    bool is_flexible;
    zend_object std;
} pk_view;

PK_ASSERT_POOLABLE(pk_view);

PK_INLINE pk_view *pk_view_of(zend_object *object)
{
    return (pk_view *)((char *)object - offsetof(pk_view, std));
}

/* The keeper's reference passes to the caller. */
PK_INLINE void pk_leave_pool(pk_view *keeper, pk_view *pooled)
{
    pk_pool_remove(&keeper->pool, &pooled->std);
    pooled->keeper = NULL;
}

/* The free_obj handler of every view. */
void pk_view_free(zend_object *object);

/* An object that is not initialised yet. It is empty, and safe to touch. */
pk_view *pk_view_create(zend_class_entry *class_entry, const zend_object_handlers *handlers);

/* The view in an object, or NULL if it is of another class. */
pk_view *pk_view_if(zend_object *object);

/* Initialises a view. Takes over one reference to the span's storage, and retains `scope`. */
void pk_view_attach(pk_view *view, pk_span span, const pk_ctype *type, pk_scope *scope);

/* Initialises a view with a whole storage of `count` elements, as pk_view_attach() does. */
void pk_view_own(pk_view *view, pk_storage *storage, size_t count, const pk_ctype *type, pk_scope *scope);

/* Each throws and returns false unless the view is in that state. */
bool pk_view_require_initialised(const pk_view *view);
bool pk_view_require_fresh(const pk_view *view);

/* The bytes from the start of the first element to the end of the last, with all the room of an open one. */
size_t pk_view_extent(const pk_view *view);

/* The address of the first element if all of them are there, as pk_storage_readable() gives it. */
const uint8_t *pk_view_readable(const pk_view *view);
uint8_t *pk_view_writable(const pk_view *view);

/* pk_view_readable(), which also gives the size of an element, with its flexible members. */
const uint8_t *pk_view_measure(const pk_view *view, size_t *element_size);

/* Copies what pk_view_measure() gave side by side. `endian` applies to an array of numbers. */
void pk_view_copy_elements(const pk_view *view, const uint8_t *source, size_t size, pk_endian endian,
                           uint8_t *target);

/* The elements side by side, or NULL after throwing. `endian` applies to an array of numbers. */
zend_string *pk_view_to_bytes(const pk_view *view, pk_endian endian);

/* The size of `count` elements. Throws a ValueError and returns false if no array can be that large. */
bool pk_array_size(size_t count, size_t element_size, size_t *size);

/* Declares `view` for a method of an initialised object, after its arguments are parsed. */
#define PK_THIS_VIEW(view)                          \
    pk_view *view = pk_view_of(Z_OBJ_P(ZEND_THIS)); \
    if (PK_UNLIKELY(!(view)->type)) {               \
        pk_view_require_initialised(view);          \
        RETURN_THROWS();                            \
    }                                               \
    ((void)0)

#endif
