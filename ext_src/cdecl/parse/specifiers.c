/* The words before a declarator: its base type, qualifiers and `typedef`, in any order. */
#include "cdecl/builtins.h"
#include "cdecl/parse/parser.h"

/* A set of type words, with one more bit for the second `long`. */
#define WORD(name) (1U << PK_KEYWORD_##name)
#define SECOND_LONG (WORD(UNSIGNED) << 1)
#define SIGN_WORDS (WORD(SIGNED) | WORD(UNSIGNED))

/* Every spelling of a basic type. The first row that matches counts; `unsigned` then changes its sign. */
static const struct spelling {
    unsigned required;
    unsigned optional;
    pk_basic basic;
    pk_type unsigned_number;
} spellings[] = {
    {WORD(VOID), 0, {.kind = PK_DECLARED_VOID}, 0},
    {WORD(BOOL), 0, {.kind = PK_DECLARED_BOOL}, 0},
    {WORD(CHAR), 0, {PK_DECLARED_CHAR, PK_INT8, PK_NUMBER_PLAIN}, 0},
    {WORD(CHAR), SIGN_WORDS, {PK_DECLARED_NUMBER, PK_INT8, PK_NUMBER_PLAIN}, PK_UINT8},
    {WORD(SHORT), SIGN_WORDS | WORD(INT), {PK_DECLARED_NUMBER, PK_INT16, PK_NUMBER_PLAIN}, PK_UINT16},
    {0, SIGN_WORDS | WORD(INT), {PK_DECLARED_NUMBER, PK_INT32, PK_NUMBER_PLAIN}, PK_UINT32},
    {WORD(LONG), SIGN_WORDS | WORD(INT), {PK_DECLARED_NUMBER, PK_INT64, PK_NUMBER_PLAIN}, PK_UINT64},
    {WORD(LONG) | SECOND_LONG,
     SIGN_WORDS | WORD(INT),
     {PK_DECLARED_NUMBER, PK_INT64, PK_NUMBER_LONG_LONG},
     PK_UINT64},
    {WORD(FLOAT16), 0, {PK_DECLARED_NUMBER, PK_FLOAT16, PK_NUMBER_PLAIN}, 0},
    {WORD(FLOAT), 0, {PK_DECLARED_NUMBER, PK_FLOAT32, PK_NUMBER_PLAIN}, 0},
    {WORD(DOUBLE), 0, {PK_DECLARED_NUMBER, PK_FLOAT64, PK_NUMBER_PLAIN}, 0},
};

static bool is_type_word(pk_keyword keyword)
{
    return keyword >= PK_KEYWORD_VOID && keyword <= PK_KEYWORD_UNSIGNED;
}

static bool is_tag_keyword(pk_keyword keyword)
{
    return keyword == PK_KEYWORD_STRUCT || keyword == PK_KEYWORD_UNION || keyword == PK_KEYWORD_ENUM;
}

unsigned pk_qualifier_of(pk_keyword keyword)
{
    switch (keyword) {
        case PK_KEYWORD_CONST:
            return PK_QUALIFIER_CONST;
        case PK_KEYWORD_VOLATILE:
            return PK_QUALIFIER_VOLATILE;
        case PK_KEYWORD_RESTRICT:
            return PK_QUALIFIER_RESTRICT;
        default:
            return 0;
    }
}

bool pk_parser_starts_type(const pk_parser *parser, const pk_token *token)
{
    pk_basic builtin;
    if (pk_token_is_identifier(token)) {
        return pk_symbol_find(&parser->types, PK_NAMES_TYPEDEF, token->text) != NULL ||
               pk_builtin_find(parser->context->platform, token->text, &builtin);
    }
    return is_type_word(token->keyword) || is_tag_keyword(token->keyword) ||
           pk_qualifier_of(token->keyword) != 0 || token->keyword == PK_KEYWORD_TYPEOF ||
           token->keyword == PK_KEYWORD_ATOMIC || token->keyword == PK_KEYWORD_UNSUPPORTED;
}

bool pk_parser_check_restrict(pk_parser *parser, pk_location place, pk_qualified qualified)
{
    if ((qualified.qualifiers & PK_QUALIFIER_RESTRICT) == 0) {
        return true;
    }
    const pk_declared *type = pk_declared_innermost(qualified.type);
    return type->kind == PK_DECLARED_UNKNOWN ||
           (type->kind == PK_DECLARED_POINTER && type->target.type->kind != PK_DECLARED_FUNCTION) ||
           pk_parser_refuse(parser,
                            pk_flaw_new(parser->context, place, "Only a pointer to data can be 'restrict'"));
}

