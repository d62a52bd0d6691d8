/* The input of macro expansion: a stack of token runs on top of the source. */
#include "cdecl/preprocess/internal.h"

#define FIRST_RUN_CAPACITY 8

bool pk_pp_spend(pk_preprocessor *pp, pk_location place, size_t length)
{
    size_t steps = 1 + length / PK_PP_BYTES_PER_STEP;
    if (steps > pp->steps_left) {
        pk_fail(pp->context, place, "Macro expansion takes more than the limit of %zu tokens",
                pp->steps_allowed);
        return false;
    }
    pp->steps_left -= steps;
    return true;
}

pk_token_run *pk_token_run_new(pk_preprocessor *pp)
{
    pk_token_run *run = pp->spare_runs;
    if (run == NULL) {
        return pk_allocate_scratch(pp->context, 1, sizeof(*run));
    }
    pp->spare_runs = run->below;
    *run = (pk_token_run){.tokens = run->tokens, .capacity = run->capacity};
    return run;
}

void pk_token_run_release(pk_preprocessor *pp, pk_token_run *run)
{
    for (; run != NULL; run = run->expanded) {
        run->below = pp->spare_runs;
        pp->spare_runs = run;
    }
}

bool pk_token_run_add(pk_preprocessor *pp, pk_token_run *run, const pk_token *token)
{
    if (!pk_pp_spend(pp, token->place, token->text.length)) {
        return false;
    }
    if (run->count == run->capacity) {
        size_t capacity = run->capacity == 0 ? FIRST_RUN_CAPACITY : run->capacity * 2;
        pk_token *tokens = pk_allocate_scratch(pp->context, capacity, sizeof(*tokens));
        if (tokens == NULL) {
            return false;
        }
        if (run->count > 0) {
            memcpy(tokens, run->tokens, run->count * sizeof(*tokens));
        }
        run->tokens = tokens;
        run->capacity = capacity;
    }
    run->tokens[run->count++] = *token;
    return true;
}

void pk_pp_enter_run(pk_preprocessor *pp, pk_token_run *run)
{
    run->position = 0;
    run->below = pp->reading;
    pp->reading = run;
}

static void pop_expansion(pk_preprocessor *pp)
{
    pk_token_run *run = pp->reading;
    pp->reading = run->below;
    pp->macro_nesting--;
    run->name->is_expanding = false;
    pk_token_run_release(pp, run);
}

void pk_pp_leave_run(pk_preprocessor *pp, pk_token_run *run)
{
    while (pp->reading != run) {
        pop_expansion(pp);
    }
    pp->reading = run->below;
}

bool pk_pp_push_expansion(pk_preprocessor *pp, pk_token_run *run, pk_macro_name *name, pk_location place)
{
    run->name = name;
    name->is_expanding = true;
    pk_pp_enter_run(pp, run);
    if (++pp->macro_nesting > PK_PP_MAX_MACRO_NESTING) {
        pk_fail(pp->context, place, "Macros nest deeper than the limit of %d levels",
                PK_PP_MAX_MACRO_NESTING);
        return false;
    }
    return true;
}

/* A macro cannot expand again until a token after its expansion is wanted, which ends recursion. */
static pk_token_run *current_run(pk_preprocessor *pp)
{
    while (pp->reading != NULL && pp->reading->position == pp->reading->count && pp->reading->name != NULL) {
        pop_expansion(pp);
    }
    return pp->reading;
}

bool pk_pp_is_expanding(pk_preprocessor *pp)
{
    return current_run(pp) != NULL;
}

int pk_pp_peek(pk_preprocessor *pp)
{
    const pk_token_run *run = current_run(pp);
    if (run == NULL) {
        return pp->text.ahead.kind;
    }
    return run->position < run->count ? run->tokens[run->position].kind : PK_TOKEN_END;
}

void pk_pp_read(pk_preprocessor *pp, pk_token *token)
{
    pk_token_run *run = current_run(pp);
    if (run == NULL) {
        pk_pp_read_source(pp, token);
    } else if (run->position < run->count && !pp->context->failed) {
        *token = run->tokens[run->position++];
    } else {
        *token = pk_pp_end_token(pp->end);
    }
}
