/*
 * A recursive-descent parser of C declarations, and of plain data in C++. Each file holds one part of the
 * grammar. No source says which language it is in, so the words of C++ are keywords only where C has no use
 * for a name.
 *
 * Trouble comes in three degrees:
 *   - what is well-formed but unknown or unsupported is read on, and leaves a flaw on its type or value;
 *   - a syntax fault is stored in `fault` and returns false, up to the enclosing body or declaration, which
 *     skips the rest if an unexpanded macro or C++ may be the cause, or if no data is being declared;
 *   - anything else fails the context, and so the whole source.
 */
#ifndef PK_CDECL_PARSE_PARSER_H
#define PK_CDECL_PARSE_PARSER_H

#include "cdecl/constant.h"
#include "cdecl/declared.h"
#include "cdecl/parse/scope.h"
#include "cdecl/parse/tokens.h"
#include "cdecl/spelling.h"

#define PK_PARSER_MAX_NESTING 128

/* Unknown macros at file scope that may pack records. */
typedef struct pk_packing {
    const pk_flaw *prefix; /* one that concerns the next record only */
    pk_stretch stretch;
    pk_slice neighbour; /* any other one just before this declaration, or empty */
    pk_location neighbour_place;
    pk_token suspect; /* the unknown name in this declaration that is most likely to be such a macro */
} pk_packing;

typedef struct pk_parser {
    pk_context *context;
    pk_tokens tokens;
    pk_type_table types;
    pk_scopes scopes;
    pk_endian endian;
    unsigned nesting;
    bool is_local; /* in a parameter list or a macro, where nothing may be defined */

    const pk_flaw *fault;     /* the latest syntax fault */
    const pk_flaw *doubt;     /* the first unknown name in this member, enumerator or declaration */
    pk_qualified last_record; /* the latest one that was defined at file scope */
    pk_packing packing;

    pk_scope *blocks[PK_SCOPE_MAX_DEPTH]; /* the scope around each open namespace or extern "C" */
    size_t block_count;
    bool uses_std_array;         /* `array` needs no `std::` */
    pk_declared **empty_records; /* those from before the source proved to be C++ */
    size_t empty_record_count;
    size_t inherited_fields;
} pk_parser;

/* What the declarators of one declaration share. */
typedef struct pk_specifiers {
    pk_qualified base;
    pk_attributes attributes;
    pk_location typedef_place; /* of the keyword, if this is a typedef */
    bool has_storage_class;
    bool has_tag_keyword;
    bool is_static;
    bool is_constexpr;
    bool is_auto;           /* the initialiser decides the type */
    bool is_friend;         /* that keyword follows, so there is no base */
    bool is_special_method; /* a constructor, a destructor or a conversion follows, so there is no base */
    pk_location virtual_place;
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
    const pk_flaw *reference;        /* of a `&` in it */
    bool is_method;
    bool is_outside_parentheses; /* its name is, unlike the argument in `REGISTER(name)` */
} pk_declarator;

typedef enum pk_naming {
    PK_NAME_REQUIRED,
    PK_NAME_OPTIONAL,
    PK_NAME_OF_MEMBER, /* required, and the declarator stops before the parameters of a method */
} pk_naming;

/* How far a declaration at file scope was read, which decides what a syntax fault in it means. */
typedef struct pk_declaration {
    pk_token first;
    pk_specifiers specifiers;
    pk_declarator declarator;
    bool follows_comma; /* so a macro in the declarator, as in `T, FAR *LPT`, leaves the base type alone */
} pk_declaration;

/* parser.c */

/* Reads the context's whole source into `parser->types`, and evaluates its macros. */
bool pk_parse_source(pk_parser *parser, pk_context *context, pk_endian endian);

/* definitions.c */

bool pk_parser_define_typedef(pk_parser *parser, const pk_specifiers *specifiers,
                              const pk_declarator *declarator);

/* Gives a name to a flaw, unless the current scope has a typedef of that name. `spoilt` may be NULL. */
bool pk_parser_define_flawed_typedef(pk_parser *parser, pk_slice name, pk_declared *spoilt,
                                     const pk_flaw *flaw);

bool pk_parser_define_function(pk_parser *parser, const pk_declarator *declarator);

/* So that calling a function whose prototype has a syntax fault reports that fault. */
bool pk_parser_define_flawed_function(pk_parser *parser, pk_slice name, const pk_flaw *flaw);

/*
 * Keeps a name that is declared here, but has no value, from meaning a constant or a type from outside.
 * `hidden` says which of them, as PK_FIND_* bits. `flaw` may be NULL.
 */
bool pk_parser_hide(pk_parser *parser, const pk_token *name, unsigned hidden, const pk_flaw *flaw);

/* initialiser.c */

/* Reads the initialiser of a variable or a static member, if it has one. A const integer becomes a constant.
 */
