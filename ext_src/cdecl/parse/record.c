/* The bodies of structs and unions. */
#include "cdecl/parse/parser.h"

/* A body as it is read. */
typedef struct body {
    pk_declared *type;
    bool is_public;
    pk_declared_member *tagged; /* the records with a tag that are declared here without a member's name */
    size_t tagged_count;
} body;

bool pk_parser_add_member(pk_parser *parser, pk_declared_record *record, const pk_declared_member *member)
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

/* To Arm's compiler it is the target of `__packed int *p` that is packed, and to GCC the pointer. */
static void doubt_packed_pointer(pk_parser *parser, const pk_specifiers *specifiers, pk_declarator *member)
{
    if (specifiers->attributes.is_packed_by_keyword &&
        pk_declared_innermost(member->declared.type)->kind == PK_DECLARED_POINTER) {
        pk_flaw_note(
            &member->attributes.flaw,
            pk_flaw_new(parser->context, member->place, "'__packed' in front of a pointer is not supported"));
    }
}

static bool parse_field(pk_parser *parser, body *read, const pk_declarator *declarator)
{
    pk_declared_record *record = read->type->record;
    const pk_token *token = &parser->tokens.current;
    pk_declared_member member = {.name = declarator->name,
                                 .place = declarator->place,
                                 .declared = declarator->declared,
                                 .attributes = declarator->attributes};
    if (pk_name_is_qualified(member.name)) {
        pk_flaw_note(&parser->doubt,
                     pk_flaw_new(parser->context, member.place, "Expected a plain name, found '%.*s'",
                                 PK_SLICE_ARGUMENTS(member.name)));
        return pk_parser_refuse(parser, parser->doubt);
    }
    if (pk_tokens_accept(&parser->tokens, ':') && !parse_width(parser, &member)) {
        return false;
    }
    /* Whether a type is complete depends on where it is used, so this cannot wait for the layout pass. */
    if (member.declared.type->kind != PK_DECLARED_OPEN_ARRAY) {
        pk_flaw_note(&member.attributes.flaw,
                     pk_declared_size_flaw(parser->context, member.place, member.declared.type, "A member"));
    }
    bool has_initialiser = token->kind == '=' || token->kind == '{';
    if (has_initialiser && member.declared.type->kind != PK_DECLARED_UNKNOWN) {
        pk_parser_note_cxx(parser);
    }
    record->traits |= has_initialiser || !read->is_public ? PK_TRAIT_NOT_POD : 0;
    /* In C++, a later `sizeof(name)` means the member. */
    const pk_token name = {.kind = PK_TOKEN_WORD, .text = member.name, .place = member.place};
    bool may_hide = parser->scopes.is_cxx && member.name.length > 0;
    return (!may_hide || pk_parser_hide(parser, &name, PK_FIND_TYPE, NULL)) &&
           pk_parser_add_member(parser, record, &member) &&
           (!has_initialiser || pk_parser_skip_initialiser(parser));
}

/* A typedef or a static member, which takes no room. An unknown macro before it may stand for members. */
static bool parse_shared(pk_parser *parser, body *read, const pk_specifiers *specifiers,
                         const pk_declarator *declarator)
{
    pk_parser_note_cxx(parser);
    pk_flaw_note(&read->type->flaw, specifiers->attributes.flaw);
    return specifiers->typedef_place != NULL ? pk_parser_define_typedef(parser, specifiers, declarator)
                                             : pk_parse_variable(parser, specifiers, declarator);
}

