/*
 * What the vectoriser knows of one loop.
 *
 * It leaves the loop as it is, and puts a vector loop before it, which runs a group of rounds at a time. A
 * group does all its loads and checks before its first store. If a check fails in any lane, the group is
 * dropped, and the scalar loop goes on from the group's first round. So only the scalar loop ever exits.
 */
#ifndef PK_IR_VECTORISE_LOOP_H
#define PK_IR_VECTORISE_LOOP_H

#include "ir/flow.h"
#include "ir/interval.h"

#define PK_MAX_LOOP_BLOCKS 48
#define PK_MAX_PLACES 8
#define PK_MAX_ADDENDS 16
#define PK_MAX_PERIOD 32
#define PK_SMALLEST_PAGE 4096
/* The `lane` of 8 bytes. */
#define PK_WIDEST 3

#define PK_NEEDS_LAST_ROUND "a round needs a result of the one before"
#define PK_TOO_WIDE "a value does not fit its lane"
#define PK_WIDE_PRODUCT "it multiplies integers of more than 32 bits"

/* How a value changes from round to round. */
typedef enum pk_variation {
    PK_UNCLASSIFIED,
    PK_INVARIANT,
    /* It grows by a constant step. */
    PK_AFFINE,
    /* The low bits of an affine value. */
    PK_PERIODIC,
    /* It comes from a volatile global, which is read once for each group. */
    PK_UNIFORM,
    PK_VARYING,
} pk_variation;

/* Lanes that are all ones where a condition holds, or if `is_inverted` where it does not. */
typedef struct pk_mask {
    pk_ref lanes;
    bool is_inverted;
} pk_mask;

typedef struct pk_node {
    pk_ref ref;
    /* For an instruction of the loop: its value in the flat round. */
    pk_ref flat;

    uint8_t variation;
    int32_t step;
    /* For a phi of the head. */
    struct pk_carried *carried;
    /* Whether it depends on the phi in `searched_for`. */
    pk_ref searched_for;
    bool is_dependent;
    /* It is part of a reduction, and so is never worked out itself. */
    bool is_in_chain;
    /* Of an original instruction: some address is computed from it. */
    bool is_in_address;
    /* For a load: a store comes before it in the round; and one to its very address, of another kind. */
    bool follows_store;
    bool follows_own_store;

    /* These two hold for one attempt at a width. */
    struct {
        pk_interval range;
        bool is_known;
        bool is_sought;
        /* It is not proven, and has to be checked before the loop. */
        bool is_assumed;
    } bounds;
    struct {
        bool is_bounded;
        bool is_being_computed;
        pk_ref first;
        pk_ref lanes;
        pk_mask mask;
    } now;
    struct pk_node *next;
} pk_node;

typedef enum pk_role {
    /* Its next value does not depend on it. */
    PK_RECURRENCE,
    /* Invariant or affine. */
    PK_INDUCTION,
    /* Each round combines it with a term. */
    PK_REDUCTION,
} pk_role;

/* A phi of the loop's head. */
typedef struct pk_carried {
    pk_ref phi;
    pk_ref start;
    pk_ref next; /* in the flat round */
    pk_role role;

    /* For a reduction: ADD, AND, OR, XOR, MINIMUM or MAXIMUM. */
    pk_ir_operation combination;
    pk_ref term;
    /* Each round keeps only these bits. */
    int64_t kept_bits;
    bool is_checked;
    /* Unless 0, the value that it takes once a term is 1. */
    pk_ref setting;

    /* In the vector loop: its phi, if it has one, and that phi's operands. */
    pk_ref vector;
    pk_ref first_vector;
    pk_ref next_vector;
    /* The terms, or the next values, in the first part of a group. */
    pk_ref of_first_part;
    /* Its value before the vector loop, after it, and after either that or the skip. */
    pk_ref entering;
    pk_ref last;
    pk_ref resumed;
} pk_carried;

