/*
 * Gives each value one location for its whole life: a register, or else a slot on the stack. Values in the
 * deepest loops choose first. Since nothing moves, all guards with one exit can share its code. A value is
 * saved around a call that would lose it, and splitting.h cuts lives at loops.
 */
#ifndef PK_CODEGEN_ALLOCATION_H
#define PK_CODEGEN_ALLOCATION_H

#include "codegen/lifetimes.h"
#include "codegen/target.h"

/* A register, or else a slot. Those for vectors come first. */
typedef uint16_t pk_value_location;
#define PK_FIRST_SLOT 64
#define PK_FIRST_WORD_SLOT (PK_FIRST_SLOT + 100)
#define PK_NO_LOCATION UINT16_MAX

typedef struct pk_allocation {
    pk_lifetimes lifetimes;
    pk_value_location *locations; /* by value */
    uint32_t slot_count;
    uint32_t vector_slot_count;
    uint64_t used_registers;
    /* For each location, a bit for each position at which it is taken; NULL if it never is. */
    uint64_t **occupancy;
} pk_allocation;

pk_allocation pk_allocate_registers(pk_ir *ir, const pk_target *target);

/* The registers whose values outlive an instruction. */
uint64_t pk_registers_live_across(const pk_allocation *allocation, pk_ref ref);

#endif
