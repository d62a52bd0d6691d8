/*
 * The formats of PHP's pack() and unpack(), as far as we run them ourselves: numbers, the strings a, A
 * and Z, and the padding x. Whatever is refused here is left to PHP, which may well accept it.
 */
#ifndef PK_CORE_PACK_FORMAT_H
#define PK_CORE_PACK_FORMAT_H

#include "core/scalar.h"

#define PK_PACK_MAX_COUNT ((size_t)1 << 20)
#define PK_UNPACK_MAX_ITEMS 64

/* The count `*`. */
#define PK_PACK_REST SIZE_MAX

typedef enum pk_pack_kind {
    PK_PACK_UNKNOWN,
    PK_PACK_NUMBER,
    PK_PACK_NUL_PADDED,     /* a */
    PK_PACK_SPACE_PADDED,   /* A */
    PK_PACK_NUL_TERMINATED, /* Z */
    PK_PACK_SKIP,           /* x */
} pk_pack_kind;

typedef struct pk_pack_code {
    uint8_t kind;
    pk_scalar scalar; /* a byte, unless it is a number's code */
} pk_pack_code;

extern const pk_pack_code pk_pack_codes[256];

typedef struct pk_pack_item {
    pk_pack_code code;
    size_t count;
    /* For unpack(); it points into the format. */
    const char *name;
    size_t name_length;
} pk_pack_item;

/* Whether `<` or `>` after a code gives its byte order, as since PHP 8.6. Set once, at start-up. */
extern bool pk_pack_has_modifiers;

/* The other codes have an order of their own, or none. */
PK_INLINE bool pk_pack_takes_modifier(char code)
{
    return code == 's' || code == 'S' || code == 'l' || code == 'L' || code == 'q' || code == 'Q' ||
           code == 'f' || code == 'd';
}

/* Reads a code with any modifier. The format must end in a NUL, as PHP's strings do. */
PK_INLINE pk_pack_code pk_pack_read_code(const char **cursor)
{
    const char *start = (*cursor)++;
    pk_pack_code code = pk_pack_codes[(uint8_t)start[0]];
    if (code.kind != PK_PACK_UNKNOWN && PK_UNLIKELY(start[1] == '<' || start[1] == '>') &&
        pk_pack_has_modifiers && pk_pack_takes_modifier(start[0])) {
        code.scalar = PK_SCALAR(pk_scalar_type(code.scalar), start[1] == '<' ? PK_LITTLE : PK_BIG);
        (*cursor)++;
    }
    return code;
}

PK_INLINE pk_pack_code pk_pack_first_code(const char *format)
{
    return pk_pack_read_code(&format);
}

/* Reads a code and its count. */
PK_INLINE bool pk_pack_read_item(const char **cursor, pk_pack_item *item)
{
    const char *next = *cursor;
    item->code = pk_pack_read_code(&next);
    if (item->code.kind == PK_PACK_UNKNOWN) {
        return false;
    }
    item->count = 1;
    if (*next == '*') {
        item->count = PK_PACK_REST;
        *cursor = next + 1;
        return item->code.kind != PK_PACK_SKIP;
    }
    if (*next >= '0' && *next <= '9') {
        for (item->count = 0; *next >= '0' && *next <= '9' && item->count <= PK_PACK_MAX_COUNT; next++) {
            item->count = item->count * 10 + (size_t)(*next - '0');
        }
    }
    *cursor = next;
    return item->count != 0 && item->count <= PK_PACK_MAX_COUNT;
}

/* How many values unpack() makes of an item with a fixed count. */
PK_INLINE size_t pk_unpack_value_count(const pk_pack_item *item)
{
    return item->code.kind == PK_PACK_NUMBER ? item->count : item->code.kind != PK_PACK_SKIP;
}

/*
 * The key of an item's value is the item's name and then this number, which starts at 1 in each item. It is
 * 0 for a lone value with a name, whose key is that name alone.
 */
PK_INLINE size_t pk_unpack_key_number(const pk_pack_item *item, size_t index)
{
    bool is_lone = item->code.kind != PK_PACK_NUMBER || item->count == 1;
    return is_lone && item->name_length != 0 ? 0 : index + 1;
}

typedef struct pk_unpack_plan {
    /* Of the items with a fixed count. Only the last can take the rest. */
    size_t size;
    size_t value_count;
    bool takes_rest;
    size_t item_count;
    pk_pack_item items[PK_UNPACK_MAX_ITEMS];
} pk_unpack_plan;

bool pk_unpack_plan_parse(const char *format, size_t length, pk_unpack_plan *plan);

/* Whether the result is numbers of one type under the keys 1, 2, 3 and so on. */
PK_INLINE bool pk_unpack_plan_is_list(const pk_unpack_plan *plan)
{
    return plan->item_count == 1 && plan->items[0].code.kind == PK_PACK_NUMBER &&
           plan->items[0].name_length == 0;
}

#endif
