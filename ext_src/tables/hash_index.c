/* Filling and searching the slots of a HashIndex, by linear probing. */
#include "tables/hash_index.h"

#include "ext/random/php_random.h"

#include "core/bit_length.h"
#include "core/decimal.h"
#include "engine/errors.h"
#include "tables/string_array.h"
#include "views/factory.h"
#include "views/runs.h"

/* How many keys are hashed, and have their slots fetched, before the first of them goes in. */
#define BATCH 32

/* The keys in plain memory. */
typedef struct key_table {
    pk_string_table strings;
    pk_run numbers;
} key_table;

typedef struct key {
    pk_text text;
    int64_t number;
    uint64_t hash;
} key;

static bool has_text_keys(const pk_hash_index *index)
{
    return index->keys->ce == pk_string_array_ce;
}

PK_INLINE key text_key(const pk_hash_index *index, pk_text text)
{
    return (key){.text = text, .hash = pk_hash_key(index->seed, text.bytes, text.length)};
}

PK_INLINE key integer_key(const pk_hash_index *index, int64_t number)
{
    uint8_t bytes[8];
    pk_store_bits(sizeof(bytes), PK_LITTLE, bytes, (uint64_t)number);
    return (key){.number = number, .hash = pk_hash_key(index->seed, bytes, sizeof(bytes))};
}

PK_INLINE int64_t number_at(const key_table *keys, size_t position)
{
    return pk_load_int(keys->numbers.scalar, keys->numbers.bytes + position * keys->numbers.stride);
}

PK_INLINE size_t home_of(const pk_hash_index *index, uint64_t hash)
{
    return (hash >> 32) * index->slots.count >> 32;
}

PK_INLINE uint8_t *slot_at(const pk_hash_index *index, size_t slot)
{
    return index->slots.storage->bytes + index->slots.offset + slot * PK_SLOT_SIZE;
}

/* Gives the position if the key is there. */
PK_INLINE int64_t compare_at(const pk_hash_index *index, const key_table *keys, bool is_text,
                             const key *wanted, size_t position)
{
    if (position >= index->key_count) {
        return PK_INDEX_IS_UNREADABLE;
    }
    if (!is_text) {
        return number_at(keys, position) == wanted->number ? (int64_t)position : PK_NO_SUCH_KEY;
    }
    /* Where keys are about equally long, their text then arrives together with the offset. */
    PK_PREFETCH(keys->strings.text.bytes + (int64_t)((double)(int64_t)position * index->mean_length));
    pk_text found;
    if (!pk_string_at(&keys->strings, position, &found)) {
        return PK_INDEX_IS_UNREADABLE;
    }
    return pk_same_text(wanted->text, found) ? (int64_t)position : PK_NO_SUCH_KEY;
}

/* If the key is not there, `*slot` is the empty one that it would take. A sound index always has one. */
PK_INLINE int64_t search(const pk_hash_index *index, const key_table *keys, bool is_text, const key *wanted,
                         size_t *slot)
{
    *slot = home_of(index, wanted->hash);
    for (size_t left = index->slots.count; left > 0; left--) {
        uint32_t entry = (uint32_t)pk_load_bits(PK_SLOT_SIZE, PK_LITTLE, slot_at(index, *slot));
        if (entry == 0) {
            return PK_NO_SUCH_KEY;
        }
        if ((entry ^ (uint32_t)wanted->hash) <= index->position_mask) {
            int64_t position =
                compare_at(index, keys, is_text, wanted, (size_t)(entry & index->position_mask) - 1);
            if (position != PK_NO_SUCH_KEY) {
                return position;
            }
        }
        *slot = *slot + 1 == index->slots.count ? 0 : *slot + 1;
    }
    return PK_INDEX_IS_UNREADABLE;
}

PK_INLINE bool are_slots_at_hand(const pk_hash_index *index)
{
    return index->slots.offset + index->slots.count * PK_SLOT_SIZE <= index->slots.storage->size;
}

