/* Code points to UTF-8. */
#ifndef PK_CORE_UTF8_H
#define PK_CORE_UTF8_H

#include <stddef.h>
#include <stdint.h>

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

#endif
