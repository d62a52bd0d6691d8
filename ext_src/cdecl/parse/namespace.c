/* C++'s namespaces and extern "C", and the `using` that gives other names to what they hold. */
#include "cdecl/parse/parser.h"

static bool at_keyword(pk_parser *parser, const char *word)
{
    return pk_token_is(&parser->tokens.current, word) &&
           !pk_parser_starts_type(parser, &parser->tokens.current);
}

bool pk_parser_at_block(pk_parser *parser)
{
    pk_tokens *tokens = &parser->tokens;
    const pk_token *token = &tokens->current;
    if (token->keyword == PK_KEYWORD_STORAGE) {
        const pk_token *next = pk_tokens_peek(tokens);
        return pk_token_is(token, "extern") ? next->kind == PK_TOKEN_STRING
                                            : pk_token_is(next, "namespace") && pk_token_is(token, "inline");
    }
    if (!at_keyword(parser, "namespace")) {
        return token->kind == '}';
    }
    int next = pk_tokens_peek(tokens)->kind;
    return next == PK_TOKEN_WORD || next == '{' || next == '[';
}

static bool open_block(pk_parser *parser)
{
    if (parser->block_count == PK_SCOPE_MAX_DEPTH) {
        pk_fail(parser->context, parser->tokens.current.place,
                "Source nests deeper than the limit of %d levels", PK_SCOPE_MAX_DEPTH);
        return false;
    }
    parser->blocks[parser->block_count++] = parser->scopes.current;
    return pk_tokens_accept(&parser->tokens, '{');
}

static bool enter_namespace(pk_parser *parser, pk_slice name, pk_location place, bool is_inline)
{
    pk_scopes *scopes = &parser->scopes;
    const pk_symbol *known = pk_scope_find_own(scopes, scopes->current, PK_FIND_NAMESPACE, name);
    pk_scope *scope = known != NULL ? known->scope : pk_scope_new(scopes, name, place);
    if (scope == NULL || !pk_scope_name_namespace(scopes, name, scope) ||
        (is_inline && !pk_scope_use(scopes, scope, place))) {
        return false;
    }
    scope->is_inline |= is_inline;
    return pk_scope_enter(scopes, scope, place);
}

/* Reads from the '=' of `namespace name = other;`. */
static bool parse_namespace_alias(pk_parser *parser, pk_slice name)
{
    pk_tokens_advance(&parser->tokens);
    const pk_token *token = &parser->tokens.current;
    const pk_symbol *other =
        pk_token_is_identifier(token) ? pk_scope_find(&parser->scopes, PK_FIND_NAMESPACE, token->text) : NULL;
    return (other == NULL || pk_scope_name_namespace(&parser->scopes, name, other->scope)) &&
           pk_parser_skip_function(parser);
}

static bool parse_namespace(pk_parser *parser, bool is_inline)
{
    const pk_token *token = &parser->tokens.current;
    pk_attributes ignored = {0};
    pk_parser_note_cxx(parser);
    if (!pk_parse_attributes(parser, &ignored)) {
        return false;
    }
    pk_location place = token->place;
    pk_slice name = token->text;
    if (!pk_tokens_accept(&parser->tokens, PK_TOKEN_WORD)) {
        name.length = 0;
    } else if (token->kind == '=') {
        return parse_namespace_alias(parser, name);
    }
    /* Attributes, and macros for them, change no layout here. */
    while (token->kind == PK_TOKEN_WORD || token->kind == '(') {
        if (!pk_tokens_accept(&parser->tokens, PK_TOKEN_WORD) && !pk_parser_skip_group(parser)) {
            return false;
        }
    }
    if (token->kind != '{') {
        return pk_parser_unexpected(parser, "'{'");
    }
    bool ok = open_block(parser);
    for (pk_slice outer; ok && pk_name_take_qualifier(&name, &outer);) {
        ok = outer.length == 0 || enter_namespace(parser, outer, place, false);
    }
    return ok && (name.length == 0 || enter_namespace(parser, name, place, is_inline));
}

bool pk_parse_block(pk_parser *parser)
{
    pk_tokens *tokens = &parser->tokens;
    const pk_token first = tokens->current;
    pk_tokens_advance(tokens);
    if (first.kind == '}') {
        /* An unknown macro may have opened it. */
        parser->scopes.current =
            parser->block_count > 0 ? parser->blocks[--parser->block_count] : parser->scopes.current;
        return true;
    }
    if (first.keyword == PK_KEYWORD_STORAGE) {
        pk_tokens_advance(tokens);
    }
    if (pk_token_is(&first, "extern")) {
        return tokens->current.kind != '{' || open_block(parser);
    }
    return parse_namespace(parser, pk_token_is(&first, "inline"));
}

