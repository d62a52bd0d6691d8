#include "compile/translate/weigh.h"

#include "compile/state/gain.h"
#include "engine/globals.h"

/* In nanoseconds. The work that a helper does counts on neither side, since PHP has to do it too. */
#define COST_OF_AN_INSTRUCTION 0.12F
#define COST_OF_A_CALL 1.5F
#define COST_OF_DISPATCHING 2.0F

/* What PHP's JIT takes. */
static float cost_in_php(const pk_translator *t)
{
    bool is_on_object = (t->seen->types[PK_OP1] & MAY_BE_OBJECT) != 0;
    switch (t->op->opcode) {
        case ZEND_FETCH_DIM_R:
        case ZEND_FETCH_DIM_IS:
        case ZEND_FETCH_DIM_W:
        case ZEND_FETCH_DIM_RW:
        case ZEND_FETCH_DIM_FUNC_ARG:
        case ZEND_FETCH_LIST_R:
        case ZEND_ASSIGN_DIM:
        case ZEND_ASSIGN_DIM_OP:
        case ZEND_ISSET_ISEMPTY_DIM_OBJ:
        case ZEND_FE_FETCH_R:
            return is_on_object ? 8 : 2;
        case ZEND_DO_ICALL:
        case ZEND_DO_UCALL:
        case ZEND_DO_FCALL:
        case ZEND_DO_FCALL_BY_NAME:
        case ZEND_NEW:
        case ZEND_YIELD:
        case ZEND_FETCH_R:
        case ZEND_ISSET_ISEMPTY_VAR:
        case ZEND_UNSET_DIM:
            return 4;
        case ZEND_NOP:
        case ZEND_JMP:
            return 0;
        default:
            break;
    }
    pk_type_set types = t->seen->types[PK_OP1] | t->seen->types[PK_OP2] | t->seen->types[PK_RESULT];
    return t->seen->subject.element                                      ? 8
           : (types & PK_COUNTED_TYPES) || pk_starts_call(t->op->opcode) ? 1.5F
                                                                         : 0.5F;
}

float pk_frequency_of(const pk_translator *t)
{
    float calls = (float)MAX(t->routine->profile[t->routine->body_pc].runs, 1);
    /* If the body starts with a loop, that opcode counts its rounds as well. */
    float watched = (float)MAX(t->routine->calls_watched, 1);
    calls = t->routine->is_generator ? watched : MIN(calls, watched);
    return (t->caller ? pk_frequency_of(t->caller) : 1) * (float)t->routine->profile[t->pc].runs / calls;
}

void pk_weigh_opcode(pk_translator *t)
{
    /* The engine runs a comparison and its jump as one, so the profile counts the jump only after a side
     * exit. */
    pk_ir_block *block = pk_ir_block_at(t->ir, t->ir->current);
    if (block->frequency == 0 && !(t->pc > 0 && pk_is_smart_branch(t->op - 1))) {
        block->frequency = pk_frequency_of(t);
    }
    pk_add_worth(t, cost_in_php(t) + (PACKED_G(jit_may_be_on) ? 0 : COST_OF_DISPATCHING));
}

void pk_weigh_fallback(pk_translator *t)
{
    bool calls_php =
        pk_call_cache_at(t->known_binding, t->pc)->run_time_cache && !pk_starts_call(t->op->opcode);
    pk_add_worth(t, -cost_in_php(t) - (float)(calls_php ? PK_COST_OF_CALLING_PHP : PK_COST_OF_FALLING_BACK));
}

static float cost_of_block(const pk_ir *ir, pk_label label)
{
    float cost = 0;
    PK_IR_EACH (ir, label, ref) {
        cost += pk_ir_has(ir, ref, PK_IR_CALLS) ? COST_OF_A_CALL
                : pk_ir_is_phi(ir, ref)         ? 0
                                                : COST_OF_AN_INSTRUCTION;
    }
    return cost;
}

