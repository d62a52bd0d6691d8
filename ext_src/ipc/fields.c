#include "ipc/fields.h"

#include <stdio.h>

#define MAX_DEPTH 64
/* Beside its name. No field that has a table of its own takes less than a quarter of this. */
#define COST_OF_A_FIELD 48

static const struct {
    const char *name;
    uint8_t buffers;
} kinds[PK_ARROW_TAG_LIMIT] = {
    [PK_ARROW_NULL] = {"null", 0},
    [PK_ARROW_INT] = {"int", 2},
    [PK_ARROW_FLOAT] = {"float", 2},
    [PK_ARROW_BINARY] = {"binary", 3},
    [PK_ARROW_UTF8] = {"string", 3},
    [PK_ARROW_BOOL] = {"bool", 2},
    [PK_ARROW_DECIMAL] = {"decimal", 2},
    [PK_ARROW_DATE] = {"date", 2},
    [PK_ARROW_TIME] = {"time", 2},
    [PK_ARROW_TIMESTAMP] = {"timestamp", 2},
    [PK_ARROW_INTERVAL] = {"interval", 2},
    [PK_ARROW_LIST] = {"list", 2},
    [PK_ARROW_STRUCT] = {"struct", 1},
    [PK_ARROW_UNION] = {"union", 1},
    [PK_ARROW_FIXED_SIZE_BINARY] = {"fixed_size_binary", 2},
    [PK_ARROW_FIXED_SIZE_LIST] = {"fixed_size_list", 1},
    [PK_ARROW_MAP] = {"map", 2},
    [PK_ARROW_DURATION] = {"duration", 2},
    [PK_ARROW_LARGE_BINARY] = {"large_binary", 3},
    [PK_ARROW_LARGE_UTF8] = {"large_string", 3},
    [PK_ARROW_LARGE_LIST] = {"large_list", 2},
    [PK_ARROW_RUN_END_ENCODED] = {"run_end_encoded", 0},
    [PK_ARROW_BINARY_VIEW] = {"binary_view", 2},
    [PK_ARROW_UTF8_VIEW] = {"string_view", 2},
    [PK_ARROW_LIST_VIEW] = {"list_view", 3},
    [PK_ARROW_LARGE_LIST_VIEW] = {"large_list_view", 3},
};

/* 0 if it is unknown. */
static pk_arrow_tag tag_of(pk_flat_table field)
{
    int64_t tag = pk_flat_number(field, PK_FIELD_TYPE_TAG, 1, 0);
    return (pk_arrow_tag)(tag > 0 && tag < PK_ARROW_TAG_LIMIT ? tag : 0);
}

static bool measure(pk_ipc_input *input, pk_flat_table field, size_t *budget, pk_ipc_share *share, int depth)
{
    size_t cost = COST_OF_A_FIELD + pk_flat_text(field, PK_FIELD_NAME).length;
    if (cost > *budget) {
        return pk_ipc_refuse(input, "it is damaged: its fields overlap");
    }
    if (depth > MAX_DEPTH) {
        return pk_ipc_refuse(input, "its fields are nested more than %d deep", MAX_DEPTH);
    }
    *budget -= cost;
    share->nodes++;
    if (pk_flat_child(field, PK_FIELD_DICTIONARY).position != 0) {
        share->buffers += kinds[PK_ARROW_INT].buffers;
        return true;
    }
    pk_arrow_tag tag = tag_of(field);
    bool is_dense_union =
        tag == PK_ARROW_UNION && pk_flat_number(pk_flat_child(field, PK_FIELD_TYPE), 0, 2, 0) != 0;
    share->buffers += kinds[tag].buffers + is_dense_union;
    share->views += tag == PK_ARROW_BINARY_VIEW || tag == PK_ARROW_UTF8_VIEW;
    share->unions += tag == PK_ARROW_UNION;
    pk_flat_vector children = pk_flat_list(field, PK_FIELD_CHILDREN, PK_FLAT_OFFSET_SIZE);
    for (size_t i = 0; i < children.count; i++) {
        if (!measure(input, pk_flat_table_at(children, i), budget, share, depth + 1)) {
            return false;
        }
    }
    return tag != 0;
}

