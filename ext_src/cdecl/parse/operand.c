/*
 * The expressions that constants ask the size or the offset of: string literals, and paths to members from a
 * null pointer, as in `((struct S *)0)->name[1]`. Any other gives a flaw, and is passed with its parentheses.
 */
#include "cdecl/layout.h"
#include "cdecl/literal.h"
#include "cdecl/parse/parser.h"
#include "core/size.h"

typedef struct operand {
    pk_declared *type; /* NULL once there is a flaw */
    const pk_flaw *flaw;
    bool is_object;
    bool has_address;
    size_t address; /* where an object lies, or else where a pointer points */
} operand;

typedef struct field {
    const pk_declared_member *member;
    size_t offset;
} field;

static bool parse_unary(pk_parser *parser, operand *read);

static void spoil(pk_parser *parser, operand *read, const pk_flaw *flaw)
{
    read->type = NULL;
    pk_flaw_note(&read->flaw, flaw);
    pk_flaw_note(&parser->doubt, flaw);
}

static void refuse(pk_parser *parser, operand *read, const char *reason)
{
    if (read->flaw == NULL) {
        spoil(parser, read, pk_flaw_new(parser->context, parser->tokens.current.place, "%s", reason));
    }
}

static void refuse_expression(pk_parser *parser, operand *read)
{
    refuse(parser, read, "The type of an expression is not supported, but for a string or a member");
}

/* Lays out the operand's type. Returns false if it has none, or no size. */
static bool measure(pk_parser *parser, operand *read, size_t *size)
{
    if (read->type == NULL) {
        return false;
    }
    const pk_flaw *flaw = NULL;
    pk_qualified type = {.type = read->type};
    *size = pk_layout_measure(&parser->types, parser->tokens.current.place, type, &flaw).size;
    if (flaw != NULL || parser->context->failed) {
        spoil(parser, read, flaw);
    }
    return read->type != NULL;
}

/* By a table, as a source may ask for each of very many members. */
static bool list_fields(pk_context *context, pk_map *fields, const pk_declared_record *record, size_t base)
{
    field *listed = pk_allocate_scratch(context, record->member_count + 1, sizeof(*listed));
    bool ok = listed != NULL && pk_check_stack(context, NULL);
    for (size_t i = 0; ok && i < record->member_count; i++) {
        const pk_declared_member *member = &record->members[i];
        listed[i] = (field){member, base + member->bit_position / 8};
        if (member->name.length > 0) {
            ok = pk_map_add(context, fields, member->name, &listed[i]);
        } else if (!member->is_bit_field) {
            ok = list_fields(context, fields, member->declared.type->record, listed[i].offset);
        }
    }
    return ok;
}

static void advance_address(pk_parser *parser, operand *read, size_t count, size_t size)
{
    size_t distance;
    size_t largest = parser->context->platform->pointer_size == sizeof(uint32_t) ? UINT32_MAX : PK_MAX_SIZE;
    read->has_address = read->has_address && pk_size_multiply(count, size, &distance) &&
                        pk_size_add(read->address, distance, &read->address) && read->address <= largest;
}

static void select_member(pk_parser *parser, operand *read, const pk_token *name)
{
    size_t size;
    if (!measure(parser, read, &size)) {
        return;
    }
    pk_declared_record *record = read->type->kind == PK_DECLARED_RECORD ? read->type->record : NULL;
    if (record != NULL && record->fields.count == 0) {
        (void)list_fields(parser->context, &record->fields, record, 0);
    }
    const field *found = record != NULL ? pk_map_find(&record->fields, name->text) : NULL;
    if (found == NULL || found->member->is_bit_field) {
        spoil(parser, read,
              pk_flaw_new(parser->context, name->place, "'%.*s' is %s", PK_SLICE_ARGUMENTS(name->text),
                          found == NULL ? "not a member of what stands before it"
                                        : "a bit-field, which has no size or offset in bytes"));
        return;
    }
    read->type = found->member->declared.type;
    advance_address(parser, read, 1, found->offset);
}

