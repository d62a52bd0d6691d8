/*
 * The state of a translation, and how it writes IR.
 *
 * Until an opcode's last guard, the state must describe the frame as it was before that opcode, since a guard
 * that fails lets the engine run it again. A function that translates one may return false until then too,
 * and the opcode is left to the engine.
 */
#ifndef PK_COMPILE_TRANSLATE_TRANSLATOR_H
#define PK_COMPILE_TRANSLATE_TRANSLATOR_H

#include "compile/state/liveness.h"
#include "compile/translate/fields.h"
#include "compile/translate/translate.h"

#define PK_MAX_TEMPORARIES 96
#define PK_MAX_VIRTUAL_CALLS 6

/*
 * A lender is a slot's offset, or one of these. What is borrowed from the heap, such as an element, must be
 * owned before anything there is released or changed. A lasting lender, such as a literal, outlives the call.
 */
#define PK_HEAP_LENDER 0
#define PK_LASTING_LENDER 1
/* Added to the lender of what an inlined function borrows from its caller, which cannot change meanwhile. */
#define PK_OUTER_LENDER ((uint32_t)1 << 24)

/* A PHP value in machine code. */
typedef struct pk_php_value {
    uint8_t form;
    /* It has no reference of its own, and lives by that of `lender`. */
    bool is_borrowed;
    /* Its slot in the frame is up to date. A variable that owns a counted value always is. */
    bool is_stored;
    uint8_t region; /* of what a pointer or a virtual view points to */
    pk_type_set types;
    uint32_t lender;
    /* The IR values that it is made of: see pk_form. A stored PK_MIXED has none until it is loaded. */
    union {
        struct {
            pk_ref payload;
            union {
                pk_ref tag;
                pk_ref offset;
                pk_ref position;
            };
            union {
                pk_ref length;
                pk_ref as_float;
                pk_ref parent_end;
                pk_ref format;
            };
            pk_ref room;
        };
        /* The same, for code that treats all forms alike. */
        pk_ref parts[4];
    };
    /* The type of a virtual view, the format of a virtual unpack(), the forms in a tuple, or the literal that
     * a string is. */
    const void *detail;
} pk_php_value;

typedef struct pk_slot_state {
    uint32_t slot;
    pk_php_value value;
} pk_slot_state;

typedef struct pk_virtual_call {
    /* One of these is NULL: a built-in function with inline code, or the callee's call cache in this request.
     */
    const zend_function *built_in;
    const pk_call_cache *known;
    uint32_t start_pc;
    uint32_t argument_count;
    /* The closure stands in the place of the object. */
    bool is_closure;
    pk_ref function;
    /* The class of a static call, or no value. */
    pk_ref called_class;
    /* The call cache when the code runs, and the guard or the branch on its identity. */
    pk_ref cache;
    pk_ref proof;
    /* The closure's captured variables, once pk_check_arguments() has found them. */
    pk_ref captures;
} pk_virtual_call;

/* A list of the loop heads that every path to here has passed, the latest first. */
typedef struct pk_passed_head {
    uint32_t pc;
    uint32_t depth;
    const struct pk_passed_head *earlier;
} pk_passed_head;

typedef struct pk_frame_state {
    /* Every variable, and then the temporaries of which more is known than that the frame has them. */
    pk_slot_state *slots;
    uint32_t count;
    /* The virtual calls, outermost first. They are nested inside any calls that the frame has pushed. */
    pk_virtual_call calls[PK_MAX_VIRTUAL_CALLS];
    uint32_t call_count;
    const pk_passed_head *heads;
    /* How many have run since the entry or the last loop head. */
    int32_t opcodes;
} pk_frame_state;

/* What an exit restores. */
typedef struct pk_snapshot {
    pk_restored *restored;
    uint32_t count;
    pk_ref *values;
    uint32_t value_count;
} pk_snapshot;

/*
 * One copy of a function in the IR: the outermost, or one inlined at a call. It lasts through all rounds, so
 * that each can use what the earlier ones found.
 */
typedef struct pk_expansion {
    /* By pc, each NULL until a jump leads there. One more is for the returns of an inlined function. */
    struct pk_join **joins;
    /* By the number of a call: a list with one for each callee that was inlined there. */
    struct pk_expansion **inlined;
    struct pk_expansion *next;
    /* A generator is resumed in the middle of its loops. Jumps back to their heads lead to a further copy. */
    struct pk_expansion *next_lap;
    uint32_t lap;
    uintptr_t identity;
    /* It turned out to need a real frame, so later rounds call it instead of inlining it. */
    bool is_refused;
} pk_expansion;

