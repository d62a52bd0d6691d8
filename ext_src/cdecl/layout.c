#include "cdecl/layout.h"

#include "cdecl/builder.h"

/* Cannot overflow: the builder has kept both numbers within PK_MAX_SIZE. */
static size_t align_up(size_t offset, size_t alignment)
{
    return (offset + alignment - 1) & ~(alignment - 1);
}

static const pk_ctype *lay_out_record(pk_context *context, const pk_declared *type)
{
    const pk_declared_record *record = type->record;
    pk_record_builder builder = {0};
    pk_record_shape shape = {.name = record->name, .is_union = record->is_union, .alignment = 1};

    for (size_t i = 0; i < record->member_count; i++) {
        const pk_declared_member *member = &record->members[i];
        const pk_ctype *stored = member->type->layouts[record->endian];
        size_t alignment =
            record->attributes.is_packed || member->attributes.is_packed ? 1 : stored->alignment;
        size_t offset = record->is_union ? 0 : align_up(builder.extent, alignment);
        if (!pk_build_member(context, member->place, &builder, member->name, stored, offset)) {
            return NULL;
        }
        if (alignment > shape.alignment) {
            shape.alignment = alignment;
        }
    }
    shape.size = align_up(builder.extent, shape.alignment);
    return pk_build_record(context, type->place, &builder, &shape);
}

static const pk_ctype *lay_out_array(pk_context *context, const pk_declared *type, pk_endian endian)
{
    const pk_declared *element = type->target.type;
    switch (element->kind) {
        case PK_DECLARED_CHAR:
            return pk_build_string(context, type->place, PK_CTYPE_CHARS, type->count);
        case PK_DECLARED_CSTRING:
            return pk_build_string(context, type->place, PK_CTYPE_CSTRING, type->count);
        default:
            return pk_build_array(context, type->place, element->layouts[endian], type->count);
    }
}

static const pk_ctype *lay_out_number(const pk_declared *type, pk_endian endian)
{
    if (type->variant == PK_NUMBER_LITTLE) {
        endian = PK_LITTLE;
    } else if (type->variant == PK_NUMBER_BIG) {
        endian = PK_BIG;
    }
    return pk_ctype_of_scalar(PK_SCALAR(type->number, endian));
}

/* How a type is stored in a record of the given byte order. */
static const pk_ctype *lay_out(pk_context *context, const pk_declared *type, pk_endian endian)
{
    switch (type->kind) {
        case PK_DECLARED_BOOL:
            return pk_ctype_of_bool();
        case PK_DECLARED_CHAR:
            return pk_ctype_of_scalar(PK_SCALAR(PK_INT8, endian));
        case PK_DECLARED_POINTER:
            /* An address follows its record's byte order, as it does on the machine that wrote it. */
            return pk_ctype_of_scalar(PK_SCALAR(PK_UINT64, endian));
        case PK_DECLARED_ARRAY:
            return lay_out_array(context, type, endian);
        case PK_DECLARED_RECORD:
            return lay_out_record(context, type);
        default:
            return lay_out_number(type, endian);
    }
}

/* A record has a byte order of its own, and bytes have none. */
static bool ignores_outer_order(const pk_declared *type)
{
    if (type->kind == PK_DECLARED_ARRAY) {
        const pk_declared *element = type->target.type;
        return element->layouts[PK_LITTLE] == element->layouts[PK_BIG];
    }
    return type->kind == PK_DECLARED_RECORD;
}

/* A type's parts come before it in the queue, so nothing here recurses. */
bool pk_layout_complete_types(pk_type_table *table)
{
    for (; table->first_complete != NULL; table->first_complete = table->first_complete->next_complete) {
        pk_declared *type = table->first_complete;
        const pk_ctype *little = lay_out(table->context, type, PK_LITTLE);
        const pk_ctype *big = ignores_outer_order(type) ? little : lay_out(table->context, type, PK_BIG);
        if (little == NULL || big == NULL) {
            return false;
        }
        type->layouts[PK_LITTLE] = little;
        type->layouts[PK_BIG] = big;
    }
    return true;
}
