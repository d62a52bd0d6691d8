/*
 * A view that was read from an element or a field stands for the value that it found there, as an object
 * from a PHP array does. If the value is replaced, the view moves to a copy of it; if the value is
 * moved, the view follows. Windows, columns and buffers stand for bytes, and are never tracked.
 */
#ifndef PK_VIEWS_REPLACEMENT_H
#define PK_VIEWS_REPLACEMENT_H

#include "views/tracking.h"

/* Whether the value is a view of this very place, so that assigning it there changes nothing. */
bool pk_is_view_of_place(const zval *value, const pk_storage *storage, size_t position, const pk_ctype *type);

/*
 * For a record or an array that is about to be overwritten. Returns false after throwing, with the views as
 * they were. Either way, the caller ends the search after its write.
 */
bool pk_detach_views(pk_storage *storage, size_t position, const pk_ctype *type, size_t room,
                     pk_search *search);

/* For an array that drops its records from `first` on, so that their views never show later ones. */
void pk_cut_off_dropped_views(const pk_view *records, size_t first, pk_search *search);

/* For records that have been moved. Both can run PHP code. */
void pk_follow_swap(const pk_view *records, size_t first, size_t second);
/* `order` has the old index of each record, as a little-endian uint32. */
void pk_follow_order(const pk_view *records, const uint8_t *order);

#endif
