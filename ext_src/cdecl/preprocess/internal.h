/* What the files of the preprocessor share. */
#ifndef PK_CDECL_PREPROCESS_INTERNAL_H
#define PK_CDECL_PREPROCESS_INTERNAL_H

#include "cdecl/map.h"
#include "cdecl/preprocess/preprocessor.h"
#include "cdecl/preprocess/source_text.h"
#include "cdecl/spelling.h"

#define PK_PP_MAX_PARAMETERS 256
#define PK_PP_MAX_MACRO_NESTING 1024
/* Macros that are followed to the one word that they stand for, in a directive. */
#define PK_PP_MAX_MACRO_CHAIN 16
/* Calls in the arguments of calls. Unlike other nesting, this takes C stack. */
#define PK_PP_MAX_CALL_NESTING 64
/* A step is one token handled by a macro or a directive, or this many bytes of text. */
#define PK_PP_MAX_STEPS ((size_t)1 << 20)
#define PK_PP_BYTES_PER_STEP 16

typedef enum pk_macro_kind {
    PK_MACRO_OBJECT,
    PK_MACRO_FUNCTION,
    PK_MACRO_LINE,
    PK_MACRO_COUNTER,
} pk_macro_kind;

/* How a predefined macro keeps out of the way of a source that has its own use for the name. */
enum {
    PK_MACRO_HIDDEN = 1,     /* expands, but #ifdef does not see it */
    PK_MACRO_IN_IF_ONLY = 2, /* an ordinary word outside #if */
};

/* One definition. It never changes, so a call outlives an #undef among its arguments. */
typedef struct pk_macro {
    pk_macro_kind kind;
    unsigned flags;
    pk_location place; /* NULL if predefined */
    pk_slice body;     /* kept as text, since most macros are never used */
    pk_map parameters; /* size_t: the position */
    size_t parameter_count;
    bool is_variadic;
} pk_macro;

typedef struct pk_saved_macro {
    const pk_macro *macro;
    struct pk_saved_macro *below;
} pk_saved_macro;

/* A name that is or was a macro. */
typedef struct pk_macro_name {
    pk_slice text;
    const pk_macro *macro; /* NULL after #undef */
    pk_saved_macro *saved; /* by #pragma push_macro */
    const pk_flaw *doubt;  /* an #if that cannot be decided may have defined it, or not */
    bool is_own;           /* the source has defined it */
    bool was_undefined;    /* by the source */
    bool has_warning;
    bool is_linkage; /* some branch defines it as `extern "C"`, or as the brace that ends that */
    bool is_expanding;
} pk_macro_name;

/* A list of tokens. Runs are reused, so memory follows the largest expansion and not their sum. */
typedef struct pk_token_run {
    pk_token *tokens;
    size_t count;
    size_t capacity;
    struct pk_token_run *expanded; /* of an argument, once it is needed */

    /* While the run is being read. Without a name, its end is the end of the input. */
    size_t position;
    pk_macro_name *name;
    struct pk_token_run *below;
} pk_token_run;

typedef struct pk_macro_call {
    const pk_macro *macro;
    pk_location place;
    pk_token_run **arguments;
    size_t argument_count;
    bool omits_variadic; /* F(a) rather than F(a,) */
} pk_macro_call;

typedef struct pk_conditional {
    pk_location place;
    const pk_flaw *outer_doubt;  /* the `branch_doubt` around it */
    const pk_flaw *target_guess; /* it asks for Windows, and no target was given */
    bool is_decided;             /* no later branch can be taken */
    bool has_else;
    bool is_in_skipped;
} pk_conditional;

/* What the pragmas so far mean for a record. */
typedef struct pk_pack {
    uint8_t limit;
    const pk_flaw *doubt;          /* why the limit is a guess */
    const pk_flaw *foreign_pragma; /* one of another compiler, whose effect is unknown */
    const pk_flaw *guess;          /* why it may be tighter; see guesses.h */
} pk_pack;

typedef struct pk_saved_pack {
    pk_pack pack;
    pk_slice label;
    pk_flaw *label_guess; /* that the label is no macro for a number */
    struct pk_saved_pack *below;
} pk_saved_pack;

struct pk_preprocessor {
    pk_context *context;
    pk_endian endian;
    pk_source_text text;
    pk_location end; /* just after the last token that was no part of a directive */

    pk_map names;              /* pk_macro_name */
    pk_macro_name **own_names; /* those that the source defines, in order */
    size_t own_name_count;

    pk_token_run *reading;
    pk_token_run *spare_runs;
    size_t macro_nesting;
    size_t call_nesting;
    pk_token_run **argument_lists[PK_PP_MAX_CALL_NESTING];
    size_t steps_left;
    size_t steps_allowed;
    size_t constant_steps; /* spent by pk_preprocessor_next_macro() */
    uint32_t counter;
    bool owes_space;
    bool is_in_condition;

    pk_conditional *conditionals;
    size_t conditional_count;
    size_t deepest_conditional;
    bool is_skipping;
    bool has_skipped_include;
    bool has_skipped_unknown_header; /* one that may define any macro */
    bool has_skipped_string;         /* as the last token that a doubtful branch dropped */
    const pk_flaw *branch_doubt;     /* why the choice of the present branch is a guess */
    const pk_flaw *unfinished_gap;   /* such a branch was skipped, and ended in the midst of a declaration */
    pk_token_doubts doubts;          /* of the token that is being produced */

