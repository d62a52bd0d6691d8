#include "accelerate/targets.h"

#include "accelerate/binding.h"
#include "accelerate/explain.h"
#include "accelerate/hooked.h"
#include "accelerate/stock.h"
#include "accelerate/unpack.h"
#include "syntax/ast.h"

#include "zend_system_id.h"

/* Chains of ord() also come in widths that no scalar has. */
#define ODD_WIDTHS(X) X(5) X(6) X(7)

static ZEND_FUNCTION(unpack_array)
{
    pk_input input;
    if (!pk_input_of(execute_data, PK_OPEN_SLICE_ARITY, &input) || !pk_unpack(&input, return_value)) {
        pk_stock_unpack(execute_data, PK_RESULT_WHOLE, return_value);
    }
}

static ZEND_FUNCTION(unpack_list)
{
    pk_input input;
    pk_unpack_plan plan;
    if (pk_input_of(execute_data, PK_OPEN_SLICE_ARITY, &input) &&
        pk_unpack_plan_parse(ZSTR_VAL(input.format), ZSTR_LEN(input.format), &plan) &&
        pk_plan_fits(&plan, input.length)) {
        pk_unpack_to_list(&plan, input.bytes, input.length, return_value);
    } else {
        pk_stock_unpack(execute_data, PK_RESULT_ARRAY_VALUES, return_value);
    }
}

static PK_NOINLINE void any_value(INTERNAL_FUNCTION_PARAMETERS, pk_result_use use)
{
    pk_input input;
    if (pk_input_of(execute_data, PK_OPEN_SLICE_ARITY, &input)) {
        pk_scalar scalar = pk_pack_first_code(ZSTR_VAL(input.format)).scalar;
        if (pk_scalar_width(scalar) <= input.length) {
            pk_number_read(scalar, input.bytes, return_value);
            return;
        }
    }
    pk_stock_unpack(execute_data, use, return_value);
}

static ZEND_FUNCTION(unpack_current)
{
    any_value(INTERNAL_FUNCTION_PARAM_PASSTHRU, PK_RESULT_CURRENT);
}

/* The address of `width` bytes, if the values are a string and an offset that has them. */
PK_INLINE bool find_bytes(const zval *data, const zval *offset, size_t width, const uint8_t **at)
{
    if (PK_UNLIKELY(Z_TYPE_P(data) != IS_STRING) || PK_UNLIKELY(Z_TYPE_P(offset) != IS_LONG) ||
        PK_UNLIKELY(Z_LVAL_P(offset) < 0) ||
        PK_UNLIKELY((size_t)Z_LVAL_P(offset) + width > Z_STRLEN_P(data))) {
        return false;
    }
    *at = (const uint8_t *)Z_STRVAL_P(data) + Z_LVAL_P(offset);
    return true;
}

PK_INLINE void value(pk_scalar scalar, INTERNAL_FUNCTION_PARAMETERS)
{
    const zval *data = ZEND_CALL_ARG(execute_data, 2);
    const zval *length = ZEND_CALL_ARG(execute_data, PK_SLICE_ARITY);
    size_t width = pk_scalar_width(scalar);
    const uint8_t *at;
    if (ZEND_NUM_ARGS() == 3 ||
        (PK_LIKELY(ZEND_NUM_ARGS() == PK_SLICE_ARITY) && PK_LIKELY(Z_TYPE_P(length) == IS_LONG) &&
         PK_LIKELY(Z_LVAL_P(length) >= (zend_long)width))) {
        if (find_bytes(data, data + 1, width, &at)) {
            pk_number_load(scalar, at, return_value);
            return;
        }
    } else if (ZEND_NUM_ARGS() == 2 && PK_LIKELY(Z_TYPE_P(data) == IS_STRING) &&
               PK_LIKELY(Z_STRLEN_P(data) >= width)) {
        pk_number_load(scalar, (const uint8_t *)Z_STRVAL_P(data), return_value);
        return;
    }
    any_value(INTERNAL_FUNCTION_PARAM_PASSTHRU, PK_RESULT_ONLY_ELEMENT);
}

static PK_COLD void throw_unguarded(void)
{
    zend_throw_error(NULL, "This function serves only code that packed has rewritten");
}

#if PK_HAS_FRAMELESS_CALLS
#define DEFINE_FRAMELESS(name) \
    static const zend_frameless_function_info frameless_##name[] = {{(void *)load_##name, 2}, {0}};
static const zend_frameless_function_info frameless_is_unhooked[] = {{(void *)pk_is_unhooked_frameless, 1},
                                                                     {0}};
#else
#define DEFINE_FRAMELESS(name)
#endif

