/* atomicAdd() and compareExchange(). */
#include "views/factory.h"

#include "zend_exceptions.h"

#include "core/atomic.h"
#include "engine/errors.h"
#include "engine/number.h"
#include "kernels/total.h"
#include "objects/sequence.h"

static uint8_t *atomic_element(const pk_view *view, zend_long index)
{
    size_t width = view->type->size;
    if (!pk_scalar_is_integer(view->type->scalar) || width < 4) {
        zend_type_error("Atomic operations need integers of 32 or 64 bits, and this array holds %s",
                        pk_scalar_name(view->type->scalar));
        return NULL;
    }
    if ((zend_ulong)index >= view->span.count) {
        pk_throw_index_outside(view, index);
        return NULL;
    }
    size_t position = pk_span_position(&view->span, index);
    uint8_t *at = pk_storage_writable(view->span.storage, position, width);
    if (at && (uintptr_t)at % width != 0) {
        zend_value_error(
            "Atomic operations need an element that is aligned to %zu bytes, and this one is at offset %zu",
            width, position);
        return NULL;
    }
    return at;
}

static bool add_exactly(pk_scalar scalar, int64_t value, pk_decimal delta, int64_t *sum)
{
    bool is_signed = pk_scalar_type(scalar) != PK_UINT64;
    pk_wide total = pk_wide_of((uint64_t)value, is_signed);
    pk_wide_add(&total, pk_wide_of((uint64_t)pk_decimal_bits(delta), delta.is_negative));
    *sum = (int64_t)total.limbs[0];
    return pk_wide_fits(total, is_signed) && pk_int_fits(scalar, *sum);
}

ZEND_METHOD(Packed_TypedArray, atomicAdd)
{
    zend_long index;
    zval *delta_value;
    ZEND_PARSE_PARAMETERS_START(2, 2)
        Z_PARAM_LONG(index)
        Z_PARAM_ZVAL(delta_value)
    ZEND_PARSE_PARAMETERS_END();
    PK_THIS_VIEW(view);

    pk_place delta_place = {.name = "$delta", .is_operand = true};
    pk_decimal delta;
    uint8_t *at = pk_operand_from_value(delta_value, view->type->scalar, &delta_place, &delta)
                      ? atomic_element(view, index)
                      : NULL;
    if (!at) {
        RETURN_THROWS();
    }
    pk_scalar scalar = view->type->scalar;
    uint8_t seen[PK_MAX_WIDTH] = {0};
    uint8_t desired[PK_MAX_WIDTH] = {0};
    memcpy(seen, at, view->type->size);
    int64_t sum;
    bool fits;
    /* A loop rather than a fetch-and-add, which would wrap. A refusal too must rest on a value read
     * atomically. */
    do {
        fits = add_exactly(scalar, pk_load_int(scalar, seen), delta, &sum);
        pk_store_int(scalar, desired, fits ? sum : pk_load_int(scalar, seen));
    } while (!pk_compare_exchange(view->type->size, at, seen, desired));
    if (!fits) {
        pk_place array = {.name = pk_short_name(view->std.ce)};
        pk_place element = {.parent = &array, .index = index};
        char old_value[PK_NUMBER_TEXT_SIZE];
        pk_throw_at(zend_ce_value_error, &element,
                    "cannot hold %s + %s%" PRIu64 ", which is outside the range of %s",
                    pk_spell_integer(scalar, pk_load_int(scalar, seen), old_value),
                    delta.is_negative ? "-" : "", delta.magnitude, pk_scalar_name(scalar));
        RETURN_THROWS();
    }
    RETURN_LONG(pk_load_int(scalar, seen));
}

ZEND_METHOD(Packed_TypedArray, compareExchange)
{
    zend_long index;
    zval *expected_value;
    zval *desired_value;
    ZEND_PARSE_PARAMETERS_START(3, 3)
        Z_PARAM_LONG(index)
        Z_PARAM_ZVAL(expected_value)
        Z_PARAM_ZVAL(desired_value)
    ZEND_PARSE_PARAMETERS_END();
    PK_THIS_VIEW(view);

    pk_place array = {.name = pk_short_name(view->std.ce)};
    pk_place element = {.parent = &array, .index = index};
    uint8_t expected[PK_MAX_WIDTH] = {0};
    uint8_t desired[PK_MAX_WIDTH] = {0};
    uint8_t *at = atomic_element(view, index);
    if (at && pk_number_write(view->type->scalar, expected, expected_value, &element) &&
        pk_number_write(view->type->scalar, desired, desired_value, &element)) {
        RETURN_BOOL(pk_compare_exchange(view->type->size, at, expected, desired));
    }
}
