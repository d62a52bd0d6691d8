#include "compile/translate/joins.h"

#define MAX_LAPS 4

static pk_frame_state copy_state(pk_translator *t, const pk_frame_state *state)
{
    pk_frame_state copy = *state;
    copy.slots = memcpy(pk_ir_allocate(t->ir, state->count + 1, sizeof(pk_slot_state)), state->slots,
                        state->count * sizeof(pk_slot_state));
    return copy;
}

static void load_state(pk_translator *t, const pk_frame_state *state)
{
    pk_slot_state *slots = memcpy(t->state.slots, state->slots, state->count * sizeof(pk_slot_state));
    t->state = *state;
    t->state.slots = slots;
    t->last_exit = 0;
}

static pk_php_value *find_in(const pk_frame_state *state, uint32_t index, uint32_t slot)
{
    for (uint32_t i = 0; i < state->count; i++) {
        pk_slot_state *entry = &state->slots[(index + i) % state->count];
        if (entry->slot == slot) {
            return &entry->value;
        }
    }
    return NULL;
}

/* A stored PK_MIXED is read from the frame again. */
static uint32_t part_count(const pk_php_value *shape)
{
    static const uint8_t counts[] = {
        [PK_BOOL] = 1,
        [PK_INT] = 1,
        [PK_DOUBLE] = 1,
        [PK_CHAR] = 1,
        [PK_MIXED] = 2,
        [PK_NUMBER] = 3,
        [PK_STRING] = 4,
        [PK_ARRAY] = 2,
        [PK_OBJECT] = 2,
        [PK_REFERENCE] = 2,
        [PK_VIRTUAL_VIEW] = 3,
        [PK_VIRTUAL_UNPACK] = 3,
        [PK_TUPLE] = PK_MAX_TUPLE,
        [PK_SLICE] = 3,
        [PK_POINTER] = 1,
        [PK_ARRAY_LOOP] = 2,
        [PK_VIEW_LOOP] = 2,
    };
    return shape->form == PK_MIXED && shape->is_stored ? 0 : counts[shape->form];
}

static bool have_same_shape(const pk_php_value *left, const pk_php_value *right)
{
    return left->form == right->form && left->is_borrowed == right->is_borrowed &&
           left->is_stored == right->is_stored && left->region == right->region &&
           left->types == right->types && left->lender == right->lender && left->detail == right->detail;
}

static bool are_identical(const pk_php_value *left, const pk_php_value *right)
{
    return right && have_same_shape(left, right) &&
           memcmp(left->parts, right->parts, sizeof(left->parts)) == 0;
}

static pk_form real_form(const pk_php_value *value)
{
    return value->form == PK_CHAR || value->form == PK_SLICE             ? PK_STRING
           : value->form == PK_VIRTUAL_VIEW                              ? PK_OBJECT
           : value->form == PK_VIRTUAL_UNPACK || value->form == PK_TUPLE ? PK_ARRAY
                                                                         : value->form;
}

/* The narrowest shape that both can take. NULL stands for a temporary that only the frame has. */
static pk_php_value join_shapes(pk_php_value left, const pk_php_value *right, bool is_variable)
{
    if (!right || left.form == PK_POINTER || (left.form >= PK_POINTER) != (right->form >= PK_POINTER)) {
        return pk_stored_value(PK_ANY_TYPE | MAY_BE_REF);
    }
    pk_type_set types = left.types | right->types;
    if ((left.form == PK_STALE) != (right->form == PK_STALE)) {
        return pk_stored_value(types | (PK_ANY_TYPE & ~PK_DESTRUCTIBLE_TYPES));
    }
    bool is_alike = left.form == right->form &&
                    (!pk_is_virtual(&left) || (left.detail == right->detail && left.region == right->region));
    if (pk_is_number(&left) && pk_is_number(right)) {
        left.form = is_alike ? left.form : PK_NUMBER;
    } else if (real_form(&left) != real_form(right) || left.form == PK_MIXED) {
        bool is_stored = is_variable || left.is_stored || right->is_stored;
        return left.form >= PK_POINTER
                   ? pk_stored_value(PK_ANY_TYPE | MAY_BE_REF)
                   : (pk_php_value){.form = PK_MIXED, .is_stored = is_stored, .types = types};
    } else if (!is_alike) {
        return (pk_php_value){.form = real_form(&left), .is_stored = is_variable, .types = types};
    }
    left.types = types;
    left.is_stored &= right->is_stored;
    left.is_borrowed &= right->is_borrowed;
    left.is_stored |= is_variable && pk_may_be_counted(&left) && !left.is_borrowed;
    left.lender = left.is_borrowed && left.lender == right->lender ? left.lender : PK_HEAP_LENDER;
    left.detail = pk_is_virtual(&left) || left.detail == right->detail ? left.detail : NULL;
    return left;
}

