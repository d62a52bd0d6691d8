#include "cdecl/preprocess/source_text.h"

static bool starts_with(pk_slice source, const char *bytes, size_t length)
{
    return source.length >= length && memcmp(source.start, bytes, length) == 0;
}

/* Without a byte order mark, the NULs beside the first ASCII characters give an encoding away. */
static const char *wide_encoding_of(pk_slice source)
{
    unsigned nuls = 0;
    for (size_t i = 0; i < 4 && source.length >= 4; i++) {
        nuls = nuls << 4 | (source.start[i] == '\0');
    }
    if (nuls == 0x0111 || nuls == 0x1110 || starts_with(source, "\xff\xfe\0\0", 4) ||
        starts_with(source, "\0\0\xfe\xff", 4)) {
        return "UTF-32";
    }
    if (nuls == 0x0101 || nuls == 0x1010 || starts_with(source, "\xff\xfe", 2) ||
        starts_with(source, "\xfe\xff", 2)) {
        return "UTF-16";
    }
    return NULL;
}

/* If there is none, an empty slice at the source's end. */
static pk_slice find_continuation(pk_slice source, const char *from)
{
    const char *end = source.start + source.length;
    for (; from < end && (from = memchr(from, '\\', (size_t)(end - from))) != NULL; from++) {
        size_t length = pk_lexer_continuation((pk_slice){from, (size_t)(end - from)});
        if (length > 0) {
            return (pk_slice){from, length};
        }
    }
    return (pk_slice){end, 0};
}

static bool join_lines(pk_context *context, pk_slice *joined)
{
    char *copy = pk_allocate_scratch(context, context->source.length, 1);
    if (copy == NULL) {
        return false;
    }
    *joined = (pk_slice){copy, 0};
    const char *from = context->source.start;
    pk_slice gap;
    do {
        gap = find_continuation(context->source, from);
        memcpy(copy + joined->length, from, (size_t)(gap.start - from));
        joined->length += (size_t)(gap.start - from);
        from = gap.start + gap.length;
    } while (gap.length > 0);
    return true;
}

/* Only moves forwards, so that all the calls together pass over the source once. */
static pk_location place_of(pk_source_text *text, const char *joined)
{
    while (text->continuation.length > 0 && joined - text->joined >= text->continuation.start - text->given) {
        text->joined += text->continuation.start - text->given;
        text->given = text->continuation.start + text->continuation.length;
        text->continuation = find_continuation(text->context->source, text->given);
    }
    return text->given + (joined - text->joined);
}

pk_token pk_source_text_take(pk_source_text *text)
{
    pk_token taken = text->ahead;
    pk_token *ahead = &text->ahead;
    pk_lexer_next(&text->lexer, ahead);
    ahead->place = place_of(text, ahead->text.start);
    if (ahead->kind != PK_TOKEN_END) {
        text->ahead_end = place_of(text, text->lexer.cursor - 1) + 1;
    }
    if (taken.kind == PK_TOKEN_OPEN_COMMENT) {
        pk_fail(text->context, taken.place, "Expected '*/' to end this comment");
    }
    return taken;
}

bool pk_source_text_start(pk_source_text *text, pk_context *context)
{
    pk_slice source = context->source;
    const char *encoding = wide_encoding_of(source);
    if (encoding != NULL) {
        pk_fail(context, source.start, "The source is in %s; convert it to UTF-8", encoding);
        return false;
    }
    pk_slice joined = source;
    pk_slice continuation = find_continuation(source, source.start);
    if (continuation.length > 0 && !join_lines(context, &joined)) {
        return false;
    }
    *text = (pk_source_text){.context = context,
                             .lexer = pk_lexer_start(joined),
                             .ahead_end = source.start,
                             .joined = joined.start,
                             .given = source.start,
                             .continuation = continuation,
                             .counted = source.start};
    (void)pk_source_text_take(text);
    return true;
}

uint32_t pk_source_text_line(pk_source_text *text, pk_location place)
{
    for (; text->counted < place; text->counted++) {
        bool ends_crlf = text->counted > text->context->source.start && text->counted[-1] == '\r';
        text->line_breaks += *text->counted == '\r' || (*text->counted == '\n' && !ends_crlf);
    }
    return text->line_breaks + 1;
}
