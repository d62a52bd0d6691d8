/* Records from PHP arrays, with the sizes and counts of their flexible members. */
#include "views/encode.h"

#include "zend_exceptions.h"

#include "engine/allocate.h"
#include "engine/errors.h"
#include "engine/stack.h"
#include "layouts/member.h"
#include "views/factory.h"

static zval *find_value(const pk_layout *layout, const HashTable *values, const pk_member *member)
{
    zval *value = zend_symtable_find(values, pk_layout_member_name(layout, member - layout->type->members));
    if (value) {
        ZVAL_DEREF(value);
    }
    return value;
}

/* How many elements a value gives a flexible member. One of the wrong type gives none, and fails later. */
static size_t length_of(const pk_ctype *flexible, zval *value)
{
    if (!value) {
        return 0;
    }
    if (Z_TYPE_P(value) == IS_ARRAY) {
        return zend_hash_num_elements(Z_ARRVAL_P(value));
    }
    const pk_view *view = Z_TYPE_P(value) == IS_OBJECT ? pk_view_if(Z_OBJ_P(value)) : NULL;
    if (view || flexible->kind == PK_CTYPE_ARRAY || !pk_converts_to_string(value)) {
        return view ? view->span.count : 0;
    }
    zend_string *string = zval_get_string(value);
    size_t length = ZSTR_LEN(string);
    zend_string_release(string);
    return length;
}

/* A count that is given decides, as the length of a fixed array does. */
static bool count_for(const pk_layout *layout, const HashTable *values, const pk_member *member,
                      const pk_place *place, size_t *count)
{
    zval *given = member->counted_by ? find_value(layout, values, member->counted_by) : NULL;
    if (!given) {
        *count = length_of(member->type, find_value(layout, values, member));
        return !EG(exception);
    }
    pk_place counter_place = {.parent = place, .name = member->counted_by->name};
    int64_t number;
    if (!pk_member_int_from_value(member->counted_by, given, &counter_place, &number)) {
        return false;
    }
    if (number < 0) {
        pk_throw_at(zend_ce_value_error, &counter_place, "counts the elements of %s, %" PRId64 " given",
                    member->name, number);
    }
    *count = (size_t)number;
    return number >= 0;
}

static bool measure_fields(const pk_layout *layout, const HashTable *values, const pk_place *place,
                           size_t *size)
{
    for (size_t i = 0; i < layout->type->member_count; i++) {
        const pk_member *member = &layout->type->members[i];
        zval *value = find_value(layout, values, member);
        pk_place field_place = {.parent = place, .name = member->name};
        size_t count;
        size_t member_size = 0;
        if (pk_is_flexible(member->type)
                ? !count_for(layout, values, member, place, &count) ||
                      !pk_array_size(count, pk_flexible_element_size(member->type), &member_size)
                : member->type->is_open && value &&
                      !pk_encoded_size(layout->scope, member->type, value, &field_place, &member_size)) {
            return false;
        }
        *size = MAX(*size, member->offset + member_size);
    }
    return pk_array_size(1, *size, size);
}

bool pk_encoded_size(pk_scope *scope, const pk_ctype *type, zval *value, const pk_place *place, size_t *size)
{
    *size = type->size;
    ZVAL_DEREF(value);
    if (!type->is_open) {
        return true;
    }
    if (!pk_require_stack_for(type)) {
        return false;
    }
    if (Z_TYPE_P(value) == IS_OBJECT && Z_OBJCE_P(value) == pk_struct_ce) {
        const pk_view *source = pk_view_of(Z_OBJ_P(value));
        return !source->type || !pk_ctype_equal(type, source->type) || pk_view_measure(source, size);
    }
    if (Z_TYPE_P(value) != IS_ARRAY) {
        return true;
    }
    zval held;
    ZVAL_COPY(&held, value);
    bool measured = measure_fields(pk_scope_layout(scope, type), Z_ARR(held), place, size);
    zval_ptr_dtor(&held);
    return measured && !EG(exception);
}

static bool encode_flexible(const pk_layout *layout, const pk_member *member, uint8_t *at, size_t room,
                            const HashTable *values, const pk_place *place)
{
    pk_place field_place = {.parent = place, .name = member->name};
    size_t count;
    if (!count_for(layout, values, member, place, &count) ||
        !pk_require_element_room((room - member->offset) / pk_flexible_element_size(member->type), count,
                                 &field_place)) {
        return false;
    }
    if (member->counted_by) {
        pk_place counter_place = {.parent = place, .name = member->counted_by->name};
        zval number;
        ZVAL_LONG(&number, (zend_long)count);
        int64_t checked;
        if (!pk_member_int_from_value(member->counted_by, &number, &counter_place, &checked)) {
            return false;
        }
        pk_member_store_int(member->counted_by, at, checked);
    }
    pk_ctype type = pk_flexible_with_count(member->type, count);
    zval *value = find_value(layout, values, member);
    memset(at + member->offset, 0, type.size);
    return !value || pk_encode(layout->scope, &type, at + member->offset, type.size, value, &field_place);
}

static bool encode_member(const pk_layout *layout, const pk_member *member, uint8_t *at, size_t room,
                          zval *value, const pk_place *place)
{
    pk_place field_place = {.parent = place, .name = member->name};
    if (member->bit_width != 0) {
        int64_t number;
        if (!pk_member_int_from_value(member, value, &field_place, &number)) {
            return false;
        }
        pk_member_store_int(member, at, number);
        return true;
    }
    /* An earlier member of a union may have written here. */
    memset(at + member->offset, 0, member->type->size);
    return pk_encode(layout->scope, member->type, at + member->offset, pk_member_room(member, room), value,
                     &field_place);
}

bool pk_encode_fields(const pk_layout *layout, uint8_t *at, size_t room, HashTable *values,
                      const pk_place *place)
{
    zend_ulong index;
    zend_string *name;
    zval *value;
    ZEND_HASH_FOREACH_KEY_VAL (values, index, name, value) {
        name = name ? name : pk_layout_name_of_key(layout, (zend_long)index);
        if (!name) {
            zend_throw_error(NULL, "%s has no field " ZEND_LONG_FMT ": the keys must be field names",
                             pk_record_name(layout->type), (zend_long)index);
            return false;
        }
        const pk_member *member = pk_layout_member(layout, name);
        if (!member ||
            !(pk_is_flexible(member->type) ? encode_flexible(layout, member, at, room, values, place)
                                           : encode_member(layout, member, at, room, value, place))) {
            return false;
        }
    }
    ZEND_HASH_FOREACH_END();
    return true;
}

bool pk_measure_record(const pk_layout *layout, zval *values, size_t *size)
{
    pk_place place = {.name = pk_record_name(layout->type)};
    return pk_encoded_size(layout->scope, layout->type, values, &place, size);
}

bool pk_encode_record(const pk_layout *layout, uint8_t *zeros, size_t size, zval *values)
{
    pk_place place = {.name = pk_record_name(layout->type)};
    return pk_encode(layout->scope, layout->type, zeros, size, values, &place);
}

zend_string *pk_layout_encode(const pk_layout *layout, zval *values)
{
    size_t size;
    if (!pk_measure_record(layout, values, &size)) {
        return NULL;
    }
    zend_string *bytes = pk_string_allocate(size);
    memset(ZSTR_VAL(bytes), 0, size + 1);
    if (!pk_encode_record(layout, (uint8_t *)ZSTR_VAL(bytes), size, values)) {
        zend_string_efree(bytes);
        return NULL;
    }
    return bytes;
}
