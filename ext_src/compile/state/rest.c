#include "compile/state/rest.h"

#include "compile/bytecode/serial.h"
#include "compile/state/settings.h"
#include "engine/globals.h"
#include "compile/state/gain.h"

/* In nanoseconds. */
#define COST_OF_A_FIRST_CALL INT64_C(1000)
#define TOLERATED_LOSS (20 * COST_OF_A_FIRST_CALL)
/* One request with a large input keeps a function awake for this many with small ones. */
#define LARGEST_BALANCE (10000 * COST_OF_A_FIRST_CALL)
#define CALLS_OF_A_REST 40

/* Serial numbers count up in twos, so a file's functions have neighbouring entries. */
static pk_rest *rest_of(uintptr_t serial)
{
    return &PACKED_G(rests)[serial / 2 % PK_REST_COUNT];
}

static uint16_t tag_of(uintptr_t serial)
{
    return (uint16_t)(serial / 2 / PK_REST_COUNT);
}

bool pk_is_resting(const pk_routine *routine)
{
    return routine->request_balance <= -TOLERATED_LOSS;
}

void pk_credit_request(pk_routine *routine, int64_t gain)
{
    bool was_resting = pk_is_resting(routine);
    int64_t balance = MIN(routine->request_balance + gain, LARGEST_BALANCE);
    routine->request_balance = (int32_t)MAX(balance, -TOLERATED_LOSS - COST_OF_A_FIRST_CALL);
    if (was_resting && !pk_is_resting(routine)) {
        rest_of(routine->serial)->calls = 0;
    }
}

void pk_charge_first_call(pk_routine *routine)
{
    /* One that is still being watched has had no chance to gain. */
    if (!pk_judges_gain() || (routine->version_count == 0 && !routine->failure)) {
        return;
    }
    pk_credit_request(routine, -COST_OF_A_FIRST_CALL);
    if (pk_is_resting(routine) && routine->serial != 0 && !pk_start_counting_rounds(routine)) {
        /* Rests of different lengths keep the functions from all waking in one request. */
        uint16_t calls = CALLS_OF_A_REST + routine->identity / 2 % CALLS_OF_A_REST;
        *rest_of(routine->serial) = (pk_rest){tag_of(routine->serial), calls};
    }
}

bool pk_passes_up_call(const zend_op_array *code)
{
    pk_rest *rest = rest_of(pk_serial_of(code));
    bool passes = rest->calls > 0 && rest->tag == tag_of(pk_serial_of(code));
    rest->calls -= passes;
    return passes;
}
