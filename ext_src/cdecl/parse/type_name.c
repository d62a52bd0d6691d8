/* Types that are referred to rather than declared: by a typedef name, or as an operand. */
#include "cdecl/builtins.h"
#include "cdecl/parse/parser.h"

static const pk_flaw *unknown_type(pk_parser *parser, const pk_token *token)
{
    const pk_symbol *tag = pk_symbol_find(&parser->types, PK_NAMES_TAG, token->text);
    if (tag != NULL) {
        return pk_flaw_new(parser->context, token->place, "Unknown type '%.*s' (write '%s %.*s')",
                           PK_SLICE_ARGUMENTS(token->text), tag->meaning.type->record->keyword,
                           PK_SLICE_ARGUMENTS(token->text));
    }
    return pk_flaw_missing(
        pk_flaw_new(parser->context, token->place, "Unknown type '%.*s'", PK_SLICE_ARGUMENTS(token->text)),
        PK_NAMES_TYPEDEF, token->text);
}

pk_qualified pk_parser_named_type(pk_parser *parser, const pk_token *token)
{
    const pk_symbol *symbol = pk_symbol_find(&parser->types, PK_NAMES_TYPEDEF, token->text);
    pk_basic builtin;
    if (symbol != NULL) {
        return symbol->meaning;
    }
    if (pk_builtin_find(parser->context->platform, token->text, &builtin)) {
        return (pk_qualified){.type = pk_declare_basic(&parser->types, builtin)};
    }
    const pk_flaw *flaw = unknown_type(parser, token);
    pk_flaw_note(&parser->doubt, flaw);
    return (pk_qualified){.type = pk_declare_flawed(&parser->types, NULL, flaw)};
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
    if (has_parentheses && pk_parser_starts_type(parser, token)) {
        return pk_parse_type_name(parser, type) && pk_parser_expect(parser, ')', "')'");
    }
    if (has_parentheses && pk_token_is_identifier(token) && pk_tokens_peek(&parser->tokens)->kind == ')') {
        flaw = unknown_type(parser, token);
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