/* The slot is asked for first, so that the checks run while it is on its way. */
static int64_t find_among_strings(const pk_hash_index *index, pk_text text)
{
    key wanted = text_key(index, text);
    PK_PREFETCH(slot_at(index, home_of(index, wanted.hash)));
    key_table keys;
    if (!are_slots_at_hand(index) || !pk_peek_strings(pk_string_array_of(index->keys), &keys.strings)) {
        return PK_INDEX_IS_UNREADABLE;
    }
    size_t slot;
    return search(index, &keys, true, &wanted, &slot);
}

static int64_t find_among_numbers(const pk_hash_index *index, int64_t number)
{
    key wanted = integer_key(index, number);
    PK_PREFETCH(slot_at(index, home_of(index, wanted.hash)));
    const pk_view *view = pk_view_of(index->keys);
    const pk_span *span = &view->span;
    if (!are_slots_at_hand(index) ||
        span->offset + pk_span_extent(span, view->type->size) > span->storage->size) {
        return PK_INDEX_IS_UNREADABLE;
    }
    key_table keys;
    keys.numbers =
        (pk_run){span->storage->bytes + span->offset, span->count, span->stride, view->type->scalar};
    size_t slot;
    return search(index, &keys, false, &wanted, &slot);
}

/* Only the text that a uint64 prints as: digits, with no zero in front. */
static int64_t find_unsigned_text(const pk_hash_index *index, pk_text text)
{
    bool is_plain = text.length == 1 || (text.length > 1 && text.bytes[0] != '0');
    for (size_t i = 0; is_plain && i < text.length; i++) {
        is_plain = text.bytes[i] >= '0' && text.bytes[i] <= '9';
    }
    if (!is_plain) {
        return PK_NO_SUCH_KEY;
    }
    pk_decimal number = pk_read_decimal((const char *)text.bytes, text.length);
    return number.is_huge ? PK_NO_SUCH_KEY : find_among_numbers(index, pk_decimal_bits(number));
}

PK_INLINE bool may_be_stale(pk_hash_index *index)
{
    return index->guard.part_count != 0 && !pk_key_guard_is_sure(&index->guard);
}

int64_t pk_find_text_key(pk_hash_index *index, pk_text text)
{
    if (may_be_stale(index)) {
        return PK_INDEX_IS_UNREADABLE;
    }
    if (index->key_count == 0) {
        return index->keys ? PK_NO_SUCH_KEY : PK_INDEX_IS_UNREADABLE;
    }
    if (PK_LIKELY(has_text_keys(index))) {
        return find_among_strings(index, text);
    }
    if (pk_ctype_is_uint64(pk_view_of(index->keys)->type)) {
        return find_unsigned_text(index, text);
    }
    /* PHP's test would read past a lone minus, and the text may be part of a longer string. */
    bool has_digits = text.length > 1 || (text.length == 1 && text.bytes[0] != '-');
    zend_ulong number;
    return has_digits && ZEND_HANDLE_NUMERIC_STR((const char *)text.bytes, text.length, number)
               ? find_among_numbers(index, (int64_t)number)
               : PK_NO_SUCH_KEY;
}

int64_t pk_find_integer_key(pk_hash_index *index, int64_t number)
{
    if (may_be_stale(index)) {
        return PK_INDEX_IS_UNREADABLE;
    }
    if (index->key_count == 0) {
        return index->keys ? PK_NO_SUCH_KEY : PK_INDEX_IS_UNREADABLE;
    }
    if (PK_LIKELY(!has_text_keys(index))) {
        return find_among_numbers(index, number);
    }
    char digits[MAX_LENGTH_OF_LONG + 1];
    char *end = digits + sizeof(digits) - 1;
    const char *start = zend_print_long_to_buf(end, number);
    return find_among_strings(index, (pk_text){(const uint8_t *)start, (size_t)(end - start)});
}

