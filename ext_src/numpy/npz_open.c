/* The class, and choosing what to open. */
#include "numpy/npz_archive.h"

#include "engine/errors.h"
#include "engine/handlers.h"
#include "engine/names.h"

#include "arginfo/Npz_arginfo.h"

void pk_register_npz(void)
{
    pk_refuse_objects_of(register_class_Packed_Npz());
}

static void add_plain_array(pk_npz_archive *archive, zend_string *name, HashTable *arrays)
{
    zval array;
    ZVAL_OBJ(&array, pk_npz_take_array(archive, name));
    if (Z_OBJ(array) && zend_symtable_exists(arrays, name)) {
        pk_npy_refuse(&(pk_npy_origin){.path = archive->path}, "two of its arrays have the same name");
        zval_ptr_dtor(&array);
    } else if (Z_OBJ(array)) {
        zend_symtable_update(arrays, name, &array);
    }
}

/* Adds the members that the manifest has not used. */
static void add_plain_arrays(pk_npz_archive *archive, const HashTable *wanted, HashTable *arrays)
{
    zend_string *file_name;
    ZEND_HASH_FOREACH_STR_KEY(&archive->members, file_name)
    {
        zend_string *name = EG(exception) ? NULL : pk_npz_array_name(file_name);
        if (name && (!wanted || zend_symtable_find(wanted, name))) {
            add_plain_array(archive, name, arrays);
        }
        if (name) {
            zend_string_release(name);
        }
    }
    ZEND_HASH_FOREACH_END();
    if (EG(exception) && !wanted && zend_hash_num_elements(&archive->members) > 1) {
        pk_extend_data_error(". To open other arrays without it, pass their names");
    }
}

static void require_all(const pk_npz_archive *archive, HashTable *wanted, const HashTable *arrays)
{
    const zval *name;
    ZEND_HASH_FOREACH_VAL (wanted, name) {
        if (!zend_symtable_find(arrays, Z_STR_P(name))) {
            pk_npy_refuse(&(pk_npy_origin){.path = archive->path, .member = Z_STRVAL_P(name)},
                          "the archive has no array of that name");
        }
    }
    ZEND_HASH_FOREACH_END();
}

static void open_arrays(pk_npz_archive *archive, HashTable *wanted, HashTable *arrays)
{
    zend_string *manifest = pk_npz_read_manifest(archive);
    if (!EG(exception) && (!manifest || pk_npz_assemble(archive, manifest, wanted, arrays))) {
        add_plain_arrays(archive, wanted, arrays);
    }
    if (wanted) {
        require_all(archive, wanted, arrays);
    }
    if (manifest) {
        zend_string_release(manifest);
    }
}

ZEND_METHOD(Packed_Npz, open)
{
    zend_string *path;
    HashTable *names = NULL;
    bool verifies = true;
    ZEND_PARSE_PARAMETERS_START(1, 3)
        Z_PARAM_PATH_STR(path)
        Z_PARAM_OPTIONAL
        Z_PARAM_ARRAY_HT_OR_NULL(names)
        Z_PARAM_BOOL(verifies)
    ZEND_PARSE_PARAMETERS_END();

    HashTable wanted;
    zend_hash_init(&wanted, 0, NULL, ZVAL_PTR_DTOR, false);
    pk_npz_archive archive;
    if ((!names || pk_read_names(names, 2, &wanted)) && pk_npz_archive_open(&archive, path, verifies)) {
        array_init(return_value);
        open_arrays(&archive, names ? &wanted : NULL, Z_ARR_P(return_value));
        pk_npz_archive_close(&archive);
    }
    zend_hash_destroy(&wanted);
}
