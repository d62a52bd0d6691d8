#include "core/ctype.h"

#include <stdio.h>
#include <string.h>

/* No C compiler has a three-byte integer; formats that use one never pad it. */
#define SCALAR_TYPE(ID, width, kind_of, endian)                         \
    [PK_SCALAR(ID, endian)] = {.kind = PK_CTYPE_SCALAR,                 \
                               .size = (width),                         \
                               .alignment = (width) == 3 ? 1 : (width), \
                               .has_floats = (kind_of) == PK_FLOAT,     \
                               .scalar = PK_SCALAR(ID, endian)},
#define BOTH_ORDERS(name, Name, ID, width, kind) \
    SCALAR_TYPE(ID, width, kind, PK_LITTLE) SCALAR_TYPE(ID, width, kind, PK_BIG)
static const pk_ctype scalar_types[PK_SCALAR_COUNT] = {PK_SCALAR_TYPES(BOTH_ORDERS)};

static const pk_ctype bool_type = {
    .kind = PK_CTYPE_BOOL, .size = 1, .alignment = 1, .scalar = PK_SCALAR(PK_UINT8, PK_LITTLE)};

#define INT48_TYPE(ID, endian)                                                                          \
    {                                                                                                   \
        .kind = PK_CTYPE_INT48, .size = PK_INT48_WIDTH, .alignment = 1, .scalar = PK_SCALAR(ID, endian) \
    }
static const pk_ctype int48_types[2][2] = {
    [PK_SIGNED] = {INT48_TYPE(PK_INT64, PK_LITTLE), INT48_TYPE(PK_INT64, PK_BIG)},
    [PK_UNSIGNED] = {INT48_TYPE(PK_UINT64, PK_LITTLE), INT48_TYPE(PK_UINT64, PK_BIG)},
};

const pk_ctype *pk_ctype_of_scalar(pk_scalar scalar)
{
    if (pk_scalar_width(scalar) == 1) {
        scalar = PK_SCALAR(pk_scalar_type(scalar), PK_LITTLE);
    }
    return &scalar_types[scalar];
}

const pk_ctype *pk_ctype_of_bool(void)
{
    return &bool_type;
}

const pk_ctype *pk_ctype_of_int48(pk_kind kind, pk_endian endian)
{
    return &int48_types[kind][endian];
}

static bool placed_alike(const pk_member *one, const pk_member *other)
{
    if (one->counted_by == NULL || other->counted_by == NULL
            ? one->counted_by != other->counted_by
            : strcmp(one->counted_by->name, other->counted_by->name) != 0) {
        return false;
    }
    return one->offset == other->offset && one->bit_width == other->bit_width &&
           one->bit_offset == other->bit_offset && one->bit_order == other->bit_order;
}

/* Pairs of records that were found equal. One record can occur a million times within another. */
typedef struct known_pair {
    const pk_ctype *left;
    const pk_ctype *right;
} known_pair;

#define KNOWN_PAIRS 256

static bool types_equal(const pk_ctype *left, const pk_ctype *right, known_pair *known);

static bool records_equal(const pk_ctype *left, const pk_ctype *right, known_pair *known)
{
    known_pair *pair =
        known ? &known[((uintptr_t)left * 31 + (uintptr_t)right) * UINT64_C(0x9e3779b97f4a7c15) >> 56] : NULL;
    if (pair && pair->left == left && pair->right == right) {
        return true;
    }
    if (left->is_union != right->is_union || left->member_count != right->member_count ||
        strcmp(left->name, right->name) != 0) {
        return false;
    }
    for (size_t i = 0; i < left->member_count; i++) {
        const pk_member *one = &left->members[i];
        const pk_member *other = &right->members[i];
        if (!placed_alike(one, other) || strcmp(one->name, other->name) != 0 ||
            !types_equal(one->type, other->type, known)) {
            return false;
        }
    }
    if (pair) {
        *pair = (known_pair){left, right};
    }
    return true;
}

static bool types_equal(const pk_ctype *left, const pk_ctype *right, known_pair *known)
{
    if (left == right) {
        return true;
    }
    if (left->kind != right->kind || left->size != right->size || left->alignment != right->alignment ||
        left->is_open != right->is_open) {
        return false;
    }
    switch (left->kind) {
        case PK_CTYPE_SCALAR:
        case PK_CTYPE_INT48:
            return left->scalar == right->scalar;
        case PK_CTYPE_ARRAY:
            return left->count == right->count && types_equal(left->element, right->element, known);
        case PK_CTYPE_RECORD:
            return records_equal(left, right, known);
        default:
            return true;
    }
}

bool pk_ctype_equal(const pk_ctype *left, const pk_ctype *right)
{
    if (left == right || left->weight <= KNOWN_PAIRS) {
        return types_equal(left, right, NULL);
    }
    known_pair known[KNOWN_PAIRS] = {0};
    return types_equal(left, right, known);
}

const pk_ctype *pk_ctype_innermost(const pk_ctype *type)
{
    while (type->kind == PK_CTYPE_ARRAY) {
        type = type->element;
    }
    return type;
}

const char *pk_ctype_base_name(const pk_ctype *type)
{
    switch (type->kind) {
        case PK_CTYPE_BOOL:
            return "bool";
        case PK_CTYPE_INT48:
            return pk_scalar_kind(type->scalar) == PK_SIGNED ? "int48" : "uint48";
        case PK_CTYPE_CHARS:
            return "char";
        case PK_CTYPE_CSTRING:
            return "cstring";
        case PK_CTYPE_SSTRING:
            return "sstring";
        default:
            return pk_scalar_name(type->scalar);
    }
}

static void spell_innermost(const pk_ctype *type, char *text, size_t capacity)
{
    if (type->kind == PK_CTYPE_RECORD) {
        (void)snprintf(text, capacity, "%s%s%s", type->is_union ? "union" : "struct",
                       type->name[0] != '\0' ? " " : "", type->name);
    } else {
        (void)snprintf(text, capacity, "%s%s", pk_ctype_base_name(type),
                       pk_scalar_endian(type->scalar) == PK_BIG ? "_be" : "");
    }
}

static void append_dimension(bool is_open, size_t count, char *text, size_t capacity)
{
    size_t length = strlen(text);
    (void)snprintf(text + length, capacity - length, is_open ? "[]" : "[%zu]", count);
}

void pk_ctype_spell(const pk_ctype *type, char *text, size_t capacity)
{
    spell_innermost(pk_ctype_innermost(type), text, capacity);
    for (; type->kind == PK_CTYPE_ARRAY; type = type->element) {
        append_dimension(type->is_open, type->count, text, capacity);
    }
    if (pk_ctype_is_text(type)) {
        append_dimension(type->is_open, type->size, text, capacity);
    }
}
