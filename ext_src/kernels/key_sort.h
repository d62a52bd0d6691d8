/* The stable order of rows by several keys, each of numbers or of strings. */
#ifndef PK_KERNELS_KEY_SORT_H
#define PK_KERNELS_KEY_SORT_H

#include "core/string_table.h"
#include "kernels/run.h"

typedef struct pk_sort_key {
    bool is_text;
    bool is_descending;
    pk_run numbers;
    /* A string with unsound offsets counts as empty. */
    pk_string_table strings;

    /* The sort's own: the numbers' ranks differ only in `bit_count` bits above `shift`, once `least` is gone.
     */
    uint64_t least;
    unsigned shift;
    unsigned bit_count;
} pk_sort_key;

/* Gives the indexes of at most 2^32 rows as pk_argsort() does. */
void pk_sort_by_keys(const pk_kernels *kernels, pk_sort_key *keys, size_t key_count, size_t row_count,
                     int64_t *workspace);

#endif
