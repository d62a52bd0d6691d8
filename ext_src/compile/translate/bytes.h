/* Numbers, bit-fields and text in raw bytes. A address in PK_IR_VOLATILE may lie in a mapped file. */
#ifndef PK_COMPILE_TRANSLATE_BYTES_H
#define PK_COMPILE_TRANSLATE_BYTES_H

#include "compile/translate/values.h"

/*
 * The region for a storage's bytes. Unless `may_be_mapped`, it guards that they are not in a mapped file, and
 * ties `*start` to that guard.
 */
uint8_t pk_region_of_storage(pk_translator *t, pk_ref storage, bool may_be_mapped, pk_ref *start);

/* Put these around an access to a mapped file, which may shrink. The second exits if the page is gone. */
void pk_begin_access(pk_translator *t, pk_address address);
void pk_end_access(pk_translator *t, pk_address address);

/* An integer of 1 to 8 bytes. */
pk_ref pk_load_integer(pk_translator *t, pk_address address, size_t width, pk_endian endian, bool is_signed);
void pk_store_integer(pk_translator *t, pk_address address, size_t width, pk_endian endian, pk_ref value);
void pk_require_fit(pk_translator *t, pk_ref value, size_t bit_count, bool is_signed);

pk_php_value pk_load_scalar(pk_translator *t, pk_address address, pk_scalar scalar);
/* The same, for a caller that begins and ends the access itself. */
pk_php_value pk_load_scalar_within_access(pk_translator *t, pk_address address, pk_scalar scalar);

/*
 * Guards that a value fits, and gives what pk_store_scalar() takes; or no value if the
 * engine must convert it.
 */
pk_ref pk_encode_scalar(pk_translator *t, pk_scalar scalar, const pk_php_value *value);
void pk_store_scalar(pk_translator *t, pk_address address, pk_scalar scalar, pk_ref encoded);

/* The same three for any member that is no record or array, at the address of the member. Text is only read.
 */
pk_php_value pk_load_member(pk_translator *t, pk_address address, const pk_member *member);
pk_ref pk_encode_member(pk_translator *t, const pk_member *member, const pk_php_value *value);
void pk_store_member(pk_translator *t, pk_address address, const pk_member *member, pk_ref encoded);

#endif
