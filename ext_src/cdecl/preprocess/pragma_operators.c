/* Pragmas that a macro can hold: C's _Pragma("...") and Microsoft's __pragma(...). */
#include "cdecl/preprocess/internal.h"

static bool obey_text(pk_preprocessor *pp, pk_slice text, pk_location place)
{
    bool ok = pk_pp_pragma(pp, text, place);
    if (pp->doubts.text != NULL && pk_name_may_pack(text)) {
        pp->pack.doubt = pp->doubts.text;
    }
    return ok;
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
    return obey_text(pp, (pk_slice){text, length}, place);
}

static bool obey_quoted(pk_preprocessor *pp, pk_location place)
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

/* Reads from the '(' to its ')', and keeps what lies between. */
static bool collect_operand(pk_preprocessor *pp, pk_location place, pk_token_run *operand)
{
    pk_token token;
    pk_pp_expand(pp, &token);
    for (size_t depth = 1;;) {
        pk_pp_expand(pp, &token);
        depth += token.kind == '(';
        depth -= token.kind == ')';
        if (token.kind == PK_TOKEN_END) {
            pk_fail(pp->context, place, "Expected ')' to end __pragma");
        }
        if (pp->context->failed || depth == 0 || !pk_token_run_add(pp, operand, &token)) {
            return !pp->context->failed;
        }
    }
}

static bool obey_tokens(pk_preprocessor *pp, const pk_token_run *operand, pk_location place)
{
    size_t length = 0;
    for (size_t i = 0; i < operand->count; i++) {
        length += operand->tokens[i].text.length + 1;
    }
    char *text = pk_allocate_scratch(pp->context, length + 1, 1);
    if (text == NULL) {
        return false;
    }
    char *end = text;
    for (size_t i = 0; i < operand->count; i++) {
        pk_slice word = operand->tokens[i].text;
        memcpy(end, word.start, word.length);
        end += word.length;
        *end++ = ' ';
    }
    return obey_text(pp, (pk_slice){text, length}, place);
}

bool pk_pp_pragma_operator(pk_preprocessor *pp, const pk_token *token)
{
    if (pk_slice_is(token->text, "_Pragma")) {
        return obey_quoted(pp, token->place);
    }
    if (!pk_slice_is(token->text, "__pragma") || pk_pp_peek(pp) != '(') {
        return false;
    }
    pk_token_run *operand = pk_token_run_new(pp);
    bool ok = operand != NULL && collect_operand(pp, token->place, operand) &&
              obey_tokens(pp, operand, token->place);
    pk_token_run_release(pp, operand);
    return ok;
}
