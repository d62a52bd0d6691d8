#include "cdecl/schema_internal.h"

#include "cdecl/layout.h"
#include "cdecl/parse/parser.h"

pk_schema *pk_schema_finish(pk_context *context, const pk_schema *contents)
{
    pk_schema *schema = context->failed ? NULL : pk_allocate_kept(context, 1, sizeof(*schema));
    if (schema == NULL) {
        if (context->fault_place != NULL) {
            pk_diagnostic_locate(context->fault, context->source.start, context->source.length, NULL,
                                 (size_t)(context->fault_place - context->source.start));
        }
        pk_context_release(context);
        return NULL;
    }
    *schema = *contents;
    schema->arena = context->kept;
    pk_arena_release(&context->scratch);
    return schema;
}

static bool parse(pk_parser *parser, pk_context *context, pk_endian endian)
{
    const pk_context fresh = *context;
    if (!pk_parse_source(parser, context, endian)) {
        return false;
    }
    if (!context->has_tested_language || !parser->scopes.is_cxx) {
        return true;
    }
    pk_context_release(context);
    *context = fresh;
    context->is_known_as_cxx = true;
    return pk_parse_source(parser, context, endian);
}

pk_schema *pk_schema_parse(const pk_allocator *allocator, const char *source, size_t length, pk_endian endian,
                           const pk_platform *platform, uintptr_t stack_floor, pk_diagnostic *fault)
{
    pk_context context = pk_context_start(allocator, (pk_slice){source, length}, fault);
    context.stack_floor = stack_floor;
    if (platform != NULL) {
        context.platform = platform;
        context.is_platform_assumed = false;
    }
    pk_parser parser;
    pk_schema contents = {0};
    if (length > PK_SCHEMA_MAX_SOURCE) {
        pk_fail(&context, NULL, "Source has %zu bytes, more than the limit of %zu", length,
                PK_SCHEMA_MAX_SOURCE);
    } else if (parse(&parser, &context, endian) && pk_layout_complete_types(&parser.types)) {
        (void)pk_schema_keep_names(&contents, &parser.types, parser.last_record);
    }
    return pk_schema_finish(&context, &contents);
}

void pk_schema_free(pk_schema *schema)
{
    if (schema != NULL) {
        pk_arena arena = schema->arena;
        pk_arena_release(&arena);
    }
}

size_t pk_schema_memory(const pk_schema *schema)
{
    return schema->arena.total;
}
