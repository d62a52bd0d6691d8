/*
 * A target never raises an error. Given anything unusual it parks its arguments here and returns null,
 * and the rewritten code passes them on to the stock function. So each argument is evaluated once, and
 * every warning, exception and stack frame is PHP's own.
 */
#ifndef PK_ACCELERATE_DECLINED_H
#define PK_ACCELERATE_DECLINED_H

#include "classes/compat.h"

/* Parks two or three arguments for the PHP code that runs in `caller`. `third` may be NULL. */
PK_NOINLINE void pk_decline(const zend_execute_data *caller, const zval *first, const zval *second,
                            const zval *third);

/* declined(int $remaining): mixed. Gives the caller its next argument; 0 says that it is the last. */
ZEND_FUNCTION(pk_declined);

void pk_declined_end_request(void);

#endif
