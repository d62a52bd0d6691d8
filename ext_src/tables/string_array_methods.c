/* The methods of StringArray, other than argsort(). */
#include "tables/string_array.h"

#include "ext/spl/spl_iterators.h"

#include "engine/allocate.h"
#include "engine/errors.h"
#include "objects/sequence.h"
#include "objects/serialization.h"
#include "views/bytes.h"
#include "views/runs.h"

#define THIS_ARRAY pk_string_array_of(Z_OBJ_P(ZEND_THIS))

static bool require_fresh(const pk_string_array *array)
{
    if (array->offsets.count != 0) {
        zend_throw_error(NULL, "This StringArray is already initialised");
    }
    return array->offsets.count == 0;
}

static void return_finished(pk_string_array *array, zval *return_value)
{
    if (pk_string_array_finish(array)) {
        RETURN_OBJ(&array->std);
    }
}

static void throw_index_outside(const pk_string_array *array, zend_long index)
{
    zval offset;
    ZVAL_LONG(&offset, index);
    pk_throw_bad_index(&array->std, pk_string_count(array), &offset);
}

ZEND_METHOD(Packed_StringArray, __construct)
{
    ZEND_PARSE_PARAMETERS_NONE();
    if (require_fresh(THIS_ARRAY)) {
        pk_string_array_start(THIS_ARRAY, 0, 0);
    }
}

static void collect_from_array(pk_string_array *array, HashTable *values)
{
    /* One string can stand in the array many times. */
    size_t size = 0;
    zval *value;
    ZEND_HASH_FOREACH_VAL (values, value) {
        size = MIN(size + (Z_TYPE_P(value) == IS_STRING ? Z_STRLEN_P(value) : 0), PK_MAX_SIZE);
    }
    ZEND_HASH_FOREACH_END();
    pk_string_array_start(array, zend_hash_num_elements(values), size);
    ZEND_HASH_FOREACH_VAL (values, value) {
        if (Z_TYPE_P(value) == IS_STRING) {
            pk_string_array_append(array, (pk_text){(const uint8_t *)Z_STRVAL_P(value), Z_STRLEN_P(value)});
        } else if (!pk_string_array_append_value(array, value)) {
            break;
        }
    }
    ZEND_HASH_FOREACH_END();
}

static int collect_one(zend_object_iterator *iterator, void *array)
{
    zval *value = iterator->funcs->get_current_data(iterator);
    return value && !EG(exception) && pk_string_array_append_value(array, value) ? ZEND_HASH_APPLY_KEEP
                                                                                 : ZEND_HASH_APPLY_STOP;
}

ZEND_METHOD(Packed_StringArray, from)
{
    zval *strings;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ITERABLE(strings)
    ZEND_PARSE_PARAMETERS_END();

    pk_string_array *array = pk_string_array_create();
    if (Z_TYPE_P(strings) == IS_ARRAY) {
        collect_from_array(array, Z_ARR_P(strings));
    } else {
        pk_string_array_start(array, 0, 0);
        spl_iterator_apply(strings, collect_one, array);
    }
    return_finished(array, return_value);
}

ZEND_METHOD(Packed_StringArray, view)
{
    zend_object *offsets;
    pk_bytes bytes;
    ZEND_PARSE_PARAMETERS_START(2, 2)
        Z_PARAM_OBJ_OF_CLASS(offsets, pk_typed_array_ce)
        PK_PARAM_BYTES(bytes)
    ZEND_PARSE_PARAMETERS_END();

    pk_run run;
    pk_span text;
    if (!pk_require_integer_run(offsets, &run)) {
        RETURN_THROWS();
    }
    /* Some of Arrow's writers give no offset at all for no strings. */
    if (run.count == 0) {
        pk_string_array *array = pk_string_array_create();
        pk_string_array_start(array, 0, 0);
        array->resizable = false;
        RETURN_OBJ(&array->std);
    }
    if (pk_bytes_span(&bytes, 0, NULL, pk_ctype_of_scalar(PK_SCALAR(PK_UINT8, PK_LITTLE)), 1, &text)) {
        pk_string_array *array = pk_string_array_create();
        pk_string_array_attach(array, pk_view_of(offsets)->span, run.scalar, text);
        pk_storage_release(text.storage);
        RETURN_OBJ(&array->std);
    }
}

ZEND_METHOD(Packed_StringArray, offsets)
{
    ZEND_PARSE_PARAMETERS_NONE();
    pk_string_table table;
    if (pk_readable_strings(THIS_ARRAY, &table)) {
        pk_storage_retain(THIS_ARRAY->offsets.storage);
        RETURN_OBJ(&pk_typed_array_view(table.scalar, THIS_ARRAY->offsets)->std);
    }
}

ZEND_METHOD(Packed_StringArray, buffer)
{
    ZEND_PARSE_PARAMETERS_NONE();
    const pk_span *text = &THIS_ARRAY->text;
    pk_string_table table;
    if (pk_readable_strings(THIS_ARRAY, &table)) {
        RETURN_OBJ(pk_buffer_new(pk_storage_retain(text->storage), text->offset, text->count));
    }
}

ZEND_METHOD(Packed_StringArray, toArray)
{
    ZEND_PARSE_PARAMETERS_NONE();
    RETURN_ARR(pk_strings_to_list(THIS_ARRAY));
}

