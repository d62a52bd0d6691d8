/* What structs, unions and enums share: a tag, and at most one definition. */
#include "cdecl/parse/parser.h"

/* Whether the current name is an unexpanded macro, as in `struct PACKED S {` or `struct ALIGN(8) S {`. */
static bool is_macro_before_tag(pk_parser *parser, const pk_token *name)
{
    const pk_token *token = &parser->tokens.current;
    if (token->kind == '(') {
        return pk_is_spelt_like_macro(name->text) && pk_tokens_peek(&parser->tokens)->kind != '*' &&
               pk_symbol_find(&parser->types, PK_NAMES_TAG, name->text) == NULL;
    }
    if (token->kind == '{') {
        return pk_slice_is(name->text, "PACKED");
    }
    return pk_token_is_identifier(token) && pk_tokens_peek(&parser->tokens)->kind == '{';
}

/* Reads attributes and the tag, which stays empty if there is none. */
static bool parse_head(pk_parser *parser, pk_attributes *attributes, pk_token *tag)
{
    const pk_token *token = &parser->tokens.current;
    while (pk_parse_attributes(parser, attributes)) {
        *tag = *token;
        if (!pk_token_is_identifier(token)) {
            tag->text.length = 0;
            return token->kind == '{' || token->kind == ':' || pk_parser_unexpected(parser, "a tag or '{'");
        }
        pk_tokens_advance(&parser->tokens);
        if (!is_macro_before_tag(parser, tag)) {
            return true;
        }
        pk_flaw_note(&attributes->flaw, pk_parser_unknown_macro(parser, tag->place, tag->text));
        if (token->kind == '(' && !pk_parser_skip_group(parser)) {
            return false;
        }
    }
    return false;
}

static const char *keyword_text(pk_keyword keyword)
{
    if (keyword == PK_KEYWORD_ENUM) {
        return "enum";
    }
    return keyword == PK_KEYWORD_UNION ? "union" : "struct";
}

/* Returns the type that a tag names from now on. */
static pk_declared *declare_tag(pk_parser *parser, pk_keyword keyword, const pk_token *tag)
{
    const pk_symbol *known =
        tag->text.length == 0 ? NULL : pk_symbol_find(&parser->types, PK_NAMES_TAG, tag->text);
    if (known != NULL) {
        const char *declared_as = known->meaning.type->record->keyword;
        if (strcmp(declared_as, keyword_text(keyword)) == 0) {
            return known->meaning.type;
        }
        pk_fail(parser->context, tag->place, "'%.*s' was declared as %s %s", PK_SLICE_ARGUMENTS(tag->text),
                declared_as[0] == 'e' ? "an" : "a", declared_as);
        return NULL;
    }
    pk_declared *type =
        pk_declare_tagged(&parser->types, keyword == PK_KEYWORD_ENUM ? PK_DECLARED_ENUM : PK_DECLARED_RECORD,
                          keyword_text(keyword), tag->text);
    /* A tag that first appears in a parameter list means nothing outside it. */
    if (type == NULL || tag->text.length == 0 || parser->is_local) {
        return type;
    }
    const pk_symbol symbol = {.space = PK_NAMES_TAG, .name = tag->text, .meaning.type = type};
    return pk_symbol_add(&parser->types, symbol) ? type : NULL;
}

static bool parse_definition(pk_parser *parser, pk_declared *type)
{
    pk_declared_record *record = type->record;
    const pk_flaw *outer_doubt = parser->doubt;
    if (!pk_parser_enter(parser)) {
        return false;
    }
    record->state = PK_RECORD_OPEN;
    pk_tokens_advance(&parser->tokens);
    if (!(type->kind == PK_DECLARED_ENUM ? pk_parse_enum_body(parser, type)
                                         : pk_parse_record_body(parser, type))) {
        return pk_parser_give_up(parser);
    }
    pk_parser_leave(parser);
    parser->doubt = outer_doubt;
    pk_flaw_note(&type->flaw, record->attributes.flaw);
    pk_flaw_note(&type->flaw, record->attributes.alignment_conflict);
    pk_declare_defined(&parser->types, type);
    if (parser->nesting == 0 && type->kind == PK_DECLARED_RECORD) {
        parser->last_record = (pk_qualified){.type = type};
    }
    return true;
}

bool pk_parse_tagged(pk_parser *parser, pk_specifiers *specifiers)
{
    const pk_token *token = &parser->tokens.current;
    pk_keyword keyword = token->keyword;
    pk_location start = token->place;
    pk_attributes attributes = {.flaw = parser->packing.prefix};
    pk_token tag;
    specifiers->has_tag_keyword = true;
    parser->packing.prefix = NULL;
    pk_tokens_advance(&parser->tokens);
    if (!parse_head(parser, &attributes, &tag)) {
        return false;
    }
    pk_declared *type = declare_tag(parser, keyword, &tag);
    specifiers->base.type = type;
    if (type == NULL || (keyword == PK_KEYWORD_ENUM && !pk_parse_enum_base(parser, type))) {
        return false;
    }
    /* As in GCC, attributes count only on the definition. */
    if (token->kind != '{') {
        return tag.text.length > 0 || pk_parser_unexpected(parser, "a tag or '{'");
    }
    if (parser->is_local) {
        return pk_parser_refuse(
            parser, pk_flaw_new(parser->context, start, "Definitions in a parameter list are not supported"));
    }
    if (type->record->state != PK_RECORD_MENTIONED) {
        pk_fail(parser->context, start, "'%s %.*s' is defined twice", type->record->keyword,
                PK_SLICE_ARGUMENTS(tag.text));
        return false;
    }
    if (keyword != PK_KEYWORD_ENUM) {
        pk_flaw_note(&attributes.flaw, pk_parser_packing_flaw(parser));
    }
    type->place = start;
    type->record->attributes = attributes;
    specifiers->defined = type;
    return parse_definition(parser, type);
}
