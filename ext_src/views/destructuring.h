/*
 * `[$s->a, $s->b] = [$s->b->window(1), $s->a->window(1)]` first makes a list of two views, and then writes
 * one after the other. A window is among the views that stay live (see replacement.h), so the first write
 * would change what the second one shows, and lose values. So a write looks ahead in its statement, and saves
 * the bytes of such views for the writes that are to come.
 */
#ifndef PK_VIEWS_DESTRUCTURING_H
#define PK_VIEWS_DESTRUCTURING_H

#include "views/view.h"

/* For a write that is about to change these bytes. */
void pk_save_for_later_writes(const pk_storage *storage, size_t position, size_t size);

/* Copies the value of the running write; or gives a view of its saved bytes, if an earlier write changed
 * them. */
void pk_value_to_write(zval *value, zval *result);

#endif
