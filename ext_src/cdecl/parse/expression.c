/*
 * Integer constant expressions, evaluated as they are read. An operand that is not `live`, such as
 * the right side of `0 && x`, has a type but need not have a value.
 */
#include "cdecl/layout.h"
#include "cdecl/literal.h"
#include "cdecl/parse/parser.h"
#include "cdecl/placement.h"

/* Once there is a flaw, the rest is only read: its values mean nothing. */
typedef struct evaluation {
    pk_parser *parser;
    const pk_flaw *flaw;
    bool ends_at_angle; /* in the arguments of a template, outside parentheses */
} evaluation;

static bool parse_conditional(evaluation *state, bool live, pk_constant *value);
static bool parse_unary(evaluation *state, bool live, pk_constant *value);

static bool check_result(evaluation *state, pk_location place, bool live, const char *fault)
{
    pk_context *context = state->parser->context;
    if (live && fault != NULL && state->flaw == NULL) {
        state->flaw = pk_flaw_new(context, place, "%s in a constant expression", fault);
    }
    return !context->failed;
}

/* An unknown name may be a macro with arguments. */
static bool parse_name(evaluation *state, pk_constant *value)
{
    pk_parser *parser = state->parser;
    const pk_token *token = &parser->tokens.current;
    /* What `using other::name;` brings from an unknown place counts as a typedef, but may be a constant. */
    unsigned wanted = parser->scopes.is_cxx ? PK_FIND_CONSTANT | PK_FIND_TYPEDEF : PK_FIND_CONSTANT;
    const pk_symbol *symbol = pk_scope_find(&parser->scopes, wanted, token->text);
    symbol = symbol != NULL && symbol->space == PK_NAMES_CONSTANT ? symbol : NULL;
    if (symbol != NULL) {
        *value = symbol->value;
        pk_flaw_note(&state->flaw, symbol->flaw);
    } else if (pk_token_is(token, "true") || pk_token_is(token, "false")) {
        *value = pk_constant_of_int(pk_token_is(token, "true"));
    } else if (state->flaw == NULL) {
        state->flaw = pk_flaw_missing(pk_flaw_new(parser->context, token->place, "Unknown constant '%.*s'",
                                                  PK_SLICE_ARGUMENTS(token->text)),
                                      PK_NAMES_CONSTANT, token->text);
    }
    pk_flaw_note(&parser->doubt, state->flaw);
    pk_tokens_advance(&parser->tokens);
    return symbol != NULL || token->kind != '(' || pk_parser_skip_group(parser);
}

static bool parse_literal(evaluation *state, pk_constant *value)
{
    pk_parser *parser = state->parser;
    const pk_token *token = &parser->tokens.current;
    if (parser->context->failed || (token->kind != PK_TOKEN_NUMBER && token->kind != PK_TOKEN_CHARACTER)) {
        return pk_parser_unexpected(parser, "an integer constant");
    }
    if (!(token->kind == PK_TOKEN_NUMBER ? pk_literal_integer(parser->context, token, value)
                                         : pk_literal_character(parser->context, token, value))) {
        *value = pk_constant_of_int(0);
        pk_flaw_note(&state->flaw, pk_flaw_take(parser->context));
    }
    pk_tokens_advance(&parser->tokens);
    return true;
}

pk_constant pk_constant_of_size(const pk_parser *parser, size_t size)
{
    return (pk_constant){
        .bits = size, .is_unsigned = true, .is_long = parser->context->platform->pointer_size == 8};
}

static bool parse_measure(evaluation *state, pk_constant *value)
{
    pk_parser *parser = state->parser;
    bool is_size = parser->tokens.current.keyword == PK_KEYWORD_SIZEOF;
    bool is_gnu = pk_token_is(&parser->tokens.current, "__alignof__") ||
                  pk_token_is(&parser->tokens.current, "__alignof");
    pk_location place = parser->tokens.current.place;
    pk_qualified type;
    pk_tokens_advance(&parser->tokens);
    if (!(is_size ? pk_parse_sized_operand : pk_parse_type_operand)(parser, &type)) {
        return false;
    }
    pk_extent extent = pk_layout_measure(&parser->types, place, type, &state->flaw);
    if (is_gnu && state->flaw == NULL && !parser->context->failed) {
        extent = pk_extent_of(type);
    }
    *value = pk_constant_of_size(parser, is_size ? extent.size : extent.alignment);
    return true;
}

