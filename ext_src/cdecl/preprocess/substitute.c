/* Turns a macro's body and arguments into its expansion: parameters, #, ## and __VA_OPT__. */
#include "cdecl/preprocess/internal.h"

typedef struct substitution {
    pk_preprocessor *pp;
    const pk_macro_call *call;
    pk_lexer body;
    pk_token next;
    bool is_in_option; /* inside __VA_OPT__(...) */
    size_t open_parentheses;
} substitution;

/* What stands on one side of a ##, or alone. */
typedef struct operand {
    pk_token token; /* as the body has it */
    const pk_token *tokens;
    size_t count;
    pk_token_run *own_run;
} operand;

static bool substitute(substitution *state, pk_token_run *result);

static pk_token take(substitution *state)
{
    pk_token token = state->next;
    pk_lexer_next(&state->body, &state->next);
    token.place = state->call->place;
    return token;
}

static bool expected(const substitution *state, const char *what)
{
    pk_fail(state->pp->context, state->call->place, "Expected %s in the body of this macro", what);
    return false;
}

static bool at_end(const substitution *state)
{
    return state->next.kind == PK_TOKEN_END ||
           (state->is_in_option && state->open_parentheses == 0 && state->next.kind == ')');
}

static pk_token_run *argument_for(const substitution *state, const pk_token *token)
{
    const size_t *position =
        token->kind == PK_TOKEN_WORD ? pk_map_find(&state->call->macro->parameters, token->text) : NULL;
    return position == NULL ? NULL : state->call->arguments[*position];
}

/* NULL if the macro is not variadic. */
static pk_token_run *variadic_argument(const pk_macro_call *call)
{
    return call->macro->is_variadic ? call->arguments[call->macro->parameter_count - 1] : NULL;
}

static char *allocate_text(pk_preprocessor *pp, pk_location place, size_t length)
{
    return pk_pp_spend(pp, place, length) ? pk_allocate_scratch(pp->context, length, 1) : NULL;
}

static bool stringize(pk_preprocessor *pp, const pk_token_run *run, pk_token *result)
{
    size_t room = 2;
    for (size_t i = 0; i < run->count; i++) {
        room += 1 + 2 * run->tokens[i].text.length;
    }
    char *text = allocate_text(pp, result->place, room);
    if (text == NULL) {
        return false;
    }
    size_t length = 0;
    text[length++] = '"';
    for (size_t i = 0; i < run->count; i++) {
        const pk_token *token = &run->tokens[i];
        bool is_quoted = token->kind == PK_TOKEN_STRING || token->kind == PK_TOKEN_CHARACTER;
        if (i > 0 && token->follows_space) {
            text[length++] = ' ';
        }
        for (size_t j = 0; j < token->text.length; j++) {
            char byte = token->text.start[j];
            if (is_quoted && (byte == '"' || byte == '\\')) {
                text[length++] = '\\';
            }
            text[length++] = byte;
        }
    }
    text[length++] = '"';
    result->kind = PK_TOKEN_STRING;
    result->text = (pk_slice){text, length};
    return true;
}

static bool paste(pk_preprocessor *pp, pk_location place, pk_token *left, const pk_token *right)
{
    size_t length = left->text.length + right->text.length;
    char *text = allocate_text(pp, place, length);
    if (text == NULL) {
        return false;
    }
    memcpy(text, left->text.start, left->text.length);
    memcpy(text + left->text.length, right->text.start, right->text.length);
    pk_lexer lexer = pk_lexer_start((pk_slice){text, length});
    pk_token joined = pk_pp_lex(&lexer);
    if (joined.text.length != length || joined.kind == PK_TOKEN_OPEN_COMMENT) {
        pk_fail(pp->context, place, "Expected '##' to join its two sides into one token");
        return false;
    }
    joined.place = place;
    joined.follows_space = left->follows_space;
    *left = joined;
    return true;
}

