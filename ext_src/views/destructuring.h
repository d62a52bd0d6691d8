/*
 * `[$a[0], $a[1]] = [$a[1], $a[0]]` first makes a list of two live views, and then writes one after the
 * other. The first write would change what the second view shows, and lose a record.
 */
#ifndef PK_VIEWS_DESTRUCTURING_H
#define PK_VIEWS_DESTRUCTURING_H

#include "memory/storage.h"

/*
 * For a write to these bytes. If its value comes from a list that is being destructured, each view of them
 * in that list becomes a copy. It can run PHP code.
 */
void pk_detach_pending_views(const pk_storage *storage, size_t position, size_t size);

#endif
