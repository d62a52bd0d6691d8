/* Elements and fields of our views, whether those are objects or virtual. */
#ifndef PK_COMPILE_TRANSLATE_VIEWS_H
#define PK_COMPILE_TRANSLATE_VIEWS_H

#include "compile/translate/bytes.h"

/* An element or a field whose bytes are known to be there. */
typedef struct pk_piece {
    pk_address address;
    pk_member member; /* its type and its bits */
    /* What it is as a virtual view, if it is a record or an array. */
    pk_php_value view;
} pk_piece;

/* Each returns false unless the value is such a view, of the class and type that were seen. */
bool pk_find_element(pk_translator *t, const pk_php_value *array, pk_ref index, bool for_writing,
                     pk_piece *piece);
bool pk_find_field(pk_translator *t, const pk_php_value *record, const zend_string *name, bool for_writing,
                   pk_piece *piece);

/* The number of elements, or no value if it is no array. */
pk_ref pk_element_count(pk_translator *t, const pk_php_value *array);

/* `width` bytes of a Buffer. */
pk_address pk_find_in_buffer(pk_translator *t, pk_ref buffer, pk_ref offset, size_t width, bool for_writing);

pk_php_value pk_read_piece(pk_translator *t, const pk_piece *piece);

/* Appends to a typed array, with all the guards first. Returns false if it cannot. */
bool pk_append_to_view(pk_translator *t, const pk_php_value *array, const pk_php_value *value);

#endif