pk_constant pk_constant_as(const pk_declared *type, pk_constant value)
{
    const pk_type_info *number = &pk_types[type->number];
    return type->kind == PK_DECLARED_BOOL
               ? pk_constant_of_int(value.bits != 0)
               : pk_constant_cast(value, number->width, number->kind == PK_UNSIGNED);
}

/* Reads from the type on, which `closer` ends: ')' in C, '>' in a static_cast. */
static bool parse_cast(evaluation *state, int closer, bool live, pk_constant *value)
{
    pk_parser *parser = state->parser;
    pk_location place = parser->tokens.current.place;
    pk_qualified target;
    if (!pk_parse_type_name(parser, &target)) {
        return false;
    }
    const pk_declared *type = target.type;
    const pk_flaw *width_doubt = type->flaw != NULL && type->flaw->is_of_width ? type->flaw : NULL;
    while (width_doubt != NULL && type->kind == PK_DECLARED_UNKNOWN && type->target.type != NULL) {
        type = type->target.type;
    }
    if (width_doubt == NULL) {
        pk_flaw_note(&state->flaw, pk_declared_size_flaw(parser->context, place, type, "A cast"));
    }
    if (state->flaw == NULL && type->kind != PK_DECLARED_BOOL && !pk_declared_is_integer(type)) {
        state->flaw =
            pk_flaw_new(parser->context, place, "A cast to anything but an integer is not supported");
    }
    pk_flaw_note(&parser->doubt, state->flaw);
    if (!pk_parser_expect(parser, closer, closer == ')' ? "')'" : "'>'")) {
        return false;
    }
    /* Only here is an address a number, as in the usual definition of offsetof. */
    const pk_token *token = &parser->tokens.current;
    bool is_address =
        token->kind == '&' || (token->kind == '(' && pk_tokens_peek(&parser->tokens)->kind == '&');
    if (!(is_address ? pk_parse_address(parser, value, &state->flaw) : parse_unary(state, live, value))) {
        return false;
    }
    if (value->bits > (type->kind == PK_DECLARED_ENUM ? INT8_MAX : INT32_MAX)) {
        pk_flaw_note(&state->flaw, width_doubt);
    }
    *value = pk_constant_as(type, *value);
    return true;
}

static bool parse_static_cast(evaluation *state, bool live, pk_constant *value)
{
    pk_parser *parser = state->parser;
    pk_tokens_advance(&parser->tokens);
    pk_tokens_advance(&parser->tokens);
    if (!pk_parser_enter(parser) || !parse_cast(state, '>', live, value)) {
        return false;
    }
    pk_parser_leave(parser);
    return true;
}

/* Reads from after a '('. */
static bool parse_parenthesised(evaluation *state, bool live, pk_constant *value)
{
    pk_parser *parser = state->parser;
    const pk_token *token = &parser->tokens.current;
    if (pk_parser_starts_type(parser, token)) {
        return parse_cast(state, ')', live, value);
    }
    bool ends_at_angle = state->ends_at_angle;
    state->ends_at_angle = false;
    if (!parse_conditional(state, live, value) || !pk_parser_expect(parser, ')', "')'")) {
        return false;
    }
    state->ends_at_angle = ends_at_angle;
    /* With an operand behind it, an unknown name was the type of a cast. */
    bool has_operand = token->kind == PK_TOKEN_WORD || token->kind == PK_TOKEN_NUMBER ||
                       token->kind == PK_TOKEN_CHARACTER || token->kind == '(' || token->kind == '~';
    return state->flaw == NULL || !has_operand || parse_unary(state, live, value);
}

