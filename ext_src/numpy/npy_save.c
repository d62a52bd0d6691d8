/* Writing a .npy file. */
#include "numpy/describe.h"

#include "core/npy_header.h"
#include "core/size.h"
#include "engine/allocate.h"
#include "layouts/layout.h"
#include "memory/file_path.h"
#include "views/encode.h"
#include "views/factory.h"

static bool read_shape(HashTable *lengths, size_t count, pk_npy_shape *shape)
{
    *shape = (pk_npy_shape){1, {count}};
    if (!lengths) {
        return true;
    }
    if (!zend_array_is_list(lengths) || zend_hash_num_elements(lengths) > PK_NPY_MAX_DIMENSIONS) {
        zend_argument_value_error(3, "must be a list of at most %d lengths", PK_NPY_MAX_DIMENSIONS);
        return false;
    }
    shape->dimensions = 0;
    zval *length;
    ZEND_HASH_FOREACH_VAL (lengths, length) {
        ZVAL_DEREF(length);
        if (Z_TYPE_P(length) != IS_LONG) {
            zend_argument_type_error(3, "must hold only ints, %s given", zend_zval_type_name(length));
            return false;
        }
        if ((zend_ulong)Z_LVAL_P(length) > PK_MAX_SIZE) {
            zend_argument_value_error(3, "must hold lengths from 0 to %zu, " ZEND_LONG_FMT " given",
                                      PK_MAX_SIZE, Z_LVAL_P(length));
            return false;
        }
        shape->lengths[shape->dimensions++] = Z_LVAL_P(length);
    }
    ZEND_HASH_FOREACH_END();
    size_t product;
    if (!pk_npy_count(shape, &product) || product != count) {
        zend_argument_value_error(3, "must multiply to %zu, the number of elements", count);
        return false;
    }
    return true;
}

static void save_with_header(const zend_string *path, const zend_string *header, pk_file_piece data)
{
    pk_file_piece pieces[] = {{ZSTR_VAL(header), ZSTR_LEN(header)}, data, {0}};
    pk_save_file(path, pk_write_pieces, pieces);
}

static void save_elements(const zend_string *path, const zend_string *header, const pk_view *view,
                          const pk_ctype *element)
{
    pk_file_piece data = {pk_view_readable(view), view->span.count * element->size};
    if (!data.bytes) {
        return;
    }
    if (element == view->type && pk_span_is_contiguous(&view->span, element->size)) {
        save_with_header(path, header, data);
        return;
    }
    uint8_t *copy = pk_allocate(data.size, 1);
    if (element->kind == PK_CTYPE_SCALAR) {
        pk_place place = {.name = "$data"};
        pk_encode_numbers(element->scalar, copy, view, &place, 0);
    } else {
        pk_view_copy_elements(view, data.bytes, element->size, PK_LITTLE, copy);
    }
    if (!EG(exception)) {
        save_with_header(path, header, (pk_file_piece){copy, data.size});
    }
    efree(copy);
}

ZEND_METHOD(Packed_Npy, save)
{
    zend_string *path;
    zval *data;
    HashTable *lengths = NULL;
    ZEND_PARSE_PARAMETERS_START(2, 3)
        Z_PARAM_PATH_STR(path)
        Z_PARAM_ZVAL(data)
        Z_PARAM_OPTIONAL
        Z_PARAM_ARRAY_HT_OR_NULL(lengths)
    ZEND_PARSE_PARAMETERS_END();

    if (Z_TYPE_P(data) != IS_OBJECT ||
        (Z_OBJCE_P(data) != pk_struct_array_ce && !instanceof_function(Z_OBJCE_P(data), pk_typed_array_ce))) {
        zend_argument_type_error(2, "must be of type Packed\\TypedArray|Packed\\StructArray, %s given",
                                 zend_zval_type_name(data));
        RETURN_THROWS();
    }
    const pk_view *view = pk_view_of(Z_OBJ_P(data));
    pk_npy_shape shape;
    if (!pk_view_require_initialised(view) ||
        (view->type->size == 0 && !pk_require_array_element(view->type)) ||
        !read_shape(lengths, view->span.count, &shape)) {
        RETURN_THROWS();
    }
    const pk_ctype *element = pk_npy_saved_type(view->type);
    zend_string *header = pk_npy_describe(element, &shape, false);
    if (header) {
        save_elements(path, header, view, element);
        zend_string_release(header);
    }
}
