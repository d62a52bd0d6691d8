#include "cdecl/layout.h"

#include "cdecl/builder.h"
#include "cdecl/guesses.h"
#include "cdecl/placement.h"

/* The byte order of a number in a record of the given one. */
static pk_endian order_of(const pk_declared *type, pk_endian endian)
{
    if (type->variant == PK_NUMBER_LITTLE) {
        return PK_LITTLE;
    }
    return type->variant == PK_NUMBER_BIG ? PK_BIG : endian;
}

/* The two orders count bits from opposite ends of a byte, so they agree on a field's place only in whole
 * bytes. */
static bool choose_bit_order(pk_context *context, const pk_declared_member *member, pk_endian endian,
                             pk_endian *order)
{
    const pk_declared *type = member->declared.type;
    pk_endian own = order_of(type, endian);
    *order = endian;
    if (own == endian || member->name.length == 0 || pk_types[type->number].width == 1) {
        return true;
    }
    if (member->bit_position % 8 != 0 || member->width % 8 != 0) {
        pk_fail(
            context, member->place,
            "Bit-field '%.*s' is %s-endian in a %s-endian record, so it must cover whole bytes; or give the "
            "record its order, with scalar_storage_order",
            PK_SLICE_ARGUMENTS(member->name), own == PK_BIG ? "big" : "little",
            own == PK_BIG ? "little" : "big");
        return false;
    }
    *order = member->width > 8 ? own : endian;
    return true;
}

/* Adds a record's members, and those of its nameless members. The parser has bounded their depth. */
static bool build_members(pk_context *context, pk_record_builder *builder, const pk_declared_record *record,
                          size_t base)
{
    for (size_t i = 0; i < record->member_count; i++) {
        const pk_declared_member *member = &record->members[i];
        const pk_declared *type = member->declared.type;
        pk_member built = {.type = type->layouts[record->endian], .offset = base + member->bit_position / 8};
        if (member->is_bit_field) {
            built.type = type->kind == PK_DECLARED_BOOL
                             ? built.type
                             : pk_ctype_of_scalar(PK_SCALAR(type->number, PK_LITTLE));
            built.bit_width = (uint8_t)member->width;
            built.bit_offset = member->bit_position % 8;
            builder->has_bit_fields |= member->width != 0;
            if (!choose_bit_order(context, member, record->endian, &built.bit_order)) {
                return false;
            }
        }
        /* On a pointer or a fixed array, a count changes nothing that is stored. */
        pk_slice counter = type->kind == PK_DECLARED_OPEN_ARRAY ? member->attributes.counter : (pk_slice){0};
        if (member->name.length > 0
                ? !pk_build_member(context, member->place, builder, member->name, built, counter)
                : !member->is_bit_field && !(pk_check_stack(context, member->place) &&
                                             build_members(context, builder, type->record, built.offset))) {
            return false;
        }
    }
    return true;
}

static const pk_flaw *flaw_of_members(pk_context *context, const pk_declared_record *record)
{
    const pk_flaw *flaw = NULL;
    for (size_t i = 0; i < record->member_count && flaw == NULL; i++) {
        const pk_declared_member *member = &record->members[i];
        flaw = member->attributes.flaw != NULL ? member->attributes.flaw : member->declared.type->flaw;
        if (flaw == NULL && member->declared.type->kind == PK_DECLARED_OPEN_ARRAY && !record->is_union &&
            i + 1 < record->member_count) {
            flaw = pk_flaw_new(context, member->place, "A flexible array must be the last member");
        }
    }
    return flaw;
}

/* An anonymous record is only measured: its members are built with the record around it. */
static const pk_ctype *lay_out_record(pk_context *context, const pk_declared *type)
{
    pk_declared_record *record = type->record;
    pk_record_builder builder = {0};
    if (!pk_place_members(context, type->place, record) || record->is_anonymous ||
        !build_members(context, &builder, record, 0)) {
        return NULL;
    }
    const pk_record_shape shape = {record->name, record->is_union, record->extent.size,
                                   record->extent.alignment};
    return pk_build_record(context, type->place, &builder, &shape);
}

static const pk_ctype *build_dimension(pk_context *context, const pk_declared *type, pk_endian endian)
{
    const pk_declared *element = type->target.type;
    switch (element->kind) {
        case PK_DECLARED_CHAR:
            return pk_build_string(context, type->place, PK_CTYPE_CHARS, type->count);
        case PK_DECLARED_CSTRING:
            return pk_build_string(context, type->place, PK_CTYPE_CSTRING, type->count);
        case PK_DECLARED_SSTRING:
            return pk_build_string(context, type->place, PK_CTYPE_SSTRING, type->count);
        default:
            return pk_build_array(context, type->place, element->layouts[endian], type->count);
    }
}

