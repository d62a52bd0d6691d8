/*
 * Unknown macros that may stand for #pragma pack, such as PACK_BEGIN and PACK_END. Only their spelling tells
 * what they do, so every record between two of them is flawed, and in doubt the stretch stays open.
 */
#include "cdecl/parse/parser.h"

/* What the words of a name hint at. */
enum {
    HINT_PACKING = 1 << 0,
    HINT_PRAGMA = 1 << 1,
    HINT_OPENS = 1 << 2,
    HINT_CLOSES = 1 << 3,
    HINT_ATTRIBUTE = 1 << 4, /* as the last word: MY_PACKED concerns one record */
};

static const struct {
    char word[12];
    unsigned hints;
} telling_words[] = {
    {"pack", HINT_PACKING},
    {"packing", HINT_PACKING},
    {"alignment", HINT_PACKING},
    {"packed", HINT_PACKING | HINT_ATTRIBUTE},
    {"align", HINT_PACKING | HINT_ATTRIBUTE},
    {"aligned", HINT_PACKING | HINT_ATTRIBUTE},
    {"pragma", HINT_PRAGMA},
    {"begin", HINT_OPENS},
    {"start", HINT_OPENS},
    {"push", HINT_OPENS},
    {"enter", HINT_OPENS},
    {"enable", HINT_OPENS},
    {"on", HINT_OPENS},
    {"end", HINT_CLOSES},
    {"stop", HINT_CLOSES},
    {"pop", HINT_CLOSES},
    {"off", HINT_CLOSES},
    {"reset", HINT_CLOSES},
    {"restore", HINT_CLOSES},
};

static bool is_lower(char byte)
{
    return byte >= 'a' && byte <= 'z';
}

static bool is_letter(char byte)
{
    return is_lower((char)(byte | 0x20));
}

/* A word may be several telling ones run together, as in PACKBEGIN. */
static unsigned hints_of_word(pk_slice word)
{
    unsigned hints = 0;
    while (word.length > 0) {
        size_t longest = 0;
        unsigned found = 0;
        for (size_t i = 0; i < PK_COUNT_OF(telling_words); i++) {
            size_t length = strlen(telling_words[i].word);
            if (length > longest && length <= word.length &&
                pk_name_mentions((pk_slice){word.start, length}, telling_words[i].word)) {
                longest = length;
                found = telling_words[i].hints;
            }
        }
        if (longest == 0) {
            return 0;
        }
        hints |= found;
        word = (pk_slice){word.start + longest, word.length - longest};
    }
    return hints;
}

/* As in BYTEPACK_BEGIN, but not in PACKET_BEGIN or MSGPACK_BEGIN_DECLS. */
static bool hides_packing(pk_slice name)
{
    return (pk_name_mentions(name, "pack") || pk_name_mentions(name, "align")) &&
           !pk_name_mentions(name, "packet") && !pk_name_mentions(name, "package") &&
           !pk_name_mentions(name, "decls");
}

/* Words end at underscores, at digits, and where a capital follows a small letter. */
static unsigned hints_of(pk_slice name)
{
    unsigned hints = 0;
    for (size_t start = 0, end = 1; start < name.length; start = end++) {
        if (!is_letter(name.start[start])) {
            continue;
        }
        while (end < name.length && is_letter(name.start[end]) &&
               (is_lower(name.start[end]) || !is_lower(name.start[end - 1]))) {
            end++;
        }
        hints &= ~(unsigned)HINT_ATTRIBUTE;
        hints |= hints_of_word((pk_slice){name.start + start, end - start});
    }
    bool is_paired = (hints & (HINT_OPENS | HINT_CLOSES)) != 0;
    return is_paired && hides_packing(name) ? hints | HINT_PACKING : hints;
}

