/* Text that cannot be read. What it may define gets a flaw, so that asking for it names the cause. */
#include "cdecl/parse/parser.h"

void pk_parser_flaw_last_record(pk_parser *parser, const pk_flaw *flaw)
{
    parser->last_record = (pk_qualified){.type = pk_declare_flawed(&parser->types, NULL, flaw)};
}

bool pk_parser_declare_unread(pk_parser *parser, const pk_token *keyword, const pk_token *tag,
                              const pk_flaw *flaw)
{
    pk_scopes *scopes = &parser->scopes;
    if (tag->text.length == 0 || pk_name_is_qualified(tag->text)) {
        return true;
    }
    const pk_symbol *known = pk_scope_find_own(scopes, scopes->current, PK_FIND_TAG, tag->text);
    pk_declared *type = known != NULL ? known->meaning.type : NULL;
    if (known == NULL) {
        pk_declared_kind kind = keyword->keyword == PK_KEYWORD_ENUM ? PK_DECLARED_ENUM : PK_DECLARED_RECORD;
        type = pk_declare_tagged(&parser->types, kind, pk_tag_keyword_text(keyword), tag->text);
        const pk_symbol symbol = {.space = PK_NAMES_TAG, .name = tag->text, .meaning.type = type};
        if (type == NULL || pk_scope_declare(scopes, scopes->current, tag->place, symbol) == NULL) {
            return false;
        }
    }
    if (type->record->state == PK_RECORD_MENTIONED && !type->record->has_fixed_type && type->flaw == NULL) {
        type->record->is_unread = true;
        type->flaw = flaw;
    }
    return true;
}

static bool at_tagged_definition(pk_parser *parser)
{
    const pk_token *token = &parser->tokens.current;
    if (token->keyword != PK_KEYWORD_STRUCT && token->keyword != PK_KEYWORD_UNION &&
        token->keyword != PK_KEYWORD_ENUM && !pk_token_is(token, "class")) {
        return false;
    }
    const pk_token *after_tag = pk_tokens_peek_second(&parser->tokens);
    return pk_token_is_identifier(pk_tokens_peek(&parser->tokens)) &&
           (after_tag->kind == '{' || after_tag->kind == ':' || pk_token_is(after_tag, "final"));
}

bool pk_parser_skip_unread(pk_parser *parser, const pk_flaw *flaw)
{
    pk_tokens *tokens = &parser->tokens;
    const pk_token *token = &tokens->current;
    size_t typedef_depth = SIZE_MAX;
    int previous = ',';
    for (size_t depth = 0; token->kind != '}' || depth > 0; pk_tokens_advance(tokens)) {
        if (token->kind == PK_TOKEN_END) {
            return pk_parser_skip_to(parser, '}');
        }
        /* It may be an enumerator. */
        if (previous == ',' && depth == 0 && tokens->open_parentheses == 0 && pk_token_is_identifier(token)) {
            (void)pk_parser_hide(parser, token, PK_FIND_CONSTANT, flaw);
        }
        previous = token->kind;
        depth += token->kind == '{';
        depth -= token->kind == '}';
        if (token->keyword == PK_KEYWORD_TYPEDEF && !parser->scopes.current->is_record) {
            typedef_depth = depth;
        } else if (at_tagged_definition(parser)) {
            (void)pk_parser_declare_unread(parser, token, pk_tokens_peek(tokens), flaw);
        } else if (depth == typedef_depth && pk_tokens_peek(tokens)->kind == ';') {
            typedef_depth = SIZE_MAX;
            (void)(!pk_token_is_identifier(token) ||
                   pk_parser_define_flawed_typedef(parser, token->text, NULL, flaw));
        }
    }
    return true;
}

/* The rest of a declaration at file scope, as it is passed. */
typedef struct skipping {
    const pk_declaration *read;
    const pk_flaw *flaw;
    pk_token name; /* the last one before any base clause */
    size_t open_angles;
    bool is_typedef;
    bool is_enum;
    bool follows_body;
    bool follows_star;
    bool has_base_clause;
    bool has_parentheses;
    bool has_initialiser;
} skipping;

static bool is_function(const pk_declaration *read)
{
    const pk_declared *type = read->declarator.declared.type;
    return type != NULL && type->kind == PK_DECLARED_FUNCTION;
}

static bool starts_with_macro(const pk_parser *parser, const pk_declaration *read)
{
    return pk_token_is_identifier(&read->first) && !pk_name_is_qualified(read->first.text) &&
           !pk_parser_starts_type(parser, &read->first);
}

