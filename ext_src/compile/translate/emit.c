/* Writing IR: accesses, calls and small branches. */
#include "compile/translate/translator.h"

#include "core/access.h"
#include "engine/globals.h"

pk_ref pk_select(pk_translator *t, pk_ref condition, pk_ref if_true, pk_ref if_false)
{
    if (pk_ir_type(t->ir, if_true) != 'f') {
        return pk_ir_emit(t->ir, PK_IR_SELECT, condition, if_true, if_false);
    }
    pk_ref bits = pk_select(t, condition, pk_emit(t, PK_IR_TO_BITS, if_true, 0),
                            pk_emit(t, PK_IR_TO_BITS, if_false, 0));
    return pk_emit(t, PK_IR_FROM_BITS, bits, 0);
}

pk_ref pk_real_number(pk_translator *t, double value)
{
    return pk_emit(t, PK_IR_FROM_BITS, pk_number(t, (int64_t)pk_bits_of_double(value)), 0);
}

/* How far the arithmetic behind an address is followed. */
#define MAX_PROOF_DEPTH 6

static bool is_proven(const pk_ir *ir, pk_ref value, int depth)
{
    const pk_instruction *instruction = pk_ir_at(ir, value);
    switch (instruction->is_proven ? PK_IR_CONSTANT : instruction->operation) {
        case PK_IR_CONSTANT:
        case PK_IR_PARAMETER:
        case PK_IR_AFTER:
            return true;
        case PK_IR_ADD:
        case PK_IR_MULTIPLY:
        case PK_IR_SHIFT_LEFT:
            return depth > 0 && is_proven(ir, pk_ir_operand(ir, value, 0), depth - 1) &&
                   is_proven(ir, pk_ir_operand(ir, value, 1), depth - 1);
        default:
            return false;
    }
}

pk_ref pk_vouch_for(pk_translator *t, pk_ref value)
{
    pk_ir_at(t->ir, value)->is_proven = true;
    return value;
}

pk_ref pk_below_branch(pk_translator *t, pk_ref value)
{
    return pk_emit(t, PK_IR_AFTER, value, pk_emit(t, PK_IR_ANCHOR, 0, 0));
}

static pk_ref emit_access(pk_translator *t, pk_ir_operation operation, pk_address address, int32_t offset,
                          pk_ref value)
{
    const pk_ref operands[] = {address.base, address.index != 0 ? address.index : pk_number(t, 0), value};
    pk_ref access = pk_ir_new(t->ir, operation, value != 0 ? 3 : 2, operands);
    pk_ir_at(t->ir, access)->immediate = (int64_t)address.offset + offset;
    pk_ir_at(t->ir, access)->region = address.region;
    pk_ir_at(t->ir, access)->can_move =
        is_proven(t->ir, operands[0], MAX_PROOF_DEPTH) && is_proven(t->ir, operands[1], MAX_PROOF_DEPTH);
    return pk_ir_insert(t->ir, access);
}

pk_ref pk_load(pk_translator *t, pk_ir_operation operation, pk_address address, int32_t offset)
{
    return emit_access(t, operation, address, offset, 0);
}

void pk_store(pk_translator *t, pk_ir_operation operation, pk_address address, int32_t offset, pk_ref value)
{
    pk_note_writes(t, PK_REGION(address.region));
    emit_access(t, operation, address, offset, value);
}

pk_ref pk_effective_address(pk_translator *t, pk_address address)
{
    return pk_emit_with(
        t, PK_IR_ADD, address.index != 0 ? pk_emit(t, PK_IR_ADD, address.base, address.index) : address.base,
        address.offset);
}

pk_ref pk_load_field(pk_translator *t, pk_ref base, pk_field field)
{
    ZEND_ASSERT(field.size == 1 || field.size == 4 || field.size == 8);
    pk_ir_operation operation = field.size == 1   ? PK_IR_LOAD_U8
                                : field.size == 4 ? PK_IR_LOAD_U32
                                                  : PK_IR_LOAD;
    pk_ref value = pk_load(t, operation, (pk_address){base, 0, field.offset, field.region}, 0);
    pk_ir_at(t->ir, value)->bits = field.bits;
    pk_ir_at(t->ir, value)->is_proven = field.is_proven;
    return value;
}

void pk_store_field(pk_translator *t, pk_ref base, pk_field field, pk_ref value)
{
    ZEND_ASSERT(field.size == 1 || field.size == 4 || field.size == 8);
    pk_ir_operation operation = field.size == 1   ? PK_IR_STORE_8
                                : field.size == 4 ? PK_IR_STORE_32
                                                  : PK_IR_STORE;
    pk_store(t, operation, (pk_address){base, 0, field.offset, field.region}, 0, value);
}

pk_ref pk_load_cached(pk_translator *t, uint32_t offset, uint32_t index)
{
    return pk_load(t, PK_IR_LOAD,
                   (pk_address){t->cache, 0, (int32_t)(offset + index * sizeof(void *)), PK_IN_ENGINE}, 0);
}

void pk_note_opline(pk_translator *t)
{
    const pk_translator *root = t;
    while (root->caller) {
        root = root->caller;
    }
    pk_store_field(t, root->frame, PK_FIELD(zend_execute_data, opline, PK_IN_BOOKKEEPING, 0),
                   pk_emit_with(t, PK_IR_ADD, root->opcodes, (int64_t)(root->pc * sizeof(zend_op))));
}

void pk_count_opcodes(pk_translator *t)
{
    if (t->round->counts_opcodes && t->state.opcodes != 0) {
        pk_address count = PK_GLOBAL(t, PACKED_G(opcodes_run), PK_IN_OPCODES_RUN);
        pk_store(t, PK_IR_STORE, count, 0,
                 pk_emit_with(t, PK_IR_ADD, pk_load(t, PK_IR_LOAD, count, 0), t->state.opcodes));
    }
    t->state.opcodes = 0;
}

pk_detour pk_begin_if(pk_translator *t, pk_ref condition, bool is_rare)
{
    bool is_cold = pk_ir_block_at(t->ir, t->ir->current)->is_cold;
    pk_label taken = pk_ir_new_block(t->ir, is_cold || is_rare);
    pk_detour detour = {.skipping = pk_ir_new_block(t->ir, is_cold)};
    pk_ir_branch(t->ir, condition, taken, detour.skipping);
    t->ir->current = taken;
    return detour;
}

void pk_begin_else(pk_translator *t, pk_detour *detour, bool is_rare)
{
    pk_label first_end = t->ir->current;
    t->ir->current = detour->skipping;
    pk_ir_block_at(t->ir, detour->skipping)->is_cold |= is_rare;
    detour->skipping = first_end;
}

void pk_end_if(pk_translator *t, pk_detour *detour)
{
    detour->end = pk_ir_new_block(t->ir, pk_ir_block_at(t->ir, detour->skipping)->is_cold);
    pk_ir_jump(t->ir, detour->end);
    t->ir->current = detour->skipping;
    pk_ir_jump(t->ir, detour->end);
    t->ir->current = detour->end;
}

pk_ref pk_either(pk_translator *t, const pk_detour *detour, pk_ref if_run, pk_ref if_skipped)
{
    pk_ref phi = pk_ir_new_phi(t->ir, detour->end, pk_ir_type(t->ir, if_run));
    pk_ir_add_operand(t->ir, phi, if_run);
    pk_ir_add_operand(t->ir, phi, if_skipped);
    return phi;
}