static bool parse_member(pk_parser *parser, operand *read)
{
    if (!pk_token_is_identifier(&parser->tokens.current)) {
        return pk_parser_unexpected(parser, "the name of a member");
    }
    select_member(parser, read, &parser->tokens.current);
    pk_tokens_advance(&parser->tokens);
    return true;
}

static void dereference(pk_parser *parser, operand *read)
{
    if (read->type == NULL) {
        return;
    }
    bool is_pointer = read->type->kind == PK_DECLARED_POINTER;
    if (!is_pointer && !pk_declared_is_array(read->type)) {
        spoil(parser, read, read->type->flaw);
        refuse(parser, read, "Expected a pointer or an array");
        return;
    }
    /* What a member points at is known only at run time. */
    read->has_address = read->has_address && !(is_pointer && read->is_object);
    read->is_object = true;
    read->type = read->type->target.type;
}

static bool parse_index(pk_parser *parser, operand *read)
{
    pk_constant index;
    const pk_flaw *flaw = NULL;
    size_t size;
    if (!pk_parse_constant(parser, &index, &flaw)) {
        return false;
    }
    if (flaw != NULL) {
        spoil(parser, read, flaw);
    }
    dereference(parser, read);
    if (measure(parser, read, &size)) {
        advance_address(parser, read, index.bits, size);
    }
    return pk_parser_expect(parser, ']', "']'");
}

static bool parse_steps(pk_parser *parser, operand *read)
{
    for (bool ok = true; ok;) {
        if (pk_tokens_accept(&parser->tokens, '[')) {
            ok = parse_index(parser, read);
        } else if (pk_tokens_accept(&parser->tokens, '.')) {
            ok = parse_member(parser, read);
        } else if (pk_token_is(&parser->tokens.current, "->")) {
            dereference(parser, read);
            pk_tokens_advance(&parser->tokens);
            ok = parse_member(parser, read);
        } else {
            return true;
        }
    }
    return false;
}

static bool parse_strings(pk_parser *parser, operand *read)
{
    pk_context *context = parser->context;
    const pk_token *token = &parser->tokens.current;
    pk_location place = token->place;
    size_t size = 1;
    for (; token->kind == PK_TOKEN_STRING; pk_tokens_advance(&parser->tokens)) {
        if (!context->failed && !pk_literal_add_length(context, token, &size)) {
            spoil(parser, read, pk_flaw_take(context));
        }
    }
    pk_basic basic = {.kind = PK_DECLARED_CHAR,
                      .number = pk_integer_of(1, context->platform->is_char_signed)};
    pk_declared *character = read->flaw == NULL ? pk_declare_basic(&parser->types, basic) : NULL;
    read->type = character != NULL ? pk_declare_array(&parser->types, place, character, size) : NULL;
    read->is_object = true;
    return !context->failed;
}

/* From the type on. */
static bool parse_cast(pk_parser *parser, operand *read)
{
    const pk_token *token = &parser->tokens.current;
    pk_qualified target;
    if (!pk_parse_type_name(parser, &target) || !pk_parser_expect(parser, ')', "')'")) {
        return false;
    }
    bool has_parentheses = token->kind == '(' && pk_tokens_peek_second(&parser->tokens)->kind == ')' &&
                           pk_tokens_accept(&parser->tokens, '(');
    if (target.type->kind == PK_DECLARED_POINTER &&
        (pk_token_is(token, "0") || pk_token_is(token, "NULL") || pk_token_is(token, "nullptr"))) {
        *read = (operand){.type = target.type, .has_address = true};
        pk_tokens_advance(&parser->tokens);
    } else {
        refuse_expression(parser, read);
    }
    return !has_parentheses || (pk_parser_skip_to(parser, ')') && pk_tokens_accept(&parser->tokens, ')'));
}

/* From after the '('. */
static bool parse_parenthesised(pk_parser *parser, operand *read)
{
    if (!parse_unary(parser, read)) {
        return false;
    }
    if (parser->tokens.current.kind != ')') {
        refuse_expression(parser, read);
    }
    return pk_parser_skip_to(parser, ')') && pk_tokens_accept(&parser->tokens, ')');
}