    pk_pack pack;
    pk_saved_pack *saved_packs;
    size_t saved_states; /* how many of those are from #pragma push */
    pk_stretch packing_headers;
    /* A packing that only Windows would have here, and how many pushes it would have open. */
    const pk_flaw *skipped_packing;
    size_t skipped_pushes;
};

/* macros.c */

/* Defines a macro from what follows "#define". A predefined one has no place. */
bool pk_pp_define(pk_preprocessor *pp, pk_slice text, pk_location place, unsigned flags);

/* Returns the entry of a name, which is added if it is new. */
pk_macro_name *pk_pp_name(pk_preprocessor *pp, pk_slice text);

/* Follows text that is the name of a macro to what it stands for, as in `#include HEADER`. */
pk_slice pk_pp_without_macros(const pk_preprocessor *pp, pk_slice text);

/* What #ifdef says. Reports nothing. */
bool pk_pp_is_defined(const pk_preprocessor *pp, pk_slice name);

/* predefined.c */

/* Defines the macros that are known without an include. */
bool pk_pp_predefine(pk_preprocessor *pp);

/* runs.c */

/* Counts the handling of one token, or other text, of this length against the limit. */
bool pk_pp_spend(pk_preprocessor *pp, pk_location place, size_t length);

/* An empty run, to be given back with pk_token_run_release(), which accepts NULL. */
pk_token_run *pk_token_run_new(pk_preprocessor *pp);
void pk_token_run_release(pk_preprocessor *pp, pk_token_run *run);

/* Appends a token, and counts it against the limit. */
bool pk_token_run_add(pk_preprocessor *pp, pk_token_run *run, const pk_token *token);

/* Makes a run the whole input, until pk_pp_leave_run(). The caller keeps the run. */
void pk_pp_enter_run(pk_preprocessor *pp, pk_token_run *run);
void pk_pp_leave_run(pk_preprocessor *pp, pk_token_run *run);

/* Puts a macro's expansion in front of the input, and takes over the run. */
bool pk_pp_push_expansion(pk_preprocessor *pp, pk_token_run *run, pk_macro_name *name, pk_location place);

/* Whether the next token comes from a run rather than from the source. */
bool pk_pp_is_expanding(pk_preprocessor *pp);

/* The kind of the next token, even if it starts a directive. */
int pk_pp_peek(pk_preprocessor *pp);

/* The next token, unexpanded. Directives before it are obeyed. */
void pk_pp_read(pk_preprocessor *pp, pk_token *token);

/* expand.c */

/* The next token that is not a macro to be replaced. */
void pk_pp_expand(pk_preprocessor *pp, pk_token *token);

/* An argument with its macros replaced. The argument owns the result. */
const pk_token_run *pk_pp_expand_argument(pk_preprocessor *pp, pk_token_run *argument);

/* substitute.c */

/* Appends the macro's body to `result`, with arguments put in and # and ## applied. */
bool pk_pp_substitute(pk_preprocessor *pp, const pk_macro_call *call, pk_token_run *result);

/* directives.c */

/* The next token of the source that is neither in a directive nor skipped by one. */
void pk_pp_read_source(pk_preprocessor *pp, pk_token *token);

/* condition.c */

/* Evaluates the rest of an #if line. `place` is the directive's. A guess is noted in `pp->branch_doubt`. */
bool pk_pp_evaluate(pk_preprocessor *pp, pk_token_run *line, pk_location place, bool *holds);

/* assumptions.c */

/* Each notes what a condition assumes: whether a name is defined, the 0 of one that is not, or two such. */
void pk_pp_note_test(pk_preprocessor *pp, pk_slice text, pk_location place);
void pk_pp_note_zero(pk_preprocessor *pp, pk_slice text, pk_location place);
void pk_pp_note_comparison(pk_preprocessor *pp, pk_slice left, pk_slice right, pk_location place);

/* Doubts a macro of the source such as `#define DWORD unsigned long`. */
void pk_pp_note_definition(pk_preprocessor *pp, pk_macro_name *name);

/* In any branch that is skipped: notes a packing that another target would have had. */
void pk_pp_note_skipped_directive(pk_preprocessor *pp, pk_slice directive, pk_slice text);

/* In a branch whose choice is a guess, taken or not: notes what a directive or a skipped token may change. */
void pk_pp_doubt_directive(pk_preprocessor *pp, pk_slice directive, pk_slice text);
void pk_pp_doubt_skipped(pk_preprocessor *pp, const pk_token *token);

/* pragma.c */

/* Obeys the text that follows "#pragma". */
bool pk_pp_pragma(pk_preprocessor *pp, pk_slice text, pk_location place);

/* pragma_operators.c */

/* If the token is _Pragma or __pragma, reads and obeys its operand, and returns whether that went well. */
bool pk_pp_pragma_operator(pk_preprocessor *pp, const pk_token *token);

/* include.c */

/* Takes note of the text that follows "#include". No file is opened. */
bool pk_pp_include(pk_preprocessor *pp, pk_slice text, pk_location place);

/* Whether such text names a header that sets the packing, or seems to. */
bool pk_pp_header_may_pack(pk_slice text);

static inline pk_token pk_pp_lex(pk_lexer *lexer)
{
    pk_token token;
    pk_lexer_next(lexer, &token);
    return token;
}

static inline pk_token pk_pp_end_token(pk_location place)
{
    return (pk_token){.kind = PK_TOKEN_END, .text = {"", 0}, .place = place};
}

#endif
