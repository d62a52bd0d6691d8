/* What typed arrays, buffers and arrays of structs have in common as PHP objects. */
#ifndef PK_OBJECTS_SEQUENCE_H
#define PK_OBJECTS_SEQUENCE_H

#include "views/view.h"

/* Fills in handlers that suit any element type. A class then replaces the hot ones with its own. */
void pk_sequence_init_handlers(zend_object_handlers *handlers);

zval *pk_sequence_read_dimension(zend_object *object, zval *offset, int type, zval *result);
void pk_sequence_write_dimension(zend_object *object, zval *offset, zval *value);

PK_COLD void pk_throw_index_outside(const pk_view *view, zend_long index);

/* These serve an array that is no view too. */
#define PK_ELEMENTS_IN_DUMP 100
bool pk_index_from_value(const zval *offset, zend_long *index);
PK_COLD void pk_throw_bad_index(const zend_object *object, size_t count, const zval *offset);
int pk_sequence_has_dimension(zend_object *object, zval *offset, int check_empty);
void pk_sequence_unset_dimension(zend_object *object, zval *offset);

/*
 * Narrows a view to `*count` elements, `step` apart, from `offset`; to as many as there are if `count`
 * is NULL. Gives a span with its own reference, or throws and returns false.
 */
bool pk_sequence_window(const pk_view *view, zend_long offset, const zend_long *count, zend_long step,
                        pk_span *window);

/* What var_dump() shows for a view whose values it cannot show. */
HashTable *pk_debug_instead(const char *reason);

#endif