/* `load` puts the number at `at` into `result`. */
#define DEFINE_LOAD(name, width, load)                                                                 \
    PK_INLINE void load_##name(zval *result, zval *data, zval *offset)                                 \
    {                                                                                                  \
        const uint8_t *at;                                                                             \
        if (find_bytes(data, offset, width, &at)) {                                                    \
            load;                                                                                      \
        } else {                                                                                       \
            throw_unguarded();                                                                         \
        }                                                                                              \
    }                                                                                                  \
    static ZEND_FUNCTION(load_##name)                                                                  \
    {                                                                                                  \
        if (PK_LIKELY(ZEND_NUM_ARGS() == 2)) {                                                         \
            load_##name(return_value, ZEND_CALL_ARG(execute_data, 1), ZEND_CALL_ARG(execute_data, 2)); \
        } else {                                                                                       \
            throw_unguarded();                                                                         \
        }                                                                                              \
    }                                                                                                  \
    DEFINE_FRAMELESS(name)

#define DEFINE_SCALAR(name, scalar)                      \
    static ZEND_FUNCTION(value_##name)                   \
    {                                                    \
        value(scalar, INTERNAL_FUNCTION_PARAM_PASSTHRU); \
    }                                                    \
    DEFINE_LOAD(name, pk_scalar_width(scalar), pk_number_load(scalar, at, result))

#define DEFINE_TYPE(name, Name, ID, width, kind)       \
    DEFINE_SCALAR(name##_le, PK_SCALAR(ID, PK_LITTLE)) \
    DEFINE_SCALAR(name##_be, PK_SCALAR(ID, PK_BIG))
PK_SCALAR_TYPES(DEFINE_TYPE)

#define DEFINE_ODD_WIDTH(width)                                                                             \
    DEFINE_LOAD(bytes##width##_le, width, ZVAL_LONG(result, (zend_long)pk_load_bits(width, PK_LITTLE, at))) \
    DEFINE_LOAD(bytes##width##_be, width, ZVAL_LONG(result, (zend_long)pk_load_bits(width, PK_BIG, at)))
// clang-format off
ODD_WIDTHS(DEFINE_ODD_WIDTH)

/* No return type: a program can call such a target with any format, and the JIT would trust one. */
ZEND_BEGIN_ARG_INFO_EX(arginfo_any, 0, 0, 0)
    ZEND_ARG_VARIADIC_INFO(0, arguments)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_load_int, 0, 2, IS_LONG, 0)
    ZEND_ARG_INFO(0, data)
    ZEND_ARG_INFO(0, offset)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_load_float, 0, 2, IS_DOUBLE, 0)
    ZEND_ARG_INFO(0, data)
    ZEND_ARG_INFO(0, offset)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_is_unhooked, 0, 1, _IS_BOOL, 0)
    ZEND_ARG_INFO(0, functions)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_explain, 0, 1, IS_ARRAY, 0)
    ZEND_ARG_TYPE_INFO(0, source, IS_STRING, 0)
ZEND_END_ARG_INFO()

#define arginfo_PK_SIGNED arginfo_load_int
#define arginfo_PK_UNSIGNED arginfo_load_int
#define arginfo_PK_FLOAT arginfo_load_float
#define VALUE_ENTRY(name) PK_FUNCTION_ENTRY(PK_INTERNAL("value_" #name), ZEND_FN(value_##name), arginfo_any, NULL)
#define LOAD_ENTRY(name, kind) \
    PK_FUNCTION_ENTRY(PK_INTERNAL("load_" #name), ZEND_FN(load_##name), arginfo_##kind, frameless_##name)
#define VALUE_ENTRIES(name, Name, ID, width, kind) VALUE_ENTRY(name##_le) VALUE_ENTRY(name##_be)
#define LOAD_ENTRIES(name, Name, ID, width, kind) LOAD_ENTRY(name##_le, kind) LOAD_ENTRY(name##_be, kind)
#define ODD_WIDTH_ENTRIES(width) LOAD_ENTRY(bytes##width##_le, PK_UNSIGNED) LOAD_ENTRY(bytes##width##_be, PK_UNSIGNED)

/* The first two are indexed by pk_scalar. */
static const zend_function_entry value_targets[] = {PK_SCALAR_TYPES(VALUE_ENTRIES) ZEND_FE_END};
static const zend_function_entry load_targets[] = {PK_SCALAR_TYPES(LOAD_ENTRIES) ZEND_FE_END};
static const zend_function_entry odd_width_targets[] = {ODD_WIDTHS(ODD_WIDTH_ENTRIES) ZEND_FE_END};
static const zend_function_entry other_targets[] = {
    PK_FUNCTION_ENTRY(PK_INTERNAL("unpack"), ZEND_FN(unpack_array), arginfo_any, NULL)
    PK_FUNCTION_ENTRY(PK_INTERNAL("array_values"), ZEND_FN(unpack_list), arginfo_any, NULL)
    PK_FUNCTION_ENTRY(PK_INTERNAL("current"), ZEND_FN(unpack_current), arginfo_any, NULL)
    PK_FUNCTION_ENTRY(PK_INTERNAL("binds_globally"), ZEND_FN(pk_binds_globally), arginfo_any, NULL)
    PK_FUNCTION_ENTRY(PK_INTERNAL("is_unhooked"), ZEND_FN(pk_is_unhooked), arginfo_is_unhooked, frameless_is_unhooked)
    PK_FUNCTION_ENTRY(PK_INTERNAL("explain"), ZEND_FN(pk_explain), arginfo_explain, NULL)
    ZEND_FE_END
};
// clang-format on

void pk_register_targets(void)
{
#if PK_HAS_FRAMELESS_CALLS
    /* Cached code holds indexes into this table, and ours start after those of earlier extensions. */
    size_t first_index = 0;
    while (zend_flf_handlers && zend_flf_handlers[first_index]) {
        first_index++;
    }
    zend_add_system_entropy("packed", "frameless", &first_index, sizeof(first_index));
#endif
    const zend_function_entry *tables[] = {value_targets, load_targets, odd_width_targets, other_targets};
    for (size_t i = 0; i < PK_COUNT_OF(tables); i++) {
        zend_register_functions(NULL, tables[i], NULL, MODULE_PERSISTENT);
    }
}

const char *pk_value_target(pk_scalar scalar)
{
    return value_targets[scalar].fname;
}

const char *pk_load_target(pk_scalar scalar)
{
    return load_targets[scalar].fname;
}

const char *pk_unsigned_load_target(size_t width, pk_endian endian)
{
    for (int type = 0; type < PK_TYPE_COUNT; type++) {
        if (pk_types[type].kind == PK_UNSIGNED && pk_types[type].width == width) {
            return pk_load_target(PK_SCALAR(type, endian));
        }
    }
    return odd_width_targets[2 * (width - 5) + endian].fname;
}
