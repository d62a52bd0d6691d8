/* Our handlers behind pack() and unpack(). They serve every call that is not rewritten. */
#ifndef PK_ACCELERATE_HANDLERS_H
#define PK_ACCELERATE_HANDLERS_H

#include "classes/compat.h"

void pk_install_handlers(void);
void pk_remove_handlers(void);

/* False once another extension has put its own handler in front, which rewritten code would bypass. */
bool pk_handles_unpack(const zend_function *unpack);

/* An internal function's handler, or the one behind it if it is ours. */
zif_handler pk_stock_handler(const zend_function *function);

#endif
