#include "ipc/column_type.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/utf8.h"

// clang-format off
#define NUMBER(type, width) {PK_CELL_NUMBER, PK_SCALAR(type, PK_LITTLE), width}
#define INT32 NUMBER(PK_INT32, 4)
#define INT64 NUMBER(PK_INT64, 8)

/* Where a type has two names, pyarrow prints the first. */
static const pk_type_family families[] = {
    {"null", PK_ARROW_NULL, 0, {PK_CELL_NULL, 0, 0}},
    {"bool", PK_ARROW_BOOL, 0, {PK_CELL_BIT, 0, 0}},
    {"int8", PK_ARROW_INT, 0, NUMBER(PK_INT8, 1)},
    {"int16", PK_ARROW_INT, 0, NUMBER(PK_INT16, 2)},
    {"int32", PK_ARROW_INT, 0, INT32},
    {"int64", PK_ARROW_INT, 0, INT64},
    {"uint8", PK_ARROW_INT, 0, NUMBER(PK_UINT8, 1)},
    {"uint16", PK_ARROW_INT, 0, NUMBER(PK_UINT16, 2)},
    {"uint32", PK_ARROW_INT, 0, NUMBER(PK_UINT32, 4)},
    {"uint64", PK_ARROW_INT, 0, NUMBER(PK_UINT64, 8)},
    {"halffloat", PK_ARROW_FLOAT, 0, NUMBER(PK_FLOAT16, 2)},
    {"float16", PK_ARROW_FLOAT, 0, NUMBER(PK_FLOAT16, 2)},
    {"float", PK_ARROW_FLOAT, 1, NUMBER(PK_FLOAT32, 4)},
    {"float32", PK_ARROW_FLOAT, 1, NUMBER(PK_FLOAT32, 4)},
    {"double", PK_ARROW_FLOAT, 2, NUMBER(PK_FLOAT64, 8)},
    {"float64", PK_ARROW_FLOAT, 2, NUMBER(PK_FLOAT64, 8)},
    {"string", PK_ARROW_UTF8, 0, {PK_CELL_OFFSETS, 0, 4}},
    {"large_string", PK_ARROW_LARGE_UTF8, 0, {PK_CELL_OFFSETS, 0, 8}},
    {"string_view", PK_ARROW_UTF8_VIEW, 0, {PK_CELL_VIEW, 0, PK_ARROW_VIEW_SIZE}},
    {"binary", PK_ARROW_BINARY, 0, {PK_CELL_OFFSETS, 0, 4}},
    {"large_binary", PK_ARROW_LARGE_BINARY, 0, {PK_CELL_OFFSETS, 0, 8}},
    {"binary_view", PK_ARROW_BINARY_VIEW, 0, {PK_CELL_VIEW, 0, PK_ARROW_VIEW_SIZE}},
    {"fixed_size_binary", PK_ARROW_FIXED_SIZE_BINARY, 0, {PK_CELL_FIXED, 0, 0}},
    {"date32[day]", PK_ARROW_DATE, 0, INT32},
    {"date32", PK_ARROW_DATE, 0, INT32},
    {"date64[ms]", PK_ARROW_DATE, 1, INT64},
    {"date64", PK_ARROW_DATE, 1, INT64},
    {"time32[s]", PK_ARROW_TIME, 0, INT32},
    {"time32[ms]", PK_ARROW_TIME, 1, INT32},
    {"time64[us]", PK_ARROW_TIME, 2, INT64},
    {"time64[ns]", PK_ARROW_TIME, 3, INT64},
    {"timestamp[s]", PK_ARROW_TIMESTAMP, 0, INT64},
    {"timestamp[ms]", PK_ARROW_TIMESTAMP, 1, INT64},
    {"timestamp[us]", PK_ARROW_TIMESTAMP, 2, INT64},
    {"timestamp[ns]", PK_ARROW_TIMESTAMP, 3, INT64},
    {"duration[s]", PK_ARROW_DURATION, 0, INT64},
    {"duration[ms]", PK_ARROW_DURATION, 1, INT64},
    {"duration[us]", PK_ARROW_DURATION, 2, INT64},
    {"duration[ns]", PK_ARROW_DURATION, 3, INT64},
    {"decimal32", PK_ARROW_DECIMAL, 0, {PK_CELL_DECIMAL, 0, 4}},
    {"decimal64", PK_ARROW_DECIMAL, 0, {PK_CELL_DECIMAL, 0, 8}},
    {"decimal128", PK_ARROW_DECIMAL, 0, {PK_CELL_DECIMAL, 0, 16}},
    {"decimal256", PK_ARROW_DECIMAL, 0, {PK_CELL_DECIMAL, 0, 32}},
};
// clang-format on

const pk_type_family *pk_find_family(pk_arrow_tag tag, int64_t unit, int64_t width, bool is_unsigned)
{
    for (const pk_type_family *family = families; family != families + PK_COUNT_OF(families); family++) {
        if (family->tag == tag && family->unit == unit &&
            (width == 0 || family->format.width == (size_t)width) &&
            (pk_scalar_kind(family->format.scalar) == PK_UNSIGNED) == is_unsigned) {
            return family;
        }
    }
    return NULL;
}

const pk_type_family *pk_family_of_scalar(pk_scalar scalar)
{
    int64_t width = (int64_t)pk_scalar_width(scalar);
    return pk_scalar_is_integer(scalar) ? pk_find_family(PK_ARROW_INT, 0, width == 3 ? 4 : width,
                                                         pk_scalar_kind(scalar) == PK_UNSIGNED)
                                        : pk_find_family(PK_ARROW_FLOAT, width / 4, width, false);
}

pk_column_type pk_type_of_family(const pk_type_family *family)
{
    return (pk_column_type){.family = family, .format = family->format};
}

