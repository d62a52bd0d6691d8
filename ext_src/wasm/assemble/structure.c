/*
 * Turns the graph into nested constructs. The blocks of a loop stand side by side in the IR's order, so a
 * `loop` can go around them. A jump forward leaves a `block`, which starts as late as nesting allows.
 */
#include "wasm/assemble/assembler.h"

#include "codegen/lifetimes.h"
#include "ir/flow.h"
#include "ir/passes.h"

/* The engine that runs the module divides by constants, and chooses between branches and selects. */
static const pk_ir_pass passes[] = {
    {"fold", pk_ir_fold_all, false}, {"dce", pk_ir_dce, false},
    {"gvn", pk_ir_gvn, false},       {"licm", pk_ir_licm, true},
    {"gvn", pk_ir_gvn, true},        {"ranges", pk_ir_use_ranges, false},
    {"narrow", pk_ir_narrow, false}, {"legalise", pk_wasm_legalise, false},
    {"fold", pk_ir_fold_all, false}, {"gvn", pk_ir_gvn, false},
    {"dce", pk_ir_dce, false},       {NULL, NULL, false},
};

typedef struct place {
    /* How many constructs are open with the `block` that ends before it, and with its `loop`; or 0. */
    uint32_t block_depth;
    uint32_t loop_depth;
    /* The targets whose `block` starts before it, and just inside its `loop`; the last first, through
     * `earlier`. */
    pk_label opened_before;
    pk_label opened_inside;
    pk_label earlier;
    /* Of a target: where its `block` starts, and the last target before that in the same loop. */
    pk_label start;
    pk_label preceding;
    /* Of a loop: its last target so far. */
    pk_label last_target;
} place;

typedef struct nesting {
    pk_wasm_assembler work;
    place *places; /* by label; 0 stands for the whole function */
    uint32_t depth;
} nesting;

static pk_label first_of(const pk_ir *ir, pk_label one, pk_label other)
{
    return ir->blocks[one].rank <= ir->blocks[other].rank ? one : other;
}

/* A `block` takes in every loop and every other `block` that its first jump is in. */
static void add_target(const nesting *nest, pk_label target, pk_label start)
{
    const pk_ir *ir = nest->work.ir;
    place *places = nest->places;
    pk_label around =
        ir->blocks[target].loop == target ? ir->blocks[target].outer_loop : ir->blocks[target].loop;
    for (pk_label loop = ir->blocks[start].loop; loop != around; loop = ir->blocks[loop].outer_loop) {
        start = loop;
    }
    pk_label other = places[around].last_target;
    for (; other != 0 && ir->blocks[other].rank > ir->blocks[start].rank; other = places[other].preceding) {
        start = first_of(ir, start, places[other].start);
    }
    pk_label *opened = start == around ? &places[start].opened_inside : &places[start].opened_before;
    places[target].start = start;
    places[target].preceding = other;
    places[target].earlier = *opened;
    *opened = places[around].last_target = target;
}

static void find_targets(const nesting *nest)
{
    const pk_ir *ir = nest->work.ir;
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        pk_label first = ir->order[rank];
        const pk_ir_block *block = pk_ir_block_at(ir, first);
        for (uint32_t i = 0; i < block->predecessor_count; i++) {
            first = first_of(ir, first, block->predecessors[i]);
        }
        if (ir->blocks[first].rank + 1 < rank) {
            add_target(nest, ir->order[rank], first);
        }
    }
}

static uint32_t open_construct(nesting *nest, pk_wasm_opcode opcode)
{
    if (nest->depth + 1 >= PK_WASM_MAX_NESTING) {
        pk_ir_fail(nest->work.ir, PK_TOO_LARGE);
    }
    pk_wasm_put_with(nest->work.out, opcode, PK_WASM_EMPTY_BLOCK);
    return ++nest->depth;
}

static void close_construct(nesting *nest)
{
    pk_wasm_put_opcode(nest->work.out, PK_WASM_END);
    nest->depth--;
}

static void open_blocks(nesting *nest, pk_label target)
{
    for (; target != 0; target = nest->places[target].earlier) {
        nest->places[target].block_depth = open_construct(nest, PK_WASM_BLOCK);
    }
}

