#include "cdecl/diagnostic.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* In characters: the most that is shown of a line, and of its part before the caret. */
#define EXCERPT_WIDTH 90
#define EXCERPT_LEAD 60
#define MAX_CHARACTER_BYTES 4

typedef struct character {
    size_t length;
    bool is_printable;
} character;

/* Leaves out controls, and the characters that are invisible, break the line or reorder it. */
static bool is_printable(uint32_t code)
{
    return code >= 0x20 && !(code >= 0x7f && code <= 0x9f) && code != 0x61c &&
           !(code >= 0x200b && code <= 0x200f) && !(code >= 0x2028 && code <= 0x202e) &&
           !(code >= 0x2060 && code <= 0x206f) && code != 0xfeff;
}

/* A byte that starts no valid UTF-8 sequence counts as one unprintable character. */
static character read_character(const char *text, size_t available)
{
    static const uint32_t smallest_code[] = {0, 0, 0x80, 0x800, 0x10000};
    const character invalid = {1, false};

    uint32_t code = (unsigned char)text[0];
    if (code < 0x80) {
        return (character){1, is_printable(code)};
    }
    size_t length = 2 + (size_t)(code >= 0xe0) + (size_t)(code >= 0xf0);
    if (code < 0xc0 || code > 0xf4 || length > available) {
        return invalid;
    }
    code &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        uint32_t byte = (unsigned char)text[i];
        if ((byte & 0xc0) != 0x80) {
            return invalid;
        }
        code = code << 6 | (byte & 0x3f);
    }
    if (code < smallest_code[length] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) {
        return invalid;
    }
    return (character){length, is_printable(code)};
}

static bool is_line_break(char byte)
{
    return byte == '\n' || byte == '\r';
}

/* Copies the rest of a line, and returns whether some of it did not fit. */
static bool copy_excerpt(const char *text, const char *end, char *excerpt)
{
    for (size_t index = 0; text < end && !is_line_break(*text); index++) {
        if (index == EXCERPT_WIDTH) {
            return true;
        }
        character next = read_character(text, (size_t)(end - text));
        if (next.is_printable) {
            memcpy(excerpt, text, next.length);
            excerpt += next.length;
        } else {
            *excerpt++ = *text == '\t' ? ' ' : '?';
        }
        text += next.length;
    }
    return false;
}

static void pass_character(pk_landmark *at, const char *source, size_t length)
{
    const char *text = source + at->offset;
    bool starts_crlf = text[0] == '\r' && at->offset + 1 < length && text[1] == '\n';
    bool ends_line = is_line_break(text[0]) && !starts_crlf;
    at->line += ends_line;
    at->column = ends_line ? 0 : at->column + 1;
    at->offset += read_character(text, length - at->offset).length;
}

/* No editor counts a byte order mark as a column. */
static pk_landmark first_landmark(const char *source, size_t length)
{
    return (pk_landmark){.offset = length >= 3 && memcmp(source, "\xef\xbb\xbf", 3) == 0 ? 3 : 0};
}

void pk_find_landmarks(const char *source, size_t length, pk_landmark *landmarks)
{
    pk_landmark at = first_landmark(source, length);
    for (size_t i = 0; i <= length / PK_LANDMARK_SPACING; i++) {
        while (at.offset < i * PK_LANDMARK_SPACING) {
            pass_character(&at, source, length);
        }
        landmarks[i] = at;
    }
}

uint32_t pk_line_at(const char *source, size_t length, const pk_landmark *landmarks, size_t offset)
{
    pk_landmark at = landmarks[offset / PK_LANDMARK_SPACING];
    while (at.offset < offset) {
        pass_character(&at, source, length);
    }
    return at.line + 1;
}

void pk_diagnostic_set(pk_diagnostic *fault, const char *reason)
{
    fault->line = 0;
    fault->column = 0;
    (void)snprintf(fault->message, sizeof(fault->message), "%s", reason);
}

void pk_diagnostic_locate(pk_diagnostic *fault, const char *source, size_t length,
                          const pk_landmark *landmarks, size_t offset)
{
    /* From a spacing further back, as the excerpt starts before the fault. */
    pk_landmark start = landmarks != NULL && offset >= PK_LANDMARK_SPACING
                            ? landmarks[offset / PK_LANDMARK_SPACING - 1]
                            : first_landmark(source, offset);
    pk_landmark at = start;
    while (at.offset < offset) {
        pass_character(&at, source, length);
    }
    fault->line = at.line + 1;
    fault->column = at.column + 1;

    size_t before = at.column;
    size_t first = before > EXCERPT_LEAD ? before - EXCERPT_LEAD : 0;
    while (start.line < at.line || start.column < first) {
        pass_character(&start, source, length);
    }
    char excerpt[EXCERPT_WIDTH * MAX_CHARACTER_BYTES + 1] = {0};
    const char *head = first > 0 ? "..." : "";
    const char *tail = copy_excerpt(source + start.offset, source + length, excerpt) ? "..." : "";

    size_t used = strlen(fault->message);
    (void)snprintf(fault->message + used, sizeof(fault->message) - used,
                   " (line %u, column %u)\n    %s%s%s\n    %*s^", (unsigned)fault->line,
                   (unsigned)fault->column, head, excerpt, tail, (int)(strlen(head) + before - first), "");
}