static bool parse_unary(evaluation *state, bool live, pk_constant *value)
{
    pk_parser *parser = state->parser;
    const pk_token *token = &parser->tokens.current;
    int operation = token->kind;
    pk_location place = token->place;
    *value = pk_constant_of_int(0);
    if (token->keyword == PK_KEYWORD_SIZEOF || token->keyword == PK_KEYWORD_ALIGNOF ||
        pk_slice_is(token->text, "alignof")) {
        return parse_measure(state, value);
    }
    if (pk_token_is(token, "static_cast") && pk_tokens_peek(&parser->tokens)->kind == '<') {
        return parse_static_cast(state, live, value);
    }
    if ((pk_token_is(token, "offsetof") || pk_token_is(token, "__builtin_offsetof")) &&
        pk_tokens_peek(&parser->tokens)->kind == '(') {
        return pk_parse_offsetof(parser, value, &state->flaw);
    }
    if (pk_token_is_identifier(token)) {
        return parse_name(state, value);
    }
    if (operation != '+' && operation != '-' && operation != '~' && operation != '!' && operation != '(' &&
        token->keyword != PK_KEYWORD_EXTENSION) {
        return parse_literal(state, value);
    }
    pk_tokens_advance(&parser->tokens);
    if (!pk_parser_enter(parser) ||
        !(operation == '(' ? parse_parenthesised(state, live, value) : parse_unary(state, live, value))) {
        return false;
    }
    pk_parser_leave(parser);
    return check_result(state, place, live, pk_constant_unary(operation, value));
}

/* Reads operands for as long as the operator between them binds tighter than `outer`. */
static bool parse_binary(evaluation *state, int outer, bool live, pk_constant *value)
{
    pk_parser *parser = state->parser;
    if (!parse_unary(state, live, value)) {
        return false;
    }
    while (pk_constant_precedence(parser->tokens.current.kind) > outer) {
        int operation = parser->tokens.current.kind;
        if (state->ends_at_angle && (operation == '>' || operation == PK_TOKEN_SHIFT_RIGHT)) {
            break;
        }
        pk_location place = parser->tokens.current.place;
        bool is_decided = operation == (value->bits == 0 ? PK_TOKEN_AND : PK_TOKEN_OR);
        pk_constant right;
        pk_tokens_advance(&parser->tokens);
        if (!pk_parser_enter(parser) ||
            !parse_binary(state, pk_constant_precedence(operation), live && !is_decided, &right) ||
            !check_result(state, place, live, pk_constant_binary(operation, value, right))) {
            return false;
        }
        pk_parser_leave(parser);
    }
    return true;
}

static bool parse_conditional(evaluation *state, bool live, pk_constant *value)
{
    pk_parser *parser = state->parser;
    if (!pk_parser_enter(parser) || !parse_binary(state, 0, live, value)) {
        return false;
    }
    if (pk_tokens_accept(&parser->tokens, '?')) {
        bool condition = value->bits != 0;
        pk_constant if_true;
        pk_constant if_false;
        if (!parse_conditional(state, live && condition, &if_true) || !pk_parser_expect(parser, ':', "':'") ||
            !parse_conditional(state, live && !condition, &if_false)) {
            return false;
        }
        pk_constant_balance(&if_true, &if_false);
        *value = condition ? if_true : if_false;
    }
    pk_parser_leave(parser);
    return true;
}

static bool evaluate(evaluation state, pk_constant *value, const pk_flaw **flaw)
{
    *value = pk_constant_of_int(0);
    bool ok = parse_conditional(&state, true, value);
    pk_flaw_note(flaw, state.flaw);
    return ok;
}

bool pk_parse_constant(pk_parser *parser, pk_constant *value, const pk_flaw **flaw)
{
    return evaluate((evaluation){.parser = parser}, value, flaw);
}

bool pk_parse_template_constant(pk_parser *parser, pk_constant *value, const pk_flaw **flaw)
{
    return evaluate((evaluation){.parser = parser, .ends_at_angle = true}, value, flaw);
}
