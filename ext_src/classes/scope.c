#include "classes/scope.h"

#include "classes/globals.h"

static void *request_reallocate(void *block, size_t size)
{
    return erealloc(block, size);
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
    efree(layout);
}

pk_scope *pk_scope_new(pk_schema *schema)
{
    pk_scope *scope = emalloc(sizeof(pk_scope));
    scope->references = 1;
    scope->schema = schema;
    zend_hash_init(&scope->layouts, 0, NULL, free_layout, false);
    return scope;
}

void pk_scope_free(pk_scope *scope)
{
    zend_hash_destroy(&scope->layouts);
    pk_schema_free(scope->schema);
    efree(scope);
}

static pk_layout *new_layout(pk_scope *scope, const pk_ctype *record)
{
    pk_layout *layout = emalloc(sizeof(pk_layout));
    layout->scope = scope;
    layout->type = record;
    layout->key = ++PACKED_G(layouts_made) * 2 + PK_NO_LAYOUT_KEY;
    layout->object = NULL;
    zend_hash_init(&layout->members, (uint32_t)record->member_count, NULL, NULL, false);
    for (size_t i = 0; i < record->member_count; i++) {
        const pk_member *member = &record->members[i];
        zend_hash_str_add_new_ptr(&layout->members, member->name, strlen(member->name), (void *)member);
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

const pk_member *pk_layout_member(const pk_layout *layout, zend_string *name)
{
    const pk_member *member = zend_hash_find_ptr(&layout->members, name);
    if (!member) {
        zend_throw_error(NULL, "%s has no field \"%s\"", pk_record_name(layout->type), ZSTR_VAL(name));
    }
    return member;
}

const char *pk_record_name(const pk_ctype *record)
{
    if (record->name[0] != '\0') {
        return record->name;
    }
    return record->is_union ? "(unnamed union)" : "(unnamed struct)";
}
