/*
 * The expression of an #if. Unlike the parser's it knows no types: every value is an intmax_t or a
 * uintmax_t, and a name is 0. An operand that is not `live` need not have a value.
 */
#include "cdecl/literal.h"
#include "cdecl/preprocess/internal.h"

#define MAX_NESTING 128

typedef struct condition {
    pk_preprocessor *pp;
    pk_token token;
    pk_location place; /* of the last token that was read */
    int nesting;
    pk_slice undefined; /* the last operand, if that is nothing but an undefined name */
} condition;

static bool read_conditional(condition *state, bool live, pk_constant *value);

/* C++ may spell these operators as words. */
static void respell(pk_token *token)
{
    if (pk_slice_is(token->text, "not")) {
        token->kind = '!';
    } else if (pk_slice_is(token->text, "and") || pk_slice_is(token->text, "or")) {
        token->kind = token->text.start[0] == 'a' ? PK_TOKEN_AND : PK_TOKEN_OR;
    }
}

static void advance(condition *state)
{
    pk_pp_expand(state->pp, &state->token);
    respell(&state->token);
    if (state->token.kind != PK_TOKEN_END) {
        state->place = state->token.place;
    }
}

static bool expected(const condition *state, const char *what)
{
    pk_fail(state->pp->context, state->place, "Expected %s in the condition%s", what,
            state->token.kind == PK_TOKEN_END ? ", found the end of the line" : "");
    return false;
}

static bool expect(condition *state, int kind, const char *what)
{
    if (state->token.kind != kind) {
        return expected(state, what);
    }
    advance(state);
    return true;
}

static bool enter(condition *state)
{
    if (++state->nesting > MAX_NESTING) {
        pk_fail(state->pp->context, state->place, "The condition nests deeper than the limit of %d levels",
                MAX_NESTING);
        return false;
    }
    return pk_check_stack(state->pp->context, state->place);
}

static bool check_result(const condition *state, pk_location place, bool live, const char *fault,
                         pk_constant *value)
{
    if (live && fault != NULL) {
        pk_fail(state->pp->context, place, "%s in the condition", fault);
        return false;
    }
    value->is_long = true;
    return true;
}

static bool read_defined(condition *state, bool live, pk_constant *value)
{
    pk_pp_read(state->pp, &state->token);
    bool has_parentheses = state->token.kind == '(';
    if (has_parentheses) {
        pk_pp_read(state->pp, &state->token);
    }
    if (state->token.kind != PK_TOKEN_WORD) {
        return expected(state, "a macro name after 'defined'");
    }
    if (live) {
        pk_pp_note_test(state->pp, state->token.text, state->token.place);
    }
    value->bits = pk_pp_is_defined(state->pp, state->token.text);
    advance(state);
    return !has_parentheses || expect(state, ')', "')'");
}

static bool read_name(condition *state, bool live, pk_constant *value)
{
    pk_slice name = state->token.text;
    pk_location place = state->place;
    if (pk_slice_is(name, "defined")) {
        return read_defined(state, live, value);
    }
    advance(state);
    if (state->token.kind == '(') {
        pk_fail(state->pp->context, place, "Macro '%.*s' is not defined (#include is skipped)",
                PK_SLICE_ARGUMENTS(name));
        return false;
    }
    if (live && !pk_slice_is(name, "false")) {
        pk_pp_note_zero(state->pp, name, place);
        state->undefined = name;
    }
    return true;
}

static bool read_literal(condition *state, pk_constant *value)
{
    const pk_token *token = &state->token;
    bool is_number = token->kind == PK_TOKEN_NUMBER;
    if (!(is_number ? pk_literal_integer : pk_literal_character)(state->pp->context, token, value)) {
        return false;
    }
    /* 0xffffffff is unsigned only because it is too large for an int. */
    if (value->is_unsigned && value->bits <= INT64_MAX) {
        value->is_unsigned = memchr(token->text.start, 'u', token->text.length) != NULL ||
                             memchr(token->text.start, 'U', token->text.length) != NULL;
    }
    value->is_long = true;
    advance(state);
    return true;
}

static bool read_unary(condition *state, bool live, pk_constant *value)
{
    int kind = state->token.kind;
    pk_location place = state->place;
    *value = (pk_constant){.is_long = true};
    state->undefined.length = 0;
    switch (kind) {
        case PK_TOKEN_WORD:
            return read_name(state, live, value);
        case PK_TOKEN_NUMBER:
        case PK_TOKEN_CHARACTER:
            return read_literal(state, value);
        case '(':
            advance(state);
            return read_conditional(state, live, value) && expect(state, ')', "')'");
        case '+':
        case '-':
        case '~':
        case '!':
            advance(state);
            if (!enter(state) || !read_unary(state, live, value)) {
                return false;
            }
            state->nesting--;
            state->undefined.length = 0;
            return check_result(state, place, live, pk_constant_unary(kind, value), value);
        default:
            return expected(state, "a value");
    }
}

static bool compares(int operation)
{
    int precedence = pk_constant_precedence(operation);
    return precedence == pk_constant_precedence('<') || precedence == pk_constant_precedence(PK_TOKEN_EQUAL);
}

static bool read_binary(condition *state, int outer_precedence, bool live, pk_constant *value)
{
    if (!read_unary(state, live, value)) {
        return false;
    }
    while (pk_constant_precedence(state->token.kind) > outer_precedence) {
        int operation = state->token.kind;
        pk_location place = state->place;
        bool needs_right = operation != (value->bits == 0 ? PK_TOKEN_AND : PK_TOKEN_OR);
        pk_constant right;
        pk_slice left_name = state->undefined;
        advance(state);
        if (!enter(state) ||
            !read_binary(state, pk_constant_precedence(operation), live && needs_right, &right) ||
            !check_result(state, place, live, pk_constant_binary(operation, value, right), value)) {
            return false;
        }
        if (compares(operation) && left_name.length > 0 && state->undefined.length > 0) {
            pk_pp_note_comparison(state->pp, left_name, state->undefined, place);
        }
        state->undefined.length = 0;
        state->nesting--;
    }
    return true;
}

static bool read_conditional(condition *state, bool live, pk_constant *value)
{
    if (!enter(state) || !read_binary(state, 0, live, value)) {
        return false;
    }
    if (state->token.kind == '?') {
        bool holds = value->bits != 0;
        pk_constant choices[2];
        advance(state);
        if (!read_conditional(state, live && holds, &choices[true]) || !expect(state, ':', "':'") ||
            !read_conditional(state, live && !holds, &choices[false])) {
            return false;
        }
        pk_constant_balance(&choices[false], &choices[true]);
        *value = choices[holds];
        state->undefined.length = 0;
    }
    state->nesting--;
    return true;
}

bool pk_pp_evaluate(pk_preprocessor *pp, pk_token_run *line, pk_location place, bool *holds)
{
    condition state = {.pp = pp, .place = place};
    pk_constant value;
    pp->is_in_condition = true;
    pk_pp_enter_run(pp, line);
    advance(&state);
    bool ok = read_conditional(&state, true, &value) && expect(&state, PK_TOKEN_END, "an operator");
    pk_pp_leave_run(pp, line);
    pp->is_in_condition = false;
    *holds = ok && value.bits != 0;
    return !pp->context->failed;
}
