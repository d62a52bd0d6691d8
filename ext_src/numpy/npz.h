/* Npz: NumPy's archives of named arrays. docs/tables.md defines what we add to them. */
#ifndef PK_NUMPY_NPZ_H
#define PK_NUMPY_NPZ_H

#include "core/zip.h"
#include "numpy/load.h"

#define PK_NPZ_MANIFEST "packed.json"
#define PK_NPZ_VERSION 1
#define PK_NPZ_MAX_MANIFEST_SIZE ((size_t)64 << 20)
#define PK_NPZ_MEMBER_SUFFIX ".npy"

/* What the names of the parts of a StringArray or a HashIndex end in. */
#define PK_NPZ_OFFSETS ".offsets"
#define PK_NPZ_BYTES ".bytes"
#define PK_NPZ_SLOTS ".slots"
#define PK_NPZ_KEYS ".keys"
#define PK_NPZ_LINKS ".links"

void pk_register_npz(void);

PK_INLINE zend_string *pk_npz_part_name(const zend_string *name, const char *suffix)
{
    return zend_string_concat2(ZSTR_VAL(name), ZSTR_LEN(name), suffix, strlen(suffix));
}

/* inflate.c. The contents of a deflated member as read-only storage, or NULL after throwing. */
pk_storage *pk_npz_inflate(const pk_npy_origin *origin, const uint8_t *file, const pk_zip_member *member);

/* inflate.c. Fills `start` with the first `length` bytes of a deflated member. Returns false after throwing.
 */
bool pk_npz_inflate_start(const pk_npy_origin *origin, const uint8_t *file, const pk_zip_member *member,
                          uint8_t *start, size_t length);

#endif
