/* Moves the names that a source declares, with what they mean, out of scratch memory. */
#include <stdlib.h>

#include "cdecl/builder.h"
#include "cdecl/placement.h"
#include "cdecl/schema_internal.h"

/* A suggestion compares a name with all others. The first flaws get one, up to this many comparisons. */
#define MAX_HINT_COMPARISONS ((size_t)1 << 20)

static void keep_source(pk_context *context, pk_schema *schema)
{
    pk_slice source = context->source;
    pk_landmark *landmarks =
        pk_allocate_kept(context, source.length / PK_LANDMARK_SPACING + 1, sizeof(*landmarks));
    if (landmarks != NULL) {
        pk_find_landmarks(source.start, source.length, landmarks);
    }
    schema->source = (pk_slice){pk_keep_text(context, "", source), source.length};
    schema->landmarks = landmarks;
}

/* Finding a line and a suggestion takes time, so the source is kept, and that is left to whoever asks. */
static const pk_flaw *keep_flaw(pk_context *context, pk_schema *schema, const pk_flaw *flaw, bool is_last)
{
    pk_flaw *copy = flaw == NULL ? NULL : pk_allocate_kept(context, 1, sizeof(*copy));
    if (copy == NULL) {
        return NULL;
    }
    if (schema->source.start == NULL) {
        keep_source(context, schema);
    }
    bool gets_hint = flaw->missing.length > 0 && flaw->missing.length <= PK_CTYPE_MAX_NAME &&
                     (schema->hint_count++ <= MAX_HINT_COMPARISONS / (schema->entry_capacity + 1) || is_last);
    pk_slice missing = gets_hint ? flaw->missing : (pk_slice){0};
    copy->reason = pk_keep_text(context, "", pk_slice_of(flaw->reason));
    copy->missing = (pk_slice){pk_keep_text(context, "", missing), missing.length};
    copy->space = flaw->space;
    if (flaw->place != NULL && schema->source.start != NULL) {
        copy->place = schema->source.start + (flaw->place - context->source.start);
    }
    return copy;
}

/* Whether a type is a record with a definition, be it a flawed one. */
static bool is_defined_record(const pk_declared *type)
{
    if (type->kind == PK_DECLARED_UNKNOWN && type->target.type != NULL) {
        type = type->target.type;
    }
    return type->kind == PK_DECLARED_RECORD &&
           (type->record->state == PK_RECORD_DEFINED || type->record->is_unread);
}

static void keep_type(pk_context *context, pk_schema *schema, pk_qualified meaning, pk_schema_entry *entry)
{
    const pk_declared *type = meaning.type;
    const pk_flaw *flaw = type->flaw;
    entry->is_record = is_defined_record(type);
    entry->keyword = type->record != NULL ? type->record->keyword : NULL;
    if (flaw == NULL && entry->is_record && !context->failed) {
        entry->record = pk_build_realigned(context, type->place, type->layouts[PK_LITTLE],
                                           pk_extent_of(meaning).alignment);
        flaw = entry->record == NULL ? pk_flaw_take(context) : NULL;
    }
    if (entry->is_record || type->kind == PK_DECLARED_UNKNOWN) {
        entry->flaw = keep_flaw(context, schema, flaw, entry == &schema->last);
    }
}

/* A typedef hides a tag of the same name. Unless both mean one record, the tag is listed with its keyword. */
static const char *listed_name(pk_context *context, const pk_type_table *table, const pk_symbol *symbol,
                               const pk_schema_entry *entry)
{
    const pk_symbol *rival =
        symbol->space == PK_NAMES_TAG ? pk_symbol_find(table, PK_NAMES_TYPEDEF, symbol->name) : NULL;
    if (rival == NULL || !is_defined_record(rival->meaning.type)) {
        return entry->name.start;
    }
    if (rival->meaning.type == symbol->meaning.type) {
        return NULL;
    }
    return pk_keep_text(context, symbol->meaning.type->record->is_union ? "union " : "struct ", symbol->name);
}

