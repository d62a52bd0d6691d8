/* If-conversion: the hot paths through one round become a single block, with selects in place of phis. */
#include "ir/vectorise/loop.h"

#include <string.h>

#define MAX_NEW_INSTRUCTIONS 1200
#define MAX_STEPS 100
#define TOO_LONG "it is too long"

/* A block's part of all rounds, if each branch splits its own in halves. */
#define ALL_ROUNDS ((uint64_t)1 << PK_MAX_LOOP_BLOCKS)

typedef struct flattening {
    pk_vector_loop *loop;
    pk_ir *ir;
    /* By rank within the loop. A block that is cold, or follows only cold ones, has no share. */
    uint64_t shares[PK_MAX_LOOP_BLOCKS];
    pk_place_state at_end[PK_MAX_LOOP_BLOCKS];
    pk_label block;
    bool has_stored;
} flattening;

static size_t index_of(const flattening *work, pk_label label)
{
    return pk_ir_block_at(work->ir, label)->rank - pk_ir_block_at(work->ir, work->loop->head)->rank;
}

static uint64_t share_of(const flattening *work, pk_label label)
{
    return pk_ir_is_in_loop(work->ir, label, work->loop->head) ? work->shares[index_of(work, label)] : 0;
}

static bool is_alike(const pk_vector_loop *loop, pk_ref one, pk_ref other)
{
    const pk_instruction *left = pk_ir_at(loop->ir, one);
    const pk_instruction *right = pk_ir_at(loop->ir, other);
    return left->operation == right->operation && left->immediate == right->immediate &&
           left->scale == right->scale && left->region == right->region && left->region != PK_IR_VOLATILE &&
           left->can_move == right->can_move &&
           memcmp(left->operands, right->operands, pk_input_count(loop, one) * sizeof(pk_ref)) == 0;
}

/* Equal values on different paths become one. */
static pk_ref merged(pk_vector_loop *loop, pk_ref ref)
{
    pk_ir *ir = loop->ir;
    if (ir->instruction_count - loop->first_new_ref > MAX_NEW_INSTRUCTIONS) {
        pk_refuse_loop(loop, TOO_LONG);
    }
    if (ref != pk_ir_block_at(ir, loop->flat)->last) {
        return pk_ir_untied(ir, ref);
    }
    for (uint32_t i = 0; i < pk_input_count(loop, ref); i++) {
        pk_ir_at(ir, ref)->operands[i] = pk_input(loop, ref, i);
    }
    for (pk_ref earlier = pk_ir_at(ir, ref)->previous; earlier != 0;
         earlier = pk_ir_at(ir, earlier)->previous) {
        if (is_alike(loop, earlier, ref)) {
            pk_ir_unlink(ir, ref);
            return earlier;
        }
    }
    return ref;
}

pk_ref pk_emit_flat(pk_vector_loop *loop, pk_ir_operation operation, pk_ref first, pk_ref second,
                    pk_ref third)
{
    loop->ir->current = loop->flat;
    loop->ir->before = 0;
    return merged(loop, pk_ir_emit(loop->ir, operation, first, second, third));
}

static pk_ref with_number(const flattening *work, pk_ir_operation operation, pk_ref left, int64_t right)
{
    return pk_emit_flat(work->loop, operation, left, pk_ir_constant(work->ir, right), 0);
}

static pk_ref flat_input(const flattening *work, pk_ref ref, uint32_t index)
{
    pk_ref input = pk_ir_operand(work->ir, ref, index);
    return pk_ir_varies_in(work->ir, input, work->loop->head) ? pk_node_of(work->loop, input)->flat
                                                              : pk_ir_untied(work->ir, input);
}

static bool is_hot(const flattening *work, pk_label label)
{
    return label != 0 && pk_ir_is_in_loop(work->ir, label, work->loop->head) &&
           !pk_ir_block_at(work->ir, label)->is_cold;
}

