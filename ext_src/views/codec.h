/*
 * Whole values of any C type: to plain PHP values (decode.c), from them (encode.c), and compared (compare.c).
 */
#ifndef PK_VIEWS_CODEC_H
#define PK_VIEWS_CODEC_H

#include "engine/place.h"
#include "views/view.h"

/*
 * Both run no PHP code, and on failure throw, give null and return false. `room` is how many bytes an
 * open record may take; other types ignore it.
 */
bool pk_decode(pk_scope *scope, const pk_ctype *type, const uint8_t *at, size_t room, zval *result);
bool pk_decode_list(pk_scope *scope, const pk_ctype *element, const uint8_t *at, size_t stride, size_t count,
                    zval *result);

/* One member of the record at `at`, which must be walkable. A failure leaves nothing in `result` to release.
 */
bool pk_decode_member(pk_scope *scope, const pk_ctype *record, const pk_member *member, const uint8_t *at,
                      size_t room, zval *result);

/* One reference to the text without its trailing spaces. Machine code calls it too. */
zend_string *pk_decode_sstring(const uint8_t *at, size_t size);

/*
 * Encodes a value into `room` zeroed bytes, or throws and returns false with some of them written.
 * It can run PHP code, so `at` must be memory that no PHP code can reach.
 */
bool pk_encode(pk_scope *scope, const pk_ctype *type, uint8_t *at, size_t room, zval *value,
               const pk_place *place);

/* The room that a value needs: type->size, and more for an open record. It can throw, and run PHP code. */
bool pk_encoded_size(pk_scope *scope, const pk_ctype *type, zval *value, const pk_place *place, size_t *size);

/* pk_encoded_size() and pk_encode() for a whole record, which messages then call by its name. */
bool pk_measure_record(const pk_layout *layout, zval *values, size_t *size);
bool pk_encode_record(const pk_layout *layout, uint8_t *zeros, size_t size, zval *values);

/* The bytes of one record from an array or a Struct, or NULL after throwing. It can run PHP code. */
zend_string *pk_layout_encode(const pk_layout *layout, zval *values);

/* Whether two views hold equal values of equal types. Padding and an array's byte order do not count. */
bool pk_views_equal(const pk_view *left, const pk_view *right);

#endif