static const struct spelling *find_spelling(unsigned words)
{
    if ((words & SIGN_WORDS) == SIGN_WORDS) {
        return NULL;
    }
    for (size_t i = 0; i < PK_COUNT_OF(spellings); i++) {
        if ((words & ~spellings[i].optional) == spellings[i].required) {
            return &spellings[i];
        }
    }
    return NULL;
}

static bool refuse_second_type(pk_parser *parser)
{
    const pk_token *token = &parser->tokens.current;
    return pk_parser_refuse(
        parser, pk_flaw_new(parser->context, token->place,
                            "Expected ';' or a name, found '%.*s', which does not fit the type before it",
                            PK_SLICE_ARGUMENTS(token->text)));
}

/* The specifiers so far. */
typedef struct reading {
    pk_specifiers *specifiers;
    unsigned words;
    const pk_flaw *unsupported; /* spoils whatever base type the other words give */
} reading;

/* Any part of a valid spelling is valid itself, so the base type can follow word by word. */
static bool parse_type_word(pk_parser *parser, reading *read)
{
    unsigned word = 1U << parser->tokens.current.keyword;
    if (word == WORD(LONG) && (read->words & word) != 0) {
        word = SECOND_LONG;
    }
    unsigned words = read->words | word;
    if (words == (WORD(LONG) | WORD(DOUBLE))) {
        read->unsupported =
            pk_flaw_new(parser->context, parser->tokens.current.place, "'long double' is not supported");
        words = WORD(DOUBLE);
    }
    const struct spelling *spelling = find_spelling(words);
    bool follows_named_type = read->words == 0 && read->specifiers->base.type != NULL;
    if (spelling == NULL || (read->words & word) != 0 || follows_named_type) {
        return refuse_second_type(parser);
    }
    read->words |= word;
    pk_basic basic = spelling->basic;
    if ((words & WORD(UNSIGNED)) != 0) {
        basic.number = spelling->unsigned_number;
    }
    const pk_platform *platform = parser->context->platform;
    if ((words & (WORD(LONG) | SECOND_LONG)) == WORD(LONG)) {
        basic.number = pk_integer_of(platform->long_size, (words & WORD(UNSIGNED)) == 0);
    } else if (basic.kind == PK_DECLARED_CHAR) {
        basic.number = pk_integer_of(1, platform->is_char_signed);
    }
    pk_tokens_advance(&parser->tokens);
    read->specifiers->base.type = pk_declare_basic(&parser->types, basic);
    return read->specifiers->base.type != NULL;
}

static bool set_base(pk_specifiers *specifiers, pk_qualified base)
{
    specifiers->named_qualifiers = base.qualifiers;
    base.qualifiers |= specifiers->base.qualifiers;
    specifiers->base = base;
    return base.type != NULL;
}

/* An unknown name before a type, as in `__BEGIN_DECLS struct`, must be a macro. */
static bool is_stray_macro(pk_parser *parser)
{
    if (pk_parser_starts_type(parser, &parser->tokens.current)) {
        return false;
    }
    const pk_token *next = pk_tokens_peek(&parser->tokens);
    return next->keyword == PK_KEYWORD_TYPEDEF || next->keyword == PK_KEYWORD_STORAGE ||
           next->keyword == PK_KEYWORD_EXTENSION ||
           (pk_parser_starts_type(parser, next) && pk_qualifier_of(next->keyword) == 0);
}

static bool parse_identifier(pk_parser *parser, pk_specifiers *specifiers)
{
    const pk_token *token = &parser->tokens.current;
    bool leads_declaration = parser->nesting == 0 && specifiers->typedef_place == NULL;
    if (!is_stray_macro(parser)) {
        if (!set_base(specifiers, pk_parser_named_type(parser, token))) {
            return false;
        }
    } else if (!leads_declaration || pk_name_may_pack(token->text)) {
        const pk_flaw *flaw = pk_parser_unknown_macro(parser, token->place, token->text);
        pk_flaw_note(&specifiers->attributes.flaw, flaw);
        parser->packing.prefix = parser->nesting == 0 ? flaw : NULL;
    }
    pk_tokens_advance(&parser->tokens);
    return true;
}