static bool forks(const flattening *work, pk_label label)
{
    const pk_label *successors = pk_ir_block_at(work->ir, label)->successors;
    return is_hot(work, successors[0]) && is_hot(work, successors[1]);
}

/* 1 in the rounds that pass `top` and then reach `label`, and 0 in the others that pass it. */
static pk_ref reaches(const flattening *work, pk_label label, pk_label top)
{
    const pk_ir_block *block = pk_ir_block_at(work->ir, label);
    if (share_of(work, label) == share_of(work, top)) {
        return pk_ir_constant(work->ir, 1);
    }
    if (share_of(work, label) == share_of(work, block->dominator)) {
        return reaches(work, block->dominator, top);
    }
    pk_ref any = pk_ir_constant(work->ir, 0);
    for (uint32_t i = 0; i < block->predecessor_count; i++) {
        const pk_ir_block *source = pk_ir_block_at(work->ir, block->predecessors[i]);
        if (share_of(work, block->predecessors[i]) == 0) {
            continue;
        }
        pk_ref way = reaches(work, block->predecessors[i], top);
        if (forks(work, block->predecessors[i])) {
            pk_ref turn = with_number(work, source->successors[0] == label ? PK_IR_UNEQUAL : PK_IR_EQUAL,
                                      flat_input(work, source->last, 0), 0);
            way = pk_ir_is(work->ir, way, PK_IR_CONSTANT) ? turn
                                                          : pk_emit_flat(work->loop, PK_IR_AND, way, turn, 0);
        }
        any = pk_emit_flat(work->loop, PK_IR_OR, any, way, 0);
    }
    return any;
}

static pk_ref choose(const flattening *work, pk_ref condition, pk_ref if_true, pk_ref if_false)
{
    pk_vector_loop *loop = work->loop;
    if (pk_ir_type(work->ir, if_true) != 'f' || if_true == if_false) {
        return if_true == if_false ? if_true : pk_emit_flat(loop, PK_IR_SELECT, condition, if_true, if_false);
    }
    pk_ref true_bits = pk_emit_flat(loop, PK_IR_TO_BITS, if_true, 0, 0);
    pk_ref bits = choose(work, condition, true_bits, pk_emit_flat(loop, PK_IR_TO_BITS, if_false, 0, 0));
    return pk_emit_flat(loop, PK_IR_FROM_BITS, bits, 0, 0);
}

/* Of the values by predecessor, that of the one that a round comes by. */
static pk_ref merge(const flattening *work, pk_label label, const pk_ref *values)
{
    const pk_ir_block *block = pk_ir_block_at(work->ir, label);
    pk_label top = label == work->loop->head ? label : block->dominator;
    pk_ref result = 0;
    for (uint32_t i = 0; i < block->predecessor_count; i++) {
        if (share_of(work, block->predecessors[i]) != 0) {
            result = result == 0 || result == values[i]
                         ? values[i]
                         : choose(work, reaches(work, block->predecessors[i], top), values[i], result);
        }
    }
    return result;
}

static pk_ref merge_phi(const flattening *work, pk_ref phi)
{
    pk_label label = pk_ir_at(work->ir, phi)->block;
    pk_ref values[PK_MAX_LOOP_BLOCKS + 1] = {0};
    for (uint32_t i = 0; i < pk_ir_at(work->ir, phi)->count; i++) {
        values[i] = flat_input(work, phi, i);
    }
    return merge(work, label, values);
}

static void add_step(const flattening *work, pk_ref ref, bool is_condition)
{
    pk_vector_loop *loop = work->loop;
    if (loop->step_count == MAX_STEPS) {
        pk_refuse_loop(loop, TOO_LONG);
    }
    pk_ref predicate = is_condition ? reaches(work, work->block, loop->head) : 0;
    loop->steps = pk_ir_grow(work->ir, loop->steps, loop->step_count, sizeof(pk_step));
    loop->steps[loop->step_count++] = (pk_step){ref, is_condition, predicate, false};
}

