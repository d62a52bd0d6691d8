#include "cdecl/spelling.h"

static const struct {
    char word[12];
    unsigned hints;
} telling_words[] = {
    {"pack", PK_HINT_PACKING},
    {"packing", PK_HINT_PACKING},
    {"alignment", PK_HINT_PACKING},
    {"packed", PK_HINT_PACKING | PK_HINT_ATTRIBUTE},
    {"align", PK_HINT_PACKING | PK_HINT_ATTRIBUTE},
    {"aligned", PK_HINT_PACKING | PK_HINT_ATTRIBUTE},
    {"pragma", PK_HINT_PRAGMA},
    {"begin", PK_HINT_OPENS},
    {"start", PK_HINT_OPENS},
    {"push", PK_HINT_OPENS},
    {"enter", PK_HINT_OPENS},
    {"enable", PK_HINT_OPENS},
    {"on", PK_HINT_OPENS},
    {"end", PK_HINT_CLOSES},
    {"stop", PK_HINT_CLOSES},
    {"pop", PK_HINT_CLOSES},
    {"off", PK_HINT_CLOSES},
    {"reset", PK_HINT_CLOSES},
    {"restore", PK_HINT_CLOSES},
};

static bool is_lower(char byte)
{
    return byte >= 'a' && byte <= 'z';
}

static bool is_letter(char byte)
{
    return is_lower((char)(byte | 0x20));
}

static int to_lower(char byte)
{
    return is_letter(byte) ? byte | 0x20 : byte;
}

bool pk_is_spelt_like_macro(pk_slice name)
{
    for (size_t i = 0; i < name.length && name.start[0] != '_'; i++) {
        if (name.start[i] >= 'a' && name.start[i] <= 'z') {
            return false;
        }
    }
    return name.length > 1;
}

bool pk_name_mentions(pk_slice name, const char *word)
{
    size_t length = strlen(word);
    for (size_t start = 0; start + length <= name.length; start++) {
        size_t matched = 0;
        while (matched < length && to_lower(name.start[start + matched]) == word[matched]) {
            matched++;
        }
        if (matched == length) {
            return true;
        }
    }
    return false;
}

bool pk_name_is(pk_slice name, const char *word)
{
    return name.length == strlen(word) && pk_name_mentions(name, word);
}

bool pk_name_may_pack(pk_slice name)
{
    return pk_name_mentions(name, "pack") || pk_name_mentions(name, "align") ||
           pk_name_mentions(name, "pragma");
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

/* Takes the first word off a name. Words end at what is no letter, and where a capital follows a small one.
 */
static bool take_word(pk_slice *name, pk_slice *word)
{
    size_t start = 0;
    while (start < name->length && !is_letter(name->start[start])) {
        start++;
    }
    if (start == name->length) {
        return false;
    }
    size_t end = start + 1;
    while (end < name->length && is_letter(name->start[end]) &&
           (is_lower(name->start[end]) || !is_lower(name->start[end - 1]))) {
        end++;
    }
    *word = (pk_slice){name->start + start, end - start};
    *name = (pk_slice){name->start + end, name->length - end};
    return true;
}

bool pk_name_is_like_attribute(pk_slice name)
{
    bool ends_in_packing = false;
    for (pk_slice word; take_word(&name, &word);) {
        if (!pk_name_is(word, "struct") && !pk_name_is(word, "union") && !pk_name_is(word, "attr") &&
            !pk_name_is(word, "attribute")) {
            ends_in_packing = (hints_of_word(word) & PK_HINT_PACKING) != 0;
        }
    }
    return ends_in_packing;
}

unsigned pk_hints_of(pk_slice name)
{
    unsigned hints = 0;
    for (pk_slice rest = name, word; take_word(&rest, &word);) {
        hints &= ~(unsigned)PK_HINT_ATTRIBUTE;
        hints |= hints_of_word(word);
    }
    bool is_paired = (hints & (PK_HINT_OPENS | PK_HINT_CLOSES)) != 0;
    return is_paired && hides_packing(name) ? hints | PK_HINT_PACKING : hints;
}

void pk_stretch_mark(pk_stretch *stretch, unsigned hints, const pk_flaw *flaw)
{
    if (!pk_hints_close(hints)) {
        stretch->opener = stretch->depth++ == 0 ? flaw : stretch->opener;
    } else if (stretch->depth > 0) {
        stretch->depth--;
    } else {
        pk_flaw_note(&stretch->stray_closer, flaw);
    }
}
