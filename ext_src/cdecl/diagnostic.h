/* Why C source or a descriptor was refused. */
#ifndef PK_CDECL_DIAGNOSTIC_H
#define PK_CDECL_DIAGNOSTIC_H

#include <stddef.h>
#include <stdint.h>

/* A reason of this many bytes leaves room in a message for the place. */
#define PK_DIAGNOSTIC_MAX_REASON 256

typedef struct pk_diagnostic {
    /* Both count from 1, and are 0 where the fault has no place in the source. */
    uint32_t line;
    uint32_t column;
    /* Complete and ready to show, with the place if there is one. */
    char message[768];
} pk_diagnostic;

/* The start of a character in the source, with the lines and the characters of its line before it. */
typedef struct pk_landmark {
    size_t offset;
    uint32_t line;
    uint32_t column;
} pk_landmark;

#define PK_LANDMARK_SPACING 1024

/* Fills `length / PK_LANDMARK_SPACING + 1` landmarks, so that many faults can be located in one pass. */
void pk_find_landmarks(const char *source, size_t length, pk_landmark *landmarks);

/* Counts from 1. */
uint32_t pk_line_at(const char *source, size_t length, const pk_landmark *landmarks, size_t offset);

/* Describes a fault that has no place. */
void pk_diagnostic_set(pk_diagnostic *fault, const char *reason);

/*
 * Adds the line and column of `offset`, and that line with a caret below it. Whatever bytes the
 * source holds, the message stays valid UTF-8 that a terminal or a log can show. `landmarks` may be NULL.
 */
void pk_diagnostic_locate(pk_diagnostic *fault, const char *source, size_t length,
                          const pk_landmark *landmarks, size_t offset);

#endif