/* What a round does that can fail or that touches memory, other than its stores to places. */
typedef struct pk_step {
    /* A condition that must hold, a checked operation, a load or a volatile store. */
    pk_ref ref;
    bool is_condition;
    /* The condition matters only where this one holds. */
    pk_ref predicate;
    /* The condition was seen to fail every few rounds. */
    bool fails_often;
} pk_step;

/* An address that a round stores to, and what it holds at the end of the round. */
typedef struct pk_place_state {
    pk_ref stores[PK_MAX_PLACES];
    pk_ref values[PK_MAX_PLACES]; /* 0 while nothing is stored */
} pk_place_state;

typedef struct pk_tie {
    pk_ref original;
    pk_ref value;
    pk_ref condition;
} pk_tie;

typedef struct pk_vector_loop {
    pk_ir *ir;
    pk_label head;
    jmp_buf on_refusal;
    const char *obstacle;
    pk_node **nodes; /* a hash table */
    pk_node *newest_node;
    pk_ref first_new_ref;

    /* From flatten.c: one round as a single block, which stands outside the function. */
    pk_label flat;
    pk_step *steps;
    size_t step_count;
    pk_place_state places;
    size_t place_count;
    pk_tie *ties;
    size_t tie_count;
    pk_carried *carried;
    size_t carried_count;
    /* A cold path comes back into the loop, as when a string has grown. */
    bool has_repairs;
    /* The loop's own volatile loads that run through memory. */
    pk_ref *paged_loads;
    size_t paged_load_count;

    /* From classify.c. */
    int direction;
    unsigned widest_access;
    pk_ref addends[PK_MAX_ADDENDS];
    size_t addend_count;

    /* The attempt at hand: lanes of 1 << `lane` bytes. A trial emits nothing. */
    unsigned lane;
    uint32_t lane_count;
    /* A group has one or two vectors of each value: its parts. */
    uint32_t group_size;
    uint32_t part;
    bool assumes;
    bool is_trial;
    const char *shortfall;

    /* The longest of its periodic loads, or 0. */
    uint32_t period;
    bool checks_lanes;
    /* Has a bit set if a check of the group has failed so far; or 0. */
    pk_ref failures;

    /* The blocks: see assemble.c. `setup` and `body` are the last so far of those parts. */
    pk_label entry;
    pk_label setup;
    pk_label skip;
    pk_label prelude;
    pk_label vector_head;
    pk_label body;
    pk_label finish;
    pk_label resume;
    /* In the setup: the bits of the numbers that must be small, and how many rounds are safe. */
    pk_ref spread;
    pk_ref rounds;
    /* 1 if no load is near a store, so that a round may run twice. */
    pk_ref is_repeatable;
    /* The rounds that are done, and that times the direction. */
    pk_ref done;
    pk_ref position;
    /* The last value of `done` at which a group starts before the next poll. */
    pk_ref stop;
} pk_vector_loop;

/* loop.c */

PK_COLD _Noreturn void pk_refuse_loop(pk_vector_loop *loop, const char *obstacle);
pk_node *pk_node_of(pk_vector_loop *loop, pk_ref ref);

PK_INLINE bool pk_is_flat(const pk_vector_loop *loop, pk_ref ref)
{
    return pk_ir_at(loop->ir, ref)->block == loop->flat;
}

PK_INLINE pk_ir_operation pk_operation_of(const pk_vector_loop *loop, pk_ref ref)
{
    return pk_ir_at(loop->ir, ref)->operation;
}

PK_INLINE pk_ref pk_input(const pk_vector_loop *loop, pk_ref ref, uint32_t index)
{
    return pk_ir_untied(loop->ir, pk_ir_operand(loop->ir, ref, index));
}

/* The operands that are values, and so not the exit of a checked operation. */
PK_INLINE uint32_t pk_input_count(const pk_vector_loop *loop, pk_ref ref)
{
    return pk_ir_at(loop->ir, ref)->count - pk_ir_has(loop->ir, ref, PK_IR_EXITS);
}