/* As in `strcut S {...};` or `PACKED_STRUCT(8, S) {...};`. */
static bool note_unread_record(pk_parser *parser, const skipping *state)
{
    const pk_token keyword = {.keyword = PK_KEYWORD_STRUCT};
    const pk_declaration *read = state->read;
    const pk_declared *base = read->specifiers.base.type;
    if (state->is_enum ||
        (read->specifiers.has_tag_keyword && base != NULL && base->kind == PK_DECLARED_ENUM)) {
        return true;
    }
    pk_parser_flaw_last_record(parser, state->flaw);
    return pk_parser_declare_unread(parser, &keyword, &state->name, state->flaw);
}

static bool skip_braces(pk_parser *parser, skipping *state)
{
    const pk_declaration *read = state->read;
    /* In `PACKED_STRUCT(S) {...};` this is the record that the macro concerns. */
    state->flaw = parser->packing.prefix != NULL ? parser->packing.prefix : state->flaw;
    parser->packing.prefix = NULL;
    state->follows_body = true;
    if (state->is_typedef || (!is_function(read) && !state->has_parentheses && !state->has_initialiser)) {
        pk_tokens_advance(&parser->tokens);
        return note_unread_record(parser, state) && pk_parser_skip_unread(parser, state->flaw) &&
               pk_tokens_accept(&parser->tokens, '}');
    }
    if (!pk_parser_skip_group(parser)) {
        return false;
    }
    bool is_record = parser->tokens.current.kind == ';' && !is_function(read) && !state->has_initialiser &&
                     (read->specifiers.has_tag_keyword ||
                      (starts_with_macro(parser, read) && pk_is_spelt_like_macro(read->first.text)));
    return !is_record || note_unread_record(parser, state);
}

/* Whether the name just passed may be one that a typedef declares. */
static bool ends_declarator(pk_parser *parser, const skipping *state)
{
    const pk_token *next = &parser->tokens.current;
    if (next->kind == ')') {
        int after = pk_tokens_peek(&parser->tokens)->kind;
        return state->follows_star && parser->tokens.open_parentheses == 1 && (after == '(' || after == '[');
    }
    bool may_go_on = next->kind == ',' || next->kind == '[' || pk_parser_at_attribute(parser);
    return next->kind == ';' || (may_go_on && parser->tokens.open_parentheses == 0 &&
                                 state->open_angles == 0 && !state->has_initialiser);
}

/* In `typedef struct {...} PACKED Name;` any of the words may be the name, so each gets the flaw. */
static bool pass_token(pk_parser *parser, skipping *state)
{
    const pk_token token = parser->tokens.current;
    pk_tokens_advance(&parser->tokens);
    state->has_parentheses |= token.kind == ')';
    state->has_initialiser |= token.kind == '=';
    state->has_base_clause |= token.kind == ':';
    state->is_enum |= token.keyword == PK_KEYWORD_ENUM;
    state->open_angles += token.kind == '<';
    size_t closed = token.kind == PK_TOKEN_SHIFT_RIGHT ? 2 : token.kind == '>';
    state->open_angles -= closed < state->open_angles ? closed : state->open_angles;
    if (token.kind != PK_TOKEN_WORD) {
        state->follows_star = token.kind == '*';
    }
    if (!pk_token_is_identifier(&token)) {
        return true;
    }
    pk_parser_note_suspect(parser, &token);
    state->name = state->has_base_clause || pk_token_is(&token, "final") ? state->name : token;
    if (!state->is_typedef) {
        int next = parser->tokens.current.kind;
        return (next != '=' && next != '{') || parser->tokens.open_parentheses > 0 ||
               pk_parser_hide(parser, &token, PK_FIND_CONSTANT, state->flaw);
    }
    return !ends_declarator(parser, state) ||
           pk_parser_define_flawed_typedef(parser, token.text, state->read->specifiers.defined, state->flaw);
}

/* In `typedef ALIGN(8) struct {...} Name;` the keyword is part of the typedef. */
static bool at_next_declaration(const pk_parser *parser, const skipping *state)
{
    const pk_token *token = &parser->tokens.current;
    const pk_declared *base = state->read->specifiers.base.type;
    bool may_lack_type = (base == NULL || base->kind == PK_DECLARED_UNKNOWN) && !state->follows_body;
    bool is_tag_keyword = token->keyword == PK_KEYWORD_STRUCT || token->keyword == PK_KEYWORD_UNION ||
                          token->keyword == PK_KEYWORD_ENUM || pk_token_is(token, "class");
    return pk_token_starts_data(token) &&
           !(is_tag_keyword && state->is_typedef && (may_lack_type || parser->tokens.open_parentheses > 0));
}

