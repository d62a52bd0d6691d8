/* StringArray: the bytes of all strings side by side, and an offset for each. */
#ifndef PK_TABLES_STRING_ARRAY_H
#define PK_TABLES_STRING_ARRAY_H

#include "core/string_table.h"
#include "memory/span.h"

typedef struct pk_string_array {
    /* One more integer than there are strings; none until the object is initialised. */
    pk_span offsets;
    pk_scalar scalar;
    pk_span text;
    /* It has made both storages, which nothing else may write, and can append. */
    bool resizable;
    zend_object std;
} pk_string_array;

extern zend_class_entry *pk_string_array_ce;

void pk_register_string_array(void);

PK_INLINE pk_string_array *pk_string_array_of(zend_object *object)
{
    return (pk_string_array *)((char *)object - offsetof(pk_string_array, std));
}

PK_INLINE size_t pk_string_count(const pk_string_array *array)
{
    return array->offsets.count - (array->offsets.count != 0);
}

/* Returns false unless all its bytes are at hand. It never throws. The table is good until PHP code runs. */
PK_INLINE bool pk_peek_strings(const pk_string_array *array, pk_string_table *table)
{
    const pk_span *offsets = &array->offsets;
    const pk_span *text = &array->text;
    size_t width = PK_LIKELY(array->scalar == PK_NARROW_OFFSET) ? 4 : pk_scalar_width(array->scalar);
    if (offsets->count == 0 || offsets->offset + pk_span_extent(offsets, width) > offsets->storage->size ||
        text->offset + text->count > text->storage->size) {
        return false;
    }
    *table = (pk_string_table){offsets->storage->bytes + offsets->offset,
                               offsets->stride,
                               array->scalar,
                               offsets->count - 1,
                               {text->storage->bytes + text->offset, text->count}};
    return true;
}

/* The same, but it throws why not. */
bool pk_readable_strings(const pk_string_array *array, pk_string_table *table);

/* The DecodeException for a string whose offsets are unsound. Returns false. */
PK_COLD bool pk_throw_unsound_string(const pk_string_table *table, size_t index);

/* pk_string_at(), which throws. */
PK_INLINE bool pk_require_string(const pk_string_table *table, size_t index, pk_text *string)
{
    return PK_LIKELY(pk_string_at(table, index, string)) || pk_throw_unsound_string(table, index);
}

/* Checks the offsets of every string, and gives the text that they take up. Returns false after throwing. */
bool pk_require_sound_strings(const pk_string_table *table, pk_text *used);

/* An object that is not initialised yet. */
pk_string_array *pk_string_array_create(void);

/* Initialises it as a view, and retains both storages. */
void pk_string_array_attach(pk_string_array *array, pk_span offsets, pk_scalar scalar, pk_span text);

/* Initialises it as an empty array that can append, with room for so many strings and bytes. */
void pk_string_array_start(pk_string_array *array, size_t count, size_t size);

/* Room for the next string of such an array. The second appends as much of it as was used. */
uint8_t *pk_string_array_reserve(pk_string_array *array, size_t length);
void pk_string_array_commit(pk_string_array *array, size_t length);
void pk_string_array_append(pk_string_array *array, pk_text string);

/* Gives back the room that is left over. If something has thrown meanwhile, frees the array and returns NULL.
 */
zend_object *pk_string_array_finish(pk_string_array *array);

/* Initialises `copy` with the strings of a table. It throws at one that is unsound. */
void pk_string_array_copy(pk_string_array *copy, const pk_string_table *table);

/* The list is empty after throwing. */
HashTable *pk_strings_to_list(const pk_string_array *array);

/* Converts a value as a string parameter does, and appends it. Returns false after throwing. */
bool pk_string_array_append_value(pk_string_array *array, zval *value);

#endif
