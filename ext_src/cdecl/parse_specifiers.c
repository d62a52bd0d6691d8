/* The words before a declarator: its base type, qualifiers and `typedef`, in any order. */
#include "cdecl/builtins.h"
#include "cdecl/parser.h"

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
    {WORD(CHAR), 0, {.kind = PK_DECLARED_CHAR}, 0},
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

static bool is_record_keyword(pk_keyword keyword)
{
    return keyword == PK_KEYWORD_STRUCT || keyword == PK_KEYWORD_UNION;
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
        return pk_map_find(&parser->types.typedefs, token->text) != NULL ||
               pk_builtin_find(token->text, &builtin);
    }
    return is_type_word(token->keyword) || is_record_keyword(token->keyword) ||
           pk_qualifier_of(token->keyword) != 0;
}

bool pk_parser_check_restrict(pk_parser *parser, pk_place place, pk_qualified qualified)
{
    if ((qualified.qualifiers & PK_QUALIFIER_RESTRICT) == 0) {
        return true;
    }
    /* Deeper arrays are refused anyway; stopping keeps the parse linear. */
    const pk_declared *type = qualified.type;
    for (int depth = 0; depth < PK_CTYPE_MAX_DEPTH; depth++) {
        if (type->kind != PK_DECLARED_ARRAY && type->kind != PK_DECLARED_OPEN_ARRAY) {
            break;
        }
        type = type->target.type;
    }
    if (type->kind != PK_DECLARED_POINTER || type->target.type->kind == PK_DECLARED_FUNCTION) {
        pk_fail(parser->context, place, "Only a pointer to data can be 'restrict'");
        return false;
    }
    return true;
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
    pk_fail(parser->context, token->place,
            "Expected ';' or a name, found '%.*s', which does not fit the type before it",
            PK_SLICE_ARGUMENTS(token->text));
    return false;
}

/* Any part of a valid spelling is valid itself, so the base type can follow word by word. */
static bool parse_type_word(pk_parser *parser, pk_specifiers *specifiers, unsigned *words)
{
    unsigned word = 1U << parser->tokens.current.keyword;
    if (word == WORD(LONG) && (*words & word) != 0) {
        word = SECOND_LONG;
    }
    if ((*words | word) == (WORD(LONG) | WORD(DOUBLE))) {
        pk_fail(parser->context, parser->tokens.current.place, "'long double' is not supported");
        return false;
    }
    const struct spelling *spelling = find_spelling(*words | word);
    bool follows_named_type = *words == 0 && specifiers->base.type != NULL;
    if (spelling == NULL || (*words & word) != 0 || follows_named_type) {
        return refuse_second_type(parser);
    }
    *words |= word;
    pk_basic basic = spelling->basic;
    if ((*words & WORD(UNSIGNED)) != 0) {
        basic.number = spelling->unsigned_number;
    }
    pk_tokens_advance(&parser->tokens);
    specifiers->base.type = pk_declare_basic(&parser->types, basic);
    return specifiers->base.type != NULL;
}

static bool parse_type_name(pk_parser *parser, pk_qualified *base)
{
    const pk_token *token = &parser->tokens.current;
    const pk_qualified *meaning = pk_map_find(&parser->types.typedefs, token->text);
    const pk_declared *tagged = meaning == NULL ? pk_map_find(&parser->types.tags, token->text) : NULL;
    pk_basic builtin;
    if (meaning != NULL) {
        base->type = meaning->type;
        base->qualifiers |= meaning->qualifiers;
    } else if (pk_builtin_find(token->text, &builtin)) {
        base->type = pk_declare_basic(&parser->types, builtin);
    } else if (tagged != NULL) {
        pk_fail(parser->context, token->place, "Unknown type '%.*s' (write '%s %.*s')",
                PK_SLICE_ARGUMENTS(token->text), pk_record_keyword(tagged->record),
                PK_SLICE_ARGUMENTS(token->text));
    } else {
        pk_fail(parser->context, token->place, "Unknown type '%.*s'", PK_SLICE_ARGUMENTS(token->text));
    }
    pk_tokens_advance(&parser->tokens);
    return base->type != NULL;
}

static bool parse_record_specifier(pk_parser *parser, pk_specifiers *specifiers)
{
    if (specifiers->base.type != NULL) {
        return refuse_second_type(parser);
    }
    specifiers->has_record_keyword = true;
    specifiers->base.type = pk_parse_record(parser);
    return specifiers->base.type != NULL;
}

bool pk_parse_specifiers(pk_parser *parser, pk_specifiers *specifiers)
{
    const pk_token *token = &parser->tokens.current;
    pk_place start = token->place;
    unsigned words = 0;
    *specifiers = (pk_specifiers){0};

    for (bool ok = true; ok;) {
        if (is_type_word(token->keyword)) {
            ok = parse_type_word(parser, specifiers, &words);
        } else if (is_record_keyword(token->keyword)) {
            ok = parse_record_specifier(parser, specifiers);
        } else if (token->keyword == PK_KEYWORD_ATTRIBUTE) {
            ok = pk_parse_attributes(parser, &specifiers->attributes);
        } else if (pk_qualifier_of(token->keyword) != 0) {
            specifiers->base.qualifiers |= pk_qualifier_of(token->keyword);
            pk_tokens_advance(&parser->tokens);
        } else if (token->keyword == PK_KEYWORD_TYPEDEF && specifiers->typedef_place == NULL) {
            specifiers->typedef_place = token->place;
            pk_tokens_advance(&parser->tokens);
        } else if (specifiers->base.type != NULL) {
            return pk_parser_check_restrict(parser, start, specifiers->base);
        } else if (pk_token_is_identifier(token)) {
            ok = parse_type_name(parser, &specifiers->base);
        } else {
            pk_tokens_unexpected(&parser->tokens, "a type");
            ok = false;
        }
    }
    return false;
}

bool pk_parse_inner_specifiers(pk_parser *parser, pk_specifiers *specifiers)
{
    if (!pk_parse_specifiers(parser, specifiers)) {
        return false;
    }
    if (specifiers->typedef_place != NULL) {
        pk_fail(parser->context, specifiers->typedef_place, "A member or a parameter cannot be a typedef");
        return false;
    }
    return true;
}
