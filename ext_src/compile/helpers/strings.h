/* Making, changing and comparing strings. */
#ifndef PK_COMPILE_HELPERS_STRINGS_H
#define PK_COMPILE_HELPERS_STRINGS_H

#include "compile/helpers/helper.h"

zend_string *pk_make_string(const char *bytes, size_t length);
zend_string *pk_make_cstring(const char *bytes, size_t room);
zend_string *pk_make_unpacked_string(const char *bytes, size_t length, uint64_t kind);
zend_string *pk_make_slice(zend_string *string, size_t offset, size_t length);
zend_string *pk_make_digits(int64_t number);
/* The caller fills in the bytes. */
zend_string *pk_make_blank_string(size_t length);
zend_string *pk_concatenate(const char *left, size_t left_length, const char *right, size_t right_length);
/* The same, but it takes over the reference to `left`, and reuses its memory if it can. */
zend_string *pk_extend_string(zend_string *left, const zend_string *right, size_t offset, size_t length);
/* It releases the parts. */
zend_string *pk_join_rope(zend_string **parts, size_t count);
/* As pack() with one integer code and `*`. Gives NULL unless the array is a list of ints. */
zend_string *pk_pack_list(const HashTable *list, uint64_t scalar);

/* Unshares a string, drops its hash and makes room for `length` bytes. Returns the room, with the NUL. */
size_t pk_reserve_string(zval *variable, size_t length);
void pk_append_string(zval *variable, const zend_string *tail, size_t offset, size_t length);

/* How many bytes at the start, or at the end, are in `set`, which has a bit for each byte below 64. */
size_t pk_count_leading(const uint8_t *bytes, size_t length, uint64_t set);
size_t pk_count_trailing(const uint8_t *bytes, size_t length, uint64_t set);

uint64_t pk_bytes_are_same(const char *left, const char *right, size_t length);
/* As strcmp(). */
int64_t pk_compare_bytes(const char *left, size_t left_length, const char *right, size_t right_length);
/* The offset of the first match, or -1. */
int64_t pk_find_bytes(const char *text, size_t text_length, const char *part, size_t part_length);
/* As `==` and `<=>`, which compare numeric strings as numbers. */
uint64_t pk_strings_are_equal(zend_string *left, zend_string *right);
int64_t pk_compare_strings(zend_string *left, zend_string *right);

/* The entry of a switch's table, as a distance in bytes of opcodes, or 0. */
int64_t pk_find_case(const zval *table, zend_string *subject);

/* `opcode` is that of `|`, `&` or `^`. */
zend_string *pk_combine_strings(zend_string *left, zend_string *right, uint64_t opcode);

/* The int that a numeric string stands for, or INT64_MIN if it is a float or not wholly numeric. */
int64_t pk_integer_in_string(const zend_string *text);

#endif
