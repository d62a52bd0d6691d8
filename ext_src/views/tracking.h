/*
 * Each storage knows the views that were read from its elements and fields, so that replacement.h can find
 * those of one place. Reading puts a view on a list, where a pooled one stays while it is used again and
 * again. Only a search that finds the list long files the views by offset.
 */
#ifndef PK_VIEWS_TRACKING_H
#define PK_VIEWS_TRACKING_H

#include "views/view.h"

PK_INLINE void pk_link_view(pk_view **list, pk_view *view)
{
    view->next = *list;
    view->link = list;
    if (*list) {
        (*list)->link = &view->next;
    }
    *list = view;
}

PK_INLINE void pk_track(pk_view *view)
{
    pk_storage *storage = view->span.storage;
    if (pk_storage_may_change(storage)) {
        pk_link_view(&storage->unfiled_views, view);
    }
}

PK_INLINE void pk_untrack(pk_view *view)
{
    if (view->link) {
        *view->link = view->next;
        if (view->next) {
            view->next->link = view->link;
        }
        view->link = NULL;
    }
}

/* A quick test that saves most searches in a storage whose records nothing has read. */
PK_INLINE bool pk_may_have_views(const pk_storage *storage)
{
    return storage->unfiled_views || storage->filed_views || storage->has_alias;
}

/* Evenly spaced values of one type. Their views are those of a whole one, and those of its parts. */
typedef struct pk_places {
    pk_span span;
    const pk_ctype *type;
    /* The type's size, with any flexible members. */
    size_t size;
} pk_places;

/* Both are chains through `next`, of views that are not tracked meanwhile. It starts as zeros. */
typedef struct pk_search {
    /* The caller tracks these again, before any PHP code runs. */
    pk_view *found;
    /* Pooled views that lost their keeper and have no other holder. Freeing one can run PHP code. */
    pk_view *dismissed;
} pk_search;

/* Finds the views of these places that the program holds, in every mapping of their file too. */
void pk_find_held_views(const pk_places *places, pk_search *search);

/* Takes the next view that was found, or gives NULL. */
PK_INLINE pk_view *pk_take_found(pk_search *search)
{
    pk_view *view = search->found;
    search->found = view ? view->next : NULL;
    return view;
}

/* Parts a view from its keeper and from the views in its own pool, which must all share one storage. */
void pk_isolate(pk_view *view, pk_search *search);

/* It can run PHP code. */
void pk_end_search(pk_search *search);

/* Whether the view shows a whole value of this type, wherever that lies. */
bool pk_view_has_shape(const pk_view *view, const pk_ctype *type);

#endif
