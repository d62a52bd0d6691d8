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
    return true;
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
    if (parser->context->failed ||
        (parser->doubt == NULL && !pk_token_is_identifier(&parser->tokens.current))) {
        return pk_parser_give_up(parser);
    }
    pk_flaw_note(&type->flaw, parser->doubt != NULL ? parser->doubt : parser->fault);
    parser->nesting = nesting;
    parser->is_local = false;
    return pk_parser_skip_to(parser, '}');
}

const pk_flaw *pk_parser_unknown_macro(pk_parser *parser, pk_location place, pk_slice name)
{
    const pk_flaw *flaw =
        pk_flaw_new(parser->context, place, "Unknown name '%.*s' may be a macro that changes the layout",
                    PK_SLICE_ARGUMENTS(name));
    pk_flaw_note(&parser->doubt, flaw);
    return flaw;
}

bool pk_is_spelt_like_macro(pk_slice name)
{
    for (size_t i = 0; i < name.length && name.start[0] != '_'; i++) {
        if (name.start[i] >= 'a' && name.start[i] <= 'z') {
            return false;
        }
    }
    return name.length > 1;
}

bool pk_name_mentions(pk_slice name, const char *word)
{
    size_t length = strlen(word);
    for (size_t start = 0; start + length <= name.length; start++) {
        size_t matched = 0;
        while (matched < length && (name.start[start + matched] | 0x20) == word[matched]) {
            matched++;
        }
        if (matched == length) {
            return true;
        }
    }
    return false;
}

bool pk_name_may_pack(pk_slice name)
{
    return pk_name_mentions(name, "pack") || pk_name_mentions(name, "align") ||
           pk_name_mentions(name, "pragma");
}

bool pk_token_starts_data(const pk_token *token)
{
    return token->keyword == PK_KEYWORD_TYPEDEF || token->keyword == PK_KEYWORD_STRUCT ||
           token->keyword == PK_KEYWORD_UNION || token->keyword == PK_KEYWORD_ENUM;
}
