/* Initialisers. Only that of a const integer is read, since C++ lets it stand in a constant expression. */
#include "cdecl/parse/parser.h"

static bool ends_operand(const pk_token *token)
{
    return (pk_token_is_identifier(token) && !pk_token_is(token, "new")) || token->kind == PK_TOKEN_NUMBER ||
           token->kind == PK_TOKEN_CHARACTER || token->kind == PK_TOKEN_STRING || token->kind == ']' ||
           token->kind == '{';
}

/* Whether a word behind an operand starts the next member, because a ';' is missing. */
static bool starts_member(const pk_parser *parser, const pk_token *previous)
{
    const pk_token *token = &parser->tokens.current;
    return parser->scopes.current->is_record && token->kind == PK_TOKEN_WORD &&
           (ends_operand(previous) || (previous->kind == '(' && token->starts_line));
}

static bool skip_value(pk_parser *parser, pk_token previous)
{
    const pk_token *token = &parser->tokens.current;
    while (token->kind != ',' && token->kind != ';' && token->kind != '}' && token->kind != PK_TOKEN_END &&
           !starts_member(parser, &previous)) {
        previous = *token;
        if (token->kind != '(' && token->kind != '{') {
            pk_tokens_advance(&parser->tokens);
        } else if (!pk_parser_skip_group(parser)) {
            return false;
        }
    }
    return true;
}

bool pk_parser_skip_initialiser(pk_parser *parser)
{
    return skip_value(parser, (pk_token){.kind = '='});
}

static bool is_integer_constant(const pk_specifiers *specifiers, const pk_declarator *declarator)
{
    pk_qualified declared = declarator->declared;
    bool is_integer = declared.type->kind == PK_DECLARED_BOOL || pk_declared_is_integer(declared.type) ||
                      declared.type->kind == PK_DECLARED_UNKNOWN;
    return is_integer && !pk_name_is_qualified(declarator->name) &&
           (declared.qualifiers & PK_QUALIFIER_VOLATILE) == 0 &&
           (specifiers->is_constexpr || (declared.qualifiers & PK_QUALIFIER_CONST) != 0);
}

/* Whatever is wrong with the value matters only to those who use the constant. */
static bool parse_value(pk_parser *parser, pk_symbol *constant)
{
    pk_tokens *tokens = &parser->tokens;
    unsigned nesting = parser->nesting;
    (void)pk_tokens_accept(tokens, '=');
    bool has_braces = pk_tokens_accept(tokens, '{');
    parser->is_local = true;
    bool is_read = (has_braces && tokens->current.kind == '}') ||
                   pk_parse_constant(parser, &constant->value, &constant->flaw);
    parser->is_local = false;
    parser->nesting = nesting;
    int next = tokens->current.kind;
    if (!is_read || (has_braces ? next != '}' : next != ',' && next != ';')) {
        pk_flaw_note(&constant->flaw,
                     pk_flaw_new(parser->context, tokens->current.place,
                                 "The value of '%.*s' is no integer constant expression that is supported",
                                 PK_SLICE_ARGUMENTS(constant->name)));
    }
    if (has_braces) {
        return pk_parser_skip_to(parser, '}') && pk_tokens_accept(tokens, '}');
    }
    return skip_value(parser, (pk_token){.kind = is_read ? PK_TOKEN_NUMBER : '='});
}

bool pk_parse_variable(pk_parser *parser, const pk_specifiers *specifiers, const pk_declarator *declarator)
{
    pk_scopes *scopes = &parser->scopes;
    int next = parser->tokens.current.kind;
    bool has_initialiser = next == '=' || next == '{';
    if (!has_initialiser || !is_integer_constant(specifiers, declarator)) {
        const pk_token name = {.kind = PK_TOKEN_WORD, .text = declarator->name, .place = declarator->place};
        bool is_sure = declarator->is_outside_parentheses && (has_initialiser || next == ';' || next == ',');
        return (!is_sure || pk_parser_hide(parser, &name, PK_FIND_CONSTANT | PK_FIND_TYPE, NULL)) &&
               (!has_initialiser || pk_parser_skip_initialiser(parser));
    }
    pk_symbol constant = {.space = PK_NAMES_CONSTANT, .name = declarator->name};
    if (!parse_value(parser, &constant)) {
        return false;
    }
    const pk_declared *type = declarator->declared.type;
    pk_flaw_note(&constant.flaw, pk_parser_text_doubt(parser));
    pk_flaw_note(&constant.flaw, specifiers->is_auto ? NULL : type->flaw);
    if (constant.flaw == NULL && !specifiers->is_auto) {
        constant.value = pk_constant_as(type, constant.value);
    }
    pk_symbol *known = pk_scope_find_own(scopes, scopes->current, PK_FIND_CONSTANT, constant.name);
    if (known == NULL) {
        return pk_scope_declare(scopes, scopes->current, declarator->place, constant) != NULL;
    }
    if (constant.flaw != NULL || known->value.bits != constant.value.bits) {
        pk_flaw_note(&known->flaw, pk_flaw_new(parser->context, declarator->place, "'%.*s' is defined twice",
                                               PK_SLICE_ARGUMENTS(constant.name)));
    }
    return true;
}
