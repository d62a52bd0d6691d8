/*
 * What conditions assume about macros that a skipped header, or another compiler, may define. Each
 * assumption gets a warning. One that the source speaks against also spoils all that depends on it.
 */
#include "cdecl/builtins.h"
#include "cdecl/preprocess/internal.h"

static bool names_windows(pk_slice name)
{
    return pk_slice_is(name, "_MSC_VER") || pk_slice_is(name, "_WIN32") || pk_slice_is(name, "_WIN64");
}

/* As __clang__ and __STDC_VERSION__ are. */
static bool is_spelt_like_predefined(pk_slice name)
{
    return name.length > 4 && memcmp(name.start, "__", 2) == 0 &&
           memcmp(name.start + name.length - 2, "__", 2) == 0;
}

/* The entry of a name that the source has neither defined nor undefined, or NULL. */
static pk_macro_name *unsettled(pk_preprocessor *pp, pk_slice text)
{
    pk_macro_name *name = pk_pp_name(pp, text);
    return name == NULL || name->macro != NULL || name->was_undefined ? NULL : name;
}

static void warn_once(pk_preprocessor *pp, pk_macro_name *name, const pk_flaw *assumption)
{
    if (!name->has_warning) {
        name->has_warning = true;
        pk_warn(pp->context, assumption);
    }
}

static void note_language_test(pk_preprocessor *pp, pk_macro_name *name, pk_location place)
{
    pp->context->has_tested_language = true;
    if (pp->context->is_known_as_cxx) {
        const pk_flaw *doubt = pk_flaw_new(pp->context, place,
                                           "'__cplusplus' counts as undefined, though the source is C++; put "
                                           "'#define __cplusplus 201703L' or '#undef __cplusplus' above");
        warn_once(pp, name, doubt);
        pk_flaw_note(&pp->branch_doubt, doubt);
    }
}

static void note_target_test(pk_preprocessor *pp, pk_macro_name *name, pk_location place)
{
    const pk_flaw *guess = pk_flaw_new(
        pp->context, place, "'%.*s' counts as undefined, because no target was given; " PK_TARGET_ADVICE,
        PK_SLICE_ARGUMENTS(name->text));
    warn_once(pp, name, guess);
    pp->conditionals[pp->conditional_count - 1].target_guess = guess;
}

void pk_pp_note_test(pk_preprocessor *pp, pk_slice text, pk_location place)
{
    const pk_macro_name *known = pk_map_find(&pp->names, text);
    if (known != NULL) {
        pk_flaw_note(&pp->branch_doubt, known->doubt);
    }
    bool is_of_target = pp->context->is_platform_assumed && names_windows(text);
    pk_macro_name *name = is_of_target || pk_slice_is(text, "__cplusplus") ? unsettled(pp, text) : NULL;
    if (name != NULL) {
        (is_of_target ? note_target_test : note_language_test)(pp, name, place);
    }
}

