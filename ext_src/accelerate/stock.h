/*
 * A target never raises an error of its own. Given anything unusual it runs PHP's function in a frame
 * that stands where its own did, so every warning, exception and stack trace is PHP's.
 */
#ifndef PK_ACCELERATE_STOCK_H
#define PK_ACCELERATE_STOCK_H

#include "classes/compat.h"

/* Takes the place of a target that was called as ($format, $data[, $offset]): gives `unpack(...)[key]`. */
PK_COLD void pk_stock_unpack_value(zend_execute_data *target, zval *result);

#endif
