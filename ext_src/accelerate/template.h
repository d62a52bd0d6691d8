/* A format with a fixed set of keys, as a ready-made array that only needs its values filled in. */
#ifndef PK_ACCELERATE_TEMPLATE_H
#define PK_ACCELERATE_TEMPLATE_H

#include "accelerate/values.h"
#include "engine/number.h"

typedef struct pk_template_field {
    uint32_t offset;
    uint32_t length;
    uint32_t slot; /* the distance of its zval from the array's data, in bytes */
    pk_pack_code code;
} pk_template_field;

typedef struct pk_template {
    zend_string *format;
    size_t size;
    HashTable *blank;
    uint32_t field_count;
    pk_template_field fields[];
} pk_template;

/* Whether a template would pay, and stay small. */
bool pk_plan_suits_template(const pk_unpack_plan *plan);

/* Returns NULL if one key of the plan overwrites another. */
pk_template *pk_template_new(zend_string *format, const pk_unpack_plan *plan);
void pk_template_free(pk_template *template);

/*
 * A copy of the blank array, with one reference. A result must never be kept to be filled again: PHP writes
 * into an array that was cast to an object, whatever its reference count.
 */
HashTable *pk_template_copy(const pk_template *template);

/* `readable` bytes may be read, though the format needs only template->size of them. */
PK_INLINE void pk_template_fill(const pk_template *template, const uint8_t *bytes, size_t readable,
                                HashTable *array)
{
    char *data = (char *)array->arData;
    const pk_template_field *end = template->fields + template->field_count;
    for (const pk_template_field *field = template->fields; field != end; field++) {
        zval *value = (zval *)(data + field->slot);
        pk_scalar scalar = field->code.scalar;
        if (field->code.kind != PK_PACK_NUMBER) {
            pk_unpack_string(field->code.kind, bytes + field->offset, field->length, value);
        } else if (pk_scalar_is_integer(scalar) && field->offset + PK_MAX_WIDTH <= readable) {
            ZVAL_LONG(value, pk_load_int_from_word(scalar, bytes + field->offset));
        } else {
            pk_number_read(scalar, bytes + field->offset, value);
        }
    }
}

#endif