bool pk_parse_variable(pk_parser *parser, const pk_specifiers *specifiers, const pk_declarator *declarator);

/* Passes `= value` or `{value}`, up to the ',' or ';' behind it. */
bool pk_parser_skip_initialiser(pk_parser *parser);

/* macro_constants.c */

/* Once the source has ended, makes constants of its macros. */
bool pk_parser_evaluate_macros(pk_parser *parser);

/* unread.c */

/* After a syntax fault at file scope: gives up, or skips the declaration and flaws what it may define. */
bool pk_parser_recover(pk_parser *parser, const pk_declaration *read);

/* As pk_parser_skip_to() a '}', but each type that is defined on the way gets the flaw. */
bool pk_parser_skip_unread(pk_parser *parser, const pk_flaw *flaw);

/* Gives the flaw to the record with this tag in the current scope, unless it has or gets a definition. */
bool pk_parser_declare_unread(pk_parser *parser, const pk_token *keyword, const pk_token *tag,
                              const pk_flaw *flaw);

/* Keeps the record before an unreadable one from passing for the last. */
void pk_parser_flaw_last_record(pk_parser *parser, const pk_flaw *flaw);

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
 * After a syntax fault in the body of `type`: if an unexpanded macro or C++ may be the cause, marks the
 * type as flawed and skips to the closing brace. Otherwise gives up.
 */
bool pk_parser_abandon_body(pk_parser *parser, pk_declared *type, unsigned nesting);

/* The flaw of a name that stands where an attribute could. It also becomes the parser's doubt. */
const pk_flaw *pk_parser_unknown_macro(pk_parser *parser, pk_location place, pk_slice name);

/* Whether the current token is _Static_assert or static_assert, with its '(' next. */
bool pk_parser_at_static_assert(pk_parser *parser);

/* Why the text of this declaration so far is a guess, or NULL. */
const pk_flaw *pk_parser_text_doubt(const pk_parser *parser);

/* Whether a token is a word such as `typedef`, `struct` or `namespace`, which may start to define a type. */
bool pk_token_starts_data(const pk_token *token);

/* packing.c */

/* Whether the current token is an unknown macro that may start or end the packing of several records. */
bool pk_parser_at_packing_macro(pk_parser *parser);

/* Between declarations: passes such a macro, or one in front of it, and returns whether there was one. */
bool pk_parse_packing_macro(pk_parser *parser);

/* Notes the name behind a record's body, which may end a packing, as in `} PACK_END;`. */
void pk_parser_note_record_suffix(pk_parser *parser, pk_slice name);

/* Notes an unknown macro in front of a declaration, for a warning if that defines a record. */
void pk_parser_note_neighbour(pk_parser *parser, const pk_token *macro);

/* Notes a name at file scope that is a macro if a definition follows it, as in `static ALIGN(8) struct`. */
void pk_parser_note_suspect(pk_parser *parser, const pk_token *name);

/* Warns that a definition counts as not packed though the source hints otherwise. See guesses.h. */
void pk_parser_guess_unpacked(pk_parser *parser, pk_declared *type, const pk_flaw *guess);

/* After a record's body: doubts a tag that may be a packing macro, as in `typedef struct PACKED {...} T;`. */
void pk_parser_doubt_tag(pk_parser *parser, const pk_token *tag, pk_declared *type);

/* specifiers.c */

/* Reads a type's words, with the qualifiers, attributes, storage classes and `typedef` among them. */
bool pk_parse_specifiers(pk_parser *parser, pk_specifiers *specifiers);

/* As pk_parse_specifiers(), in a record's body: it stops at a special method or a friend. */
bool pk_parse_member_specifiers(pk_parser *parser, pk_specifiers *specifiers);

/* As pk_parse_specifiers(), for a parameter or an operand: `typedef` is refused. */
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

/* Reads the name of a type, with any template arguments. An unknown one gives a flawed type. */
bool pk_parse_named_type(pk_parser *parser, pk_qualified *type);

const pk_flaw *pk_parser_unknown_type(pk_parser *parser, const pk_token *token);

/* Whether a name is built in, with or without `std::`. Reports nothing. */
bool pk_parser_find_builtin(const pk_parser *parser, pk_slice name, pk_basic *basic);

/* tag.c */

/* Reads a mention or a definition, from `struct`, `class`, `union` or `enum` on. */
bool pk_parse_tagged(pk_parser *parser, pk_specifiers *specifiers);

/* Whether the current token is the keyword `class`, rather than a name in C. */
bool pk_parser_at_class(pk_parser *parser);

/* "struct", "union" or "enum". A class is a struct. */
const char *pk_tag_keyword_text(const pk_token *keyword);

/* record.c */

