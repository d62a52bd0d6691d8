#include "cdecl/builder.h"

#include "core/size.h"

/* The most that GCC accepts on x86-64 Linux. */
#define MAX_ALIGNMENT ((size_t)1 << 28)

static bool check_size(pk_context *context, pk_place place, bool fits)
{
    if (!fits) {
        pk_fail(context, place, "Type is larger than the limit of %zu bytes", PK_MAX_SIZE);
    }
    return fits;
}

/* Whether `inner` can be part of another type, which then has `weight`. */
static bool check_nesting(pk_context *context, pk_place place, const pk_ctype *inner, size_t weight)
{
    if (inner->depth >= PK_CTYPE_MAX_DEPTH) {
        pk_fail(context, place, "Types nest deeper than the limit of %d levels", PK_CTYPE_MAX_DEPTH);
        return false;
    }
    if (weight > PK_CTYPE_MAX_WEIGHT) {
        pk_fail(context, place, "Type expands to more than the limit of %zu members", PK_CTYPE_MAX_WEIGHT);
        return false;
    }
    return true;
}

static bool is_identifier(pk_slice name)
{
    for (size_t i = 0; i < name.length; i++) {
        char byte = name.start[i];
        bool is_letter = (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_';
        if (!is_letter && (i == 0 || byte < '0' || byte > '9')) {
            return false;
        }
    }
    return name.length > 0;
}

static char *keep_name(pk_context *context, pk_place place, pk_slice name)
{
    if (!is_identifier(name)) {
        pk_fail(context, place, "Name is not a C identifier");
        return NULL;
    }
    if (name.length > PK_CTYPE_MAX_NAME) {
        pk_fail(context, place, "Name has %zu characters, more than the limit of %d", name.length,
                PK_CTYPE_MAX_NAME);
        return NULL;
    }
    char *copy = pk_allocate_kept(context, name.length + 1, 1);
    return copy == NULL ? NULL : memcpy(copy, name.start, name.length);
}

static pk_ctype *new_type(pk_context *context, pk_ctype_kind kind, size_t size, size_t alignment)
{
    pk_ctype *type = pk_allocate_kept(context, 1, sizeof(*type));
    if (type != NULL) {
        type->kind = kind;
        type->size = size;
        type->alignment = alignment;
    }
    return type;
}

const pk_ctype *pk_build_string(pk_context *context, pk_place place, pk_ctype_kind kind, size_t size)
{
    return check_size(context, place, size <= PK_MAX_SIZE) ? new_type(context, kind, size, 1) : NULL;
}

const pk_ctype *pk_build_array(pk_context *context, pk_place place, const pk_ctype *element, size_t count)
{
    size_t size = 0;
    if (!check_size(context, place, pk_size_multiply(element->size, count, &size))) {
        return NULL;
    }
    /* The bytes at hand bound the number of elements, unless an element takes none. */
    size_t weight = element->weight;
    if (element->size == 0 && count > 0 && !pk_size_multiply(weight + 1, count, &weight)) {
        weight = SIZE_MAX;
    }
    if (!check_nesting(context, place, element, weight)) {
        return NULL;
    }
    pk_ctype *array = new_type(context, PK_CTYPE_ARRAY, size, element->alignment);
    if (array != NULL) {
        array->element = element;
        array->count = count;
        array->depth = element->depth + 1;
        array->weight = (uint32_t)weight;
    }
    return array;
}

bool pk_build_member(pk_context *context, pk_place place, pk_record_builder *builder, pk_slice name,
                     const pk_ctype *type, size_t offset)
{
    size_t end = 0;
    size_t weight = (size_t)builder->weight + type->weight + 1;
    char *kept_name = keep_name(context, place, name);
    if (kept_name == NULL || !check_size(context, place, pk_size_add(offset, type->size, &end)) ||
        !check_nesting(context, place, type, weight)) {
        return false;
    }
    if (pk_map_find(&builder->names, name) != NULL) {
        pk_fail(context, place, "Duplicate member '%.*s'", PK_SLICE_ARGUMENTS(name));
        return false;
    }
    pk_member *members = pk_grow_scratch(context, builder->members, builder->member_count, sizeof(*members));
    if (members == NULL || !pk_map_add(context, &builder->names, name, kept_name)) {
        return false;
    }
    members[builder->member_count++] = (pk_member){.name = kept_name, .type = type, .offset = offset};
    builder->members = members;
    builder->weight = (uint32_t)weight;
    if (end > builder->extent) {
        builder->extent = end;
    }
    if (type->depth > builder->depth) {
        builder->depth = type->depth;
    }
    return true;
}

static bool check_shape(pk_context *context, pk_place place, const pk_record_shape *shape, size_t extent)
{
    size_t alignment = shape->alignment;
    if (alignment == 0 || alignment > MAX_ALIGNMENT || (alignment & (alignment - 1)) != 0) {
        pk_fail(context, place, "Alignment %zu is not a power of two up to %zu", alignment, MAX_ALIGNMENT);
        return false;
    }
    if (shape->size % alignment != 0) {
        pk_fail(context, place, "Size %zu is not a multiple of the alignment %zu", shape->size, alignment);
        return false;
    }
    if (extent > shape->size) {
        pk_fail(context, place, "A member ends at byte %zu of a record of %zu bytes", extent, shape->size);
        return false;
    }
    return check_size(context, place, shape->size <= PK_MAX_SIZE);
}

const pk_ctype *pk_build_record(pk_context *context, pk_place place, const pk_record_builder *builder,
                                const pk_record_shape *shape)
{
    if (!check_shape(context, place, shape, builder->extent)) {
        return NULL;
    }
    const char *name = shape->name.length == 0 ? "" : keep_name(context, place, shape->name);
    pk_member *members = pk_allocate_kept(context, builder->member_count, sizeof(*members));
    pk_ctype *record = new_type(context, PK_CTYPE_RECORD, shape->size, shape->alignment);
    if (name == NULL || members == NULL || record == NULL) {
        return NULL;
    }
    for (size_t i = 0; i < builder->member_count; i++) {
        members[i] = builder->members[i];
    }
    record->name = name;
    record->is_union = shape->is_union;
    record->members = members;
    record->member_count = builder->member_count;
    record->depth = builder->depth + 1;
    record->weight = builder->weight;
    return record;
}
