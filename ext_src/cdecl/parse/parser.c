/* Declarations at file scope, and in namespaces. */
#include "cdecl/parse/parser.h"

static bool is_function(const pk_declarator *declarator)
{
    return declarator->declared.type->kind == PK_DECLARED_FUNCTION;
}

/* In `struct S {...} PACKED;` the last word is a variable to C, and almost surely a macro to its author. */
static void doubt_variable(pk_parser *parser, const pk_declaration *read)
{
    const pk_declarator *variable = &read->declarator;
    pk_declared *defined = read->specifiers.defined;
    if (defined != NULL && !read->specifiers.has_storage_class && parser->tokens.current.kind != '=' &&
        (variable->declared.type == defined || is_function(variable)) &&
        (pk_is_spelt_like_macro(variable->name) || pk_name_mentions(variable->name, "packed"))) {
        pk_flaw_note(&defined->flaw, pk_parser_unknown_macro(parser, variable->place, variable->name));
    }
}

/* In `strcut S {...};` the braces are no initialiser. */
static bool may_have_braces(const pk_parser *parser, const pk_specifiers *specifiers)
{
    if (specifiers->has_tag_keyword) {
        return parser->scopes.is_cxx && specifiers->defined != NULL;
    }
    return specifiers->base.type->kind != PK_DECLARED_UNKNOWN || specifiers->has_storage_class ||
           specifiers->is_constexpr || specifiers->base.qualifiers != 0;
}

static bool parse_object(pk_parser *parser, const pk_declaration *read)
{
    pk_symbol *tag =
        pk_scope_find_own(&parser->scopes, parser->scopes.current, PK_FIND_TAG, read->declarator.name);
    if (tag != NULL) {
        tag->is_hidden = true;
    }
    doubt_variable(parser, read);
    if (is_function(&read->declarator) && !pk_parser_define_function(parser, &read->declarator)) {
        return false;
    }
    bool is_body = parser->tokens.current.kind == '{' &&
                   (is_function(&read->declarator) || !may_have_braces(parser, &read->specifiers));
    return is_body || pk_parse_variable(parser, &read->specifiers, &read->declarator);
}

static bool parse_declarators(pk_parser *parser, pk_declaration *read)
{
    const pk_token *token = &parser->tokens.current;
    do {
        /* Unlike a member, a declarator at file scope may have attributes after its comma. */
        pk_specifiers own = read->specifiers;
        if (!pk_parse_attributes(parser, &own.attributes) ||
            !pk_parse_declarator(parser, &own, PK_NAME_REQUIRED, &read->declarator)) {
            return false;
        }
        if (own.defined != NULL) {
            pk_parser_note_record_suffix(parser, read->declarator.name);
        }
        if (own.typedef_place == NULL) {
            if (!parse_object(parser, read)) {
                return false;
            }
            if (token->kind == '{' && is_function(&read->declarator)) {
                return pk_parser_skip_group(parser);
            }
        } else if ((token->kind == ',' || token->kind == ';') &&
                   !pk_parser_define_typedef(parser, &own, &read->declarator)) {
            return false;
        }
        read->follows_comma |= token->kind == ',';
    } while (pk_tokens_accept(&parser->tokens, ','));
    return pk_parser_expect(parser, ';', "';'");
}

static bool end_without_declarator(pk_parser *parser, const pk_specifiers *specifiers)
{
    pk_declared *defined = specifiers->defined;
    if (defined != NULL && specifiers->attributes.alignment != 0) {
        pk_declared_record *record = defined->record;
        record->ignored_alignment = specifiers->attributes.alignment;
        record->alignment_guess = pk_flaw_new(
            parser->context, defined->place,
            "An alignment in front of a definition is ignored, as in GCC; put it behind '%s', or delete it",
            record->keyword);
        pk_warn(parser->context, record->alignment_guess);
    }
    return pk_parser_expect(parser, ';', "';'");
}

static bool parse_declaration(pk_parser *parser, pk_declaration *read)
{
    const pk_token *token = &parser->tokens.current;
    if (pk_parser_at_block(parser)) {
        return pk_parse_block(parser);
    }
    if (pk_parser_at_using(parser)) {
        return pk_parse_using(parser);
    }
    if (pk_parser_at_template(parser)) {
        return pk_parser_skip_template(parser);
    }
    if (pk_parser_at_static_assert(parser)) {
        pk_tokens_advance(&parser->tokens);
        return pk_parser_skip_group(parser);
    }
    if (!pk_parse_specifiers(parser, &read->specifiers)) {
        return false;
    }
    if (read->specifiers.has_tag_keyword && !pk_token_is_identifier(token) && token->kind != '*' &&
        token->kind != '&' && token->kind != '(') {
        return end_without_declarator(parser, &read->specifiers);
    }
    return parse_declarators(parser, read);
}

/* Whole declarations that an undecidable #if has dropped concern none but the last record. */
static void start_declaration(pk_parser *parser)
{
    pk_tokens *tokens = &parser->tokens;
    if (tokens->doubts.gap_has_body) {
        pk_parser_flaw_last_record(parser, tokens->doubts.gap);
    }
    tokens->doubts.gap = NULL;
    tokens->passed_doubt = NULL;
    parser->doubt = NULL;
    parser->packing.suspect.text.length = 0;
}

static bool parse_declarations(pk_parser *parser)
{
    const pk_token *token = &parser->tokens.current;
    for (start_declaration(parser); token->kind != PK_TOKEN_END; start_declaration(parser)) {
        pk_declaration read = {.first = *token};
        if (pk_tokens_accept(&parser->tokens, ';') || pk_parse_packing_macro(parser)) {
            continue;
        }
        if (parse_declaration(parser, &read)) {
            parser->packing.prefix = NULL;
            parser->packing.neighbour.length = 0;
        } else if (!pk_parser_recover(parser, &read)) {
            return false;
        }
    }
    return !parser->context->failed;
}

bool pk_parse_source(pk_parser *parser, pk_context *context, pk_endian endian)
{
    *parser = (pk_parser){.context = context, .types = {.context = context}, .endian = endian};
    parser->scopes.types = &parser->types;
    parser->scopes.current = &parser->scopes.file;
    pk_tokens_start(&parser->tokens, context, endian);
    return parse_declarations(parser) && pk_parser_evaluate_macros(parser);
}
