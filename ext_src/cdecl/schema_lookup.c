/* Finds what a schema holds by name, or explains why it cannot be had. */
#include <stdio.h>

#include "cdecl/builtins.h"
#include "cdecl/schema_internal.h"
#include "cdecl/type_hint.h"

static pk_nearest nearest_name(const pk_schema *schema, pk_slice wanted, pk_name_space space)
{
    pk_nearest search = pk_nearest_start(wanted.start, wanted.length);
    for (size_t i = 0; i < schema->entry_count; i++) {
        const pk_schema_entry *entry = &schema->entries[i];
        bool is_usable = space == PK_NAMES_TAG ? entry->is_record : !entry->is_other_macro;
        if (entry->space != space || !is_usable || pk_slices_equal(entry->name, wanted)) {
            continue;
        }
        if (entry->is_record) {
            pk_consider_record_name(&search, entry->name);
        } else if (space == PK_NAMES_TYPEDEF) {
            pk_consider_type_name(&search, entry->name);
        } else {
            pk_nearest_consider(&search, entry->name.start, entry->name.length);
        }
    }
    if (space == PK_NAMES_TYPEDEF) {
        pk_builtin_suggest(&search);
    }
    return search;
}

static void explain(pk_diagnostic *fault, const char *reason, const pk_nearest *search)
{
    pk_diagnostic_set(fault, reason);
    if (search->name != NULL) {
        size_t used = strlen(fault->message);
        (void)snprintf(fault->message + used, sizeof(fault->message) - used, "; did you mean '%.*s'?",
                       (int)search->name_length, search->name);
    }
}

static void report_flaw(const pk_schema *schema, const pk_flaw *flaw, pk_diagnostic *fault)
{
    pk_nearest search = {0};
    if (flaw->missing.length > 0) {
        search = nearest_name(schema, flaw->missing, flaw->space);
    }
    explain(fault, flaw->reason, &search);
    if (flaw->place != NULL) {
        pk_diagnostic_locate(fault, schema->source.start, schema->source.length, schema->landmarks,
                             (size_t)(flaw->place - schema->source.start));
    }
}

/* The caller's name may hold any bytes. */
static void report_name(pk_diagnostic *fault, const char *before, pk_slice name, const char *after,
                        const pk_nearest *search)
{
    char shown[PK_SHOWN_NAME_LENGTH + 1];
    char reason[PK_DIAGNOSTIC_MAX_REASON];
    (void)snprintf(reason, sizeof(reason), "%s '%s'%s", before,
                   pk_slice_printable(name, shown, sizeof(shown)), after);
    explain(fault, reason, search);
}

static const pk_ctype *record_of(const pk_schema *schema, const pk_schema_entry *entry, pk_diagnostic *fault)
{
    if (entry->flaw != NULL) {
        report_flaw(schema, entry->flaw, fault);
    }
    return entry->record;
}

static bool ends_with_name(pk_slice qualified, pk_slice name)
{
    return qualified.length > name.length && qualified.start[qualified.length - name.length - 1] == ':' &&
           memcmp(qualified.start + qualified.length - name.length, name.start, name.length) == 0;
}

/*
 * The entry whose name, without some namespaces or records in front, is the wanted one. Returns false, having
 * said why, if there are two.
 */
static bool find_by_ending(const pk_schema *schema, pk_slice name, bool wants_record,
                           const pk_schema_entry **found, pk_diagnostic *fault)
{
    for (size_t i = 0; i < schema->entry_count; i++) {
        const pk_schema_entry *entry = &schema->entries[i];
        if (!(wants_record ? entry->is_record : entry->space == PK_NAMES_CONSTANT) ||
            !ends_with_name(entry->name, name)) {
            continue;
        }
        const pk_schema_entry *first = *found;
        if (first == NULL) {
            *found = entry;
        } else if (!pk_slices_equal(first->name, entry->name) &&
                   (entry->record == NULL || entry->record != first->record)) {
            char reason[PK_DIAGNOSTIC_MAX_REASON];
            (void)snprintf(reason, sizeof(reason), "'%.*s' may mean '%.*s' or '%.*s'",
                           PK_SLICE_ARGUMENTS(name), PK_SLICE_ARGUMENTS(first->name),
                           PK_SLICE_ARGUMENTS(entry->name));
            pk_diagnostic_set(fault, reason);
            return false;
        }
    }
    return true;
}

