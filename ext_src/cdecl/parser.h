/* A recursive-descent parser of C declarations. Each parse_*.c file holds one part of the grammar. */
#ifndef PK_CDECL_PARSER_H
#define PK_CDECL_PARSER_H

#include "cdecl/constant.h"
#include "cdecl/declared.h"
#include "cdecl/tokens.h"

/* Bounds the C stack, which is small in a fiber. */
#define PK_PARSER_MAX_NESTING 128

typedef struct pk_parser {
    pk_context *context;
    pk_tokens tokens;
    pk_type_table types;
    pk_endian endian;
    unsigned nesting;
    bool in_parameters;
    const pk_declared *last_record;
} pk_parser;

/* What the declarators of one declaration share. */
typedef struct pk_specifiers {
    pk_qualified base;
    pk_attributes attributes;
    pk_place typedef_place; /* of the keyword, if this is a typedef */
    bool has_record_keyword;
} pk_specifiers;

typedef struct pk_declarator {
    pk_slice name; /* empty in an abstract declarator */
    pk_place place;
    pk_qualified declared;
    pk_attributes attributes; /* its own and its specifiers' */
} pk_declarator;

typedef enum pk_naming {
    PK_NAME_REQUIRED,
    PK_NAME_OPTIONAL,
} pk_naming;

/* parser.c */

/* Reads the context's whole source into `parser->types`. */
bool pk_parse_source(pk_parser *parser, pk_context *context, pk_endian endian);

/* Every cycle of calls in the grammar passes through this pair. A failed parse need not leave. */
bool pk_parser_enter(pk_parser *parser);
void pk_parser_leave(pk_parser *parser);

/* Passes the __extension__ keywords that may lead a declaration. */
void pk_parser_skip_extensions(pk_parser *parser);

/* parse_specifiers.c */

/* Reads a type's words, with the qualifiers, attributes and `typedef` among them. */
bool pk_parse_specifiers(pk_parser *parser, pk_specifiers *specifiers);

/* As pk_parse_specifiers(), for a member or a parameter: `typedef` is refused. */
bool pk_parse_inner_specifiers(pk_parser *parser, pk_specifiers *specifiers);

/* Whether a token can only be the start of a type. Reports nothing. */
bool pk_parser_starts_type(const pk_parser *parser, const pk_token *token);

/* The PK_QUALIFIER_* bit of a keyword, or 0. */
unsigned pk_qualifier_of(pk_keyword keyword);

/* Refuses `restrict` on anything but a pointer to data. */
bool pk_parser_check_restrict(pk_parser *parser, pk_place place, pk_qualified qualified);

/* parse_record.c */

/* Reads a mention or a definition, from `struct` or `union` on. */
pk_declared *pk_parse_record(pk_parser *parser);

/* parse_declarator.c */

/* Reads one declarator with the attributes after it, and derives its type. */
bool pk_parse_declarator(pk_parser *parser, const pk_specifiers *specifiers, pk_naming naming,
                         pk_declarator *declarator);

/* parse_parameters.c */

/* Reads a parameter list, from after its '(' to after its ')'. */
bool pk_parse_parameters(pk_parser *parser, pk_parameters *parameters);

/* parse_attributes.c */

/* Adds any number of __attribute__((...)) to `attributes`. */
bool pk_parse_attributes(pk_parser *parser, pk_attributes *attributes);

/* parse_expression.c */

/* Reads and evaluates an integer constant expression. */
bool pk_parse_constant(pk_parser *parser, pk_constant *value);

#endif