/* Reads from the '{' to the last attribute after the '}'. */
bool pk_parse_record_body(pk_parser *parser, pk_declared *type, bool is_public);

bool pk_parser_add_member(pk_parser *parser, pk_declared_record *record, const pk_declared_member *member);

/* class.c */

/* Notes that the source is C++, which changes the size of an empty record. */
void pk_parser_note_cxx(pk_parser *parser);

/* Reads the `: base` of a record, if it has one, up to the '{'. */
bool pk_parse_base_clause(pk_parser *parser, pk_declared *type);

/* Once all members are known: applies the rules of C++, and flaws a record on which compilers differ. */
bool pk_parser_finish_class(pk_parser *parser, pk_declared *type);

/* method.c */

/* Whether a constructor, a destructor or a conversion starts at the current token. */
bool pk_parser_at_special_method(pk_parser *parser);

/* Whether the current token is the keyword `operator`. */
bool pk_parser_at_operator(pk_parser *parser);

/* Passes the rest of a method. `declarator` is NULL for a special one. */
bool pk_parser_skip_method(pk_parser *parser, pk_declared *type, const pk_specifiers *specifiers,
                           const pk_declarator *declarator);

/* Passes a declaration up to and with its ';', or the body of a function. */
bool pk_parser_skip_function(pk_parser *parser);

/* namespace.c */

/* Whether the current token opens or closes a namespace or an extern "C", and the reading of that. */
bool pk_parser_at_block(pk_parser *parser);
bool pk_parse_block(pk_parser *parser);

/* Whether the current token is the keyword `using`, and the reading of its declaration. */
bool pk_parser_at_using(pk_parser *parser);
bool pk_parse_using(pk_parser *parser);

/* template.c */

/* Whether the current token is the keyword `template`, and the passing of its declaration. */
bool pk_parser_at_template(pk_parser *parser);
bool pk_parser_skip_template(pk_parser *parser);

/* Reads from the '<' behind `name`. Only std::array gives a type without a flaw. */
bool pk_parse_template_type(pk_parser *parser, const pk_token *name, pk_qualified *type);

/* enum.c */

/* Reads the `: type` of an enum, if it has one. Without it, an `enum class` is an int. */
bool pk_parse_enum_base(pk_parser *parser, pk_declared *type, bool is_scoped);

/* Reads from after the '{' to the last attribute after the '}'. */
bool pk_parse_enum_body(pk_parser *parser, pk_declared *type);

/* declarator.c */

/* Reads one declarator with the attributes after it, and derives its type. */
bool pk_parse_declarator(pk_parser *parser, const pk_specifiers *specifiers, pk_naming naming,
                         pk_declarator *declarator);

/* An array of `count` elements, which has the flaw if that is not NULL. */
pk_declared *pk_parser_array_of(pk_parser *parser, pk_location place, pk_qualified element, size_t count,
                                const pk_flaw *flaw);

/* parameters.c */

/* Reads a parameter list, from after its '(' to after its ')'. */
bool pk_parse_parameters(pk_parser *parser, pk_parameters *parameters);

/* attributes.c */

/* Whether the current token starts an __attribute__, a __declspec, an alignas or a [[...]]. */
bool pk_parser_at_attribute(pk_parser *parser);

/* Adds any number of them to `attributes`. */
bool pk_parse_attributes(pk_parser *parser, pk_attributes *attributes);

/* The same for __attribute__ alone: behind a '}', only that belongs to the type. */
bool pk_parse_gnu_attributes(pk_parser *parser, pk_attributes *attributes);

/* Moves to a definition the attributes before its keyword that belong to it, and warns of the others. */
void pk_parser_adopt_attributes(pk_parser *parser, pk_declared *type, pk_attributes *leading);

/* operand.c */

/* As pk_parse_type_operand(), for sizeof, which also takes a string or a member. */
bool pk_parse_sized_operand(pk_parser *parser, pk_qualified *type);

/* Read `offsetof(T, member)`, and `&((T *)0)->member`. Without a value, they note why in `flaw`. */
bool pk_parse_offsetof(pk_parser *parser, pk_constant *value, const pk_flaw **flaw);
bool pk_parse_address(pk_parser *parser, pk_constant *value, const pk_flaw **flaw);

/* expression.c */

/* Reads and evaluates an integer constant expression. If it has no value, notes why in `flaw`. */
bool pk_parse_constant(pk_parser *parser, pk_constant *value, const pk_flaw **flaw);

/* The same for an argument of a template, which a '>' ends. */
bool pk_parse_template_constant(pk_parser *parser, pk_constant *value, const pk_flaw **flaw);

/* A value of the type size_t. */
pk_constant pk_constant_of_size(const pk_parser *parser, size_t size);

/* Converts a value to a bool or an integer type. */
pk_constant pk_constant_as(const pk_declared *type, pk_constant value);

#endif