bool pk_hash_index_require_initialised(const pk_hash_index *index)
{
    if (!index->keys) {
        zend_throw_error(NULL, "This HashIndex is not initialised");
    }
    return index->keys != NULL;
}

static bool read_keys(zend_object *object, key_table *keys)
{
    return object->ce == pk_string_array_ce ? pk_readable_strings(pk_string_array_of(object), &keys->strings)
                                            : pk_readable_run(pk_view_of(object), &keys->numbers);
}

bool pk_hash_index_require_usable(pk_hash_index *index)
{
    key_table keys;
    return pk_hash_index_require_initialised(index) && read_keys(index->keys, &keys) &&
           pk_storage_readable(index->slots.storage, index->slots.offset,
                               index->slots.count * PK_SLOT_SIZE) &&
           pk_storage_readable(index->links.storage, index->links.offset,
                               index->links.count * PK_SLOT_SIZE) &&
           pk_key_guard_require_same(&index->guard);
}

int64_t pk_count_keys(zend_object *keys)
{
    if (keys->ce == pk_string_array_ce) {
        return (int64_t)pk_string_array_of(keys)->offsets.count - 1;
    }
    const pk_view *view = instanceof_function(keys->ce, pk_typed_array_ce) ? pk_view_of(keys) : NULL;
    return view && view->type && pk_scalar_is_integer(view->type->scalar) ? (int64_t)view->span.count : -1;
}

static zend_object *own_view_of(zend_object *keys)
{
    if (keys->ce != pk_string_array_ce) {
        pk_storage_retain(pk_view_of(keys)->span.storage);
        return &pk_typed_array_view(pk_view_of(keys)->type->scalar, pk_view_of(keys)->span)->std;
    }
    const pk_string_array *strings = pk_string_array_of(keys);
    pk_string_array *view = pk_string_array_create();
    pk_string_array_attach(view, strings->offsets, strings->scalar, strings->text);
    return &view->std;
}

void pk_hash_index_attach(pk_hash_index *index, zend_object *keys, pk_span slots)
{
    index->keys = own_view_of(keys);
    index->key_count = (size_t)pk_count_keys(keys);
    index->position_mask = (uint32_t)(((uint64_t)1 << pk_bit_length(index->key_count)) - 1);
    index->slots = slots;
    pk_storage_retain(slots.storage);
    if (has_text_keys(index) && index->key_count != 0) {
        index->mean_length = (double)pk_string_array_of(keys)->text.count / (double)index->key_count;
    }
}

void pk_throw_damaged_index(void)
{
    if (!EG(exception)) {
        pk_throw(pk_decode_exception_ce, "This HashIndex is damaged: its slots do not lead to its keys");
    }
}

pk_span pk_new_links(size_t count)
{
    return (pk_span){pk_storage_zeros(count * PK_SLOT_SIZE), 0, count, PK_SLOT_SIZE};
}

void pk_hash_index_set_links(pk_hash_index *index, pk_span links)
{
    pk_storage_release(index->links.storage);
    index->links = links;
}

static void add_repeat(pk_hash_index *index, size_t first, size_t position)
{
    if (index->links.count == 0) {
        pk_hash_index_set_links(index, pk_new_links(index->key_count));
    }
    memmove(pk_link_at(index->links, position), pk_link_at(index->links, first), PK_SLOT_SIZE);
    pk_store_bits(PK_SLOT_SIZE, PK_LITTLE, pk_link_at(index->links, first), position);
}

