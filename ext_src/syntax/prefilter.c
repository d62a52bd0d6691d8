#include "syntax/prefilter.h"

#include "engine/compat.h"

#define BLOCK_SIZE 32
#define LOOKAHEAD 3
#define LOWERCASE_BIT 0x20

static bool is_word_byte(uint8_t byte)
{
    uint8_t letter = byte | LOWERCASE_BIT;
    return (letter >= 'a' && letter <= 'z') || (byte >= '0' && byte <= '9') || byte == '_';
}

static bool word_at(const uint8_t *source, size_t length, size_t at, const char *word, size_t word_length)
{
    return (source[at] | LOWERCASE_BIT) == word[0] && word_length < length - at &&
           (at == 0 || !is_word_byte(source[at - 1])) && !is_word_byte(source[at + word_length]) &&
           zend_binary_strcasecmp((const char *)source + at, word_length, word, word_length) == 0;
}

/* A fixed length and no branch, so that the compiler uses vector instructions. */
static bool block_has_beginning(const uint8_t *block)
{
    uint8_t found = 0;
    for (size_t i = 0; i < BLOCK_SIZE; i++) {
        uint8_t first = block[i] | LOWERCASE_BIT;
        uint8_t second = block[i + 1] | LOWERCASE_BIT;
        uint8_t third = block[i + 2] | LOWERCASE_BIT;
        uint8_t word_ends = (uint8_t)((block[i + 3] | LOWERCASE_BIT) - 'a') > 'z' - 'a';
        found |= ((first == 'o') & (second == 'r') & (third == 'd') & word_ends) |
                 ((first == 'u') & (second == 'n') & (third == 'p'));
    }
    return found != 0;
}

bool pk_source_may_have_calls(const uint8_t *source, size_t length)
{
    for (size_t start = 0; start < length; start += BLOCK_SIZE) {
        if (length - start >= BLOCK_SIZE + LOOKAHEAD && !block_has_beginning(source + start)) {
            continue;
        }
        for (size_t at = start; at < MIN(start + BLOCK_SIZE, length); at++) {
            if (word_at(source, length, at, ZEND_STRL("ord")) ||
                word_at(source, length, at, ZEND_STRL("unpack"))) {
                return true;
            }
        }
    }
    return false;
}
