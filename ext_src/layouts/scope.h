/* A schema as one request uses it: counted, and with PHP strings for the names of fields. */
#ifndef PK_LAYOUTS_SCOPE_H
#define PK_LAYOUTS_SCOPE_H

#include "layouts/schema_cache.h"

typedef struct pk_scope {
    size_t references;
    pk_shared_schema *shared;
    HashTable layouts; /* by the address of their record type; filled on demand */
    /* Each thread lists its scopes. `link` is what points to this one. */
    struct pk_scope *next;
    struct pk_scope **link;
} pk_scope;

/* A record type of a scope. It lives as long as the scope. */
typedef struct pk_layout {
    pk_scope *scope;
    const pk_ctype *type;
    /* Stands for this layout in the engine's property caches. It is unique, and odd, unlike a class's
     * address. */
    uintptr_t key;
    HashTable members;   /* name => pk_member, in the order of type->members */
    zend_object *object; /* its Layout object while there is one; not counted */
    /* See views/object_plan.h. The table owns the plans, and is NULL until there is one. */
    HashTable *object_plans;
    const struct pk_object_plan *last_object_plan;
    bool has_integer_keys; /* some name, such as "0", is an int as the key of a PHP array */
} pk_layout;

/* The key of no layout. */
#define PK_NO_LAYOUT_KEY ((uintptr_t)1)

/* PHP's request allocator, for the engine-free code. */
extern const pk_allocator pk_request_allocator;

/*
 * Returns one reference, or NULL with `fault` filled. Schemas outlive requests, so PHP does not count their
 * memory. Those that one request holds get an allowance of their own, as large as memory_limit.
 */
pk_scope *pk_scope_open(zend_string *text, pk_notation notation, pk_diagnostic *fault);

void pk_scope_free(pk_scope *scope);

/* Lets go of the schemas that a fatal error left held, after the request's objects were freed. */
void pk_release_leftover_scopes(void);

/* Both accept NULL, the scope of plain numbers. */
PK_INLINE pk_scope *pk_scope_retain(pk_scope *scope)
{
    if (scope) {
        scope->references++;
    }
    return scope;
}

PK_INLINE void pk_scope_release(pk_scope *scope)
{
    if (scope && --scope->references == 0) {
        pk_scope_free(scope);
    }
}

pk_layout *pk_scope_layout(pk_scope *scope, const pk_ctype *record);

PK_INLINE zend_string *pk_layout_member_name(const pk_layout *layout, size_t index)
{
    return layout->members.arData[index].key;
}

/* Finds a field, or throws the Error for an unknown one and returns NULL. */
const pk_member *pk_layout_member(const pk_layout *layout, zend_string *name);

/* The name of the field that an int stands for as the key of a PHP array, or NULL. */
zend_string *pk_layout_name_of_key(const pk_layout *layout, zend_long key);

/* A record's name for messages, which an unnamed one needs too. */
const char *pk_record_name(const pk_ctype *record);

#endif