/* Passes the rest of a declaration, but nothing that may start a new type or end a namespace. */
static bool skip_declaration(pk_parser *parser, skipping *state)
{
    const pk_token *token = &parser->tokens.current;
    const pk_token *suspect = &parser->packing.suspect;
    while (token->kind != PK_TOKEN_END && !at_next_declaration(parser, state)) {
        if (pk_tokens_accept(&parser->tokens, ';') || token->kind == '}') {
            return true;
        }
        if (pk_parser_at_packing_macro(parser) && (!state->is_typedef || state->follows_body) &&
            (token->starts_line || pk_token_starts_data(pk_tokens_peek(&parser->tokens)))) {
            break;
        }
        bool is_body = token->kind == '{';
        if (!(is_body ? skip_braces(parser, state) : pass_token(parser, state))) {
            return false;
        }
        /* A constructor's initialisers may have braces too. */
        if (is_body && !state->is_typedef && token->kind != ',' && token->kind != '{') {
            return true;
        }
    }
    if (pk_name_may_pack(suspect->text)) {
        parser->packing.prefix = pk_parser_unknown_macro(parser, suspect->place, suspect->text);
    } else if (suspect->text.length > 0) {
        pk_parser_note_neighbour(parser, suspect);
    }
    return true;
}

/* The name may be a function's, a constant's as in `constexpr int n(3);`, or a macro's as in `API ALIGN(8)`.
 */
static bool note_unread_object(pk_parser *parser, const skipping *state)
{
    const pk_declarator *declarator = &state->read->declarator;
    const pk_specifiers *specifiers = &state->read->specifiers;
    if (declarator->name.length == 0) {
        return true;
    }
    const pk_token name = {.kind = PK_TOKEN_WORD, .text = declarator->name, .place = declarator->place};
    if (pk_token_is(&name, "operator")) {
        pk_parser_note_cxx(parser);
    }
    if (declarator->is_outside_parentheses && pk_is_spelt_like_macro(name.text) &&
        pk_name_may_pack(name.text)) {
        parser->packing.suspect = name;
    }
    bool is_constant = specifiers->is_constexpr || (specifiers->base.qualifiers & PK_QUALIFIER_CONST) != 0;
    return (!is_constant || pk_parser_hide(parser, &name, PK_FIND_CONSTANT, state->flaw)) &&
           pk_parser_define_flawed_function(parser, name.text, state->flaw);
}

bool pk_parser_recover(pk_parser *parser, const pk_declaration *read)
{
    const pk_token *token = &parser->tokens.current;
    const pk_declarator *declarator = &read->declarator;
    pk_declared *defined = read->specifiers.defined;
    bool is_typedef = read->specifiers.typedef_place != NULL;
    bool is_data = read->specifiers.has_tag_keyword || is_typedef;
    if (parser->context->failed) {
        return false;
    }
    const pk_flaw *flaw = parser->doubt != NULL && !is_data ? parser->doubt : parser->fault;
    if (declarator->name.length > 0 && is_data &&
        (pk_token_is_identifier(token) || pk_is_spelt_like_macro(declarator->name) ||
         (token->kind == '*' && parser->fault == parser->doubt))) {
        bool blames_token = pk_token_is_identifier(token) && !pk_name_may_pack(declarator->name) &&
                            !pk_parser_starts_type(parser, token);
        flaw = pk_parser_unknown_macro(parser, blames_token ? token->place : declarator->place,
                                       blames_token ? token->text : declarator->name);
    } else if ((defined != NULL && defined->flaw == NULL) || (is_data && token->kind == PK_TOKEN_END)) {
        return pk_parser_give_up(parser);
    } else if (is_typedef && defined == NULL && parser->doubt != NULL) {
        flaw = parser->doubt;
    }
    if (defined != NULL && !read->follows_comma) {
        pk_flaw_note(&defined->flaw, flaw);
    }
    skipping state = {.read = read,
                      .flaw = flaw,
                      .name = {.text = declarator->name, .place = declarator->place},
                      .is_typedef = is_typedef,
                      .follows_body = defined != NULL,
                      .has_parentheses = parser->is_local};
    parser->nesting = 0;
    parser->is_local = false;
    parser->packing.neighbour.length = 0;
    if (is_typedef) {
        return pk_parser_define_flawed_typedef(parser, declarator->name, defined, flaw) &&
               skip_declaration(parser, &state);
    }
    return note_unread_object(parser, &state) && skip_declaration(parser, &state);
}