/* Gives a slot of the current state a shape that join_shapes() has found for it. */
static void conform(pk_translator *t, uint32_t slot, const pk_php_value *shape)
{
    pk_php_value *value = pk_find_slot(t, slot);
    if (shape->form == PK_NUMBER) {
        *value = pk_as_number(t, value);
    } else if (shape->form == PK_MIXED && !shape->is_stored) {
        *value = pk_as_mixed(t, *value);
    } else if (shape->form == PK_STRING && value->form == PK_CHAR) {
        bool is_stored = value->is_stored;
        *value = pk_as_string(t, value);
        value->is_borrowed = false;
        value->is_stored = is_stored;
    }
    if (shape->is_stored) {
        pk_store_slot(t, slot);
    } else if (!shape->is_borrowed) {
        pk_own_slot(t, slot);
    }
}

/* Ends the current block with a jump to one that has this shape, and gives its phis their operands. */
static void jump_with_state(pk_translator *t, pk_label target, const pk_frame_state *shape,
                            const bool *is_same)
{
    for (uint32_t i = 0; i < shape->count; i++) {
        if (!is_same || !is_same[i]) {
            conform(t, shape->slots[i].slot, &shape->slots[i].value);
        }
    }
    for (uint32_t i = t->code->last_var; i < t->state.count; i++) {
        if (!find_in(shape, i, t->state.slots[i].slot)) {
            pk_store_slot(t, t->state.slots[i].slot);
        }
    }
    for (uint32_t i = 0; i < shape->count; i++) {
        const pk_php_value *phis = &shape->slots[i].value;
        for (uint32_t part = 0; (!is_same || !is_same[i]) && part < part_count(phis); part++) {
            pk_ir_add_operand(t->ir, phis->parts[part], pk_find_slot(t, shape->slots[i].slot)->parts[part]);
        }
    }
    pk_ir_jump(t->ir, target);
}

static void add_phis(pk_translator *t, pk_label block, pk_php_value *shape)
{
    for (uint32_t part = 0; part < PK_COUNT_OF(shape->parts); part++) {
        bool is_float = (shape->form == PK_DOUBLE && part == 0) || (shape->form == PK_NUMBER && part == 2);
        shape->parts[part] = part < part_count(shape) ? pk_ir_new_phi(t->ir, block, is_float ? 'f' : 'i') : 0;
    }
    /* From here on a form has a pointer, and every path to here has checked it. */
    if (shape->form >= PK_STRING && shape->form != PK_TUPLE) {
        pk_vouch_for(t, shape->payload);
    }
    if (pk_is_virtual(shape) && shape->form != PK_TUPLE) {
        pk_vouch_for(t, shape->offset);
    }
}

/* Widens a shape so that a state can take it. Returns whether it had to. */
static bool widen(const pk_translator *t, pk_frame_state *shape, const pk_frame_state *state,
                  const bool *is_same)
{
    bool has_changed = false;
    for (uint32_t i = 0; i < shape->count; i++) {
        pk_slot_state *entry = &shape->slots[i];
        if (!is_same || !is_same[i]) {
            pk_php_value wider =
                join_shapes(entry->value, find_in(state, i, entry->slot), pk_is_variable(t, entry->slot));
            has_changed |= !have_same_shape(&wider, &entry->value);
            entry->value = wider;
        }
    }
    return has_changed;
}

static bool have_same_calls(const pk_frame_state *left, const pk_frame_state *right)
{
    bool is_same = left->call_count == right->call_count;
    for (uint32_t i = 0; is_same && i < left->call_count; i++) {
        is_same = left->calls[i].function == right->calls[i].function &&
                  left->calls[i].proof == right->calls[i].proof;
    }
    for (uint32_t i = 0; is_same && i < left->count; i++) {
        const pk_slot_state *entry = &left->slots[i];
        is_same =
            !(entry->slot & PK_ARGUMENT_SLOT) || are_identical(&entry->value, find_in(right, i, entry->slot));
    }
    return is_same;
}

static void make_calls_agree(pk_translator *t, pk_edge *edges)
{
    bool agree = true;
    for (const pk_edge *edge = edges->next; edge; edge = edge->next) {
        agree &= have_same_calls(&edges->state, &edge->state);
    }
    for (pk_edge *edge = edges; edge && !agree; edge = edge->next) {
        t->ir->current = edge->block;
        load_state(t, &edge->state);
        pk_materialise_calls(t);
        edge->block = t->ir->current;
        edge->state = copy_state(t, &t->state);
    }
}

