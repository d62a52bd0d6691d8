/* unpack() through a bounded cache of templates, which lasts for one request. */
#ifndef PK_ACCELERATE_UNPACK_H
#define PK_ACCELERATE_UNPACK_H

#include "accelerate/template.h"
#include "engine/globals.h"

void pk_templates_begin_request(void);
void pk_templates_end_request(void);

/* A fatal error can prevent pk_templates_end_request(). What it left then goes with the request's memory. */
void pk_templates_forget(void);

/*
 * pk_unpack() for a format that is not in the cache under this very string. It takes the input's fields one
 * by one, so that the usual path can keep them in registers.
 */
bool pk_unpack_uncached(zend_string *format, const uint8_t *bytes, size_t length, size_t readable,
                        zval *result);

PK_INLINE bool pk_unpack_by_template(pk_template_slot *slot, const pk_input *input, zval *result)
{
    pk_template *template = slot->template;
    if (PK_UNLIKELY(template->size > input->length)) {
        return false;
    }
    slot->misses = 0;
    HashTable *array = pk_template_copy(template);
    pk_template_fill(template, input->bytes, input->readable, array);
    ZVAL_ARR(result, array);
    return true;
}

/* Gives what unpack() would, or returns false to leave the call to PHP. */
PK_INLINE bool pk_unpack(const pk_input *input, zval *result)
{
    pk_template_slot *slot = &PACKED_G(templates)[ZSTR_H(input->format) % PK_TEMPLATE_SLOTS];
    if (PK_LIKELY(slot->template && slot->template->format == input->format)) {
        return pk_unpack_by_template(slot, input, result);
    }
    return pk_unpack_uncached(input->format, input->bytes, input->length, input->readable, result);
}

#endif