/* Not inlined, as its variables would take stack at each level of nested records. */
static PK_NOINLINE bool parse_declarators(pk_parser *parser, body *read, const pk_specifiers *specifiers,
                                          pk_location start)
{
    bool is_typedef = specifiers->typedef_place != NULL;
    do {
        pk_declarator declarator = {.place = parser->tokens.current.place,
                                    .declared = specifiers->base,
                                    .attributes = specifiers->attributes};
        bool ok = (parser->tokens.current.kind == ':' && !is_typedef && !specifiers->is_static) ||
                  pk_parse_declarator(parser, specifiers, is_typedef ? PK_NAME_REQUIRED : PK_NAME_OF_MEMBER,
                                      &declarator);
        doubt_member(parser, specifiers->defined, &declarator);
        if (!ok || declarator.is_method) {
            return ok && pk_parser_skip_method(parser, read->type, specifiers, &declarator);
        }
        doubt_packed_pointer(parser, specifiers, &declarator);
        if (is_typedef || specifiers->is_static) {
            ok = parse_shared(parser, read, specifiers, &declarator);
        } else if (specifiers->has_storage_class || specifiers->is_constexpr ||
                   specifiers->virtual_place != NULL) {
            ok = pk_parser_refuse(
                parser, pk_flaw_new(parser->context, start, "A member cannot have a storage class"));
        } else {
            ok = parse_field(parser, read, &declarator);
        }
        if (!ok) {
            return false;
        }
    } while (pk_tokens_accept(&parser->tokens, ','));
    return pk_parser_expect(parser, ';', "';'");
}

/* Clang applies to an anonymous member the attributes that GCC drops. */
static void doubt_dropped_attributes(pk_parser *parser, pk_declared *outer, const pk_attributes *attributes,
                                     pk_location place)
{
    if ((attributes->is_packed || attributes->alignment > attributes->standard_alignment) &&
        !parser->context->platform->prefers_gcc) {
        pk_flaw_note(
            &outer->flaw,
            pk_flaw_new(parser->context, place,
                        "The compilers of this target disagree on attributes before an anonymous member"));
    }
}

/* A struct, union or enum without a declarator. */
static bool add_nameless(pk_parser *parser, body *read, const pk_specifiers *specifiers, pk_location place)
{
    pk_declared *type = specifiers->base.type;
    pk_declared *outer = read->type;
    if (type->kind == PK_DECLARED_ENUM) {
        /* Without a body, `enum E : NAME;` may be a bit-field of an unknown width. */
        pk_flaw_note(&outer->flaw, specifiers->defined == NULL ? type->flaw : NULL);
        pk_flaw_note(&outer->flaw, specifiers->attributes.flaw);
        return true;
    }
    /* GCC drops the attributes that stand before an anonymous member, but not its _Alignas. */
    const pk_declared_member member = {
        .place = place,
        .declared = specifiers->base,
        .attributes = {.flaw = specifiers->attributes.flaw,
                       .alignment = specifiers->attributes.standard_alignment}};
    if (specifiers->defined == type && type->record->name.length == 0) {
        doubt_dropped_attributes(parser, outer, &specifiers->attributes, place);
        type->record->is_anonymous = true;
        outer->record->traits |= read->is_public ? 0 : PK_TRAIT_NOT_POD;
        return pk_parser_add_member(parser, outer->record, &member);
    }
    read->tagged = pk_grow_scratch(parser->context, read->tagged, read->tagged_count, sizeof(member));
    if (read->tagged != NULL) {
        read->tagged[read->tagged_count++] = member;
    }
    return read->tagged != NULL;
}

/* To C++ these only declare a type. GCC ignores them in C too, but MSVC makes them anonymous members. */
static void doubt_tagged(pk_parser *parser, const body *read)
{
    for (size_t i = 0; i < read->tagged_count; i++) {
        const pk_declared_member *member = &read->tagged[i];
        const pk_declared_record *record = member->declared.type->record;
        bool may_be_macro = pk_is_spelt_like_macro(record->name) && pk_name_may_pack(record->name);
        pk_flaw_note(&read->type->flaw, member->attributes.flaw);
        if (!record->is_named_bare && (!parser->scopes.is_cxx || may_be_macro)) {
            pk_flaw_note(&read->type->flaw, pk_flaw_new(parser->context, member->place,
                                                        "An anonymous member with a tag is not supported"));
        }
    }
}

static bool at_access_label(pk_parser *parser)
{
    const pk_token *token = &parser->tokens.current;
    return (pk_token_is(token, "public") || pk_token_is(token, "private") ||
            pk_token_is(token, "protected")) &&
           pk_tokens_peek(&parser->tokens)->kind == ':';
}

