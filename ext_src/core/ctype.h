/*
 * Data types after layout: sizes, offsets and byte orders are final, and typedefs, enums and
 * pointers have become the integers that they are stored as. Types never change once built.
 *
 * Readers of untrusted bytes rely on these guarantees, whoever built the type:
 *   - no size passes PK_MAX_SIZE, and every member lies within its record;
 *   - an array's size is its count times its element's size;
 *   - types nest at most PK_CTYPE_MAX_DEPTH deep, and never in a cycle;
 *   - a record expands to at most PK_CTYPE_MAX_WEIGHT members, counting an array's element once
 *     (or `count` times, if it takes no bytes), so that a walk over a value always ends;
 *   - a flexible array is a member, never an element, and its elements take at least one byte;
 *   - a member's name is valid UTF-8 without NUL, not empty, and unique within its record;
 *   - no name is longer than PK_CTYPE_MAX_NAME bytes, and a record's name is a C identifier or empty;
 *   - an alignment is a power of two that divides the size.
 *
 * builder.c is the one place that enforces them.
 */
#ifndef PK_CORE_CTYPE_H
#define PK_CORE_CTYPE_H

#include "core/scalar.h"

#define PK_CTYPE_MAX_DEPTH 64
#define PK_CTYPE_MAX_WEIGHT ((size_t)1 << 20)
#define PK_CTYPE_MAX_NAME 255
#define PK_INT48_WIDTH 6

typedef enum pk_ctype_kind {
    PK_CTYPE_SCALAR,
    PK_CTYPE_BOOL,
    PK_CTYPE_INT48,   /* no scalar, since it has no typed array and no kernels */
    PK_CTYPE_CHARS,   /* char[N]: all N bytes */
    PK_CTYPE_CSTRING, /* cstring[N]: the bytes before the first NUL */
    PK_CTYPE_SSTRING, /* sstring[N]: the bytes before the trailing spaces */
    PK_CTYPE_ARRAY,
    PK_CTYPE_RECORD,
} pk_ctype_kind;

typedef struct pk_ctype pk_ctype;

typedef struct pk_member {
    const char *name;
    const pk_ctype *type;
    size_t offset;

    /*
     * A bit-field has a width of 1 to 64, and an integer or bool type that gives only its sign. It starts
     * 0 to 7 bits into the byte at `offset`, counted from the lowest bit, or from the highest if big-endian.
     */
    uint8_t bit_width;
    uint8_t bit_offset;
    pk_endian bit_order;

    /* For a flexible array: the integer member of the same record that holds its count, or NULL. */
    const struct pk_member *counted_by;
} pk_member;

struct pk_ctype {
    pk_ctype_kind kind;
    size_t size;
    size_t alignment;
    /* A flexible array or string, whose size and count are 0, or a record with a member that is open. */
    bool is_open;

    /* One-byte types are always PK_LITTLE. An int48 has the 64-bit scalar of its sign and byte order. */
    pk_scalar scalar;

    /* An array. */
    const pk_ctype *element;
    size_t count;

    /* A record: a struct or a union. */
    const char *name; /* its tag, else its first typedef name, else "" */
    bool is_union;
    bool has_bit_fields; /* unnamed ones too, which are no members; known only from C source */
    /* Those of an anonymous struct or union are among them. */
    const pk_member *members;
    size_t member_count;

    /* What counts against PK_CTYPE_MAX_DEPTH and PK_CTYPE_MAX_WEIGHT. Both are 0 for a scalar. */
    uint32_t depth;
    uint32_t weight;

    /*
     * How many values within it a walk visits; and how many more for each byte past `size`, if it is open.
     * Members of a union share their bytes, so the size does not bound these.
     */
    float inner_values;
    float values_per_extra_byte;
    bool has_floats;
    bool has_text;
};

/* The bytes that a member touches, the tail of an open one aside. */
PK_INLINE size_t pk_member_size(const pk_member *member)
{
    return member->bit_width != 0 ? ((size_t)member->bit_offset + member->bit_width + 7) / 8
                                  : member->type->size;
}

PK_INLINE bool pk_ctype_is_uint64(const pk_ctype *type)
{
    return type->kind == PK_CTYPE_SCALAR && pk_scalar_type(type->scalar) == PK_UINT64;
}

PK_INLINE bool pk_ctype_is_text(const pk_ctype *type)
{
    return type->kind == PK_CTYPE_CHARS || type->kind == PK_CTYPE_CSTRING || type->kind == PK_CTYPE_SSTRING;
}

PK_INLINE bool pk_ctype_is_integer(const pk_ctype *type)
{
    return type->kind == PK_CTYPE_INT48 ||
           (type->kind == PK_CTYPE_SCALAR && pk_scalar_is_integer(type->scalar));
}

/* The shared type of a scalar. It lives as long as the process. */
const pk_ctype *pk_ctype_of_scalar(pk_scalar scalar);

/* The shared type of a bool. */
const pk_ctype *pk_ctype_of_bool(void);

/* The shared type of a 48-bit integer, which is PK_SIGNED or PK_UNSIGNED. */
const pk_ctype *pk_ctype_of_int48(pk_kind kind, pk_endian endian);

/* The name of a number without its byte order, of a bool, or of text without its size. Stored layouts use it.
 */
const char *pk_ctype_base_name(const pk_ctype *type);

/* What is left of a type without its array dimensions. A string is not an array here. */
const pk_ctype *pk_ctype_innermost(const pk_ctype *type);

/* Whether two types have the same names, shapes, offsets and byte orders throughout. */
bool pk_ctype_equal(const pk_ctype *left, const pk_ctype *right);

/*
 * Spells a type as "uint32", "uint16_be", "bool", "char[20]", "cstring[8]", "int16[2][3]", "uint32[]",
 * "struct Point[4]", "union Value" or, without a name, "struct". The result is cut to fit, and always
 * ends in a NUL, so `capacity` must not be 0.
 */
void pk_ctype_spell(const pk_ctype *type, char *text, size_t capacity);

#endif
