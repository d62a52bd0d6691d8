#include "accelerate/declined.h"

#include "classes/globals.h"

#define MAX_ARGUMENTS 3

/* A list, keyed by frame: a signal handler or a destructor can run between parking and fetching. */
typedef struct pk_declined_call {
    struct pk_declined_call *older;
    const zend_execute_data *caller;
    uint32_t fetched;
    zval arguments[MAX_ARGUMENTS];
} pk_declined_call;

static void park(zval *slot, const zval *argument)
{
    if (argument) {
        ZVAL_DEREF(argument);
        ZVAL_COPY(slot, argument);
    } else {
        ZVAL_NULL(slot);
    }
}

void pk_decline(const zend_execute_data *caller, const zval *first, const zval *second, const zval *third)
{
    pk_declined_call *call = emalloc(sizeof(pk_declined_call));
    call->older = PACKED_G(declined_calls);
    call->caller = caller;
    call->fetched = 0;
    park(&call->arguments[0], first);
    park(&call->arguments[1], second);
    park(&call->arguments[2], third);
    PACKED_G(declined_calls) = call;
}

static void discard(pk_declined_call **link)
{
    pk_declined_call *call = *link;
    *link = call->older;
    for (uint32_t i = call->fetched; i < MAX_ARGUMENTS; i++) {
        zval_ptr_dtor_nogc(&call->arguments[i]);
    }
    efree(call);
}

ZEND_FUNCTION(pk_declined)
{
    zend_long remaining;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_LONG(remaining)
    ZEND_PARSE_PARAMETERS_END();

    pk_declined_call **link = &PACKED_G(declined_calls);
    while (*link && (*link)->caller != EX(prev_execute_data)) {
        link = &(*link)->older;
    }
    pk_declined_call *call = *link;
    if (!call) {
        zend_throw_error(NULL,
                         "No call was declined: this function serves only code that packed has rewritten");
        RETURN_THROWS();
    }
    RETVAL_COPY_VALUE(&call->arguments[call->fetched++]);
    if (remaining == 0 || call->fetched == MAX_ARGUMENTS) {
        discard(link);
    }
}

void pk_declined_end_request(void)
{
    while (PACKED_G(declined_calls)) {
        discard(&PACKED_G(declined_calls));
    }
}
