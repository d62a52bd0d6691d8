/* Finds the macros in the input, collects their arguments, and rescans their expansions. */
#include <stdio.h>

#include "cdecl/preprocess/internal.h"

/* The macro that may replace this token. A token that names a macro in the midst of expanding is marked, and
 * never replaced later. */
static pk_macro_name *macro_of(pk_preprocessor *pp, pk_token *token)
{
    if (token->kind != PK_TOKEN_WORD || token->is_painted) {
        return NULL;
    }
    pk_macro_name *name = pk_map_find(&pp->names, token->text);
    if (name != NULL && name->doubt != NULL) {
        pk_flaw_note(pp->is_in_condition ? &pp->branch_doubt : &pp->doubts.text, name->doubt);
    }
    if (name == NULL || name->macro == NULL ||
        ((name->macro->flags & PK_MACRO_IN_IF_ONLY) != 0 && !pp->is_in_condition)) {
        return NULL;
    }
    token->is_painted = name->is_expanding;
    return token->is_painted ? NULL : name;
}

static pk_token_run *add_argument(pk_preprocessor *pp, pk_macro_call *call)
{
    pk_token_run *argument = pk_pp_spend(pp, call->place, 0) ? pk_token_run_new(pp) : NULL;
    if (argument != NULL) {
        call->arguments[call->argument_count++] = argument;
    }
    return argument;
}

static bool refuse_count(pk_preprocessor *pp, const pk_macro_call *call, pk_slice name, size_t given)
{
    size_t wanted = call->macro->parameter_count - call->macro->is_variadic;
    pk_fail(pp->context, call->place, "Macro '%.*s' takes %s%zu argument%s, %zu given",
            PK_SLICE_ARGUMENTS(name), call->macro->is_variadic ? "at least " : "", wanted,
            wanted == 1 ? "" : "s", given);
    return false;
}

static bool match_parameters(pk_preprocessor *pp, pk_macro_call *call, pk_slice name, size_t given)
{
    const pk_macro *macro = call->macro;
    bool is_empty = given == 1 && call->arguments[0]->count == 0;
    if (macro->is_variadic && given + 1 == macro->parameter_count) {
        call->omits_variadic = true;
        return add_argument(pp, call) != NULL;
    }
    call->omits_variadic = is_empty;
    return given == macro->parameter_count || (is_empty && macro->parameter_count == 0) ||
           refuse_count(pp, call, name, given);
}

/* Reads from the '(' to its ')'. Surplus arguments are only counted. */
static bool collect_arguments(pk_preprocessor *pp, pk_macro_call *call, pk_slice name)
{
    const pk_macro *macro = call->macro;
    pk_token token;
    pk_pp_read(pp, &token);
    size_t given = 1;
    size_t depth = 0;
    for (pk_token_run *argument = add_argument(pp, call); argument != NULL;) {
        pk_pp_read(pp, &token);
        if (token.kind == PK_TOKEN_END) {
            pk_fail(pp->context, call->place, "Expected ')' to end the arguments of macro '%.*s'",
                    PK_SLICE_ARGUMENTS(name));
            return false;
        }
        if (depth == 0 && token.kind == ')') {
            return match_parameters(pp, call, name, given);
        }
        if (depth == 0 && token.kind == ',' && !(macro->is_variadic && given == macro->parameter_count)) {
            argument = ++given <= macro->parameter_count ? add_argument(pp, call) : argument;
            continue;
        }
        depth += token.kind == '(';
        depth -= token.kind == ')';
        (void)macro_of(pp, &token);
        if (!pk_token_run_add(pp, argument, &token)) {
            return false;
        }
    }
    return false;
}

static bool call_function(pk_preprocessor *pp, pk_macro_call *call, pk_slice name, pk_token_run *result)
{
    if (pp->call_nesting == PK_PP_MAX_CALL_NESTING) {
        pk_fail(pp->context, call->place, "Macro calls nest deeper than the limit of %d levels",
                PK_PP_MAX_CALL_NESTING);
        return false;
    }
    if (!pk_check_stack(pp->context, call->place)) {
        return false;
    }
    pk_token_run ***list = &pp->argument_lists[pp->call_nesting];
    if (*list == NULL) {
        *list = (pk_token_run **)pk_allocate_scratch(pp->context, PK_PP_MAX_PARAMETERS, sizeof(void *));
    }
    call->arguments = *list;
    pp->call_nesting++;
    bool ok = *list != NULL && collect_arguments(pp, call, name) && pk_pp_substitute(pp, call, result);
    pp->call_nesting--;
    while (call->argument_count > 0) {
        pk_token_run_release(pp, call->arguments[--call->argument_count]);
    }
    return ok;
}

static bool add_number(pk_preprocessor *pp, pk_token_run *result, pk_location place, uint32_t number)
{
    const size_t room = sizeof("4294967295");
    char *digits = pk_allocate_scratch(pp->context, room, 1);
    if (digits == NULL) {
        return false;
    }
    (void)snprintf(digits, room, "%u", (unsigned)number);
    return pk_token_run_add(
        pp, result, &(pk_token){.kind = PK_TOKEN_NUMBER, .text = pk_slice_of(digits), .place = place});
}

static bool build_expansion(pk_preprocessor *pp, const pk_macro *macro, const pk_token *use,
                            pk_token_run *result)
{
    pk_macro_call call = {.macro = macro, .place = use->place};
    switch (macro->kind) {
        case PK_MACRO_FUNCTION:
            return call_function(pp, &call, use->text, result);
        case PK_MACRO_LINE:
            return add_number(pp, result, use->place, pk_source_text_line(&pp->text, use->place));
        case PK_MACRO_COUNTER:
            return add_number(pp, result, use->place, pp->counter++);
        default:
            return pk_pp_substitute(pp, &call, result);
    }
}

static void replace(pk_preprocessor *pp, pk_macro_name *name, const pk_token *use)
{
    pk_token_run *result = pk_token_run_new(pp);
    if (result == NULL || !build_expansion(pp, name->macro, use, result)) {
        pk_token_run_release(pp, result);
        return;
    }
    if (result->count > 0) {
        result->tokens[0].follows_space = false;
    }
    pp->owes_space = use->follows_space;
    (void)pk_pp_push_expansion(pp, result, name, use->place);
}

void pk_pp_expand(pk_preprocessor *pp, pk_token *token)
{
    for (;;) {
        pk_pp_read(pp, token);
        token->follows_space |= pp->owes_space;
        pp->owes_space = false;
        pk_macro_name *name = macro_of(pp, token);
        if (name == NULL || (name->macro->kind == PK_MACRO_FUNCTION && pk_pp_peek(pp) != '(')) {
            return;
        }
        replace(pp, name, token);
    }
}

const pk_token_run *pk_pp_expand_argument(pk_preprocessor *pp, pk_token_run *argument)
{
    if (argument->expanded != NULL) {
        return argument->expanded;
    }
    argument->expanded = pk_token_run_new(pp);
    if (argument->expanded == NULL) {
        return NULL;
    }
    pk_token token;
    pk_pp_enter_run(pp, argument);
    do {
        pk_pp_expand(pp, &token);
    } while (token.kind != PK_TOKEN_END && pk_token_run_add(pp, argument->expanded, &token));
    pk_pp_leave_run(pp, argument);
    return pp->context->failed ? NULL : argument->expanded;
}
