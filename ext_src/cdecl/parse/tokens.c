#include "cdecl/parse/tokens.h"

#include "cdecl/parse/scope.h"

static void refuse_stray_byte(pk_context *context, const pk_token *token)
{
    unsigned char byte = (unsigned char)token->text.start[0];
    if (byte == '\'' || byte == '"') {
        pk_fail(context, token->place, "Expected a closing %c on the same line", byte);
    } else if (token->text.length > 1) {
        pk_fail(context, token->place, "Expected the end of a raw string");
    } else if (byte > ' ' && byte <= '~') {
        pk_fail(context, token->place, "Unexpected character '%c'", byte);
    } else {
        pk_fail(context, token->place, "Unexpected byte 0x%02X", byte);
    }
}

static void read_part(pk_tokens *tokens, pk_token *token, pk_token_doubts *doubts)
{
    if (!tokens->context->failed) {
        pk_preprocessor_next(tokens->preprocessor, token);
        *doubts = *pk_preprocessor_doubts(tokens->preprocessor);
        if (token->kind == PK_TOKEN_STRAY) {
            refuse_stray_byte(tokens->context, token);
        }
    }
    if (tokens->context->failed) {
        *token = (pk_token){0};
    }
}

static const pk_token *peek_part(pk_tokens *tokens, size_t index)
{
    for (; tokens->part_count <= index; tokens->part_count++) {
        read_part(tokens, &tokens->parts[tokens->part_count].token,
                  &tokens->parts[tokens->part_count].doubts);
    }
    return &tokens->parts[index].token;
}

static void take_part(pk_tokens *tokens, pk_token *token, pk_token_doubts *doubts)
{
    if (tokens->part_count == 0) {
        read_part(tokens, token, doubts);
        return;
    }
    *token = tokens->parts[0].token;
    *doubts = tokens->parts[0].doubts;
    if (--tokens->part_count > 0) {
        tokens->parts[0] = tokens->parts[1];
    }
}

/* With a space, as in `public ::Base`, the "::" starts a name of its own. */
static bool continues_name(pk_tokens *tokens)
{
    const pk_token *next = peek_part(tokens, 0);
    return next->kind == PK_TOKEN_SCOPE && !next->follows_space &&
           peek_part(tokens, 1)->kind == PK_TOKEN_WORD;
}

/* A qualified name becomes one word, so the parser sees all of it. Macros have replaced its parts by now. */
static void join_name(pk_tokens *tokens, pk_token *name, pk_token_doubts *doubts)
{
    char text[PK_MAX_QUALIFIED_NAME];
    size_t length = 0;
    for (pk_token part = *name; part.kind != PK_TOKEN_END;) {
        if (part.text.length > sizeof(text) - length) {
            pk_fail(tokens->context, name->place, "A qualified name is longer than the limit of %d bytes",
                    PK_MAX_QUALIFIED_NAME);
            return;
        }
        memcpy(text + length, part.text.start, part.text.length);
        length += part.text.length;
        if (part.kind != PK_TOKEN_SCOPE && !continues_name(tokens)) {
            break;
        }
        pk_token_doubts more = {0};
        take_part(tokens, &part, &more);
        pk_flaw_note(&doubts->text, more.text);
        pk_flaw_note(&doubts->text, more.gap);
    }
    char *copy = pk_allocate_scratch(tokens->context, length, 1);
    if (copy != NULL) {
        name->kind = PK_TOKEN_WORD;
        name->text = (pk_slice){memcpy(copy, text, length), length};
    }
}

static void fetch(pk_tokens *tokens, pk_token *token, pk_token_doubts *doubts)
{
    take_part(tokens, token, doubts);
    if (token->kind == PK_TOKEN_SCOPE ? peek_part(tokens, 0)->kind == PK_TOKEN_WORD
                                      : pk_token_is_identifier(token) && continues_name(tokens)) {
        join_name(tokens, token, doubts);
    }
    if (tokens->context->failed) {
        *token = (pk_token){.text = pk_slice_of(""), .place = tokens->context->source.start};
    }
}

void pk_tokens_start(pk_tokens *tokens, pk_context *context, pk_endian endian)
{
    *tokens = (pk_tokens){.context = context, .preprocessor = pk_preprocessor_start(context, endian)};
    fetch(tokens, &tokens->current, &tokens->doubts);
}

static const pk_token *look_ahead(pk_tokens *tokens, size_t index)
{
    for (; tokens->ahead_count <= index; tokens->ahead_count++) {
        fetch(tokens, &tokens->ahead[tokens->ahead_count].token, &tokens->ahead[tokens->ahead_count].doubts);
    }
    return &tokens->ahead[index].token;
}

const pk_token *pk_tokens_peek(pk_tokens *tokens)
{
    return look_ahead(tokens, 0);
}

const pk_token *pk_tokens_peek_second(pk_tokens *tokens)
{
    return look_ahead(tokens, 1);
}

const pk_token *pk_tokens_peek_third(pk_tokens *tokens)
{
    return look_ahead(tokens, 2);
}

void pk_tokens_advance(pk_tokens *tokens)
{
    int kind = tokens->current.kind;
    tokens->open_parentheses += kind == '(';
    if (tokens->open_parentheses > 0 && (kind == ')' || kind == ';')) {
        tokens->open_parentheses = kind == ';' ? 0 : tokens->open_parentheses - 1;
    }
    pk_flaw_note(&tokens->passed_doubt, tokens->doubts.text);
    pk_flaw_note(&tokens->passed_doubt, tokens->doubts.gap);
    if (tokens->ahead_count == 0) {
        fetch(tokens, &tokens->current, &tokens->doubts);
        return;
    }
    tokens->current = tokens->ahead[0].token;
    tokens->doubts = tokens->ahead[0].doubts;
    tokens->ahead_count--;
    for (size_t i = 0; i < tokens->ahead_count; i++) {
        tokens->ahead[i] = tokens->ahead[i + 1];
    }
}

bool pk_tokens_accept(pk_tokens *tokens, int kind)
{
    if (tokens->current.kind != kind) {
        return false;
    }
    pk_tokens_advance(tokens);
    return true;
}

/* NULL for a token that is safe to quote. */
static const char *describe(int kind)
{
    switch (kind) {
        case PK_TOKEN_END:
            return "the end of the source";
        case PK_TOKEN_STRING:
            return "a string";
        case PK_TOKEN_CHARACTER:
            return "a character constant";
        default:
            return NULL;
    }
}

void pk_tokens_unexpected(pk_tokens *tokens, const char *expected)
{
    const pk_token *token = &tokens->current;
    const char *description = describe(token->kind);
    if (token->keyword == PK_KEYWORD_UNSUPPORTED) {
        pk_fail(tokens->context, token->place, "'%.*s' is not supported", PK_SLICE_ARGUMENTS(token->text));
    } else if (description != NULL) {
        pk_fail(tokens->context, token->place, "Expected %s, found %s", expected, description);
    } else {
        pk_fail(tokens->context, token->place, "Expected %s, found '%.*s'", expected,
                PK_SLICE_ARGUMENTS(token->text));
    }
}

bool pk_tokens_next_macro(pk_tokens *tokens, size_t *cursor, pk_slice *name)
{
    if (tokens->preprocessor == NULL || !pk_preprocessor_next_macro(tokens->preprocessor, cursor, name)) {
        return false;
    }
    tokens->ahead_count = 0;
    tokens->part_count = 0;
    fetch(tokens, &tokens->current, &tokens->doubts);
    return true;
}
