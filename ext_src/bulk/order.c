/* Sorting and searching. */
#include "bulk/bulk.h"
#include "engine/arguments.h"

#include "engine/allocate.h"
#include "engine/lists.h"
#include "engine/number.h"
#include "kernels/order.h"
#include "kernels/reduce.h"
#include "memory/bus_error.h"
#include "objects/sequence.h"
#include "views/factory.h"

ZEND_METHOD(Packed_TypedArray, sort)
{
    ZEND_PARSE_PARAMETERS_NONE();
    pk_run run;
    if (!pk_writable_run(pk_view_of(Z_OBJ_P(ZEND_THIS)), &run)) {
        RETURN_THROWS();
    }
    /* Another process can change a mapping at any time, which would derail a sort in place. */
    bool is_mapped = pk_view_of(Z_OBJ_P(ZEND_THIS))->span.storage->kind == PK_STORAGE_MAPPED;
    size_t size = pk_sort_workspace(&run, is_mapped);
    void *workspace = size == 0 ? NULL : pk_allocate(size, 1);
    PK_STOP_AT_LOST_PAGE(pk_sort(pk_active_kernels, &run, workspace));
    if (workspace) {
        efree(workspace);
    }
}

ZEND_METHOD(Packed_TypedArray, argsort)
{
    ZEND_PARSE_PARAMETERS_NONE();
    pk_run run;
    pk_storage *indexes =
        pk_readable_run(pk_view_of(Z_OBJ_P(ZEND_THIS)), &run) ? pk_sorting_indexes(&run) : NULL;
    if (indexes) {
        RETURN_OBJ(&pk_typed_array_own(PK_UINT32, indexes)->std);
    }
}

ZEND_METHOD(Packed_TypedArray, topK)
{
    zend_long wanted;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_LONG(wanted)
    ZEND_PARSE_PARAMETERS_END();

    if (!pk_require_at_least(1, wanted, 0)) {
        RETURN_THROWS();
    }
    pk_run run;
    if (!pk_readable_run(pk_view_of(Z_OBJ_P(ZEND_THIS)), &run) ||
        !pk_require_list_size(MIN((size_t)wanted, run.count))) {
        RETURN_THROWS();
    }
    size_t count = MIN((size_t)wanted, run.count);
    pk_ranked *highest = pk_allocate(count, sizeof(pk_ranked));
    pk_find_highest(&run, highest, count);
    RETVAL_ARR(pk_array_allocate((uint32_t)count, false));
    for (size_t i = 0; i < count; i++) {
        zval value;
        pk_number_read(run.scalar, run.bytes + highest[i].index * run.stride, &value);
        zend_hash_index_add_new(Z_ARRVAL_P(return_value), highest[i].index, &value);
    }
    efree(highest);
}

/* Where a number that is searched for lies among the values of a type. It need not be one of them. */
typedef struct probe {
    /* The nearest value; for a float that fits, what a write would store. */
    uint8_t nearest[PK_MAX_WIDTH];
    enum {
        BELOW_NEAREST,
        AT_NEAREST,
        ABOVE_NEAREST
    } side;
} probe;

static void probe_float(pk_scalar scalar, double number, probe *result)
{
    bool fits = pk_float_fits(scalar, number);
    pk_store_float(scalar, result->nearest, fits ? number : copysign(INFINITY, number));
    result->side = fits ? AT_NEAREST : number > 0 ? BELOW_NEAREST : ABOVE_NEAREST;
}

static void probe_integer(pk_scalar scalar, pk_decimal number, probe *result)
{
    size_t bit_count = 8 * pk_scalar_width(scalar);
    bool is_signed = pk_scalar_kind(scalar) == PK_SIGNED;
    bool fits = pk_decimal_fits(number, bit_count, pk_scalar_kind(scalar));
    uint64_t highest = UINT64_MAX >> (64 - bit_count + is_signed) % 64;
    uint64_t lowest = is_signed ? ~highest : 0;
    pk_store_int(scalar, result->nearest,
                 fits ? pk_decimal_bits(number) : (int64_t)(number.is_negative ? lowest : highest));
    result->side = fits && !number.has_fraction ? AT_NEAREST
                   : number.is_negative         ? BELOW_NEAREST
                                                : ABOVE_NEAREST;
}

