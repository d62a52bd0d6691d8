/* The words before a declarator: its base type, qualifiers and `typedef`, in any order. */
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

/* Microsoft's words for integers, as the words that they stand for. They are names where a source defines
 * them. */
static unsigned sized_integer_words(const pk_token *token)
{
    static const struct {
        char name[8];
        unsigned words;
    } integers[] = {{"__int8", WORD(CHAR)},
                    {"__int16", WORD(SHORT)},
                    {"__int32", WORD(INT)},
                    {"__int64", WORD(LONG) | SECOND_LONG}};
    for (size_t i = 0;
         i < PK_COUNT_OF(integers) && pk_token_is_identifier(token) && token->text.start[0] == '_'; i++) {
        if (pk_token_is(token, integers[i].name)) {
            return integers[i].words;
        }
    }
    return 0;
}

bool pk_parser_starts_type(const pk_parser *parser, const pk_token *token)
{
    if (pk_token_is_identifier(token)) {
        const pk_symbol *symbol =
            pk_scope_find(&parser->scopes, PK_FIND_TYPE | PK_FIND_CONSTANT, token->text);
        pk_basic builtin;
        return symbol != NULL
                   ? symbol->space != PK_NAMES_CONSTANT
                   : pk_parser_find_builtin(parser, token->text, &builtin) || sized_integer_words(token) != 0;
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
    bool is_member;
    unsigned words;
    const pk_flaw *unsupported; /* spoils whatever base type the other words give */
} reading;

/* Any part of a valid spelling is valid itself, so the base type can follow word by word. */
static bool parse_type_word(pk_parser *parser, reading *read, unsigned word)
{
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

static bool ends_declarator(const pk_token *token)
{
    return token->kind == ';' || token->kind == ',' || token->kind == ')' || token->kind == '[' ||
           token->kind == ':' || token->kind == '=' || token->kind == '{';
}

/* An unknown name before a type, as in `__BEGIN_DECLS struct`, must be a macro. */
static bool is_stray_macro(pk_parser *parser)
{
    pk_tokens *tokens = &parser->tokens;
    if (pk_parser_starts_type(parser, &tokens->current) || pk_name_is_qualified(tokens->current.text)) {
        return false;
    }
    const pk_token *next = pk_tokens_peek(tokens);
    if (!pk_token_is_identifier(next)) {
        return next->keyword == PK_KEYWORD_TYPEDEF || next->keyword == PK_KEYWORD_STORAGE ||
               next->keyword == PK_KEYWORD_EXTENSION ||
               (pk_parser_starts_type(parser, next) && pk_qualifier_of(next->keyword) == 0);
    }
    const pk_token *second = pk_tokens_peek_second(tokens);
    if (pk_token_is(next, "class") || pk_token_is(next, "constexpr")) {
        return second->kind == PK_TOKEN_WORD;
    }
    if (!pk_parser_starts_type(parser, next)) {
        return false;
    }
    /* In `Unknown WORD;` the second word is what is declared. Nobody declares a `size_t`, or a type again. */
    bool is_surely_type =
        pk_scope_find(&parser->scopes, PK_FIND_TYPEDEF, next->text) != NULL || pk_token_is(next, "bool") ||
        (next->text.length > 2 && memcmp(next->text.start + next->text.length - 2, "_t", 2) == 0);
    if (ends_declarator(second)) {
        return is_surely_type && second->kind != ';';
    }
    return second->kind != '(' || is_surely_type ||
           pk_scope_find(&parser->scopes, PK_FIND_TAG, next->text) == NULL;
}

/* As in `_Atomic uint32_t count;`, but not in `typedef __int128 LONGLONG;`. */
static bool at_type_after_unsupported(pk_parser *parser)
{
    return pk_parser_starts_type(parser, &parser->tokens.current) &&
           !ends_declarator(pk_tokens_peek(&parser->tokens));
}

static bool parse_identifier(pk_parser *parser, pk_specifiers *specifiers)
{
    const pk_token *token = &parser->tokens.current;
    if (!is_stray_macro(parser)) {
        pk_qualified type;
        pk_parser_note_suspect(parser, token);
        return pk_parse_named_type(parser, &type) && set_base(specifiers, type);
    }
    if (parser->nesting == 0 && specifiers->typedef_place == NULL && !pk_name_may_pack(token->text)) {
        pk_parser_note_neighbour(parser, token);
    } else {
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
    if (token->keyword == PK_KEYWORD_STORAGE) {
        specifiers->has_storage_class = true;
        specifiers->is_static |= pk_token_is(token, "static");
        specifiers->is_auto |= pk_token_is(token, "auto");
    }
    return pk_qualifier_of(token->keyword) != 0 || token->keyword == PK_KEYWORD_STORAGE ||
           token->keyword == PK_KEYWORD_EXTENSION;
}

/* The same for the words of C++, which C may use as names. Before another word they cannot be. */
static bool note_cxx_modifier(pk_parser *parser, pk_specifiers *specifiers)
{
    static const char words[][13] = {"constexpr", "virtual",   "explicit", "mutable",
                                     "consteval", "constinit", "typename", "thread_local"};
    const pk_token *token = &parser->tokens.current;
    bool is_listed = false;
    for (size_t i = 0; i < PK_COUNT_OF(words) && !is_listed; i++) {
        is_listed = token->text.start[0] == words[i][0] && pk_token_is(token, words[i]);
    }
    if (!is_listed || pk_parser_starts_type(parser, token)) {
        return false;
    }
    const pk_token *next = pk_tokens_peek(&parser->tokens);
    bool may_be_name = specifiers->base.type != NULL &&
                       (next->keyword == PK_KEYWORD_ATTRIBUTE || next->keyword == PK_KEYWORD_ASM);
    if ((next->kind != PK_TOKEN_WORD && next->kind != '~') || may_be_name) {
        return false;
    }
    specifiers->is_constexpr |= pk_token_is(token, "constexpr");
    specifiers->virtual_place = pk_token_is(token, "virtual") ? token->place : specifiers->virtual_place;
    return true;
}

/* The words that `__int64` or its kin add here, or 0. */
static unsigned at_sized_integer(pk_parser *parser, const reading *read)
{
    const pk_token *token = &parser->tokens.current;
    unsigned words = sized_integer_words(token);
    if (words == 0 || read->specifiers->base.type == NULL) {
        return words == 0 || pk_scope_find(&parser->scopes, PK_FIND_TYPEDEF, token->text) != NULL ? 0 : words;
    }
    bool is_being_defined =
        read->specifiers->typedef_place != NULL && pk_tokens_peek(&parser->tokens)->kind == ';';
    return read->words != 0 && (read->words & ~SIGN_WORDS) == 0 && !is_being_defined ? words : 0;
}

/* After `auto`, a name that is no type is what is declared. */
static bool deduce_type(pk_parser *parser, pk_specifiers *specifiers)
{
    const pk_flaw *flaw =
        pk_flaw_new(parser->context, parser->tokens.current.place, "'auto' is not supported");
    specifiers->base.type = pk_declare_flawed(&parser->types, NULL, flaw);
    return specifiers->base.type != NULL;
}

static bool ends_without_base(pk_parser *parser, pk_specifiers *specifiers)
{
    const pk_token *token = &parser->tokens.current;
    specifiers->is_friend = pk_token_is(token, "friend") && !pk_parser_starts_type(parser, token) &&
                            pk_tokens_peek(&parser->tokens)->kind == PK_TOKEN_WORD;
    specifiers->is_special_method = !specifiers->is_friend && pk_parser_at_special_method(parser);
    return specifiers->is_friend || specifiers->is_special_method;
}

static bool finish(pk_parser *parser, const reading *read, pk_location start)
{
    pk_qualified *base = &read->specifiers->base;
    if (read->unsupported != NULL) {
        base->type = pk_declare_flawed(&parser->types, NULL, read->unsupported);
        return base->type != NULL;
    }
    pk_context *context = parser->context;
    if ((read->words & (WORD(LONG) | SECOND_LONG)) == WORD(LONG) && context->includes_windows) {
        pk_flaw *doubt = pk_flaw_new(context, start,
                                     "The source includes a header of Windows, but this 'long' has 8 "
                                     "bytes, because no target was given; " PK_TARGET_ADVICE);
        base->type = pk_declare_flawed(&parser->types, base->type, pk_flaw_of_width(doubt));
    }
    return base->type != NULL ? pk_parser_check_restrict(parser, start, *base)
                              : pk_parser_unexpected(parser, "a type");
}

static bool parse_specifiers(pk_parser *parser, reading *read)
{
    const pk_token *token = &parser->tokens.current;
    pk_location start = token->place;
    pk_specifiers *specifiers = read->specifiers;
    *specifiers = (pk_specifiers){0};

    for (bool ok = true; ok;) {
        bool has_base = specifiers->base.type != NULL;
        bool is_name = pk_token_is_identifier(token);
        unsigned words = is_type_word(token->keyword) ? 1U << token->keyword : at_sized_integer(parser, read);
        if (words != 0) {
            ok = parse_type_word(parser, read, words);
        } else if (is_tag_keyword(token->keyword) || (!has_base && pk_parser_at_class(parser))) {
            ok = has_base ? refuse_second_type(parser) : pk_parse_tagged(parser, specifiers);
        } else if (token->keyword == PK_KEYWORD_TYPEOF) {
            ok = has_base ? refuse_second_type(parser) : parse_typeof(parser, specifiers);
        } else if (pk_parser_at_attribute(parser)) {
            ok = pk_parse_attributes(parser, &specifiers->attributes);
        } else if (token->keyword == PK_KEYWORD_UNSUPPORTED || token->keyword == PK_KEYWORD_ATOMIC) {
            ok = parse_unsupported(parser, read);
        } else if (is_name ? note_cxx_modifier(parser, specifiers) : note_modifier(token, specifiers)) {
            pk_tokens_advance(&parser->tokens);
        } else if (!has_base && read->is_member && ends_without_base(parser, specifiers)) {
            return true;
        } else if (!has_base && specifiers->is_auto && !(is_name && pk_parser_starts_type(parser, token))) {
            return deduce_type(parser, specifiers);
        } else if (!has_base && is_name && (read->unsupported == NULL || at_type_after_unsupported(parser))) {
            ok = parse_identifier(parser, specifiers);
        } else {
            specifiers->is_auto = false;
            return finish(parser, read, start);
        }
    }
    return false;
}

bool pk_parse_specifiers(pk_parser *parser, pk_specifiers *specifiers)
{
    return parse_specifiers(parser, &(reading){.specifiers = specifiers});
}

bool pk_parse_member_specifiers(pk_parser *parser, pk_specifiers *specifiers)
{
    return parse_specifiers(parser, &(reading){.specifiers = specifiers, .is_member = true});
}

bool pk_parse_inner_specifiers(pk_parser *parser, pk_specifiers *specifiers)
{
    return pk_parse_specifiers(parser, specifiers) &&
           (specifiers->typedef_place == NULL ||
            pk_parser_refuse(parser, pk_flaw_new(parser->context, specifiers->typedef_place,
                                                 "A parameter or an operand cannot be a typedef")));
}
