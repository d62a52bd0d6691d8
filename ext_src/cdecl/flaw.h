/*
 * A fault that is held back. It sticks to the type or constant that it concerns, and is reported only if
 * someone asks for something that depends on it. Flaws live in scratch memory.
 */
#ifndef PK_CDECL_FLAW_H
#define PK_CDECL_FLAW_H

#include "cdecl/context.h"

#define PK_TARGET_ADVICE "name one, as in 'target: Target::Windows64' or --target=windows64"

/* The kinds of name that a source declares. */
typedef enum pk_name_space {
    PK_NAMES_TYPEDEF,
    PK_NAMES_TAG,
    PK_NAMES_CONSTANT,
    PK_NAMES_FUNCTION,
    PK_NAME_SPACE_COUNT,
} pk_name_space;

typedef struct pk_flaw {
    pk_location place;
    const char *reason;
    /* A name that was not found, or empty; and where to look for the one that was meant. */
    pk_slice missing;
    pk_name_space space;
    /* Only the width of an integer type is in doubt, so a small value can still be cast to it. */
    bool is_of_width;
    /* A guess that later source has confirmed. */
    bool is_withdrawn;
} pk_flaw;

/* Turns the context's failure into a flaw. Returns NULL, and leaves it failed, if it is exhausted. */
pk_flaw *pk_flaw_take(pk_context *context);

/* A new flaw. Returns NULL only if the context has failed. */
pk_flaw *pk_flaw_new(pk_context *context, pk_location place, const char *format, ...) PK_PRINTF(3, 4);

/* Lists an assumption that may well be right, but could change a layout. Accepts NULL. */
void pk_warn(pk_context *context, const pk_flaw *assumption);

/* Notes the name that a flaw misses, and returns the flaw. Accepts NULL. */
pk_flaw *pk_flaw_missing(pk_flaw *flaw, pk_name_space space, pk_slice name);

/* Sets `is_of_width`, and returns the flaw. Accepts NULL. */
static inline pk_flaw *pk_flaw_of_width(pk_flaw *flaw)
{
    if (flaw != NULL) {
        flaw->is_of_width = true;
    }
    return flaw;
}

/* Stores a flaw, unless an earlier one is there. */
static inline void pk_flaw_note(const pk_flaw **first, const pk_flaw *flaw)
{
    if (*first == NULL) {
        *first = flaw;
    }
}

#endif
