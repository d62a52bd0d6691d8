/* The types that a Column can have, and their names as pyarrow prints them. */
#ifndef PK_IPC_COLUMN_TYPE_H
#define PK_IPC_COLUMN_TYPE_H

#include "core/string_table.h"
#include "ipc/format.h"

/* How values lie in Arrow's buffers. */
typedef enum pk_cell_form {
    PK_CELL_NULL,
    PK_CELL_BIT,
    PK_CELL_NUMBER,
    PK_CELL_DECIMAL,
    PK_CELL_FIXED,
    PK_CELL_OFFSETS,
    PK_CELL_VIEW,
} pk_cell_form;

typedef struct pk_cell_format {
    pk_cell_form form;
    /* Of a number. */
    pk_scalar scalar;
    /* Bytes for each row in the buffer of values, offsets or views. */
    size_t width;
} pk_cell_format;

/* A type without its free parameters. */
typedef struct pk_type_family {
    const char *name;
    pk_arrow_tag tag;
    /* Its DateUnit, TimeUnit or Precision. */
    int unit;
    pk_cell_format format;
} pk_type_family;

#define PK_MAX_ZONE_LENGTH 127
#define PK_MAX_DECIMAL_SCALE 127

typedef struct pk_column_type {
    const pk_type_family *family;
    /* Those of a dictionary are the family of its indexes; else NULL. */
    const pk_type_family *indexes;
    bool is_ordered;
    pk_cell_format format;
    int32_t precision;
    int32_t scale;
    char zone[PK_MAX_ZONE_LENGTH + 1];
} pk_column_type;

/* NULL if there is none. `width` may be 0 where the tag and the unit tell it. */
const pk_type_family *pk_find_family(pk_arrow_tag tag, int64_t unit, int64_t width, bool is_unsigned);

/* The family that holds the numbers of a typed array. */
const pk_type_family *pk_family_of_scalar(pk_scalar scalar);

pk_column_type pk_type_of_family(const pk_type_family *family);

/* Each returns false for what a Column cannot have. */
bool pk_set_fixed_width(pk_column_type *type, int64_t width);
bool pk_set_digits(pk_column_type *type, int64_t precision, int64_t scale);
bool pk_set_zone(pk_column_type *type, pk_text zone);

bool pk_type_is_utf8(const pk_column_type *type);

/* The format of what a column itself stores, which for a dictionary is indexes. */
PK_INLINE pk_cell_format pk_stored_format(const pk_column_type *type)
{
    return type->indexes ? type->indexes->format : type->format;
}

/* The type of its values, if it is a dictionary. */
PK_INLINE pk_column_type pk_plain_type(pk_column_type type)
{
    type.indexes = NULL;
    type.is_ordered = false;
    return type;
}

#define PK_TYPE_NAME_SIZE (PK_MAX_ZONE_LENGTH + 100)

/* Returns `name`. */
const char *pk_spell_column_type(const pk_column_type *type, char name[PK_TYPE_NAME_SIZE]);
bool pk_parse_column_type(const char *name, pk_column_type *type);

bool pk_column_types_are_equal(const pk_column_type *left, const pk_column_type *right);

#endif
