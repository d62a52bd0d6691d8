/*
 * Types as C declares them, before layout. Each type exists once in its table, so two types are the
 * same exactly if their addresses are. All of it lives in scratch memory.
 */
#ifndef PK_CDECL_DECLARED_H
#define PK_CDECL_DECLARED_H

#include "cdecl/ctype.h"
#include "cdecl/map.h"

typedef enum pk_declared_kind {
    PK_DECLARED_VOID,
    PK_DECLARED_BOOL,
    PK_DECLARED_CHAR,    /* plain char, whose arrays are strings */
    PK_DECLARED_CSTRING, /* has a size only as an array */
    PK_DECLARED_NUMBER,
    PK_DECLARED_POINTER,
    PK_DECLARED_ARRAY,
    PK_DECLARED_OPEN_ARRAY, /* T[] */
    PK_DECLARED_FUNCTION,
    PK_DECLARED_RECORD,
} pk_declared_kind;

/* What tells apart numbers of one width and sign. */
typedef enum pk_number_variant {
    PK_NUMBER_PLAIN,
    PK_NUMBER_LONG_LONG,
    PK_NUMBER_LITTLE, /* keeps its byte order in any record */
    PK_NUMBER_BIG,
} pk_number_variant;

/* A type without parts. Only a number has more than a kind. */
typedef struct pk_basic {
    pk_declared_kind kind;
    pk_type number;
    pk_number_variant variant;
} pk_basic;

enum {
    PK_QUALIFIER_CONST = 1,
    PK_QUALIFIER_VOLATILE = 2,
    PK_QUALIFIER_RESTRICT = 4,
};

typedef struct pk_declared pk_declared;

/* The qualifiers of an array's elements stand on the array. */
typedef struct pk_qualified {
    pk_declared *type;
    unsigned qualifiers;
} pk_qualified;

/* The attributes of a record or a member that bear on layout. */
typedef struct pk_attributes {
    bool is_packed;
} pk_attributes;

typedef struct pk_declared_member {
    pk_slice name;
    pk_place place;
    const pk_declared *type;
    pk_attributes attributes;
} pk_declared_member;

typedef enum pk_record_state {
    PK_RECORD_MENTIONED,
    PK_RECORD_OPEN, /* its members are being read */
    PK_RECORD_DEFINED,
} pk_record_state;

typedef struct pk_declared_record {
    pk_slice name;
    bool is_union;
    pk_record_state state;
    pk_endian endian;
    pk_attributes attributes;
    pk_declared_member *members;
    size_t member_count;
} pk_declared_record;

typedef struct pk_parameter {
    pk_slice name; /* may be empty */
    pk_declared *type;
} pk_parameter;

typedef struct pk_parameters {
    pk_parameter *items;
    size_t count;
    bool is_variadic;
    bool is_unspecified; /* () rather than (void) */
} pk_parameters;

struct pk_declared {
    pk_declared_kind kind;
    pk_place place;

    pk_type number;
    pk_number_variant variant;
    pk_qualified target; /* what is pointed at, repeated or returned */
    size_t count;
    pk_declared_record *record;

    /* For the layout pass: the next type in its queue, and the result for a record of each byte order. */
    pk_declared *next_complete;
    const pk_ctype *layouts[2];
};

typedef struct pk_type_table {
    pk_context *context;
    pk_map by_shape; /* pk_declared: all but the records */
    pk_map tags;     /* pk_declared */
    pk_map typedefs; /* pk_qualified */

    /* The types that have a size and await layout, each after its parts. */
    pk_declared *first_complete;
    pk_declared *last_complete;
} pk_type_table;

/* Each of these returns the table's one type of that shape, and refuses a shape that C forbids. */
pk_declared *pk_declare_basic(pk_type_table *table, pk_basic basic);
pk_declared *pk_declare_pointer(pk_type_table *table, pk_qualified target);
pk_declared *pk_declare_array(pk_type_table *table, pk_place place, pk_declared *element, size_t count);
pk_declared *pk_declare_open_array(pk_type_table *table, pk_place place, pk_declared *element);
pk_declared *pk_declare_function(pk_type_table *table, pk_place place, pk_declared *result,
                                 const pk_parameters *parameters);

/* A new record without members, in no scope. `tag` may be empty. */
pk_declared *pk_declare_record(pk_type_table *table, pk_slice tag, bool is_union);

/* Ends a record's definition. */
void pk_declare_record_defined(pk_type_table *table, pk_declared *type);

/* Refuses a type that has no size. `role` is what needs one, such as "A member". */
bool pk_declared_require_size(pk_context *context, pk_place place, const pk_declared *type, const char *role);

static inline const char *pk_record_keyword(const pk_declared_record *record)
{
    return record->is_union ? "union" : "struct";
}

#endif
