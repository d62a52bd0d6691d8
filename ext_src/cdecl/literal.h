/* The values of integer and character constants, and the lengths of strings. */
#ifndef PK_CDECL_LITERAL_H
#define PK_CDECL_LITERAL_H

#include "cdecl/constant.h"

/* Reads a PK_TOKEN_NUMBER, which must be an integer. */
bool pk_literal_integer(pk_context *context, const pk_token *token, pk_constant *value);

/* Reads a PK_TOKEN_CHARACTER, which must stand for one to four bytes. */
bool pk_literal_character(pk_context *context, const pk_token *token, pk_constant *value);

/* Adds the bytes of a PK_TOKEN_STRING, without a NUL, to `length`. */
bool pk_literal_add_length(pk_context *context, const pk_token *token, size_t *length);

#endif
