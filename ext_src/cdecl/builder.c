#include "cdecl/builder.h"

#include "core/nearest.h"
#include "core/size.h"
#include "core/utf8.h"

/* The most that GCC accepts on x86-64 Linux. */
#define MAX_ALIGNMENT ((size_t)1 << 28)
/* Copying or comparing this much text counts as visiting one value. */
#define TEXT_BYTES_PER_VALUE 16.0F
/* A name as a message may hold it, until the end of the block. */
#define SHOWN(name) pk_slice_printable(name, (char[PK_SHOWN_NAME_LENGTH + 1]){0}, PK_SHOWN_NAME_LENGTH + 1)

bool pk_check_size(pk_context *context, pk_location place, bool fits)
{
    if (!fits) {
        pk_fail(context, place, "Type is larger than the limit of %zu bytes", PK_MAX_SIZE);
    }
    return fits;
}

/* Whether `inner` can be part of another type, which then has `weight`. */
static bool check_nesting(pk_context *context, pk_location place, const pk_ctype *inner, size_t weight)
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

bool pk_check_identifier(pk_context *context, pk_location place, pk_slice name)
{
    if (!pk_slice_is_identifier(name)) {
        pk_fail(context, place, "Name is not a C identifier");
        return false;
    }
    return true;
}

static bool check_member_name(pk_context *context, pk_location place, pk_slice name)
{
    if (name.length == 0) {
        pk_fail(context, place, "A member has an empty name");
        return false;
    }
    bool has_nul = memchr(name.start, '\0', name.length) != NULL;
    if (has_nul || !pk_utf8_is_valid((const uint8_t *)name.start, name.length)) {
        pk_fail(context, place, "Name '%s' %s", SHOWN(name), has_nul ? "holds a NUL" : "is not valid UTF-8");
        return false;
    }
    return true;
}

