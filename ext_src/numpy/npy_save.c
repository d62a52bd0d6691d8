/* Writing a .npy file. */
#include "engine/compat.h"
#include "zend_smart_str.h"

#include "core/access.h"
#include "core/npy_header.h"
#include "engine/allocate.h"
#include "layouts/layout.h"
#include "memory/file_path.h"
#include "views/encode.h"
#include "views/factory.h"

/* NumPy starts the data on this boundary. */
#define DATA_ALIGNMENT 64

static void append_padding(smart_str *text, size_t size)
{
    if (size != 0) {
        smart_str_append_printf(text, "('', '|V%zu'), ", size);
    }
}

static bool append_type(smart_str *text, const pk_ctype *type);

static const char *obstacle_in(const pk_member *member, size_t end_of_previous)
{
    const pk_ctype *element = pk_ctype_innermost(member->type);
    if (member->bit_width != 0) {
        return "a bit-field";
    }
    if (member->type->is_open) {
        return "flexible";
    }
    if (member->offset < end_of_previous) {
        return "part of a union";
    }
    if (element->kind == PK_CTYPE_INT48) {
        return "a 48-bit integer";
    }
    return element->kind == PK_CTYPE_SCALAR && element->size == 3 ? "a 24-bit integer" : NULL;
}

static bool append_fields(smart_str *text, const pk_ctype *record)
{
    size_t end = 0;
    smart_str_appendc(text, '[');
    for (const pk_member *member = record->members; member != record->members + record->member_count;
         member++) {
        const char *obstacle = obstacle_in(member, end);
        if (obstacle) {
            zend_argument_value_error(2, "has no NumPy type: field %s.%s is %s", pk_record_name(record),
                                      member->name, obstacle);
            return false;
        }
        append_padding(text, member->offset - end);
        smart_str_append_printf(text, "('%s', ", member->name);
        if (!append_type(text, pk_ctype_innermost(member->type))) {
            return false;
        }
        for (const pk_ctype *array = member->type; array->kind == PK_CTYPE_ARRAY; array = array->element) {
            smart_str_append_printf(text, "%s%zu,", array == member->type ? ", (" : " ", array->count);
        }
        smart_str_appends(text, member->type->kind == PK_CTYPE_ARRAY ? ")), " : "), ");
        end = member->offset + member->type->size;
    }
    append_padding(text, record->size - end);
    smart_str_appendc(text, ']');
    if (ZSTR_LEN(text->s) > PK_NPY_MAX_HEADER_SIZE / 2) {
        zend_argument_value_error(2, "has too many fields for a .npy header");
        return false;
    }
    return true;
}

static bool append_type(smart_str *text, const pk_ctype *type)
{
    if (type->kind == PK_CTYPE_RECORD) {
        return append_fields(text, type);
    }
    if (type->kind == PK_CTYPE_SCALAR) {
        char order = "<>|"[type->size == 1 ? 2 : pk_scalar_endian(type->scalar)];
        char kind = "iuf"[pk_scalar_kind(type->scalar)];
        smart_str_append_printf(text, "'%c%c%zu'", order, kind, type->size);
    } else {
        smart_str_append_printf(text, "'|%c%zu'", type->kind == PK_CTYPE_BOOL ? 'b' : 'S', type->size);
    }
    return true;
}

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

static bool append_dictionary(smart_str *text, const pk_ctype *element, const pk_npy_shape *shape)
{
    smart_str_appends(text, "{'descr': ");
    if (!append_type(text, element)) {
        return false;
    }
    smart_str_appends(text, ", 'fortran_order': False, 'shape': (");
    for (size_t i = 0; i < shape->dimensions; i++) {
        smart_str_append_printf(text, i == 0 ? "%zu" : ", %zu", shape->lengths[i]);
    }
    smart_str_appends(text, shape->dimensions == 1 ? ",), }" : "), }");
    return true;
}

static void save_with_header(const zend_string *path, smart_str *dictionary, pk_file_piece data)
{
    /* Version 2 differs only in having room for a longer header. */
    bool is_long = ZSTR_LEN(dictionary->s) + DATA_ALIGNMENT > UINT16_MAX;
    size_t length_width = is_long ? 4 : 2;
    size_t preamble_size = PK_NPY_MAGIC_SIZE + 2 + length_width;
    while ((preamble_size + ZSTR_LEN(dictionary->s) + 1) % DATA_ALIGNMENT != 0) {
        smart_str_appendc(dictionary, ' ');
    }
    smart_str_appendc(dictionary, '\n');

    uint8_t preamble[PK_NPY_MAX_PREAMBLE_SIZE] = PK_NPY_MAGIC;
    preamble[PK_NPY_MAGIC_SIZE] = is_long ? 2 : 1;
    pk_store_bits(length_width, PK_LITTLE, preamble + preamble_size - length_width, ZSTR_LEN(dictionary->s));
    pk_file_piece pieces[] = {
        {preamble, preamble_size}, {ZSTR_VAL(dictionary->s), ZSTR_LEN(dictionary->s)}, data};
    pk_save_file(path, pieces, PK_COUNT_OF(pieces));
}

static void save_elements(const zend_string *path, smart_str *dictionary, const pk_view *view,
                          const pk_ctype *element)
{
    pk_file_piece data = {pk_view_readable(view), view->span.count * element->size};
    if (!data.bytes) {
        return;
    }
    if (element == view->type && pk_span_is_contiguous(&view->span, element->size)) {
        save_with_header(path, dictionary, data);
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
        save_with_header(path, dictionary, (pk_file_piece){copy, data.size});
    }
    efree(copy);
}

/* NumPy has no 24-bit integers. */
static const pk_ctype *saved_type(const pk_ctype *element)
{
    if (element->kind != PK_CTYPE_SCALAR || element->size != 3) {
        return element;
    }
    return pk_ctype_of_scalar(
        PK_SCALAR(pk_scalar_kind(element->scalar) == PK_SIGNED ? PK_INT32 : PK_UINT32, PK_LITTLE));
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
    smart_str dictionary = {0};
    if (append_dictionary(&dictionary, saved_type(view->type), &shape)) {
        save_elements(path, &dictionary, view, saved_type(view->type));
    }
    smart_str_free(&dictionary);
}
