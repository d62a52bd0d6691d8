#include "cdecl/numpy_type.h"

#include <stdio.h>

#include "cdecl/builder.h"
#include "cdecl/numpy_code.h"
#include "cdecl/schema_internal.h"
#include "core/python_literal.h"
#include "core/size.h"

/* A type as NumPy sees it. `type` is NULL after a fault. */
typedef struct numpy_type {
    const pk_ctype *type;
    char kind; /* that of its pk_numpy_code, or 0 for a subarray or a record */
} numpy_type;

typedef struct field_list {
    pk_record_builder builder;
    size_t size;
} field_list;

static numpy_type refuse(pk_context *context, const char *cause)
{
    pk_fail(context, NULL, "%s", cause);
    return (numpy_type){0};
}

static numpy_type refuse_malformed(pk_context *context)
{
    return refuse(context, "its descr is malformed");
}

static numpy_type build_code(pk_context *context, pk_numpy_code code, pk_endian endian)
{
    const pk_ctype *type = NULL;
    if (code.kind == 'S' || code.kind == 'V') {
        type = pk_build_string(context, NULL, PK_CTYPE_CHARS, code.size);
    } else if (code.kind == 'U') {
        type = pk_build_array(context, NULL, pk_ctype_of_scalar(PK_SCALAR(PK_UINT32, endian)), code.size);
    } else if (code.kind == 'b') {
        type = pk_ctype_of_bool();
    }
    for (int number = 0; number < PK_TYPE_COUNT; number++) {
        if ("iuf"[pk_types[number].kind] == code.kind && pk_types[number].width == code.size) {
            type = pk_ctype_of_scalar(PK_SCALAR(number, endian));
        }
    }
    return (numpy_type){type, code.kind};
}

/* Its characters would pass for an array of numbers. */
static numpy_type refuse_inner_unicode(pk_context *context)
{
    return refuse(context, "Unicode strings (U) are not supported as fields or subarrays: "
                           "encode them as bytes (S), or save them as an array of their own");
}

/* Reads an int or a tuple, which makes a subarray. An int is instead the size of a string that has none. */
static PK_NOINLINE numpy_type read_repeats(pk_context *context, pk_python_text *text, numpy_type element)
{
    pk_npy_shape shape = {.dimensions = 1};
    bool is_tuple = pk_python_peek(text) == '(';
    if (is_tuple ? !pk_python_shape(text, &shape) : !pk_python_size(text, &shape.lengths[0])) {
        return refuse_malformed(context);
    }
    const pk_ctype *type = element.type;
    if (!is_tuple && element.kind != '\0' && type->size == 0) {
        pk_endian endian = pk_scalar_endian(pk_ctype_innermost(type)->scalar);
        return build_code(context, (pk_numpy_code){element.kind, shape.lengths[0]}, endian);
    }
    if (shape.dimensions == 0) {
        return element;
    }
    if (element.kind == 'U') {
        return refuse_inner_unicode(context);
    }
    while (type && shape.dimensions > 0) {
        type = pk_build_array(context, NULL, type, shape.lengths[--shape.dimensions]);
    }
    return (numpy_type){.type = type};
}

/* NumPy takes raw bytes or a subarray without a name for padding. */
static bool add_field(pk_context *context, field_list *fields, pk_slice name, numpy_type field)
{
    if (field.kind == 'U') {
        return refuse_inner_unicode(context).type != NULL;
    }
    pk_member member = {.type = field.type, .offset = fields->size};
    bool is_padding = name.length == 0 && (field.kind == 'V' || field.type->kind == PK_CTYPE_ARRAY);
    return pk_check_size(context, NULL, pk_size_add(fields->size, field.type->size, &fields->size)) &&
           (is_padding || pk_build_member(context, NULL, &fields->builder, name, member, (pk_slice){0}));
}

static numpy_type build_record(pk_context *context, const field_list *fields)
{
    pk_record_shape shape = {.name = pk_slice_of(""), .size = fields->size, .alignment = 1};
    return (numpy_type){.type = pk_build_record(context, NULL, &fields->builder, &shape)};
}

/* Returns '<' for any mark but '>', or 0 if there is none. */
static char read_byte_order(pk_python_text *text)
{
    if (pk_python_accept(text, ">")) {
        return '>';
    }
    bool is_little =
        pk_python_accept(text, "<") || pk_python_accept(text, "=") || pk_python_accept(text, "|");
    return (char)(is_little ? '<' : '\0');
}

/* One item of a type string, such as "<i4", "3f8" or "(2,3)>u2". */
static numpy_type read_item(pk_context *context, pk_python_text *text)
{
    char order = read_byte_order(text);
    char next = pk_python_peek(text);
    pk_python_text repeats = {text->cursor, text->cursor};
    if (next == '(' && !pk_python_skip(text, &repeats)) {
        return refuse_malformed(context);
    }
    while (next != '(' && text->cursor != text->end && *text->cursor >= '0' && *text->cursor <= '9') {
        repeats.end = ++text->cursor;
    }
    char later_order = (char)(repeats.cursor != repeats.end ? read_byte_order(text) : order);
    if (order && later_order && order != later_order) {
        return refuse(context, "its descr gives a type two byte orders");
    }
    pk_slice spelling = {text->cursor, 0};
    for (; text->cursor != text->end && *text->cursor != ',' && *text->cursor != ' '; text->cursor++) {
        spelling.length++;
    }
    pk_numpy_code code;
    if (!pk_numpy_code_read(context, spelling, &code)) {
        return (numpy_type){0};
    }
    numpy_type item = build_code(context, code, order == '>' || later_order == '>' ? PK_BIG : PK_LITTLE);
    return item.type && repeats.cursor != repeats.end ? read_repeats(context, &repeats, item) : item;
}