bool pk_measure_field(pk_ipc_input *input, pk_flat_table field, size_t *budget, pk_ipc_share *share)
{
    return measure(input, field, budget, share, 0) && pk_ipc_is_sound(input);
}

/* A width that no type has, unless the bits make whole bytes. */
static int64_t width_of(int64_t bits)
{
    return bits > 0 && bits % 8 == 0 ? bits / 8 : -1;
}

/* The fields of each type's table are numbered as in Schema.fbs, and have its defaults. */
static const pk_type_family *family_of(pk_arrow_tag tag, pk_flat_table details)
{
    switch (tag) {
        case PK_ARROW_INT:
            return pk_find_family(tag, 0, width_of(pk_flat_number(details, 0, 4, 0)),
                                  pk_flat_number(details, 1, 1, 0) == 0);
        case PK_ARROW_DECIMAL:
            return pk_find_family(tag, 0, width_of(pk_flat_number(details, 2, 4, 128)), false);
        case PK_ARROW_TIME:
            return pk_find_family(tag, pk_flat_number(details, 0, 2, 1),
                                  width_of(pk_flat_number(details, 1, 4, 32)), false);
        case PK_ARROW_FLOAT:
        case PK_ARROW_TIMESTAMP:
            return pk_find_family(tag, pk_flat_number(details, 0, 2, 0), 0, false);
        case PK_ARROW_DATE:
        case PK_ARROW_DURATION:
            return pk_find_family(tag, pk_flat_number(details, 0, 2, 1), 0, false);
        default:
            return pk_find_family(tag, 0, 0, false);
    }
}

static bool read_parameters(pk_flat_table details, pk_column_type *type)
{
    switch (type->family->tag) {
        case PK_ARROW_FIXED_SIZE_BINARY:
            return pk_set_fixed_width(type, pk_flat_number(details, 0, 4, 0));
        case PK_ARROW_DECIMAL:
            return pk_set_digits(type, pk_flat_number(details, 0, 4, 0), pk_flat_number(details, 1, 4, 0));
        case PK_ARROW_TIMESTAMP:
            return pk_set_zone(type, pk_flat_text(details, 1));
        default:
            return true;
    }
}

static bool read_encoding(pk_flat_table encoding, pk_column_type *type)
{
    if (encoding.position == 0) {
        return true;
    }
    pk_flat_table indexes = pk_flat_child(encoding, PK_ENCODING_INDEX_TYPE);
    type->indexes =
        indexes.position != 0 ? family_of(PK_ARROW_INT, indexes) : pk_find_family(PK_ARROW_INT, 0, 4, false);
    type->is_ordered = pk_flat_number(encoding, PK_ENCODING_IS_ORDERED, 1, 0) != 0;
    return type->indexes != NULL;
}

bool pk_read_field_type(pk_ipc_input *input, pk_flat_table field, pk_column_type *type)
{
    pk_arrow_tag tag = tag_of(field);
    pk_flat_table details = pk_flat_child(field, PK_FIELD_TYPE);
    const pk_type_family *family = family_of(tag, details);
    if (family) {
        *type = pk_type_of_family(family);
    }
    if (family && read_parameters(details, type) &&
        read_encoding(pk_flat_child(field, PK_FIELD_DICTIONARY), type) &&
        pk_flat_list(field, PK_FIELD_CHILDREN, PK_FLAT_OFFSET_SIZE).count == 0) {
        return pk_ipc_is_sound(input);
    }
    char bits[16] = "";
    if (tag == PK_ARROW_INT) {
        (void)snprintf(bits, sizeof(bits), "%d", (int)pk_flat_number(details, 0, 4, 0));
    }
    pk_text name = pk_flat_text(field, PK_FIELD_NAME);
    return pk_ipc_refuse(input,
                         "column \"%.*s\" has the type %s%s%s, which is not supported. To read other columns "
                         "without it, pass their names",
                         PK_SHOWN_NAME(name), tag != 0 ? kinds[tag].name : "of a later Arrow", bits,
                         family ? " with unusual parameters" : "");
}
