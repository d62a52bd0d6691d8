/*
 * What every step from text to types shares: the text, memory, and the first fault.
 * Throughout this folder, a function that returns false or NULL has reported why to its context.
 */
#ifndef PK_CDECL_CONTEXT_H
#define PK_CDECL_CONTEXT_H

#include <stdbool.h>
#include <string.h>

#include "cdecl/diagnostic.h"
#include "cdecl/platform.h"
#include "core/arena.h"
#include "core/compiler.h"
#include "core/stack.h"

/* Bytes that someone else owns, with no NUL at their end. */
typedef struct pk_slice {
    const char *start;
    size_t length;
} pk_slice;

/* The most bytes of a name that a message shows. */
#define PK_SHOWN_NAME_LENGTH 64

/* The arguments of "%.*s" for a slice, cut so that a long one leaves room for the rest of a message. */
#define PK_SLICE_ARGUMENTS(slice) \
    (int)((slice).length < PK_SHOWN_NAME_LENGTH ? (slice).length : PK_SHOWN_NAME_LENGTH), (slice).start

/* The byte of the source that a fault points at, or NULL if there is none. */
typedef const char *pk_location;

typedef struct pk_context {
    pk_slice source;
    pk_arena kept;    /* becomes the schema's */
    pk_arena scratch; /* freed once the schema is built */
    pk_diagnostic *fault;
    /* Turned into a line only once the fault is final, since that takes a pass over the source. */
    pk_location fault_place;
    bool failed;
    /* Memory or stack ran out. That is no fault of the source, so it never becomes a flaw. */
    bool is_exhausted;
    uintptr_t stack_floor;
    const pk_platform *platform;
    /* Nobody asked for that platform, so source that looks meant for another gets a warning. */
    bool is_platform_assumed;
    bool includes_windows; /* though that platform is assumed */
    /* A source that tests __cplusplus and then proves to be C++ is read again, with those tests in doubt. */
    bool has_tested_language;
    bool is_known_as_cxx;
    /* See flaw.h. */
    const struct pk_flaw **warnings;
    size_t warning_count;
} pk_context;

static inline pk_slice pk_slice_of(const char *text)
{
    return (pk_slice){text, strlen(text)};
}

static inline bool pk_slice_is(pk_slice slice, const char *text)
{
    return strlen(text) == slice.length && memcmp(slice.start, text, slice.length) == 0;
}

static inline bool pk_slices_equal(pk_slice left, pk_slice right)
{
    return left.length == right.length && memcmp(left.start, right.start, left.length) == 0;
}

bool pk_slice_is_identifier(pk_slice slice);

/* Copies a slice into `text` for a message: cut to fit, and with '?' for what is not printable ASCII. */
const char *pk_slice_printable(pk_slice slice, char *text, size_t capacity);

/* A context that has allocated nothing yet. */
pk_context pk_context_start(const pk_allocator *allocator, pk_slice source, pk_diagnostic *fault);

/* Frees both arenas. */
void pk_context_release(pk_context *context);

/* Reports a fault, unless there already is one. The formatted text must be printable ASCII. */
PK_COLD void pk_fail(pk_context *context, pk_location place, const char *format, ...) PK_PRINTF(3, 4);

/* For each level of a recursion. */
bool pk_check_stack(pk_context *context, pk_location place);

/* Zeroed room for `count` items that lives as long as the schema. */
void *pk_allocate_kept(pk_context *context, size_t count, size_t item_size);

/* A copy of `prefix` and `text` that lives as long as the schema. */
const char *pk_keep_text(pk_context *context, const char *prefix, pk_slice text);

/* Zeroed room for `count` items that lives until the schema is built. */
void *pk_allocate_scratch(pk_context *context, size_t count, size_t item_size);

/*
 * Makes room for one more item in a scratch list that has grown only through this function, and
 * returns the list's new address.
 */
void *pk_grow_scratch(pk_context *context, void *items, size_t count, size_t item_size);

#endif
