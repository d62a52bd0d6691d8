#include "numpy/describe.h"

#include "engine/stack.h"
#include "ext/standard/html.h"
#include "zend_smart_str.h"

#include "core/access.h"
#include "core/npy_header.h"
#include "layouts/scope.h"

/* NumPy starts the data on this boundary. */
#define DATA_ALIGNMENT 64

static void append_padding(smart_str *text, size_t size)
{
    if (size != 0) {
        smart_str_append_printf(text, "('', '|V%zu'), ", size);
    }
}

/* As the inside of a Python string. Escapes keep the header in ASCII, which every format version takes. */
static void append_name(smart_str *text, const char *name)
{
    for (size_t cursor = 0, length = strlen(name); cursor < length;) {
        zend_result status;
        unsigned code_point = php_next_utf8_char((const unsigned char *)name, length, &cursor, &status);
        if (code_point >= ' ' && code_point <= '~' && code_point != '\'' && code_point != '\\') {
            smart_str_appendc(text, (char)code_point);
        } else {
            smart_str_append_printf(text, "\\U%08x", code_point);
        }
    }
}

static bool append_type(smart_str *text, const pk_ctype *type, bool keeps_layout);

static const char *obstacle_in(const pk_member *member, size_t end_of_previous)
{
    if (member->bit_width != 0) {
        return "a bit-field";
    }
    if (member->type->is_open) {
        return "flexible";
    }
    return member->offset < end_of_previous ? "part of a union" : NULL;
}

static const char *odd_width_of(const pk_ctype *type)
{
    if (type->kind == PK_CTYPE_INT48) {
        return "a 48-bit integer";
    }
    return type->kind == PK_CTYPE_SCALAR && type->size == 3 ? "a 24-bit integer" : NULL;
}

/* The type of a field's elements, and for an array its shape. */
static bool append_field_type(smart_str *text, const pk_ctype *type, bool keeps_layout)
{
    const pk_ctype *element = pk_ctype_innermost(type);
    if (element == type) {
        return append_type(text, type, keeps_layout);
    }
    /* NumPy has no arrays of empty strings, so their length becomes one more dimension. */
    bool is_empty_text = pk_ctype_is_text(element) && element->size == 0;
    if (is_empty_text) {
        smart_str_appends(text, "'|S1'");
    } else if (!append_type(text, element, keeps_layout)) {
        return false;
    }
    for (const pk_ctype *array = type; array != element; array = array->element) {
        smart_str_append_printf(text, "%s%zu,", array == type ? ", (" : " ", array->count);
    }
    smart_str_appends(text, is_empty_text ? " 0,)" : ")");
    return true;
}

static bool append_fields(smart_str *text, const pk_ctype *record, bool keeps_layout)
{
    size_t end = 0;
    smart_str_appendc(text, '[');
    for (const pk_member *member = record->members; member != record->members + record->member_count;
         member++) {
        const char *obstacle = obstacle_in(member, end);
        if (obstacle && keeps_layout) {
            continue;
        }
        obstacle = obstacle || keeps_layout ? obstacle : odd_width_of(pk_ctype_innermost(member->type));
        if (obstacle) {
            zend_argument_value_error(2, "has no NumPy type: field %s.%s is %s", pk_record_name(record),
                                      member->name, obstacle);
            return false;
        }
        append_padding(text, member->offset - end);
        smart_str_appends(text, "('");
        append_name(text, member->name);
        smart_str_appends(text, "', ");
        if (!append_field_type(text, member->type, keeps_layout)) {
            return false;
        }
        smart_str_appends(text, "), ");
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

static bool append_type(smart_str *text, const pk_ctype *type, bool keeps_layout)
{
    if (type->kind == PK_CTYPE_RECORD) {
        return pk_require_stack_for(type) && append_fields(text, type, keeps_layout);
    }
    if (odd_width_of(type)) {
        smart_str_append_printf(text, "'|V%zu'", type->size);
    } else if (type->kind == PK_CTYPE_SCALAR) {
        char order = "<>|"[type->size == 1 ? 2 : pk_scalar_endian(type->scalar)];
        char kind = "iuf"[pk_scalar_kind(type->scalar)];
        smart_str_append_printf(text, "'%c%c%zu'", order, kind, type->size);
    } else {
        smart_str_append_printf(text, "'|%c%zu'", type->kind == PK_CTYPE_BOOL ? 'b' : 'S', type->size);
    }
    return true;
}

static bool append_dictionary(smart_str *text, const pk_ctype *element, const pk_npy_shape *shape,
                              bool keeps_layout)
{
    smart_str_appends(text, "{'descr': ");
    if (!append_type(text, element, keeps_layout)) {
        return false;
    }
    smart_str_appends(text, ", 'fortran_order': False, 'shape': (");
    for (size_t i = 0; i < shape->dimensions; i++) {
        smart_str_append_printf(text, i == 0 ? "%zu" : ", %zu", shape->lengths[i]);
    }
    smart_str_appends(text, shape->dimensions == 1 ? ",), }" : "), }");
    return true;
}

static zend_string *with_preamble(smart_str *dictionary)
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
    return zend_string_concat2((const char *)preamble, preamble_size, ZSTR_VAL(dictionary->s),
                               ZSTR_LEN(dictionary->s));
}

zend_string *pk_npy_describe(const pk_ctype *element, const pk_npy_shape *shape, bool keeps_layout)
{
    smart_str dictionary = {0};
    zend_string *header =
        append_dictionary(&dictionary, element, shape, keeps_layout) ? with_preamble(&dictionary) : NULL;
    smart_str_free(&dictionary);
    return header;
}

const pk_ctype *pk_npy_saved_type(const pk_ctype *element)
{
    if (element->kind != PK_CTYPE_SCALAR || element->size != 3) {
        return element;
    }
    return pk_ctype_of_scalar(
        PK_SCALAR(pk_scalar_kind(element->scalar) == PK_SIGNED ? PK_INT32 : PK_UINT32, PK_LITTLE));
}
