#include "cdecl/declared.h"

static bool has_size(const pk_declared *type)
{
    switch (type->kind) {
        case PK_DECLARED_VOID:
        case PK_DECLARED_CSTRING:
        case PK_DECLARED_SSTRING:
        case PK_DECLARED_OPEN_ARRAY:
        case PK_DECLARED_FUNCTION:
        case PK_DECLARED_UNKNOWN:
            return false;
        default:
            return type->record == NULL || type->record->state == PK_RECORD_DEFINED ||
                   type->record->has_fixed_type;
    }
}

const pk_flaw *pk_declared_size_flaw(pk_context *context, pk_location place, const pk_declared *type,
                                     const char *role)
{
    if (type->flaw != NULL || has_size(type)) {
        return type->flaw;
    }
    if (type->record != NULL) {
        return pk_flaw_missing(pk_flaw_new(context, place, "%s cannot have the incomplete type '%s %.*s'",
                                           role, type->record->keyword,
                                           PK_SLICE_ARGUMENTS(type->record->name)),
                               PK_NAMES_TAG, type->record->name);
    }
    if (type->kind == PK_DECLARED_CSTRING) {
        return pk_flaw_new(context, place, "A cstring needs a size, as in 'cstring name[16]'");
    }
    if (type->kind == PK_DECLARED_SSTRING) {
        return pk_flaw_new(context, place, "An sstring needs a size, as in 'sstring name[16]'");
    }
    if (type->kind == PK_DECLARED_OPEN_ARRAY) {
        return pk_flaw_new(context, place, "%s cannot be an array without a size", role);
    }
    return pk_flaw_new(context, place, "%s cannot be %s", role,
                       type->kind == PK_DECLARED_VOID ? "void" : "a function");
}

bool pk_declared_is_integer(const pk_declared *type)
{
    return type->kind == PK_DECLARED_CHAR || type->kind == PK_DECLARED_ENUM ||
           (type->kind == PK_DECLARED_NUMBER && pk_types[type->number].kind != PK_FLOAT);
}

const pk_declared *pk_declared_innermost(const pk_declared *type)
{
    /* A deeper type is refused later. Walking all of it at every use would make the parse quadratic. */
    for (int depth = 0; depth < PK_CTYPE_MAX_DEPTH && pk_declared_is_array(type); depth++) {
        type = type->target.type;
    }
    return type;
}

pk_type pk_integer_of(size_t size, bool is_signed)
{
    int number = PK_INT8;
    while (pk_types[number].width != size || (pk_types[number].kind == PK_SIGNED) != is_signed) {
        number++;
    }
    return (pk_type)number;
}

static bool is_partly_unknown(const pk_declared *type)
{
    return type != NULL && (type->has_unknown_part || (type->flaw != NULL && type->record == NULL));
}

bool pk_declared_may_be_same(const pk_declared *one, const pk_declared *other)
{
    return one == other || (one->has_unknown_part && other->has_unknown_part && one->kind == other->kind &&
                            one->count == other->count);
}

static void queue_for_layout(pk_type_table *table, pk_declared *type)
{
    if (table->first_complete == NULL) {
        table->first_complete = type;
    } else {
        table->last_complete->next_complete = type;
    }
    table->last_complete = type;
}

/* Returns the type that `key` identifies, which is a copy of `model` if the table had none. */
static pk_declared *intern(pk_type_table *table, const pk_declared *model, const uint64_t *key, size_t words)
{
    size_t key_size = words * sizeof(*key);
    pk_declared *type = pk_map_find(&table->by_shape, (pk_slice){(const char *)key, key_size});
    if (type != NULL) {
        return type;
    }
    type = pk_allocate_scratch(table->context, 1, sizeof(*type));
    char *kept_key = pk_allocate_scratch(table->context, key_size, 1);
    if (type == NULL || kept_key == NULL) {
        return NULL;
    }
    *type = *model;
    type->has_unknown_part |= is_partly_unknown(model->target.type);
    memcpy(kept_key, key, key_size);
    if (has_size(type) || type->kind == PK_DECLARED_OPEN_ARRAY) {
        queue_for_layout(table, type);
    }
    return pk_map_add(table->context, &table->by_shape, (pk_slice){kept_key, key_size}, type) ? type : NULL;
}

pk_declared *pk_declare_basic(pk_type_table *table, pk_basic basic)
{
    const pk_declared model = {.kind = basic.kind, .number = basic.number, .variant = basic.variant};
    const uint64_t key[] = {basic.kind, basic.number, basic.variant};
    return intern(table, &model, key, PK_COUNT_OF(key));
}

