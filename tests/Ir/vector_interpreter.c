#include "vector_interpreter.h"

#include <math.h>
#include <string.h>

uint64_t lane_of(vector from, unsigned width, unsigned lane)
{
    uint64_t value = 0;
    memcpy(&value, (char *)&from + (lane << width), 1U << width);
    return value;
}

void set_lane(vector *to, unsigned width, unsigned lane, uint64_t value)
{
    memcpy((char *)to + (lane << width), &value, 1U << width);
}

static int64_t with_sign(uint64_t value, unsigned width)
{
    return (int64_t)(value << (64 - (8 << width))) >> (64 - (8 << width));
}

static uint64_t compute_floats(pk_ir_operation operation, uint64_t left, uint64_t right)
{
    double a;
    double b;
    memcpy(&a, &left, sizeof(a));
    memcpy(&b, &right, sizeof(b));
    const double results[] = {a + b, a - b, a * b, a / b, sqrt(a), floor(a), ceil(a), trunc(a)};
    if (operation < PK_IR_VECTOR_FLOAT_EQUAL) {
        memcpy(&left, &results[operation - PK_IR_VECTOR_FLOAT_ADD], sizeof(left));
        return left;
    }
    return 0 - (uint64_t)(operation == PK_IR_VECTOR_FLOAT_EQUAL  ? a == b
                          : operation == PK_IR_VECTOR_FLOAT_LESS ? a < b
                                                                 : a <= b);
}

static uint64_t compute_lane(pk_ir_operation operation, unsigned width, uint64_t a, uint64_t b,
                             uint64_t scalar)
{
    bool is_less = with_sign(a, width) < with_sign(b, width);
    switch (operation) {
        case PK_IR_VECTOR_SPLAT:
            return scalar;
        case PK_IR_VECTOR_ADD:
            return a + b;
        case PK_IR_VECTOR_SUBTRACT:
            return a - b;
        case PK_IR_VECTOR_MULTIPLY:
            return (uint64_t)(with_sign(a, 2) * with_sign(b, 2));
        case PK_IR_VECTOR_AND:
            return a & b;
        case PK_IR_VECTOR_AND_NOT:
            return a & ~b;
        case PK_IR_VECTOR_OR:
            return a | b;
        case PK_IR_VECTOR_XOR:
            return a ^ b;
        case PK_IR_VECTOR_EQUAL:
            return a == b ? UINT64_MAX : 0;
        case PK_IR_VECTOR_LESS:
            return is_less ? UINT64_MAX : 0;
        case PK_IR_VECTOR_MINIMUM:
            return is_less ? a : b;
        case PK_IR_VECTOR_MAXIMUM:
            return is_less ? b : a;
        case PK_IR_VECTOR_UNSIGNED_MINIMUM:
            return a < b ? a : b;
        case PK_IR_VECTOR_UNSIGNED_MAXIMUM:
            return a < b ? b : a;
        case PK_IR_VECTOR_SHIFT_LEFT:
            return a << scalar;
        case PK_IR_VECTOR_SHIFT_RIGHT:
            return a >> scalar;
        case PK_IR_VECTOR_SHIFT_SIGNED:
            return (uint64_t)(with_sign(a, width) >> scalar);
        default:
            return compute_floats(operation, a, b);
    }
}

vector compute_vector(const pk_instruction *instruction, unsigned size, vector left, vector right,
                      uint64_t scalar)
{
    pk_ir_operation operation = instruction->operation;
    unsigned width = instruction->lane;
    vector result = {{0}};
    if (operation == PK_IR_VECTOR_WORD) {
        return (vector){{left.words[instruction->variant]}};
    }
    if (operation == PK_IR_VECTOR_SET_WORD) {
        left.words[instruction->variant] = scalar;
        return left;
    }
    for (unsigned lane = 0; lane < size >> width; lane++) {
        uint64_t a = lane_of(left, width, lane);
        if (operation == PK_IR_VECTOR_ANY) {
            result.words[0] |= a != 0;
        } else if (operation == PK_IR_VECTOR_SUM_BYTES) {
            for (; a != 0; a >>= 8) {
                result.words[(lane << width) / 8] += a & UINT8_MAX;
            }
        } else if (operation == PK_IR_VECTOR_SLIDE) {
            set_lane(&result, width, lane,
                     lane == 0 ? lane_of(left, width, (size >> width) - 1) : lane_of(right, width, lane - 1));
        } else {
            set_lane(&result, width, lane,
                     compute_lane(operation, width, a, lane_of(right, width, lane), scalar));
        }
    }
    return result;
}