/* Without `inserts`, it only links. Throws at a string whose offsets are unsound. */
PK_INLINE void insert_batch(pk_hash_index *index, const key_table *keys, bool is_text, bool inserts,
                            size_t first)
{
    key batch[BATCH];
    size_t count = MIN(index->key_count - first, BATCH);
    for (size_t i = 0; i < count; i++) {
        pk_text text = {0};
        if (is_text && !pk_require_string(&keys->strings, first + i, &text)) {
            return;
        }
        batch[i] = is_text ? text_key(index, text) : integer_key(index, number_at(keys, first + i));
        PK_PREFETCH(slot_at(index, home_of(index, batch[i].hash)));
    }
    for (size_t i = 0; i < count; i++) {
        size_t slot;
        if (pk_is_null_position(index, first + i)) {
            continue;
        }
        int64_t found = search(index, keys, is_text, &batch[i], &slot);
        if (found >= 0 && (size_t)found < first + i) {
            add_repeat(index, (size_t)found, first + i);
        } else if (!inserts && (size_t)found != first + i) {
            pk_throw_damaged_index();
        } else if (found == PK_NO_SUCH_KEY) {
            pk_store_bits(PK_SLOT_SIZE, PK_LITTLE, slot_at(index, slot),
                          (batch[i].hash & ~index->position_mask) | (first + i + 1));
            index->distinct_count++;
        }
    }
}

static bool insert_all(pk_hash_index *index, const key_table *keys, bool inserts)
{
    for (size_t first = 0; first < index->key_count && !EG(exception); first += BATCH) {
        if (has_text_keys(index)) {
            insert_batch(index, keys, true, inserts, first);
        } else {
            insert_batch(index, keys, false, inserts, first);
        }
    }
    return !EG(exception);
}

bool pk_hash_index_build(pk_hash_index *index, zend_object *key_array)
{
    key_table keys = {0};
    if (!read_keys(key_array, &keys) ||
        php_random_bytes_throw(&index->seed, sizeof(index->seed)) == FAILURE) {
        return false;
    }
    index->seed %= PK_SEED_LIMIT;
    size_t count = (size_t)pk_count_keys(key_array);
    if (count > PK_MAX_KEYS) {
        pk_throw(pk_length_error_ce, "Cannot index %zu keys: the limit is %zu", count, PK_MAX_KEYS);
        return false;
    }
    size_t slot_count = count + count * 3 / 4 + 1;
    pk_storage *slots = pk_storage_zeros(slot_count * PK_SLOT_SIZE);
    pk_hash_index_attach(index, key_array, (pk_span){slots, 0, slot_count, PK_SLOT_SIZE});
    pk_storage_release(slots);
    pk_key_guard_start(&index->guard, key_array, index->seed);
    return insert_all(index, &keys, true);
}

bool pk_hash_index_require_links(pk_hash_index *index)
{
    if (index->links.count != 0 || index->distinct_count == index->key_count) {
        return true;
    }
    key_table keys = {0};
    if (!read_keys(index->keys, &keys) || !insert_all(index, &keys, false)) {
        pk_hash_index_set_links(index, (pk_span){.storage = &pk_no_storage});
    }
    return !EG(exception);
}

pk_storage *pk_list_positions(pk_hash_index *index, size_t first)
{
    pk_storage *list = pk_storage_allocate(PK_SLOT_SIZE);
    pk_store_bits(PK_SLOT_SIZE, PK_LITTLE, list->bytes, first);
    size_t count = 1;
    for (size_t from = first, limit = index->key_count; index->links.count != 0; limit = from, count++) {
        from = pk_load_bits(PK_SLOT_SIZE, PK_LITTLE, pk_link_at(index->links, from));
        if (from == 0) {
            break;
        }
        if (from >= limit || from <= first) {
            pk_throw_damaged_index();
            pk_storage_release(list);
            return NULL;
        }
        pk_storage_resize(list, (count + 1) * PK_SLOT_SIZE);
        pk_store_bits(PK_SLOT_SIZE, PK_LITTLE, list->bytes + count * PK_SLOT_SIZE, from);
    }
    uint32_t *positions = (uint32_t *)list->bytes;
    for (size_t low = 1, high = count - 1; low < high; low++, high--) {
        uint32_t swapped = positions[low];
        positions[low] = positions[high];
        positions[high] = swapped;
    }
    return list;
}
