#include "accelerate/handlers.h"

#include "accelerate/pack.h"
#include "accelerate/unpack.h"
#include "engine/functions.h"
#include "engine/hooks.h"

zif_handler pk_stock_pack;
static zif_handler stock_unpack;

static PK_NOINLINE ZEND_NAMED_FUNCTION(unpack_known_format)
{
    pk_input input;
    if (!pk_input_of(execute_data, 3, &input) || !pk_unpack(&input, return_value)) {
        stock_unpack(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    }
}

/* Most formats that are left to PHP show it in their first byte, and get there by one jump. */
static ZEND_NAMED_FUNCTION(fast_unpack)
{
    if (pk_starts_with_known_code(execute_data)) {
        unpack_known_format(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    } else {
        stock_unpack(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    }
}

/* Ours serve most calls alone, so they must not stand in front of another extension's. */
static zif_handler replace_stock_handler(const char *name, zif_handler handler)
{
    const zend_function *function = zend_hash_str_find_ptr(CG(function_table), name, strlen(name));
    return function ? pk_replace_handler(name, pk_registered_handler(function), handler) : NULL;
}

void pk_install_handlers(void)
{
    pk_stock_pack = replace_stock_handler("pack", pk_fast_pack);
    stock_unpack = replace_stock_handler("unpack", fast_unpack);
}

void pk_remove_handlers(void)
{
    pk_replace_handler("pack", pk_fast_pack, pk_stock_pack);
    pk_replace_handler("unpack", fast_unpack, stock_unpack);
}

zif_handler pk_stock_handler(const zend_function *function)
{
    zif_handler handler = function->internal_function.handler;
    return handler == fast_unpack ? stock_unpack : handler == pk_fast_pack ? pk_stock_pack : handler;
}
