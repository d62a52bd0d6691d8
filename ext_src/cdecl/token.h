/* C's preprocessing tokens. */
#ifndef PK_CDECL_TOKEN_H
#define PK_CDECL_TOKEN_H

#include "cdecl/context.h"

/* A punctuator of one character has that character as its kind. */
enum {
    PK_TOKEN_END = 0,
    PK_TOKEN_WORD = 128, /* an identifier or a keyword */
    PK_TOKEN_NUMBER,
    PK_TOKEN_CHARACTER,
    PK_TOKEN_STRING,
    PK_TOKEN_SHIFT_LEFT,
    PK_TOKEN_SHIFT_RIGHT,
    PK_TOKEN_LESS_EQUAL,
    PK_TOKEN_GREATER_EQUAL,
    PK_TOKEN_EQUAL,
    PK_TOKEN_NOT_EQUAL,
    PK_TOKEN_AND,
    PK_TOKEN_OR,
    PK_TOKEN_ELLIPSIS,
    PK_TOKEN_SCOPE,            /* :: */
    PK_TOKEN_PASTE,            /* ## */
    PK_TOKEN_OTHER_PUNCTUATOR, /* one that no declaration uses, such as ++ */
    PK_TOKEN_OPEN_COMMENT,     /* a comment that never ends */
    PK_TOKEN_STRAY,            /* a byte that starts no token, or an open quote with the rest of its line */
};

typedef enum pk_keyword {
    PK_KEYWORD_NONE,

    /* The words that basic types are spelt with. */
    PK_KEYWORD_VOID,
    PK_KEYWORD_BOOL,
    PK_KEYWORD_CHAR,
    PK_KEYWORD_SHORT,
    PK_KEYWORD_INT,
    PK_KEYWORD_LONG,
    PK_KEYWORD_FLOAT16,
    PK_KEYWORD_FLOAT,
    PK_KEYWORD_DOUBLE,
    PK_KEYWORD_SIGNED,
    PK_KEYWORD_UNSIGNED,

    PK_KEYWORD_STRUCT,
    PK_KEYWORD_UNION,
    PK_KEYWORD_CONST,
    PK_KEYWORD_VOLATILE,
    PK_KEYWORD_RESTRICT,
    PK_KEYWORD_TYPEDEF,
    PK_KEYWORD_ATTRIBUTE,
    PK_KEYWORD_DECLSPEC,
    PK_KEYWORD_EXTENSION,
    PK_KEYWORD_ENUM,
    PK_KEYWORD_SIZEOF,
    PK_KEYWORD_ALIGNOF,
    PK_KEYWORD_ALIGNAS,
    PK_KEYWORD_TYPEOF,
    PK_KEYWORD_ASM,
    PK_KEYWORD_STATIC_ASSERT,
    PK_KEYWORD_ATOMIC,
    PK_KEYWORD_STORAGE,     /* says how a variable or a function is kept, such as extern or inline */
    PK_KEYWORD_UNSUPPORTED, /* may be part of a valid declaration, but not of one that is read here */
    PK_KEYWORD_STATEMENT,   /* reserved, and part of no declaration */
} pk_keyword;

typedef struct pk_token {
    int kind;
    pk_keyword keyword;
    pk_slice text;
    pk_location place;
    bool starts_line;
    bool follows_space;
    bool is_painted;    /* names a macro, but was met inside that macro and so never expands */
    uint8_t pack_limit; /* the value of #pragma pack at this token, or 0 */
} pk_token;

#endif