static bool is_at_end(pk_python_text *text)
{
    pk_python_peek(text);
    return text->cursor == text->end;
}

static bool read_string(pk_context *context, pk_python_text *text, pk_slice *string)
{
    pk_python_text contents;
    if (!pk_python_string(text, &contents)) {
        return refuse_malformed(context).type != NULL;
    }
    *string = (pk_slice){contents.cursor, (size_t)(contents.end - contents.cursor)};
    if (!memchr(string->start, '\\', string->length)) {
        return true;
    }
    char *decoded = pk_allocate_scratch(context, string->length, 1);
    if (!decoded || !pk_python_unescape(contents, decoded, &string->length)) {
        return refuse(context, "its descr has an escape that is malformed, a surrogate or \\N{...}").type !=
               NULL;
    }
    string->start = decoded;
    return true;
}

/* One item, or with commas a record whose fields are called f0, f1 and so on. */
static PK_NOINLINE numpy_type read_type_string(pk_context *context, pk_python_text *outer)
{
    pk_slice string;
    if (!read_string(context, outer, &string)) {
        return (numpy_type){0};
    }
    pk_python_text text = {string.start, string.start + string.length};
    field_list fields = {0};
    do {
        numpy_type item = read_item(context, &text);
        if (!item.type || (fields.builder.member_count == 0 && is_at_end(&text))) {
            return item;
        }
        if (!pk_python_accept(&text, ",") && !is_at_end(&text)) {
            return refuse_malformed(context);
        }
        /* The builder's map of names points into this until the record is built. */
        const size_t capacity = sizeof("f18446744073709551615");
        char *name = pk_allocate_scratch(context, capacity, 1);
        if (!name) {
            return (numpy_type){0};
        }
        (void)snprintf(name, capacity, "f%zu", fields.builder.member_count);
        if (!add_field(context, &fields, pk_slice_of(name), item)) {
            return (numpy_type){0};
        }
    } while (!is_at_end(&text));
    return build_record(context, &fields);
}

static bool accept_tuple_end(pk_python_text *text)
{
    pk_python_accept(text, ",");
    return pk_python_accept(text, ")");
}

/* A name, or a pair of a title and a name. */
static bool read_field_name(pk_context *context, pk_python_text *text, pk_slice *name)
{
    pk_python_text title;
    if (!pk_python_accept(text, "(")) {
        return read_string(context, text, name);
    }
    return pk_python_string(text, &title) && pk_python_accept(text, ",") &&
           read_string(context, text, name) && accept_tuple_end(text);
}

static numpy_type read_type(pk_context *context, pk_python_text *text, unsigned depth);

/* The end of a tuple: a type, and perhaps how it repeats. */
static numpy_type read_repeated_type(pk_context *context, pk_python_text *text, unsigned depth)
{
    numpy_type type = read_type(context, text, depth + 1);
    if (type.type && pk_python_accept(text, ",") && pk_python_peek(text) != ')') {
        type = read_repeats(context, text, type);
    }
    return !type.type || accept_tuple_end(text) ? type : refuse_malformed(context);
}

static numpy_type read_fields(pk_context *context, pk_python_text *text, unsigned depth)
{
    field_list fields = {0};
    while (!pk_python_accept(text, "]")) {
        pk_slice name;
        if (!pk_python_accept(text, "(") || !read_field_name(context, text, &name) ||
            !pk_python_accept(text, ",")) {
            return refuse_malformed(context);
        }
        numpy_type field = read_repeated_type(context, text, depth);
        if (!field.type || !add_field(context, &fields, name, field)) {
            return (numpy_type){0};
        }
        if (!pk_python_accept(text, ",") && pk_python_peek(text) != ']') {
            return refuse_malformed(context);
        }
    }
    return build_record(context, &fields);
}

static numpy_type read_type(pk_context *context, pk_python_text *text, unsigned depth)
{
    bool is_pair = pk_python_accept(text, "(");
    if (!is_pair && !pk_python_accept(text, "[")) {
        return read_type_string(context, text);
    }
    if (depth >= PK_CTYPE_MAX_DEPTH) {
        return refuse(context, "its fields are nested too deeply");
    }
    if (!pk_check_stack(context, NULL)) {
        return (numpy_type){0};
    }
    return is_pair ? read_repeated_type(context, text, depth) : read_fields(context, text, depth);
}

static numpy_type read_element(pk_context *context, pk_python_text *text)
{
    numpy_type element = read_type(context, text, 0);
    if (!element.type) {
        return element;
    }
    if (element.type->size == 0) {
        return refuse(context, "its elements take no bytes");
    }
    if (element.kind == 'V') {
        return refuse(context,
                      "an array of raw bytes (V) is not supported: view it as uint8, or as strings (S)");
    }
    if (element.kind != 'U' && element.type->kind == PK_CTYPE_ARRAY) {
        return refuse(context, "its elements are subarrays: make their dimensions part of its shape");
    }
    return element.kind == 'b' ? build_code(context, (pk_numpy_code){'u', 1}, PK_LITTLE) : element;
}

pk_schema *pk_numpy_type_read(const pk_allocator *allocator, const char *text, size_t length,
                              uintptr_t stack_floor, pk_diagnostic *fault)
{
    pk_context context = pk_context_start(allocator, (pk_slice){text, length}, fault);
    context.stack_floor = stack_floor;
    pk_python_text rest = {text, text + length};
    const pk_schema contents = {.last.record = read_element(&context, &rest).type};
    return pk_schema_finish(&context, &contents);
}
