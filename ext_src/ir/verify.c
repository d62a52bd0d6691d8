/* The rules that every pass relies on, and must keep. */
#include "ir/passes.h"

#include <string.h>

#include "ir/flow.h"

typedef struct verifier {
    pk_ir *ir;
    uint32_t *positions; /* of instructions in the whole order; 0 if they stand in no reachable block */
} verifier;

static void require(const verifier *work, bool holds, const char *failure)
{
    if (!holds) {
        pk_ir_fail(work->ir, failure);
    }
}

/* `type` is a letter of the table of operations, or `*` for an integer or a float. */
static void verify_use(const verifier *work, pk_ref value, char type, pk_ref user)
{
    const pk_ir *ir = work->ir;
    char given = pk_ir_type(ir, value);
    bool is_constant = pk_ir_is(ir, value, PK_IR_CONSTANT);
    require(work,
            given == type || (type == '*' && (given == 'i' || given == 'f')) || (type == 'g' && is_constant),
            "an operand has the wrong type");
    if (given == 'e') {
        for (uint32_t i = 0; i < pk_ir_at(ir, value)->count; i++) {
            verify_use(work, pk_ir_operand(ir, value, i), '*', user);
        }
    } else if (!is_constant) {
        require(work,
                work->positions[value] != 0 && work->positions[value] < work->positions[user] &&
                    pk_ir_dominates(ir, pk_ir_at(ir, value)->block, pk_ir_at(ir, user)->block),
                "a value is used where it is not defined");
    }
}

static void verify_operands(const verifier *work, pk_ref ref)
{
    const pk_ir *ir = work->ir;
    const pk_instruction *instruction = pk_ir_at(ir, ref);
    const pk_ir_block *block = pk_ir_block_at(ir, instruction->block);
    const char *types = pk_ir_operations[instruction->operation].operands;
    bool is_phi = pk_ir_is_phi(ir, ref);
    if (is_phi) {
        require(work, instruction->previous == 0 || pk_ir_is_phi(ir, instruction->previous),
                "a phi stands after other instructions");
        require(work, instruction->count == block->predecessor_count && instruction->count > 0,
                "a phi needs one operand for each predecessor");
    } else {
        uint32_t most = pk_ir_has(ir, ref, PK_IR_PURE) ? PK_IR_MAX_PURE_ARGUMENTS
                        : ir->limits.has_long_calls    ? INT32_MAX
                                                       : PK_IR_MAX_ARGUMENTS;
        require(work,
                types[0] == '*' ? instruction->count >= 1 && instruction->count <= most + 1
                                : instruction->count == strlen(types),
                "an instruction has the wrong number of operands");
    }
    for (uint32_t i = 0; i < instruction->count; i++) {
        char type = (char)(is_phi ? pk_ir_type(ir, ref) : types[0] != '*' ? types[i] : i == 0 ? 'i' : '*');
        verify_use(work, pk_ir_operand(ir, ref, i), type,
                   is_phi ? pk_ir_block_at(ir, block->predecessors[i])->last : ref);
    }
}

static bool suits_its_lanes(const pk_ir *ir, const pk_instruction *instruction)
{
    pk_ir_operation element = instruction->variant;
    bool is_narrowest = instruction->lane == 0;
    bool is_widest = instruction->lane == 3;
    switch (instruction->operation) {
        case PK_IR_VECTOR_LOAD:
        case PK_IR_VECTOR_STORE:
            return element == PK_IR_LOAD_FLOAT32
                       ? is_widest
                       : element >= PK_IR_LOAD_U8 && element <= PK_IR_LOAD &&
                             pk_ir_size_shift(element) <= instruction->lane &&
                             !(instruction->operation == PK_IR_VECTOR_STORE && pk_ir_extends_sign(element));
        case PK_IR_VECTOR_WORD:
        case PK_IR_VECTOR_SET_WORD:
            return instruction->variant < ir->vector_size / 8;
        case PK_IR_VECTOR_MULTIPLY:
        case PK_IR_VECTOR_SHIFT_LEFT:
        case PK_IR_VECTOR_SHIFT_RIGHT:
            return !is_narrowest;
        case PK_IR_VECTOR_SHIFT_SIGNED:
            return !is_narrowest && !is_widest;
        case PK_IR_VECTOR_MINIMUM:
        case PK_IR_VECTOR_MAXIMUM:
        case PK_IR_VECTOR_UNSIGNED_MINIMUM:
        case PK_IR_VECTOR_UNSIGNED_MAXIMUM:
            return !is_widest;
        default:
            return true;
    }
}

static void verify_instruction(const verifier *work, pk_ref ref)
{
    const pk_ir *ir = work->ir;
    const pk_instruction *instruction = pk_ir_at(ir, ref);
    require(work, !pk_ir_has(ir, ref, PK_IR_FLOATING), "a constant or an exit stands in a block");
    require(work, pk_ir_has(ir, ref, PK_IR_ENDS_BLOCK) == (instruction->next == 0),
            "a block must end in a jump, a branch or a leave");
    require(work, !(pk_ir_written_by(ir, ref) >> PK_IR_IMMUTABLE & 1), "the immutable region is written");
    if (pk_ir_has(ir, ref, PK_IR_LOADS | PK_IR_STORES)) {
        require(work, instruction->immediate >= INT32_MIN && instruction->immediate <= INT32_MAX,
                "an offset needs more than 32 bits");
    }
    if (pk_ir_works_on_vectors(instruction->operation)) {
        require(work, ir->vector_size != 0 && suits_its_lanes(ir, instruction),
                "there is no such operation on vectors");
    }
    if (instruction->operation == PK_IR_PARAMETER) {
        require(work,
                instruction->block == PK_IR_ENTRY &&
                    ((uint64_t)instruction->immediate < PK_IR_PARAMETERS || ir->limits.has_long_calls) &&
                    (instruction->previous == 0 || pk_ir_is(ir, instruction->previous, PK_IR_PARAMETER)),
                "the parameters must come first");
    }
    verify_operands(work, ref);
}

void pk_ir_verify(pk_ir *ir)
{
    verifier work = {ir, pk_ir_allocate(ir, ir->instruction_count, sizeof(uint32_t))};
    uint32_t position = 0;
    require(&work, pk_ir_block_at(ir, PK_IR_ENTRY)->predecessor_count == 0, "a jump leads to the entry");
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        const pk_ir_block *block = pk_ir_block_at(ir, ir->order[rank]);
        require(&work, block->first != 0, "a block is empty");
        for (size_t way = 0; block->successors[1] != 0 && way < 2; way++) {
            require(&work, pk_ir_block_at(ir, block->successors[way])->predecessor_count == 1,
                    "a branch leads to a block with several predecessors");
        }
        PK_IR_EACH (ir, ir->order[rank], ref) {
            work.positions[ref] = ++position;
        }
    }
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        PK_IR_EACH (ir, ir->order[rank], ref) {
            verify_instruction(&work, ref);
        }
    }
}
