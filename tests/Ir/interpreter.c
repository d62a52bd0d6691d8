#include "interpreter.h"

#include <math.h>
#include <string.h>

#include "vector_interpreter.h"
#include "world.h"

#define MAX_STEPS 10000000

typedef union word {
    uint64_t u;
    int64_t i;
    double f;
} word;

typedef union half_word {
    uint32_t u;
    float f;
} half_word;

typedef struct machine {
    pk_ir *ir;
    word *values;
    vector *vectors;
    /* For phis, which all change at once. */
    word *arriving;
    vector *arriving_vectors;
    uint64_t third_parameter;
    trace trace;
} machine;

static void require(const machine *run, bool holds, const char *failure)
{
    if (!holds) {
        pk_ir_fail(run->ir, failure);
    }
}

static word operand(const machine *run, pk_ref ref, uint32_t index)
{
    word value = {0};
    if (index >= pk_ir_at(run->ir, ref)->count) {
        return value;
    }
    pk_ref source = pk_ir_operand(run->ir, ref, index);
    return pk_ir_is_constant(run->ir, source, &value.i) ? value : run->values[source];
}

static word compute_float(pk_ir_operation operation, word a, word b)
{
    switch (operation) {
        case PK_IR_FLOAT_EQUAL:
            return (word){a.f == b.f};
        case PK_IR_FLOAT_LESS:
            return (word){a.f < b.f};
        case PK_IR_FLOAT_AT_MOST:
            return (word){a.f <= b.f};
        case PK_IR_FLOAT_ADD:
            return (word){.f = a.f + b.f};
        case PK_IR_FLOAT_SUBTRACT:
            return (word){.f = a.f - b.f};
        case PK_IR_FLOAT_MULTIPLY:
            return (word){.f = a.f * b.f};
        case PK_IR_FLOAT_DIVIDE:
            return (word){.f = a.f / b.f};
        case PK_IR_SQUARE_ROOT:
            return (word){.f = sqrt(a.f)};
        case PK_IR_FLOOR:
            return (word){.f = floor(a.f)};
        case PK_IR_CEILING:
            return (word){.f = ceil(a.f)};
        case PK_IR_TRUNCATE:
            return (word){.f = trunc(a.f)};
        case PK_IR_NEAREST:
            return (word){.f = nearbyint(a.f)};
        case PK_IR_TO_FLOAT:
            return (word){.f = (double)a.i};
        case PK_IR_TO_INTEGER:
            return (word){.i = fabs(a.f) < 0x1p63 ? (int64_t)a.f : 0};
        case PK_IR_TO_BITS32:
            return (word){(half_word){.f = (float)a.f}.u};
        case PK_IR_FROM_BITS32:
            return (word){.f = (half_word){(uint32_t)a.u}.f};
        default:
            return a;
    }
}