/* The hints of a token that may be a packing macro, or 0. */
static unsigned hints_of_macro(const pk_parser *parser, const pk_token *token)
{
    if (!pk_token_is_identifier(token) || !pk_name_may_pack(token->text) ||
        pk_parser_starts_type(parser, token)) {
        return 0;
    }
    unsigned hints = hints_of(token->text);
    if ((hints & (HINT_PACKING | HINT_PRAGMA)) == 0) {
        return 0;
    }
    if ((hints & (HINT_OPENS | HINT_CLOSES | HINT_PRAGMA)) != 0) {
        return hints;
    }
    return (hints & HINT_ATTRIBUTE) == 0 && pk_is_spelt_like_macro(token->text) ? hints : 0;
}

bool pk_parser_at_packing_macro(pk_parser *parser)
{
    unsigned hints = hints_of_macro(parser, &parser->tokens.current);
    if (hints == 0) {
        return false;
    }
    /* Otherwise it is the type or the export macro of a declaration, as in `PACK_API int f();`. */
    const pk_token *next = pk_tokens_peek(&parser->tokens);
    return (hints & (HINT_OPENS | HINT_CLOSES)) != 0 || next->kind == '(' || next->kind == ';' ||
           next->starts_line || pk_token_starts_data(next);
}

/* Passes a macro's arguments and adds their hints. Stops, and returns false, at a type that they wrap. */
static bool pass_arguments(pk_parser *parser, unsigned *hints)
{
    const pk_token *token = &parser->tokens.current;
    int previous = PK_TOKEN_END;
    for (size_t depth = 0; token->kind != PK_TOKEN_END && (depth > 0 || previous == PK_TOKEN_END);) {
        if (pk_token_starts_data(token)) {
            return false;
        }
        if (token->kind == PK_TOKEN_WORD) {
            *hints |= hints_of(token->text);
        } else if (token->kind == ')' && previous == '(') {
            *hints |= HINT_CLOSES; /* as in #pragma pack() */
        }
        depth += token->kind == '(';
        depth -= token->kind == ')';
        previous = token->kind;
        pk_tokens_advance(&parser->tokens);
    }
    return token->kind != '{';
}

static bool closes(unsigned hints)
{
    return (hints & (HINT_OPENS | HINT_CLOSES)) == HINT_CLOSES;
}

static void parse_packing_macro(pk_parser *parser)
{
    pk_packing *packing = &parser->packing;
    const pk_token macro = parser->tokens.current;
    unsigned hints = hints_of(macro.text);
    const pk_flaw *flaw = pk_parser_unknown_macro(parser, macro.place, macro.text);
    pk_tokens_advance(&parser->tokens);
    if ((parser->tokens.current.kind == '(' && !pass_arguments(parser, &hints)) ||
        (hints & HINT_PACKING) == 0) {
        packing->prefix = flaw;
    } else if (!closes(hints)) {
        packing->opener = packing->depth++ == 0 ? flaw : packing->opener;
    } else if (packing->depth > 0) {
        packing->depth--;
    } else {
        pk_flaw_note(&packing->stray_closer, flaw);
    }
}

bool pk_parse_packing_macro(pk_parser *parser)
{
    const pk_token *token = &parser->tokens.current;
    if (pk_parser_at_packing_macro(parser)) {
        parse_packing_macro(parser);
        return true;
    }
    /* In `BEGIN_DECLS PACK_BEGIN` the two would pass for a type and a variable. */
    if (pk_token_is_identifier(token) && pk_is_spelt_like_macro(token->text) &&
        !pk_parser_starts_type(parser, token) && !pk_name_may_pack(token->text) &&
        hints_of_macro(parser, pk_tokens_peek(&parser->tokens)) != 0) {
        pk_tokens_advance(&parser->tokens);
        return true;
    }
    return false;
}

void pk_parser_note_record_suffix(pk_parser *parser, pk_slice name)
{
    if (parser->packing.depth > 0 && pk_is_spelt_like_macro(name)) {
        unsigned hints = hints_of(name);
        parser->packing.depth -= (hints & HINT_PACKING) != 0 && closes(hints);
    }
}

const pk_flaw *pk_parser_packing_flaw(const pk_parser *parser)
{
    return parser->packing.depth > 0 ? parser->packing.opener : parser->packing.stray_closer;
}
