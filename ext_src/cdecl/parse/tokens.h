/*
 * The tokens as the parser sees them: only valid C, with three tokens of lookahead.
 * Once the context has failed, every further token is PK_TOKEN_END.
 */
#ifndef PK_CDECL_PARSE_TOKENS_H
#define PK_CDECL_PARSE_TOKENS_H

#include "cdecl/preprocess/preprocessor.h"

typedef struct pk_tokens {
    pk_context *context;
    pk_preprocessor *preprocessor;
    pk_token current;
    pk_token_doubts doubts;      /* of the current token */
    const pk_flaw *passed_doubt; /* the first about the text that was passed since the parser cleared this */
    struct {
        pk_token token;
        pk_token_doubts doubts;
    } ahead[3];
    size_t ahead_count;
    size_t open_parentheses; /* before the current token, since the last ';' */

    /* Read to see whether a name goes on. */
    struct {
        pk_token token;
        pk_token_doubts doubts;
    } parts[2];
    size_t part_count;
} pk_tokens;

/* Makes the first token of the context's source current. `endian` sets the byte-order macros. */
void pk_tokens_start(pk_tokens *tokens, pk_context *context, pk_endian endian);

/* Makes the next token current. */
void pk_tokens_advance(pk_tokens *tokens);

/* The tokens after the current one. */
const pk_token *pk_tokens_peek(pk_tokens *tokens);
const pk_token *pk_tokens_peek_second(pk_tokens *tokens);
const pk_token *pk_tokens_peek_third(pk_tokens *tokens);

/* Passes the current token if it is of this kind, and returns whether it was. Reports nothing. */
bool pk_tokens_accept(pk_tokens *tokens, int kind);

/* Reports that the current token is not what was expected. */
PK_COLD void pk_tokens_unexpected(pk_tokens *tokens, const char *expected);

/*
 * For use once the source has ended, with `*cursor` 0 at first. Makes the tokens those of the next
 * object-like macro that the source defines, fully expanded, or returns false after the last one.
 * The context may fail on any of them; the caller clears that before it calls again.
 */
bool pk_tokens_next_macro(pk_tokens *tokens, size_t *cursor, pk_slice *name);

static inline bool pk_token_is_identifier(const pk_token *token)
{
    return token->kind == PK_TOKEN_WORD && token->keyword == PK_KEYWORD_NONE;
}

/* Words such as `class` are keywords in C++ and plain names in C. */
static inline bool pk_token_is(const pk_token *token, const char *word)
{
    return pk_slice_is(token->text, word);
}

#endif
