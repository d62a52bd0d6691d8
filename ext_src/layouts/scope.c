#include "layouts/scope.h"

#include "core/nearest.h"
#include "engine/allocate.h"
#include "engine/globals.h"

/* Under a low memory_limit. Parsing C takes far more memory than the types that come of it. */
#define LEAST_FOR_STORED_LAYOUTS ((size_t)16 << 20)
#define LEAST_FOR_C_SOURCE ((size_t)128 << 20)

static void *request_reallocate(void *block, size_t size)
{
    return pk_reallocate(block, size, size);
}

static void request_release(void *block)
{
    if (block) {
        efree(block);
    }
}

const pk_allocator pk_request_allocator = {request_reallocate, request_release};

static void free_layout(zval *entry)
{
    pk_layout *layout = Z_PTR_P(entry);
    zend_hash_destroy(&layout->members);
    if (layout->object_plans) {
        zend_hash_destroy(layout->object_plans);
        FREE_HASHTABLE(layout->object_plans);
    }
    efree(layout);
}

static size_t allowance_left(pk_notation notation)
{
    bool is_stored = notation.language != PK_LANGUAGE_C;
    size_t allowance =
        MAX((size_t)PG(memory_limit), is_stored ? LEAST_FOR_STORED_LAYOUTS : LEAST_FOR_C_SOURCE);
    return allowance - MIN(allowance, PACKED_G(schema_memory_held));
}

pk_scope *pk_scope_open(zend_string *text, pk_notation notation, pk_diagnostic *fault)
{
    /* First, as running into memory_limit afterwards would leak the schema. */
    pk_scope *scope = emalloc(sizeof(pk_scope));
    pk_shared_schema *shared = pk_schema_cache_get(text, notation, allowance_left(notation), fault);
    if (!shared) {
        efree(scope);
        return NULL;
    }
    *scope =
        (pk_scope){.references = 1, .shared = shared, .next = PACKED_G(scopes), .link = &PACKED_G(scopes)};
    zend_hash_init(&scope->layouts, 0, NULL, free_layout, false);
    if (scope->next) {
        scope->next->link = &scope->next;
    }
    PACKED_G(scopes) = scope;
    if (shared->scope_count++ == 0) {
        PACKED_G(schema_memory_held) += shared->memory;
    }
    return scope;
}

static void release_schema(pk_scope *scope)
{
    *scope->link = scope->next;
    if (scope->next) {
        scope->next->link = scope->link;
    }
    if (--scope->shared->scope_count == 0) {
        PACKED_G(schema_memory_held) -= scope->shared->memory;
    }
    pk_shared_schema_release(scope->shared);
}

void pk_scope_free(pk_scope *scope)
{
    zend_hash_destroy(&scope->layouts);
    release_schema(scope);
    efree(scope);
}

void pk_release_leftover_scopes(void)
{
    while (PACKED_G(scopes)) {
        release_schema(PACKED_G(scopes));
    }
}

static pk_layout *new_layout(pk_scope *scope, const pk_ctype *record)
{
    pk_layout *layout = emalloc(sizeof(pk_layout));
    layout->scope = scope;
    layout->type = record;
    layout->key = ++PACKED_G(layouts_made) * 2 + PK_NO_LAYOUT_KEY;
    layout->object = NULL;
    layout->object_plans = NULL;
    layout->last_object_plan = NULL;
    layout->has_integer_keys = false;
    zend_hash_init(&layout->members, (uint32_t)record->member_count, NULL, NULL, false);
    pk_hash_allocate(&layout->members, false);
    for (size_t i = 0; i < record->member_count; i++) {
        const pk_member *member = &record->members[i];
        pk_check_memory();
        zend_hash_str_add_new_ptr(&layout->members, member->name, strlen(member->name), (void *)member);
        zend_ulong key;
        layout->has_integer_keys |= ZEND_HANDLE_NUMERIC(pk_layout_member_name(layout, i), key);
    }
    return layout;
}

pk_layout *pk_scope_layout(pk_scope *scope, const pk_ctype *record)
{
    /* The low bits of an address are all zero, and would crowd the table. */
    zend_ulong index = (uintptr_t)record / sizeof(pk_ctype);
    pk_layout *layout = zend_hash_index_find_ptr(&scope->layouts, index);
    return layout ? layout : zend_hash_index_add_new_ptr(&scope->layouts, index, new_layout(scope, record));
}

static PK_COLD void throw_unknown_field(const pk_ctype *record, const zend_string *name)
{
    pk_nearest nearest = pk_nearest_start(ZSTR_VAL(name), ZSTR_LEN(name));
    for (size_t i = 0; i < record->member_count; i++) {
        pk_nearest_consider(&nearest, record->members[i].name, strlen(record->members[i].name));
    }
    if (nearest.name) {
        zend_throw_error(NULL, "%s has no field \"%.300s\". Did you mean \"%s\"?", pk_record_name(record),
                         ZSTR_VAL(name), nearest.name);
    } else {
        zend_throw_error(NULL, "%s has no field \"%.300s\"", pk_record_name(record), ZSTR_VAL(name));
    }
}

const pk_member *pk_layout_member(const pk_layout *layout, zend_string *name)
{
    const pk_member *member = zend_hash_find_ptr(&layout->members, name);
    if (!member) {
        throw_unknown_field(layout->type, name);
    }
    return member;
}

zend_string *pk_layout_name_of_key(const pk_layout *layout, zend_long key)
{
    char digits[MAX_LENGTH_OF_LONG + 1];
    size_t length = (size_t)snprintf(digits, sizeof(digits), ZEND_LONG_FMT, key);
    const pk_member *member = zend_hash_str_find_ptr(&layout->members, digits, length);
    return member ? pk_layout_member_name(layout, member - layout->type->members) : NULL;
}

const char *pk_record_name(const pk_ctype *record)
{
    if (record->name[0] != '\0') {
        return record->name;
    }
    return record->is_union ? "(unnamed union)" : "(unnamed struct)";
}
