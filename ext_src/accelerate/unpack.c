#include "accelerate/unpack.h"

/* A format earns a slot by coming again and again, so that formats used once cost no template. */
#define MISSES_TO_FILL 2
#define MISSES_TO_REPLACE 16

void pk_templates_begin_request(void)
{
    PACKED_G(templates_allowed) = true;
}

void pk_templates_end_request(void)
{
    for (size_t i = 0; PACKED_G(templates_made) && i < PK_TEMPLATE_SLOTS; i++) {
        if (PACKED_G(templates)[i].template) {
            pk_template_free(PACKED_G(templates)[i].template);
        }
    }
    pk_templates_forget();
}

void pk_templates_forget(void)
{
    /* PHP code can still run after our RSHUTDOWN, and must leave nothing here. */
    PACKED_G(templates_allowed) = false;
    if (PACKED_G(templates_made)) {
        PACKED_G(templates_made) = false;
        memset(PACKED_G(templates), 0, sizeof(PACKED_G(templates)));
    }
}

static void count_miss(pk_template_slot *slot, zend_string *format, const pk_unpack_plan *plan)
{
    if (slot->last_missed != (uint32_t)ZSTR_H(format)) {
        slot->last_missed = (uint32_t)ZSTR_H(format);
        slot->misses = 0;
    }
    /* Exactly at the mark, so that a format that turns out to have no template is tried once. */
    if (++slot->misses != (slot->template ? MISSES_TO_REPLACE : MISSES_TO_FILL) ||
        !PACKED_G(templates_allowed)) {
        return;
    }
    pk_template *template = pk_template_new(format, plan);
    if (template) {
        if (slot->template) {
            pk_template_free(slot->template);
        }
        slot->template = template;
        PACKED_G(templates_made) = true;
    }
}

bool pk_unpack_uncached(zend_string *format, const uint8_t *bytes, size_t length, size_t readable,
                        zval *result)
{
    pk_template_slot *slot = &PACKED_G(templates)[zend_string_hash_val(format) % PK_TEMPLATE_SLOTS];
    if (slot->template && ZSTR_H(slot->template->format) == ZSTR_H(format) &&
        zend_string_equal_content(slot->template->format, format)) {
        return pk_unpack_by_template(slot, &(pk_input){format, bytes, length, readable}, result);
    }
    pk_unpack_plan plan;
    if (!pk_unpack_plan_parse(ZSTR_VAL(format), ZSTR_LEN(format), &plan) || !pk_plan_fits(&plan, length)) {
        return false;
    }
    if (pk_plan_suits_template(&plan)) {
        count_miss(slot, format, &plan);
    }
    pk_unpack_to_array(&plan, bytes, length, result);
    return true;
}