static void put_branch(const nesting *nest, pk_wasm_opcode opcode, const pk_ir_block *from, pk_label to)
{
    uint32_t rank = pk_ir_block_at(nest->work.ir, to)->rank;
    if (rank != from->rank + 1) {
        const place *target = &nest->places[to];
        pk_wasm_put_with(nest->work.out, opcode,
                         nest->depth - (rank <= from->rank ? target->loop_depth : target->block_depth));
    }
}

/* All are read before any is written. */
static void put_phi_moves(const pk_wasm_assembler *work, pk_label label)
{
    const pk_ir *ir = work->ir;
    uint32_t index = pk_source_index(ir, label);
    pk_ref last = 0;
    for (pk_ref phi = ir->blocks[ir->blocks[label].successors[0]].first; pk_ir_is_phi(ir, phi);
         phi = pk_ir_at(ir, phi)->next) {
        pk_wasm_put_value(work, pk_ir_at(ir, phi)->operands[index]);
        last = phi;
    }
    for (; last != 0; last = pk_ir_at(ir, last)->previous) {
        pk_wasm_put_with(work->out, PK_WASM_LOCAL_SET, work->locals[last] - 1);
    }
}

static void put_block(const nesting *nest, pk_label label)
{
    const pk_wasm_assembler *work = &nest->work;
    const pk_ir *ir = work->ir;
    const pk_ir_block *block = pk_ir_block_at(ir, label);
    for (pk_ref ref = block->first; ref != block->last; ref = pk_ir_at(ir, ref)->next) {
        pk_wasm_put_instruction(work, ref);
    }
    if (pk_ir_is(ir, block->last, PK_IR_LEAVE)) {
        pk_wasm_put_exit(work, pk_ir_at(ir, block->last)->operands[0]);
    } else if (pk_ir_is(ir, block->last, PK_IR_JUMP)) {
        put_phi_moves(work, label);
        put_branch(nest, PK_WASM_BR, block, block->successors[0]);
    } else {
        bool first_follows = pk_ir_block_at(ir, block->successors[0])->rank == block->rank + 1;
        pk_wasm_put_condition(work, block->last, !first_follows);
        put_branch(nest, PK_WASM_BR_IF, block, block->successors[first_follows]);
        put_branch(nest, PK_WASM_BR, block, block->successors[!first_follows]);
    }
}

static void put_blocks(nesting *nest)
{
    const pk_ir *ir = nest->work.ir;
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        pk_label label = ir->order[rank];
        if (nest->places[label].block_depth != 0) {
            close_construct(nest);
        }
        open_blocks(nest, nest->places[label].opened_before);
        pk_label loop = pk_ir_block_at(ir, label)->loop;
        if (loop == label) {
            nest->places[label].loop_depth = open_construct(nest, PK_WASM_LOOP);
            open_blocks(nest, nest->places[label].opened_inside);
        }
        put_block(nest, label);
        for (; loop != 0 && ir->blocks[loop].loop_end == rank + 1; loop = ir->blocks[loop].outer_loop) {
            close_construct(nest);
        }
    }
    pk_wasm_put_opcode(nest->work.out, PK_WASM_UNREACHABLE);
    pk_wasm_put_opcode(nest->work.out, PK_WASM_END);
}

void pk_wasm_assemble_function(pk_ir *ir, pk_wasm_assembly *assembly, uint32_t index, bool verifies)
{
    pk_ir_make_reducible(ir);
    pk_ir_run_passes(ir, passes, verifies);
    pk_wasm_routine *routine = &assembly->routines[index];
    routine->body = (pk_wasm_output){.ir = ir};
    nesting nest = {{ir, assembly, &routine->signature, &routine->body, NULL},
                    pk_ir_allocate(ir, ir->block_count, sizeof(place)),
                    0};
    pk_wasm_declare_locals(&nest.work);
    find_targets(&nest);
    put_blocks(&nest);
    if (routine->body.size > PK_WASM_MAX_BODY_SIZE) {
        pk_ir_fail(ir, PK_TOO_LARGE);
    }
}