/* One attempt at a translation, shared by the translators of a function and of those inlined in it. */
typedef struct pk_round {
    pk_translation result;
    bool must_repeat;
    uint32_t inlined_opcodes;
    uint32_t calls_with_pools;
    bool counts_opcodes;
    /* How many more direct calls may nest before the C stack is checked. */
    pk_ref nesting;
    pk_ref clean_exit;
} pk_round;

typedef struct pk_translator {
    pk_ir *ir;
    pk_round *round;
    pk_expansion *expansion;
    /* The binding during translation, whose call caches tell which functions are called. */
    const pk_binding *known_binding;
    pk_routine *routine;
    const zend_op_array *code; /* the routine's image */
    pk_liveness liveness;

    /* For an inlined function: who calls it, at what depth, and what its exits restore for the callers. */
    const struct pk_translator *caller;
    uint32_t depth;
    pk_snapshot callers;

    /* These are IR values, for run time. An inlined function's frame is only its slots, in the workspace. */
    pk_ref frame;
    pk_ref function;
    pk_ref binding;
    pk_ref exit_values;
    pk_ref opcodes;
    pk_ref cache;
    /* $this, or the called class of a static method; and the lender of $this. */
    pk_ref receiver;
    uint32_t receiver_lender;
    /* For a closure: whether it has $this. */
    pk_ref has_this;

    pk_frame_state state;
    /* The opcode being translated, and its profile. */
    uint32_t pc;
    const zend_op *op;
    const pk_observation *seen;
    /* Where to go on after this opcode, or PK_NO_PC if its block has ended. */
    uint32_t next_pc;
    /* The `pc` and the `site` of the exit that a guard would get now: see pk_side_exit. */
    uint32_t exit_pc;
    uint32_t exit_site;
    /* The opcode has done something that must not be done twice, so no guard may follow. */
    bool has_effect;
    /* Set this for a guard that fails only if there was no effect or allocation after all. Stress spares it.
     */
    bool guards_outcome;
    /* An exit that guards can share while the state stays the same, or 0. */
    pk_ref last_exit;
} pk_translator;

/* Sets up the parts of a translator that follow from its function. */
void pk_start_translator(pk_translator *t, const pk_binding *binding, pk_expansion *expansion);

/* Gives an expansion its tables, or empties them for another round. */
void pk_start_expansion(pk_translator *t, pk_expansion *expansion);

/* Translates all that can be reached from the present state at `pc`. */
void pk_translate_from(pk_translator *t, uint32_t pc);

/* For one of several ways through a call that has just started. It ends the block, at the latest after the
 * call. */
void pk_translate_rest_of_call(pk_translator *t);

/* Whether an opcode has a translation at all. */
bool pk_can_translate(uint8_t opcode);

/* Whether a path that reaches `pc` stays in machine code. An inlined function exits before it throws. */
PK_INLINE bool pk_is_translated(const pk_translator *t, uint32_t pc)
{
    return (t->routine->profile[pc].saw & PK_SAW_RUN) && !(t->caller && t->routine->facts[pc].is_doomed);
}

/*
 * Call this before code that needs a real frame. If the function is being inlined, translation starts
 * again and calls it instead.
 */
void pk_require_frame(pk_translator *t);

/* Emits code that adds the state's opcodes to PACKED_G(opcodes_run), if that is wanted. */
void pk_count_opcodes(pk_translator *t);

PK_INLINE pk_ref pk_number(pk_translator *t, int64_t value)
{
    return pk_ir_constant(t->ir, value);
}

#define PK_ADDRESS(t, pointer) pk_number(t, (int64_t)(uintptr_t)(pointer))

PK_INLINE pk_ref pk_emit(pk_translator *t, pk_ir_operation operation, pk_ref left, pk_ref right)
{
    return pk_ir_emit(t->ir, operation, left, right, 0);
}

/* The same with a constant on the right. */
PK_INLINE pk_ref pk_emit_with(pk_translator *t, pk_ir_operation operation, pk_ref left, int64_t right)
{
    return pk_ir_emit(t->ir, operation, left, pk_number(t, right), 0);
}

PK_INLINE pk_ref pk_not(pk_translator *t, pk_ref truth)
{
    return pk_emit_with(t, PK_IR_EQUAL, truth, 0);
}

