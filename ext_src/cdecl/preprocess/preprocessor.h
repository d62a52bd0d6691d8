/* C's preprocessor, as a source of tokens. It opens no file. */
#ifndef PK_CDECL_PREPROCESS_PREPROCESSOR_H
#define PK_CDECL_PREPROCESS_PREPROCESSOR_H

#include "cdecl/flaw.h"
#include "cdecl/token.h"
#include "core/scalar.h"

typedef struct pk_preprocessor pk_preprocessor;

/* Why a token may not be what a compiler would see. Each flaw may be NULL. */
typedef struct pk_token_doubts {
    const pk_flaw *text;          /* it depends on an #if that cannot be decided */
    const pk_flaw *gap;           /* such an #if has dropped whole declarations before it */
    const pk_flaw *packing;       /* its `pack_limit` is a guess */
    const pk_flaw *packing_guess; /* the source hints at a tighter one; see guesses.h */
    bool gap_has_body;
} pk_token_doubts;

/* Starts on the context's source, in scratch memory. `endian` sets the byte-order macros. */
pk_preprocessor *pk_preprocessor_start(pk_context *context, pk_endian endian);

/*
 * Gives the next token, or PK_TOKEN_END at the end and once the context has failed. A token from a
 * macro's body has the place where the macro was used, so a place says nothing about a token's text.
 */
void pk_preprocessor_next(pk_preprocessor *pp, pk_token *token);

/* See pk_tokens_next_macro(). */
bool pk_preprocessor_next_macro(pk_preprocessor *pp, size_t *cursor, pk_slice *name);

/* Those of the token that was produced last. */
const pk_token_doubts *pk_preprocessor_doubts(const pk_preprocessor *pp);

/* The text that an object-like macro stands for now. Empty if there is no such macro. */
pk_slice pk_preprocessor_macro_text(const pk_preprocessor *pp, const char *name);

#endif
