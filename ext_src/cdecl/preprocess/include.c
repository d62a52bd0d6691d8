/* Some headers hold nothing but a pragma, so skipping them in silence would change layouts. */
#include "cdecl/preprocess/internal.h"

/* Windows' own, whose text is known. */
static const struct {
    char name[12];
    char pragma[16];
} known_headers[] = {
    {"pshpack1", "pack(push, 1)"}, {"pshpack2", "pack(push, 2)"},  {"pshpack4", "pack(push, 4)"},
    {"pshpack8", "pack(push, 8)"}, {"pshpck16", "pack(push, 16)"}, {"poppack", "pack(pop)"},
};

/* The name of a file without its quotes, folders and extension. */
static pk_slice stem_of(pk_slice text)
{
    size_t start = 0;
    for (size_t i = 0; i + 1 < text.length; i++) {
        char byte = text.start[i];
        start = byte == '/' || byte == '\\' || byte == '"' || byte == '<' ? i + 1 : start;
    }
    size_t end = start;
    while (end < text.length && text.start[end] != '.' && text.start[end] != '"' && text.start[end] != '>') {
        end++;
    }
    return (pk_slice){text.start + start, end - start};
}

static unsigned hints_of_header(pk_slice stem)
{
    /* lwIP's pair. */
    if (pk_name_is(stem, "bpstruct") || pk_name_is(stem, "epstruct")) {
        return PK_HINT_PACKING | (pk_name_is(stem, "bpstruct") ? PK_HINT_OPENS : PK_HINT_CLOSES);
    }
    unsigned hints = pk_name_may_pack(stem) ? pk_hints_of(stem) : 0;
    if ((hints & PK_HINT_PACKING) == 0) {
        return 0;
    }
    /* As in pack1.h. */
    char last = stem.start[stem.length - 1];
    bool names_a_limit = last >= '0' && last <= '9' && pk_name_is_like_attribute(stem);
    return names_a_limit && !pk_hints_close(hints) ? hints | PK_HINT_OPENS : hints;
}

bool pk_pp_header_may_pack(pk_slice text)
{
    pk_slice stem = stem_of(text);
    for (size_t i = 0; i < PK_COUNT_OF(known_headers); i++) {
        if (pk_name_is(stem, known_headers[i].name)) {
            return true;
        }
    }
    return hints_of_header(stem) != 0;
}

/* Whether a header is one of the standard's that define nothing that a condition might take for a setting. */
static bool is_inert(pk_slice text)
{
    static const char inert[][16] = {
        "<assert.h>", "<inttypes.h>", "<stdalign.h>", "<stdarg.h>", "<stdbool.h>", "<stddef.h>", "<stdint.h>",
        "<stdio.h>",  "<stdlib.h>",   "<string.h>",   "<array>",    "<cstddef>",   "<cstdint>"};
    for (size_t i = 0; i < PK_COUNT_OF(inert); i++) {
        if (pk_slice_is(text, inert[i])) {
            return true;
        }
    }
    return false;
}

static bool is_of_windows(pk_slice stem)
{
    return pk_name_is(stem, "windows") || pk_name_is(stem, "windef") || pk_name_is(stem, "winnt") ||
           pk_name_is(stem, "winsock2") || pk_name_mentions(stem, "pshpack");
}

bool pk_pp_include(pk_preprocessor *pp, pk_slice text, pk_location place)
{
    text = pk_pp_without_macros(pp, text);
    pk_slice stem = stem_of(text);
    pp->context->includes_windows |= pp->context->is_platform_assumed && is_of_windows(stem);
    for (size_t i = 0; i < PK_COUNT_OF(known_headers); i++) {
        if (pk_name_is(stem, known_headers[i].name)) {
            return pk_pp_pragma(pp, pk_slice_of(known_headers[i].pragma), place);
        }
    }
    pp->has_skipped_include = true;
    pp->has_skipped_unknown_header |= !is_inert(text);
    unsigned hints = hints_of_header(stem);
    if (hints == 0) {
        return true;
    }
    char shown[PK_SHOWN_NAME_LENGTH + 1];
    const pk_flaw *flaw = pk_flaw_new(
        pp->context, place, "The skipped header %s may change the packing; put its text in its place",
        pk_slice_printable(text, shown, sizeof(shown)));
    if ((hints & (PK_HINT_OPENS | PK_HINT_CLOSES)) != 0) {
        pk_stretch_mark(&pp->packing_headers, hints, flaw);
    } else {
        pk_warn(pp->context, flaw);
        pp->pack.guess = flaw;
    }
    return !pp->context->failed;
}
