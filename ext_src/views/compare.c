#include "views/codec.h"

#include "core/access.h"
#include "engine/stack.h"
#include "layouts/member.h"

static bool numbers_equal(pk_scalar left_scalar, const uint8_t *left, pk_scalar right_scalar,
                          const uint8_t *right)
{
    if (pk_scalar_kind(left_scalar) == PK_FLOAT) {
        return pk_load_float(left_scalar, left) == pk_load_float(right_scalar, right);
    }
    return pk_load_int(left_scalar, left) == pk_load_int(right_scalar, right);
}

/* A value's bytes, and its room if it is an open record. */
typedef struct side {
    const uint8_t *at;
    size_t room;
} side;

static bool values_equal(const pk_ctype *type, side left, side right);

static bool runs_equal(const pk_ctype *element, size_t count, const uint8_t *left, size_t left_stride,
                       const uint8_t *right, size_t right_stride)
{
    bool is_integer = element->kind == PK_CTYPE_SCALAR && pk_scalar_kind(element->scalar) != PK_FLOAT;
    if (is_integer && left_stride == element->size && right_stride == element->size) {
        return memcmp(left, right, count * element->size) == 0;
    }
    for (size_t i = 0; i < count; i++) {
        if (!values_equal(element, (side){left + i * left_stride, element->size},
                          (side){right + i * right_stride, element->size})) {
            return false;
        }
    }
    return true;
}

static bool members_equal(const pk_ctype *record, const pk_member *member, side left, side right)
{
    if (member->bit_width != 0) {
        return pk_member_load_int(member, left.at) == pk_member_load_int(member, right.at);
    }
    pk_ctype scratch[2];
    const pk_ctype *left_type = pk_member_type(record, member, left.at, left.room, &scratch[0]);
    const pk_ctype *right_type =
        left_type ? pk_member_type(record, member, right.at, right.room, &scratch[1]) : NULL;
    return right_type && left_type->size == right_type->size &&
           values_equal(left_type, (side){left.at + member->offset, pk_member_room(member, left.room)},
                        (side){right.at + member->offset, pk_member_room(member, right.room)});
}

static bool values_equal(const pk_ctype *type, side left, side right)
{
    if (!pk_require_stack_for(type)) {
        return false;
    }
    switch (type->kind) {
        case PK_CTYPE_SCALAR:
            return numbers_equal(type->scalar, left.at, type->scalar, right.at);
        case PK_CTYPE_BOOL:
            return (*left.at != 0) == (*right.at != 0);
        case PK_CTYPE_INT48:
        case PK_CTYPE_CHARS:
        case PK_CTYPE_SSTRING:
            return memcmp(left.at, right.at, type->size) == 0;
        case PK_CTYPE_CSTRING:
            return strncmp((const char *)left.at, (const char *)right.at, type->size) == 0;
        case PK_CTYPE_ARRAY:
            return runs_equal(type->element, type->count, left.at, type->element->size, right.at,
                              type->element->size);
        case PK_CTYPE_RECORD:
            break;
    }
    for (size_t i = 0; i < type->member_count; i++) {
        if (!members_equal(type, &type->members[i], left, right)) {
            return false;
        }
    }
    return true;
}

/* Equal bytes are equal values, except that NaN equals nothing. */
static bool have_same_bytes(const pk_view *left, const uint8_t *left_bytes, const pk_view *right,
                            const uint8_t *right_bytes)
{
    const pk_ctype *type = left->type;
    return !type->has_floats && !type->is_open && pk_span_is_contiguous(&left->span, type->size) &&
           pk_span_is_contiguous(&right->span, type->size) &&
           memcmp(left_bytes, right_bytes, left->span.count * type->size) == 0;
}

bool pk_views_equal(const pk_view *left, const pk_view *right)
{
    if (!left->type || !right->type || left->span.count != right->span.count ||
        !pk_require_stack_for(left->type)) {
        return false;
    }
    const uint8_t *left_bytes = pk_view_readable(left);
    const uint8_t *right_bytes = left_bytes ? pk_view_readable(right) : NULL;
    if (!right_bytes) {
        return false;
    }
    size_t count = left->span.count;
    if (pk_ctype_equal(left->type, right->type)) {
        if (left->type->weight != 0 && have_same_bytes(left, left_bytes, right, right_bytes)) {
            return true;
        }
        if (!pk_require_walkable(left->type, count, left->span.stride)) {
            return false;
        }
        return left->type->is_open && count == 1
                   ? values_equal(left->type, (side){left_bytes, left->span.stride},
                                  (side){right_bytes, right->span.stride})
                   : runs_equal(left->type, count, left_bytes, left->span.stride, right_bytes,
                                right->span.stride);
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
