/* A thread's routines: finding one, and the memory that they may take. */
#ifndef PK_COMPILE_STATE_CACHE_H
#define PK_COMPILE_STATE_CACHE_H

#include "compile/state/routine.h"

#define PK_CACHE_IS_FULL "the cache of machine code has no room for it"

typedef struct pk_routine_cache pk_routine_cache;

/* For both, `owner` is 0 except for a private copy. */

/* The quick way, by the function's serial number. Gives NULL if that is not known, or if a retry is due. */
pk_routine *pk_known_routine(const zend_op_array *code, uintptr_t owner);

/* By the function's image. Returns NULL, and why, if it cannot have one. The routine itself may have failed.
 */
pk_routine *pk_routine_for(const zend_op_array *code, uintptr_t owner, const char **failure);

/* Zeroed memory that lives as long as the routine, or NULL. */
void *pk_routine_allocate(pk_routine *routine, size_t count, size_t size);

/* Counts memory against the cache's limit and the routine's share. Returns false if it does not fit. */
bool pk_routine_charge(pk_routine *routine, size_t size);

/* Takes a version that its entry no longer has. It may still be running. */
void pk_retire_version(pk_version *version);

/* No machine code at all may be running. */
void pk_free_retired_versions(void);

typedef struct pk_cache_use {
    size_t routines;
    size_t bytes;
    size_t limit;
} pk_cache_use;

pk_cache_use pk_routine_cache_use(void);

/* Accepts NULL. */
void pk_routine_cache_free(pk_routine_cache *cache);

#endif