static uint64_t compute(const machine *run, pk_ir_operation operation, word a, word b, word c)
{
    require(run, (operation != PK_IR_DIVIDE && operation != PK_IR_REMAINDER) || (b.i != 0 && b.i != -1),
            "a divisor is 0 or -1");
    require(run, (operation != PK_IR_UNSIGNED_DIVIDE && operation != PK_IR_UNSIGNED_REMAINDER) || b.u != 0,
            "a divisor is 0");
    require(run, operation < PK_IR_SHIFT_LEFT || operation > PK_IR_ROTATE_LEFT_32 || b.u < 64,
            "a shift is too long");
    switch (operation) {
        case PK_IR_AFTER:
            return a.u;
        case PK_IR_ADD:
            return a.u + b.u;
        case PK_IR_SUBTRACT:
            return a.u - b.u;
        case PK_IR_MULTIPLY:
            return a.u * b.u;
        case PK_IR_MULTIPLY_HIGH:
            return (uint64_t)((__int128)a.i * b.i >> 64);
        case PK_IR_DIVIDE:
            return (uint64_t)(a.i / b.i);
        case PK_IR_REMAINDER:
            return (uint64_t)(a.i % b.i);
        case PK_IR_AND:
            return a.u & b.u;
        case PK_IR_OR:
            return a.u | b.u;
        case PK_IR_XOR:
            return a.u ^ b.u;
        case PK_IR_SHIFT_LEFT:
            return a.u << b.u;
        case PK_IR_SHIFT_RIGHT:
            return a.u >> b.u;
        case PK_IR_SHIFT_SIGNED:
            return (uint64_t)(a.i >> b.u);
        case PK_IR_UNSIGNED_MULTIPLY_HIGH:
            return (uint64_t)((unsigned __int128)a.u * b.u >> 64);
        case PK_IR_UNSIGNED_DIVIDE:
            return a.u / b.u;
        case PK_IR_UNSIGNED_REMAINDER:
            return a.u % b.u;
        case PK_IR_ROTATE_LEFT:
            return a.u << b.u | a.u >> (64 - b.u) % 64;
        case PK_IR_SHIFT_LEFT_32:
            return (uint32_t)a.u << b.u % 32;
        case PK_IR_SHIFT_RIGHT_32:
            return (uint32_t)a.u >> b.u % 32;
        case PK_IR_SHIFT_SIGNED_32:
            return (uint32_t)((int32_t)a.u >> b.u % 32);
        case PK_IR_EXTEND_SIGN:
            return (uint64_t)(int32_t)a.u;
        case PK_IR_LESS_32:
            return (int32_t)a.u < (int32_t)b.u;
        case PK_IR_AT_MOST_32:
            return (int32_t)a.u <= (int32_t)b.u;
        case PK_IR_ROTATE_LEFT_32:
            return (uint32_t)a.u << b.u % 32 | (uint32_t)a.u >> (64 - b.u) % 32;
        case PK_IR_ADD_32:
            return (uint32_t)(a.u + b.u);
        case PK_IR_SUBTRACT_32:
            return (uint32_t)(a.u - b.u);
        case PK_IR_MULTIPLY_32:
            return (uint32_t)(a.u * b.u);
        case PK_IR_MINIMUM:
            return a.i < b.i ? a.u : b.u;
        case PK_IR_MAXIMUM:
            return a.i < b.i ? b.u : a.u;
        case PK_IR_COUNT_ONES:
            return (uint64_t)__builtin_popcountll(a.u);
        case PK_IR_LEADING_ZEROS:
            return (uint64_t)__builtin_clzll(a.u);
        case PK_IR_SWAP_BYTES:
            return __builtin_bswap64(a.u);
        case PK_IR_TRAILING_ZEROS:
            return (uint64_t)__builtin_ctzll(a.u);
        case PK_IR_SELECT:
            return a.u != 0 ? b.u : c.u;
        case PK_IR_EQUAL:
            return a.u == b.u;
        case PK_IR_UNEQUAL:
            return a.u != b.u;
        case PK_IR_LESS:
            return a.i < b.i;
        case PK_IR_AT_MOST:
            return a.i <= b.i;
        case PK_IR_BELOW:
            return a.u < b.u;
        case PK_IR_NOT_ABOVE:
            return a.u <= b.u;
        default:
            return compute_float(operation, a, b).u;
    }
}

static word access_memory(const machine *run, const pk_instruction *access, word base, word index, word value)
{
    static const uint8_t sizes[] = {1, 1, 2, 2, 4, 4, 8, 8, 4, 1, 2, 4, 8, 8};
    size_t size = sizes[access->operation - PK_IR_LOAD_U8];
    char *region = (char *)memory[access->region];
    uint64_t offset = base.u + (index.u << access->scale) + (uint64_t)access->immediate - (uintptr_t)region;
    require(run, offset <= sizeof(memory[0]) - size, "an access lies outside its region");
    if (access->count == 3) {
        memcpy(region + offset, &value, size);
        return value;
    }
    memcpy(&value, region + offset, size);
    switch (access->operation) {
        case PK_IR_LOAD_I8:
            return (word){.i = (int8_t)value.u};
        case PK_IR_LOAD_I16:
            return (word){.i = (int16_t)value.u};
        case PK_IR_LOAD_I32:
            return (word){.i = (int32_t)value.u};
        case PK_IR_LOAD_FLOAT32:
            return compute_float(PK_IR_FROM_BITS32, value, value);
        default:
            return value;
    }
}

