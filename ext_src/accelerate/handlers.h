/* Our handlers behind pack() and unpack(). They serve every call that is not rewritten. */
#ifndef PK_ACCELERATE_HANDLERS_H
#define PK_ACCELERATE_HANDLERS_H

#include "engine/compat.h"

#include "core/pack_format.h"

/* The handler that pack() had before. */
extern zif_handler pk_stock_pack;

/* Whether the first argument is a format that may be one of ours. */
PK_INLINE bool pk_starts_with_known_code(const zend_execute_data *call)
{
    const zval *format = ZEND_CALL_ARG(call, 1);
    return ZEND_CALL_NUM_ARGS(call) > 0 && Z_TYPE_P(format) == IS_STRING &&
           pk_pack_codes[(uint8_t)Z_STRVAL_P(format)[0]].kind != PK_PACK_UNKNOWN;
}

void pk_install_handlers(void);
void pk_remove_handlers(void);

/* An internal function's handler, or the one behind it if it is ours. */
zif_handler pk_stock_handler(const zend_function *function);

#endif
