/* The pragmas that bear on layout. Where GCC would warn and ignore one of them, it is refused. */
#include "cdecl/literal.h"
#include "cdecl/preprocess/internal.h"

#define LARGEST_PACK_LIMIT 16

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

static bool read_pack_limit(pragma *state)
{
    pk_constant limit;
    if (!pk_literal_integer(state->pp->context, &state->token, &limit)) {
        return false;
    }
    if (limit.bits > LARGEST_PACK_LIMIT || (limit.bits & (limit.bits - 1)) != 0) {
        return refuse(state, "Expected 1, 2, 4, 8 or 16 in #pragma pack");
    }
    state->pp->pack_limit = (uint8_t)limit.bits;
    advance(state);
    return true;
}

static bool push_pack(pragma *state)
{
    pk_preprocessor *pp = state->pp;
    pk_saved_pack *saved = pk_allocate_scratch(pp->context, 1, sizeof(*saved));
    if (saved == NULL) {
        return false;
    }
    *saved = (pk_saved_pack){.limit = pp->pack_limit, .label = pk_slice_of(""), .below = pp->saved_packs};
    pp->saved_packs = saved;
    for (bool has_limit = false; accept(state, ",");) {
        if (state->token.kind == PK_TOKEN_WORD && pk_pp_is_defined(pp, state->token.text)) {
            return refuse(state, "Expected a number in #pragma pack, where GCC expands no macro");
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
    return true;
}

static bool pop_pack(pragma *state)
{
    pk_preprocessor *pp = state->pp;
    if (accept(state, ",")) {
        while (pp->saved_packs != NULL && !pk_slices_equal(pp->saved_packs->label, state->token.text)) {
            pp->saved_packs = pp->saved_packs->below;
        }
        advance(state);
    }
    if (pp->saved_packs == NULL) {
        return refuse(state, "Expected a matching #pragma pack(push) before this pop");
    }
    pp->pack_limit = pp->saved_packs->limit;
    pp->saved_packs = pp->saved_packs->below;
    return true;
}

static bool obey_pack(pragma *state)
{
    bool ok = accept(state, "(");
    if (ok && state->token.kind == PK_TOKEN_NUMBER) {
        ok = read_pack_limit(state);
    } else if (ok && accept(state, "push")) {
        ok = push_pack(state);
    } else if (ok && accept(state, "pop")) {
        ok = pop_pack(state);
    } else if (ok && !accept(state, "show")) {
        state->pp->pack_limit = 0;
    }
    return (ok && accept(state, ")")) ||
           refuse(state, "Expected (), (N), (push, N) or (pop) after #pragma pack");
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
    return !accept(&state, "pop_macro") || pop_macro(&state);
}

/* These Windows headers hold nothing but a pragma, so skipping them would change layouts in silence. */
bool pk_pp_include(pk_preprocessor *pp, pk_slice text, pk_location place)
{
    static const struct {
        char file[16];
        char pragma[16];
    } headers[] = {
        {"pshpack1.h", "pack(push, 1)"}, {"pshpack2.h", "pack(push, 2)"}, {"pshpack4.h", "pack(push, 4)"},
        {"pshpack8.h", "pack(push, 8)"}, {"poppack.h", "pack(pop)"},
    };
    for (size_t i = 0; i < PK_COUNT_OF(headers); i++) {
        size_t length = strlen(headers[i].file);
        size_t same = 0;
        /* Windows ignores the case of file names. The bit is already set in digits and the dot. */
        while (text.length == length + 2 && same < length &&
               (text.start[same + 1] | 0x20) == headers[i].file[same]) {
            same++;
        }
        if (same == length) {
            return pk_pp_pragma(pp, pk_slice_of(headers[i].pragma), place);
        }
    }
    return true;
}

static bool obey_string(pk_preprocessor *pp, pk_slice string, pk_location place)
{
    char *text = pk_allocate_scratch(pp->context, string.length, 1);
    if (text == NULL) {
        return false;
    }
    size_t length = 0;
    const char *closing_quote = string.start + string.length - 1;
    for (const char *from = (const char *)memchr(string.start, '"', string.length) + 1; from < closing_quote;
         from++) {
        from += from[0] == '\\' && (from[1] == '"' || from[1] == '\\');
        text[length++] = *from;
    }
    return pk_pp_pragma(pp, (pk_slice){text, length}, place);
}

bool pk_pp_pragma_operator(pk_preprocessor *pp, pk_location place)
{
    static const int kinds[] = {'(', PK_TOKEN_STRING, ')'};
    pk_token tokens[PK_COUNT_OF(kinds)];
    for (size_t i = 0; i < PK_COUNT_OF(kinds); i++) {
        pk_pp_expand(pp, &tokens[i]);
        if (tokens[i].kind != kinds[i]) {
            pk_fail(pp->context, place, "Expected a string in parentheses after _Pragma");
            return false;
        }
    }
    return obey_string(pp, tokens[1].text, place);
}