static vector vector_operand(const machine *run, pk_ref ref, uint32_t index)
{
    return index < pk_ir_at(run->ir, ref)->count ? run->vectors[pk_ir_operand(run->ir, ref, index)]
                                                 : (vector){{0}};
}

static void access_lanes(machine *run, pk_ref ref, word base, word index)
{
    pk_instruction access = *pk_ir_at(run->ir, ref);
    pk_ir_operation element = access.variant;
    unsigned size = pk_ir_size_shift(element);
    access.operation = access.count == 3 ? PK_IR_STORE_8 + size : element;
    for (unsigned lane = 0; lane < run->ir->vector_size >> access.lane;
         lane++, access.immediate += 1 << size) {
        word value = {lane_of(vector_operand(run, ref, 2), access.lane, lane)};
        if (element == PK_IR_LOAD_FLOAT32) {
            value = compute_float(PK_IR_TO_BITS32, value, value);
        }
        require(run, size == 3 || value.u >> (8 << size) == 0, "a lane does not fit its element");
        set_lane(&run->vectors[ref], access.lane, lane, access_memory(run, &access, base, index, value).u);
    }
}

static void step_on_vectors(machine *run, pk_ref ref, word a, word b)
{
    const pk_instruction *instruction = pk_ir_at(run->ir, ref);
    if (pk_ir_has(run->ir, ref, PK_IR_LOADS | PK_IR_STORES)) {
        access_lanes(run, ref, a, b);
    } else if (instruction->operation == PK_IR_VECTOR_END) {
        /* So that a vector which is used after this gives a wrong outcome. */
        memset(run->vectors, 0x5a, run->ir->instruction_count * sizeof(vector));
    } else {
        run->vectors[ref] = compute_vector(instruction, run->ir->vector_size, vector_operand(run, ref, 0),
                                           vector_operand(run, ref, 1), instruction->count == 1 ? a.u : b.u);
        run->values[ref].u = run->vectors[ref].words[0];
    }
}

static uint64_t outcome_at(const machine *run, pk_ref user)
{
    pk_ref exit = pk_ir_operand(run->ir, user, pk_ir_at(run->ir, user)->count - 1);
    uint64_t values[2 * MAX_VARIABLES];
    for (uint32_t i = 0; i < pk_ir_at(run->ir, exit)->count; i++) {
        values[i] = operand(run, exit, i).u;
    }
    return outcome_of((uint32_t)pk_ir_at(run->ir, exit)->immediate, values);
}

