/* For the code that builds and searches a schema. */
#ifndef PK_CDECL_SCHEMA_INTERNAL_H
#define PK_CDECL_SCHEMA_INTERNAL_H

#include "cdecl/declared.h"
#include "cdecl/prototype.h"

/* A name and what it means. A flaw goes before any other meaning. */
typedef struct pk_schema_entry {
    pk_slice name;
    const pk_flaw *flaw;
    const pk_ctype *record;
    const pk_prototype *prototype;
    const char *keyword; /* of a struct, union or enum */
    int64_t value;
    pk_name_space space;
    bool is_record;
    bool is_other_macro;
} pk_schema_entry;

struct pk_schema {
    pk_arena arena; /* holds the schema itself too */
    pk_schema_entry last;
    pk_schema_entry *entries; /* in source order */
    size_t entry_count;
    size_t entry_capacity;
    pk_map by_name[PK_NAME_SPACE_COUNT];
    const char **names;
    size_t name_count;
    pk_slice source; /* kept only if a flaw points into it */
    const pk_landmark *landmarks;
    size_t hint_count;
    pk_warning *warnings;
    size_t warning_count;
};

/* Notes in `flaw` why the function cannot be called, if there is a reason. */
const pk_prototype *pk_keep_prototype(pk_context *context, const pk_symbol *symbol, const char *name,
                                      const pk_flaw **flaw);

/* Fills a schema from a table whose types are all laid out. */
bool pk_schema_keep_names(pk_schema *schema, const pk_type_table *table, pk_qualified last_record);

/*
 * Ends a context. Returns a copy of `contents` that owns the kept memory, or NULL if the context has failed.
 */
pk_schema *pk_schema_finish(pk_context *context, const pk_schema *contents);

#endif