pk_declared *pk_declare_pointer(pk_type_table *table, pk_qualified target)
{
    const pk_declared model = {.kind = PK_DECLARED_POINTER, .target = target};
    const uint64_t key[] = {model.kind, (uintptr_t)target.type, target.qualifiers};
    return intern(table, &model, key, PK_COUNT_OF(key));
}

pk_declared *pk_declare_flawed(pk_type_table *table, pk_declared *original, const pk_flaw *flaw)
{
    pk_declared *type = flaw == NULL ? NULL : pk_allocate_scratch(table->context, 1, sizeof(*type));
    if (type != NULL) {
        *type = (pk_declared){.kind = PK_DECLARED_UNKNOWN, .flaw = flaw, .target.type = original};
    }
    return type;
}

pk_declared *pk_declare_flawed_array(pk_type_table *table, pk_declared *element, const pk_flaw *flaw)
{
    pk_declared *type = pk_declare_flawed(table, element, flaw);
    if (type != NULL) {
        type->kind = PK_DECLARED_ARRAY;
    }
    return type;
}

static pk_declared *declare_any_array(pk_type_table *table, const pk_declared *model)
{
    pk_declared *element = model->target.type;
    bool is_text = element->kind == PK_DECLARED_CSTRING || element->kind == PK_DECLARED_SSTRING;
    if (!is_text && (element->flaw != NULL || !has_size(element))) {
        return pk_declare_flawed_array(
            table, element, pk_declared_size_flaw(table->context, model->place, element, "An array element"));
    }
    const uint64_t key[] = {model->kind, (uintptr_t)element, model->count};
    return intern(table, model, key, PK_COUNT_OF(key));
}

pk_declared *pk_declare_array(pk_type_table *table, pk_location place, pk_declared *element, size_t count)
{
    const pk_declared model = {
        .kind = PK_DECLARED_ARRAY, .place = place, .target.type = element, .count = count};
    return declare_any_array(table, &model);
}

pk_declared *pk_declare_open_array(pk_type_table *table, pk_location place, pk_declared *element)
{
    const pk_declared model = {.kind = PK_DECLARED_OPEN_ARRAY, .place = place, .target.type = element};
    return declare_any_array(table, &model);
}

pk_declared *pk_declare_function(pk_type_table *table, pk_location place, pk_declared *result,
                                 const pk_parameters *parameters)
{
    pk_declared model = {
        .kind = PK_DECLARED_FUNCTION, .place = place, .target.type = result, .parameters = parameters};
    const uint64_t head[] = {model.kind, (uintptr_t)result, parameters->is_variadic,
                             parameters->is_unspecified};
    size_t words = PK_COUNT_OF(head) + parameters->count;
    uint64_t *key = pk_allocate_scratch(table->context, words, sizeof(*key));
    if (key == NULL) {
        return NULL;
    }
    memcpy(key, head, sizeof(head));
    for (size_t i = 0; i < parameters->count; i++) {
        key[PK_COUNT_OF(head) + i] = (uintptr_t)parameters->items[i].type;
        model.has_unknown_part |= is_partly_unknown(parameters->items[i].type);
    }
    return intern(table, &model, key, words);
}

pk_declared *pk_declare_tagged(pk_type_table *table, pk_declared_kind kind, const char *keyword, pk_slice tag)
{
    pk_declared *type = pk_allocate_scratch(table->context, 1, sizeof(*type));
    pk_declared_record *record = pk_allocate_scratch(table->context, 1, sizeof(*record));
    if (type == NULL || record == NULL) {
        return NULL;
    }
    record->name = tag;
    record->keyword = keyword;
    record->is_union = strcmp(keyword, "union") == 0;
    type->kind = kind;
    type->record = record;
    return type;
}

void pk_declare_fixed_type(pk_type_table *table, pk_declared *type, pk_basic underlying)
{
    if (!type->record->has_fixed_type) {
        type->record->has_fixed_type = true;
        type->number = underlying.number;
        type->variant = underlying.variant;
        queue_for_layout(table, type);
    }
}

void pk_declare_defined(pk_type_table *table, pk_declared *type)
{
    type->record->state = PK_RECORD_DEFINED;
    if (!type->record->has_fixed_type) {
        queue_for_layout(table, type);
    }
}

pk_symbol *pk_symbol_add(pk_type_table *table, pk_symbol symbol)
{
    pk_symbol *added = pk_allocate_scratch(table->context, 1, sizeof(*added));
    if (added == NULL) {
        return NULL;
    }
    *added = symbol;
    *(table->last_symbol != NULL ? &table->last_symbol->next : &table->first_symbol) = added;
    table->last_symbol = added;
    return pk_map_add(table->context, &table->symbols[symbol.space], symbol.name, added) ? added : NULL;
}
