/* The one list of scalar types. Everything that handles numbers in bytes is generated from it. */
#ifndef PK_CORE_SCALAR_H
#define PK_CORE_SCALAR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/compiler.h"

/* X(name, Name, ID, width in bytes, kind). The integers come first. */
#define PK_SCALAR_TYPES(X)                       \
    X(int8, Int8, PK_INT8, 1, PK_SIGNED)         \
    X(uint8, Uint8, PK_UINT8, 1, PK_UNSIGNED)    \
    X(int16, Int16, PK_INT16, 2, PK_SIGNED)      \
    X(uint16, Uint16, PK_UINT16, 2, PK_UNSIGNED) \
    X(int24, Int24, PK_INT24, 3, PK_SIGNED)      \
    X(uint24, Uint24, PK_UINT24, 3, PK_UNSIGNED) \
    X(int32, Int32, PK_INT32, 4, PK_SIGNED)      \
    X(uint32, Uint32, PK_UINT32, 4, PK_UNSIGNED) \
    X(int64, Int64, PK_INT64, 8, PK_SIGNED)      \
    X(uint64, Uint64, PK_UINT64, 8, PK_UNSIGNED) \
    X(float16, Float16, PK_FLOAT16, 2, PK_FLOAT) \
    X(float32, Float32, PK_FLOAT32, 4, PK_FLOAT) \
    X(float64, Float64, PK_FLOAT64, 8, PK_FLOAT)

typedef enum pk_kind {
    PK_SIGNED,
    PK_UNSIGNED,
    PK_FLOAT,
} pk_kind;

typedef enum pk_endian {
    PK_LITTLE,
    PK_BIG,
} pk_endian;

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define PK_HOST_ENDIAN PK_BIG
#else
#define PK_HOST_ENDIAN PK_LITTLE
#endif

#define PK_TYPE_ENUMERATOR(name, Name, ID, width, kind) ID,
typedef enum pk_type {
    PK_SCALAR_TYPES(PK_TYPE_ENUMERATOR) PK_TYPE_COUNT
} pk_type;
#undef PK_TYPE_ENUMERATOR

/* A type and a byte order in one small number, so that one switch or table covers both. */
typedef uint8_t pk_scalar;
#define PK_SCALAR(type, endian) ((pk_scalar)((type)*2 + (endian)))
#define PK_SCALAR_COUNT (PK_TYPE_COUNT * 2)

/*
 * The cases of a switch over a pk_scalar. Each runs PK_CASE(scalar), which the user defines, with a
 * constant, so that the inline code in it is specialised for that type and byte order.
 */
#define PK_SCALAR_CASES PK_SCALAR_TYPES(PK_CASES_OF_TYPE)
#define PK_CASES_OF_TYPE(name, Name, ID, width, kind) \
    case PK_SCALAR(ID, PK_LITTLE):                    \
        PK_CASE(PK_SCALAR(ID, PK_LITTLE));            \
    case PK_SCALAR(ID, PK_BIG):                       \
        PK_CASE(PK_SCALAR(ID, PK_BIG));

#define PK_MAX_WIDTH 8

typedef struct pk_type_info {
    uint8_t width;
    uint8_t kind;
    char name[8];
} pk_type_info;

/* In the header, so that the accessors below fold away for a constant scalar. */
#define PK_TYPE_INFO(name, Name, ID, width, kind) {width, kind, #name},
static const pk_type_info pk_types[PK_TYPE_COUNT] = {PK_SCALAR_TYPES(PK_TYPE_INFO)};
#undef PK_TYPE_INFO

PK_INLINE pk_type pk_scalar_type(pk_scalar scalar)
{
    return (pk_type)(scalar / 2);
}

PK_INLINE pk_endian pk_scalar_endian(pk_scalar scalar)
{
    return (pk_endian)(scalar % 2);
}

PK_INLINE size_t pk_scalar_width(pk_scalar scalar)
{
    return pk_types[scalar / 2].width;
}

PK_INLINE pk_kind pk_scalar_kind(pk_scalar scalar)
{
    return (pk_kind)pk_types[scalar / 2].kind;
}

PK_INLINE bool pk_scalar_is_integer(pk_scalar scalar)
{
    return scalar < PK_SCALAR(PK_FLOAT16, PK_LITTLE);
}

PK_INLINE const char *pk_scalar_name(pk_scalar scalar)
{
    return pk_types[scalar / 2].name;
}

#endif