/* Returns false if the instruction takes its exit. */
static bool step(machine *run, pk_ref ref)
{
    const pk_instruction *instruction = pk_ir_at(run->ir, ref);
    word a = operand(run, ref, 0);
    word b = operand(run, ref, 1);
    word c = operand(run, ref, 2);
    word *result = &run->values[ref];
    trace *seen = &run->trace;
    require(run, ++seen->steps < MAX_STEPS, "it does not end");
    switch (instruction->operation) {
        case PK_IR_CHECKED_ADD:
            return !__builtin_add_overflow(a.i, b.i, &result->i);
        case PK_IR_CHECKED_SUBTRACT:
            return !__builtin_sub_overflow(a.i, b.i, &result->i);
        case PK_IR_CHECKED_MULTIPLY:
            return !__builtin_mul_overflow(a.i, b.i, &result->i);
        case PK_IR_GUARD:
            return a.u != 0;
        case PK_IR_LEAVE:
            return false;
        case PK_IR_PARAMETER:
            result->u = instruction->immediate == 0 ? (uintptr_t)memory : run->third_parameter;
            break;
        case PK_IR_PHI:
        case PK_IR_FLOAT_PHI:
        case PK_IR_VECTOR_PHI:
            *result = run->arriving[ref];
            run->vectors[ref] = run->arriving_vectors[ref];
            break;
        case PK_IR_CALL:
            result->u = callee(b.u, c.u, operand(run, ref, 3).u, operand(run, ref, 4).u,
                               operand(run, ref, 5).u, operand(run, ref, 6).u);
            break;
        case PK_IR_FLOAT_CALL:
            result->f = float_callee(b.f, c.u, operand(run, ref, 3).f, operand(run, ref, 4).u);
            break;
        case PK_IR_PURE_CALL:
            result->u = pure_callee(b.f, c.u);
            break;
        case PK_IR_PURE_FLOAT_CALL:
            result->f = pure_float_callee(b.f, c.f);
            break;
        case PK_IR_SCALED_ADD_32:
            result->u = (uint32_t)(a.u + (b.u << instruction->scale));
            break;
        case PK_IR_ANCHOR:
            break;
        case PK_IR_CHECKPOINT:
            seen->checkpoints =
                pk_ir_grow(run->ir, seen->checkpoints, seen->checkpoint_count, sizeof(uint64_t));
            seen->checkpoints[seen->checkpoint_count++] = outcome_at(run, ref);
            break;
        default:
            if (pk_ir_works_on_vectors(instruction->operation)) {
                step_on_vectors(run, ref, a, b);
                seen->vector_steps++;
                break;
            }
            *result = pk_ir_has(run->ir, ref, PK_IR_LOADS | PK_IR_STORES)
                          ? access_memory(run, instruction, a, b, c)
                          : (word){compute(run, instruction->operation, a, b, c)};
    }
    return true;
}

static pk_label follow_edge(machine *run, pk_label from)
{
    const pk_ir *ir = run->ir;
    pk_ref last = ir->blocks[from].last;
    pk_label to =
        ir->blocks[from].successors[pk_ir_is(ir, last, PK_IR_BRANCH) && operand(run, last, 0).u == 0];
    uint32_t index = 0;
    while (ir->blocks[to].predecessors[index] != from) {
        index++;
    }
    for (pk_ref phi = ir->blocks[to].first; pk_ir_is_phi(ir, phi); phi = pk_ir_at(ir, phi)->next) {
        run->arriving[phi] = operand(run, phi, index);
        run->arriving_vectors[phi] = vector_operand(run, phi, index);
    }
    return to;
}

trace interpret(pk_ir *ir, uint64_t third_parameter)
{
    machine run = {.ir = ir,
                   .values = pk_ir_allocate(ir, ir->instruction_count, sizeof(word)),
                   .arriving = pk_ir_allocate(ir, ir->instruction_count, sizeof(word)),
                   .vectors = pk_ir_allocate(ir, ir->instruction_count, sizeof(vector)),
                   .arriving_vectors = pk_ir_allocate(ir, ir->instruction_count, sizeof(vector)),
                   .third_parameter = third_parameter};
    for (pk_label label = PK_IR_ENTRY;; label = follow_edge(&run, label)) {
        PK_IR_EACH (ir, label, ref) {
            if (!step(&run, ref)) {
                run.trace.outcome = outcome_at(&run, ref);
                return run.trace;
            }
        }
    }
}

bool is_allowed(const trace *expected, uint64_t outcome)
{
    for (size_t i = 0; i < expected->checkpoint_count; i++) {
        if (expected->checkpoints[i] == outcome) {
            return true;
        }
    }
    return expected->outcome == outcome;
}
