/*
 * Types as C declares them, before layout. Each type exists once in its table, so two types without
 * flaws or unknown parts are the same exactly if their addresses are. All of it lives in scratch memory.
 */
#ifndef PK_CDECL_DECLARED_H
#define PK_CDECL_DECLARED_H

#include "cdecl/constant.h"
#include "cdecl/flaw.h"
#include "cdecl/map.h"
#include "core/ctype.h"

typedef enum pk_declared_kind {
    PK_DECLARED_VOID,
    PK_DECLARED_BOOL,
    PK_DECLARED_CHAR,    /* plain char, whose arrays are strings */
    PK_DECLARED_CSTRING, /* has a size only as an array */
    PK_DECLARED_SSTRING, /* the same */
    PK_DECLARED_NUMBER,
    PK_DECLARED_INT48, /* its `number` is the 64-bit type of its sign */
    PK_DECLARED_POINTER,
    PK_DECLARED_ARRAY,
    PK_DECLARED_OPEN_ARRAY, /* T[] */
    PK_DECLARED_FUNCTION,
    PK_DECLARED_RECORD,
    PK_DECLARED_ENUM,
    PK_DECLARED_UNKNOWN, /* nothing but a flaw */
} pk_declared_kind;

/* What tells apart numbers of one width and sign. */
typedef enum pk_number_variant {
    PK_NUMBER_PLAIN,
    PK_NUMBER_LONG_LONG,
    PK_NUMBER_LITTLE, /* keeps its byte order in any record */
    PK_NUMBER_BIG,
} pk_number_variant;

/* A type without parts. Only a number, an int48 and a char have more than a kind. */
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
typedef struct pk_scope pk_scope;

/* The qualifiers and the alignment of an array's elements stand on the array. */
typedef struct pk_qualified {
    pk_declared *type;
    unsigned qualifiers;
    uint32_t alignment;          /* what a typedef has put in place of the type's own, or 0 */
    bool is_alignment_a_minimum; /* the type's own counts if it is larger */
} pk_qualified;

/* The attributes that bear on layout. */
typedef struct pk_attributes {
    const pk_flaw *flaw;
    const pk_flaw *alignment_conflict; /* a flaw of a type; a member just takes the largest */
    pk_slice counter;                  /* of counted_by */
    uint32_t alignment;                /* the largest that was asked for, or 0 */
    uint32_t standard_alignment;       /* the same, of _Alignas alone */
    pk_endian order;
    bool has_order;
    bool is_packed;
    bool has_other_abi; /* ms_abi */
    /* Unlike GCC's attributes, __packed and __declspec(align) before a record's definition belong to it. */
    bool is_packed_by_keyword;
    uint32_t declspec_alignment;
    uint8_t mode_size;
} pk_attributes;

typedef struct pk_extent {
    size_t size;
    size_t alignment;
} pk_extent;

/* One without a name is a bit-field, or else an anonymous struct or union. */
typedef struct pk_declared_member {
    pk_slice name;
    pk_location place;
    pk_qualified declared;
    pk_attributes attributes;
    bool is_bit_field;
    size_t width;
    size_t bit_position; /* from the layout pass */
} pk_declared_member;

typedef enum pk_record_state {
    PK_RECORD_MENTIONED,
    PK_RECORD_OPEN, /* its members are being read */
    PK_RECORD_DEFINED,
} pk_record_state;

/* What C++ compilers treat specially. A record has the traits of its members and of its base too. */
enum {
    PK_TRAIT_NOT_POD = 1,   /* it has a constructor, a base, an initialiser or a member that is not public */
    PK_TRAIT_ALIGNED = 2,   /* an attribute asks for an alignment */
    PK_TRAIT_HAS_EMPTY = 4, /* it is an empty record, or holds one */
};

/* A struct, a union or an enum. */
typedef struct pk_declared_record {
    pk_slice name;
    const char *keyword;
    bool is_union;
    bool is_anonymous;   /* its members count as those of the record around it */
    bool has_fixed_type; /* an enum that names its underlying type */
    uint8_t pack_limit;  /* of #pragma pack, or 0 */
    pk_record_state state;
    pk_endian endian;
    pk_attributes attributes;
    bool is_declared_packed; /* these two are from before its definition */
    uint32_t declared_alignment;
    /* See guesses.h. Why it may be meant as packed, and as aligned to `ignored_alignment`. */
    const pk_flaw *packing_guess;
    const pk_flaw *alignment_guess;
    uint32_t ignored_alignment;
    pk_declared_member *members;
    size_t member_count;
    pk_extent extent; /* from the layout pass */
    pk_map fields;    /* by name, once a constant has asked for one; see parse/operand.c */
    /* For Windows, from the layout pass: how much of that alignment no packing takes away, by each compiler.
     */
    uint32_t msvc_required_alignment;
    uint32_t clang_required_alignment;

    pk_scope *scope;    /* holds the names that are declared in its body */
    pk_declared *base;  /* of a C++ class; unless it is empty, also the first member */
    size_t field_count; /* its members, with those of the nameless ones */
    uint8_t flattening; /* how deep nameless members nest in it */
    uint8_t traits;
    bool is_empty;
    bool is_unread;     /* its definition was passed over, and its flaw says why */
    bool is_named_bare; /* its tag was used without the keyword, as only C++ allows */
    bool is_mentioned;  /* its tag was used elsewhere than in its definition, so that is no macro */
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
    pk_location place;
    const pk_flaw *flaw;   /* why it has no layout */
    bool has_unknown_part; /* as a pointer to an unknown type has */

    pk_type number;
    pk_number_variant variant;
    pk_qualified target; /* what is pointed at, repeated or returned */
    size_t count;
    pk_declared_record *record;
    const pk_parameters *parameters; /* of a function, with the names of its first declaration */

    /* For the layout pass: the next type in its queue, and the result for a record of each byte order. */
    pk_declared *next_complete;
    const pk_ctype *layouts[2];
};

