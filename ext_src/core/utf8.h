/* Code points to UTF-8, and whether bytes are UTF-8. */
#ifndef PK_CORE_UTF8_H
#define PK_CORE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "core/compiler.h"

#define PK_UTF8_MAX_SIZE 4

/* Returns the number of bytes, or 0 for a surrogate or a number beyond Unicode. */
PK_INLINE size_t pk_utf8_encode(uint32_t code_point, uint8_t bytes[PK_UTF8_MAX_SIZE])
{
    if (code_point > 0x10ffff || (code_point >= 0xd800 && code_point <= 0xdfff)) {
        return 0;
    }
    size_t size = code_point < 0x80 ? 1 : code_point < 0x800 ? 2 : code_point < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i > 0; i--) {
        bytes[i] = (uint8_t)(0x80 | (code_point & 0x3f));
        code_point >>= 6;
    }
    bytes[0] = (uint8_t)(size == 1 ? code_point : 0xff00U >> size | code_point);
    return size;
}

/* Decodes loosely and encodes again, which only the one valid form of a character survives. */
static inline bool pk_utf8_is_valid(const uint8_t *text, size_t length)
{
    for (size_t at = 0, size; at < length; at += size) {
        size = text[at] < 0x80 ? 1 : text[at] < 0xe0 ? 2 : text[at] < 0xf0 ? 3 : 4;
        if (size == 1) {
            continue;
        }
        if (size > length - at) {
            return false;
        }
        uint32_t code_point = text[at] & 0x7fU >> size;
        for (size_t i = 1; i < size; i++) {
            code_point = code_point << 6 | (text[at + i] & 0x3fU);
        }
        uint8_t encoded[PK_UTF8_MAX_SIZE];
        if (pk_utf8_encode(code_point, encoded) != size || memcmp(encoded, text + at, size) != 0) {
            return false;
        }
    }
    return true;
}

#endif
