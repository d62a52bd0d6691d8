/* Structs and unions. */
#include "cdecl/parser.h"

static bool refuse_bit_field(pk_parser *parser)
{
    pk_fail(parser->context, parser->tokens.current.place, "Bit-fields are not supported");
    return false;
}

static bool parse_member(pk_parser *parser, const pk_specifiers *specifiers, pk_declared_record *record)
{
    pk_declarator declarator;
    if (parser->tokens.current.kind != ':' &&
        !pk_parse_declarator(parser, specifiers, PK_NAME_REQUIRED, &declarator)) {
        return false;
    }
    if (parser->tokens.current.kind == ':') {
        return refuse_bit_field(parser);
    }
    const pk_declared *type = declarator.declared.type;
    if (type->kind == PK_DECLARED_OPEN_ARRAY) {
        pk_fail(parser->context, declarator.place, "Flexible array members are not supported");
        return false;
    }
    if (!pk_declared_require_size(parser->context, declarator.place, type, "A member")) {
        return false;
    }
    record->members =
        pk_grow_scratch(parser->context, record->members, record->member_count, sizeof(*record->members));
    if (record->members == NULL) {
        return false;
    }
    record->members[record->member_count++] = (pk_declared_member){.name = declarator.name,
                                                                   .place = declarator.place,
                                                                   .type = type,
                                                                   .attributes = declarator.attributes};
    return true;
}

static bool parse_member_declaration(pk_parser *parser, pk_declared_record *record)
{
    pk_specifiers specifiers;
    pk_parser_skip_extensions(parser);
    pk_place start = parser->tokens.current.place;
    if (!pk_parse_inner_specifiers(parser, &specifiers)) {
        return false;
    }
    if (specifiers.has_record_keyword && parser->tokens.current.kind == ';') {
        pk_fail(parser->context, start, "Anonymous members are not supported");
        return false;
    }
    do {
        if (!parse_member(parser, &specifiers, record)) {
            return false;
        }
    } while (pk_tokens_accept(&parser->tokens, ','));
    return pk_tokens_expect(&parser->tokens, ';', "';'");
}

/* Reads from the '{' to the last attribute after the '}'. */
static bool parse_definition(pk_parser *parser, pk_declared *type)
{
    pk_declared_record *record = type->record;
    if (parser->in_parameters) {
        pk_fail(parser->context, type->place, "Definitions in a parameter list are not supported");
        return false;
    }
    if (record->state != PK_RECORD_MENTIONED) {
        pk_fail(parser->context, type->place, "'%s %.*s' is defined twice", pk_record_keyword(record),
                PK_SLICE_ARGUMENTS(record->name));
        return false;
    }
    if (!pk_parser_enter(parser)) {
        return false;
    }
    record->state = PK_RECORD_OPEN;
    record->endian = parser->endian;
    pk_tokens_advance(&parser->tokens);
    while (!pk_tokens_accept(&parser->tokens, '}')) {
        if (parser->tokens.current.kind == PK_TOKEN_END) {
            pk_tokens_unexpected(&parser->tokens, "a member or '}'");
            return false;
        }
        if (!pk_tokens_accept(&parser->tokens, ';') && !parse_member_declaration(parser, record)) {
            return false;
        }
    }
    pk_parser_leave(parser);
    if (!pk_parse_attributes(parser, &record->attributes)) {
        return false;
    }
    pk_declare_record_defined(&parser->types, type);
    parser->last_record = type;
    return true;
}

/* Reads a tag, and returns the record that it names from now on. */
static pk_declared *parse_tag(pk_parser *parser, bool is_union)
{
    pk_slice tag = parser->tokens.current.text;
    pk_declared *type = pk_map_find(&parser->types.tags, tag);
    if (type != NULL && type->record->is_union != is_union) {
        pk_fail(parser->context, parser->tokens.current.place, "'%.*s' was declared as a %s",
                PK_SLICE_ARGUMENTS(tag), pk_record_keyword(type->record));
        return NULL;
    }
    pk_tokens_advance(&parser->tokens);
    if (type != NULL) {
        return type;
    }
    type = pk_declare_record(&parser->types, tag, is_union);
    /* A tag that first appears in a parameter list means nothing outside it. */
    if (type == NULL || parser->in_parameters) {
        return type;
    }
    return pk_map_add(parser->context, &parser->types.tags, tag, type) ? type : NULL;
}

pk_declared *pk_parse_record(pk_parser *parser)
{
    const pk_token *token = &parser->tokens.current;
    bool is_union = token->keyword == PK_KEYWORD_UNION;
    pk_place start = token->place;
    pk_attributes attributes = {0};
    pk_tokens_advance(&parser->tokens);
    if (!pk_parse_attributes(parser, &attributes)) {
        return NULL;
    }

    pk_declared *type = NULL;
    if (pk_token_is_identifier(token)) {
        type = parse_tag(parser, is_union);
    } else if (token->kind == '{') {
        type = pk_declare_record(&parser->types, pk_slice_of(""), is_union);
    } else {
        pk_tokens_unexpected(&parser->tokens, "a tag or '{'");
    }
    /* As in GCC, attributes count only on the definition. */
    if (type == NULL || token->kind != '{') {
        return type;
    }
    type->place = start;
    type->record->attributes = attributes;
    return parse_definition(parser, type) ? type : NULL;
}
