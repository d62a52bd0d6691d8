#include "accelerate/targets.h"

#include "accelerate/ast.h"
#include "accelerate/binding.h"
#include "accelerate/declined.h"
#include "classes/number.h"
#include "core/size.h"

#include "zend_system_id.h"

PK_INLINE bool read_value(pk_scalar scalar, const zval *data, const zval *offset, zval *result)
{
    if (PK_UNLIKELY(Z_TYPE_P(data) != IS_STRING) || PK_UNLIKELY(Z_TYPE_P(offset) != IS_LONG) ||
        PK_UNLIKELY(!pk_range_fits(Z_LVAL_P(offset), pk_scalar_width(scalar), Z_STRLEN_P(data)))) {
        return false;
    }
    pk_number_load(scalar, (const uint8_t *)Z_STRVAL_P(data) + Z_LVAL_P(offset), result);
    return true;
}

PK_INLINE void framed_value(pk_scalar scalar, INTERNAL_FUNCTION_PARAMETERS)
{
    const zval *data = ZEND_CALL_ARG(execute_data, 1);
    if (PK_UNLIKELY(ZEND_NUM_ARGS() != 2)) {
        zend_wrong_parameters_count_error(2, 2);
    } else if (!read_value(scalar, data, data + 1, return_value)) {
        pk_decline(EX(prev_execute_data), data, data + 1, NULL);
    }
}

#if PK_HAS_FRAMELESS_CALLS
#define DEFINE_FRAMELESS(name, scalar)                               \
    static ZEND_FRAMELESS_FUNCTION(name, 2)                          \
    {                                                                \
        if (!read_value(scalar, arg1, arg2, return_value)) {         \
            pk_decline(EG(current_execute_data), arg1, arg2, NULL);  \
        }                                                            \
    }                                                                \
    static const zend_frameless_function_info frameless_##name[] = { \
        {(void *)ZEND_FRAMELESS_FUNCTION_NAME(name, 2), 2}, {0}};
#else
#define DEFINE_FRAMELESS(name, scalar)
#endif

#define DEFINE_VALUE_TARGET(name, scalar)                       \
    static ZEND_FUNCTION(name)                                  \
    {                                                           \
        framed_value(scalar, INTERNAL_FUNCTION_PARAM_PASSTHRU); \
    }                                                           \
    DEFINE_FRAMELESS(name, scalar)

#define DEFINE_BOTH_ORDERS(name, Name, ID, width, kind)      \
    DEFINE_VALUE_TARGET(name##_le, PK_SCALAR(ID, PK_LITTLE)) \
    DEFINE_VALUE_TARGET(name##_be, PK_SCALAR(ID, PK_BIG))
PK_SCALAR_TYPES(DEFINE_BOTH_ORDERS)

/* The return types let the optimizer and the JIT infer the type of the rewritten expression. */
// clang-format off
ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_int_value, 0, 2, IS_LONG, 1)
    ZEND_ARG_INFO(0, data)
    ZEND_ARG_INFO(0, offset)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_float_value, 0, 2, IS_DOUBLE, 1)
    ZEND_ARG_INFO(0, data)
    ZEND_ARG_INFO(0, offset)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_declined, 0, 1, IS_MIXED, 0)
    ZEND_ARG_TYPE_INFO(0, remaining, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_binds_globally, 0, 0, _IS_BOOL, 0)
    ZEND_ARG_VARIADIC_INFO(0, names)
ZEND_END_ARG_INFO()

#define arginfo_PK_SIGNED arginfo_int_value
#define arginfo_PK_UNSIGNED arginfo_int_value
#define arginfo_PK_FLOAT arginfo_float_value
#define VALUE_ENTRIES(name, Name, ID, width, kind) \
    PK_FUNCTION_ENTRY(PK_TARGET(#name "_le"), ZEND_FN(name##_le), arginfo_##kind, frameless_##name##_le) \
    PK_FUNCTION_ENTRY(PK_TARGET(#name "_be"), ZEND_FN(name##_be), arginfo_##kind, frameless_##name##_be)

/* The value targets come first, in the order of pk_scalar. */
static const zend_function_entry targets[] = {
    PK_SCALAR_TYPES(VALUE_ENTRIES)
    PK_FUNCTION_ENTRY(PK_TARGET("declined"), ZEND_FN(pk_declined), arginfo_declined, NULL)
    PK_FUNCTION_ENTRY(PK_TARGET("binds_globally"), ZEND_FN(pk_binds_globally), arginfo_binds_globally, NULL)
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
    return targets[scalar].fname;
}
