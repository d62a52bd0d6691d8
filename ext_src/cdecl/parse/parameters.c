/* The parameter lists of function types. */
#include "cdecl/parse/parser.h"

/* An array or a function is passed as a pointer. */
static pk_declared *adjust(pk_parser *parser, pk_qualified declared)
{
    switch (declared.type->kind) {
        case PK_DECLARED_ARRAY:
        case PK_DECLARED_OPEN_ARRAY:
            declared.type = declared.type->target.type;
            return pk_declare_pointer(&parser->types, declared);
        case PK_DECLARED_FUNCTION:
            return pk_declare_pointer(&parser->types, declared);
        default:
            return declared.type;
    }
}

static bool claim_name(pk_parser *parser, pk_map *names, const pk_declarator *declarator)
{
    if (declarator->name.length == 0) {
        return true;
    }
    if (pk_map_find(names, declarator->name) != NULL) {
        return pk_parser_refuse(parser,
                                pk_flaw_new(parser->context, declarator->place, "Duplicate parameter '%.*s'",
                                            PK_SLICE_ARGUMENTS(declarator->name)));
    }
    return pk_map_add(parser->context, names, declarator->name, declarator->declared.type);
}

static bool parse_parameter(pk_parser *parser, pk_parameters *parameters, pk_map *names)
{
    pk_specifiers specifiers;
    pk_declarator declarator;
    if (!pk_parse_inner_specifiers(parser, &specifiers) ||
        !pk_parse_declarator(parser, &specifiers, PK_NAME_OPTIONAL, &declarator) ||
        !claim_name(parser, names, &declarator)) {
        return false;
    }
    if (declarator.declared.type->kind == PK_DECLARED_VOID) {
        bool stands_alone = parameters->count == 0 && parser->tokens.current.kind == ')' &&
                            declarator.name.length == 0 && declarator.declared.qualifiers == 0;
        return stands_alone || pk_parser_refuse(parser, pk_flaw_new(parser->context, declarator.place,
                                                                    "A parameter cannot be void"));
    }
    pk_declared *type = declarator.reference != NULL
                            ? pk_declare_flawed(&parser->types, NULL, declarator.reference)
                            : adjust(parser, declarator.declared);
    parameters->items =
        pk_grow_scratch(parser->context, parameters->items, parameters->count, sizeof(pk_parameter));
    if (type == NULL || parameters->items == NULL) {
        return false;
    }
    parameters->items[parameters->count++] = (pk_parameter){declarator.name, type};
    return true;
}

bool pk_parse_parameters(pk_parser *parser, pk_parameters *parameters)
{
    *parameters = (pk_parameters){.is_unspecified = pk_tokens_accept(&parser->tokens, ')')};
    if (parameters->is_unspecified) {
        return true;
    }
    pk_map names = {0};
    bool was_local = parser->is_local;
    parser->is_local = true;
    do {
        parameters->is_variadic =
            parameters->count > 0 && pk_tokens_accept(&parser->tokens, PK_TOKEN_ELLIPSIS);
        if (!parameters->is_variadic && !parse_parameter(parser, parameters, &names)) {
            return false;
        }
    } while (!parameters->is_variadic && pk_tokens_accept(&parser->tokens, ','));
    parser->is_local = was_local;
    return pk_parser_expect(parser, ')', "')'");
}