static bool parse_member_declaration(pk_parser *parser, body *read)
{
    const pk_token *token = &parser->tokens.current;
    pk_location start = token->place;
    pk_specifiers specifiers;
    if (pk_parser_at_static_assert(parser)) {
        pk_tokens_advance(&parser->tokens);
        return pk_parser_skip_group(parser);
    }
    if (at_access_label(parser)) {
        pk_parser_note_cxx(parser);
        read->is_public = pk_token_is(token, "public");
        pk_tokens_advance(&parser->tokens);
        return pk_tokens_accept(&parser->tokens, ':');
    }
    if (pk_parser_at_using(parser)) {
        return pk_parse_using(parser);
    }
    if (pk_parser_at_template(parser)) {
        /* It may be a constructor. */
        read->type->record->traits |= PK_TRAIT_NOT_POD;
        return pk_parser_skip_template(parser);
    }
    if (!pk_parse_member_specifiers(parser, &specifiers)) {
        return false;
    }
    if (specifiers.is_friend) {
        pk_parser_note_cxx(parser);
        pk_flaw_note(&read->type->flaw, specifiers.attributes.flaw);
        return pk_parser_skip_function(parser);
    }
    if (specifiers.is_special_method) {
        return pk_parser_skip_method(parser, read->type, &specifiers, NULL);
    }
    if (specifiers.has_tag_keyword && token->kind == ';' && !specifiers.has_storage_class &&
        specifiers.typedef_place == NULL) {
        return add_nameless(parser, read, &specifiers, start);
    }
    if (token->kind == ';' && specifiers.base.type->kind == PK_DECLARED_RECORD &&
        !specifiers.has_tag_keyword) {
        pk_flaw_note(&read->type->flaw, pk_flaw_new(parser->context, start,
                                                    "An anonymous member of a named type is not supported"));
        return true;
    }
    return parse_declarators(parser, read, &specifiers, start);
}

/* MSVC heeds the #pragma pack at the opening brace, and GCC that at the closing one. */
static void pass_brace(pk_parser *parser, pk_declared *type, bool sets_packing)
{
    if (sets_packing) {
        type->record->pack_limit = parser->tokens.current.pack_limit;
        pk_flaw_note(&type->record->packing_guess, parser->tokens.doubts.packing_guess);
    }
    pk_flaw_note(&type->flaw, parser->tokens.doubts.packing);
    pk_tokens_advance(&parser->tokens);
}

bool pk_parse_record_body(pk_parser *parser, pk_declared *type, bool is_public)
{
    const pk_token *token = &parser->tokens.current;
    pk_declared_record *record = type->record;
    body read = {.type = type, .is_public = is_public};
    unsigned nesting = parser->nesting;
    bool is_microsoft = parser->context->platform->is_microsoft;
    uint8_t opening_limit = token->pack_limit;
    pass_brace(parser, type, is_microsoft);
    while (token->kind != '}') {
        parser->doubt = NULL;
        if (token->kind == PK_TOKEN_END) {
            return pk_parser_unexpected(parser, "a member or '}'");
        }
        if (!pk_tokens_accept(&parser->tokens, ';') && !parse_member_declaration(parser, &read) &&
            !pk_parser_abandon_body(parser, type, nesting)) {
            return false;
        }
    }
    if (token->pack_limit != opening_limit && !is_microsoft && !parser->context->platform->prefers_gcc) {
        pk_flaw_note(
            &type->flaw,
            pk_flaw_new(
                parser->context, token->place,
                "The compilers of this target disagree on a #pragma pack that changes within a record"));
    }
    pass_brace(parser, type, !is_microsoft);
    if (!pk_parse_gnu_attributes(parser, &record->attributes)) {
        return false;
    }
    record->endian = record->attributes.has_order ? record->attributes.order : parser->endian;
    doubt_tagged(parser, &read);
    return pk_parser_finish_class(parser, type);
}