static char *keep_name(pk_context *context, pk_location place, pk_slice name)
{
    if (name.length > PK_CTYPE_MAX_NAME) {
        pk_fail(context, place, "Name has %zu %s, more than the limit of %d", name.length,
                pk_slice_is_identifier(name) ? "characters" : "bytes", PK_CTYPE_MAX_NAME);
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

static bool is_flexible(const pk_ctype *type)
{
    return type->is_open && type->kind != PK_CTYPE_RECORD;
}

static pk_ctype *copy_type(pk_context *context, const pk_ctype *type)
{
    pk_ctype *copy = pk_allocate_kept(context, 1, sizeof(*copy));
    return copy == NULL ? NULL : memcpy(copy, type, sizeof(*copy));
}

const pk_ctype *pk_build_string(pk_context *context, pk_location place, pk_ctype_kind kind, size_t size)
{
    pk_ctype *string =
        pk_check_size(context, place, size <= PK_MAX_SIZE) ? new_type(context, kind, size, 1) : NULL;
    if (string != NULL) {
        string->inner_values = (float)size / TEXT_BYTES_PER_VALUE;
        string->has_text = true;
    }
    return string;
}

const pk_ctype *pk_build_array(pk_context *context, pk_location place, const pk_ctype *element, size_t count)
{
    size_t size = 0;
    if (is_flexible(element)) {
        pk_fail(context, place, "An array element cannot be an array without a size");
        return NULL;
    }
    if (!pk_check_size(context, place, pk_size_multiply(element->size, count, &size))) {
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
        array->inner_values = (float)count * (element->inner_values + 1);
        array->has_floats = element->has_floats;
        array->has_text = element->has_text;
    }
    return array;
}

const pk_ctype *pk_build_flexible(pk_context *context, pk_location place, const pk_ctype *empty)
{
    if (empty->kind == PK_CTYPE_ARRAY && empty->element->size == 0) {
        pk_fail(context, place, "The elements of a flexible array must take at least one byte");
        return NULL;
    }
    pk_ctype *flexible = copy_type(context, empty);
    if (flexible != NULL) {
        flexible->is_open = true;
        flexible->values_per_extra_byte =
            empty->kind == PK_CTYPE_ARRAY ? (empty->element->inner_values + 1) / (float)empty->element->size
                                          : 1 / TEXT_BYTES_PER_VALUE;
    }
    return flexible;
}

static bool check_bits(pk_context *context, pk_location place, const pk_member *member)
{
    const pk_ctype *type = member->type;
    bool is_c_integer = type->kind == PK_CTYPE_SCALAR && pk_scalar_is_integer(type->scalar);
    size_t most = is_c_integer ? 8 * type->size : type->kind == PK_CTYPE_BOOL;
    if (member->bit_width > most || member->bit_offset > 7) {
        pk_fail(context, place, "A bit-field of %d bits at bit %d does not fit its type", member->bit_width,
                member->bit_offset);
        return false;
    }
    return true;
}

static bool await_counter(pk_context *context, pk_record_builder *builder, const pk_ctype *type,
                          pk_pending_count count)
{
    if (!is_flexible(type)) {
        pk_fail(context, count.place, "Only a flexible array can be counted by another member");
        return false;
    }
    builder->pending = pk_grow_scratch(context, builder->pending, builder->pending_count, sizeof(count));
    if (builder->pending == NULL) {
        return false;
    }
    builder->pending[builder->pending_count++] = count;
    return true;
}

bool pk_build_member(pk_context *context, pk_location place, pk_record_builder *builder, pk_slice name,
                     pk_member member, pk_slice counter)
{
    const pk_ctype *type = member.type;
    size_t end = 0;
    size_t weight = (size_t)builder->weight + type->weight + 1;
    member.name = check_member_name(context, place, name) ? keep_name(context, place, name) : NULL;
    if (member.name == NULL || !check_bits(context, place, &member) ||
        !pk_check_size(context, place, pk_size_add(member.offset, pk_member_size(&member), &end)) ||
        !check_nesting(context, place, type, weight) ||
        (counter.length > 0 &&
         !await_counter(context, builder, type, (pk_pending_count){builder->member_count, counter, place}))) {
        return false;
    }
    if (pk_map_find(&builder->names, name) != NULL) {
        pk_fail(context, place, "Duplicate member '%s'", SHOWN(name));
        return false;
    }
    pk_member *members = pk_grow_scratch(context, builder->members, builder->member_count, sizeof(*members));
    size_t *index = pk_allocate_scratch(context, 1, sizeof(*index));
    if (members == NULL || index == NULL || !pk_map_add(context, &builder->names, name, index)) {
        return false;
    }
    *index = builder->member_count++;
    members[*index] = member;
    builder->is_open = builder->is_open || type->is_open;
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

bool pk_check_alignment(pk_context *context, pk_location place, size_t alignment)
{
    if (alignment == 0 || alignment > MAX_ALIGNMENT || (alignment & (alignment - 1)) != 0) {
        pk_fail(context, place, "Alignment %zu is not a power of two up to %zu", alignment, MAX_ALIGNMENT);
        return false;
    }
    return true;
}

static bool check_shape(pk_context *context, pk_location place, const pk_record_shape *shape, size_t extent)
{
    size_t alignment = shape->alignment;
    if (!pk_check_alignment(context, place, alignment)) {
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
    return pk_check_size(context, place, shape->size <= PK_MAX_SIZE);
}

const pk_ctype *pk_build_realigned(pk_context *context, pk_location place, const pk_ctype *record,
                                   size_t alignment)
{
    if (alignment == record->alignment) {
        return record;
    }
    const pk_record_shape shape = {.size = record->size, .alignment = alignment};
    pk_ctype *realigned = check_shape(context, place, &shape, 0) ? copy_type(context, record) : NULL;
    if (realigned != NULL) {
        realigned->alignment = alignment;
    }
    return realigned;
}

static void refuse_counter(pk_context *context, const pk_record_builder *builder,
                           const pk_pending_count *count, bool is_member)
{
    const char *counter = SHOWN(count->counter);
    pk_nearest search = pk_nearest_start(count->counter.start, count->counter.length);
    for (size_t i = 0; i < builder->member_count && !is_member; i++) {
        const pk_member *member = &builder->members[i];
        if (pk_ctype_is_integer(member->type)) {
            pk_nearest_consider(&search, member->name, strlen(member->name));
        }
    }
    const char *counted = SHOWN(pk_slice_of(builder->members[count->member].name));
    if (search.name != NULL) {
        pk_fail(context, count->place,
                "Member '%.48s' is counted by '%s', which is not a member; did you mean '%s'?", counted,
                counter, SHOWN(pk_slice_of(search.name)));
    } else {
        pk_fail(context, count->place, "Member '%s' is counted by '%s', which is not %s member", counted,
                counter, is_member ? "an integer" : "a");
    }
}

static bool link_counters(pk_context *context, const pk_record_builder *builder, pk_member *members)
{
    for (size_t i = 0; i < builder->pending_count; i++) {
        const pk_pending_count *count = &builder->pending[i];
        const size_t *index = pk_map_find(&builder->names, count->counter);
        if (index == NULL || !pk_ctype_is_integer(members[*index].type)) {
            refuse_counter(context, builder, count, index != NULL);
            return false;
        }
        members[count->member].counted_by = &members[*index];
    }
    return true;
}

const pk_ctype *pk_build_record(pk_context *context, pk_location place, const pk_record_builder *builder,
                                const pk_record_shape *shape)
{
    if (!check_shape(context, place, shape, builder->extent) ||
        (shape->name.length != 0 && !pk_check_identifier(context, place, shape->name))) {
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
        record->inner_values += members[i].type->inner_values + 1;
        record->values_per_extra_byte += members[i].type->values_per_extra_byte;
        record->has_floats |= members[i].type->has_floats;
        record->has_text |= members[i].type->has_text;
    }
    record->is_open = builder->is_open;
    record->has_bit_fields = builder->has_bit_fields;
    record->name = name;
    record->is_union = shape->is_union;
    record->members = members;
    record->member_count = builder->member_count;
    record->depth = builder->depth + 1;
    record->weight = builder->weight;
    return link_counters(context, builder, members) ? record : NULL;
}
