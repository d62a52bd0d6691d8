/* Where C++ lays out a record in another way than C: a base, and no members at all. */
#include "cdecl/layout.h"
#include "cdecl/parse/parser.h"
#include "cdecl/placement.h"

/* Each derived record lists the fields of its base again. */
#define MAX_INHERITED_FIELDS ((size_t)1 << 20)

static pk_declared *padding_type(pk_parser *parser)
{
    return pk_declare_basic(&parser->types, (pk_basic){.kind = PK_DECLARED_NUMBER, .number = PK_UINT8});
}

/* In C++ an empty record has one byte. */
static bool pad_empty(pk_parser *parser, pk_declared *type)
{
    const pk_declared_member padding = {
        .place = type->place, .declared.type = padding_type(parser), .is_bit_field = true, .width = 8};
    return padding.declared.type != NULL && pk_parser_add_member(parser, type->record, &padding);
}

static bool finish_empty(pk_parser *parser, pk_declared *type)
{
    type->record->is_empty = true;
    type->record->traits |= PK_TRAIT_HAS_EMPTY;
    if (parser->scopes.is_cxx) {
        return pad_empty(parser, type);
    }
    parser->empty_records = (pk_declared **)pk_grow_scratch(parser->context, (void *)parser->empty_records,
                                                            parser->empty_record_count, sizeof(void *));
    if (parser->empty_records == NULL) {
        return false;
    }
    parser->empty_records[parser->empty_record_count++] = type;
    /* Types are laid out in the order of their declaration, so this one must precede the record. */
    return padding_type(parser) != NULL;
}

void pk_parser_note_cxx(pk_parser *parser)
{
    /* A macro's value, or a parameter, proves nothing about the declarations. */
    if (parser->scopes.is_cxx || parser->is_local) {
        return;
    }
    parser->scopes.is_cxx = true;
    for (size_t i = 0; i < parser->empty_record_count && !parser->context->failed; i++) {
        pk_declared *type = parser->empty_records[i];
        if (type->record->extent.alignment == 0) {
            (void)pad_empty(parser, type);
        } else {
            pk_flaw_note(&type->flaw,
                         pk_flaw_new(parser->context, type->place,
                                     "This empty record was measured before the source proved to be C++"));
        }
    }
}

static void refuse(pk_parser *parser, pk_declared *type, pk_location place, const char *what)
{
    pk_flaw_note(&type->flaw, pk_flaw_new(parser->context, place, "%s is not supported", what));
}

static bool at_base_modifier(const pk_token *token)
{
    return pk_token_is(token, "public") || pk_token_is(token, "protected") || pk_token_is(token, "private") ||
           pk_token_is(token, "virtual");
}

static size_t count_bases(const pk_declared_record *record)
{
    size_t count = 0;
    for (; record->base != NULL; record = record->base->record) {
        count++;
    }
    return count;
}

static bool inherit(pk_parser *parser, pk_declared *type, pk_location place, pk_declared *base)
{
    pk_declared_record *record = type->record;
    pk_flaw_note(&type->flaw, pk_declared_size_flaw(parser->context, place, base, "A base"));
    if (base->kind != PK_DECLARED_RECORD || base->record->is_union || record->is_union ||
        base->record->state != PK_RECORD_DEFINED) {
        refuse(parser, type, place, "A base of anything but a struct or a class");
        return true;
    }
    parser->inherited_fields += base->record->field_count;
    if (count_bases(base->record) == PK_SCOPE_MAX_BASES) {
        pk_flaw_note(&type->flaw,
                     pk_flaw_new(parser->context, place, "Bases nest deeper than the limit of %d levels",
                                 PK_SCOPE_MAX_BASES));
        return true;
    }
    if (parser->inherited_fields > MAX_INHERITED_FIELDS) {
        pk_fail(parser->context, place, "Records inherit more than the limit of %zu members in all",
                MAX_INHERITED_FIELDS);
        return false;
    }
    record->base = base;
    record->scope->base = base->record->scope;
    record->traits |= base->record->traits | PK_TRAIT_NOT_POD;
    const pk_declared_member member = {.place = place, .declared.type = base};
    return base->record->is_empty || pk_parser_add_member(parser, record, &member);
}

bool pk_parse_base_clause(pk_parser *parser, pk_declared *type)
{
    pk_tokens *tokens = &parser->tokens;
    const pk_token *token = &tokens->current;
    if (!pk_tokens_accept(tokens, ':')) {
        return true;
    }
    for (; at_base_modifier(token); pk_tokens_advance(tokens)) {
        if (pk_token_is(token, "virtual")) {
            refuse(parser, type, token->place, "A virtual base");
        }
    }
    pk_location place = token->place;
    pk_qualified base;
    unsigned nesting = parser->nesting;
    if (!pk_token_is_identifier(token)) {
        return pk_parser_unexpected(parser, "the name of a base");
    }
    if (!pk_parse_named_type(parser, &base)) {
        pk_flaw_note(&type->flaw, parser->fault);
        parser->nesting = nesting;
        parser->is_local = false;
    } else if (!inherit(parser, type, place, base.type)) {
        return false;
    } else if (base.alignment != 0) {
        refuse(parser, type, place, "A base from an aligned typedef");
    }
    if (token->kind != '{') {
        refuse(parser, type, token->place, token->kind == ',' ? "More than one base" : "This list of bases");
    }
    while (token->kind != '{' && token->kind != ';' && token->kind != PK_TOKEN_END) {
        pk_tokens_advance(tokens);
    }
    return token->kind == '{' || pk_parser_unexpected(parser, "'{'");
}

