/* Sums, extremes and dot products. */
#include "bulk/bulk.h"

#include "engine/allocate.h"
#include "engine/errors.h"
#include "kernels/reduce.h"
#include "views/encode.h"
#include "views/factory.h"

ZEND_METHOD(Packed_TypedArray, sum)
{
    ZEND_PARSE_PARAMETERS_NONE();
    pk_run run;
    if (pk_readable_run(pk_view_of(Z_OBJ_P(ZEND_THIS)), &run)) {
        pk_total total = pk_sum(pk_active_kernels, &run);
        pk_total_to_zval(&total, pk_scalar_is_integer(run.scalar), return_value);
    }
}

static void find_extreme(INTERNAL_FUNCTION_PARAMETERS, bool highest)
{
    ZEND_PARSE_PARAMETERS_NONE();
    pk_run run;
    if (!pk_readable_run(pk_view_of(Z_OBJ_P(ZEND_THIS)), &run)) {
        RETURN_THROWS();
    }
    if (run.count == 0) {
        zend_value_error("An empty %s has no %s", pk_short_name(Z_OBJCE_P(ZEND_THIS)),
                         highest ? "maximum" : "minimum");
        RETURN_THROWS();
    }
    pk_bounds bounds = pk_find_bounds(pk_active_kernels, &run);
    pk_value_to_zval(run.scalar, highest ? bounds.highest : bounds.lowest, return_value);
}

ZEND_METHOD(Packed_TypedArray, min)
{
    find_extreme(INTERNAL_FUNCTION_PARAM_PASSTHRU, false);
}

ZEND_METHOD(Packed_TypedArray, max)
{
    find_extreme(INTERNAL_FUNCTION_PARAM_PASSTHRU, true);
}

ZEND_METHOD(Packed_TypedArray, dot)
{
    pk_run left;
    pk_run right;
    if (pk_run_argument(execute_data, &right) && pk_readable_run(pk_view_of(Z_OBJ_P(ZEND_THIS)), &left) &&
        pk_require_same_count(&left, &right)) {
        pk_total total = pk_dot(pk_active_kernels, &left, &right);
        pk_total_to_zval(&total, pk_scalar_is_integer(left.scalar) && pk_scalar_is_integer(right.scalar),
                         return_value);
    }
}

static bool require_rows(const pk_run *matrix, const pk_run *vector)
{
    if (pk_scalar_is_integer(matrix->scalar) && pk_run_type(matrix) != PK_INT8) {
        zend_type_error("dotRows() needs an array of floats or of int8, and this one holds %s: convert it "
                        "with Float32Array::from()",
                        pk_scalar_name(matrix->scalar));
        return false;
    }
    if (pk_run_type(matrix) == PK_INT8 && pk_scalar_is_integer(vector->scalar) &&
        pk_run_type(vector) != PK_INT8) {
        zend_argument_type_error(1, "must hold int8 or floats for rows of int8, %s given",
                                 pk_scalar_name(vector->scalar));
        return false;
    }
    if (vector->count == 0 || matrix->count % vector->count != 0) {
        zend_argument_value_error(
            1, "must have the length of one row, but %zu elements make no whole rows of %zu", matrix->count,
            vector->count);
        return false;
    }
    return true;
}

ZEND_METHOD(Packed_TypedArray, dotRows)
{
    pk_run matrix;
    pk_run vector;
    if (!pk_run_argument(execute_data, &vector) ||
        !pk_readable_run(pk_view_of(Z_OBJ_P(ZEND_THIS)), &matrix) || !require_rows(&matrix, &vector)) {
        RETURN_THROWS();
    }
    pk_type type = pk_run_type(&matrix) != PK_INT8   ? pk_lane_of(pk_run_type(&matrix))
                   : pk_run_type(&vector) == PK_INT8 ? PK_INT32
                                                     : PK_FLOAT32;
    pk_scalar scalar = PK_SCALAR(type, PK_LITTLE);
    size_t width = pk_scalar_width(scalar);
    size_t rows = matrix.count / vector.count;
    double *dots = pk_allocate(rows, sizeof(double));
    pk_dot_rows(pk_active_kernels, &matrix, &vector, dots, rows);
    pk_storage *results = pk_storage_allocate(rows * width);
    pk_run source = {(uint8_t *)dots, rows, sizeof(double), PK_SCALAR(PK_FLOAT64, PK_HOST_ENDIAN)};
    pk_place place = {.name = "dotRows()"};
    if (pk_encode_run(scalar, results->bytes, &source, &place, 0)) {
        RETVAL_OBJ(&pk_typed_array_own(pk_scalar_type(scalar), results)->std);
    } else {
        pk_storage_release(results);
    }
    efree(dots);
}
