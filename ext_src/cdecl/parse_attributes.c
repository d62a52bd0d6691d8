/* GCC's __attribute__((...)). */
#include "cdecl/parser.h"

/* These leave layout alone. Any attribute that is not known to do so is refused. */
static const struct harmless_attribute {
    char name[16];
    bool takes_message;
} harmless_attributes[] = {
    {"deprecated", true}, {"designated_init", false}, {"may_alias", false},
    {"nonstring", false}, {"unused", false},
};

/* __packed__ means packed. */
static pk_slice without_underscores(pk_slice name)
{
    if (name.length > 4 && memcmp(name.start, "__", 2) == 0 &&
        memcmp(name.start + name.length - 2, "__", 2) == 0) {
        return (pk_slice){name.start + 2, name.length - 4};
    }
    return name;
}

static const struct harmless_attribute *find_harmless(pk_slice name)
{
    for (size_t i = 0; i < PK_COUNT_OF(harmless_attributes); i++) {
        if (pk_slice_is(name, harmless_attributes[i].name)) {
            return &harmless_attributes[i];
        }
    }
    return NULL;
}

static bool parse_attribute(pk_parser *parser, pk_attributes *attributes)
{
    pk_tokens *tokens = &parser->tokens;
    pk_slice name = without_underscores(tokens->current.text);
    const struct harmless_attribute *harmless = find_harmless(name);
    if (pk_slice_is(name, "packed")) {
        attributes->is_packed = true;
    } else if (harmless == NULL) {
        pk_fail(parser->context, tokens->current.place, "Attribute '%.*s' is not supported",
                PK_SLICE_ARGUMENTS(name));
        return false;
    }
    pk_tokens_advance(tokens);
    if (!pk_tokens_accept(tokens, '(')) {
        return true;
    }
    while (harmless != NULL && harmless->takes_message && tokens->current.kind == PK_TOKEN_STRING) {
        pk_tokens_advance(tokens);
    }
    return pk_tokens_expect(tokens, ')', "')'");
}

static bool expect_twice(pk_tokens *tokens, int kind, const char *expected)
{
    for (int i = 0; i < 2; i++) {
        if (!pk_tokens_expect(tokens, kind, expected)) {
            return false;
        }
    }
    return true;
}

bool pk_parse_attributes(pk_parser *parser, pk_attributes *attributes)
{
    pk_tokens *tokens = &parser->tokens;
    while (tokens->current.keyword == PK_KEYWORD_ATTRIBUTE) {
        pk_tokens_advance(tokens);
        if (!expect_twice(tokens, '(', "'((' after __attribute__")) {
            return false;
        }
        do {
            if (tokens->current.kind == PK_TOKEN_WORD && !parse_attribute(parser, attributes)) {
                return false;
            }
        } while (pk_tokens_accept(tokens, ','));
        if (!expect_twice(tokens, ')', "'))' after the attributes")) {
            return false;
        }
    }
    return true;
}