bool pk_set_fixed_width(pk_column_type *type, int64_t width)
{
    type->format.width = (size_t)width;
    return width >= 0 && width <= INT32_MAX;
}

bool pk_set_digits(pk_column_type *type, int64_t precision, int64_t scale)
{
    /* That is 9, 18, 38 or 76. */
    int64_t most = (int64_t)type->format.width * 19 / 8 - (type->format.width == 8);
    type->precision = (int32_t)precision;
    type->scale = (int32_t)scale;
    return precision >= 1 && precision <= most && scale >= -PK_MAX_DECIMAL_SCALE &&
           scale <= PK_MAX_DECIMAL_SCALE;
}

bool pk_set_zone(pk_column_type *type, pk_text zone)
{
    if (zone.length > PK_MAX_ZONE_LENGTH) {
        return false;
    }
    memcpy(type->zone, zone.bytes, zone.length);
    type->zone[zone.length] = '\0';
    return strlen(type->zone) == zone.length && pk_utf8_is_valid((const uint8_t *)type->zone, zone.length);
}

bool pk_type_is_utf8(const pk_column_type *type)
{
    pk_arrow_tag tag = type->family->tag;
    return tag == PK_ARROW_UTF8 || tag == PK_ARROW_LARGE_UTF8 || tag == PK_ARROW_UTF8_VIEW;
}

const char *pk_spell_column_type(const pk_column_type *type, char name[PK_TYPE_NAME_SIZE])
{
    const char *family = type->family->name;
    char values[PK_MAX_ZONE_LENGTH + 32];
    if (type->format.form == PK_CELL_FIXED) {
        (void)snprintf(values, sizeof(values), "%s[%d]", family, (int)type->format.width);
    } else if (type->format.form == PK_CELL_DECIMAL) {
        (void)snprintf(values, sizeof(values), "%s(%d, %d)", family, type->precision, type->scale);
    } else if (type->zone[0] != '\0') {
        (void)snprintf(values, sizeof(values), "%.*s, tz=%s]", (int)strlen(family) - 1, family, type->zone);
    } else {
        memcpy(values, family, strlen(family) + 1);
    }
    if (!type->indexes) {
        return memcpy(name, values, strlen(values) + 1);
    }
    (void)snprintf(name, PK_TYPE_NAME_SIZE, "dictionary<values=%s, indices=%s, ordered=%d>", values,
                   type->indexes->name, type->is_ordered);
    return name;
}

/* Passes over `word`, and over the spaces after a comma, which people leave out. */
static bool skip(const char **text, const char *word)
{
    const char *at = *text;
    for (; *word != '\0'; word++) {
        if (*at == *word) {
            at++;
        } else if (*word != ' ') {
            return false;
        }
    }
    *text = at;
    return true;
}

static bool read_number(const char **text, int64_t *number)
{
    char *end;
    *number = strtoll(*text, &end, 10);
    bool has_digits = end != *text;
    *text = end;
    return has_digits;
}

static bool read_parameters(const char **text, pk_column_type *type)
{
    int64_t first;
    int64_t second;
    if (type->format.form == PK_CELL_FIXED) {
        return skip(text, "[") && read_number(text, &first) && skip(text, "]") &&
               pk_set_fixed_width(type, first);
    }
    if (type->format.form == PK_CELL_DECIMAL) {
        return skip(text, "(") && read_number(text, &first) && skip(text, ",") &&
               read_number(text, &second) && skip(text, ")") && pk_set_digits(type, first, second);
    }
    return **text == '\0' || **text == ',' || **text == '>';
}

/* The zone stands before the bracket that ends the family's name. */
static bool read_with_zone(const char **text, pk_column_type *type)
{
    size_t length = strlen(type->family->name) - 1;
    if (type->family->tag != PK_ARROW_TIMESTAMP || strncmp(*text, type->family->name, length) != 0) {
        return false;
    }
    const char *zone = *text + length;
    const char *end = skip(&zone, ", tz=") ? strrchr(zone, ']') : NULL;
    *text = end ? end + 1 : *text;
    return end && pk_set_zone(type, (pk_text){(const uint8_t *)zone, (size_t)(end - zone)});
}

static bool read_plain_type(const char **text, pk_column_type *type)
{
    for (const pk_type_family *family = families; family != families + PK_COUNT_OF(families); family++) {
        const char *at = *text;
        *type = pk_type_of_family(pk_find_family(family->tag, family->unit, (int64_t)family->format.width,
                                                 pk_scalar_kind(family->format.scalar) == PK_UNSIGNED));
        if (skip(&at, family->name) ? read_parameters(&at, type) : read_with_zone(&at, type)) {
            *text = at;
            return true;
        }
    }
    return false;
}

bool pk_parse_column_type(const char *name, pk_column_type *type)
{
    if (!skip(&name, "dictionary<values=")) {
        return read_plain_type(&name, type) && *name == '\0';
    }
    pk_column_type indexes;
    if (!read_plain_type(&name, type) || !skip(&name, ", indices=") || !read_plain_type(&name, &indexes) ||
        indexes.family->tag != PK_ARROW_INT) {
        return false;
    }
    type->indexes = indexes.family;
    type->is_ordered = skip(&name, ", ordered=1>");
    return (type->is_ordered || skip(&name, ", ordered=0>") || skip(&name, ">")) && *name == '\0';
}

bool pk_column_types_are_equal(const pk_column_type *left, const pk_column_type *right)
{
    return left->family == right->family && left->indexes == right->indexes &&
           left->is_ordered == right->is_ordered && left->format.width == right->format.width &&
           left->precision == right->precision && left->scale == right->scale &&
           strcmp(left->zone, right->zone) == 0;
}
