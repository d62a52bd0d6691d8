#include "cdecl/declared.h"

static bool has_size(const pk_declared *type)
{
    switch (type->kind) {
        case PK_DECLARED_VOID:
        case PK_DECLARED_CSTRING:
        case PK_DECLARED_OPEN_ARRAY:
        case PK_DECLARED_FUNCTION:
            return false;
        default:
            return type->record == NULL || type->record->state == PK_RECORD_DEFINED;
    }
}

bool pk_declared_require_size(pk_context *context, pk_place place, const pk_declared *type, const char *role)
{
    if (has_size(type)) {
        return true;
    }
    if (type->record != NULL) {
        pk_fail(context, place, "%s cannot have the incomplete type '%s %.*s'", role,
                pk_record_keyword(type->record), PK_SLICE_ARGUMENTS(type->record->name));
    } else if (type->kind == PK_DECLARED_CSTRING) {
        pk_fail(context, place, "A cstring needs a size, as in 'cstring name[16]'");
    } else if (type->kind == PK_DECLARED_OPEN_ARRAY) {
        pk_fail(context, place, "%s cannot be an array without a size", role);
    } else {
        pk_fail(context, place, "%s cannot be %s", role,
                type->kind == PK_DECLARED_VOID ? "void" : "a function");
    }
    return false;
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
    memcpy(kept_key, key, key_size);
    if (has_size(type)) {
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

static pk_declared *declare_any_array(pk_type_table *table, const pk_declared *model)
{
    const pk_declared *element = model->target.type;
    if (element->kind != PK_DECLARED_CSTRING &&
        !pk_declared_require_size(table->context, model->place, element, "An array element")) {
        return NULL;
    }
    const uint64_t key[] = {model->kind, (uintptr_t)element, model->count};
    return intern(table, model, key, PK_COUNT_OF(key));
}

pk_declared *pk_declare_array(pk_type_table *table, pk_place place, pk_declared *element, size_t count)
{
    const pk_declared model = {
        .kind = PK_DECLARED_ARRAY, .place = place, .target.type = element, .count = count};
    return declare_any_array(table, &model);
}

pk_declared *pk_declare_open_array(pk_type_table *table, pk_place place, pk_declared *element)
{
    const pk_declared model = {.kind = PK_DECLARED_OPEN_ARRAY, .place = place, .target.type = element};
    return declare_any_array(table, &model);
}

pk_declared *pk_declare_function(pk_type_table *table, pk_place place, pk_declared *result,
                                 const pk_parameters *parameters)
{
    if (result->kind == PK_DECLARED_FUNCTION || result->kind == PK_DECLARED_ARRAY ||
        result->kind == PK_DECLARED_OPEN_ARRAY) {
        pk_fail(table->context, place, "A function cannot return %s",
                result->kind == PK_DECLARED_FUNCTION ? "a function" : "an array");
        return NULL;
    }
    const pk_declared model = {.kind = PK_DECLARED_FUNCTION, .place = place, .target.type = result};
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
    }
    return intern(table, &model, key, words);
}

pk_declared *pk_declare_record(pk_type_table *table, pk_slice tag, bool is_union)
{
    pk_declared *type = pk_allocate_scratch(table->context, 1, sizeof(*type));
    pk_declared_record *record = pk_allocate_scratch(table->context, 1, sizeof(*record));
    if (type == NULL || record == NULL) {
        return NULL;
    }
    record->name = tag;
    record->is_union = is_union;
    type->kind = PK_DECLARED_RECORD;
    type->record = record;
    return type;
}

void pk_declare_record_defined(pk_type_table *table, pk_declared *type)
{
    type->record->state = PK_RECORD_DEFINED;
    queue_for_layout(table, type);
}
