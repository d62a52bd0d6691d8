#include "accelerate/absorbed.h"

#include "accelerate/handlers.h"
#include "engine/hooks.h"

static const char *const names[PK_ABSORBED_COUNT] = {
    [PK_ABSORBED_UNPACK] = "unpack",   [PK_ABSORBED_SUBSTR] = "substr",
    [PK_ABSORBED_CURRENT] = "current", [PK_ABSORBED_ARRAY_VALUES] = "array_values",
    [PK_ABSORBED_ORD] = "ord",
};

zif_handler pk_absorbed_handlers[PK_ABSORBED_COUNT];

zend_function *pk_absorbed_look_up(pk_absorbed absorbed)
{
    zend_function *function =
        zend_hash_str_find_ptr(CG(function_table), names[absorbed], strlen(names[absorbed]));
    return function && function->type == ZEND_INTERNAL_FUNCTION ? function : NULL;
}

void pk_absorbed_start(void)
{
    /* The functions themselves are not kept, as disable_functions frees them after MINIT. */
    for (pk_absorbed absorbed = 0; absorbed < PK_ABSORBED_COUNT; absorbed++) {
        const zend_function *function = pk_absorbed_look_up(absorbed);
        bool is_intact = function && pk_stock_handler(function) == pk_registered_handler(function);
        pk_absorbed_handlers[absorbed] = is_intact ? function->internal_function.handler : NULL;
    }
}

void pk_absorbed_begin_request(void)
{
    memset(PACKED_G(absorbed_functions), 0, sizeof(PACKED_G(absorbed_functions)));
}

const char *pk_absorbed_name(pk_absorbed absorbed)
{
    return names[absorbed];
}
