/* An archive that is being opened. A member is looked at only when something asks for it. */
#ifndef PK_NUMPY_NPZ_ARCHIVE_H
#define PK_NUMPY_NPZ_ARCHIVE_H

#include "numpy/npz.h"

typedef struct pk_npz_archive {
    pk_storage *file;
    const char *path;
    bool verifies;
    /* Whether any later change of the file will give it another mapping, so that checks may be remembered. */
    bool is_settled;
    /* By file name, in the file's order. Of a repeated name only the last counts, as in NumPy. */
    HashTable members;
} pk_npz_archive;

/* Maps the file and lists its members. After throwing it returns false, and there is nothing to close. */
bool pk_npz_archive_open(pk_npz_archive *archive, const zend_string *path, bool verifies);
void pk_npz_archive_close(pk_npz_archive *archive);

/* The text of the manifest. NULL if there is none, or after throwing. */
zend_string *pk_npz_read_manifest(pk_npz_archive *archive);

/* The name that NumPy shows for a member; or NULL for the manifest, and for what macOS adds to an archive. */
zend_string *pk_npz_array_name(zend_string *file_name);

/* The array that NumPy shows under this name. NULL if there is none or it was taken before, or after
 * throwing. */
zend_object *pk_npz_take_array(pk_npz_archive *archive, const zend_string *name);

/* Whether a member was added after the manifest, in place of an array that was saved with it. */
bool pk_npz_was_replaced(pk_npz_archive *archive, const zend_string *name, const char *suffix);

/*
 * npz_assemble.c. Adds to `arrays` what the manifest describes: all of it, or what `wanted` has as keys.
 * Returns false after throwing.
 */
bool pk_npz_assemble(pk_npz_archive *archive, const zend_string *manifest, const HashTable *wanted,
                     HashTable *arrays);

#endif