void pk_pp_note_zero(pk_preprocessor *pp, pk_slice text, pk_location place)
{
    pk_pp_note_test(pp, text, place);
    bool is_from_no_header = names_windows(text) || pk_slice_is(text, "__cplusplus");
    pk_macro_name *name = pp->has_skipped_include && !is_from_no_header ? unsettled(pp, text) : NULL;
    if (name == NULL) {
        return;
    }
    const pk_flaw *doubt =
        pk_flaw_new(pp->context, place,
                    "'%.*s' counts as 0, but a skipped #include may define it; #define or #undef it above",
                    PK_SLICE_ARGUMENTS(text));
    warn_once(pp, name, doubt);
    if (pp->has_skipped_unknown_header && !is_spelt_like_predefined(text)) {
        pk_flaw_note(&pp->branch_doubt, doubt);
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
    pp->branch_doubt = doubt;
}

/* Whether text is `long`, with no other words than a sign and `int`, or a macro for that. */
static bool spells_long(const pk_preprocessor *pp, pk_slice text)
{
    pk_lexer lexer = pk_lexer_start(pk_pp_without_macros(pp, text));
    size_t longs = 0;
    for (pk_token word = pk_pp_lex(&lexer); word.kind != PK_TOKEN_END; word = pk_pp_lex(&lexer)) {
        if (word.keyword == PK_KEYWORD_LONG) {
            longs++;
        } else if (word.keyword != PK_KEYWORD_INT && word.keyword != PK_KEYWORD_SIGNED &&
                   word.keyword != PK_KEYWORD_UNSIGNED) {
            return false;
        }
    }
    return longs == 1;
}

void pk_pp_note_definition(pk_preprocessor *pp, pk_macro_name *name)
{
    if (spells_long(pp, name->macro->body)) {
        name->doubt = pk_doubt_long_builtin(pp->context, name->macro->place, name->text);
    }
}

/* A macro such as BEGIN_DECLS leaves layouts alone, whichever definition it gets. */
static void doubt_macro(pk_preprocessor *pp, pk_slice definition)
{
    pk_lexer lexer = pk_lexer_start(definition);
    pk_macro_name *name = pk_pp_name(pp, pk_pp_lex(&lexer).text);
    if (name != NULL) {
        pk_token first = pk_pp_lex(&lexer);
        int second = pk_pp_lex(&lexer).kind;
        name->is_linkage |= first.kind == '}'
                                ? second == PK_TOKEN_END
                                : pk_slice_is(first.text, "extern") && second == PK_TOKEN_STRING;
        name->doubt = name->is_linkage ? NULL : pp->branch_doubt;
    }
}

void pk_pp_doubt_directive(pk_preprocessor *pp, pk_slice directive, pk_slice text)
{
    if (pk_slice_is(directive, "define") || pk_slice_is(directive, "undef")) {
        doubt_macro(pp, text);
    } else if ((pk_slice_is(directive, "pragma") || pk_slice_is(directive, "include")) &&
               pk_name_may_pack(text)) {
        pp->pack.doubt = pp->branch_doubt;
    }
}

/* Not a header such as Packet32.h, nor a pragma that only has the word in its text. */
static bool sets_packing(pk_slice directive, pk_slice text)
{
    if (pk_slice_is(directive, "include")) {
        return pk_pp_header_may_pack(text);
    }
    pk_lexer lexer = pk_lexer_start(text);
    return pk_slice_is(directive, "pragma") && pk_slice_is(pk_pp_lex(&lexer).text, "pack");
}

void pk_pp_note_skipped_directive(pk_preprocessor *pp, pk_slice directive, pk_slice text)
{
    const pk_flaw *guess = pp->conditionals[pp->conditional_count - 1].target_guess;
    if (guess == NULL || !sets_packing(directive, text)) {
        return;
    }
    if (pk_name_mentions(text, "push") || pk_name_mentions(text, "pshpack")) {
        pp->skipped_pushes++;
    } else if (pk_name_mentions(text, "pop") && pp->skipped_pushes > 0) {
        pp->skipped_pushes--;
    }
    bool is_tight = (pk_name_mentions(text, "1") && !pk_name_mentions(text, "16")) ||
                    pk_name_mentions(text, "2") || pk_name_mentions(text, "4");
    if (is_tight || pp->skipped_pushes == 0) {
        pp->skipped_packing = is_tight ? guess : NULL;
    }
}

void pk_pp_doubt_skipped(pk_preprocessor *pp, const pk_token *token)
{
    /* The brace of `extern "C" {` opens no body, and stands between declarations. */
    bool opens_linkage = token->kind == '{' && pp->has_skipped_string;
    pp->has_skipped_string = token->kind == PK_TOKEN_STRING;
    pp->doubts.gap = pp->branch_doubt;
    pp->doubts.gap_has_body |= token->kind == '{' && !opens_linkage;
    pp->unfinished_gap = token->kind == ';' || token->kind == '}' || opens_linkage ? NULL : pp->branch_doubt;
    if (pk_slice_is(token->text, "_Pragma") || pk_slice_is(token->text, "__pragma")) {
        pp->pack.doubt = pp->branch_doubt;
    }
}
