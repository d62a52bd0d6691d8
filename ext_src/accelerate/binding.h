/*
 * In a namespace, an unqualified unpack() means Ns\unpack if that exists when the call first runs.
 * Rewritten code asks the same question at the same moment:
 *
 *     !(defined(KEY) || binds_globally('ns\unpack')) ? original call : fast call
 *
 * No constant KEY exists. But defined() is a single instruction with a cache slot, which the JIT
 * inlines, and binds_globally() fills that slot once the answer is yes. It takes the answer from the
 * original call's own slot, and so agrees with the engine even where opcache shares slots.
 */
#ifndef PK_ACCELERATE_BINDING_H
#define PK_ACCELERATE_BINDING_H

#include "accelerate/absorbed.h"

/*
 * An expression that is true if each of these namespaced names falls back to PHP's function, and the
 * functions in `unhooked` pass the test of hooked.h. Either may be empty. Once true, it stays so.
 */
zend_ast *pk_ast_binds_globally(zend_string **names, uint32_t count, pk_absorbed_set unhooked);

/* binds_globally(string ...$names): bool */
ZEND_FUNCTION(pk_binds_globally);

#endif
