/* Where names are declared and found: the file, C++'s namespaces, and the bodies of records. */
#ifndef PK_CDECL_PARSE_SCOPE_H
#define PK_CDECL_PARSE_SCOPE_H

#include "cdecl/declared.h"

#define PK_SCOPE_MAX_DEPTH 128
#define PK_SCOPE_MAX_BASES 16
#define PK_SCOPE_MAX_DIRECTIVES 32
#define PK_MAX_QUALIFIED_NAME 255

/* What a search may find. */
enum {
    PK_FIND_TYPEDEF = 1,
    PK_FIND_TAG = 2,      /* after its keyword */
    PK_FIND_BARE_TAG = 4, /* as the name of a type */
    PK_FIND_CONSTANT = 8,
    PK_FIND_NAMESPACE = 16,
    PK_FIND_TYPE = PK_FIND_TYPEDEF | PK_FIND_BARE_TAG,
};

/* A `using namespace`. The names that it brings count as declared in the scope around both ends. */
typedef struct pk_using_directive {
    const pk_scope *used;
    unsigned common_depth;
} pk_using_directive;

struct pk_scope {
    pk_scope *outer; /* NULL for the file */
    const pk_scope *base;
    pk_slice name;
    unsigned depth;
    bool is_record;
    bool is_inline;                      /* its names count as those of the namespace around it */
    pk_map symbols[PK_NAME_SPACE_COUNT]; /* the file's are in the type table instead */
    pk_map namespaces;
    pk_using_directive *directives;
    size_t directive_count;
};

typedef struct pk_scopes {
    pk_type_table *types;
    pk_scope file;
    pk_scope *current;
    unsigned unnamed_count;
    bool is_cxx; /* something was read that only C++ allows */
} pk_scopes;

/* A scope inside the current one. `name` may be empty. */
pk_scope *pk_scope_new(pk_scopes *scopes, pk_slice name, pk_location place);

/* Makes a scope current that was left before. The scopes around it may have got more directives since. */
bool pk_scope_enter(pk_scopes *scopes, pk_scope *scope, pk_location place);

/* The namespace, or the file, around the current scope. */
pk_scope *pk_scope_around_records(const pk_scopes *scopes);

/* What a name, qualified or not, means here; or NULL. Reports nothing. */
pk_symbol *pk_scope_find(const pk_scopes *scopes, unsigned wanted, pk_slice name);

/* What a scope itself has declared under a name, or NULL. Reports nothing. */
pk_symbol *pk_scope_find_own(const pk_scopes *scopes, const pk_scope *scope, unsigned wanted, pk_slice name);

/* The namespace, record or enum that a name stands for, or NULL. Reports nothing. */
pk_scope *pk_scope_named(const pk_scopes *scopes, pk_slice name);

/* Adds a copy of a symbol whose name is new to the scope, and returns the copy. */
pk_symbol *pk_scope_declare(pk_scopes *scopes, pk_scope *scope, pk_location place, pk_symbol symbol);

/* Gives a namespace a name in the current scope, unless one has it. */
bool pk_scope_name_namespace(pk_scopes *scopes, pk_slice name, pk_scope *named);

/* Obeys `using namespace` or `using enum` in the current scope. What `used` uses comes with it. */
bool pk_scope_use(pk_scopes *scopes, const pk_scope *used, pk_location place);

/* Takes the part before the first "::" off a name. Returns false, and takes nothing, if there is none. */
bool pk_name_take_qualifier(pk_slice *name, pk_slice *qualifier);

/* What follows the last "::". */
pk_slice pk_name_unqualified(pk_slice name);

static inline bool pk_name_is_qualified(pk_slice name)
{
    return name.length > 0 && memchr(name.start, ':', name.length) != NULL;
}

#endif
