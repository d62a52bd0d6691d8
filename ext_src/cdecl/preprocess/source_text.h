/* Reads the source as tokens with its continued lines joined, and places them in the text as given. */
#ifndef PK_CDECL_PREPROCESS_SOURCE_TEXT_H
#define PK_CDECL_PREPROCESS_SOURCE_TEXT_H

#include "cdecl/preprocess/lexer.h"

typedef struct pk_source_text {
    pk_context *context;
    pk_lexer lexer;
    pk_token ahead;        /* the token that is read next */
    pk_location ahead_end; /* just after it */

    /* Where the joined text and the given one last met, and the next continuation in the given one. */
    const char *joined;
    pk_location given;
    pk_slice continuation;

    /* How far lines have been counted. */
    pk_location counted;
    uint32_t line_breaks;
} pk_source_text;

/* Starts on the context's source. Refuses UTF-16 and UTF-32. */
bool pk_source_text_start(pk_source_text *text, pk_context *context);

/* Returns `ahead`, and reads the token after it. */
pk_token pk_source_text_take(pk_source_text *text);

/* The line of a place, or of the furthest place that was asked for. */
uint32_t pk_source_text_line(pk_source_text *text, pk_location place);

static inline bool pk_source_text_at_line_end(const pk_source_text *text)
{
    return text->ahead.starts_line || text->ahead.kind == PK_TOKEN_END;
}

#endif