/* Returns false after throwing. */
static bool find_taken(const pk_string_array *array, const pk_string_table *table, const pk_run *indexes,
                       size_t position, pk_text *string)
{
    int64_t index = pk_load_int(indexes->scalar, indexes->bytes + position * indexes->stride);
    if ((uint64_t)index >= table->count) {
        throw_index_outside(array, index);
        return false;
    }
    return pk_require_string(table, (size_t)index, string);
}

ZEND_METHOD(Packed_StringArray, take)
{
    zend_object *index_array;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_OBJ_OF_CLASS(index_array, pk_typed_array_ce)
    ZEND_PARSE_PARAMETERS_END();

    pk_run indexes;
    pk_string_table table;
    if (!pk_require_integer_run(index_array, &indexes) || !pk_readable_strings(THIS_ARRAY, &table)) {
        RETURN_THROWS();
    }
    size_t size = 0;
    pk_text string;
    for (size_t i = 0; i < indexes.count; i++) {
        if (!find_taken(THIS_ARRAY, &table, &indexes, i, &string)) {
            RETURN_THROWS();
        }
        if (!pk_size_add(size, string.length, &size)) {
            pk_throw(pk_length_error_ce, "These strings are too large: the limit is %zu bytes", PK_MAX_SIZE);
            RETURN_THROWS();
        }
    }
    pk_string_array *taken = pk_string_array_create();
    pk_string_array_start(taken, indexes.count, size);
    for (size_t i = 0; i < indexes.count && find_taken(THIS_ARRAY, &table, &indexes, i, &string); i++) {
        pk_string_array_append(taken, string);
    }
    return_finished(taken, return_value);
}

ZEND_METHOD(Packed_StringArray, indexOf)
{
    zend_string *value;
    zend_long from = 0;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_STR(value)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(from)
    ZEND_PARSE_PARAMETERS_END();

    pk_string_table table;
    if (!pk_readable_strings(THIS_ARRAY, &table)) {
        RETURN_THROWS();
    }
    if ((zend_ulong)from > table.count) {
        throw_index_outside(THIS_ARRAY, from);
        RETURN_THROWS();
    }
    pk_text string;
    for (size_t i = (size_t)from; i < table.count && pk_require_string(&table, i, &string); i++) {
        if (pk_same_text(string, (pk_text){(const uint8_t *)ZSTR_VAL(value), ZSTR_LEN(value)})) {
            RETURN_LONG((zend_long)i);
        }
    }
}

ZEND_METHOD(Packed_StringArray, __serialize)
{
    ZEND_PARSE_PARAMETERS_NONE();
    pk_string_table table;
    pk_text used;
    if (!pk_readable_strings(THIS_ARRAY, &table) || !pk_require_sound_strings(&table, &used)) {
        RETURN_THROWS();
    }
    size_t width = pk_scalar_width(pk_offset_type_for(used.length));
    zend_string *offsets = pk_string_allocate((table.count + 1) * width);
    uint64_t first = pk_offset_at(&table, 0);
    for (size_t i = 0; i <= table.count; i++) {
        pk_store_bits(width, PK_LITTLE, (uint8_t *)ZSTR_VAL(offsets) + i * width,
                      pk_offset_at(&table, i) - first);
    }
    ZSTR_VAL(offsets)[ZSTR_LEN(offsets)] = '\0';
    zval bytes;
    pk_bytes_to_zval(used.bytes, used.length, &bytes);
    pk_begin_stored_data(return_value, NULL);
    add_assoc_str(return_value, "offsets", offsets);
    add_assoc_zval(return_value, "bytes", &bytes);
}

static bool offsets_cover_text(const pk_string_table *table)
{
    bool is_sound = pk_offset_at(table, 0) == 0 && pk_offset_at(table, table->count) == table->text.length;
    pk_text string;
    for (size_t i = 0; is_sound && i < table->count; i++) {
        is_sound = pk_string_at(table, i, &string);
    }
    return is_sound;
}

ZEND_METHOD(Packed_StringArray, __unserialize)
{
    HashTable *data;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ARRAY_HT(data)
    ZEND_PARSE_PARAMETERS_END();

    const zend_object *object = Z_OBJ_P(ZEND_THIS);
    if (!require_fresh(THIS_ARRAY) || !pk_require_stored_format(object, data, 3)) {
        RETURN_THROWS();
    }
    const zval *offsets = pk_find_stored_entry(object, data, "offsets", IS_STRING);
    const zval *bytes = offsets ? pk_find_stored_entry(object, data, "bytes", IS_STRING) : NULL;
    if (!bytes) {
        RETURN_THROWS();
    }
    pk_scalar scalar = pk_offset_type_for(Z_STRLEN_P(bytes));
    size_t width = pk_scalar_width(scalar);
    const pk_string_table table = {(const uint8_t *)Z_STRVAL_P(offsets),
                                   width,
                                   scalar,
                                   Z_STRLEN_P(offsets) / width - 1,
                                   {(const uint8_t *)Z_STRVAL_P(bytes), Z_STRLEN_P(bytes)}};
    if (Z_STRLEN_P(offsets) < width || Z_STRLEN_P(offsets) % width != 0 || !offsets_cover_text(&table)) {
        pk_throw_damaged_data(object, "the offsets do not match the bytes", "");
    } else {
        pk_string_array_copy(THIS_ARRAY, &table);
    }
}
