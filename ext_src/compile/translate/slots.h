/* What machine code knows of the frame's slots, and keeping the frame itself in order. */
#ifndef PK_COMPILE_TRANSLATE_SLOTS_H
#define PK_COMPILE_TRANSLATE_SLOTS_H

#include "compile/translate/values.h"

/* Stands for argument `number` of a virtual call. Number 0 is the object. */
PK_INLINE uint32_t pk_argument_slot(uint32_t depth, uint32_t number)
{
    return PK_ARGUMENT_SLOT | depth << 8 | number;
}

PK_INLINE bool pk_is_variable(const pk_translator *t, uint32_t slot)
{
    return slot < EX_NUM_TO_VAR(t->code->last_var);
}

pk_address pk_frame_address(const pk_translator *t, uint32_t slot);

/* NULL for a temporary that only the frame has. The address is good until a temporary is set or forgotten. */
pk_php_value *pk_find_slot(const pk_translator *t, uint32_t slot);

/* The old value must need no release. A variable of a real frame owns and stores a counted value at once. */
void pk_set_slot(pk_translator *t, uint32_t slot, pk_php_value value);

/* From now on only the frame knows what the slot has. */
void pk_forget_slot(pk_translator *t, uint32_t slot);

/* Gives a slot's value a reference of its own. */
void pk_own_slot(pk_translator *t, uint32_t slot);

/* Brings the frame's copy of a slot up to date. */
void pk_store_slot(pk_translator *t, uint32_t slot);
void pk_store_variables(pk_translator *t);

/* If a slot is PK_MIXED, guards that it has the types that were seen, and gives it their form. */
void pk_narrow_slot(pk_translator *t, uint32_t slot, pk_type_set seen, pk_reason reason);

/*
 * Call this before changing or releasing a value of these types. Whatever borrows one from this lender, or
 * from the heap, takes a reference of its own.
 */
void pk_recall_loans(pk_translator *t, uint32_t lender, pk_type_set types);

/*
 * Forgets the temporaries, and empties the variables, that nothing reads from `pc` on and
 * that own nothing.
 */
void pk_drop_dead_slots(pk_translator *t, uint32_t pc);

/* Pushes a frame with no arguments yet. A closure, as the receiver, must be owned and needs no flags. */
void pk_push(pk_translator *t, const pk_virtual_call *call, pk_ref receiver, uint32_t flags);

/* Pushes the virtual calls. */
void pk_materialise_calls(pk_translator *t);
/* The same for all but the newest, which is the innermost. */
void pk_materialise_outer_calls(pk_translator *t);

/* Before PHP code can run: it may replace a record, and finds only the views of it that are objects. */
void pk_materialise_views(pk_translator *t);

/* Before PHP code can run: puts in the frame all that it can see, and owns all that it could free. */
void pk_settle_frame(pk_translator *t);

/* Makes a variable a reference, unless it is one. */
void pk_make_slot_reference(pk_translator *t, uint32_t slot);

/*
 * Does so for a variable that was seen both with and without a reference, so that one piece of code serves.
 * It skips one that outside code could inspect: see pk_is_exposed().
 */
void pk_settle_reference(pk_translator *t, uint32_t slot, pk_type_set seen, pk_reason reason);

#endif
