/* The lines that start with '#', and the groups of lines that they skip. */
#include "cdecl/preprocess/internal.h"

#define MAX_CONDITIONAL_NESTING 1024
#define MAX_QUOTED_ERROR 160

typedef enum test {
    TEST_EXPRESSION,
    TEST_DEFINED,
    TEST_UNDEFINED,
    TEST_NOTHING, /* #else */
} test;

static const struct branch {
    char name[12];
    bool opens;
    test test;
} branches[] = {
    {"if", true, TEST_EXPRESSION},    {"ifdef", true, TEST_DEFINED},    {"ifndef", true, TEST_UNDEFINED},
    {"elif", false, TEST_EXPRESSION}, {"elifdef", false, TEST_DEFINED}, {"elifndef", false, TEST_UNDEFINED},
    {"else", false, TEST_NOTHING},
};

/* #line is among these because faults are placed in the text as given. */
static const char ignored_directives[][12] = {"line", "warning", "ident", "sccs", "assert", "unassert"};

/* Passes the rest of the line, and returns it from its first token to its last. */
static pk_slice take_line(pk_preprocessor *pp)
{
    pk_slice line = {pp->text.ahead.text.start, 0};
    while (!pk_source_text_at_line_end(&pp->text)) {
        pk_slice last = pk_source_text_take(&pp->text).text;
        line.length = (size_t)(last.start - line.start) + last.length;
    }
    return line;
}

static bool expect_macro_name(pk_preprocessor *pp, const pk_token *directive)
{
    const pk_token *name = &pp->text.ahead;
    if (name->starts_line || name->kind != PK_TOKEN_WORD || pk_slice_is(name->text, "defined")) {
        pk_fail(pp->context, pk_source_text_at_line_end(&pp->text) ? directive->place : name->place,
                "Expected a macro name after #%.*s", PK_SLICE_ARGUMENTS(directive->text));
        return false;
    }
    return true;
}

static bool expression_holds(pk_preprocessor *pp, pk_location place)
{
    pk_token_run *line = pk_token_run_new(pp);
    bool ok = line != NULL;
    while (ok && !pk_source_text_at_line_end(&pp->text)) {
        pk_token token = pk_source_text_take(&pp->text);
        ok = pk_token_run_add(pp, line, &token);
    }
    bool holds = false;
    ok = ok && pk_pp_evaluate(pp, line, place, &holds);
    pk_token_run_release(pp, line);
    return ok && holds;
}

static bool passes(pk_preprocessor *pp, const pk_token *directive, test which)
{
    if (which == TEST_EXPRESSION) {
        return expression_holds(pp, directive->place);
    }
    if (which == TEST_NOTHING || !expect_macro_name(pp, directive)) {
        return which == TEST_NOTHING;
    }
    pk_pp_note_test(pp, pp->text.ahead.text, pp->text.ahead.place);
    return pk_pp_is_defined(pp, pp->text.ahead.text) == (which == TEST_DEFINED);
}

static bool open_conditional(pk_preprocessor *pp, pk_location place)
{
    if (pp->conditional_count == MAX_CONDITIONAL_NESTING) {
        pk_fail(pp->context, place, "#if nests deeper than the limit of %d levels", MAX_CONDITIONAL_NESTING);
        return false;
    }
    if (pp->conditional_count == pp->deepest_conditional) {
        pk_conditional *grown =
            pk_grow_scratch(pp->context, pp->conditionals, pp->deepest_conditional, sizeof(*grown));
        if (grown == NULL) {
            return false;
        }
        pp->conditionals = grown;
        pp->deepest_conditional++;
    }
    pp->conditionals[pp->conditional_count++] = (pk_conditional){.place = place,
                                                                 .outer_doubt = pp->branch_doubt,
                                                                 .is_decided = pp->is_skipping,
                                                                 .is_in_skipped = pp->is_skipping};
    return true;
}

static pk_conditional *innermost_conditional(pk_preprocessor *pp, const pk_token *directive)
{
    if (pp->conditional_count == 0) {
        pk_fail(pp->context, directive->place, "Expected an #if before this #%.*s",
                PK_SLICE_ARGUMENTS(directive->text));
        return NULL;
    }
    return &pp->conditionals[pp->conditional_count - 1];
}

static void enter_branch(pk_preprocessor *pp, const pk_token *directive, const struct branch *branch)
{
    if (branch->opens && !open_conditional(pp, directive->place)) {
        return;
    }
    pk_conditional *conditional = innermost_conditional(pp, directive);
    if (conditional == NULL) {
        return;
    }
    if (conditional->has_else) {
        pk_fail(pp->context, directive->place, "Expected #endif after #else, found #%s", branch->name);
        return;
    }
    conditional->has_else = branch->test == TEST_NOTHING;
    pp->is_skipping = conditional->is_decided || !passes(pp, directive, branch->test);
    conditional->is_decided |= !pp->is_skipping;
}