static const pk_passed_head *common_heads(const pk_passed_head *left, const pk_passed_head *right)
{
    while (left && right && left != right) {
        if (left->depth > right->depth) {
            left = left->earlier;
        } else {
            right = right->earlier;
        }
    }
    return left == right ? left : NULL;
}

static bool has_passed(const pk_translator *t, uint32_t pc)
{
    const pk_passed_head *head = t->state.heads;
    while (head && head->pc != pc) {
        head = head->earlier;
    }
    return head != NULL;
}

static void join_edges(pk_translator *t, pk_edge *edges)
{
    make_calls_agree(t, edges);
    pk_frame_state shape = copy_state(t, &edges->state);
    bool *is_same = pk_ir_allocate(t->ir, shape.count + 1, sizeof(bool));
    for (uint32_t i = 0; i < shape.count; i++) {
        is_same[i] = true;
        for (const pk_edge *edge = edges->next; edge && is_same[i]; edge = edge->next) {
            is_same[i] = are_identical(&shape.slots[i].value, find_in(&edge->state, i, shape.slots[i].slot));
        }
    }
    int32_t edge_count = 1;
    for (const pk_edge *edge = edges->next; edge; edge = edge->next) {
        /* Each path counts as equally likely. */
        shape.opcodes += (edge->state.opcodes - shape.opcodes) / ++edge_count;
        widen(t, &shape, &edge->state, is_same);
        shape.heads = common_heads(shape.heads, edge->state.heads);
    }
    pk_label block = pk_ir_new_block(t->ir, false);
    for (uint32_t i = 0; i < shape.count; i++) {
        if (!is_same[i]) {
            add_phis(t, block, &shape.slots[i].value);
        }
    }
    for (const pk_edge *edge = edges; edge; edge = edge->next) {
        t->ir->current = edge->block;
        load_state(t, &edge->state);
        jump_with_state(t, block, &shape, is_same);
    }
    t->ir->current = block;
    load_state(t, &shape);
}

static void begin_loop(pk_translator *t, pk_join *join, pk_entry *loop)
{
    /* PHP 8.6 turns array_map() into a loop, which can stand among a call's arguments. Every round must find
     * that call made. */
    pk_materialise_calls(t);
    for (int i = 0; i < t->code->last_var; i++) {
        if (loop->types[i] != 0 && pk_is_live(&t->liveness, t->pc, EX_NUM_TO_VAR(i))) {
            pk_settle_reference(t, EX_NUM_TO_VAR(i), loop->types[i], PK_BECAUSE_ENTRY);
            pk_narrow_slot(t, EX_NUM_TO_VAR(i), loop->types[i], PK_BECAUSE_ENTRY);
        }
    }
    pk_count_opcodes(t);
    pk_passed_head *head = pk_ir_allocate(t->ir, 1, sizeof(*head));
    *head = (pk_passed_head){t->pc, t->state.heads ? t->state.heads->depth + 1 : 0, t->state.heads};
    t->state.heads = head;
    join->shape = copy_state(t, &t->state);
    widen(t, &join->shape, join->wanted.slots ? &join->wanted : &t->state, NULL);
    for (uint32_t i = 0; i < join->shape.count; i++) {
        conform(t, join->shape.slots[i].slot, &join->shape.slots[i].value);
    }
    if (loop->deoptimisation_count < PK_MAX_DEOPTIMISATIONS) {
        t->last_exit = 0;
        pk_ref checkpoint = pk_emit(t, PK_IR_CHECKPOINT, pk_exit_for(t, PK_BECAUSE_BEFORE_LOOP), 0);
        pk_ir_at(t->ir, checkpoint)->immediate = loop->deoptimisation_count == 0;
    }
    join->head = pk_ir_new_block(t->ir, false);
    pk_ir_block_at(t->ir, join->head)->verdict = &loop->verdict;
    for (uint32_t i = 0; i < join->shape.count; i++) {
        add_phis(t, join->head, &join->shape.slots[i].value);
    }
    jump_with_state(t, join->head, &join->shape, NULL);
    t->ir->current = join->head;
    load_state(t, &join->shape);
    pk_address interrupt = {PK_ADDRESS(t, &EG(vm_interrupt)), 0, 0, PK_IR_VOLATILE};
    pk_guard(t, pk_not(t, pk_load(t, PK_IR_LOAD_U8, interrupt, 0)), PK_BECAUSE_INTERRUPT);
}