static void add_gain_in(pk_ir *ir, pk_label label, float gain)
{
    ir->current = label;
    ir->before = pk_ir_block_at(ir, label)->last;
    pk_ref operands[] = {pk_ir_constant(ir, (int64_t)(uintptr_t)&PACKED_G(gain)), pk_ir_constant(ir, 0), 0};
    pk_ref before = pk_ir_insert(ir, pk_ir_new(ir, PK_IR_LOAD, 2, operands));
    operands[2] =
        pk_ir_emit(ir, PK_IR_ADD, before, pk_ir_constant(ir, (int64_t)MAX(MIN(gain, 1e9F), -1e9F)), 0);
    pk_ref store = pk_ir_insert(ir, pk_ir_new(ir, PK_IR_STORE, 3, operands));
    pk_ir_at(ir, before)->region = pk_ir_at(ir, store)->region = PK_IN_GAIN;
}

/* A block that no opcode starts in runs about as often as the one that leads to it, or half as often. */
static void spread_frequencies(pk_ir *ir)
{
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        pk_ir_block *block = pk_ir_block_at(ir, ir->order[rank]);
        const pk_ir_block *above = pk_ir_block_at(ir, block->dominator);
        if (block->frequency == 0 && !block->is_cold) {
            bool is_a_way = block->predecessor_count == 1 && above->successors[1] != 0;
            block->frequency = rank == 0 ? 1 : is_a_way ? above->frequency / 2 : above->frequency;
        }
    }
}

/*
 * Sums the gains of one call by the head of each loop. A loop that counts as it goes keeps its sum, and any
 * other passes it on, at last to [0].
 */
static float *sum_by_loop(pk_ir *ir, bool (*counts)(float gain_of_a_round))
{
    float *gains = pk_ir_allocate(ir, ir->block_count, sizeof(float));
    for (uint32_t rank = ir->order_count; rank-- > 0;) {
        pk_label label = ir->order[rank];
        const pk_ir_block *block = pk_ir_block_at(ir, label);
        gains[block->loop] += block->frequency * (block->worth - cost_of_block(ir, label));
        if (block->loop == label && !counts(gains[label] / MAX(block->frequency, 1e-3F))) {
            gains[block->outer_loop] += gains[label];
            gains[label] = 0;
        }
    }
    return gains;
}

static bool loses(float gain)
{
    return gain <= -1;
}

static bool matters(float gain)
{
    return gain <= -1 || gain >= 1;
}

/*
 * Counting in each round would slow a tight loop. So loops are credited beforehand, with as many rounds as
 * the profile saw, unless one of them loses or the routine is in doubt. Then the real numbers of rounds
 * decide.
 */
pk_prospect pk_weigh(pk_ir *ir, const pk_translation *translation, pk_routine *routine)
{
    spread_frequencies(ir);
    const float *gains = sum_by_loop(ir, loses);
    bool counts_rounds = routine->counts_rounds;
    bool has_loop = false;
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        counts_rounds |= gains[ir->order[rank]] != 0;
        has_loop |= pk_ir_block_at(ir, ir->order[rank])->loop != 0;
    }
    routine->has_guessed_rounds |= has_loop && !counts_rounds;
    gains = counts_rounds ? sum_by_loop(ir, matters) : gains;
    float total = gains[0];
    add_gain_in(ir, PK_IR_ENTRY, gains[0]);
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        pk_label label = ir->order[rank];
        total += gains[label];
        if (gains[label] != 0) {
            add_gain_in(ir, label, gains[label] / MAX(pk_ir_block_at(ir, label)->frequency, 1e-3F));
        }
    }
    /* What direct callees gain shows only as they run. And a call of a function in PHP has a cost too. */
    bool is_sure = !translation->has_direct_call && total < -2 * PK_COST_OF_CALLING_PHP;
    return is_sure ? PK_SURE_TO_LOSE : PK_MAY_GAIN;
}