/* Where the last member of a record ends. */
static size_t data_size(const pk_declared_record *record)
{
    while (record->member_count == 1 && record->base != NULL && !record->base->record->is_empty) {
        record = record->base->record;
    }
    const pk_declared_member *last = &record->members[record->member_count - 1];
    return (last->bit_position + (last->is_bit_field ? last->width : 8 * pk_extent_of(last->declared).size) +
            7) /
           8;
}

/* Outside Windows, members may go into the padding at the end of a base that is not plain old data. */
static bool may_fill_padding(pk_parser *parser, pk_declared *type, pk_extent base)
{
    const pk_declared_record *record = type->record;
    size_t end = data_size(record->base->record);
    if ((record->base->record->traits & PK_TRAIT_NOT_POD) == 0 || end == base.size) {
        return false;
    }
    if (record->pack_limit != 0 || record->member_count == 1) {
        return record->pack_limit != 0;
    }
    const pk_declared_member *first = &record->members[1];
    if (first->is_bit_field || first->attributes.is_packed ||
        first->declared.type->kind == PK_DECLARED_OPEN_ARRAY) {
        return true;
    }
    (void)pk_layout_measure(&parser->types, first->place, first->declared, &type->flaw);
    if (type->flaw != NULL || parser->context->failed) {
        return false;
    }
    size_t alignment = pk_member_extent_of(parser->context->platform, first->declared).alignment;
    return (end + alignment - 1) / alignment * alignment < base.size;
}

static void check_base(pk_parser *parser, pk_declared *type, unsigned member_traits)
{
    const pk_declared_record *record = type->record;
    const pk_declared_record *base = record->base->record;
    bool is_microsoft = parser->context->platform->is_microsoft;
    pk_extent extent =
        pk_layout_measure(&parser->types, type->place, (pk_qualified){.type = record->base}, &type->flaw);
    if (type->flaw != NULL || parser->context->failed) {
        return;
    }
    if ((base->traits & PK_TRAIT_ALIGNED) != 0 &&
        (is_microsoft || base->is_empty || record->pack_limit != 0)) {
        refuse(parser, type, type->place, "A base with an explicit alignment");
    } else if ((base->traits & member_traits & PK_TRAIT_HAS_EMPTY) != 0) {
        refuse(parser, type, type->place, "An empty record both in the base and among the members");
    } else if (record->attributes.is_packed && extent.alignment > 1) {
        refuse(parser, type, type->place, "Attribute 'packed' on a record whose base is not packed");
    } else if (!base->is_empty && extent.size == 0) {
        refuse(parser, type, type->place, "A base of 0 bytes");
    } else if (!base->is_empty && !is_microsoft && may_fill_padding(parser, type, extent)) {
        refuse(parser, type, type->place,
               "A member that compilers may put into the padding of a base that is not plain old data");
    }
}

/* GCC does not pack a member that is not plain old data, and clang does. */
static void check_packed(pk_parser *parser, pk_declared *type, const pk_declared_member *member)
{
    const pk_declared_record *inner = pk_declared_innermost(member->declared.type)->record;
    if (type->record->attributes.is_packed && (inner->traits & PK_TRAIT_NOT_POD) != 0 &&
        member->declared.type->kind != PK_DECLARED_OPEN_ARRAY &&
        pk_layout_measure(&parser->types, member->place, member->declared, &type->flaw).alignment > 1) {
        refuse(parser, type, member->place, "Attribute 'packed' around a member that is not plain old data");
    }
}

bool pk_parser_finish_class(pk_parser *parser, pk_declared *type)
{
    pk_declared_record *record = type->record;
    unsigned member_traits = record->attributes.alignment != 0 ? PK_TRAIT_ALIGNED : 0;
    for (size_t i = 0; i < record->member_count; i++) {
        const pk_declared_member *member = &record->members[i];
        const pk_declared_record *inner = pk_declared_innermost(member->declared.type)->record;
        bool is_flattened = inner != NULL && member->name.length == 0 && !member->is_bit_field;
        record->field_count += is_flattened ? inner->field_count : 1;
        if (is_flattened && inner->flattening >= record->flattening) {
            record->flattening = inner->flattening + 1;
        }
        member_traits |=
            member->attributes.alignment != 0 || member->declared.alignment != 0 ? PK_TRAIT_ALIGNED : 0;
        if (inner != NULL && !(is_flattened && member->declared.type == record->base)) {
            member_traits |= inner->traits;
            check_packed(parser, type, member);
        }
    }
    record->traits |= member_traits;
    if (record->flattening > PK_PARSER_MAX_NESTING) {
        pk_fail(parser->context, type->place, "Source nests deeper than the limit of %d levels",
                PK_PARSER_MAX_NESTING);
    } else if (record->base != NULL) {
        check_base(parser, type, member_traits);
    }
    return !parser->context->failed && (record->member_count > 0 || finish_empty(parser, type));
}
