/* Syntax faults, and ways past text that cannot be read. Nothing here goes back, so parsing stays linear. */
#include "cdecl/parse/parser.h"

bool pk_parser_enter(pk_parser *parser)
{
    if (parser->nesting == PK_PARSER_MAX_NESTING) {
        pk_fail(parser->context, parser->tokens.current.place,
                "Source nests deeper than the limit of %d levels", PK_PARSER_MAX_NESTING);
        return false;
    }
    parser->nesting++;
    return pk_check_stack(parser->context, parser->tokens.current.place);
}

void pk_parser_leave(pk_parser *parser)
{
    parser->nesting--;
}

bool pk_parser_refuse(pk_parser *parser, const pk_flaw *fault)
{
    parser->fault = fault;
    return false;
}

bool pk_parser_unexpected(pk_parser *parser, const char *expected)
{
    if (parser->context->failed) {
        return false;
    }
    pk_tokens_unexpected(&parser->tokens, expected);
    return pk_parser_refuse(parser, pk_flaw_take(parser->context));
}

bool pk_parser_expect(pk_parser *parser, int kind, const char *expected)
{
    return pk_tokens_accept(&parser->tokens, kind) || pk_parser_unexpected(parser, expected);
}

bool pk_parser_give_up(pk_parser *parser)
{
    if (!parser->context->failed) {
        pk_fail(parser->context, parser->fault->place, "%s", parser->fault->reason);
    }
    return false;
}

bool pk_parser_skip_to(pk_parser *parser, int closer)
{
    const pk_token *token = &parser->tokens.current;
    int opener = closer == ')' ? '(' : '{';
    for (size_t depth = 0; token->kind != closer || depth > 0; pk_tokens_advance(&parser->tokens)) {
        if (token->kind == PK_TOKEN_END) {
            pk_tokens_unexpected(&parser->tokens, closer == ')' ? "')'" : "'}'");
            return false;
        }
        depth += token->kind == opener;
        depth -= token->kind == closer;
    }
    return true;
}

bool pk_parser_skip_group(pk_parser *parser)
{
    int closer = parser->tokens.current.kind == '(' ? ')' : '}';
    pk_tokens_advance(&parser->tokens);
    return pk_parser_skip_to(parser, closer) && pk_tokens_accept(&parser->tokens, closer);
}

bool pk_parser_abandon_body(pk_parser *parser, pk_declared *type, unsigned nesting)
{
    const pk_token *token = &parser->tokens.current;
    bool may_be_valid = parser->doubt != NULL || parser->scopes.is_cxx || pk_token_is_identifier(token) ||
                        token->kind == PK_TOKEN_SCOPE;
    if (parser->context->failed || !may_be_valid) {
        return pk_parser_give_up(parser);
    }
    const pk_flaw *flaw = parser->doubt != NULL ? parser->doubt : parser->fault;
    pk_flaw_note(&type->flaw, flaw);
    parser->nesting = nesting;
    parser->is_local = false;
    return pk_parser_skip_unread(parser, flaw);
}

const pk_flaw *pk_parser_unknown_macro(pk_parser *parser, pk_location place, pk_slice name)
{
    const pk_flaw *flaw =
        pk_flaw_new(parser->context, place, "Unknown name '%.*s' may be a macro that changes the layout",
                    PK_SLICE_ARGUMENTS(name));
    pk_flaw_note(&parser->doubt, flaw);
    return flaw;
}

bool pk_parser_at_static_assert(pk_parser *parser)
{
    const pk_token *token = &parser->tokens.current;
    return (token->keyword == PK_KEYWORD_STATIC_ASSERT || pk_token_is(token, "static_assert")) &&
           pk_tokens_peek(&parser->tokens)->kind == '(';
}

const pk_flaw *pk_parser_text_doubt(const pk_parser *parser)
{
    const pk_tokens *tokens = &parser->tokens;
    return tokens->passed_doubt != NULL ? tokens->passed_doubt : tokens->doubts.text;
}

bool pk_token_starts_data(const pk_token *token)
{
    return token->keyword == PK_KEYWORD_TYPEDEF || token->keyword == PK_KEYWORD_STRUCT ||
           token->keyword == PK_KEYWORD_UNION || token->keyword == PK_KEYWORD_ENUM ||
           pk_token_is(token, "class") || pk_token_is(token, "namespace") || pk_token_is(token, "using") ||
           pk_token_is(token, "template");
}