/* Returns whether the directive is of the #if family. */
static bool obey_conditional(pk_preprocessor *pp, const pk_token *directive)
{
    for (size_t i = 0; i < PK_COUNT_OF(branches); i++) {
        if (pk_slice_is(directive->text, branches[i].name)) {
            enter_branch(pp, directive, &branches[i]);
            return true;
        }
    }
    if (!pk_slice_is(directive->text, "endif")) {
        return false;
    }
    const pk_conditional *conditional = innermost_conditional(pp, directive);
    if (conditional != NULL) {
        pp->is_skipping = conditional->is_in_skipped;
        pp->branch_doubt = conditional->outer_doubt;
        pp->conditional_count--;
    }
    return true;
}

static void report_error(pk_preprocessor *pp, pk_location place)
{
    char text[MAX_QUOTED_ERROR + 1];
    pk_fail(pp->context, place, "#error %s", pk_slice_printable(take_line(pp), text, sizeof(text)));
}

static void undefine(pk_preprocessor *pp, const pk_token *directive)
{
    pk_macro_name *name = expect_macro_name(pp, directive) ? pk_pp_name(pp, pp->text.ahead.text) : NULL;
    if (name != NULL) {
        name->macro = NULL;
        name->doubt = NULL;
        name->was_undefined = true;
    }
}

/* A number starts a line marker of `cc -E`. */
static bool is_ignored(const pk_token *directive)
{
    for (size_t i = 0; i < PK_COUNT_OF(ignored_directives); i++) {
        if (pk_slice_is(directive->text, ignored_directives[i])) {
            return true;
        }
    }
    return directive->kind == PK_TOKEN_NUMBER;
}

/* Returns the directive's operands, if it has passed them. */
static pk_slice obey(pk_preprocessor *pp, const pk_token *directive)
{
    pk_slice name = directive->text;
    pk_location operand_place = pp->text.ahead.place;
    pk_slice line = {"", 0};
    if (pk_slice_is(name, "define")) {
        if (expect_macro_name(pp, directive)) {
            line = take_line(pp);
            (void)pk_pp_define(pp, line, operand_place, 0);
        }
    } else if (pk_slice_is(name, "undef")) {
        undefine(pp, directive);
    } else if (pk_slice_is(name, "pragma")) {
        line = take_line(pp);
        (void)pk_pp_pragma(pp, line, operand_place);
    } else if (pk_slice_is(name, "include") || pk_slice_is(name, "include_next") ||
               pk_slice_is(name, "import")) {
        line = take_line(pp);
        (void)pk_pp_include(pp, line, operand_place);
    } else if (pk_slice_is(name, "error")) {
        report_error(pp, directive->place);
    } else if (directive->kind == PK_TOKEN_WORD && !is_ignored(directive)) {
        pk_fail(pp->context, directive->place, "Unknown directive #%.*s", PK_SLICE_ARGUMENTS(name));
    } else if (!is_ignored(directive)) {
        pk_fail(pp->context, directive->place, "Expected the name of a directive after '#'");
    }
    return line;
}

static void read_directive(pk_preprocessor *pp)
{
    if (pk_source_text_at_line_end(&pp->text)) {
        return;
    }
    pk_token directive = pk_source_text_take(&pp->text);
    pk_slice obeyed = {"", 0};
    if (!obey_conditional(pp, &directive) && !pp->is_skipping) {
        obeyed = obey(pp, &directive);
    }
    pk_slice rest = take_line(pp);
    if (pp->is_skipping) {
        pk_pp_note_skipped_directive(pp, directive.text, rest);
    }
    if (pp->branch_doubt != NULL) {
        pk_pp_doubt_directive(pp, directive.text, obeyed.length > 0 ? obeyed : rest);
    }
}

void pk_pp_read_source(pk_preprocessor *pp, pk_token *token)
{
    pp->unfinished_gap = NULL;
    while (!pp->context->failed && pp->text.ahead.kind != PK_TOKEN_END) {
        pk_location end = pp->text.ahead_end;
        *token = pk_source_text_take(&pp->text);
        if (token->kind == '#' && token->starts_line) {
            read_directive(pp);
        } else if (!pp->is_skipping) {
            pp->end = end;
            pk_flaw_note(&pp->doubts.text, pp->branch_doubt);
            pk_flaw_note(&pp->doubts.text, pp->unfinished_gap);
            return;
        } else if (pp->branch_doubt != NULL) {
            pk_pp_doubt_skipped(pp, token);
        }
    }
    if (pp->conditional_count > 0) {
        pk_fail(pp->context, pp->conditionals[pp->conditional_count - 1].place,
                "Expected an #endif for this #if");
    }
    /* What is missing at the end belongs after the last token, not after trailing blank lines. */
    *token = pk_pp_end_token(pp->end);
}
