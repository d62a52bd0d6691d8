#include "accelerate/targets.h"

#include "accelerate/ast.h"
#include "accelerate/binding.h"
#include "accelerate/stock.h"
#include "classes/number.h"
#include "core/size.h"

#include "zend_system_id.h"

PK_INLINE bool read_number(pk_scalar scalar, const zval *data, zend_long offset, zval *result)
{
    /* The first test keeps the sum from wrapping. */
    if (PK_UNLIKELY(Z_TYPE_P(data) != IS_STRING) || PK_UNLIKELY(offset < 0) ||
        PK_UNLIKELY((size_t)offset + pk_scalar_width(scalar) > Z_STRLEN_P(data))) {
        return false;
    }
    pk_number_load(scalar, (const uint8_t *)Z_STRVAL_P(data) + offset, result);
    return true;
}

PK_INLINE void value(pk_scalar scalar, INTERNAL_FUNCTION_PARAMETERS)
{
    const zval *data = ZEND_CALL_ARG(execute_data, 2);
    const zval *offset = data + 1;
    if (PK_LIKELY(ZEND_NUM_ARGS() == 3)) {
        if (PK_LIKELY(Z_TYPE_P(offset) == IS_LONG) &&
            read_number(scalar, data, Z_LVAL_P(offset), return_value)) {
            return;
        }
    } else if (ZEND_NUM_ARGS() == 2 && read_number(scalar, data, 0, return_value)) {
        return;
    }
    pk_stock_unpack_value(execute_data, return_value);
}

static PK_COLD void throw_unguarded(void)
{
    zend_throw_error(NULL, "This function serves only code that packed has rewritten");
}

PK_INLINE void load(pk_scalar scalar, const zval *data, const zval *offset, zval *result)
{
    if (PK_UNLIKELY(Z_TYPE_P(offset) != IS_LONG) || !read_number(scalar, data, Z_LVAL_P(offset), result)) {
        throw_unguarded();
    }
}

PK_INLINE void framed_load(pk_scalar scalar, INTERNAL_FUNCTION_PARAMETERS)
{
    if (PK_LIKELY(ZEND_NUM_ARGS() == 2)) {
        load(scalar, ZEND_CALL_ARG(execute_data, 1), ZEND_CALL_ARG(execute_data, 2), return_value);
    } else {
        throw_unguarded();
    }
}

#if PK_HAS_FRAMELESS_CALLS
#define DEFINE_FRAMELESS_LOAD(name, scalar)                                   \
    static void frameless_load_##name(zval *result, zval *data, zval *offset) \
    {                                                                         \
        load(scalar, data, offset, result);                                   \
    }                                                                         \
    static const zend_frameless_function_info frameless_##name[] = {{(void *)frameless_load_##name, 2}, {0}};
#else
#define DEFINE_FRAMELESS_LOAD(name, scalar)
#endif

#define DEFINE_TARGETS(name, scalar)                           \
    static ZEND_FUNCTION(value_##name)                         \
    {                                                          \
        value(scalar, INTERNAL_FUNCTION_PARAM_PASSTHRU);       \
    }                                                          \
    static ZEND_FUNCTION(load_##name)                          \
    {                                                          \
        framed_load(scalar, INTERNAL_FUNCTION_PARAM_PASSTHRU); \
    }                                                          \
    DEFINE_FRAMELESS_LOAD(name, scalar)

#define DEFINE_BOTH_ORDERS(name, Name, ID, width, kind) \
    DEFINE_TARGETS(name##_le, PK_SCALAR(ID, PK_LITTLE)) \
    DEFINE_TARGETS(name##_be, PK_SCALAR(ID, PK_BIG))
PK_SCALAR_TYPES(DEFINE_BOTH_ORDERS)

// clang-format off
/* No return types: a program can call a target with any format, and the JIT would trust them. */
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

#define arginfo_PK_SIGNED arginfo_load_int
#define arginfo_PK_UNSIGNED arginfo_load_int
#define arginfo_PK_FLOAT arginfo_load_float
#define ENTRIES(name, kind) \
    PK_FUNCTION_ENTRY(PK_TARGET("value_" #name), ZEND_FN(value_##name), arginfo_any, NULL) \
    PK_FUNCTION_ENTRY(PK_TARGET("load_" #name), ZEND_FN(load_##name), arginfo_##kind, frameless_##name)
#define ENTRIES_OF_TYPE(name, Name, ID, width, kind) ENTRIES(name##_le, kind) ENTRIES(name##_be, kind)

/* It starts with a value target and a load target for each pk_scalar, in order. */
static const zend_function_entry targets[] = {
    PK_SCALAR_TYPES(ENTRIES_OF_TYPE)
    PK_FUNCTION_ENTRY(PK_TARGET("binds_globally"), ZEND_FN(pk_binds_globally), arginfo_any, NULL)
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
    zend_register_functions(NULL, targets, NULL, MODULE_PERSISTENT);
}

const char *pk_value_target(pk_scalar scalar)
{
    return targets[2 * (size_t)scalar].fname;
}

const char *pk_load_target(pk_scalar scalar)
{
    return targets[2 * (size_t)scalar + 1].fname;
}
