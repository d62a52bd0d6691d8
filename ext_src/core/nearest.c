#include "core/nearest.h"

#include <stdbool.h>
#include <stdint.h>

#define MAX_LENGTH 64
#define MAX_EDITS 3

pk_nearest pk_nearest_start(const char *wanted, size_t length)
{
    size_t edits = (length + 2) / 3;
    return (pk_nearest){
        .wanted = wanted, .wanted_length = length, .distance = (edits < MAX_EDITS ? edits : MAX_EDITS) + 1};
}

static bool same_letter(char left, char right)
{
    return left == right || ((left | 0x20) == (right | 0x20) && (left | 0x20) >= 'a' && (left | 0x20) <= 'z');
}

static unsigned smaller(unsigned left, unsigned right)
{
    return left < right ? left : right;
}

/* Insertions, deletions, changes and swaps of neighbours, whatever the case. */
static size_t count_edits(const char *left, size_t left_length, const char *right, size_t right_length)
{
    uint8_t rows[3][MAX_LENGTH + 1] = {{0}};
    for (size_t i = 0; i <= left_length; i++) {
        uint8_t *row = rows[i % 3];
        const uint8_t *above = rows[(i + 2) % 3];
        const uint8_t *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= right_length; j++) {
            unsigned edits = (unsigned)(i + j);
            if (i > 0 && j > 0) {
                edits = smaller(smaller(above[j], row[j - 1]) + 1,
                                above[j - 1] + !same_letter(left[i - 1], right[j - 1]));
            }
            if (i > 1 && j > 1 && same_letter(left[i - 1], right[j - 2]) &&
                same_letter(left[i - 2], right[j - 1])) {
                edits = smaller(edits, two_above[j - 2] + 1U);
            }
            row[j] = (uint8_t)edits;
        }
    }
    return rows[left_length % 3][right_length];
}

void pk_nearest_consider(pk_nearest *search, const char *candidate, size_t length)
{
    size_t wanted_length = search->wanted_length;
    size_t longer = length > wanted_length ? length : wanted_length;
    if (longer > MAX_LENGTH || 2 * longer - length - wanted_length >= search->distance) {
        return;
    }
    size_t distance = count_edits(search->wanted, wanted_length, candidate, length);
    /* A name with nothing in common is no suggestion, however short. */
    if (distance < search->distance && distance < longer) {
        search->name = candidate;
        search->name_length = length;
        search->distance = distance;
    }
}