static const pk_ctype *lay_out_array(pk_context *context, const pk_declared *type, pk_endian endian)
{
    const pk_ctype *array = build_dimension(context, type, endian);
    return array != NULL && type->kind == PK_DECLARED_OPEN_ARRAY
               ? pk_build_flexible(context, type->place, array)
               : array;
}

/* How a type is stored in a record of the given byte order. */
static const pk_ctype *lay_out(pk_context *context, const pk_declared *type, pk_endian endian)
{
    switch (type->kind) {
        case PK_DECLARED_BOOL:
            return pk_ctype_of_bool();
        case PK_DECLARED_CHAR:
            return pk_ctype_of_scalar(PK_SCALAR(pk_integer_of(1, context->platform->is_char_signed), endian));
        case PK_DECLARED_POINTER:
            /* An address follows its record's byte order, as it does on the machine that wrote it. */
            return pk_ctype_of_scalar(
                PK_SCALAR(pk_integer_of(context->platform->pointer_size, false), endian));
        case PK_DECLARED_ARRAY:
        case PK_DECLARED_OPEN_ARRAY:
            return lay_out_array(context, type, endian);
        case PK_DECLARED_RECORD:
            return lay_out_record(context, type);
        case PK_DECLARED_INT48:
            return pk_ctype_of_int48((pk_kind)pk_types[type->number].kind, order_of(type, endian));
        default:
            return pk_ctype_of_scalar(PK_SCALAR(type->number, order_of(type, endian)));
    }
}

/* A record has a byte order of its own, and bytes have none. */
static bool ignores_outer_order(const pk_declared *type)
{
    if (pk_declared_is_array(type)) {
        const pk_declared *element = type->target.type;
        return element->layouts[PK_LITTLE] == element->layouts[PK_BIG];
    }
    return type->kind == PK_DECLARED_RECORD;
}

/* Beyond this, sizeof would not fit the platform's size_t. */
static void check_addressable(pk_context *context, const pk_declared *type)
{
    const pk_ctype *stored = type->layouts[PK_LITTLE];
    if (stored != NULL && context->platform->pointer_size == sizeof(uint32_t) && stored->size > UINT32_MAX) {
        pk_fail(context, type->place, "A type of %zu bytes is too large for a 32-bit target", stored->size);
    }
}

static void complete_type(pk_context *context, pk_declared *type)
{
    if (pk_declared_is_array(type)) {
        pk_flaw_note(&type->flaw, type->target.type->flaw);
    } else if (type->kind == PK_DECLARED_RECORD) {
        /* A flaw that the parser met comes after the members that it had read. */
        const pk_flaw *flaw = flaw_of_members(context, type->record);
        type->flaw = flaw != NULL ? flaw : type->flaw;
    }
    if (type->flaw != NULL || context->failed) {
        return;
    }
    type->layouts[PK_LITTLE] = lay_out(context, type, PK_LITTLE);
    type->layouts[PK_BIG] =
        ignores_outer_order(type) ? type->layouts[PK_LITTLE] : lay_out(context, type, PK_BIG);
    check_addressable(context, type);
    if (context->failed) {
        type->flaw = pk_flaw_take(context);
    } else if (type->kind == PK_DECLARED_RECORD) {
        type->flaw = pk_deciding_guess(type->record);
    }
}

/* A type's parts come before it in the queue, so nothing here recurses. */
bool pk_layout_complete_types(pk_type_table *table)
{
    for (; table->first_complete != NULL && !table->context->failed;
         table->first_complete = table->first_complete->next_complete) {
        complete_type(table->context, table->first_complete);
    }
    return !table->context->failed;
}

pk_extent pk_layout_measure(pk_type_table *table, pk_location place, pk_qualified declared,
                            const pk_flaw **flaw)
{
    const pk_extent unknown = {1, 1};
    if (!pk_layout_complete_types(table)) {
        return unknown;
    }
    pk_context *context = table->context;
    const pk_flaw *found = pk_declared_size_flaw(context, place, declared.type, "An operand");
    if (found == NULL && !context->failed && !pk_check_realignment(context, place, declared)) {
        found = pk_flaw_take(context);
    }
    pk_flaw_note(flaw, found);
    return found != NULL || context->failed ? unknown : pk_member_extent_of(context->platform, declared);
}
