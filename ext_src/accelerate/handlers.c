#include "accelerate/handlers.h"

#include "accelerate/pack.h"
#include "accelerate/unpack.h"

static zif_handler stock_pack;
static zif_handler stock_unpack;

PK_INLINE bool starts_with_known_code(const zend_execute_data *call)
{
    const zval *format = ZEND_CALL_ARG(call, 1);
    return ZEND_CALL_NUM_ARGS(call) > 0 && Z_TYPE_P(format) == IS_STRING &&
           pk_pack_codes[(uint8_t)Z_STRVAL_P(format)[0]].kind != PK_PACK_UNKNOWN;
}

static ZEND_NAMED_FUNCTION(fast_pack)
{
    const zval *format = ZEND_CALL_ARG(execute_data, 1);
    zend_string *bytes = NULL;
    if (PK_LIKELY(starts_with_known_code(execute_data) &&
                  !(ZEND_CALL_INFO(execute_data) & ZEND_CALL_HAS_EXTRA_NAMED_PARAMS))) {
        bytes = pk_pack(Z_STR_P(format), format + 1, ZEND_NUM_ARGS() - 1);
    }
    if (PK_LIKELY(bytes)) {
        RETURN_NEW_STR(bytes);
    }
    stock_pack(INTERNAL_FUNCTION_PARAM_PASSTHRU);
}

static PK_NOINLINE ZEND_NAMED_FUNCTION(unpack_known_format)
{
    pk_input input;
    if (!pk_input_of(execute_data, 3, &input) || !pk_unpack(&input, false, return_value)) {
        stock_unpack(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    }
}

/* Most formats that are left to PHP show it in their first byte, and get there by one jump. */
static ZEND_NAMED_FUNCTION(fast_unpack)
{
    if (starts_with_known_code(execute_data)) {
        unpack_known_format(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    } else {
        stock_unpack(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    }
}

/* Replaces `expected`, or any handler if that is NULL. Returns the handler that was there. */
static zif_handler replace_handler(const char *name, zif_handler expected, zif_handler handler)
{
    zend_function *function = zend_hash_str_find_ptr(CG(function_table), name, strlen(name));
    if (!function || function->type != ZEND_INTERNAL_FUNCTION) {
        return NULL;
    }
    zif_handler previous = function->internal_function.handler;
    if (!expected || previous == expected) {
        function->internal_function.handler = handler;
    }
    return previous;
}

void pk_install_handlers(void)
{
    stock_pack = replace_handler("pack", NULL, fast_pack);
    stock_unpack = replace_handler("unpack", NULL, fast_unpack);
}

void pk_remove_handlers(void)
{
    replace_handler("pack", fast_pack, stock_pack);
    replace_handler("unpack", fast_unpack, stock_unpack);
}

bool pk_handles_unpack(const zend_function *unpack)
{
    return unpack->internal_function.handler == fast_unpack;
}

zif_handler pk_stock_handler(const zend_function *function)
{
    return pk_handles_unpack(function) ? stock_unpack : function->internal_function.handler;
}