/* The parts of `a && b` are checked apart, since one may only limit the rounds. */
static void require(const flattening *work, pk_ref condition, bool holds)
{
    const pk_vector_loop *loop = work->loop;
    int64_t value;
    if (pk_ir_is(work->ir, condition, PK_IR_SELECT)) {
        for (uint32_t side = 1; side <= 2; side++) {
            if (pk_ir_is_constant(work->ir, pk_input(loop, condition, side), &value) &&
                (value != 0) != holds) {
                require(work, pk_input(loop, condition, 0), side == 2);
                require(work, pk_input(loop, condition, 3 - side), holds);
                return;
            }
        }
    }
    if (pk_ir_is(work->ir, condition, PK_IR_EQUAL) &&
        pk_ir_is(work->ir, pk_input(loop, condition, 0), PK_IR_SELECT) &&
        pk_ir_is_constant(work->ir, pk_input(loop, condition, 1), &value) && value == 0) {
        require(work, pk_input(loop, condition, 0), !holds);
        return;
    }
    add_step(work, holds ? condition : with_number(work, PK_IR_EQUAL, condition, 0), true);
}

/* Gives the count of places if there is none. */
static size_t find_place(const pk_vector_loop *loop, pk_ref access)
{
    const pk_instruction *wanted = pk_ir_at(loop->ir, access);
    size_t place = 0;
    for (; place < loop->place_count; place++) {
        const pk_instruction *known = pk_ir_at(loop->ir, loop->places.stores[place]);
        bool is_float = wanted->operation == PK_IR_LOAD_FLOAT || wanted->operation == PK_IR_STORE_FLOAT ||
                        wanted->operation == PK_IR_LOAD_FLOAT32;
        if (pk_share_base(loop, access, loop->places.stores[place]) &&
            known->immediate == wanted->immediate && known->region == wanted->region &&
            is_float == (known->operation == PK_IR_STORE_FLOAT) &&
            pk_ir_size_shift(known->operation) == pk_ir_size_shift(wanted->operation)) {
            break;
        }
    }
    return place;
}

static pk_ref note_load(const flattening *work, pk_ref load)
{
    if (!pk_ir_at(work->ir, load)->can_move) {
        pk_refuse_loop(work->loop, "it reads memory that only a check within the round makes safe");
    }
    pk_node *node = pk_node_of(work->loop, load);
    node->follows_store |= work->has_stored;
    for (size_t place = 0; place < work->loop->place_count; place++) {
        node->follows_own_store |= place != find_place(work->loop, load) &&
                                   pk_share_base(work->loop, load, work->loop->places.stores[place]) &&
                                   pk_ir_at(work->ir, load)->immediate ==
                                       pk_ir_at(work->ir, work->loop->places.stores[place])->immediate;
    }
    add_step(work, load, false);
    return load;
}

/* What a place held before the round, for the paths that do not store to it. */
static pk_ref load_place(const flattening *work, pk_ref store)
{
    pk_ir *ir = work->ir;
    const pk_instruction model = *pk_ir_at(ir, store);
    if (!model.can_move) {
        pk_refuse_loop(work->loop, "only some rounds append, or write to a string or a property");
    }
    pk_ir_operation operation = model.operation == PK_IR_STORE_FLOAT
                                    ? PK_IR_LOAD_FLOAT
                                    : PK_IR_LOAD_U8 + 2 * pk_ir_size_shift(model.operation);
    pk_ref load = pk_ir_new(ir, operation, 2, model.operands);
    pk_ir_at(ir, load)->immediate = model.immediate;
    pk_ir_at(ir, load)->scale = model.scale;
    pk_ir_at(ir, load)->region = model.region;
    pk_ir_at(ir, load)->can_move = true;
    ir->current = work->loop->flat;
    return note_load(work, merged(work->loop, pk_ir_insert(ir, load)));
}

