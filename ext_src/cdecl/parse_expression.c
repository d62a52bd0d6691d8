/*
 * Integer constant expressions, evaluated as they are read. An operand that is not `live`, such as
 * the right side of `0 && x`, has a type but need not have a value.
 */
#include "cdecl/literal.h"
#include "cdecl/parser.h"

/* From the loosest to the tightest. */
typedef enum precedence {
    NOT_BINARY,
    LOGICAL_OR,
    LOGICAL_AND,
    BITWISE_OR,
    BITWISE_XOR,
    BITWISE_AND,
    EQUALITY,
    RELATION,
    SHIFT,
    SUM,
    PRODUCT,
} precedence;

static bool parse_conditional(pk_parser *parser, bool live, pk_constant *value);

static precedence precedence_of(int kind)
{
    switch (kind) {
        case PK_TOKEN_OR:
            return LOGICAL_OR;
        case PK_TOKEN_AND:
            return LOGICAL_AND;
        case '|':
            return BITWISE_OR;
        case '^':
            return BITWISE_XOR;
        case '&':
            return BITWISE_AND;
        case PK_TOKEN_EQUAL:
        case PK_TOKEN_NOT_EQUAL:
            return EQUALITY;
        case '<':
        case '>':
        case PK_TOKEN_LESS_EQUAL:
        case PK_TOKEN_GREATER_EQUAL:
            return RELATION;
        case PK_TOKEN_SHIFT_LEFT:
        case PK_TOKEN_SHIFT_RIGHT:
            return SHIFT;
        case '+':
        case '-':
            return SUM;
        case '*':
        case '/':
        case '%':
            return PRODUCT;
        default:
            return NOT_BINARY;
    }
}

static bool check_result(pk_parser *parser, pk_place place, bool live, const char *fault)
{
    if (live && fault != NULL) {
        pk_fail(parser->context, place, "%s in a constant expression", fault);
        return false;
    }
    return true;
}

static bool parse_primary(pk_parser *parser, bool live, pk_constant *value)
{
    const pk_token *token = &parser->tokens.current;
    if (pk_tokens_accept(&parser->tokens, '(')) {
        if (pk_parser_starts_type(parser, token)) {
            pk_fail(parser->context, token->place, "Casts are not supported");
            return false;
        }
        return parse_conditional(parser, live, value) && pk_tokens_expect(&parser->tokens, ')', "')'");
    }
    bool ok = false;
    if (token->kind == PK_TOKEN_NUMBER) {
        ok = pk_literal_integer(parser->context, token, value);
    } else if (token->kind == PK_TOKEN_CHARACTER) {
        ok = pk_literal_character(parser->context, token, value);
    } else {
        pk_tokens_unexpected(&parser->tokens, "an integer constant");
    }
    pk_tokens_advance(&parser->tokens);
    return ok;
}

static bool parse_unary(pk_parser *parser, bool live, pk_constant *value)
{
    int operation = parser->tokens.current.kind;
    pk_place place = parser->tokens.current.place;
    if (operation != '+' && operation != '-' && operation != '~' && operation != '!') {
        return parse_primary(parser, live, value);
    }
    pk_tokens_advance(&parser->tokens);
    if (!pk_parser_enter(parser) || !parse_unary(parser, live, value)) {
        return false;
    }
    pk_parser_leave(parser);
    return check_result(parser, place, live, pk_constant_unary(operation, value));
}

/* Reads operands for as long as the operator between them binds tighter than `outer`. */
static bool parse_binary(pk_parser *parser, precedence outer, bool live, pk_constant *value)
{
    if (!parse_unary(parser, live, value)) {
        return false;
    }
    while (precedence_of(parser->tokens.current.kind) > outer) {
        int operation = parser->tokens.current.kind;
        pk_place place = parser->tokens.current.place;
        bool is_decided = operation == (value->bits == 0 ? PK_TOKEN_AND : PK_TOKEN_OR);
        pk_constant right;
        pk_tokens_advance(&parser->tokens);
        if (!pk_parser_enter(parser) ||
            !parse_binary(parser, precedence_of(operation), live && !is_decided, &right) ||
            !check_result(parser, place, live, pk_constant_binary(operation, value, right))) {
            return false;
        }
        pk_parser_leave(parser);
    }
    return true;
}

static bool parse_conditional(pk_parser *parser, bool live, pk_constant *value)
{
    if (!pk_parser_enter(parser) || !parse_binary(parser, NOT_BINARY, live, value)) {
        return false;
    }
    if (pk_tokens_accept(&parser->tokens, '?')) {
        bool condition = value->bits != 0;
        pk_constant if_true;
        pk_constant if_false;
        if (!parse_conditional(parser, live && condition, &if_true) ||
            !pk_tokens_expect(&parser->tokens, ':', "':'") ||
            !parse_conditional(parser, live && !condition, &if_false)) {
            return false;
        }
        pk_constant_balance(&if_true, &if_false);
        *value = condition ? if_true : if_false;
    }
    pk_parser_leave(parser);
    return true;
}

bool pk_parse_constant(pk_parser *parser, pk_constant *value)
{
    return parse_conditional(parser, true, value);
}