const pk_ctype *pk_schema_last_record(const pk_schema *schema, pk_diagnostic *fault)
{
    pk_diagnostic_set(fault, "The source defines no struct or union");
    return record_of(schema, &schema->last, fault);
}

/* Takes a keyword and the spaces after it off a name, and returns whether it was there. */
static bool strip_keyword(pk_slice *name, const char *keyword)
{
    size_t length = strlen(keyword);
    if (name->length <= length || memcmp(name->start, keyword, length) != 0 || name->start[length] != ' ') {
        return false;
    }
    while (length < name->length && name->start[length] == ' ') {
        length++;
    }
    *name = (pk_slice){name->start + length, name->length - length};
    return true;
}

static const pk_schema_entry *find_record(const pk_schema *schema, pk_slice *name)
{
    const char *keyword = strip_keyword(name, "struct") || strip_keyword(name, "class") ? "struct" : NULL;
    if (keyword == NULL && strip_keyword(name, "union")) {
        keyword = "union";
    }
    const pk_schema_entry *alias =
        keyword == NULL ? pk_map_find(&schema->by_name[PK_NAMES_TYPEDEF], *name) : NULL;
    const pk_schema_entry *tag = pk_map_find(&schema->by_name[PK_NAMES_TAG], *name);
    if (alias != NULL && alias->is_record) {
        return alias;
    }
    if (tag != NULL && tag->is_record && (keyword == NULL || strcmp(keyword, tag->keyword) == 0)) {
        return tag;
    }
    return alias != NULL && alias->flaw != NULL ? alias : NULL;
}

const pk_ctype *pk_schema_record(const pk_schema *schema, const char *name, size_t length,
                                 pk_diagnostic *fault)
{
    pk_slice bare = {name, length};
    const pk_schema_entry *entry = find_record(schema, &bare);
    if (entry == NULL && pk_map_find(&schema->by_name[PK_NAMES_TAG], bare) == NULL &&
        !find_by_ending(schema, bare, true, &entry, fault)) {
        return NULL;
    }
    if (entry != NULL) {
        return record_of(schema, entry, fault);
    }
    pk_nearest search = pk_nearest_start(bare.start, bare.length);
    for (size_t i = 0; i < schema->name_count; i++) {
        pk_nearest_consider(&search, schema->names[i], strlen(schema->names[i]));
    }
    report_name(fault, "The source defines no struct or union", (pk_slice){name, length}, "", &search);
    return NULL;
}

bool pk_schema_constant(const pk_schema *schema, const char *name, size_t length, int64_t *value,
                        pk_diagnostic *fault)
{
    pk_slice wanted = {name, length};
    const pk_schema_entry *entry = pk_map_find(&schema->by_name[PK_NAMES_CONSTANT], wanted);
    pk_nearest search = {0};
    if (entry == NULL && !find_by_ending(schema, wanted, false, &entry, fault)) {
        return false;
    }
    if (entry == NULL) {
        search = nearest_name(schema, wanted, PK_NAMES_CONSTANT);
        report_name(fault, "The source defines no constant", wanted, "", &search);
    } else if (entry->flaw != NULL) {
        report_flaw(schema, entry->flaw, fault);
    } else if (entry->is_other_macro) {
        report_name(fault, "Macro", wanted, " is not an integer constant", &search);
    } else {
        *value = entry->value;
        return true;
    }
    return false;
}

const char *const *pk_schema_names(const pk_schema *schema, size_t *count)
{
    *count = schema->name_count;
    return schema->names;
}

const pk_warning *pk_schema_warnings(const pk_schema *schema, size_t *count)
{
    *count = schema->warning_count;
    return schema->warnings;
}

bool pk_schema_has_function(const pk_schema *schema, const char *name, size_t length)
{
    return pk_map_find(&schema->by_name[PK_NAMES_FUNCTION], (pk_slice){name, length}) != NULL;
}

const pk_prototype *pk_schema_function(const pk_schema *schema, const char *name, size_t length,
                                       pk_diagnostic *fault)
{
    const pk_schema_entry *entry = pk_map_find(&schema->by_name[PK_NAMES_FUNCTION], (pk_slice){name, length});
    if (entry->flaw != NULL) {
        report_flaw(schema, entry->flaw, fault);
        return NULL;
    }
    return entry->prototype;
}