PK_INLINE bool pk_is_volatile(const pk_vector_loop *loop, pk_ref access)
{
    return pk_ir_at(loop->ir, access)->region == PK_IR_VOLATILE;
}

PK_INLINE bool pk_is_global(const pk_vector_loop *loop, pk_ref access)
{
    return pk_ir_is(loop->ir, pk_input(loop, access, 0), PK_IR_CONSTANT) &&
           pk_ir_is(loop->ir, pk_input(loop, access, 1), PK_IR_CONSTANT);
}

/* Within a group. Lanes are in the order of memory. */
PK_INLINE uint32_t pk_round_of_lane(const pk_vector_loop *loop, uint32_t lane)
{
    return loop->part * loop->lane_count + (loop->direction > 0 ? lane : loop->lane_count - 1 - lane);
}

/* The operation without its check for overflow. */
pk_ir_operation pk_unchecked(const pk_vector_loop *loop, pk_ref ref);

/* Whether two accesses differ at most in their offsets, sizes and regions. */
bool pk_share_base(const pk_vector_loop *loop, pk_ref one, pk_ref other);

/* Adds an instruction to a block. In a trial it gives a placeholder. */
pk_ref pk_emit_in(pk_vector_loop *loop, pk_label block, pk_ir_operation operation, pk_ref left, pk_ref right);

/* flatten.c */

void pk_flatten_loop(pk_vector_loop *loop);
pk_ref pk_emit_flat(pk_vector_loop *loop, pk_ir_operation operation, pk_ref first, pk_ref second,
                    pk_ref third);

/* classify.c */

void pk_classify_loop(pk_vector_loop *loop);
pk_variation pk_variation_of(pk_vector_loop *loop, pk_ref ref);
/* PK_AFFINE for a condition that limits the rounds, and PK_PERIODIC for the bound of a periodic index. */
pk_variation pk_variation_of_condition(pk_vector_loop *loop, pk_ref condition);
/* In bytes for each round. */
int64_t pk_stride_of(pk_vector_loop *loop, pk_ref access);
/* Of a PK_PERIODIC value. */
int64_t pk_period_of(const pk_vector_loop *loop, pk_ref ref);
bool pk_has_periodic_index(pk_vector_loop *loop, pk_ref access);

/* bounds.c */

pk_interval pk_range_of(pk_vector_loop *loop, pk_ref ref);
bool pk_may_overflow(pk_vector_loop *loop, pk_ref checked);
uint64_t pk_magnitude_of(pk_interval range);

/* setup.c */

void pk_emit_setup(pk_vector_loop *loop);
/* The value in the first round of one that is invariant or affine. */
pk_ref pk_first_of(pk_vector_loop *loop, pk_ref ref);
/* The same in round `round`, worked out in `block`. */
pk_ref pk_value_in_round(pk_vector_loop *loop, pk_label block, pk_ref ref, pk_ref round);
/* The address in the first round, without the access's own offset. */
pk_ref pk_first_address(pk_vector_loop *loop, pk_ref access);
pk_ref pk_before_loop(pk_vector_loop *loop, pk_ir_operation operation, pk_ref left, int64_t right);
void pk_require_before_loop(pk_vector_loop *loop, pk_ref condition);
/* A remainder is the low bits of its dividend only if that is not negative. */
void pk_require_period(pk_vector_loop *loop, pk_ref index);
void pk_limit_rounds(pk_vector_loop *loop, pk_ref most);

/* overlap.c */

void pk_refuse_dependences(pk_vector_loop *loop);
void pk_check_overlaps(pk_vector_loop *loop);

/* vectors.c: the operations on lanes that targets lack are made of those that they have. */

/* Marks the attempt as failed. Wider lanes may do. */
void pk_fall_short(pk_vector_loop *loop, const char *shortfall);
bool pk_fits_lanes(const pk_vector_loop *loop, pk_interval range, bool is_signed);
pk_ref pk_emit_vector(pk_vector_loop *loop, pk_ir_operation operation, unsigned lane, pk_ref left,
                      pk_ref right);