static bool parse_typeof(pk_parser *parser, pk_specifiers *specifiers)
{
    pk_qualified type;
    pk_tokens_advance(&parser->tokens);
    return pk_parse_type_operand(parser, &type) && set_base(specifiers, type);
}

/* Such as _Complex, __int128, _Atomic(int) and _BitInt(3). */
static bool parse_unsupported(pk_parser *parser, reading *read)
{
    const pk_token *token = &parser->tokens.current;
    bool takes_argument = token->keyword == PK_KEYWORD_ATOMIC || pk_slice_is(token->text, "_BitInt");
    pk_flaw_note(&read->unsupported, pk_flaw_new(parser->context, token->place, "'%.*s' is not supported",
                                                 PK_SLICE_ARGUMENTS(token->text)));
    pk_flaw_note(&parser->doubt, read->unsupported);
    pk_tokens_advance(&parser->tokens);
    return !takes_argument || token->kind != '(' || pk_parser_skip_group(parser);
}

/* Notes a word that says nothing about the base type, and returns whether the token was one. */
static bool note_modifier(const pk_token *token, pk_specifiers *specifiers)
{
    if (token->keyword == PK_KEYWORD_TYPEDEF && specifiers->typedef_place == NULL &&
        specifiers->defined == NULL) {
        specifiers->typedef_place = token->place;
        return true;
    }
    specifiers->base.qualifiers |= pk_qualifier_of(token->keyword);
    specifiers->has_storage_class |= token->keyword == PK_KEYWORD_STORAGE;
    return pk_qualifier_of(token->keyword) != 0 || token->keyword == PK_KEYWORD_STORAGE ||
           token->keyword == PK_KEYWORD_EXTENSION;
}

/* <stdalign.h> is never opened, so its name for the keyword is known here. */
static bool is_alignas(pk_parser *parser)
{
    const pk_token *token = &parser->tokens.current;
    return token->keyword == PK_KEYWORD_ALIGNAS ||
           (pk_slice_is(token->text, "alignas") && pk_tokens_peek(&parser->tokens)->kind == '(');
}

static bool finish(pk_parser *parser, const reading *read, pk_location start)
{
    pk_qualified *base = &read->specifiers->base;
    if (read->unsupported != NULL) {
        base->type = pk_declare_flawed(&parser->types, NULL, read->unsupported);
        return base->type != NULL;
    }
    return base->type != NULL ? pk_parser_check_restrict(parser, start, *base)
                              : pk_parser_unexpected(parser, "a type");
}

bool pk_parse_specifiers(pk_parser *parser, pk_specifiers *specifiers)
{
    const pk_token *token = &parser->tokens.current;
    pk_location start = token->place;
    reading read = {.specifiers = specifiers};
    *specifiers = (pk_specifiers){0};

    for (bool ok = true; ok;) {
        bool has_base = specifiers->base.type != NULL;
        if (is_type_word(token->keyword)) {
            ok = parse_type_word(parser, &read);
        } else if (is_tag_keyword(token->keyword)) {
            ok = has_base ? refuse_second_type(parser) : pk_parse_tagged(parser, specifiers);
        } else if (token->keyword == PK_KEYWORD_TYPEOF) {
            ok = has_base ? refuse_second_type(parser) : parse_typeof(parser, specifiers);
        } else if (token->keyword == PK_KEYWORD_ATTRIBUTE) {
            ok = pk_parse_attributes(parser, &specifiers->attributes);
        } else if (is_alignas(parser)) {
            ok = pk_parse_alignas(parser, &specifiers->attributes);
        } else if (token->keyword == PK_KEYWORD_UNSUPPORTED || token->keyword == PK_KEYWORD_ATOMIC) {
            ok = parse_unsupported(parser, &read);
        } else if (note_modifier(token, specifiers)) {
            pk_tokens_advance(&parser->tokens);
        } else if (!has_base && pk_token_is_identifier(token) &&
                   (read.unsupported == NULL || pk_parser_starts_type(parser, token))) {
            ok = parse_identifier(parser, specifiers);
        } else {
            return finish(parser, &read, start);
        }
    }
    return false;
}

bool pk_parse_inner_specifiers(pk_parser *parser, pk_specifiers *specifiers)
{
    return pk_parse_specifiers(parser, specifiers) &&
           (specifiers->typedef_place == NULL ||
            pk_parser_refuse(parser, pk_flaw_new(parser->context, specifiers->typedef_place,
                                                 "A member or a parameter cannot be a typedef")));
}