/* Of integers or of floats. */
pk_ref pk_select(pk_translator *t, pk_ref condition, pk_ref if_true, pk_ref if_false);
pk_ref pk_real_number(pk_translator *t, double value);

/* A place in memory, base + index + offset, and its region from fields.h. `index` may be no value. */
typedef struct pk_address {
    pk_ref base;
    pk_ref index;
    int32_t offset;
    uint8_t region;
} pk_address;

/*
 * A load stays where it is emitted, unless both parts of its address are proven: constants, values that are
 * tied to a guard, values that were vouched for, or arithmetic on those. Each `offset` adds to the address's.
 */
pk_ref pk_load(pk_translator *t, pk_ir_operation operation, pk_address address, int32_t offset);
void pk_store(pk_translator *t, pk_ir_operation operation, pk_address address, int32_t offset, pk_ref value);
pk_ref pk_effective_address(pk_translator *t, pk_address address);
pk_ref pk_load_field(pk_translator *t, pk_ref base, pk_field field);
void pk_store_field(pk_translator *t, pk_ref base, pk_field field, pk_ref value);

/* Declares that a value is fit for an address wherever it is defined, whichever branches lead there. */
pk_ref pk_vouch_for(pk_translator *t, pk_ref value);
/* The value, tied to the current block, for an address that only the branch to here makes safe. */
pk_ref pk_below_branch(pk_translator *t, pk_ref value);

/* Number `index` of the pointers at an offset in the run-time cache. */
pk_ref pk_load_cached(pk_translator *t, uint32_t offset, uint32_t index);

/* A variable of this thread. */
#define PK_GLOBAL(t, variable, region) ((pk_address){PK_ADDRESS(t, &(variable)), 0, 0, region})

/* Puts the opcode at hand in the frame, so that running out of memory or a callee's trace names its line. */
void pk_note_opline(pk_translator *t);

/* An `if` within one opcode's code. It may hold guards, but must not change `t->state`. */
typedef struct pk_detour {
    pk_label skipping;
    pk_label end;
} pk_detour;

pk_detour pk_begin_if(pk_translator *t, pk_ref condition, bool is_rare);
/* Starts the `else` part. pk_either() then takes that part's value first, and the `if` part's second. */
void pk_begin_else(pk_translator *t, pk_detour *detour, bool is_rare);
void pk_end_if(pk_translator *t, pk_detour *detour);
/* After pk_end_if(): the first value if the detour ran, else the second. */
pk_ref pk_either(pk_translator *t, const pk_detour *detour, pk_ref if_run, pk_ref if_skipped);

/* For a mistake in the translator. It ends a debug build, and otherwise leaves the function to PHP. */
void pk_require_rule(pk_translator *t, bool holds, const char *mistake);

/* Sets `has_effect` if PHP code could see a write to one of these regions. */
void pk_note_writes(pk_translator *t, uint64_t regions);

/* An exit that restores the present state. */
pk_ref pk_exit_for(pk_translator *t, pk_reason reason);
/* Ends the block with an exit that finishes the release of a value, after the opcode at hand. */
void pk_leave_releasing(pk_translator *t, pk_ref counted);
/* What the exits of a function that is inlined from here must restore first. `receiver` may be NULL. */
pk_snapshot pk_snapshot_for_call(pk_translator *t, const pk_virtual_call *call, const pk_php_value *receiver);
pk_ref pk_new_exit(pk_translator *t, pk_side_exit exit, pk_ref *values, uint32_t count);

/* Exits unless the condition holds. Returns the guard, to which PK_IR_AFTER can tie a value. */
pk_ref pk_guard(pk_translator *t, pk_ref condition, pk_reason reason);
/*
 * The same, but returns `value` tied to the guard, so that no use of it moves above the check. An address
 * must be tied to whatever makes it safe to load from.
 */
pk_ref pk_guarded(pk_translator *t, pk_ref condition, pk_reason reason, pk_ref value);
/* One of the PK_IR_CHECKED operations, which exit on overflow. */
pk_ref pk_checked(pk_translator *t, pk_ir_operation operation, pk_ref left, pk_ref right);
/* Ends the block with an exit. */
void pk_leave(pk_translator *t, pk_reason reason);

/* From here on, guards describe the state before the opcode at `pc`. */
void pk_resume_at(pk_translator *t, uint32_t pc);

#endif
