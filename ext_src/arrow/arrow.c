/* The class, and a Column's serialized form, which is an Arrow stream. */
#include "arrow/arrow.h"

#include "engine/handlers.h"
#include "engine/names.h"
#include "engine/stack.h"
#include "memory/mapped_storage.h"
#include "objects/serialization.h"
#include "tables/column_rows.h"
#include "views/bytes.h"

#include "arginfo/Arrow_arginfo.h"

#define STORED_NAME "values"

void pk_register_arrow(void)
{
    pk_refuse_objects_of(register_class_Packed_Arrow());
}

/* Lets go of the storage. */
static void return_columns(pk_span bytes, HashTable *names, pk_arrow_origin origin, zval *return_value)
{
    HashTable wanted;
    zend_hash_init(&wanted, 0, NULL, ZVAL_PTR_DTOR, false);
    if (!names || pk_read_names(names, 2, &wanted)) {
        array_init(return_value);
        pk_arrow_read(bytes, names ? &wanted : NULL, origin, Z_ARR_P(return_value));
    }
    zend_hash_destroy(&wanted);
    pk_storage_release(bytes.storage);
}

ZEND_METHOD(Packed_Arrow, open)
{
    zend_string *path;
    HashTable *names = NULL;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_PATH_STR(path)
        Z_PARAM_OPTIONAL
        Z_PARAM_ARRAY_HT_OR_NULL(names)
    ZEND_PARSE_PARAMETERS_END();

    pk_storage *storage = pk_storage_map_file(path, false);
    if (storage) {
        return_columns((pk_span){storage, 0, storage->size, 1}, names,
                       (pk_arrow_origin){"open", ZSTR_VAL(path)}, return_value);
    }
}

ZEND_METHOD(Packed_Arrow, decode)
{
    pk_bytes bytes;
    HashTable *names = NULL;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        PK_PARAM_BYTES(bytes)
        Z_PARAM_OPTIONAL
        Z_PARAM_ARRAY_HT_OR_NULL(names)
    ZEND_PARSE_PARAMETERS_END();

    pk_span span;
    if (pk_bytes_span(&bytes, 0, NULL, pk_ctype_of_scalar(PK_SCALAR(PK_UINT8, PK_LITTLE)), 1, &span)) {
        return_columns(span, names, (pk_arrow_origin){"decode this data as Arrow", NULL}, return_value);
    }
}

ZEND_METHOD(Packed_Arrow, save)
{
    zend_string *path;
    HashTable *columns;
    ZEND_PARSE_PARAMETERS_START(2, 2)
        Z_PARAM_PATH_STR(path)
        Z_PARAM_ARRAY_HT(columns)
    ZEND_PARSE_PARAMETERS_END();
    if (pk_require_stack(PK_STACK_FOR_ROWS)) {
        pk_arrow_save(path, columns, 2);
    }
}

ZEND_METHOD(Packed_Arrow, encode)
{
    HashTable *columns;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ARRAY_HT(columns)
    ZEND_PARSE_PARAMETERS_END();

    zend_string *stream = pk_arrow_encode(columns, 1);
    if (stream) {
        RETURN_STR(stream);
    }
}

ZEND_METHOD(Packed_Column, __serialize)
{
    ZEND_PARSE_PARAMETERS_NONE();
    HashTable columns;
    zend_hash_init(&columns, 1, NULL, NULL, false);
    zend_hash_str_add_new(&columns, ZEND_STRL(STORED_NAME), ZEND_THIS);
    zend_string *stream = pk_arrow_encode(&columns, 0);
    zend_hash_destroy(&columns);
    if (stream) {
        pk_begin_stored_data(return_value, NULL);
        add_assoc_str(return_value, "arrow", stream);
    }
}

static void restore(pk_column *column, zend_string *stream)
{
    pk_storage *storage = pk_storage_borrow(stream);
    HashTable columns;
    zend_hash_init(&columns, 1, NULL, ZVAL_PTR_DTOR, false);
    if (pk_arrow_read((pk_span){storage, 0, storage->size, 1}, NULL,
                      (pk_arrow_origin){"unserialize Column", NULL}, &columns)) {
        const zval *found = zend_hash_str_find(&columns, ZEND_STRL(STORED_NAME));
        pk_column *read = found && columns.nNumOfElements == 1 ? pk_column_of(Z_OBJ_P(found)) : NULL;
        if (read) {
            /* Copying checks every offset. */
            pk_column_copy(column, read, NULL, true);
        } else {
            pk_throw_damaged_data(&column->std, "the data has no valid ", "arrow");
        }
    }
    zend_hash_destroy(&columns);
    pk_storage_release(storage);
}

ZEND_METHOD(Packed_Column, __unserialize)
{
    HashTable *data;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ARRAY_HT(data)
    ZEND_PARSE_PARAMETERS_END();

    pk_column *column = pk_column_of(Z_OBJ_P(ZEND_THIS));
    if (column->shape != 0) {
        zend_throw_error(NULL, "This Column is already initialised");
        RETURN_THROWS();
    }
    const zval *stream = pk_require_stored_format(&column->std, data, 2)
                             ? pk_find_stored_entry(&column->std, data, "arrow", IS_STRING)
                             : NULL;
    if (stream) {
        restore(column, Z_STR_P(stream));
    }
}
