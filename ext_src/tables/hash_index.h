/* HashIndex: the first position of each key. docs/tables.md defines the slots, which files store. */
#ifndef PK_TABLES_HASH_INDEX_H
#define PK_TABLES_HASH_INDEX_H

#include "core/key_hash.h"
#include "core/string_table.h"
#include "tables/key_guard.h"

#define PK_MAX_KEYS ((size_t)1 << 31)
#define PK_SLOT_SIZE 4

typedef struct pk_hash_index {
    /* Our own view of a StringArray or of integers, whose length never changes. NULL until initialised. */
    zend_object *keys;
    size_t key_count;
    size_t distinct_count;
    /* Side by side, and untrusted. There are 1 to 2^32. */
    pk_span slots;
    /* The bits of a slot that hold a position plus one. The others are those of the key's hash. */
    uint32_t position_mask;
    /* The mean length of a string key, for guessing where one lies. */
    double mean_length;
    uint64_t seed;
    pk_key_guard guard;
    zend_object std;
} pk_hash_index;

extern zend_class_entry *pk_hash_index_ce;

void pk_register_hash_index(void);

PK_INLINE pk_hash_index *pk_hash_index_of(zend_object *object)
{
    return (pk_hash_index *)((char *)object - offsetof(pk_hash_index, std));
}

/* An object that is not initialised yet. */
pk_hash_index *pk_hash_index_create(void);

bool pk_hash_index_require_initialised(const pk_hash_index *index);

/* The number of keys in an initialised StringArray or array of integers; or -1 for any other object. */
int64_t pk_count_keys(zend_object *keys);

/* Initialises an index with up to PK_MAX_KEYS such keys, and retains the slots. The caller sets the rest. */
void pk_hash_index_attach(pk_hash_index *index, zend_object *keys, pk_span slots);

/* Initialises it with new slots and a new seed. Returns false after throwing. */
bool pk_hash_index_build(pk_hash_index *index, zend_object *keys);

enum {
    PK_NO_SUCH_KEY = -1,
    /* The slots or the keys are damaged or not at hand, or the keys may have changed. */
    PK_INDEX_IS_UNREADABLE = -2,
};

/* Each gives the position or one of those. As in PHP's arrays, "7" and 7 are one key. They never throw. */
int64_t pk_find_text_key(pk_hash_index *index, pk_text text);
int64_t pk_find_integer_key(pk_hash_index *index, int64_t number);

/* Whether all the bytes of the slots and the keys are there, and the keys are the same. If not, it throws. */
bool pk_hash_index_require_usable(pk_hash_index *index);

#endif
