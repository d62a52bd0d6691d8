#include "cdecl/schema_internal.h"

#include "cdecl/layout.h"
#include "cdecl/parser.h"

struct pk_schema {
    pk_arena arena; /* holds the schema itself too */
    const pk_ctype *last_record;
};

pk_schema *pk_schema_finish(pk_context *context, const pk_ctype *last_record)
{
    pk_schema *schema = context->failed ? NULL : pk_allocate_kept(context, 1, sizeof(*schema));
    if (schema == NULL) {
        pk_context_release(context);
        return NULL;
    }
    *schema = (pk_schema){.arena = context->kept, .last_record = last_record};
    pk_arena_release(&context->scratch);
    return schema;
}

pk_schema *pk_schema_parse(const pk_allocator *allocator, const char *source, size_t length, pk_endian endian,
                           pk_diagnostic *fault)
{
    pk_context context = pk_context_start(allocator, (pk_slice){source, length}, fault);
    pk_parser parser;
    const pk_ctype *last_record = NULL;
    if (length > PK_SCHEMA_MAX_SOURCE) {
        pk_fail(&context, NULL, "Source has %zu bytes, more than the limit of %zu", length,
                PK_SCHEMA_MAX_SOURCE);
    } else if (pk_parse_source(&parser, &context, endian) && pk_layout_complete_types(&parser.types) &&
               parser.last_record != NULL) {
        last_record = parser.last_record->layouts[endian];
    }
    return pk_schema_finish(&context, last_record);
}

void pk_schema_free(pk_schema *schema)
{
    if (schema != NULL) {
        pk_arena arena = schema->arena;
        pk_arena_release(&arena);
    }
}

const pk_ctype *pk_schema_last_record(const pk_schema *schema, pk_diagnostic *fault)
{
    if (schema->last_record == NULL) {
        pk_diagnostic_set(fault, "The source defines no struct or union");
    }
    return schema->last_record;
}
