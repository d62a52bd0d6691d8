/*
 * The methods of C++, which take no room and are passed over. A macro that declares a member can look much
 * like one, as `int BITS(3);` and `int ALIGNED(8) a;` do, so only what surely is a method passes.
 */
#include "cdecl/parse/parser.h"

bool pk_parser_at_operator(pk_parser *parser)
{
    if (!pk_token_is(&parser->tokens.current, "operator")) {
        return false;
    }
    const pk_token *next = pk_tokens_peek(&parser->tokens);
    const pk_token *second = pk_tokens_peek_second(&parser->tokens);
    if (next->kind == '[') {
        return second->kind == ']' && pk_tokens_peek_third(&parser->tokens)->kind == '(';
    }
    if (next->kind == '=' || next->kind == ',') {
        return second->kind == '(';
    }
    return next->kind != ';' && next->kind != ':' && next->kind != ')' &&
           next->keyword != PK_KEYWORD_ATTRIBUTE;
}

bool pk_parser_at_special_method(pk_parser *parser)
{
    const pk_token *token = &parser->tokens.current;
    if (token->kind == '~') {
        return pk_token_is_identifier(pk_tokens_peek(&parser->tokens));
    }
    if (!pk_slices_equal(token->text, parser->scopes.current->name) || !pk_token_is_identifier(token)) {
        return pk_parser_at_operator(parser) && !pk_parser_starts_type(parser, token);
    }
    /* `S (*copy)(void);` is a pointer to a function. */
    int second = pk_tokens_peek_second(&parser->tokens)->kind;
    return pk_tokens_peek(&parser->tokens)->kind == '(' &&
           (second == PK_TOKEN_WORD || second == ')' || second == '[' || second == PK_TOKEN_ELLIPSIS);
}

bool pk_parser_skip_function(pk_parser *parser)
{
    const pk_token *token = &parser->tokens.current;
    while (!pk_tokens_accept(&parser->tokens, ';')) {
        int kind = token->kind;
        if (kind == '}' || kind == PK_TOKEN_END) {
            return pk_parser_unexpected(parser, "';'");
        }
        if (kind != '(' && kind != '{') {
            pk_tokens_advance(&parser->tokens);
        } else if (!pk_parser_skip_group(parser)) {
            return false;
        }
        /* A constructor's initialisers may have braces too. */
        if (kind == '{' && token->kind != ',' && token->kind != '{' && token->kind != PK_TOKEN_ELLIPSIS) {
            break;
        }
    }
    return true;
}

/* Whether the current '(' starts with what only a parameter list does. */
static bool opens_parameters(pk_parser *parser)
{
    const pk_token *first = pk_tokens_peek(&parser->tokens);
    const pk_token *second = pk_tokens_peek_second(&parser->tokens);
    if (!pk_token_is_identifier(first)) {
        return first->kind == ')' || first->kind == PK_TOKEN_ELLIPSIS || first->kind == '[' ||
               pk_parser_starts_type(parser, first);
    }
    if (pk_parser_starts_type(parser, first) || pk_name_is_qualified(first->text)) {
        return true;
    }
    bool stands_alone = second->kind == ')' || second->kind == ',';
    return stands_alone ? parser->scopes.is_cxx
                        : second->kind == PK_TOKEN_WORD || second->kind == '*' || second->kind == '&' ||
                              second->kind == PK_TOKEN_AND || second->kind == '<';
}

/* Passes `operator` and its symbol or type, up to the parameters. */
static bool skip_operator_name(pk_parser *parser)
{
    const pk_token *token = &parser->tokens.current;
    if (token->kind == '(' && !pk_parser_skip_group(parser)) {
        return false;
    }
    while (token->kind != '(' && token->kind != ';' && token->kind != '}' && token->kind != PK_TOKEN_END) {
        pk_tokens_advance(&parser->tokens);
    }
    return token->kind == '(' || pk_parser_unexpected(parser, "'('");
}