static bool take_address(pk_parser *parser, operand *read)
{
    if (!read->is_object) {
        refuse_expression(parser, read);
    } else if (read->type != NULL) {
        read->type = pk_declare_pointer(&parser->types, (pk_qualified){.type = read->type});
        read->is_object = false;
    }
    return !parser->context->failed;
}

static bool parse_prefixed(pk_parser *parser, operand *read)
{
    pk_tokens *tokens = &parser->tokens;
    if (pk_tokens_accept(tokens, '&')) {
        return parse_unary(parser, read) && take_address(parser, read);
    }
    if (pk_tokens_accept(tokens, '*')) {
        bool ok = parse_unary(parser, read);
        dereference(parser, read);
        return ok;
    }
    if (pk_tokens_accept(tokens, '(')) {
        return pk_parser_starts_type(parser, &tokens->current)
                   ? parse_cast(parser, read)
                   : parse_parenthesised(parser, read) && parse_steps(parser, read);
    }
    if (tokens->current.kind == PK_TOKEN_STRING) {
        return parse_strings(parser, read) && parse_steps(parser, read);
    }
    if (pk_token_is_identifier(&tokens->current) && pk_tokens_peek(tokens)->kind == '*' &&
        pk_tokens_peek_second(tokens)->kind == ')') {
        spoil(parser, read, pk_parser_unknown_type(parser, &tokens->current));
    }
    refuse_expression(parser, read);
    return true;
}

static bool parse_unary(pk_parser *parser, operand *read)
{
    if (!pk_parser_enter(parser) || !parse_prefixed(parser, read)) {
        return false;
    }
    pk_parser_leave(parser);
    return !parser->context->failed;
}

bool pk_parse_sized_operand(pk_parser *parser, pk_qualified *type)
{
    operand read = {0};
    if (parser->tokens.current.kind == '(') {
        int first = pk_tokens_peek(&parser->tokens)->kind;
        if (first != '(' && first != '*' && first != PK_TOKEN_STRING) {
            return pk_parse_type_operand(parser, type);
        }
    } else if (parser->tokens.current.kind != PK_TOKEN_STRING) {
        return pk_parse_type_operand(parser, type);
    }
    if (!parse_unary(parser, &read)) {
        return false;
    }
    *type = (pk_qualified){.type = read.flaw != NULL ? pk_declare_flawed(&parser->types, NULL, read.flaw)
                                                     : read.type};
    return type->type != NULL;
}

static bool give_address(pk_parser *parser, operand *read, pk_constant *value, const pk_flaw **flaw)
{
    if (!read->has_address) {
        refuse(parser, read, "This offset is negative, too large or not a constant");
    }
    pk_flaw_note(flaw, read->flaw);
    *value = pk_constant_of_size(parser, read->address);
    return !parser->context->failed;
}

bool pk_parse_address(pk_parser *parser, pk_constant *value, const pk_flaw **flaw)
{
    operand read = {0};
    if (!parse_unary(parser, &read)) {
        return false;
    }
    read.has_address = read.has_address && !read.is_object;
    return give_address(parser, &read, value, flaw);
}

bool pk_parse_offsetof(pk_parser *parser, pk_constant *value, const pk_flaw **flaw)
{
    pk_qualified record;
    pk_tokens_advance(&parser->tokens);
    pk_tokens_advance(&parser->tokens);
    if (!pk_parser_enter(parser) || !pk_parse_type_name(parser, &record)) {
        return false;
    }
    operand read = {.type = record.type, .is_object = true, .has_address = true};
    if (!pk_parser_expect(parser, ',', "','") || !parse_member(parser, &read) ||
        !parse_steps(parser, &read)) {
        return false;
    }
    pk_parser_leave(parser);
    return give_address(parser, &read, value, flaw) && pk_parser_expect(parser, ')', "')'");
}
