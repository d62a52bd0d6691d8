/* What an assignment writes to: a variable, a zval on the heap, or bytes of a view. */
#ifndef PK_COMPILE_TRANSLATE_DESTINATIONS_H
#define PK_COMPILE_TRANSLATE_DESTINATIONS_H

#include "compile/translate/operands.h"
#include "compile/translate/views.h"

typedef struct pk_destination {
    enum {
        PK_TO_VARIABLE,
        PK_TO_ZVAL,
        PK_TO_PIECE
    } kind;
    uint32_t slot; /* of a variable; else PK_HEAP_LENDER */
    pk_address address;
    /* The types that it was seen to hold, and for a property its zend_property_info; else no value. */
    pk_type_set seen;
    pk_ref property_info;
    /* It is a property that has no value yet. */
    bool is_blank;
    pk_piece piece;
    /* pk_check_write() fills in these. */
    pk_php_value old;
    pk_ref encoded;
} pk_destination;

typedef enum pk_access {
    /* For `=`. A missing element is added, so the only guard that may follow is one on the old value. */
    PK_TO_REPLACE,
    PK_TO_UPDATE,
    /* For writing into the array or object that it holds, as `$a[1]` in `$a[1][2] = 3`. */
    PK_TO_DESCEND,
} pk_access;

/* Each finds what the operands name, or returns false. */
bool pk_find_variable(pk_translator *t, pk_operand which, pk_destination *to);
bool pk_find_element_destination(pk_translator *t, pk_access access, pk_destination *to);
bool pk_find_property_destination(pk_translator *t, pk_access access, pk_destination *to);
bool pk_find_static_destination(pk_translator *t, pk_access access, pk_destination *to);

/* The array in the first operand, made fit for changing; or no value. */
pk_ref pk_find_array_to_change(pk_translator *t);

/* The same for an IntMap, with the int in the second operand. */
pk_ref pk_find_map_to_change(pk_translator *t, pk_ref *key);

/* Its value now, which may be unusable. */
pk_php_value pk_read_destination(pk_translator *t, const pk_destination *to);

/* The last guards of a write. It changes the state, so call pk_consume() only after it. */
bool pk_check_write(pk_translator *t, pk_destination *to, const pk_php_value *value);

/* Takes over the value. Then the opcode discards its operands, sets its result, and last releases `old`. */
void pk_commit_write(pk_translator *t, const pk_destination *to, pk_php_value value);

/* strings.c: `.=` on a destination, and writing one byte into the string in the first operand. */
bool pk_append_text(pk_translator *t, const pk_destination *to, pk_operand tail);
bool pk_write_byte(pk_translator *t, const pk_php_value *value);

#endif