static void merge_places(const flattening *work, pk_label label, pk_place_state *state)
{
    const pk_ir_block *block = pk_ir_block_at(work->ir, label);
    for (size_t place = 0; place < work->loop->place_count; place++) {
        pk_ref values[PK_MAX_LOOP_BLOCKS + 1] = {0};
        bool is_stored = false;
        for (uint32_t i = 0; i < block->predecessor_count; i++) {
            if (share_of(work, block->predecessors[i]) != 0) {
                values[i] = work->at_end[index_of(work, block->predecessors[i])].values[place];
                is_stored |= values[i] != 0;
            }
        }
        for (uint32_t i = 0; is_stored && i < block->predecessor_count; i++) {
            if (values[i] == 0 && share_of(work, block->predecessors[i]) != 0) {
                values[i] = load_place(work, work->loop->places.stores[place]);
            }
        }
        state->values[place] = is_stored ? merge(work, label, values) : 0;
    }
}

/* What a load gives after a store of this value. */
static pk_ref read_back(const flattening *work, pk_ir_operation load, pk_ref value)
{
    unsigned bits = 8 << pk_ir_size_shift(load);
    if (bits == 64) {
        return value;
    }
    int64_t sign = pk_ir_extends_sign(load) ? (int64_t)1 << (bits - 1) : 0;
    value = with_number(work, PK_IR_AND, with_number(work, PK_IR_ADD, value, sign), ((int64_t)1 << bits) - 1);
    return with_number(work, PK_IR_ADD, value, -sign);
}

static pk_ref flatten_access(flattening *work, pk_ref original, pk_ref access)
{
    pk_vector_loop *loop = work->loop;
    pk_place_state *state = &work->at_end[index_of(work, work->block)];
    bool is_load = pk_ir_has(work->ir, access, PK_IR_LOADS);
    if (pk_ir_at(work->ir, access)->may_fault) {
        pk_refuse_loop(loop, "it writes to a mapped file");
    }
    if (pk_is_volatile(loop, access)) {
        if (!pk_ir_runs_every_round(work->ir, work->block, loop->head)) {
            pk_refuse_loop(loop, "only some rounds read a mapped file");
        }
        if (is_load && !pk_is_global(loop, access)) {
            loop->paged_loads =
                pk_ir_grow(work->ir, loop->paged_loads, loop->paged_load_count, sizeof(pk_ref));
            loop->paged_loads[loop->paged_load_count++] = original;
        }
        if (!is_load) {
            add_step(work, access, false);
        }
        return is_load ? note_load(work, access) : 0;
    }
    size_t place = find_place(loop, access);
    if (is_load) {
        bool is_stored = place < loop->place_count && state->values[place] != 0;
        return is_stored ? read_back(work, pk_operation_of(loop, access), state->values[place])
                         : note_load(work, merged(loop, access));
    }
    if (place == PK_MAX_PLACES) {
        pk_refuse_loop(loop, "it writes to too many places");
    }
    if (place == loop->place_count) {
        loop->places.stores[loop->place_count++] = access;
    }
    state->values[place] = pk_input(loop, access, 2);
    work->has_stored = true;
    return 0;
}

/* A big-endian number of `bits` bits, without the swap of all eight bytes. */
static pk_ref swap_low_bytes(const flattening *work, pk_ref value, int64_t bits, bool is_signed)
{
    pk_ref result = pk_ir_constant(work->ir, 0);
    for (int64_t from = 0; from < bits; from += 8) {
        pk_ref byte =
            with_number(work, PK_IR_AND, with_number(work, PK_IR_SHIFT_SIGNED, value, from), UINT8_MAX);
        result = pk_emit_flat(work->loop, PK_IR_OR, result,
                              with_number(work, PK_IR_SHIFT_LEFT, byte, bits - 8 - from), 0);
    }
    return is_signed ? read_back(work, bits == 16 ? PK_IR_LOAD_I16 : PK_IR_LOAD_I32, result) : result;
}

