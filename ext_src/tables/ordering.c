/* argsort() of a StringArray and of a StructArray, and the text column that the second sorts by. */
#include "engine/allocate.h"
#include "engine/stack.h"
#include "kernels/key_sort.h"
#include "tables/string_array.h"
#include "views/columns.h"
#include "views/factory.h"

#include "ext/standard/php_array.h"

static void return_order(pk_sort_key *keys, size_t key_count, size_t count, zval *return_value)
{
    if (!pk_require_stack(PK_KERNEL_STACK)) {
        return;
    }
    pk_storage *order = pk_storage_allocate(count * sizeof(int64_t));
    pk_sort_by_keys(pk_active_kernels, keys, key_count, count, (int64_t *)order->bytes);
    pk_storage_truncate(order, count * sizeof(uint32_t));
    RETURN_OBJ(&pk_typed_array_own(PK_UINT32, order)->std);
}

ZEND_METHOD(Packed_StringArray, argsort)
{
    ZEND_PARSE_PARAMETERS_NONE();
    pk_sort_key key = {.is_text = true};
    pk_text used;
    if (pk_readable_strings(pk_string_array_of(Z_OBJ_P(ZEND_THIS)), &key.strings) &&
        pk_require_orderable(key.strings.count) && pk_require_sound_strings(&key.strings, &used)) {
        return_order(&key, 1, key.strings.count, return_value);
    }
}

static pk_text text_of_field(const pk_ctype *type, const uint8_t *at)
{
    size_t length = type->kind == PK_CTYPE_CSTRING ? strnlen((const char *)at, type->size) : type->size;
    while (type->kind == PK_CTYPE_SSTRING && length > 0 && at[length - 1] == ' ') {
        length--;
    }
    return (pk_text){at, length};
}

/* Returns NULL after throwing. */
static zend_object *copy_text_column(const pk_run *records, const pk_member *field)
{
    pk_string_array *strings = pk_string_array_create();
    pk_string_array_start(strings, records->count,
                          field->type->kind == PK_CTYPE_CHARS ? records->count * field->type->size : 0);
    for (size_t i = 0; i < records->count; i++) {
        pk_string_array_append(
            strings, text_of_field(field->type, records->bytes + i * records->stride + field->offset));
    }
    return pk_string_array_finish(strings);
}

static bool is_text_column(const pk_member *field)
{
    return pk_ctype_is_text(field->type) && !field->type->is_open;
}

ZEND_METHOD(Packed_StructArray, strings)
{
    zend_string *path;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_STR(path)
    ZEND_PARSE_PARAMETERS_END();

    const pk_view *view = pk_view_of(Z_OBJ_P(ZEND_THIS));
    pk_member field;
    pk_run records;
    if (!pk_find_column(view, path, &field) || !pk_readable_run(view, &records)) {
        RETURN_THROWS();
    }
    if (!is_text_column(&field)) {
        pk_throw_wrong_column(&field, "text of a fixed size");
        RETURN_THROWS();
    }
    zend_object *strings = copy_text_column(&records, &field);
    if (strings) {
        RETURN_OBJ(strings);
    }
}

/* What a key's values were copied to, if anything. */
typedef struct key_copy {
    void *numbers;
    zend_object *strings;
} key_copy;

static bool read_direction(const zval *direction, bool *is_descending)
{
    ZVAL_DEREF(direction);
    if (Z_TYPE_P(direction) != IS_LONG ||
        (Z_LVAL_P(direction) != PHP_SORT_ASC && Z_LVAL_P(direction) != PHP_SORT_DESC)) {
        zend_argument_value_error(
            1, "must map each field to SORT_ASC or SORT_DESC, as in ['price' => SORT_DESC]");
        return false;
    }
    *is_descending = Z_LVAL_P(direction) == PHP_SORT_DESC;
    return true;
}

static bool prepare_key(const pk_view *view, const zend_string *path, pk_sort_key *key, key_copy *copy)
{
    pk_member field;
    pk_run records;
    if (!pk_find_column(view, path, &field) || !pk_readable_run(view, &records)) {
        return false;
    }
    key->is_text = is_text_column(&field);
    if (key->is_text) {
        copy->strings = copy_text_column(&records, &field);
        return copy->strings && pk_readable_strings(pk_string_array_of(copy->strings), &key->strings);
    }
    if (!pk_has_numeric_order(field.type)) {
        pk_throw_wrong_column(&field, "numbers or text");
        return false;
    }
    copy->numbers = pk_column_numbers(&records, &field, &key->numbers);
    return true;
}

static bool prepare_keys(const pk_view *view, HashTable *directions, pk_sort_key *keys, key_copy *copies)
{
    zend_ulong number;
    zend_string *name;
    const zval *direction;
    ZEND_HASH_FOREACH_KEY_VAL (directions, number, name, direction) {
        zend_string *path = name ? zend_string_copy(name) : zend_long_to_str((zend_long)number);
        bool is_prepared =
            read_direction(direction, &keys->is_descending) && prepare_key(view, path, keys++, copies++);
        zend_string_release(path);
        if (!is_prepared) {
            return false;
        }
    }
    ZEND_HASH_FOREACH_END();
    return true;
}

ZEND_METHOD(Packed_StructArray, argsort)
{
    HashTable *directions;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ARRAY_HT(directions)
    ZEND_PARSE_PARAMETERS_END();
    PK_THIS_VIEW(view);

    size_t key_count = zend_hash_num_elements(directions);
    pk_sort_key *keys =
        memset(pk_allocate(key_count + 1, sizeof(pk_sort_key)), 0, key_count * sizeof(pk_sort_key));
    key_copy *copies = memset(pk_allocate(key_count + 1, sizeof(key_copy)), 0, key_count * sizeof(key_copy));
    if (pk_require_orderable(view->span.count) && prepare_keys(view, directions, keys, copies)) {
        return_order(keys, key_count, view->span.count, return_value);
    }
    for (size_t i = 0; i < key_count; i++) {
        if (copies[i].numbers) {
            efree(copies[i].numbers);
        }
        if (copies[i].strings) {
            OBJ_RELEASE(copies[i].strings);
        }
    }
    efree(copies);
    efree(keys);
}
