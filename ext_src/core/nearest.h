/* "Did you mean": finds the name nearest to a misspelt one. */
#ifndef PK_CORE_NEAREST_H
#define PK_CORE_NEAREST_H

#include <stddef.h>

typedef struct pk_nearest {
    const char *wanted;
    size_t wanted_length;
    /* The best candidate so far; NULL while none is near enough. */
    const char *name;
    size_t name_length;
    size_t distance;
} pk_nearest;

pk_nearest pk_nearest_start(const char *wanted, size_t length);

/* Takes a bounded time. The candidate must outlive the search. */
void pk_nearest_consider(pk_nearest *search, const char *candidate, size_t length);

#endif