static void note_tie(const flattening *work, pk_ref after)
{
    pk_vector_loop *loop = work->loop;
    pk_ref guard = pk_ir_operand(work->ir, after, 1);
    if (pk_ir_varies_in(work->ir, guard, loop->head)) {
        loop->ties = pk_ir_grow(work->ir, loop->ties, loop->tie_count, sizeof(pk_tie));
        loop->ties[loop->tie_count++] =
            (pk_tie){after, flat_input(work, after, 0), flat_input(work, guard, 0)};
    }
}

static void note_address(const flattening *work, pk_ref part)
{
    pk_ir *ir = work->ir;
    if (!pk_ir_varies_in(ir, part, work->loop->head) || pk_node_of(work->loop, part)->is_in_address) {
        return;
    }
    pk_ir_check_stack(ir);
    pk_node_of(work->loop, part)->is_in_address = true;
    uint32_t count = pk_ir_is(ir, part, PK_IR_AFTER) ? 1 : pk_input_count(work->loop, part);
    for (uint32_t i = 0; i < count && !pk_ir_is_phi(ir, part); i++) {
        note_address(work, pk_ir_operand(ir, part, i));
    }
}

static pk_ref flatten_instruction(flattening *work, pk_ref ref)
{
    pk_ir *ir = work->ir;
    pk_vector_loop *loop = work->loop;
    pk_ir_operation operation = pk_operation_of(loop, ref);
    if (pk_ir_is_phi(ir, ref)) {
        return work->block == loop->head ? ref : merge_phi(work, ref);
    }
    if (operation == PK_IR_GUARD) {
        require(work, flat_input(work, ref, 0), true);
        return 0;
    }
    if (operation == PK_IR_AFTER) {
        note_tie(work, ref);
        return flat_input(work, ref, 0);
    }
    pk_ref operands[3] = {0};
    for (uint32_t i = 0; i < pk_ir_at(ir, ref)->count; i++) {
        operands[i] = flat_input(work, ref, i);
    }
    int64_t count;
    if ((operation == PK_IR_SHIFT_RIGHT || operation == PK_IR_SHIFT_SIGNED) &&
        pk_ir_is(ir, operands[0], PK_IR_SWAP_BYTES) && pk_ir_is_constant(ir, operands[1], &count) &&
        (count == 32 || count == 48)) {
        return swap_low_bytes(work, pk_input(loop, operands[0], 0), 64 - count,
                              operation == PK_IR_SHIFT_SIGNED);
    }
    /* The check is a step of its own. Without it, neighbours differ only in their offsets. */
    if (pk_ir_has(ir, ref, PK_IR_LOADS | PK_IR_STORES) && pk_is_flat(loop, operands[1]) &&
        pk_ir_has(ir, operands[1], PK_IR_EXITS)) {
        operands[1] = pk_emit_flat(loop, pk_unchecked(loop, operands[1]), pk_input(loop, operands[1], 0),
                                   pk_input(loop, operands[1], 1), 0);
    }
    ir->current = loop->flat;
    ir->before = 0;
    pk_ref copy = pk_ir_emit_like(ir, ref, operands);
    if (pk_ir_has(ir, ref, PK_IR_LOADS | PK_IR_STORES)) {
        note_address(work, pk_ir_operand(ir, ref, 0));
        note_address(work, pk_ir_operand(ir, ref, 1));
        return flatten_access(work, ref, copy);
    }
    copy = merged(loop, copy);
    if (pk_ir_has(ir, copy, PK_IR_EXITS) && pk_is_flat(loop, copy)) {
        add_step(work, copy, false);
    }
    return copy;
}

