/* Types that are referred to rather than declared: by a typedef name, or as an operand. */
#include "cdecl/builtins.h"
#include "cdecl/parse/parser.h"

const pk_flaw *pk_parser_unknown_type(pk_parser *parser, const pk_token *token)
{
    const pk_symbol *tag = pk_scope_find(&parser->scopes, PK_FIND_TAG, token->text);
    if (tag != NULL) {
        return pk_flaw_new(parser->context, token->place, "Unknown type '%.*s' (write '%s %.*s')",
                           PK_SLICE_ARGUMENTS(token->text), tag->meaning.type->record->keyword,
                           PK_SLICE_ARGUMENTS(token->text));
    }
    return pk_flaw_missing(
        pk_flaw_new(parser->context, token->place, "Unknown type '%.*s'", PK_SLICE_ARGUMENTS(token->text)),
        PK_NAMES_TYPEDEF, token->text);
}

bool pk_parser_find_builtin(const pk_parser *parser, pk_slice name, pk_basic *basic)
{
    pk_slice qualifier = {0};
    if (pk_name_take_qualifier(&name, &qualifier) && qualifier.length == 0) {
        (void)pk_name_take_qualifier(&name, &qualifier);
    }
    if (pk_slice_is(qualifier, "std") && pk_slice_is(name, "byte")) {
        name = pk_slice_of("uint8_t");
    }
    return (qualifier.length == 0 || pk_slice_is(qualifier, "std")) &&
           pk_builtin_find(parser->context->platform, name, basic);
}

/* Its size is 0 in GNU C and 1 in C++, and a tag without its keyword could be from either. */
static pk_qualified name_by_tag(pk_parser *parser, const pk_token *name, pk_declared *type)
{
    type->record->is_named_bare = true;
    if (type->record->is_empty && !parser->scopes.is_cxx) {
        type =
            pk_declare_flawed(&parser->types, type,
                              pk_flaw_new(parser->context, name->place,
                                          "'%.*s' is empty, so its size depends on whether this is C or C++",
                                          PK_SLICE_ARGUMENTS(name->text)));
    }
    return (pk_qualified){.type = type};
}

bool pk_parse_named_type(pk_parser *parser, pk_qualified *type)
{
    const pk_token name = parser->tokens.current;
    pk_tokens_advance(&parser->tokens);
    if (pk_name_is_qualified(name.text)) {
        pk_parser_note_cxx(parser);
    }
    if (parser->tokens.current.kind == '<') {
        return pk_parse_template_type(parser, &name, type);
    }
    const pk_symbol *symbol = pk_scope_find(&parser->scopes, PK_FIND_TYPE, name.text);
    pk_basic builtin;
    if (symbol != NULL) {
        *type = symbol->space == PK_NAMES_TAG ? name_by_tag(parser, &name, symbol->meaning.type)
                                              : symbol->meaning;
        /* It may be a macro that an unread typedef seemed to declare. */
        pk_flaw_note(&parser->doubt,
                     symbol->meaning.type->kind == PK_DECLARED_UNKNOWN ? type->type->flaw : NULL);
    } else if (pk_parser_find_builtin(parser, name.text, &builtin)) {
        *type = (pk_qualified){.type = pk_declare_basic(&parser->types, builtin)};
    } else {
        const pk_flaw *flaw = pk_parser_unknown_type(parser, &name);
        pk_flaw_note(&parser->doubt, flaw);
        *type = (pk_qualified){.type = pk_declare_flawed(&parser->types, NULL, flaw)};
    }
    return type->type != NULL;
}

/*
 * When GCC completes a type, it keeps only a larger alignment of a record, and none of an enum or an array.
 */
static void realign(pk_qualified *declared, uint32_t alignment)
{
    const pk_declared *type = declared->type;
    bool is_incomplete = type->record != NULL
                             ? type->record->state != PK_RECORD_DEFINED && !type->record->has_fixed_type
                             : type->kind == PK_DECLARED_OPEN_ARRAY;
    if (!is_incomplete || type->kind == PK_DECLARED_RECORD) {
        declared->alignment = alignment;
        declared->is_alignment_a_minimum = is_incomplete;
    }
}

/* Here `aligned` may lower the alignment, and `packed` does nothing. */
pk_qualified pk_parser_attributed_type(pk_parser *parser, const pk_declarator *declarator)
{
    const pk_attributes *attributes = &declarator->attributes;
    pk_qualified declared = declarator->declared;
    const pk_flaw *flaw = attributes->flaw;
    pk_flaw_note(&flaw, attributes->alignment_conflict);
    if (attributes->has_order) {
        pk_flaw_note(
            &flaw,
            pk_flaw_new(parser->context, declarator->place,
                        "Attribute 'scalar_storage_order' is not supported on a typedef or in a type name"));
    }
    if (attributes->alignment != 0 && attributes->alignment < declared.alignment &&
        parser->context->platform->is_microsoft) {
        pk_flaw_note(
            &flaw,
            pk_flaw_new(
                parser->context, declarator->place,
                "The compilers of this target disagree on whether a typedef lowers the alignment %zu to %zu",
                (size_t)declared.alignment, (size_t)attributes->alignment));
    }
    if (attributes->alignment != 0) {
        realign(&declared, attributes->alignment);
    }
    if (flaw != NULL) {
        declared.type = pk_declare_flawed(&parser->types, declared.type, flaw);
    }
    return declared;
}

bool pk_parse_type_name(pk_parser *parser, pk_qualified *type)
{
    pk_specifiers specifiers;
    pk_declarator declarator;
    if (!pk_parser_enter(parser) || !pk_parse_inner_specifiers(parser, &specifiers) ||
        !pk_parse_declarator(parser, &specifiers, PK_NAME_OPTIONAL, &declarator)) {
        return false;
    }
    pk_parser_leave(parser);
    if (declarator.name.length > 0) {
        return pk_parser_refuse(parser,
                                pk_flaw_new(parser->context, declarator.place, "Expected ')', found '%.*s'",
                                            PK_SLICE_ARGUMENTS(declarator.name)));
    }
    *type = pk_parser_attributed_type(parser, &declarator);
    return type->type != NULL;
}

bool pk_parse_type_operand(pk_parser *parser, pk_qualified *type)
{
    const pk_token *token = &parser->tokens.current;
    const pk_flaw *flaw = NULL;
    bool has_parentheses = pk_tokens_accept(&parser->tokens, '(');
    if (has_parentheses &&
        (pk_parser_starts_type(parser, token) ||
         (pk_token_is(token, "std::array") && pk_tokens_peek(&parser->tokens)->kind == '<'))) {
        return pk_parse_type_name(parser, type) && pk_parser_expect(parser, ')', "')'");
    }
    if (has_parentheses && pk_token_is_identifier(token) && pk_tokens_peek(&parser->tokens)->kind == ')') {
        flaw = pk_parser_unknown_type(parser, token);
    } else {
        flaw = pk_flaw_new(parser->context, token->place, "The type of an expression is not supported");
    }
    pk_flaw_note(&parser->doubt, flaw);
    *type = (pk_qualified){.type = pk_declare_flawed(&parser->types, NULL, flaw)};
    if (!has_parentheses) {
        return pk_parser_refuse(parser, flaw);
    }
    return type->type != NULL && pk_parser_skip_to(parser, ')') && pk_tokens_accept(&parser->tokens, ')');
}