/* As in sorting, NaN is above everything. */
static pk_decimal decimal_of_float(double real)
{
    bool is_huge = !(fabs(real) < 0x1p64);
    return (pk_decimal){is_huge ? 0 : (uint64_t)fabs(real), real < 0, real != floor(real), is_huge};
}

static probe probe_for(pk_scalar scalar, const pk_decimal *text, const zval *number)
{
    probe result = {0};
    if (!pk_scalar_is_integer(scalar)) {
        probe_float(scalar, Z_TYPE_P(number) == IS_LONG ? (double)Z_LVAL_P(number) : Z_DVAL_P(number),
                    &result);
    } else if (text) {
        probe_integer(scalar, *text, &result);
    } else if (Z_TYPE_P(number) == IS_DOUBLE) {
        probe_integer(scalar, decimal_of_float(Z_DVAL_P(number)), &result);
    } else if (pk_int_fits(scalar, Z_LVAL_P(number))) {
        pk_store_int(scalar, result.nearest, Z_LVAL_P(number));
        result.side = AT_NEAREST;
    } else {
        probe_integer(scalar, pk_decimal_of(Z_LVAL_P(number)), &result);
    }
    return result;
}

/* The first argument if it is numeric text, else NULL. Ask before PHP's parsing rounds it to a float. */
static const pk_decimal *text_argument(zend_execute_data *execute_data, pk_decimal *room)
{
    return ZEND_NUM_ARGS() > 0 && pk_decimal_from_text(ZEND_CALL_ARG(execute_data, 1), room) ? room : NULL;
}

ZEND_METHOD(Packed_TypedArray, indexOf)
{
    pk_decimal room;
    const pk_decimal *text = text_argument(execute_data, &room);
    zval *number;
    zend_long from = 0;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_NUMBER(number)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(from)
    ZEND_PARSE_PARAMETERS_END();

    const pk_view *view = pk_view_of(Z_OBJ_P(ZEND_THIS));
    pk_run run;
    if (!pk_readable_run(view, &run)) {
        RETURN_THROWS();
    }
    if ((zend_ulong)from > run.count) {
        pk_throw_index_outside(view, from);
        RETURN_THROWS();
    }
    probe wanted = probe_for(run.scalar, text, number);
    if (wanted.side != AT_NEAREST || (zend_ulong)from == run.count) {
        RETURN_NULL();
    }
    pk_value value;
    if (pk_scalar_is_integer(run.scalar)) {
        value.integer = pk_load_int(run.scalar, wanted.nearest);
    } else {
        value.real = pk_load_float(run.scalar, wanted.nearest);
    }
    pk_run rest = {run.bytes + from * run.stride, run.count - from, run.stride, run.scalar};
    size_t index = pk_find(pk_active_kernels, &rest, value);
    if (index < rest.count) {
        RETURN_LONG(from + (zend_long)index);
    }
}

static void find_bound(INTERNAL_FUNCTION_PARAMETERS, bool upper)
{
    pk_decimal room;
    const pk_decimal *text = text_argument(execute_data, &room);
    zval *number;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_NUMBER(number)
    ZEND_PARSE_PARAMETERS_END();

    pk_run run;
    if (pk_readable_run(pk_view_of(Z_OBJ_P(ZEND_THIS)), &run)) {
        probe wanted = probe_for(run.scalar, text, number);
        bool counts_nearest = wanted.side == AT_NEAREST ? upper : wanted.side == ABOVE_NEAREST;
        RETURN_LONG((zend_long)pk_count_below(&run, pk_rank(run.scalar, wanted.nearest), counts_nearest));
    }
}

ZEND_METHOD(Packed_TypedArray, lowerBound)
{
    find_bound(INTERNAL_FUNCTION_PARAM_PASSTHRU, false);
}

ZEND_METHOD(Packed_TypedArray, upperBound)
{
    find_bound(INTERNAL_FUNCTION_PARAM_PASSTHRU, true);
}
