/*
 * A recursive-descent parser of C declarations. Each parse_*.c file holds one part of the grammar.
 *
 * Trouble comes in three degrees:
 *   - what is well-formed but unknown or unsupported is read on, and leaves a flaw on its type or value;
 *   - a syntax fault is stored in `fault` and returns false, up to the enclosing body or declaration, which
 *     skips the rest if an unexpanded macro may be the cause or if no data is being declared;
 *   - anything else fails the context, and so the whole source.
 */
#ifndef PK_CDECL_PARSE_PARSER_H
#define PK_CDECL_PARSE_PARSER_H

#include "cdecl/constant.h"
#include "cdecl/declared.h"
#include "cdecl/parse/tokens.h"

/* Bounds the C stack, which is small in a fiber. */
#define PK_PARSER_MAX_NESTING 128

/* Unknown macros at file scope that may pack records. */
typedef struct pk_packing {
    const pk_flaw *prefix;       /* one that concerns the next record only */
    const pk_flaw *opener;       /* the outermost one that awaits its partner */
    size_t depth;                /* how many do */
    const pk_flaw *stray_closer; /* one that ends a packing of unknown start, which spoils all that follows */
} pk_packing;

typedef struct pk_parser {
    pk_context *context;
    pk_tokens tokens;
    pk_type_table types;
    pk_endian endian;
    unsigned nesting;
    bool is_local; /* in a parameter list or a macro, where nothing may be defined */

    const pk_flaw *fault;     /* the latest syntax fault */
    const pk_flaw *doubt;     /* the first unknown name in this member, enumerator or declaration */
    pk_qualified last_record; /* the latest one that was defined at file scope */
    pk_packing packing;
} pk_parser;

/* What the declarators of one declaration share. */
typedef struct pk_specifiers {
    pk_qualified base;
    pk_attributes attributes;
    pk_location typedef_place; /* of the keyword, if this is a typedef */
    bool has_storage_class;
    bool has_tag_keyword;
    unsigned named_qualifiers; /* those that a typedef or typeof has brought to the base */
    pk_declared *defined;      /* the record or enum whose body stands here */
} pk_specifiers;

typedef struct pk_declarator {
    pk_slice name; /* empty in an abstract declarator */
    pk_location place;
    pk_qualified declared;
    pk_attributes attributes;        /* its own and its specifiers' */
    const pk_parameters *parameters; /* the last list in it, or NULL */
    pk_slice label;                  /* of asm */
} pk_declarator;

typedef enum pk_naming {
    PK_NAME_REQUIRED,
    PK_NAME_OPTIONAL,
} pk_naming;

/* parser.c */

/* Reads the context's whole source into `parser->types`, and evaluates its macros. */
bool pk_parse_source(pk_parser *parser, pk_context *context, pk_endian endian);

/* recovery.c */

/* Every cycle of calls in the grammar passes through this pair. A failed parse need not leave. */
bool pk_parser_enter(pk_parser *parser);
void pk_parser_leave(pk_parser *parser);

/* Each stores a syntax fault and returns false. */
bool pk_parser_refuse(pk_parser *parser, const pk_flaw *fault);
bool pk_parser_unexpected(pk_parser *parser, const char *expected);

/* Passes the current token, which must be of this kind. */
bool pk_parser_expect(pk_parser *parser, int kind, const char *expected);

/* Fails the whole source with the stored syntax fault, and returns false. */
bool pk_parser_give_up(pk_parser *parser);

/* Passes tokens up to the `closer` of a bracket that is already open, which becomes current. */
bool pk_parser_skip_to(pk_parser *parser, int closer);

/* Passes the current '(' or '{', and everything up to and with its partner. */
bool pk_parser_skip_group(pk_parser *parser);

/*
 * After a syntax fault in the body of `type`: if an unexpanded macro may be the cause, marks the type as
 * flawed and skips to the closing brace. Otherwise gives up.
 */
bool pk_parser_abandon_body(pk_parser *parser, pk_declared *type, unsigned nesting);

/* The flaw of a name that stands where an attribute could. It also becomes the parser's doubt. */
const pk_flaw *pk_parser_unknown_macro(pk_parser *parser, pk_location place, pk_slice name);