bool pk_parser_at_using(pk_parser *parser)
{
    return at_keyword(parser, "using") && pk_tokens_peek(&parser->tokens)->kind == PK_TOKEN_WORD;
}

/* Reads from the name of `using Name = type;`. */
static bool parse_alias(pk_parser *parser)
{
    const pk_specifiers none = {0};
    pk_declarator alias = {.name = parser->tokens.current.text, .place = parser->tokens.current.place};
    unsigned nesting = parser->nesting;
    pk_tokens_advance(&parser->tokens);
    if (pk_parse_attributes(parser, &alias.attributes) && pk_parser_expect(parser, '=', "'='") &&
        pk_parse_type_name(parser, &alias.declared) &&
        (parser->tokens.current.kind == ';' || pk_parser_unexpected(parser, "';'"))) {
        const pk_declared *type = alias.declared.type;
        if (nesting == 0 && type->kind == PK_DECLARED_RECORD && type->record->state == PK_RECORD_DEFINED &&
            type->place > alias.place) {
            parser->last_record = alias.declared;
        }
        return pk_parser_define_typedef(parser, &none, &alias) && pk_tokens_accept(&parser->tokens, ';');
    }
    parser->nesting = nesting;
    parser->is_local = false;
    /* A word on the next line is a member of its own, behind a missing ';'. */
    return !parser->context->failed &&
           pk_parser_define_flawed_typedef(parser, alias.name, NULL,
                                           parser->doubt != NULL ? parser->doubt : parser->fault) &&
           !parser->tokens.current.starts_line && pk_parser_skip_function(parser);
}

/* Reads the name of `using other::Name;`, which may as well be a function's. */
static bool parse_using_name(pk_parser *parser)
{
    pk_scopes *scopes = &parser->scopes;
    const pk_token name = parser->tokens.current;
    pk_declarator alias = {.name = pk_name_unqualified(name.text), .place = name.place};
    const pk_symbol *constant = pk_scope_find(scopes, PK_FIND_CONSTANT, name.text);
    parser->uses_std_array |= pk_token_is(&name, "std::array");
    if (constant != NULL &&
        pk_scope_find_own(scopes, scopes->current, PK_FIND_CONSTANT, alias.name) == NULL) {
        const pk_symbol copy = {
            .space = PK_NAMES_CONSTANT, .name = alias.name, .value = constant->value, .flaw = constant->flaw};
        return pk_scope_declare(scopes, scopes->current, name.place, copy) != NULL;
    }
    if (constant != NULL || pk_token_is(&name, "std::array") ||
        pk_scope_find_own(scopes, scopes->current, PK_FIND_TYPE, alias.name) != NULL ||
        (scopes->current->is_record && !pk_parser_starts_type(parser, &name))) {
        return true;
    }
    const pk_specifiers none = {0};
    return pk_parse_named_type(parser, &alias.declared) && pk_parser_define_typedef(parser, &none, &alias);
}

static bool parse_using_names(pk_parser *parser)
{
    pk_tokens *tokens = &parser->tokens;
    while (pk_token_is_identifier(&tokens->current) &&
           (pk_tokens_peek(tokens)->kind == ';' || pk_tokens_peek(tokens)->kind == ',')) {
        if (!parse_using_name(parser)) {
            return false;
        }
        (void)pk_tokens_accept(tokens, PK_TOKEN_WORD);
        (void)pk_tokens_accept(tokens, ',');
    }
    return pk_parser_skip_function(parser);
}

bool pk_parse_using(pk_parser *parser)
{
    pk_tokens *tokens = &parser->tokens;
    const pk_token *token = &tokens->current;
    pk_parser_note_cxx(parser);
    pk_tokens_advance(tokens);
    if (pk_token_is(token, "namespace")) {
        pk_tokens_advance(tokens);
        const pk_symbol *used = pk_token_is_identifier(token)
                                    ? pk_scope_find(&parser->scopes, PK_FIND_NAMESPACE, token->text)
                                    : NULL;
        parser->uses_std_array |= pk_token_is(token, "std");
        if (used != NULL && !pk_scope_use(&parser->scopes, used->scope, token->place)) {
            return false;
        }
    } else if (token->keyword == PK_KEYWORD_ENUM) {
        pk_tokens_advance(tokens);
        const pk_scope *used =
            pk_token_is_identifier(token) ? pk_scope_named(&parser->scopes, token->text) : NULL;
        if (used != NULL && pk_slices_equal(used->name, pk_name_unqualified(token->text)) &&
            !pk_scope_use(&parser->scopes, used, token->place)) {
            return false;
        }
    } else if (pk_name_is_qualified(token->text)) {
        return parse_using_names(parser);
    } else if (pk_token_is_identifier(token) && !pk_token_is(token, "typename") &&
               pk_tokens_peek(tokens)->kind != '<') {
        return parse_alias(parser);
    }
    return pk_parser_skip_function(parser);
}
