#include "views/codec.h"

#include "engine/allocate.h"
#include "engine/lists.h"
#include "engine/number.h"
#include "engine/stack.h"
#include "layouts/member.h"

static bool decode(pk_scope *scope, const pk_ctype *type, const uint8_t *at, size_t room, zval *result);

static bool discard(zval *result)
{
    /* Plain data that nothing else refers to: freeing it runs no PHP code. */
    zval_ptr_dtor_nogc(result);
    ZVAL_NULL(result);
    return false;
}

zend_string *pk_decode_sstring(const uint8_t *at, size_t size)
{
    while (size > 0 && at[size - 1] == ' ') {
        size--;
    }
    zval text;
    pk_bytes_to_zval(at, size, &text);
    return Z_STR(text);
}

static bool decode_list(pk_scope *scope, const pk_ctype *element, const uint8_t *at, size_t stride,
                        size_t count, zval *result)
{
    if (!pk_require_list_size(count)) {
        ZVAL_NULL(result);
        return false;
    }
    if (element->kind == PK_CTYPE_SCALAR) {
        pk_numbers_to_zvals(element->scalar, at, stride, count, pk_list_new(result, 0, (uint32_t)count));
        return true;
    }
    ZVAL_ARR(result, pk_array_allocate((uint32_t)count, true));
    for (size_t i = 0; i < count; i++) {
        pk_check_memory();
        zval value;
        if (!decode(scope, element, at + i * stride, element->size, &value)) {
            return discard(result);
        }
        zend_hash_next_index_insert_new(Z_ARRVAL_P(result), &value);
    }
    return true;
}

bool pk_decode_member(pk_scope *scope, const pk_ctype *record, const pk_member *member, const uint8_t *at,
                      size_t room, zval *result)
{
    if (member->bit_width != 0) {
        pk_bit_field_read(member, at, result);
        return true;
    }
    pk_ctype scratch;
    const pk_ctype *type =
        member->type->is_open ? pk_member_type(record, member, at, room, &scratch) : member->type;
    return type && decode(scope, type, at + member->offset, pk_member_room(member, room), result);
}

static bool decode_record(pk_scope *scope, const pk_ctype *record, const uint8_t *at, size_t room,
                          zval *result)
{
    const pk_layout *layout = pk_scope_layout(scope, record);
    ZVAL_ARR(result, pk_array_allocate((uint32_t)record->member_count, false));
    for (size_t i = 0; i < record->member_count; i++) {
        pk_check_memory();
        zval value = {0};
        if (!pk_decode_member(scope, record, &record->members[i], at, room, &value)) {
            return discard(result);
        }
        if (PK_UNLIKELY(layout->has_integer_keys)) {
            zend_symtable_add_new(Z_ARRVAL_P(result), pk_layout_member_name(layout, i), &value);
        } else {
            _zend_hash_append(Z_ARRVAL_P(result), pk_layout_member_name(layout, i), &value);
        }
    }
    return true;
}

static bool decode(pk_scope *scope, const pk_ctype *type, const uint8_t *at, size_t room, zval *result)
{
    switch (type->kind) {
        case PK_CTYPE_SCALAR:
            pk_number_read(type->scalar, at, result);
            break;
        case PK_CTYPE_BOOL:
            ZVAL_BOOL(result, *at != 0);
            break;
        case PK_CTYPE_INT48:
            ZVAL_LONG(result, pk_load_int48(type->scalar, at));
            break;
        case PK_CTYPE_CHARS:
            pk_bytes_to_zval(at, type->size, result);
            break;
        case PK_CTYPE_CSTRING:
            pk_bytes_to_zval(at, strnlen((const char *)at, type->size), result);
            break;
        case PK_CTYPE_SSTRING:
            ZVAL_STR(result, pk_decode_sstring(at, type->size));
            break;
        case PK_CTYPE_ARRAY:
            return pk_require_stack_for(type) &&
                   decode_list(scope, type->element, at, type->element->size, type->count, result);
        case PK_CTYPE_RECORD:
            return pk_require_stack_for(type) && decode_record(scope, type, at, room, result);
    }
    return true;
}

bool pk_decode(pk_scope *scope, const pk_ctype *type, const uint8_t *at, size_t room, zval *result)
{
    ZVAL_NULL(result);
    return (type->weight == 0 || pk_require_walkable(type, 1, room)) && decode(scope, type, at, room, result);
}

bool pk_decode_list(pk_scope *scope, const pk_ctype *element, const uint8_t *at, size_t stride, size_t count,
                    zval *result)
{
    ZVAL_NULL(result);
    return pk_require_walkable(element, count, element->size) &&
           decode_list(scope, element, at, stride, count, result);
}
