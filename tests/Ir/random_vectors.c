#include "random_vectors.h"

#include "world.h"

/* More than either target has registers. */
#define MAX_VECTORS 36

typedef struct author {
    pk_ir *ir;
    uint64_t *dice;
    pk_ref memory;
    pk_ref input;
    pk_ref vectors[MAX_VECTORS];
    uint32_t count;
} author;

static uint32_t roll(author *out, uint32_t sides)
{
    return (uint32_t)(next_random(out->dice) % sides);
}

static pk_ref put(author *out, pk_ir_operation operation, unsigned lane, pk_ref first, pk_ref second)
{
    pk_ref ref = pk_ir_emit(out->ir, operation, first, second, 0);
    pk_ir_at(out->ir, ref)->lane = (uint8_t)lane;
    return ref;
}

static pk_ref splat(author *out, unsigned lane, int64_t value)
{
    return put(out, PK_IR_VECTOR_SPLAT, lane, pk_ir_constant(out->ir, value), 0);
}

static pk_ref *any_vector(author *out)
{
    return &out->vectors[roll(out, out->count)];
}

static pk_ref masked_input(author *out, int64_t mask)
{
    return pk_ir_emit(out->ir, PK_IR_AND, out->input, pk_ir_constant(out->ir, mask), 0);
}

/* Clears what would make a NaN, whose bits are not defined. */
static pk_ref without_nans(author *out, pk_ref lanes)
{
    return put(out, PK_IR_VECTOR_AND, 3, lanes, put(out, PK_IR_VECTOR_FLOAT_EQUAL, 3, lanes, lanes));
}

static pk_ref access(author *out, pk_ref stored)
{
    unsigned lane = roll(out, 4);
    unsigned size = roll(out, lane + 1);
    bool is_float = lane == 3 && roll(out, 4) == 0;
    if (stored != 0) {
        stored = is_float ? without_nans(out, stored)
                          : put(out, PK_IR_VECTOR_AND, lane, stored,
                                splat(out, lane, (int64_t)(UINT64_MAX >> (64 - (8 << size)))));
    }
    const pk_ref operands[] = {out->memory, roll(out, 2) ? masked_input(out, 15) : pk_ir_constant(out->ir, 0),
                               stored};
    pk_ref ref =
        pk_ir_insert(out->ir, pk_ir_new(out->ir, stored != 0 ? PK_IR_VECTOR_STORE : PK_IR_VECTOR_LOAD,
                                        stored != 0 ? 3 : 2, operands));
    pk_instruction *made = pk_ir_at(out->ir, ref);
    made->lane = (uint8_t)lane;
    made->variant =
        is_float ? PK_IR_LOAD_FLOAT32 : PK_IR_LOAD_U8 + 2 * size + (stored == 0 && size < 3 && roll(out, 2));
    made->region = PLAIN_REGION;
    made->scale = (uint8_t)roll(out, 4);
    made->immediate = (int64_t)(PLAIN_REGION * sizeof(memory[0])) + roll(out, 400);
    return is_float && stored == 0 ? without_nans(out, ref) : ref;
}

static pk_ref any_operation(author *out)
{
    pk_ir_operation operation =
        PK_IR_VECTOR_SET_WORD + roll(out, PK_IR_VECTOR_FLOAT_AT_MOST - PK_IR_VECTOR_SET_WORD + 1);
    bool shifts = operation >= PK_IR_VECTOR_SHIFT_LEFT && operation <= PK_IR_VECTOR_SHIFT_SIGNED;
    bool lacks_widest = (operation >= PK_IR_VECTOR_MINIMUM && operation <= PK_IR_VECTOR_UNSIGNED_MAXIMUM) ||
                        operation == PK_IR_VECTOR_SHIFT_SIGNED;
    unsigned least = operation >= PK_IR_VECTOR_FLOAT_ADD ? 3 : shifts || operation == PK_IR_VECTOR_MULTIPLY;
    unsigned lane = least + roll(out, 4 - least - lacks_widest);
    pk_ref right = *any_vector(out);
    if (shifts || operation == PK_IR_VECTOR_SET_WORD) {
        right = roll(out, 2) ? masked_input(out, 63) : pk_ir_constant(out->ir, roll(out, 64));
    }
    pk_ref ref = put(out, operation, lane, *any_vector(out), right);
    pk_ir_at(out->ir, ref)->variant =
        operation == PK_IR_VECTOR_SET_WORD ? (uint8_t)roll(out, out->ir->vector_size / 8) : 0;
    return operation >= PK_IR_VECTOR_FLOAT_ADD && operation < PK_IR_VECTOR_FLOAT_EQUAL
               ? without_nans(out, ref)
               : ref;
}

