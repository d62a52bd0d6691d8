/* C's integer constants and their arithmetic. */
#ifndef PK_CDECL_CONSTANT_H
#define PK_CDECL_CONSTANT_H

#include "cdecl/token.h"

/* An integer of 32 or 64 bits, signed or not. C's types of one width and sign compute alike. */
typedef struct pk_constant {
    uint64_t bits; /* sign-extended if the type is signed */
    bool is_unsigned;
    bool is_long; /* has 64 bits, whatever the platform's `long` has */
} pk_constant;

static inline pk_constant pk_constant_of_int(int32_t value)
{
    return (pk_constant){.bits = (uint64_t)(int64_t)value};
}

static inline bool pk_constant_is_negative(pk_constant value)
{
    return !value.is_unsigned && value.bits > INT64_MAX;
}

/* How tightly the binary operator with that token kind binds, from 1 up; 0 for any other token. */
int pk_constant_precedence(int operation);

/* Converts to an integer type of `size` bytes, and then promotes what is narrower than an int. */
pk_constant pk_constant_cast(pk_constant value, size_t size, bool is_unsigned);

/* Applies the usual arithmetic conversions to both. */
void pk_constant_balance(pk_constant *left, pk_constant *right);

/*
 * Each applies the operator with that token kind, and leaves the result in its first operand.
 * Returns NULL, or why C gives the operation no value; the result then has only its type.
 */
const char *pk_constant_unary(int operation, pk_constant *value);
const char *pk_constant_binary(int operation, pk_constant *left, pk_constant right);

#endif
