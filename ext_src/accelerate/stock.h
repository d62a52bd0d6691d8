/*
 * A target never raises an error of its own. Given anything unusual it runs PHP's functions in frames
 * that stand where its own did, so every warning, exception and stack trace is PHP's.
 */
#ifndef PK_ACCELERATE_STOCK_H
#define PK_ACCELERATE_STOCK_H

#include "engine/compat.h"

/* What the code that was rewritten did with the result of unpack(). */
typedef enum pk_result_use {
    PK_RESULT_WHOLE,
    PK_RESULT_ONLY_ELEMENT,
    PK_RESULT_CURRENT,
    PK_RESULT_ARRAY_VALUES,
} pk_result_use;

/* Takes the place of a target with the arguments of input.h. */
void pk_stock_unpack(zend_execute_data *target, pk_result_use use, zval *result);

#endif
