#include "cdecl/preprocess/internal.h"

/*
 * The steps that one macro may take when it is read as a constant: many while the shared store lasts,
 * and a few after that. So explosive macros cost linear time, and leave the plain ones their values.
 */
#define STEPS_FOR_ALL_CONSTANTS (4 * PK_PP_MAX_STEPS)
#define MOST_STEPS_FOR_A_CONSTANT 16384
#define FEWEST_STEPS_FOR_A_CONSTANT 64

static void allow_steps(pk_preprocessor *pp, size_t steps)
{
    pp->steps_allowed = steps;
    pp->steps_left = steps;
}

pk_preprocessor *pk_preprocessor_start(pk_context *context, pk_endian endian)
{
    pk_preprocessor *pp = pk_allocate_scratch(context, 1, sizeof(*pp));
    if (pp == NULL) {
        return NULL;
    }
    pp->context = context;
    pp->endian = endian;
    pp->end = context->source.start;
    allow_steps(pp, PK_PP_MAX_STEPS);
    return pk_source_text_start(&pp->text, context) && pk_pp_predefine(pp) ? pp : NULL;
}

void pk_preprocessor_next(pk_preprocessor *pp, pk_token *token)
{
    /* A doubt about a macro lasts for all of its expansion. */
    bool is_in_doubted_macro = pp->doubts.text != NULL && pk_pp_is_expanding(pp);
    pp->doubts = (pk_token_doubts){.text = is_in_doubted_macro ? pp->doubts.text : NULL};
    do {
        pk_pp_expand(pp, token);
    } while (token->kind == PK_TOKEN_WORD && pk_pp_pragma_operator(pp, token));
    token->pack_limit = pp->pack.limit;
    pp->doubts.packing = pp->pack.doubt;
    pk_flaw_note(&pp->doubts.packing, pp->pack.foreign_pragma);
    pk_flaw_note(&pp->doubts.packing, pk_stretch_flaw(&pp->packing_headers));
    pp->doubts.packing_guess = pp->pack.guess;
    /* A source that packs for this compiler too has thought of both. */
    pk_flaw_note(&pp->doubts.packing_guess, pp->pack.limit == 0 ? pp->skipped_packing : NULL);
}

pk_slice pk_preprocessor_macro_text(const pk_preprocessor *pp, const char *name)
{
    pk_slice text = pk_pp_without_macros(pp, pk_slice_of(name));
    return pk_slice_is(text, name) ? pk_slice_of("") : text;
}

const pk_token_doubts *pk_preprocessor_doubts(const pk_preprocessor *pp)
{
    return &pp->doubts;
}

/* Drops what is left of the last macro. Its run is the only one without a name. */
static void finish_constant(pk_preprocessor *pp)
{
    pk_token_run *run = pp->reading;
    if (run == NULL) {
        return;
    }
    while (run->below != NULL) {
        run = run->below;
    }
    pk_pp_leave_run(pp, run);
    pk_token_run_release(pp, run);
    pp->constant_steps += pp->steps_allowed - pp->steps_left;
}

bool pk_preprocessor_next_macro(pk_preprocessor *pp, size_t *cursor, pk_slice *name)
{
    finish_constant(pp);
    while (*cursor < pp->own_name_count) {
        const pk_macro_name *next = pp->own_names[(*cursor)++];
        if (next->macro == NULL || next->macro->kind != PK_MACRO_OBJECT || next->macro->place == NULL) {
            continue;
        }
        *name = next->text;
        pp->end = next->macro->place;
        allow_steps(pp, pp->constant_steps < STEPS_FOR_ALL_CONSTANTS ? MOST_STEPS_FOR_A_CONSTANT
                                                                     : FEWEST_STEPS_FOR_A_CONSTANT);
        pk_token_run *run = pk_token_run_new(pp);
        if (run == NULL) {
            return false;
        }
        pk_lexer lexer = pk_lexer_start(*name);
        pk_token use = pk_pp_lex(&lexer);
        use.place = next->macro->place;
        (void)pk_token_run_add(pp, run, &use);
        pk_pp_enter_run(pp, run);
        return true;
    }
    return false;
}
