/* Splits C source into tokens. It judges nothing: bytes that are not C become tokens too. */
#ifndef PK_CDECL_PREPROCESS_LEXER_H
#define PK_CDECL_PREPROCESS_LEXER_H

#include "cdecl/token.h"

typedef struct pk_lexer {
    const char *cursor;
    const char *limit;
    bool at_line_start;
} pk_lexer;

/* The length of the backslash and line end that `text` starts with, or 0. */
size_t pk_lexer_continuation(pk_slice text);

/* The source may hold any bytes, and needs no terminator. Its continued lines are already joined. */
pk_lexer pk_lexer_start(pk_slice source);

/* Reads the next token, skipping space and comments. After the last one it keeps giving PK_TOKEN_END. */
void pk_lexer_next(pk_lexer *lexer, pk_token *token);

#endif
