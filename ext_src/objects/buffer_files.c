/* The methods of Buffer that deal with files and shared memory. */
#include "views/factory.h"

#include "engine/arguments.h"
#include "memory/file_path.h"
#include "memory/mapped_storage.h"

ZEND_METHOD(Packed_Buffer, map)
{
    zend_string *path;
    bool writable = false;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_PATH_STR(path)
        Z_PARAM_OPTIONAL
        Z_PARAM_BOOL(writable)
    ZEND_PARSE_PARAMETERS_END();

    pk_storage *storage = pk_storage_map_file(path, writable);
    if (storage) {
        RETURN_OBJ(pk_buffer_new(storage, 0, storage->size));
    }
}

ZEND_METHOD(Packed_Buffer, shared)
{
    size_t size;
    if (!pk_length_argument(execute_data, pk_length_error_ce, &size) ||
        !pk_require_between(1, (zend_long)size, 0, PK_MAX_SIZE)) {
        RETURN_THROWS();
    }
    pk_storage *storage = pk_storage_map_shared(size);
    if (storage) {
        RETURN_OBJ(pk_buffer_new(storage, 0, size));
    }
}

ZEND_METHOD(Packed_Buffer, save)
{
    zend_string *path;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_PATH_STR(path)
    ZEND_PARSE_PARAMETERS_END();
    PK_THIS_VIEW(view);

    pk_file_piece contents[] = {{pk_view_readable(view), view->span.count}, {0}};
    if (contents[0].bytes) {
        pk_save_file(path, pk_write_pieces, contents);
    }
}

ZEND_METHOD(Packed_Buffer, isStale)
{
    ZEND_PARSE_PARAMETERS_NONE();
    PK_THIS_VIEW(view);

    const pk_storage *storage = view->span.storage;
    if (pk_storage_readable(storage, 0, 0)) {
        RETURN_BOOL(storage->kind == PK_STORAGE_MAPPED && pk_shared_mapping_is_stale(storage->mapped.shared));
    }
}

ZEND_METHOD(Packed_Buffer, flush)
{
    ZEND_PARSE_PARAMETERS_NONE();
    PK_THIS_VIEW(view);

    const pk_storage *storage = view->span.storage;
    if (!pk_view_readable(view) || storage->kind != PK_STORAGE_MAPPED) {
        return;
    }
    const pk_shared_mapping *shared = storage->mapped.shared;
    pk_file_fault fault;
    if (shared->is_writable &&
        !pk_mapping_flush(&shared->mapping, view->span.offset, view->span.count, &fault)) {
        pk_throw_file_fault("flush", shared->path, fault.cause);
    }
}

ZEND_METHOD(Packed_Buffer, close)
{
    ZEND_PARSE_PARAMETERS_NONE();
    PK_THIS_VIEW(view);
    if (view->span.storage->kind == PK_STORAGE_LENT) {
        zend_throw_error(
            NULL, "The memory of a module cannot be closed: it goes with its instance and its last view");
        RETURN_THROWS();
    }
    pk_storage_close(view->span.storage);
}
