/* Reading bytes that may be mapped, where nothing may be thrown. A lost page stays in `deferred_bus_error`.
 */
#ifndef PK_MEMORY_QUIET_ACCESS_H
#define PK_MEMORY_QUIET_ACCESS_H

#include "memory/bus_error.h"

/* Allocate nothing between these two, since running out of memory would leave errors deferred. */
PK_INLINE void pk_begin_quiet_access(void)
{
    pk_defer_bus_errors();
    pk_keep_order();
}

/* Returns whether all pages were there. */
PK_INLINE bool pk_end_quiet_access(void)
{
    pk_keep_order();
    PACKED_G(defers_bus_errors) = false;
    return !PACKED_G(deferred_bus_error);
}

/* Gives NULL at a lost page. */
zend_string *pk_try_copy_bytes(const uint8_t *bytes, size_t length);

#endif