/* Reads the (...) after __VA_OPT__. */
static bool read_option(substitution *state, pk_token_run *result)
{
    if (state->is_in_option || take(state).kind != '(') {
        return expected(state, "one level of __VA_OPT__(...)");
    }
    const pk_token_run *rest = pk_pp_expand_argument(state->pp, variadic_argument(state->call));
    state->is_in_option = true;
    state->open_parentheses = 0;
    if (rest == NULL || (rest->count > 0 && !substitute(state, result))) {
        return false;
    }
    while (!at_end(state)) {
        int kind = take(state).kind;
        state->open_parentheses += kind == '(';
        state->open_parentheses -= kind == ')';
    }
    state->is_in_option = false;
    return take(state).kind == ')' || expected(state, "')' to end __VA_OPT__");
}

static bool read_operand(substitution *state, bool follows_paste, operand *result)
{
    const pk_macro *macro = state->call->macro;
    *result = (operand){.token = take(state), .tokens = &result->token, .count = 1};
    state->open_parentheses += result->token.kind == '(';
    state->open_parentheses -= result->token.kind == ')';
    bool is_stringized = result->token.kind == '#' && macro->kind == PK_MACRO_FUNCTION;
    pk_token word = is_stringized ? take(state) : result->token;

    pk_token_run *argument = argument_for(state, &word);
    const pk_token_run *run = argument;
    if (macro->is_variadic && pk_slice_is(word.text, "__VA_OPT__")) {
        run = result->own_run = pk_token_run_new(state->pp);
        if (run == NULL || !read_option(state, result->own_run)) {
            return false;
        }
    } else if (argument == NULL) {
        return !is_stringized || expected(state, "a parameter after '#'");
    } else if (!is_stringized && !follows_paste && state->next.kind != PK_TOKEN_PASTE) {
        run = pk_pp_expand_argument(state->pp, argument);
        if (run == NULL) {
            return false;
        }
    }
    if (is_stringized) {
        return stringize(state->pp, run, &result->token);
    }
    result->tokens = run->tokens;
    result->count = run->count;
    return true;
}

/* `joins` says that the operand's first token is pasted to the last one of `result`. */
static bool append(substitution *state, pk_token_run *result, const operand *next, bool joins)
{
    const pk_macro_call *call = state->call;
    size_t first = 0;
    if (joins) {
        pk_token *left = &result->tokens[result->count - 1];
        /* GNU C's ", ## __VA_ARGS__" pastes nothing, and drops the comma if the arguments are left out. */
        if (left->kind == ',' && call->macro->is_variadic &&
            argument_for(state, &next->token) == variadic_argument(call)) {
            result->count -= call->omits_variadic;
        } else if (next->count > 0 && !paste(state->pp, call->place, left, &next->tokens[first++])) {
            return false;
        }
    }
    for (size_t i = first; i < next->count; i++) {
        pk_token token = next->tokens[i];
        if (i == 0 && !joins) {
            token.follows_space = next->token.follows_space;
        }
        if (!pk_token_run_add(state->pp, result, &token)) {
            return false;
        }
    }
    return next->count > first || pk_pp_spend(state->pp, call->place, 0);
}

static bool substitute(substitution *state, pk_token_run *result)
{
    size_t chain_start = 0; /* where the operands that ## is joining begin in the result */
    bool follows_paste = false;
    while (follows_paste || !at_end(state)) {
        if (at_end(state) || state->next.kind == PK_TOKEN_PASTE) {
            return expected(state, "a token on each side of '##'");
        }
        if (!follows_paste) {
            chain_start = result->count;
        }
        operand next;
        bool ok = read_operand(state, follows_paste, &next) &&
                  append(state, result, &next, result->count > chain_start);
        pk_token_run_release(state->pp, next.own_run);
        if (!ok) {
            return false;
        }
        follows_paste = state->next.kind == PK_TOKEN_PASTE;
        while (state->next.kind == PK_TOKEN_PASTE) {
            (void)take(state);
        }
    }
    return true;
}

bool pk_pp_substitute(pk_preprocessor *pp, const pk_macro_call *call, pk_token_run *result)
{
    if (!pk_pp_spend(pp, call->place, call->macro->body.length)) {
        return false;
    }
    substitution state = {.pp = pp, .call = call, .body = pk_lexer_start(call->macro->body)};
    (void)take(&state);
    return substitute(&state, result);
}
