/*
 * Touching a page that a mapped file no longer has raises SIGBUS. Our handler puts zeros there so that
 * the access can finish, cuts the storage short, and throws. The engine looks for an exception before it
 * uses any result, so no access has to check anything, and heap arrays pay nothing.
 *
 * Throwing from this handler is sound where it would not be from others. The signal is synchronous, and
 * only our own loads and stores, or a memcpy() that we called, touch a mapping: the interrupted code is
 * never within the engine or an allocator, and could as well have thrown at that point itself.
 *
 * Windows does not let a mapped file shrink, and needs none of this.
 */
#ifndef PK_MEMORY_BUS_ERROR_H
#define PK_MEMORY_BUS_ERROR_H

#include "engine/globals.h"

/* Puts our handler in front of whichever there is now. That one gets the signals that are not ours. */
void pk_catch_bus_errors(void);

/* For MSHUTDOWN. */
void pk_stop_catching_bus_errors(void);

/* A C library is code that we know nothing about, so around a call of one the throw has to wait. */
PK_INLINE void pk_defer_bus_errors(void)
{
    PACKED_G(defers_bus_errors) = true;
}

PK_COLD bool pk_throw_deferred_bus_error(void);

/* Throws and returns false if there was one meanwhile. */
PK_INLINE bool pk_resume_bus_errors(void)
{
    PACKED_G(defers_bus_errors) = false;
    return PK_LIKELY(!PACKED_G(deferred_bus_error)) || pk_throw_deferred_bus_error();
}

#endif