/* If the state does not fit the head, the translation is done again with a wider one. */
static void close_loop(pk_translator *t, pk_join *join)
{
    pk_frame_state wider = copy_state(t, &join->shape);
    if (!widen(t, &wider, &t->state, NULL)) {
        pk_count_opcodes(t);
        jump_with_state(t, join->head, &join->shape, NULL);
        return;
    }
    if (join->wanted.slots) {
        widen(t, &wider, &join->wanted, NULL);
    }
    join->wanted = wider;
    t->round->must_repeat = true;
}

void pk_add_edge(pk_translator *t, uint32_t pc)
{
    pk_join **join = &t->expansion->joins[pc];
    *join = *join ? *join : pk_ir_allocate(t->ir, 1, sizeof(pk_join));
    pk_edge *edge = pk_ir_allocate(t->ir, 1, sizeof(*edge));
    *edge = (pk_edge){t->ir->current, copy_state(t, &t->state), (*join)->edges};
    (*join)->edges = edge;
}

static void add_edge_to_next_lap(pk_translator *t, uint32_t pc)
{
    pk_expansion *present = t->expansion;
    if (!present->next_lap) {
        present->next_lap = pk_ir_allocate(t->ir, 1, sizeof(pk_expansion));
        present->next_lap->lap = present->lap + 1;
        pk_start_expansion(t, present->next_lap);
    }
    t->state.heads = NULL;
    t->expansion = present->next_lap;
    pk_add_edge(t, pc);
    t->expansion = present;
}

void pk_go_to(pk_translator *t, uint32_t pc)
{
    pk_drop_dead_slots(t, pc);
    pk_resume_at(t, pc);
    t->exit_site = pc;
    if (!pk_is_translated(t, pc)) {
        pk_leave(t, PK_BECAUSE_NEW_PATH);
    } else if (t->routine->facts[pc].rank > t->routine->facts[t->pc].rank) {
        pk_add_edge(t, pc);
    } else if (has_passed(t, pc)) {
        close_loop(t, t->expansion->joins[pc]);
    } else if (t->routine->is_generator && t->expansion->lap < MAX_LAPS) {
        add_edge_to_next_lap(t, pc);
    } else {
        /*
         * That loop starts before our code does, or was entered in its middle. It has a
         * version of its own.
         */
        pk_leave(t, PK_BECAUSE_OUTER_LOOP);
    }
    t->next_pc = PK_NO_PC;
}

pk_translator pk_save_translator(pk_translator *t)
{
    pk_translator saved = *t;
    saved.state = copy_state(t, &t->state);
    return saved;
}

void pk_restore_translator(pk_translator *t, const pk_translator *saved)
{
    load_state(t, &saved->state);
    t->pc = saved->pc;
    t->op = saved->op;
    t->seen = saved->seen;
    t->next_pc = saved->next_pc;
    t->exit_pc = saved->exit_pc;
    t->exit_site = saved->exit_site;
    t->has_effect = saved->has_effect;
    t->guards_outcome = saved->guards_outcome;
}

void pk_go_aside(pk_translator *t, uint32_t pc)
{
    pk_translator before = pk_save_translator(t);
    pk_go_to(t, pc);
    pk_restore_translator(t, &before);
}

void pk_go_to_if(pk_translator *t, pk_ref condition, uint32_t pc)
{
    int64_t value;
    if (pk_ir_is_constant(t->ir, condition, &value) && value == 0) {
        return;
    }
    pk_label taken = pk_ir_new_block(t->ir, !pk_is_translated(t, pc));
    pk_label other = pk_ir_new_block(t->ir, false);
    pk_ir_branch(t->ir, condition, taken, other);
    t->ir->current = taken;
    pk_go_aside(t, pc);
    t->ir->current = other;
}

static void arrive(pk_translator *t, pk_edge *edges)
{
    if (edges->next) {
        join_edges(t, edges);
    } else {
        t->ir->current = edges->block;
        load_state(t, &edges->state);
    }
}

bool pk_join_returns(pk_translator *t)
{
    const pk_join *join = t->expansion->joins[t->code->last];
    if (join && join->edges) {
        arrive(t, join->edges);
    }
    return join && join->edges;
}

void pk_begin_block(pk_translator *t, uint32_t pc)
{
    pk_join *join = t->expansion->joins[pc];
    t->pc = t->exit_site = pc;
    pk_resume_at(t, pc);
    arrive(t, join->edges);
    if (t->routine->facts[pc].is_loop_head) {
        begin_loop(t, join, t->routine->osr_entries[pc]);
    }
}
