/* What the inline methods of Reader share: finding the next bytes, and what to do when they run out. */
#ifndef PK_COMPILE_TRANSLATE_BUILT_INS_READER_INPUT_H
#define PK_COMPILE_TRANSLATE_BUILT_INS_READER_INPUT_H

#include "compile/translate/built_ins/methods.h"

/* A Reader's next bytes. Those before `limit` are "at hand": in memory, with no need to read a stream. */
typedef struct pk_input {
    pk_ref cursor;
    pk_ref limit;
    pk_address address;
} pk_input;

pk_input pk_input_of(pk_translator *t, pk_ref reader);
pk_ref pk_position_of(pk_translator *t, pk_ref reader);

/* Guards that an argument can be a length, and gives it; or no value if it is no int. */
pk_ref pk_require_length(pk_translator *t, const pk_php_value *length);

/* Returns the cursor after `length` more bytes, which must be at hand. */
pk_ref pk_require_input(pk_translator *t, pk_input *in, pk_ref length);

/* An unsigned integer `offset` bytes after the cursor, which must be at hand. */
pk_ref pk_load_ahead(pk_translator *t, pk_input in, pk_ref offset, size_t width, pk_endian endian);

/* Whether the bytes at hand end before this offset. It guards that whole bytes may be read. */
pk_ref pk_ends_before(pk_translator *t, pk_ref reader, pk_ref end);

/* Only a stream may have more than is at hand. */
void pk_require_no_stream(pk_translator *t, pk_ref reader);
/* Gives `is_short` if no more bytes can come. A stream may have more, so there a shortage exits. */
pk_ref pk_answer_shortage(pk_translator *t, pk_ref reader, pk_ref is_short);

/* After the end of a detour: the value if it ran, else null. */
pk_php_value pk_value_or_null(pk_translator *t, const pk_detour *detour, pk_php_value value);

/* In reader_varints.c. The variant is a pk_varint_kind. */
pk_php_value pk_read_varint(pk_translator *t, const pk_arguments *arguments);

#endif
