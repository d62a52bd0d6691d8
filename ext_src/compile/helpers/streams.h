/* Views, readers and writers. */
#ifndef PK_COMPILE_HELPERS_STREAMS_H
#define PK_COMPILE_HELPERS_STREAMS_H

#include "compile/helpers/helper.h"
#include "core/ctype.h"

zend_object *pk_make_view(zend_object *parent, size_t distance, const pk_ctype *type);

/* Gives a typed array's storage room for more elements, and leaves its size. */
void pk_grow_view(zend_object *view);
void pk_grow_writer(zend_object *writer, size_t length);

/* Returns the size, or 0 unless `available` bytes hold a valid one. The value goes to `result`. */
size_t pk_scan_varint(const uint8_t *bytes, int64_t available, uint64_t kind, int64_t *result);
size_t pk_put_varint(uint8_t *bytes, int64_t value, uint64_t kind);

/* An integer of 1 to 8 bytes, in a pk_endian and of a pk_kind. */
int64_t pk_load_any_width(const uint8_t *bytes, size_t width, uint64_t endian, uint64_t kind);
void pk_put_any_width(uint8_t *bytes, size_t width, uint64_t endian, uint64_t value);

zend_string *pk_copy_writer(zend_object *writer);

#endif
