#include "accelerate/template.h"

#define MAX_FIELDS 256
#define MAX_SIZE 65536
/* A longer list is filled faster by the loop for its type. */
#define MAX_LIST_FIELDS 8

bool pk_plan_suits_template(const pk_unpack_plan *plan)
{
    return !plan->takes_rest && plan->size <= MAX_SIZE && plan->value_count != 0 &&
           plan->value_count <= (pk_unpack_plan_is_list(plan) ? MAX_LIST_FIELDS : MAX_FIELDS);
}

/* With interned keys a copy needs no counting. Only a literal format may add them: they are never freed. */
static HashTable *finish_blank(HashTable *array, bool intern)
{
    zval *value;
    ZEND_HASH_FOREACH_VAL (array, value) {
        zval_ptr_dtor_str(value);
        ZVAL_NULL(value);
    }
    ZEND_HASH_FOREACH_END();
    if (HT_IS_PACKED(array) || !intern) {
        return array;
    }
    bool all_interned = true;
    for (Bucket *bucket = array->arData; bucket != array->arData + array->nNumUsed; bucket++) {
        if (bucket->key) {
            bucket->key = zend_new_interned_string(bucket->key);
            all_interned &= ZSTR_IS_INTERNED(bucket->key) != 0;
        }
    }
    if (all_interned) {
        HT_FLAGS(array) |= HASH_FLAG_STATIC_KEYS;
    }
    return array;
}

static void place_fields(pk_template *template, const pk_unpack_plan *plan)
{
    pk_template_field *field = template->fields;
    uint32_t offset = 0;
    for (const pk_pack_item *item = plan->items; item != plan->items + plan->item_count; item++) {
        bool is_number = item->code.kind == PK_PACK_NUMBER;
        uint32_t length = (uint32_t)(is_number ? pk_scalar_width(item->code.scalar) : item->count);
        for (size_t i = 0; i < (is_number ? item->count : 1); i++, offset += length) {
            if (item->code.kind != PK_PACK_SKIP) {
                *field++ = (pk_template_field){.offset = offset, .length = length, .code = item->code};
            }
        }
    }
    field = template->fields;
    zval *value;
    ZEND_HASH_FOREACH_VAL (template->blank, value) {
        (field++)->slot = (uint32_t)((char *)value - (char *)template->blank->arData);
    }
    ZEND_HASH_FOREACH_END();
}

pk_template *pk_template_new(zend_string *format, const pk_unpack_plan *plan)
{
    zval blank;
    if (!pk_unpack_blank(plan, &blank)) {
        zval_ptr_dtor_nogc(&blank);
        return NULL;
    }
    pk_template *template = safe_emalloc(plan->value_count, sizeof(pk_template_field), sizeof(pk_template));
    *template = (pk_template){
        .format = zend_string_copy(format),
        .size = plan->size,
        .blank = finish_blank(Z_ARR(blank), ZSTR_IS_INTERNED(format)),
        .field_count = (uint32_t)plan->value_count,
    };
    place_fields(template, plan);
    return template;
}

void pk_template_free(pk_template *template)
{
    zend_array_destroy(template->blank);
    zend_string_release(template->format);
    efree(template);
}

/* zend_array_dup() would hash every key again, and could move the slots. */
HashTable *pk_template_copy(const pk_template *template)
{
    const HashTable *blank = template->blank;
    bool is_packed = HT_IS_PACKED(blank);
    HashTable *copy = emalloc(sizeof(HashTable));
    *copy = *blank;
    /* For the usual lone number, constant sizes choose the allocator's bin and spare a call of memcpy(). */
    if (is_packed && blank->nTableSize == HT_MIN_SIZE && blank->nNumUsed <= 2) {
        void *data = emalloc(HT_PACKED_SIZE_EX(HT_MIN_SIZE, HT_MIN_MASK));
        memcpy(data, HT_GET_DATA_ADDR(blank), HT_PACKED_SIZE_EX(2, HT_MIN_MASK));
        HT_SET_DATA_ADDR(copy, data);
        return copy;
    }
    void *data = emalloc(is_packed ? HT_PACKED_SIZE(blank) : HT_SIZE(blank));
    memcpy(data, HT_GET_DATA_ADDR(blank), is_packed ? HT_PACKED_USED_SIZE(blank) : HT_USED_SIZE(blank));
    HT_SET_DATA_ADDR(copy, data);
    if (!HT_HAS_STATIC_KEYS_ONLY(blank)) {
        for (const Bucket *bucket = blank->arData; bucket != blank->arData + blank->nNumUsed; bucket++) {
            if (bucket->key) {
                zend_string_addref(bucket->key);
            }
        }
    }
    return copy;
}
