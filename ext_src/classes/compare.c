#include "classes/codec.h"

#include "core/access.h"

static bool numbers_equal(pk_scalar left_scalar, const uint8_t *left, pk_scalar right_scalar,
                          const uint8_t *right)
{
    if (pk_scalar_kind(left_scalar) == PK_FLOAT) {
        return pk_load_float(left_scalar, left) == pk_load_float(right_scalar, right);
    }
    return pk_load_int(left_scalar, left) == pk_load_int(right_scalar, right);
}

static bool values_equal(const pk_ctype *type, const uint8_t *left, const uint8_t *right);

static bool runs_equal(const pk_ctype *element, size_t count, const uint8_t *left, size_t left_stride,
                       const uint8_t *right, size_t right_stride)
{
    bool is_integer = element->kind == PK_CTYPE_SCALAR && pk_scalar_kind(element->scalar) != PK_FLOAT;
    if (is_integer && left_stride == element->size && right_stride == element->size) {
        return memcmp(left, right, count * element->size) == 0;
    }
    for (size_t i = 0; i < count; i++) {
        if (!values_equal(element, left + i * left_stride, right + i * right_stride)) {
            return false;
        }
    }
    return true;
}

static bool values_equal(const pk_ctype *type, const uint8_t *left, const uint8_t *right)
{
    switch (type->kind) {
        case PK_CTYPE_SCALAR:
            return numbers_equal(type->scalar, left, type->scalar, right);
        case PK_CTYPE_BOOL:
            return (*left != 0) == (*right != 0);
        case PK_CTYPE_CHARS:
            return memcmp(left, right, type->size) == 0;
        case PK_CTYPE_CSTRING:
            return strncmp((const char *)left, (const char *)right, type->size) == 0;
        case PK_CTYPE_ARRAY:
            return runs_equal(type->element, type->count, left, type->element->size, right,
                              type->element->size);
        case PK_CTYPE_RECORD:
            break;
    }
    for (size_t i = 0; i < type->member_count; i++) {
        const pk_member *member = &type->members[i];
        if (!values_equal(member->type, left + member->offset, right + member->offset)) {
            return false;
        }
    }
    return true;
}

bool pk_views_equal(const pk_view *left, const pk_view *right)
{
    if (!left->type || !right->type || left->span.count != right->span.count) {
        return false;
    }
    const uint8_t *left_bytes = pk_view_readable(left);
    const uint8_t *right_bytes = left_bytes ? pk_view_readable(right) : NULL;
    if (!right_bytes) {
        return false;
    }
    size_t count = left->span.count;
    if (pk_ctype_equal(left->type, right->type)) {
        return runs_equal(left->type, count, left_bytes, left->span.stride, right_bytes, right->span.stride);
    }
    if (left->type->kind != PK_CTYPE_SCALAR || right->type->kind != PK_CTYPE_SCALAR ||
        pk_scalar_type(left->type->scalar) != pk_scalar_type(right->type->scalar)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!numbers_equal(left->type->scalar, left_bytes + i * left->span.stride, right->type->scalar,
                           right_bytes + i * right->span.stride)) {
            return false;
        }
    }
    return true;
}
