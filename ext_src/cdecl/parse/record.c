/* The bodies of structs and unions. */
#include "cdecl/parse/parser.h"

static bool add_member(pk_parser *parser, pk_declared_record *record, const pk_declared_member *member)
{
    record->members =
        pk_grow_scratch(parser->context, record->members, record->member_count, sizeof(*record->members));
    if (record->members == NULL) {
        return false;
    }
    record->members[record->member_count++] = *member;
    return true;
}

static bool parse_width(pk_parser *parser, pk_declared_member *member)
{
    pk_location place = parser->tokens.current.place;
    pk_constant width;
    if (!pk_parse_constant(parser, &width, &member->attributes.flaw) ||
        !pk_parse_attributes(parser, &member->attributes)) {
        return false;
    }
    member->is_bit_field = true;
    member->width = width.bits;
    if (pk_constant_is_negative(width)) {
        pk_flaw_note(&member->attributes.flaw,
                     pk_flaw_new(parser->context, place, "A bit-field cannot have a negative width"));
    }
    if (member->attributes.mode_size != 0) {
        pk_flaw_note(&member->attributes.flaw,
                     pk_flaw_new(parser->context, place, "Attribute 'mode' is not supported on a bit-field"));
    }
    return true;
}

/* In `struct {...} PACKED;` the last word is a member to C, and almost surely a macro to its author. */
static void doubt_member(pk_parser *parser, pk_declared *defined, const pk_declarator *member)
{
    if (defined != NULL && pk_is_spelt_like_macro(member->name) &&
        (pk_token_is_identifier(&parser->tokens.current) || pk_name_mentions(member->name, "packed") ||
         pk_name_mentions(member->name, "aligned"))) {
        pk_flaw_note(&defined->flaw, pk_parser_unknown_macro(parser, member->place, member->name));
    }
}

static bool parse_member(pk_parser *parser, const pk_specifiers *specifiers, pk_declared_record *record)
{
    pk_declarator declarator = {.place = parser->tokens.current.place,
                                .declared = specifiers->base,
                                .attributes = specifiers->attributes};
    bool ok = parser->tokens.current.kind == ':' ||
              pk_parse_declarator(parser, specifiers, PK_NAME_REQUIRED, &declarator);
    doubt_member(parser, specifiers->defined, &declarator);
    pk_declared_member member = {.name = declarator.name,
                                 .place = declarator.place,
                                 .declared = declarator.declared,
                                 .attributes = declarator.attributes};
    if (!ok || (pk_tokens_accept(&parser->tokens, ':') && !parse_width(parser, &member))) {
        return false;
    }
    /* Whether a type is complete depends on where it is used, so this cannot wait for the layout pass. */
    if (member.declared.type->kind != PK_DECLARED_OPEN_ARRAY) {
        pk_flaw_note(&member.attributes.flaw,
                     pk_declared_size_flaw(parser->context, member.place, member.declared.type, "A member"));
    }
    return add_member(parser, record, &member);
}

/* A struct, union or enum without a declarator. */
static bool add_nameless(pk_parser *parser, const pk_specifiers *specifiers, pk_location place,
                         pk_declared *outer)
{
    pk_declared *type = specifiers->base.type;
    if (type->kind == PK_DECLARED_ENUM) {
        /* Without a body, `enum E : NAME;` may be a bit-field of an unknown width. */
        pk_flaw_note(&outer->flaw, specifiers->defined == NULL ? type->flaw : NULL);
        return true;
    }
    if (specifiers->defined != type || type->record->name.length > 0) {
        /* GCC ignores it, unless -fms-extensions makes it a member. */
        pk_flaw_note(&outer->flaw,
                     pk_flaw_new(parser->context, place, "An anonymous member with a tag is not supported"));
        return true;
    }
    /* GCC drops the attributes that stand before an anonymous member, but not its _Alignas. */
    const pk_declared_member member = {
        .place = place,
        .declared = specifiers->base,
        .attributes = {.flaw = specifiers->attributes.flaw,
                       .alignment = specifiers->attributes.standard_alignment}};
    type->record->is_anonymous = true;
    return add_member(parser, outer->record, &member);
}

static bool parse_member_declaration(pk_parser *parser, pk_declared *type)
{
    const pk_token *token = &parser->tokens.current;
    pk_location start = token->place;
    pk_specifiers specifiers;
    if (token->keyword == PK_KEYWORD_STATIC_ASSERT && pk_tokens_peek(&parser->tokens)->kind == '(') {
        pk_tokens_advance(&parser->tokens);
        return pk_parser_skip_group(parser);
    }
    if (!pk_parse_inner_specifiers(parser, &specifiers)) {
        return false;
    }
    if (specifiers.has_storage_class) {
        return pk_parser_refuse(parser,
                                pk_flaw_new(parser->context, start, "A member cannot have a storage class"));
    }
    if (specifiers.has_tag_keyword && token->kind == ';') {
        return add_nameless(parser, &specifiers, start, type);
    }
    do {
        if (!parse_member(parser, &specifiers, type->record)) {
            return false;
        }
    } while (pk_tokens_accept(&parser->tokens, ','));
    return pk_parser_expect(parser, ';', "';'");
}

bool pk_parse_record_body(pk_parser *parser, pk_declared *type)
{
    const pk_token *token = &parser->tokens.current;
    pk_declared_record *record = type->record;
    unsigned nesting = parser->nesting;
    while (token->kind != '}') {
        parser->doubt = NULL;
        if (token->kind == PK_TOKEN_END) {
            return pk_parser_unexpected(parser, "a member or '}'");
        }
        if (!pk_tokens_accept(&parser->tokens, ';') && !parse_member_declaration(parser, type) &&
            !pk_parser_abandon_body(parser, type, nesting)) {
            return false;
        }
    }
    record->pack_limit = token->pack_limit;
    pk_tokens_advance(&parser->tokens);
    if (!pk_parse_attributes(parser, &record->attributes)) {
        return false;
    }
    record->endian = record->attributes.has_order ? record->attributes.order : parser->endian;
    return true;
}