/* Two rounds of a loop that moves the vectors among its phis. */
static void write_loop(author *out)
{
    pk_ir *ir = out->ir;
    pk_label blocks[] = {pk_ir_new_block(ir, false), 0, 0};
    blocks[1] = pk_ir_new_block(ir, false);
    blocks[2] = pk_ir_new_block(ir, false);
    pk_ir_jump(ir, blocks[0]);
    pk_ref counter = pk_ir_new_phi(ir, blocks[0], 'i');
    pk_ir_add_operand(ir, counter, pk_ir_constant(ir, 2));
    for (uint32_t i = 0; i < out->count; i++) {
        pk_ref phi = pk_ir_new_phi(ir, blocks[0], 'v');
        pk_ir_add_operand(ir, phi, out->vectors[i]);
        out->vectors[i] = phi;
    }
    ir->current = blocks[0];
    pk_ir_branch(ir, counter, blocks[1], blocks[2]);
    ir->current = blocks[1];
    uint32_t turn = roll(out, out->count);
    for (uint32_t i = 0; i < out->count; i++) {
        pk_ir_add_operand(ir, out->vectors[i],
                          roll(out, 4) == 0 ? any_operation(out) : out->vectors[(i + turn) % out->count]);
    }
    pk_ir_add_operand(ir, counter, pk_ir_emit(ir, PK_IR_ADD, counter, pk_ir_constant(ir, -1), 0));
    pk_ir_jump(ir, blocks[0]);
    ir->current = blocks[2];
}

void write_random_vectors(pk_ir *ir, uint64_t *dice, pk_ref memory_start, pk_ref input, pk_ref *results)
{
    author out = {ir, dice, memory_start, input, {0}, 0};
    out.count = 1 + roll(&out, roll(&out, 4) == 0 ? MAX_VECTORS : 4);
    for (uint32_t i = 0; i < out.count; i++) {
        out.vectors[i] =
            roll(&out, 4) == 0 ? put(&out, PK_IR_VECTOR_SPLAT, roll(&out, 4), input, 0) : access(&out, 0);
    }
    write_loop(&out);
    for (uint32_t count = roll(&out, 12); count > 0; count--) {
        pk_ref made = any_operation(&out);
        *any_vector(&out) = made;
    }
    access(&out, *any_vector(&out));
    pk_ref all = out.vectors[0];
    for (uint32_t i = 1; i < out.count; i++) {
        all = put(&out, PK_IR_VECTOR_ADD, 3, all, out.vectors[i]);
    }
    for (uint32_t i = 0; i < RESULTS_OF_VECTORS; i++) {
        results[i] = put(&out, PK_IR_VECTOR_WORD, 3, all, 0);
        pk_ir_at(ir, results[i])->variant = (uint8_t)(i % (ir->vector_size / 8));
    }
    pk_ref one_bit =
        put(&out, PK_IR_VECTOR_AND, 3, all, splat(&out, 3, (int64_t)((uint64_t)1 << roll(&out, 64))));
    results[0] = pk_ir_emit(ir, PK_IR_ADD, results[0], put(&out, PK_IR_VECTOR_ANY, 0, one_bit, 0), 0);
    put(&out, PK_IR_VECTOR_END, 0, 0, 0);
}