/* Whether a name has no lower-case letter or starts with an underscore. */
bool pk_is_spelt_like_macro(pk_slice name);

/* Whether a name holds `word`, which is in lower case, in either case. */
bool pk_name_mentions(pk_slice name, const char *word);

/* Whether the name of an unknown macro hints that it bears on the layout of what follows. */
bool pk_name_may_pack(pk_slice name);

/* Whether a token is `typedef`, `struct`, `union` or `enum`. */
bool pk_token_starts_data(const pk_token *token);

/* packing.c */

/* Whether the current token is an unknown macro that may start or end the packing of several records. */
bool pk_parser_at_packing_macro(pk_parser *parser);

/* Between declarations: passes such a macro, or one in front of it, and returns whether there was one. */
bool pk_parse_packing_macro(pk_parser *parser);

/* Notes the name behind a record's body, which may end a packing, as in `} PACK_END;`. */
void pk_parser_note_record_suffix(pk_parser *parser, pk_slice name);

/* Why a record that is defined here has no certain layout, or NULL. */
const pk_flaw *pk_parser_packing_flaw(const pk_parser *parser);

/* specifiers.c */

/* Reads a type's words, with the qualifiers, attributes, storage classes and `typedef` among them. */
bool pk_parse_specifiers(pk_parser *parser, pk_specifiers *specifiers);

/* As pk_parse_specifiers(), for a member or a parameter: `typedef` is refused. */
bool pk_parse_inner_specifiers(pk_parser *parser, pk_specifiers *specifiers);

/* Whether a token can only be the start of a type. Reports nothing. */
bool pk_parser_starts_type(const pk_parser *parser, const pk_token *token);

/* The PK_QUALIFIER_* bit of a keyword, or 0. */
unsigned pk_qualifier_of(pk_keyword keyword);

/* Refuses `restrict` on anything but a pointer to data. */
bool pk_parser_check_restrict(pk_parser *parser, pk_location place, pk_qualified qualified);

/* type_name.c */

/* The type of a typedef or a type name, where attributes belong to the type and not to a member. */
pk_qualified pk_parser_attributed_type(pk_parser *parser, const pk_declarator *declarator);

/* Reads a type without a name, as in a cast. */
bool pk_parse_type_name(pk_parser *parser, pk_qualified *type);

/* Reads the operand of sizeof, typeof or _Alignof, from its '('. An expression gives a flawed type. */
bool pk_parse_type_operand(pk_parser *parser, pk_qualified *type);

/* The type that an identifier names, which is flawed if there is none. Does not pass the token. */
pk_qualified pk_parser_named_type(pk_parser *parser, const pk_token *token);

/* tag.c */

/* Reads a mention or a definition, from `struct`, `union` or `enum` on. */
bool pk_parse_tagged(pk_parser *parser, pk_specifiers *specifiers);

/* record.c */

/* Reads from after the '{' to the last attribute after the '}'. */
bool pk_parse_record_body(pk_parser *parser, pk_declared *type);

/* enum.c */

/* Reads the `: type` of an enum, if it has one. */
bool pk_parse_enum_base(pk_parser *parser, pk_declared *type);

/* Reads from after the '{' to the last attribute after the '}'. */
bool pk_parse_enum_body(pk_parser *parser, pk_declared *type);

/* declarator.c */

/* Reads one declarator with the attributes after it, and derives its type. */
bool pk_parse_declarator(pk_parser *parser, const pk_specifiers *specifiers, pk_naming naming,
                         pk_declarator *declarator);

/* parameters.c */

/* Reads a parameter list, from after its '(' to after its ')'. */
bool pk_parse_parameters(pk_parser *parser, pk_parameters *parameters);

/* attributes.c */

/* Adds any number of __attribute__((...)) to `attributes`. */
bool pk_parse_attributes(pk_parser *parser, pk_attributes *attributes);

/* Adds the _Alignas(...) that starts at the current token. */
bool pk_parse_alignas(pk_parser *parser, pk_attributes *attributes);

/* expression.c */

/* Reads and evaluates an integer constant expression. If it has no value, notes why in `flaw`. */
bool pk_parse_constant(pk_parser *parser, pk_constant *value, const pk_flaw **flaw);

#endif
