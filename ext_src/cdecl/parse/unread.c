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
    for (size_t depth = 0; token->kind != '}' || depth > 0; pk_tokens_advance(tokens)) {
        if (token->kind == PK_TOKEN_END) {
            return pk_parser_skip_to(parser, '}');
        }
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
    bool is_typedef;
    bool follows_body;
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
    if (read->specifiers.has_tag_keyword && base != NULL && base->kind == PK_DECLARED_ENUM) {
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

/* In `typedef struct {...} PACKED Name;` any of the words may be the name, so each gets the flaw. */
static bool pass_token(pk_parser *parser, skipping *state)
{
    const pk_token token = parser->tokens.current;
    pk_tokens_advance(&parser->tokens);
    state->has_parentheses |= token.kind == ')';
    state->has_initialiser |= token.kind == '=';
    state->has_base_clause |= token.kind == ':';
    if (!pk_token_is_identifier(&token)) {
        return true;
    }
    state->name = state->has_base_clause || pk_token_is(&token, "final") ? state->name : token;
    int next = parser->tokens.current.kind;
    bool ends_declarator = next == ';' || (next == '[' && !state->has_initialiser) ||
                           (next == ',' && state->follows_body && !state->has_parentheses);
    return !state->is_typedef || !ends_declarator ||
           pk_parser_define_flawed_typedef(parser, token.text, state->read->specifiers.defined, state->flaw);
}

/* Passes the rest of a declaration, but nothing that may start a new type or end a namespace. */
static bool skip_declaration(pk_parser *parser, skipping *state)
{
    const pk_token *token = &parser->tokens.current;
    const pk_token *first = &state->read->first;
    while (token->kind != PK_TOKEN_END && !pk_token_starts_data(token)) {
        if (pk_tokens_accept(&parser->tokens, ';') || token->kind == '}') {
            return true;
        }
        if (pk_parser_at_packing_macro(parser) &&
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
    if (pk_token_is_identifier(first) && pk_name_may_pack(first->text)) {
        parser->packing.prefix = pk_parser_unknown_macro(parser, first->place, first->text);
    } else if (starts_with_macro(parser, state->read)) {
        pk_parser_note_neighbour(parser, first);
    }
    return true;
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
        (pk_token_is_identifier(token) || pk_is_spelt_like_macro(declarator->name))) {
        bool blames_token = pk_token_is_identifier(token) && !pk_name_may_pack(declarator->name);
        flaw = pk_parser_unknown_macro(parser, blames_token ? token->place : declarator->place,
                                       blames_token ? token->text : declarator->name);
    } else if ((defined != NULL && defined->flaw == NULL) || (is_data && token->kind == PK_TOKEN_END)) {
        return pk_parser_give_up(parser);
    } else if (is_typedef && defined == NULL && parser->doubt != NULL) {
        flaw = parser->doubt;
    }
    if (defined != NULL) {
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
    return (is_typedef ? pk_parser_define_flawed_typedef(parser, declarator->name, defined, flaw)
                       : pk_parser_define_flawed_function(parser, declarator->name, flaw)) &&
           skip_declaration(parser, &state);
}
