#include "cdecl/numpy_type.h"

#include "cdecl/builder.h"
#include "cdecl/schema_internal.h"
#include "core/python_literal.h"
#include "core/size.h"

typedef struct type_reader {
    pk_context context;
    pk_python_text text;
} type_reader;

static const pk_ctype *refuse(type_reader *reader, const char *cause)
{
    pk_fail(&reader->context, NULL, "%s", cause);
    return NULL;
}

static const pk_ctype *refuse_malformed(type_reader *reader)
{
    return refuse(reader, "its descr is malformed");
}

static const pk_ctype *refuse_kind(type_reader *reader, char kind)
{
    switch (kind) {
        case 'O':
            return refuse(reader, "it is an object array, which holds pickled Python objects");
        case 'c':
            return refuse(reader, "complex numbers are not supported");
        case 'U':
            return refuse(reader, "Unicode strings (U) are not supported: save them as bytes (S)");
        case 'M':
        case 'm':
            return refuse(reader, "datetime64 and timedelta64 are not supported: save them as int64");
        case 'f':
            return refuse(reader, "floats other than float16, float32 and float64 are not supported");
        default:
            return refuse(reader, "its descr has an unknown type");
    }
}

static const pk_ctype *find_number(char order, char kind, size_t size)
{
    for (int type = 0; type < PK_TYPE_COUNT; type++) {
        if ("iuf"[pk_types[type].kind] == kind && pk_types[type].width == size && size != 3 &&
            (order != '|' || size == 1)) {
            return pk_ctype_of_scalar(PK_SCALAR(type, order == '>' ? PK_BIG : PK_LITTLE));
        }
    }
    return kind == 'b' && size == 1 ? pk_ctype_of_bool() : NULL;
}

/* A string such as '<i4': the byte order, the kind and the size. */
static const pk_ctype *read_type_string(type_reader *reader, char *kind)
{
    pk_python_text name;
    if (!pk_python_string(&reader->text, &name) || name.end - name.cursor < 2 || name.cursor[0] == '\0' ||
        !strchr("<>|", name.cursor[0])) {
        return refuse_malformed(reader);
    }
    *kind = name.cursor[1];
    size_t size = 0;
    for (const char *digit = name.cursor + 2; digit != name.end; digit++) {
        if (*digit < '0' || *digit > '9' || !pk_size_add(size * 10, (size_t)(*digit - '0'), &size)) {
            return refuse_kind(reader, *kind);
        }
    }
    if (*kind == 'S' || *kind == 'V') {
        return pk_build_string(&reader->context, NULL, PK_CTYPE_CHARS, size);
    }
    const pk_ctype *type = find_number(name.cursor[0], *kind, size);
    return type ? type : refuse_kind(reader, *kind);
}

/* A name, or a pair of a title and a name. */
static bool read_field_name(pk_python_text *text, pk_slice *name)
{
    pk_python_text contents;
    bool has_title = pk_python_accept(text, "(");
    if ((has_title && (!pk_python_string(text, &contents) || !pk_python_accept(text, ","))) ||
        !pk_python_string(text, &contents)) {
        return false;
    }
    *name = (pk_slice){contents.cursor, (size_t)(contents.end - contents.cursor)};
    return !has_title || pk_python_accept(text, ")");
}

static bool require_identifier(type_reader *reader, pk_slice name)
{
    if (pk_slice_is_identifier(name)) {
        return true;
    }
    char shown[PK_SHOWN_NAME_LENGTH + 1];
    pk_fail(&reader->context, NULL, "the field name '%s' is not a C identifier",
            pk_slice_printable(name, shown, sizeof(shown)));
    return false;
}

/* Reads what follows a field's type, which may be a shape that repeats it. */
static PK_NOINLINE const pk_ctype *read_field_end(type_reader *reader, const pk_ctype *type)
{
    pk_npy_shape shape = {0};
    if ((pk_python_accept(&reader->text, ",") && pk_python_peek(&reader->text) != ')' &&
         !pk_python_shape(&reader->text, &shape)) ||
        !pk_python_accept(&reader->text, ")")) {
        return refuse_malformed(reader);
    }
    while (type && shape.dimensions > 0) {
        type = pk_build_array(&reader->context, NULL, type, shape.lengths[--shape.dimensions]);
    }
    return type;
}

static const pk_ctype *read_type(type_reader *reader, unsigned depth, char *kind);

static bool read_field(type_reader *reader, unsigned depth, pk_record_builder *builder, size_t *size)
{
    pk_slice name;
    if (!pk_python_accept(&reader->text, "(") || !read_field_name(&reader->text, &name) ||
        !pk_python_accept(&reader->text, ",")) {
        return refuse_malformed(reader) != NULL;
    }
    char kind = '\0';
    const pk_ctype *type = read_type(reader, depth + 1, &kind);
    type = type ? read_field_end(reader, type) : NULL;
    if (!type) {
        return false;
    }
    pk_member member = {.type = type, .offset = *size};
    bool is_padding = name.length == 0 && kind == 'V';
    return pk_check_size(&reader->context, NULL, pk_size_add(*size, type->size, size)) &&
           (is_padding || (require_identifier(reader, name) &&
                           pk_build_member(&reader->context, NULL, builder, name, member, (pk_slice){0})));
}

static const pk_ctype *read_type(type_reader *reader, unsigned depth, char *kind)
{
    /* NumPy writes a subarray within a subarray as a pair of a type and a shape. */
    bool is_subarray = depth > 0 && pk_python_accept(&reader->text, "(");
    if (!is_subarray && !pk_python_accept(&reader->text, "[")) {
        return read_type_string(reader, kind);
    }
    if (depth >= PK_CTYPE_MAX_DEPTH) {
        return refuse(reader, "its fields are nested too deeply");
    }
    if (is_subarray) {
        const pk_ctype *element = read_type(reader, depth + 1, kind);
        return element ? read_field_end(reader, element) : NULL;
    }
    pk_record_builder builder = {0};
    pk_record_shape shape = {.name = pk_slice_of(""), .alignment = 1};
    while (!pk_python_accept(&reader->text, "]")) {
        if (!read_field(reader, depth, &builder, &shape.size)) {
            return NULL;
        }
        if (!pk_python_accept(&reader->text, ",") && pk_python_peek(&reader->text) != ']') {
            return refuse_malformed(reader);
        }
    }
    return pk_build_record(&reader->context, NULL, &builder, &shape);
}

static const pk_ctype *read_element(type_reader *reader)
{
    char kind;
    const pk_ctype *type = read_type(reader, 0, &kind);
    if (!type || type->kind == PK_CTYPE_SCALAR) {
        return type;
    }
    if (type->kind == PK_CTYPE_BOOL) {
        return pk_ctype_of_scalar(PK_SCALAR(PK_UINT8, PK_LITTLE));
    }
    if (type->kind != PK_CTYPE_RECORD) {
        return refuse(reader,
                      "an array of strings is not supported: give them a field name in a structured type");
    }
    return type->size != 0 ? type : refuse(reader, "its elements take no bytes");
}

pk_schema *pk_numpy_type_read(const pk_allocator *allocator, const char *text, size_t length,
                              pk_diagnostic *fault)
{
    type_reader reader = {pk_context_start(allocator, (pk_slice){text, length}, fault),
                          {text, text + length}};
    const pk_schema contents = {.last.record = read_element(&reader)};
    return pk_schema_finish(&reader.context, &contents);
}