pk_ref pk_on_lanes(pk_vector_loop *loop, pk_ir_operation operation, pk_ref left, pk_ref right);
pk_ref pk_splat(pk_vector_loop *loop, pk_ref value);
pk_ref pk_splat_number(pk_vector_loop *loop, int64_t value);
/* Repeats `count` values, a power of two, through the lanes. */
pk_ref pk_repeat_values(pk_vector_loop *loop, const pk_ref *values, uint32_t count);
pk_ref pk_blend(pk_vector_loop *loop, pk_mask mask, pk_ref if_true, pk_ref if_false);
pk_ref pk_lanes_less(pk_vector_loop *loop, pk_ref left, pk_ref right, bool is_signed);
pk_ref pk_lanes_extreme(pk_vector_loop *loop, pk_ir_operation operation, pk_ref left, pk_ref right,
                        pk_interval range);
pk_ref pk_shift_lanes(pk_vector_loop *loop, pk_ir_operation operation, pk_ref lanes, pk_ref count);
pk_ref pk_divide_lanes(pk_vector_loop *loop, pk_ref lanes, pk_interval range, int64_t divisor);
/* Drops the group unless the mask holds in every lane. */
void pk_require_lanes(pk_vector_loop *loop, pk_mask mask);
/* The same unless each lane lies from -limit to limit - 1, for a power of two. */
void pk_require_small_lanes(pk_vector_loop *loop, pk_ref lanes, pk_ref limit);
void pk_require_no_bits(pk_vector_loop *loop, pk_ref lanes);
/* Those three only gather the failures. This tests them. */
void pk_check_lanes(pk_vector_loop *loop);
void pk_require_in_group(pk_vector_loop *loop, pk_ref condition);

/* lanes.c: each lane holds the low bits of its value. */

/* PK_IR_NOTHING unless one operation on vectors does the same. */
pk_ir_operation pk_vector_operation(pk_ir_operation operation);
pk_ref pk_lanes_of(pk_vector_loop *loop, pk_ref ref);
/* The same, where the lanes must hold all of the value, signed if it can be negative. */
pk_ref pk_exact_lanes_of(pk_vector_loop *loop, pk_ref ref);
void pk_emit_group(pk_vector_loop *loop);
/* The volatile accesses of a loop that has them only to globals. A group leaves those out. */
void pk_emit_polls(pk_vector_loop *loop);

/* masks.c */

pk_mask pk_mask_of(pk_vector_loop *loop, pk_ref ref);
pk_mask pk_combine_masks(pk_vector_loop *loop, pk_ir_operation operation, pk_mask left, pk_mask right);

/* accesses.c */

pk_ref pk_load_lanes(pk_vector_loop *loop, pk_ref load);
/* What pk_store_lanes() takes for a place. */
pk_ref pk_lanes_to_store(pk_vector_loop *loop, size_t place);
void pk_store_lanes(pk_vector_loop *loop, size_t place, pk_ref lanes);
/* Whether it stores a byte and a zero, which the next round overwrites. */
bool pk_is_terminated(pk_vector_loop *loop, pk_ref store);
/* The stores that only the last round has to do. */
void pk_emit_last_stores(pk_vector_loop *loop, pk_ref done);

/* carried.c */

void pk_bound_sums(pk_vector_loop *loop);
pk_ref pk_lanes_of_recurrence(pk_vector_loop *loop, pk_carried *carried);
/* For the end of each part. */
void pk_carry_over(pk_vector_loop *loop);
/* After `done` rounds, which is not 0. */
pk_ref pk_final_value(pk_vector_loop *loop, const pk_carried *carried, pk_ref done);

/* anticipate.c */

void pk_anticipate_appends(pk_vector_loop *loop);

/* assemble.c */

/* Makes the vector loop, which no path reaches until it is attached. */
void pk_assemble_loop(pk_vector_loop *loop);
void pk_attach_loop(pk_vector_loop *loop);

#endif