typedef struct pk_declared_function {
    pk_location place;
    const pk_parameters *parameters;
    pk_slice label; /* the symbol that an asm label names, or empty */
} pk_declared_function;

/* A declared name. One from a namespace or a record is qualified, as in `net::Header`. */
typedef struct pk_symbol {
    pk_name_space space;
    pk_slice name;
    pk_qualified meaning; /* of a typedef or a tag; the enum of an enumerator */

    pk_constant value;
    const pk_flaw *flaw; /* why a constant has no value, or a function cannot be called */
    bool is_other_macro; /* one that is not an integer */

    pk_declared_function *function; /* NULL if no declaration of it could be read */

    pk_scope *scope; /* of a namespace */

    /*
     * C puts a tag or an enumerator from a record's body at file scope, and C++ does not. There it gets a
     * stand-in, which is withdrawn if the name is declared again.
     */
    struct pk_symbol *stands_for;
    bool is_stand_in;
    bool has_stand_in;
    bool is_hidden; /* a tag that a variable or a function shares its name with */

    struct pk_symbol *previous_enumerator;
    struct pk_symbol *next;
} pk_symbol;

typedef struct pk_type_table {
    pk_context *context;
    pk_map by_shape; /* pk_declared: all that have neither a tag nor a flaw */
    pk_map symbols[PK_NAME_SPACE_COUNT];
    pk_symbol *first_symbol;
    pk_symbol *last_symbol;

    /* The types that have a size and await layout, each after its parts. */
    pk_declared *first_complete;
    pk_declared *last_complete;
} pk_type_table;

/* Each returns the table's one type of that shape. An array of what has no size is flawed. */
pk_declared *pk_declare_basic(pk_type_table *table, pk_basic basic);
pk_declared *pk_declare_pointer(pk_type_table *table, pk_qualified target);
pk_declared *pk_declare_array(pk_type_table *table, pk_location place, pk_declared *element, size_t count);
pk_declared *pk_declare_open_array(pk_type_table *table, pk_location place, pk_declared *element);
pk_declared *pk_declare_function(pk_type_table *table, pk_location place, pk_declared *result,
                                 const pk_parameters *parameters);

/* A new type that cannot be laid out. `original` is the type that the flaw spoils, or NULL. */
pk_declared *pk_declare_flawed(pk_type_table *table, pk_declared *original, const pk_flaw *flaw);

/* A new array that cannot be laid out. As a parameter it is still a pointer. */
pk_declared *pk_declare_flawed_array(pk_type_table *table, pk_declared *element, const pk_flaw *flaw);

/* A new struct, union or enum without a body, in no scope. `tag` may be empty. */
pk_declared *pk_declare_tagged(pk_type_table *table, pk_declared_kind kind, const char *keyword,
                               pk_slice tag);

/* Gives an enum the type that it names, and so a size, even without a definition. */
void pk_declare_fixed_type(pk_type_table *table, pk_declared *type, pk_basic underlying);

/* Ends the definition of a struct, union or enum. */
void pk_declare_defined(pk_type_table *table, pk_declared *type);

/* Why a type has no size at this point, or NULL. `role` is what needs one, such as "A member". */
const pk_flaw *pk_declared_size_flaw(pk_context *context, pk_location place, const pk_declared *type,
                                     const char *role);

/* Whether a type is a char, an enum or another integer, as its `number` then tells. A bool is not, nor an
 * int48. */
bool pk_declared_is_integer(const pk_declared *type);

/*
 * Each mention of an unknown type is a type of its own, so those built on one are compared by their outline.
 */
bool pk_declared_may_be_same(const pk_declared *one, const pk_declared *other);

/* With a size or without. */
static inline bool pk_declared_is_array(const pk_declared *type)
{
    return type->kind == PK_DECLARED_ARRAY || type->kind == PK_DECLARED_OPEN_ARRAY;
}

/* A type without its array dimensions. One with more than a layout may have stays an array. */
const pk_declared *pk_declared_innermost(const pk_declared *type);

/* The integer of 1, 2, 4 or 8 bytes. */
pk_type pk_integer_of(size_t size, bool is_signed);

/* Adds a copy of a symbol whose name is new to its space, and returns the copy. */
pk_symbol *pk_symbol_add(pk_type_table *table, pk_symbol symbol);

static inline pk_symbol *pk_symbol_find(const pk_type_table *table, pk_name_space space, pk_slice name)
{
    return pk_map_find(&table->symbols[space], name);
}

#endif
