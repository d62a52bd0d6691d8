/* C++'s templates. None is instantiated, but std::array is known to be a plain array. */
#include "cdecl/parse/parser.h"

static const pk_flaw *unsupported(pk_parser *parser, const pk_token *name)
{
    return pk_flaw_new(parser->context, name->place, "Template '%.*s' is not supported",
                       PK_SLICE_ARGUMENTS(name->text));
}

static bool close_angle(pk_parser *parser)
{
    pk_token *token = &parser->tokens.current;
    if (token->kind != PK_TOKEN_SHIFT_RIGHT) {
        return pk_parser_expect(parser, '>', "'>'");
    }
    token->kind = '>';
    token->text = (pk_slice){token->text.start + 1, 1};
    return true;
}

/* Passes the current '<', and everything up to and with its partner. */
static bool skip_angles(pk_parser *parser)
{
    const pk_token *token = &parser->tokens.current;
    bool ok = pk_tokens_accept(&parser->tokens, '<');
    for (size_t depth = 1; ok && depth > 0;) {
        if (token->kind == '>' || token->kind == PK_TOKEN_SHIFT_RIGHT) {
            ok = close_angle(parser);
            depth--;
        } else if (token->kind == '(' || token->kind == '{') {
            ok = pk_parser_skip_group(parser);
        } else if (token->kind == ';' || token->kind == '}' || token->kind == PK_TOKEN_END) {
            ok = pk_parser_unexpected(parser, "'>'");
        } else {
            depth += token->kind == '<';
            pk_tokens_advance(&parser->tokens);
        }
    }
    return ok;
}

static bool is_std_array(const pk_parser *parser, const pk_token *name)
{
    return pk_token_is(name, "std::array") || pk_token_is(name, "::std::array") ||
           (parser->uses_std_array && pk_token_is(name, "array") && !pk_parser_starts_type(parser, name));
}

static bool parse_std_array(pk_parser *parser, const pk_token *name, pk_qualified *type)
{
    const pk_flaw *flaw = NULL;
    pk_constant count;
    pk_tokens_advance(&parser->tokens);
    if (!pk_parse_type_name(parser, type) || !pk_parser_expect(parser, ',', "','") ||
        !pk_parse_template_constant(parser, &count, &flaw) || !close_angle(parser)) {
        return false;
    }
    /* Libraries differ on the size of an empty one, and templates drop the alignment of a typedef. */
    if (count.bits == 0 || pk_constant_is_negative(count) || type->alignment != 0) {
        pk_flaw_note(
            &flaw, pk_flaw_new(parser->context, name->place,
                               "A std::array without elements, or of an aligned typedef, is not supported"));
    }
    type->type = pk_parser_array_of(parser, name->place, *type, count.bits, flaw);
    return type->type != NULL;
}

static bool at_member_of_template(const pk_token *token)
{
    return token->kind == PK_TOKEN_WORD && token->text.start[0] == ':';
}

bool pk_parse_template_type(pk_parser *parser, const pk_token *name, pk_qualified *type)
{
    const pk_token *token = &parser->tokens.current;
    pk_parser_note_cxx(parser);
    bool is_array = is_std_array(parser, name);
    if (is_array && !parse_std_array(parser, name, type)) {
        return false;
    }
    if (is_array && !at_member_of_template(token)) {
        return true;
    }
    const pk_flaw *flaw = unsupported(parser, name);
    pk_flaw_note(&parser->doubt, flaw);
    while (token->kind == '<' || at_member_of_template(token)) {
        if (!pk_tokens_accept(&parser->tokens, PK_TOKEN_WORD) && !skip_angles(parser)) {
            return false;
        }
    }
    *type = (pk_qualified){.type = pk_declare_flawed(&parser->types, NULL, flaw)};
    return type->type != NULL;
}

bool pk_parser_at_template(pk_parser *parser)
{
    pk_tokens *tokens = &parser->tokens;
    if (tokens->current.keyword == PK_KEYWORD_STORAGE) {
        return pk_token_is(pk_tokens_peek(tokens), "template") &&
               pk_tokens_peek_second(tokens)->kind == PK_TOKEN_WORD;
    }
    if (!pk_token_is(&tokens->current, "template") || pk_parser_starts_type(parser, &tokens->current)) {
        return false;
    }
    const pk_token *next = pk_tokens_peek(tokens);
    return next->kind == '<' || pk_token_starts_data(next);
}

/* Reads from the keyword of a record up to its body, or to what shows that it has none. */
static bool declare_class_template(pk_parser *parser)
{
    const pk_token *token = &parser->tokens.current;
    const pk_token keyword = *token;
    pk_token tag = {0};
    pk_attributes ignored = {0};
    for (pk_tokens_advance(&parser->tokens);
         pk_parse_attributes(parser, &ignored) && pk_token_is_identifier(token);
         pk_tokens_advance(&parser->tokens)) {
        tag = pk_token_is(token, "final") ? tag : *token;
    }
    bool is_specialisation = token->kind == '<';
    if (is_specialisation && !skip_angles(parser)) {
        return false;
    }
    (void)pk_tokens_accept(&parser->tokens, PK_TOKEN_WORD);
    if (tag.text.length == 0 || (token->kind != '{' && token->kind != ':')) {
        return !parser->context->failed;
    }
    const pk_flaw *flaw = unsupported(parser, &tag);
    if (parser->nesting == 0) {
        pk_parser_flaw_last_record(parser, flaw);
    }
    return is_specialisation || pk_parser_declare_unread(parser, &keyword, &tag, flaw);
}

/* Passes a `requires` clause up to a record's keyword, or to what shows that none follows. */
static bool skip_constraint(pk_parser *parser)
{
    const pk_token *token = &parser->tokens.current;
    while (!pk_token_starts_data(token) && token->kind != ';' && token->kind != '{' && token->kind != '}' &&
           token->kind != PK_TOKEN_END) {
        if (token->kind != '(') {
            pk_tokens_advance(&parser->tokens);
        } else if (!pk_parser_skip_group(parser)) {
            return false;
        }
    }
    return true;
}

bool pk_parser_skip_template(pk_parser *parser)
{
    const pk_token *token = &parser->tokens.current;
    pk_parser_note_cxx(parser);
    while (token->keyword == PK_KEYWORD_STORAGE || pk_token_is(token, "template")) {
        pk_tokens_advance(&parser->tokens);
        if (token->kind == '<' && !skip_angles(parser)) {
            return false;
        }
    }
    if (pk_token_is(token, "requires") && !skip_constraint(parser)) {
        return false;
    }
    bool is_record = token->keyword == PK_KEYWORD_STRUCT || token->keyword == PK_KEYWORD_UNION ||
                     pk_token_is(token, "class");
    return (!is_record || declare_class_template(parser)) && pk_parser_skip_function(parser);
}