static void flatten_block(flattening *work, pk_label label)
{
    pk_ir *ir = work->ir;
    work->block = label;
    if (label != work->loop->head) {
        merge_places(work, label, &work->at_end[index_of(work, label)]);
    }
    const pk_ir_block *block = pk_ir_block_at(ir, label);
    for (pk_ref ref = block->first; ref != block->last; ref = pk_ir_at(ir, ref)->next) {
        pk_ref flat = flatten_instruction(work, ref);
        pk_node_of(work->loop, ref)->flat = flat;
    }
    if (pk_ir_is(ir, block->last, PK_IR_BRANCH) && !forks(work, label)) {
        size_t first = work->loop->step_count;
        require(work, flat_input(work, block->last, 0), is_hot(work, block->successors[0]));
        for (size_t i = first; i < work->loop->step_count; i++) {
            work->loop->steps[i].fails_often = block->turns_often;
        }
    }
}

static const char *obstacle_in(const pk_ir *ir, pk_ref ref)
{
    if (pk_ir_has(ir, ref, PK_IR_CALLS)) {
        return "it calls a function, or leaves an operation to the engine or a helper";
    }
    return pk_ir_is(ir, ref, PK_IR_ANCHOR) || pk_ir_is(ir, ref, PK_IR_CHECKPOINT)
               ? "it works on PHP's arrays or values of several types"
               : NULL;
}

/* Also refuses what needs no closer look. */
static void find_shares(flattening *work)
{
    const pk_ir *ir = work->ir;
    const pk_ir_block *header = pk_ir_block_at(ir, work->loop->head);
    work->shares[0] = ALL_ROUNDS;
    for (uint32_t rank = header->rank; rank < header->loop_end; rank++) {
        pk_label label = ir->order[rank];
        const pk_label *successors = pk_ir_block_at(ir, label)->successors;
        if (share_of(work, label) == 0) {
            work->loop->has_repairs = true;
            continue;
        }
        PK_IR_EACH (ir, label, ref) {
            if (obstacle_in(ir, ref)) {
                pk_refuse_loop(work->loop, obstacle_in(ir, ref));
            }
        }
        if (!is_hot(work, successors[0]) && !is_hot(work, successors[1])) {
            pk_refuse_loop(work->loop, "a usual path leads into a rare one");
        }
        for (size_t way = 0; way < 2; way++) {
            if (is_hot(work, successors[way]) && successors[way] != work->loop->head) {
                work->shares[index_of(work, successors[way])] += share_of(work, label) >> forks(work, label);
            }
        }
    }
}

static void list_carried(const flattening *work)
{
    pk_vector_loop *loop = work->loop;
    const pk_ir_block *header = pk_ir_block_at(work->ir, loop->head);
    uint32_t entering = 0;
    while (header->predecessors[entering] != header->preheader) {
        entering++;
    }
    for (pk_ref phi = header->first; pk_ir_is_phi(work->ir, phi); phi = pk_ir_at(work->ir, phi)->next) {
        pk_ref next = merge_phi(work, phi);
        loop->carried = pk_ir_grow(work->ir, loop->carried, loop->carried_count, sizeof(pk_carried));
        loop->carried[loop->carried_count++] =
            (pk_carried){.phi = phi, .start = pk_input(loop, phi, entering), .next = next};
    }
}

void pk_flatten_loop(pk_vector_loop *loop)
{
    pk_ir *ir = loop->ir;
    flattening *work = pk_ir_allocate(ir, 1, sizeof(flattening));
    work->loop = loop;
    work->ir = ir;
    find_shares(work);
    loop->flat = pk_ir_new_block(ir, false);
    loop->first_new_ref = pk_ir_new(ir, PK_IR_NOTHING, 0, NULL);
    const pk_ir_block *header = pk_ir_block_at(ir, loop->head);
    for (uint32_t rank = header->rank; rank < header->loop_end; rank++) {
        if (share_of(work, ir->order[rank]) != 0) {
            flatten_block(work, ir->order[rank]);
        }
    }
    merge_places(work, loop->head, &loop->places);
    list_carried(work);
}
