/* Value numbering. */
#include "ir/passes.h"

#include <string.h>

#include "ir/flow.h"
#include "ir/fold.h"

/*
 * For each region, a number that stands for its contents: the instruction that last wrote
 * it, or a new one.
 */
typedef struct memory {
    uint32_t versions[PK_IR_REGIONS];
} memory;

typedef struct value_key {
    uint32_t kind;
    uint32_t version;
    pk_ref operands[1 + PK_IR_MAX_PURE_ARGUMENTS];
    int32_t offset;
} value_key;

typedef struct known_value {
    value_key key;
    pk_ref ref;
    struct known_value *next;
} known_value;

typedef struct numbering {
    pk_ir *ir;
    known_value **buckets;
    size_t bucket_count;
    memory *at_end; /* by label */
    const uint64_t *written_in_loops;
    uint32_t last_version;
} numbering;

static void change_regions(memory *state, uint64_t regions, uint32_t version)
{
    for (size_t region = 0; regions != 0; region++, regions >>= 1) {
        state->versions[region] = regions & 1 ? version : state->versions[region];
    }
}

static void enter_block(numbering *work, pk_label label)
{
    const pk_ir_block *block = pk_ir_block_at(work->ir, label);
    memory *state = &work->at_end[label];
    uint64_t changed = block->loop == label ? work->written_in_loops[label] : 0;
    bool is_first = true;
    for (uint32_t i = 0; i < block->predecessor_count; i++) {
        const memory *other = &work->at_end[block->predecessors[i]];
        if (pk_ir_block_at(work->ir, block->predecessors[i])->rank >= block->rank) {
            continue;
        }
        if (is_first) {
            *state = *other;
            is_first = false;
            continue;
        }
        for (size_t region = 0; region < PK_IR_REGIONS; region++) {
            changed |= (uint64_t)(state->versions[region] != other->versions[region]) << region;
        }
    }
    change_regions(state, changed, --work->last_version);
}

/* An address is the same whichever guards it is tied to. */
static value_key key_of(const pk_ir *ir, pk_ref ref, const memory *state)
{
    const pk_instruction *instruction = pk_ir_at(ir, ref);
    bool is_access = pk_ir_has(ir, ref, PK_IR_LOADS | PK_IR_STORES);
    value_key key = {.kind = instruction->operation | (uint32_t)instruction->scale << 8 |
                             (uint32_t)instruction->lane << 10 | (uint32_t)instruction->variant << 24};
    /* So no vector outlives the end of its loop. */
    key.version = pk_ir_works_on_vectors(instruction->operation) ? state->versions[PK_IR_VOLATILE] : 0;
    uint32_t count = is_access ? 2 : instruction->count - pk_ir_has(ir, ref, PK_IR_EXITS);
    for (uint32_t i = 0; i < count; i++) {
        key.operands[i] = is_access ? pk_ir_untied(ir, pk_ir_operand(ir, ref, i)) : pk_ir_operand(ir, ref, i);
    }
    if (is_access) {
        key.kind |= (uint32_t)instruction->region << 16;
        key.version = state->versions[instruction->region];
    }
    if (is_access || instruction->operation == PK_IR_CHECK_LIMIT) {
        key.offset = (int32_t)instruction->immediate;
    }
    return key;
}

/* The value that a load finds because the last write to its region put it there, or 0. */
static pk_ref forward_store(pk_ir *ir, pk_ref load, const value_key *key, const memory *state)
{
    pk_ref store = key->version;
    if (store >= ir->instruction_count || !pk_ir_has(ir, store, PK_IR_STORES)) {
        return 0;
    }
    value_key stored = key_of(ir, store, state);
    if (stored.kind >> 8 != key->kind >> 8 || stored.offset != key->offset ||
        stored.operands[0] != key->operands[0] || stored.operands[1] != key->operands[1]) {
        return 0;
    }
    pk_ref value = pk_ir_operand(ir, store, 2);
    ir->current = pk_ir_at(ir, load)->block;
    ir->before = load;
    if (pk_ir_is(ir, store, PK_IR_STORE_32) && pk_ir_is(ir, load, PK_IR_LOAD_U32)) {
        return pk_ir_emit(ir, PK_IR_AND, value, pk_ir_constant(ir, UINT32_MAX), 0);
    }
    bool is_whole = (pk_ir_is(ir, store, PK_IR_STORE) && pk_ir_is(ir, load, PK_IR_LOAD)) ||
                    (pk_ir_is(ir, store, PK_IR_STORE_FLOAT) && pk_ir_is(ir, load, PK_IR_LOAD_FLOAT));
    return is_whole ? value : 0;
}

/* An earlier instruction that gives the same, or 0 after noting this one. */
static pk_ref find_equal(numbering *work, pk_ref ref, const value_key *key)
{
    pk_ir *ir = work->ir;
    uint64_t hash = key->kind + key->version * 7 + (uint32_t)key->offset * 131;
    for (size_t i = 0; i < PK_COUNT_OF(key->operands); i++) {
        hash = (hash + key->operands[i]) * UINT64_C(0x9e3779b97f4a7c15);
    }
    known_value **bucket = &work->buckets[(hash >> 32) * work->bucket_count >> 32];
    /* Blocks that cannot see each other may hold many equal values. A short search keeps the time linear. */
    size_t patience = 16;
    for (const known_value *known = *bucket; known && patience-- > 0; known = known->next) {
        if (memcmp(&known->key, key, sizeof(*key)) == 0 &&
            pk_ir_dominates(ir, pk_ir_at(ir, known->ref)->block, pk_ir_at(ir, ref)->block)) {
            return known->ref;
        }
    }
    known_value *added = pk_ir_allocate(ir, 1, sizeof(*added));
    *added = (known_value){*key, ref, *bucket};
    *bucket = added;
    return 0;
}

static pk_ref simplify(numbering *work, pk_ref ref, const memory *state)
{
    pk_ir *ir = work->ir;
    pk_ref simpler = pk_ir_fold(ir, ref);
    bool is_load = pk_ir_has(ir, ref, PK_IR_LOADS) && !pk_ir_is(ir, ref, PK_IR_VECTOR_LOAD) &&
                   pk_ir_at(ir, ref)->region != PK_IR_VOLATILE;
    bool is_check = pk_ir_has(ir, ref, PK_IR_EXITS) && pk_ir_type(ir, ref) != '-';
    if (simpler != 0 || !(is_load || is_check || pk_ir_has(ir, ref, PK_IR_PURE))) {
        return simpler;
    }
    value_key key = key_of(ir, ref, state);
    simpler = is_load ? forward_store(ir, ref, &key, state) : 0;
    return simpler != 0 ? simpler : find_equal(work, ref, &key);
}

void pk_ir_gvn(pk_ir *ir)
{
    numbering work = {
        .ir = ir,
        .buckets = pk_ir_allocate(ir, ir->instruction_count, sizeof(known_value *)),
        .bucket_count = ir->instruction_count,
        .at_end = pk_ir_allocate(ir, ir->block_count, sizeof(memory)),
        .written_in_loops = pk_ir_written_in_loops(ir),
    };
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        pk_label label = ir->order[rank];
        enter_block(&work, label);
        PK_IR_EACH (ir, label, ref) {
            pk_ref simpler = simplify(&work, ref, &work.at_end[label]);
            if (simpler != 0) {
                pk_ir_replace(ir, ref, simpler);
            } else {
                change_regions(&work.at_end[label], pk_ir_written_by(ir, ref), ref);
            }
        }
    }
}
