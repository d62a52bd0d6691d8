/*
 * What the compiler knows and has made of one function. It lasts across requests, in a bounded cache of each
 * thread, and is found by the function's image: an address may be another function's next time.
 */
#ifndef PK_COMPILE_STATE_ROUTINE_H
#define PK_COMPILE_STATE_ROUTINE_H

#include "codegen/generate.h"
#include "compile/state/side_exit.h"
#include "compile/bytecode/image.h"
#include "compile/state/observation.h"
#include "compile/bytecode/prologue.h"
#include "layouts/schema_cache.h"

#define PK_MAX_RETAINED_SCHEMAS 32
/* At this deoptimisation count, no check is moved out of a loop any more. */
#define PK_MAX_DEOPTIMISATIONS 2

/* Machine code, from one entry on. */
typedef struct pk_version {
    /* For this struct and its exits. */
    pk_arena memory;
    pk_code_entry run;
    size_t code_size;
    /* What the cache has been charged for it. */
    size_t size;
    struct pk_routine *routine;
    struct pk_entry *entry;
    /* The routine's `steps` from which on it has cost enough to be replaced. */
    uint64_t steps_to_replace;
    /* PACKED_G(opcodes_run) when it was made. */
    uint64_t opcodes_at_start;
    /* How often it has exited while the profile knew more than when it was compiled. */
    uint32_t failures;
    uint32_t exit_count;
    pk_side_exit *exits;
    struct pk_version *next_retired;
} pk_version;

/* A place where machine code can take over: the start of a call, or an OSR entry, which is a loop's head or
 * where a generator is resumed. */
typedef struct pk_entry {
    uint32_t pc;
    uint32_t heat;
    /* How many times the checks that were moved before this loop have proved to fail too often. */
    uint8_t deoptimisation_count;
    /* And how many times they have proved to fail seldom. */
    uint8_t pardons;
    /* Whether its machine code adds to PACKED_G(opcodes_run). */
    bool counts_opcodes;
    /* How often counting ended with no verdict, because the suspected exit failed so seldom. */
    uint8_t reprieves;
    /* For a loop, from the latest version that has it. */
    pk_loop_verdict verdict;
    pk_version *version; /* NULL if there is none now */
    pk_type_set *types;  /* of the variables on arrival */
    bool *is_dead;       /* by variable, once it has been compiled */
} pk_entry;

typedef struct pk_routine {
    pk_arena memory;
    size_t size;
    uint32_t last_request;
    /* Its vectors did not fit in a frame, so its loops stay scalar. */
    bool avoids_vectors;
    /* In that request, or NULL. */
    struct pk_binding *binding;
    /* That of the latest function with this image, and the key that the cache derives from it. */
    uintptr_t serial;
    zend_ulong shortcut;
    /* Why it is left to PHP, or NULL; and from which request on it gets another try. */
    const char *failure;
    uint32_t retry_request;
    /* How often this function was given up on before. */
    uint32_t retries;

    /* Odd, and never given to another routine of this thread. Its callers' machine code knows it by this. */
    uintptr_t identity;
    /* See private_copies.h. For a copy: the identity of its one caller, and how many copies lead to it. */
    uintptr_t owner;
    uint8_t copy_depth;
    bool is_varied;
    bool has_several_callers;
    uintptr_t last_caller;
    /* See budget.h. */
    bool is_on_trial;
    uint32_t steps_of_last_call;
    /* See gain.h. */
    bool is_abandoned;
    bool has_guessed_rounds;
    bool counts_rounds;
    int64_t balance;
    /* See rest.h. */
    int32_t request_balance;

    /* The function, as a pk_image. Nothing that makes machine code reads the running one. */
    const zend_op_array *image;
    uint32_t op_count;
    uint32_t call_count;
    bool has_prologue;
    bool is_generator;
    /* See size_limits.h. */
    bool is_oversized;
    uint32_t row_count;
    /* With no prologue, both are the pc after the parameters. See pk_prologue. */
    uint32_t prologue_pc;
    uint32_t body_pc;
    bool has_dynamic_variables;
    pk_op_facts *facts;
    /* See liveness.h. NULL until it is needed. */
    uint64_t *live_slots;
    struct pk_recipe *recipes;
    pk_observation *profile;
    /* Counts additions to the profile, so that an exit can tell whether its code is out of date. */
    uint32_t profile_epoch;
    uint64_t steps;
    /* How many calls or resumptions have started in the driver, and not in machine code. */
    uint32_t calls_watched;

    pk_entry start;
    /* What other machine code calls: the version of `start`, or else pk_no_code(). */
    pk_code_entry code;
    pk_entry **osr_entries; /* by pc, mostly NULL; itself NULL until it is described */
    /* How many versions it has had, and the work of compiling them: see pk_ir_work(). */
    uint32_t version_count;
    uint64_t work;

    pk_shared_schema *schemas[PK_MAX_RETAINED_SCHEMAS];
    size_t schema_count;
} pk_routine;

/* Fills in a new routine from the running function. Returns false if the cache has no room. */
bool pk_describe_routine(pk_routine *routine, const zend_op_array *running, size_t image_size);

/* For one that has just failed or been abandoned. */
void pk_plan_retry(pk_routine *routine);

/* Stands in for machine code, and leaves at once with PK_BECAUSE_NO_CODE. */
uint64_t pk_no_code(void *frame, uint64_t *exit_values, void *binding, uint64_t nesting);

/* Gives an entry its machine code, or with NULL takes it away. The old code may still be running. */
void pk_set_version(pk_routine *routine, pk_entry *entry, pk_version *version);
void pk_drop_versions(pk_routine *routine);

/* Keeps a schema's types at their addresses for as long as the routine. Returns false if it cannot. */
bool pk_routine_retain(pk_routine *routine, pk_shared_schema *schema);

#endif
