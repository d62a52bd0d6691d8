/* The pragmas that bear on layout. Where GCC would warn and ignore one of them, it is refused. */
#include "cdecl/literal.h"
#include "cdecl/preprocess/internal.h"

#define LARGEST_PACK_LIMIT 16

/* The label of what #pragma push saves. No #pragma pack can spell it. */
#define STATE_LABEL "#pragma push"

/* Other compilers' ways to change a record, in lower case. Those that align only variables are left out. */
static const char foreign_pragmas[][24] = {
    "pack",
    "packed",
    "unpack",
    "nopack",
    "packing",
    "align",
    "noalign",
    "hp_align",
    "alignment",
    "member_alignment",
    "nomember_alignment",
    "struct_align",
    "pack_struct",
    "bitfields",
    "bit_order",
    "reverse_bitfields",
    "enum",
};

typedef struct pragma {
    pk_preprocessor *pp;
    pk_location place;
    pk_lexer lexer;
    pk_token token;
} pragma;

static void advance(pragma *state)
{
    pk_lexer_next(&state->lexer, &state->token);
    state->token.place = state->place;
}

static bool accept(pragma *state, const char *text)
{
    if (!pk_slice_is(state->token.text, text)) {
        return false;
    }
    advance(state);
    return true;
}

static bool refuse(const pragma *state, const char *reason)
{
    pk_fail(state->pp->context, state->place, "%s", reason);
    return false;
}

static void set_limit(pk_preprocessor *pp, uint8_t limit)
{
    pp->pack.limit = limit;
    pp->pack.doubt = NULL;
    pp->pack.guess = NULL;
}

/* Unlike GCC, MSVC expands a macro that stands for the limit. */
static void expand_limit(pragma *state)
{
    for (int i = 0; i < PK_PP_MAX_MACRO_CHAIN && state->pp->context->platform->is_microsoft; i++) {
        const pk_macro_name *name =
            state->token.kind == PK_TOKEN_WORD ? pk_map_find(&state->pp->names, state->token.text) : NULL;
        if (name == NULL || name->macro == NULL || name->macro->kind != PK_MACRO_OBJECT ||
            name->doubt != NULL || !pk_pp_spend(state->pp, state->place, name->macro->body.length)) {
            return;
        }
        pk_lexer body = pk_lexer_start(name->macro->body);
        pk_token only = pk_pp_lex(&body);
        if (only.kind == PK_TOKEN_END || pk_pp_lex(&body).kind != PK_TOKEN_END) {
            return;
        }
        state->token = only;
        state->token.place = state->place;
    }
}

static bool read_pack_limit(pragma *state)
{
    pk_constant limit;
    if (!pk_literal_integer(state->pp->context, &state->token, &limit)) {
        return false;
    }
    if (limit.bits > LARGEST_PACK_LIMIT || (limit.bits & (limit.bits - 1)) != 0) {
        return refuse(state, "Expected 1, 2, 4, 8 or 16 in #pragma pack");
    }
    set_limit(state->pp, (uint8_t)limit.bits);
    advance(state);
    return true;
}

static pk_saved_pack *save_pack(pk_preprocessor *pp, const char *label)
{
    pk_saved_pack *saved = pk_allocate_scratch(pp->context, 1, sizeof(*saved));
    if (saved != NULL) {
        *saved = (pk_saved_pack){.pack = pp->pack, .label = pk_slice_of(label), .below = pp->saved_packs};
        pp->saved_packs = saved;
    }
    return saved;
}

/* Goes back to the last save with this label, or with any if it is empty. Returns whether there was one. */
static bool restore_pack(pk_preprocessor *pp, pk_slice label)
{
    while (pp->saved_packs != NULL) {
        const pk_saved_pack *saved = pp->saved_packs;
        pp->saved_packs = saved->below;
        pp->saved_states -= pk_slice_is(saved->label, STATE_LABEL);
        if (label.length == 0 || pk_slices_equal(saved->label, label)) {
            if (label.length > 0 && saved->label_guess != NULL) {
                saved->label_guess->is_withdrawn = true;
            }
            const pk_flaw *foreign = pp->pack.foreign_pragma;
            pp->pack = saved->pack;
            pp->pack.foreign_pragma = pk_slice_is(label, STATE_LABEL) ? saved->pack.foreign_pragma : foreign;
            return true;
        }
    }
    return false;
}

static bool push_pack(pragma *state)
{
    pk_preprocessor *pp = state->pp;
    pk_saved_pack *saved = save_pack(pp, "");
    if (saved == NULL) {
        return false;
    }
    bool has_limit = false;
    while (accept(state, ",")) {
        expand_limit(state);
        if (state->token.kind == PK_TOKEN_WORD && pk_pp_is_defined(pp, state->token.text)) {
            return refuse(state, pp->context->platform->is_microsoft
                                     ? "Expected a number, or a macro that is one, in #pragma pack"
                                     : "Expected a number in #pragma pack, where GCC expands no macro");
        }
        if (state->token.kind == PK_TOKEN_WORD && saved->label.length == 0) {
            saved->label = state->token.text;
            advance(state);
        } else if (state->token.kind == PK_TOKEN_NUMBER && !has_limit && read_pack_limit(state)) {
            has_limit = true;
        } else {
            return refuse(state, "Expected at most one name and one number in #pragma pack(push)");
        }
    }
    if (!has_limit && pk_is_spelt_like_macro(saved->label)) {
        saved->label_guess = pk_flaw_new(pp->context, state->place,
                                         "'%.*s' counts as a label in #pragma pack, but may be a macro for a "
                                         "number; write the number in its place, or pop by this label",
                                         PK_SLICE_ARGUMENTS(saved->label));
        pk_warn(pp->context, saved->label_guess);
        /* Microsoft's headers define this one as their compiler's default. */
        pk_flaw_note(&pp->pack.guess, pk_slice_is(saved->label, "_CRT_PACKING") ? NULL : saved->label_guess);
    }
    return true;
}

