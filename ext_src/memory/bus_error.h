/*
 * Touching a page that a mapped file no longer has raises SIGBUS. Our handler puts zeros there so that
 * the access can finish, cuts the storage short, and throws. The engine looks for an exception before it
 * uses any result, so no access has to check anything, and heap arrays pay nothing.
 *
 * Throwing allocates, which is sound here because the handler cannot have interrupted an allocator:
 *   - it throws only for a fault at an address in a mapping of ours, so the interrupted instruction
 *     itself touches that mapping;
 *   - an allocator touches only its own blocks, and no mapping is ever resized or freed through one;
 *   - every allocation is a call into another file, within which the C compiler cannot place a load of
 *     ours; config.m4 keeps it so where we are linked into PHP;
 *   - it throws only on PHP's own thread, which so is not allocating at the same time;
 *   - within a C library, whose locks and threads we do not know, the throw waits for the call's end.
 *
 * Windows does not let a mapped file shrink, and needs none of this.
 */
#ifndef PK_MEMORY_BUS_ERROR_H
#define PK_MEMORY_BUS_ERROR_H

#include "engine/globals.h"
#include "memory/storage.h"

/* Puts our handler in front of whichever there is now. That one gets the signals that are not ours. */
void pk_catch_bus_errors(void);

/* For MSHUTDOWN. */
void pk_stop_catching_bus_errors(void);

/* Drops what a fatal error left pending, at the end of a request. */
void pk_forget_bus_errors(void);

/*
 * Runs a statement that copies or computes in mapped bytes. At a lost page the handler throws and jumps out
 * of it, so that it never stores zeros that were not in the file. The statement may not allocate, or run PHP
 * code.
 */
#define PK_STOP_AT_LOST_PAGE(statement)          \
    do {                                         \
        JMP_BUF pk_exit;                         \
        if (SETJMP(pk_exit) == 0) {              \
            PACKED_G(bus_error_exit) = &pk_exit; \
            pk_keep_order();                     \
            statement;                           \
            pk_keep_order();                     \
        }                                        \
        PACKED_G(bus_error_exit) = NULL;         \
    } while (0)

/* Keeps the C compiler from moving a load or store past this point, as the handler may run in any. */
PK_INLINE void pk_keep_order(void)
{
#ifndef PHP_WIN32
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
#endif
}

/* Whether the loads so far found their pages. */
PK_INLINE bool pk_pages_were_there(void)
{
    pk_keep_order();
    return PK_LIKELY(!EG(exception));
}

bool pk_touch_mapped_pages(const uint8_t *bytes, size_t count, size_t stride, size_t width, bool for_writing);

/*
 * Touches each page of some elements in `storage`, before a change that must not be left half done. A full
 * disk shows only when a hole in a sparse file is first touched. Returns false after throwing.
 */
PK_INLINE bool pk_touch_pages(const pk_storage *storage, const uint8_t *bytes, size_t count, size_t stride,
                              size_t width, bool for_writing)
{
    return PK_LIKELY(storage->kind != PK_STORAGE_MAPPED) ||
           pk_touch_mapped_pages(bytes, count, stride, width, for_writing);
}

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
