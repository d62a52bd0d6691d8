/* Streams members into an archive through one small buffer. No PHP code may run between planning and writing.
 */
#ifndef PK_NUMPY_NPZ_WRITE_H
#define PK_NUMPY_NPZ_WRITE_H

#include "engine/compat.h"

#include "core/string_table.h"
#include "core/zip.h"
#include "kernels/run.h"

/* Of an array. With any suffix, its records fit the buffer. */
#define PK_NPZ_MAX_NAME 1000

typedef struct pk_npz_member {
    zend_string *name;
    /* The bytes before the elements. */
    zend_string *header;
    pk_run elements;
    /* Of an element as it is saved. */
    size_t width;
    /* They are integers, to be saved as little-endian ones of that width, less `base`. */
    bool is_converted;
    uint64_t base;
    pk_zip_member record;
} pk_npz_member;

/* Replaces the file, or throws. The table has pointers to members, in their order. */
void pk_npz_write(const zend_string *path, HashTable *members);

#endif