static bool pop_pack(pragma *state)
{
    pk_slice label = {"", 0};
    if (accept(state, ",")) {
        label = state->token.text;
        advance(state);
    }
    return restore_pack(state->pp, label) ||
           refuse(state, "Expected a matching #pragma pack(push) before this pop");
}

static bool obey_pack(pragma *state)
{
    bool ok = accept(state, "(");
    expand_limit(state);
    if (ok && state->token.kind == PK_TOKEN_NUMBER) {
        ok = read_pack_limit(state);
    } else if (ok && accept(state, "push")) {
        ok = push_pack(state);
    } else if (ok && accept(state, "pop")) {
        ok = pop_pack(state);
    } else if (ok && !accept(state, "show")) {
        set_limit(state->pp, 0);
    }
    return (ok && accept(state, ")")) ||
           refuse(state, "Expected (), (N), (push, N) or (pop) after #pragma pack");
}

static const pk_flaw *unsupported(const pragma *state, pk_slice text)
{
    char shown[PK_SHOWN_NAME_LENGTH + 1];
    return pk_flaw_new(state->pp->context, state->place,
                       "'#pragma %s' may change the layout, and is not supported",
                       pk_slice_printable(text, shown, sizeof(shown)));
}

/* From after `align=`, as Apple's and IBM's compilers have it. Each mode lasts until its `reset`. */
static bool obey_alignment_mode(pragma *state, pk_slice text)
{
    pk_preprocessor *pp = state->pp;
    if (accept(state, "reset")) {
        if (!restore_pack(pp, pk_slice_of(""))) {
            set_limit(pp, 0);
        }
        return true;
    }
    if (save_pack(pp, "") == NULL) {
        return false;
    }
    bool is_packed = accept(state, "packed");
    set_limit(pp, is_packed ? 1 : 0);
    if (!is_packed && !accept(state, "natural") && !accept(state, "native")) {
        pp->pack.doubt = unsupported(state, text);
    }
    return true;
}

static bool obey_foreign(pragma *state, pk_slice text)
{
    pk_preprocessor *pp = state->pp;
    /* Arm's compiler saves all of its pragmas with this pair. */
    if (pk_slice_is(text, "push")) {
        pp->saved_states++;
        return save_pack(pp, STATE_LABEL) != NULL;
    }
    if (pk_slice_is(text, "pop")) {
        return pp->saved_states == 0 || restore_pack(pp, pk_slice_of(STATE_LABEL));
    }
    bool is_option = accept(state, "options") || accept(state, "option");
    pk_slice word = state->token.text;
    if (accept(state, "align") && accept(state, "=")) {
        return obey_alignment_mode(state, text);
    }
    /* Borland writes `#pragma option -a1`. */
    bool may_pack = is_option && (pk_name_mentions(text, " -a") || pk_name_may_pack(text));
    for (size_t i = 0; i < PK_COUNT_OF(foreign_pragmas); i++) {
        may_pack = may_pack || pk_name_is(word, foreign_pragmas[i]);
    }
    if (may_pack && pp->pack.foreign_pragma == NULL) {
        pp->pack.foreign_pragma = unsupported(state, text);
    }
    return true;
}

static bool obey_storage_order(pragma *state)
{
    return accept(state, "default") || accept(state, state->pp->endian == PK_BIG ? "big" : "little") ||
           refuse(state,
                  "#pragma scalar_storage_order is supported only for the order of the Endian argument; "
                  "use the attribute of that name");
}

static pk_macro_name *read_quoted_name(pragma *state)
{
    if (!accept(state, "(") || state->token.kind != PK_TOKEN_STRING) {
        (void)refuse(state, "Expected (\"NAME\") after push_macro or pop_macro");
        return NULL;
    }
    return pk_pp_name(state->pp, (pk_slice){state->token.text.start + 1, state->token.text.length - 2});
}

static bool push_macro(pragma *state)
{
    pk_macro_name *name = read_quoted_name(state);
    pk_saved_macro *saved = name == NULL ? NULL : pk_allocate_scratch(state->pp->context, 1, sizeof(*saved));
    if (saved != NULL) {
        *saved = (pk_saved_macro){name->macro, name->saved};
        name->saved = saved;
    }
    return saved != NULL;
}

static bool pop_macro(pragma *state)
{
    pk_macro_name *name = read_quoted_name(state);
    if (name != NULL && name->saved != NULL) {
        name->macro = name->saved->macro;
        name->saved = name->saved->below;
    }
    return name != NULL;
}

bool pk_pp_pragma(pk_preprocessor *pp, pk_slice text, pk_location place)
{
    pragma state = {.pp = pp, .place = place, .lexer = pk_lexer_start(text)};
    advance(&state);
    if (accept(&state, "pack")) {
        return obey_pack(&state);
    }
    if (accept(&state, "scalar_storage_order")) {
        return obey_storage_order(&state);
    }
    if (accept(&state, "ms_struct")) {
        return accept(&state, "off") || accept(&state, "reset") ||
               refuse(&state, "#pragma ms_struct is not supported");
    }
    if (accept(&state, "push_macro")) {
        return push_macro(&state);
    }
    return accept(&state, "pop_macro") ? pop_macro(&state) : obey_foreign(&state, text);
}
