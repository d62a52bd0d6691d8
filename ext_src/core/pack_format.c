#include "core/pack_format.h"

/* PHP cuts a longer name. */
#define MAX_NAME_LENGTH 200

_Static_assert(sizeof(int) == 4, "the codes i and I are taken to be 32 bits wide");

#define BYTE PK_SCALAR(PK_UINT8, PK_LITTLE)

bool pk_pack_has_modifiers;

const pk_pack_code pk_pack_codes[256] = {
    ['c'] = {PK_PACK_NUMBER, PK_SCALAR(PK_INT8, PK_LITTLE)},
    ['C'] = {PK_PACK_NUMBER, BYTE},
    ['s'] = {PK_PACK_NUMBER, PK_SCALAR(PK_INT16, PK_HOST_ENDIAN)},
    ['S'] = {PK_PACK_NUMBER, PK_SCALAR(PK_UINT16, PK_HOST_ENDIAN)},
    ['v'] = {PK_PACK_NUMBER, PK_SCALAR(PK_UINT16, PK_LITTLE)},
    ['n'] = {PK_PACK_NUMBER, PK_SCALAR(PK_UINT16, PK_BIG)},
    ['i'] = {PK_PACK_NUMBER, PK_SCALAR(PK_INT32, PK_HOST_ENDIAN)},
    ['I'] = {PK_PACK_NUMBER, PK_SCALAR(PK_UINT32, PK_HOST_ENDIAN)},
    ['l'] = {PK_PACK_NUMBER, PK_SCALAR(PK_INT32, PK_HOST_ENDIAN)},
    ['L'] = {PK_PACK_NUMBER, PK_SCALAR(PK_UINT32, PK_HOST_ENDIAN)},
    ['V'] = {PK_PACK_NUMBER, PK_SCALAR(PK_UINT32, PK_LITTLE)},
    ['N'] = {PK_PACK_NUMBER, PK_SCALAR(PK_UINT32, PK_BIG)},
    ['q'] = {PK_PACK_NUMBER, PK_SCALAR(PK_INT64, PK_HOST_ENDIAN)},
    ['Q'] = {PK_PACK_NUMBER, PK_SCALAR(PK_UINT64, PK_HOST_ENDIAN)},
    ['P'] = {PK_PACK_NUMBER, PK_SCALAR(PK_UINT64, PK_LITTLE)},
    ['J'] = {PK_PACK_NUMBER, PK_SCALAR(PK_UINT64, PK_BIG)},
    ['f'] = {PK_PACK_NUMBER, PK_SCALAR(PK_FLOAT32, PK_HOST_ENDIAN)},
    ['g'] = {PK_PACK_NUMBER, PK_SCALAR(PK_FLOAT32, PK_LITTLE)},
    ['G'] = {PK_PACK_NUMBER, PK_SCALAR(PK_FLOAT32, PK_BIG)},
    ['d'] = {PK_PACK_NUMBER, PK_SCALAR(PK_FLOAT64, PK_HOST_ENDIAN)},
    ['e'] = {PK_PACK_NUMBER, PK_SCALAR(PK_FLOAT64, PK_LITTLE)},
    ['E'] = {PK_PACK_NUMBER, PK_SCALAR(PK_FLOAT64, PK_BIG)},
    ['a'] = {PK_PACK_NUL_PADDED, BYTE},
    ['A'] = {PK_PACK_SPACE_PADDED, BYTE},
    ['Z'] = {PK_PACK_NUL_TERMINATED, BYTE},
    ['x'] = {PK_PACK_SKIP, BYTE},
};

static bool read_name(const char **cursor, const char *end, pk_pack_item *item)
{
    const char *next = *cursor;
    for (; next != end && *next != '/'; next++) {
        /* PHP 8.6 may take these for a modifier that is out of place. */
        if (*next == '<' || *next == '>') {
            return false;
        }
    }
    item->name = *cursor;
    item->name_length = (size_t)(next - *cursor);
    *cursor = next == end ? end : next + 1;
    return item->name_length <= MAX_NAME_LENGTH;
}

bool pk_unpack_plan_parse(const char *format, size_t length, pk_unpack_plan *plan)
{
    plan->size = 0;
    plan->value_count = 0;
    plan->takes_rest = false;
    plan->item_count = 0;
    const char *end = format + length;
    do {
        if (plan->takes_rest || plan->item_count == PK_UNPACK_MAX_ITEMS) {
            return false;
        }
        pk_pack_item *item = &plan->items[plan->item_count++];
        if (!pk_pack_read_item(&format, item) || !read_name(&format, end, item)) {
            return false;
        }
        plan->takes_rest = item->count == PK_PACK_REST;
        if (!plan->takes_rest) {
            plan->size += item->count * pk_scalar_width(item->code.scalar);
            plan->value_count += pk_unpack_value_count(item);
        }
    } while (format != end);
    return true;
}
