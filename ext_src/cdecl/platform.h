/* The systems that C source can be laid out for, which PHP knows as Packed\Target. */
#ifndef PK_CDECL_PLATFORM_H
#define PK_CDECL_PLATFORM_H

#include "core/scalar.h"

typedef enum pk_platform_id {
    PK_LINUX_64,
    PK_LINUX_ARM_64,
    PK_LINUX_32,
    PK_ARM_32,
    PK_WINDOWS_64,
    PK_WINDOWS_32,
    PK_PLATFORM_COUNT,
} pk_platform_id;

typedef struct pk_platform {
    uint8_t long_size;
    uint8_t pointer_size;
    /* What `aligned` means without an argument. */
    uint8_t largest_alignment;
    /* Of a double or a 64-bit integer in a record. */
    uint8_t eight_byte_alignment;
    /* As in Arm's ABIs, a bit-field without a name aligns its record too, even one of width 0. */
    bool aligns_to_unnamed_bit_fields;
    /* Where GCC and Clang place a member differently, GCC's place counts. Elsewhere the record is refused. */
    bool prefers_gcc;
    bool is_char_signed;
    /* MSVC's rules for bit-fields, enums, alignment and #pragma pack. */
    bool is_microsoft;
    /* Its compilers disagree on whether an enum is smaller than an int. */
    bool may_shorten_enums;
} pk_platform;

extern const pk_platform pk_platforms[PK_PLATFORM_COUNT];

#endif
