/* What Compile::statistics() gives. They last as long as the thread, and no decision depends on them. */
#ifndef PK_COMPILE_STATE_COUNTERS_H
#define PK_COMPILE_STATE_COUNTERS_H

#include "engine/globals.h"

/* X(NAME, key) */
#define PK_COUNTERS(X)                            \
    X(COMPILATIONS, "compilations")               \
    X(FAILURES, "failures")                       \
    X(SIDE_EXITS, "sideExits")                    \
    X(STEPS, "steps")                             \
    X(EVICTIONS, "evictions")                     \
    X(BINDING_TIME, "bindingNanoseconds")         \
    X(TRANSLATING_TIME, "translatingNanoseconds") \
    X(OPTIMISING_TIME, "optimisingNanoseconds")   \
    X(GENERATING_TIME, "generatingNanoseconds")

#define PK_COUNTER_ENUMERATOR(name, key) PK_COUNTER_##name,
typedef enum pk_counter {
    PK_COUNTERS(PK_COUNTER_ENUMERATOR) PK_COUNTER_COUNT
} pk_counter;
#undef PK_COUNTER_ENUMERATOR

_Static_assert(PK_COUNTER_COUNT == PK_COUNT_OF(((zend_packed_globals *)0)->counters), "one word for each");

PK_INLINE void pk_count(pk_counter counter)
{
    PACKED_G(counters)[counter]++;
}

/* Adds the time since `start`, and returns the present one. */
PK_INLINE uint64_t pk_count_time(pk_counter counter, uint64_t start)
{
    uint64_t now = pk_nanoseconds();
    PACKED_G(counters)[counter] += now - start;
    return now;
}

#endif
