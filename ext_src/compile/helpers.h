/*
 * Functions that machine code calls. Every argument and result takes a whole 64-bit register, a float as its
 * bits. None runs PHP code unless it says so.
 */
#ifndef PK_COMPILE_HELPERS_H
#define PK_COMPILE_HELPERS_H

#include "engine/compat.h"

#include "core/ctype.h"

/* Each of these gives one reference. */
zend_object *pk_make_view(zend_object *parent, size_t distance, const pk_ctype *type);
HashTable *pk_make_unpacked(zend_string *data, size_t offset, const zval *format);
zend_string *pk_make_string(const char *bytes, size_t length);
zend_string *pk_make_cstring(const char *bytes, size_t room);
zend_string *pk_make_unpacked_string(const char *bytes, size_t length, uint64_t kind);
zend_string *pk_make_substring(zend_string *string, int64_t offset, int64_t length);
zend_string *pk_make_digits(int64_t number);
zend_string *pk_concatenate(const zend_string *left, const zend_string *right);
/* The same, but it takes over the reference to `left`, and reuses its memory if it can. */
zend_string *pk_extend_string(zend_string *left, zend_string *right);
/* It releases the parts. */
zend_string *pk_join_rope(zend_string **parts, size_t count);
/* The caller fills in the bytes. */
zend_string *pk_make_blank_string(size_t length);
/* As pack() with one integer code and `*`. Gives NULL unless the array is a list of ints. */
zend_string *pk_pack_list(const HashTable *list, uint64_t scalar);
HashTable *pk_make_array(uint64_t size, uint64_t is_list);

/* `flags` apply if there is an object. */
void pk_push_call(zend_execute_data *frame, zend_function *function, uint64_t argument_count,
                  zend_object *object, uint64_t flags);

void pk_free_string(zend_string *string);

/* Finishes a release whose count has been lowered, or returns 0 if that might run PHP code. */
uint64_t pk_release_quietly(zend_refcounted *value);

/* Finishes any release whose count has been lowered. It can run PHP code, and returns 0 if that throws. */
uint64_t pk_finish_release(zend_refcounted *value, zend_execute_data *frame, uint64_t pc);

/*
 * Makes a variable's string its own, with no hash and room for `length` bytes. Returns the
 * room, with the NUL.
 */
size_t pk_reserve_string(zval *variable, size_t length);
void pk_append_string(zval *variable, zend_string *tail);

uint64_t pk_strings_are_same(const zend_string *left, const zend_string *right);
uint64_t pk_strings_are_equal(zend_string *left, zend_string *right);

/* Whether the type of a property names a class that the object has. */
uint64_t pk_property_accepts(const zend_property_info *info, const zend_object *object);

void pk_separate_array(zval *variable);
/* The first two give NULL for a missing key. The others add a null for it, or give NULL if they cannot. */
zval *pk_find_index(const HashTable *array, int64_t index);
zval *pk_find_key(HashTable *array, zend_string *key);
zval *pk_add_index(HashTable *array, int64_t index);
zval *pk_add_key(HashTable *array, zend_string *key);
zval *pk_add_next(HashTable *array);

/* The first position from this one on that is no hole. */
uint64_t pk_skip_holes(const HashTable *array, uint64_t position);

/* The entry of a switch's table, as a distance in bytes of opcodes, or 0. */
int64_t pk_find_case(const zval *table, zend_string *subject);

/* Gives a typed array's storage room for more elements, and leaves its size. */
void pk_grow_view(zend_object *view);
void pk_grow_writer(zend_object *writer, size_t length);

/* Returns the size, or 0 unless `available` bytes hold a valid one. The value goes to `result`. */
size_t pk_scan_varint(const uint8_t *bytes, int64_t available, uint64_t kind, int64_t *result);
/* As Reader::bits(). Returns 0, and changes nothing, unless the bits are at hand in memory. */
uint64_t pk_take_bits(zend_object *object, uint64_t count, uint64_t *result);
/* As Writer::bits(). Returns 0, and changes nothing, unless the value fits the count. */
uint64_t pk_put_bits(zend_object *object, uint64_t value, uint64_t count);
size_t pk_put_varint(uint8_t *bytes, int64_t value, uint64_t kind);

uint64_t pk_widen_half(uint64_t half);
uint64_t pk_narrow_to_half(uint64_t bits);
uint64_t pk_apply_to_float(double (*function)(double), uint64_t bits);
uint64_t pk_apply_to_floats(double (*function)(double, double), uint64_t left, uint64_t right);

#endif
