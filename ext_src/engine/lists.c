#include "engine/lists.h"

#include "engine/allocate.h"
#include "engine/number.h"

bool pk_require_list_size(size_t count)
{
    if (count >= HT_MAX_SIZE) {
        zend_throw_error(NULL, "A PHP array cannot hold %zu elements", count);
    }
    return count < HT_MAX_SIZE;
}

PK_INLINE void load_run(pk_scalar scalar, const uint8_t *source, size_t stride, size_t count, zval *target)
{
    for (const zval *end = target + count; target != end; target++, source += stride) {
        pk_number_load(scalar, source, target);
    }
}

void pk_numbers_to_zvals(pk_scalar scalar, const uint8_t *source, size_t stride, size_t count, zval *target)
{
#define PK_CASE(constant)                              \
    load_run(constant, source, stride, count, target); \
    break
    switch (scalar) {
        PK_SCALAR_CASES
        default:
            ZEND_UNREACHABLE();
    }
#undef PK_CASE
}

zval *pk_list_new(zval *result, uint32_t first_key, uint32_t count)
{
    HashTable *list = pk_array_allocate(first_key + count, true);
    ZVAL_UNDEF(&list->arPacked[0]);
    list->nNumUsed = first_key + count;
    list->nNumOfElements = count;
    if (list->nNumUsed != 0) {
        list->nNextFreeElement = list->nNumUsed;
    }
    ZVAL_ARR(result, list);
    return list->arPacked + first_key;
}

/* Returns how many leading values needed no conversion. */
PK_INLINE size_t store_run(pk_scalar scalar, uint8_t *target, const zval *values, size_t count)
{
    size_t i = 0;
    while (i < count && pk_number_try_store(scalar, target + i * pk_scalar_width(scalar), &values[i])) {
        i++;
    }
    return i;
}

static size_t store_plain_values(pk_scalar scalar, uint8_t *target, const zval *values, size_t count)
{
#define PK_CASE(constant) return store_run(constant, target, values, count)
    switch (scalar) {
        PK_SCALAR_CASES
        default:
            return 0;
    }
#undef PK_CASE
}

bool pk_numbers_from_array(pk_scalar scalar, uint8_t *target, HashTable *values, const pk_place *parent,
                           size_t first_index)
{
    size_t done =
        HT_IS_PACKED(values) ? store_plain_values(scalar, target, values->arPacked, values->nNumUsed) : 0;
    size_t width = pk_scalar_width(scalar);
    for (size_t slot = done; slot < values->nNumUsed; slot++) {
        const zval *value = ZEND_HASH_ELEMENT(values, slot);
        if (Z_ISUNDEF_P(value)) {
            continue;
        }
        pk_place place = {.parent = parent, .index = first_index + done};
        if (!pk_number_write(scalar, target + done * width, value, &place)) {
            return false;
        }
        done++;
    }
    return true;
}