/* Passes what may follow the parameters. `may_have_macros` allows the likes of NOEXCEPT. */
static bool skip_qualifiers(pk_parser *parser, pk_declared *type, bool may_have_macros)
{
    const pk_token *token = &parser->tokens.current;
    for (pk_attributes ignored = {0}; pk_parse_attributes(parser, &ignored);) {
        if (pk_token_is(token, "override") || pk_token_is(token, "final")) {
            pk_flaw_note(&type->flaw,
                         pk_flaw_new(parser->context, token->place, "A virtual function is not supported"));
        } else if (pk_qualifier_of(token->keyword) == 0 && token->kind != '&' &&
                   token->kind != PK_TOKEN_AND && !pk_token_is(token, "noexcept") &&
                   !pk_token_is(token, "throw") &&
                   !(may_have_macros && pk_token_is_identifier(token) &&
                     pk_is_spelt_like_macro(token->text))) {
            return true;
        }
        pk_tokens_advance(&parser->tokens);
        if (token->kind == '(' && !pk_parser_skip_group(parser)) {
            return false;
        }
    }
    return false;
}

static bool at_method_end(const pk_token *token)
{
    return token->kind == ';' || token->kind == '{' || token->kind == '=' || pk_token_is(token, "->") ||
           pk_token_is(token, "requires");
}

/* In `COMMON_FIELDS Name();` the first word passes for the type of a result. */
static bool may_follow_macro(const pk_declared *type, const pk_specifiers *specifiers,
                             const pk_declarator *declarator)
{
    return pk_slices_equal(declarator->name, type->record->name) &&
           specifiers->base.type->kind == PK_DECLARED_UNKNOWN;
}

static bool skip_special_name(pk_parser *parser)
{
    bool is_operator = pk_token_is(&parser->tokens.current, "operator");
    (void)pk_tokens_accept(&parser->tokens, '~');
    pk_tokens_advance(&parser->tokens);
    return is_operator ? skip_operator_name(parser)
                       : parser->tokens.current.kind == '(' || pk_parser_unexpected(parser, "'('");
}

bool pk_parser_skip_method(pk_parser *parser, pk_declared *type, const pk_specifiers *specifiers,
                           const pk_declarator *declarator)
{
    const pk_token *token = &parser->tokens.current;
    const pk_token name =
        declarator == NULL ? *token : (pk_token){.text = declarator->name, .place = declarator->place};
    bool is_operator = pk_token_is(&name, "operator");
    /* A conversion has no type in front, so the word there is a macro, which may stand for `virtual`. */
    if (declarator != NULL && is_operator && pk_parser_starts_type(parser, token)) {
        pk_flaw_note(&type->flaw, specifiers->base.type->flaw);
    }
    bool is_assignment = is_operator && token->kind == '=';
    if (declarator == NULL ? !skip_special_name(parser) : is_operator && !skip_operator_name(parser)) {
        return false;
    }
    bool is_like_macro = declarator != NULL && pk_is_spelt_like_macro(name.text);
    bool is_sure = declarator == NULL || is_operator || specifiers->virtual_place != NULL ||
                   (is_like_macro ? pk_tokens_peek(&parser->tokens)->kind == ')' : opens_parameters(parser));
    if (!pk_parser_skip_group(parser)) {
        return false;
    }
    bool ends_at_once = token->kind == ';' || token->kind == '=';
    if (!skip_qualifiers(parser, type, is_sure && !is_like_macro)) {
        return false;
    }
    if ((ends_at_once && !is_sure) || !(at_method_end(token) || (declarator == NULL && token->kind == ':')) ||
        (declarator != NULL && may_follow_macro(type, specifiers, declarator))) {
        return is_sure && !is_like_macro
                   ? pk_parser_unexpected(parser, "';'")
                   : pk_parser_refuse(parser, pk_parser_unknown_macro(parser, name.place, name.text));
    }
    pk_parser_note_cxx(parser);
    if (specifiers->virtual_place != NULL) {
        pk_flaw_note(&type->flaw, pk_flaw_new(parser->context, specifiers->virtual_place,
                                              "A virtual function is not supported"));
    }
    /* An unknown macro in front may stand for `virtual`, or for members. */
    pk_flaw_note(&type->flaw, specifiers->attributes.flaw);
    type->record->traits |= is_assignment || (declarator == NULL && !is_operator) ? PK_TRAIT_NOT_POD : 0;
    return pk_parser_skip_function(parser);
}
