/* Notices when the keys of a HashIndex are no longer those that it was built from. */
#ifndef PK_TABLES_KEY_GUARD_H
#define PK_TABLES_KEY_GUARD_H

#include "memory/watch.h"

/* A span of the keys: their numbers, their offsets or their text. */
typedef struct pk_key_part {
    pk_watch watch;
    bool may_change;
    /* With more bytes than this, the storage has a further key. */
    size_t largest_size;
} pk_key_part;

/* All zeros guard nothing, which suits keys that can neither change nor grow. */
typedef struct pk_key_guard {
    size_t part_count;
    pk_key_part parts[2];
} pk_key_guard;

/* `keys` is a StringArray or an array of integers, with all its bytes. The caller keeps those alive. */
void pk_key_guard_start(pk_key_guard *guard, zend_object *keys, uint64_t seed);

void pk_key_guard_copy(pk_key_guard *copy, const pk_key_guard *original);
void pk_key_guard_free(pk_key_guard *guard);

/* Whether the keys are sure to be the same. It is quick, and never throws. */
bool pk_key_guard_is_sure(pk_key_guard *guard);

/* Settles any doubt by reading the keys, whose bytes must all be there. Returns false after throwing. */
bool pk_key_guard_require_same(pk_key_guard *guard);

#endif
