/*
 * What conditions assume about macros that a skipped header, or another compiler, may define. One undefined
 * macro may well be meant as 0, and gets a warning. Two that are compared spoil all that depends on them.
 */
#include "cdecl/preprocess/internal.h"

static bool names_windows(pk_slice name)
{
    return pk_slice_is(name, "_MSC_VER") || pk_slice_is(name, "_WIN32") || pk_slice_is(name, "_WIN64");
}

static bool is_first_warning(pk_preprocessor *pp, pk_slice text)
{
    pk_macro_name *name = pk_pp_name(pp, text);
    if (name == NULL || name->macro != NULL || name->needs_no_warning) {
        return false;
    }
    name->needs_no_warning = true;
    return true;
}

void pk_pp_note_test(pk_preprocessor *pp, pk_slice name, pk_location place)
{
    const pk_macro_name *known = pk_map_find(&pp->names, name);
    if (known != NULL) {
        pk_flaw_note(&pp->branch_doubt, known->doubt);
    }
    if (pk_slice_is(name, "__cplusplus") && is_first_warning(pp, name)) {
        pp->language_test = place;
    }
    if (pp->context->is_platform_assumed && names_windows(name) && is_first_warning(pp, name)) {
        pk_warn(pp->context,
                pk_flaw_new(pp->context, place, "'%.*s' counts as undefined, because no target was given",
                            PK_SLICE_ARGUMENTS(name)));
    }
}

void pk_preprocessor_warn_of_cxx(pk_preprocessor *pp)
{
    if (pp->language_test != NULL) {
        pk_warn(pp->context, pk_flaw_new(pp->context, pp->language_test,
                                         "'__cplusplus' counts as undefined, though the source is C++"));
    }
}

void pk_pp_note_zero(pk_preprocessor *pp, pk_slice name, pk_location place)
{
    pk_pp_note_test(pp, name, place);
    bool is_from_no_header = names_windows(name) || pk_slice_is(name, "__cplusplus");
    if (pp->has_skipped_include && !is_from_no_header && is_first_warning(pp, name)) {
        pk_warn(pp->context,
                pk_flaw_new(pp->context, place, "'%.*s' counts as 0, but a skipped #include may define it",
                            PK_SLICE_ARGUMENTS(name)));
    }
}

void pk_pp_note_comparison(pk_preprocessor *pp, pk_slice left, pk_slice right, pk_location place)
{
    if (pk_slices_equal(left, right)) {
        return;
    }
    const pk_flaw *doubt =
        pk_flaw_new(pp->context, place, "The condition compares '%.*s' with '%.*s', and neither is defined",
                    PK_SLICE_ARGUMENTS(left), PK_SLICE_ARGUMENTS(right));
    pk_warn(pp->context, doubt);
    pk_flaw_note(&pp->branch_doubt, doubt);
}

void pk_pp_doubt_directive(pk_preprocessor *pp, pk_slice directive, pk_slice text)
{
    if (pk_slice_is(directive, "define") || pk_slice_is(directive, "undef")) {
        pk_lexer lexer = pk_lexer_start(text);
        pk_macro_name *name = pk_pp_name(pp, pk_pp_lex(&lexer).text);
        if (name != NULL) {
            name->doubt = pp->branch_doubt;
        }
    } else if ((pk_slice_is(directive, "pragma") || pk_slice_is(directive, "include")) &&
               pk_name_may_pack(text)) {
        pp->pack.doubt = pp->branch_doubt;
    }
}

void pk_pp_doubt_skipped(pk_preprocessor *pp, const pk_token *token)
{
    pp->doubts.gap = pp->branch_doubt;
    pp->doubts.gap_has_body |= token->kind == '{';
    pp->unfinished_gap = token->kind == ';' || token->kind == '}' ? NULL : pp->branch_doubt;
    if (pk_slice_is(token->text, "_Pragma") || pk_slice_is(token->text, "__pragma")) {
        pp->pack.doubt = pp->branch_doubt;
    }
}
