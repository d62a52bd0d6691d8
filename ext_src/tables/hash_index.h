/* HashIndex: the positions of each key. docs/tables.md defines the slots and the links, which files store. */
#ifndef PK_TABLES_HASH_INDEX_H
#define PK_TABLES_HASH_INDEX_H

#include "core/key_hash.h"
#include "core/string_table.h"
#include "tables/key_guard.h"

#define PK_MAX_KEYS ((size_t)1 << 31)
#define PK_SLOT_SIZE 4
/* The link of a row that has a null, and so no key. */
#define PK_NULL_LINK UINT32_MAX

typedef struct pk_hash_index {
    /* Our own view of a StringArray or of integers, whose length never changes. NULL until initialised. */
    zend_object *keys;
    size_t key_count;
    size_t distinct_count;
    /* Side by side, and untrusted. There are 1 to 2^32. */
    pk_span slots;
    /*
     * One for each position, and untrusted; or none if no key repeats, or the index is from an older archive.
     * A key's first position links to its last, and each other to the one before it, or to 0 instead of the
     * first.
     */
    pk_span links;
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

/* Zeros, for so many positions. */
pk_span pk_new_links(size_t count);

/* Takes over a reference to their storage. */
void pk_hash_index_set_links(pk_hash_index *index, pk_span links);

/* Initialises it with new slots and a new seed. Links that it has mark the nulls. Returns false after
 * throwing. */
bool pk_hash_index_build(pk_hash_index *index, zend_object *keys);

/* The index must be usable, and each returns false or NULL after throwing. The second gives uint32s that
 * rise. */
bool pk_hash_index_require_links(pk_hash_index *index);
pk_storage *pk_list_positions(pk_hash_index *index, size_t first);

PK_INLINE uint8_t *pk_link_at(pk_span links, size_t position)
{
    return links.storage->bytes + links.offset + position * PK_SLOT_SIZE;
}

PK_INLINE bool pk_is_null_position(const pk_hash_index *index, size_t position)
{
    return index->links.count != 0 &&
           pk_load_bits(PK_SLOT_SIZE, PK_LITTLE, pk_link_at(index->links, position)) == PK_NULL_LINK;
}

enum {
    PK_NO_SUCH_KEY = -1,
    /* The slots or the keys are damaged or not at hand, or the keys may have changed. */
    PK_INDEX_IS_UNREADABLE = -2,
};

/* Each gives the position or one of those. As in PHP's arrays, "7" and 7 are one key. They never throw. */
int64_t pk_find_text_key(pk_hash_index *index, pk_text text);
int64_t pk_find_integer_key(pk_hash_index *index, int64_t number);

PK_COLD void pk_throw_damaged_index(void);

/* Whether all the bytes of the slots and the keys are there, and the keys are the same. If not, it throws. */
bool pk_hash_index_require_usable(pk_hash_index *index);

#endif