static bool keep_symbol(pk_context *context, pk_schema *schema, const pk_type_table *table,
                        const pk_symbol *symbol)
{
    pk_symbol stood_for;
    if (symbol->is_stand_in) {
        if (symbol->stands_for == NULL) {
            return true;
        }
        stood_for = *symbol->stands_for;
        stood_for.name = symbol->name;
        stood_for.has_stand_in = false;
        symbol = &stood_for;
    }
    pk_schema_entry *entry = &schema->entries[schema->entry_count++];
    entry->name = (pk_slice){pk_keep_text(context, "", symbol->name), symbol->name.length};
    entry->space = symbol->space;
    if (symbol->space == PK_NAMES_CONSTANT) {
        entry->value = (int64_t)symbol->value.bits;
        entry->is_other_macro = symbol->is_other_macro;
        entry->flaw = keep_flaw(context, schema, symbol->flaw, false);
    } else if (symbol->space == PK_NAMES_FUNCTION) {
        const pk_flaw *flaw = symbol->flaw;
        if (symbol->function != NULL) {
            entry->prototype = pk_keep_prototype(context, symbol, entry->name.start, &flaw);
        }
        entry->flaw = keep_flaw(context, schema, flaw, false);
    } else {
        keep_type(context, schema, symbol->meaning, entry);
    }
    const char *listed =
        entry->is_record && !symbol->has_stand_in ? listed_name(context, table, symbol, entry) : NULL;
    if (listed != NULL) {
        schema->names[schema->name_count++] = listed;
    }
    return !context->failed && pk_map_add(context, &schema->by_name[symbol->space], entry->name, entry);
}

static int compare_warnings(const void *left, const void *right)
{
    const pk_warning *one = left;
    const pk_warning *other = right;
    return one->line != other->line ? (one->line > other->line) - (one->line < other->line)
                                    : strcmp(one->message, other->message);
}

static void keep_warnings(pk_context *context, pk_schema *schema)
{
    pk_slice source = context->source;
    pk_landmark *landmarks =
        pk_allocate_scratch(context, source.length / PK_LANDMARK_SPACING + 1, sizeof(*landmarks));
    pk_warning *warnings = pk_allocate_kept(context, context->warning_count, sizeof(*warnings));
    if (landmarks == NULL || warnings == NULL) {
        return;
    }
    pk_find_landmarks(source.start, source.length, landmarks);
    for (size_t i = 0; i < context->warning_count; i++) {
        const pk_flaw *assumption = context->warnings[i];
        warnings[i].line =
            pk_line_at(source.start, source.length, landmarks, (size_t)(assumption->place - source.start));
        warnings[i].message = pk_keep_text(context, "", pk_slice_of(assumption->reason));
    }
    if (!context->failed) {
        qsort(warnings, context->warning_count, sizeof(*warnings), compare_warnings);
        schema->warnings = warnings;
        schema->warning_count = context->warning_count;
    }
}

bool pk_schema_keep_names(pk_schema *schema, const pk_type_table *table, pk_qualified last_record)
{
    pk_context *context = table->context;
    size_t type_count = table->symbols[PK_NAMES_TYPEDEF].count + table->symbols[PK_NAMES_TAG].count;
    schema->entry_capacity =
        type_count + table->symbols[PK_NAMES_CONSTANT].count + table->symbols[PK_NAMES_FUNCTION].count;
    schema->entries = pk_allocate_kept(context, schema->entry_capacity, sizeof(*schema->entries));
    schema->names = pk_allocate_kept(context, type_count, sizeof(*schema->names));
    for (int space = 0; space < PK_NAME_SPACE_COUNT; space++) {
        (void)pk_map_reserve_kept(context, &schema->by_name[space], table->symbols[space].count);
    }
    for (const pk_symbol *symbol = table->first_symbol; symbol != NULL; symbol = symbol->next) {
        if (context->failed || !keep_symbol(context, schema, table, symbol)) {
            return false;
        }
    }
    if (context->warning_count > 0) {
        keep_warnings(context, schema);
    }
    if (last_record.type != NULL) {
        keep_type(context, schema, last_record, &schema->last);
    }
    return !context->failed;
}
