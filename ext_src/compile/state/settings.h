/* What holds for the whole process: packed.compile, and the environment's variables for tests and faults. */
#ifndef PK_COMPILE_STATE_SETTINGS_H
#define PK_COMPILE_STATE_SETTINGS_H

#include "engine/compat.h"

/* How many calls or rounds of a loop are watched before compiling. */
#define PK_HOT 64

/* PACKED_COMPILE_STRESS: see docs/development.md. */
typedef enum pk_stress {
    PK_NO_STRESS,
    PK_COMPILES_AT_ONCE,
    PK_FAILS_GUARDS,
} pk_stress;

/* For MINIT. */
void pk_read_settings(bool compiles_all);

bool pk_compiles_all(void);
pk_stress pk_stress_level(void);

/* How many routines a thread may make: PACKED_COMPILE_LIMIT, to find a faulty one by bisection. */
uint64_t pk_routine_limit(void);

PK_INLINE bool pk_is_under_stress(void)
{
    return pk_stress_level() != PK_NO_STRESS;
}

#endif
