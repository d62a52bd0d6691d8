/* Declarations at file scope. */
#include "cdecl/parser.h"

#include "cdecl/builtins.h"

bool pk_parser_enter(pk_parser *parser)
{
    if (parser->nesting == PK_PARSER_MAX_NESTING) {
        pk_fail(parser->context, parser->tokens.current.place,
                "Source nests deeper than the limit of %d levels", PK_PARSER_MAX_NESTING);
        return false;
    }
    parser->nesting++;
    return true;
}

void pk_parser_leave(pk_parser *parser)
{
    parser->nesting--;
}

void pk_parser_skip_extensions(pk_parser *parser)
{
    while (parser->tokens.current.keyword == PK_KEYWORD_EXTENSION) {
        pk_tokens_advance(&parser->tokens);
    }
}

/* Linux's headers define __be16 as a plain __u16. Taking that literally would lose the byte order. */
static pk_declared *keep_builtin_order(pk_parser *parser, pk_slice name, pk_declared *type)
{
    pk_basic builtin;
    bool is_plain_number = type->kind == PK_DECLARED_NUMBER &&
                           (type->variant == PK_NUMBER_PLAIN || type->variant == PK_NUMBER_LONG_LONG);
    if (is_plain_number && pk_builtin_find(name, &builtin) && builtin.number == type->number &&
        (builtin.variant == PK_NUMBER_LITTLE || builtin.variant == PK_NUMBER_BIG)) {
        return pk_declare_basic(&parser->types, builtin);
    }
    return type;
}

/* A typedef's attributes are dropped: GCC ignores `packed` there too. */
static bool define_typedef(pk_parser *parser, const pk_declarator *declarator)
{
    pk_declared *type = keep_builtin_order(parser, declarator->name, declarator->declared.type);
    if (type == NULL) {
        return false;
    }
    pk_qualified *meaning = pk_map_find(&parser->types.typedefs, declarator->name);
    if (meaning != NULL) {
        bool is_same = meaning->type == type && meaning->qualifiers == declarator->declared.qualifiers;
        if (!is_same) {
            pk_fail(parser->context, declarator->place, "Typedef '%.*s' is redefined as another type",
                    PK_SLICE_ARGUMENTS(declarator->name));
        }
        return is_same;
    }
    if (type->kind == PK_DECLARED_RECORD && type->record->name.length == 0) {
        type->record->name = declarator->name;
    }
    meaning = pk_allocate_scratch(parser->context, 1, sizeof(*meaning));
    if (meaning == NULL) {
        return false;
    }
    *meaning = (pk_qualified){type, declarator->declared.qualifiers};
    return pk_map_add(parser->context, &parser->types.typedefs, declarator->name, meaning);
}

static bool parse_declaration(pk_parser *parser)
{
    pk_specifiers specifiers;
    pk_parser_skip_extensions(parser);
    if (!pk_parse_specifiers(parser, &specifiers)) {
        return false;
    }
    if (specifiers.has_record_keyword && !pk_token_is_identifier(&parser->tokens.current) &&
        parser->tokens.current.kind != '*' && parser->tokens.current.kind != '(') {
        return pk_tokens_expect(&parser->tokens, ';', "';'");
    }
    do {
        pk_declarator declarator;
        /* Unlike a member, a declarator at file scope may have attributes after its comma. */
        pk_specifiers own = specifiers;
        if (!pk_parse_attributes(parser, &own.attributes) ||
            !pk_parse_declarator(parser, &own, PK_NAME_REQUIRED, &declarator)) {
            return false;
        }
        if (specifiers.typedef_place == NULL) {
            pk_fail(parser->context, declarator.place, "%s are not supported, only types: found '%.*s'",
                    declarator.declared.type->kind == PK_DECLARED_FUNCTION ? "Functions" : "Variables",
                    PK_SLICE_ARGUMENTS(declarator.name));
            return false;
        }
        if (!define_typedef(parser, &declarator)) {
            return false;
        }
    } while (pk_tokens_accept(&parser->tokens, ','));
    return pk_tokens_expect(&parser->tokens, ';', "';'");
}

bool pk_parse_source(pk_parser *parser, pk_context *context, pk_endian endian)
{
    *parser = (pk_parser){.context = context, .types = {.context = context}, .endian = endian};
    pk_tokens_start(&parser->tokens, context, endian);
    while (parser->tokens.current.kind != PK_TOKEN_END) {
        if (!pk_tokens_accept(&parser->tokens, ';') && !parse_declaration(parser)) {
            return false;
        }
    }
    return !context->failed;
}
