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
void pk_read_settings(bool compiles_all, const char *paths);

bool pk_compiler_is_on(void);
bool pk_compiles_all(void);
/* Whether an unmarked function in this file is put on trial: see packed.compile_paths. */
bool pk_tries_file(const zend_string *file);

pk_stress pk_stress_level(void);

/* Whether a function that does not gain is left to PHP. Any value of PACKED_COMPILE_STRESS turns that off. */
bool pk_judges_gain(void);

/* How many routines a thread may make: PACKED_COMPILE_LIMIT, to find a faulty one by bisection. */
uint64_t pk_routine_limit(void);

PK_INLINE bool pk_is_under_stress(void)
{
    return pk_stress_level() != PK_NO_STRESS;
}

#endif
