#include "ir/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define LONGEST_PIECE 64

typedef struct printer {
    pk_ir *ir;
    uint32_t *numbers;
    char *text;
    size_t length;
    size_t capacity;
} printer;

static PK_PRINTF(2, 3) void put(printer *out, const char *format, ...)
{
    if (out->capacity - out->length < LONGEST_PIECE) {
        out->capacity *= 2;
        out->text = memcpy(pk_ir_allocate(out->ir, out->capacity, 1), out->text, out->length);
    }
    va_list arguments;
    va_start(arguments, format);
    out->length += (size_t)vsnprintf(out->text + out->length, LONGEST_PIECE, format, arguments);
    va_end(arguments);
}

static void put_operands(printer *out, pk_ref user)
{
    for (uint32_t i = 0; i < pk_ir_at(out->ir, user)->count; i++) {
        pk_ref operand = pk_ir_operand(out->ir, user, i);
        int64_t value;
        if (pk_ir_is_constant(out->ir, operand, &value)) {
            put(out, " %" PRId64, value);
        } else if (pk_ir_is(out->ir, operand, PK_IR_EXIT)) {
            put(out, " (exit %" PRId64, pk_ir_at(out->ir, operand)->immediate);
            put_operands(out, operand);
            put(out, ")");
        } else {
            put(out, " v%" PRIu32, out->numbers[operand]);
        }
    }
}

static void put_attribute(printer *out, const char *name, int64_t value)
{
    if (value != 0) {
        put(out, " :%s %" PRId64, name, value);
    }
}

static void put_label(printer *out, pk_label label)
{
    if (label != 0) {
        put(out, " b%" PRIu32, pk_ir_block_at(out->ir, label)->rank + 1);
    }
}

static void put_block(printer *out, pk_label label)
{
    const pk_ir_block *block = pk_ir_block_at(out->ir, label);
    put(out, "\n  (block");
    put_label(out, label);
    put(out, "%s", block->is_unpredictable ? " unpredictable" : "");
    put(out, "%s%s", block->is_cold ? " cold" : "", block->predecessor_count > 0 ? " (from" : "");
    for (uint32_t i = 0; i < block->predecessor_count; i++) {
        put_label(out, block->predecessors[i]);
    }
    put(out, "%s", block->predecessor_count > 0 ? ")" : "");
    PK_IR_EACH (out->ir, label, ref) {
        const pk_instruction *instruction = pk_ir_at(out->ir, ref);
        put(out, "\n    (");
        if (out->numbers[ref] != 0) {
            put(out, "v%" PRIu32 " ", out->numbers[ref]);
        }
        put(out, "%s", pk_ir_operations[instruction->operation].word);
        put_operands(out, ref);
        put_attribute(out, "immediate", instruction->immediate);
        put_attribute(out, "scale", instruction->scale);
        put_attribute(out, "region", instruction->region);
        put_attribute(out, "bits", instruction->bits);
        put_attribute(out, "lane", instruction->lane);
        if (pk_ir_is(out->ir, ref, PK_IR_VECTOR_LOAD) || pk_ir_is(out->ir, ref, PK_IR_VECTOR_STORE)) {
            put(out, " :as %s", pk_ir_operations[instruction->variant].word);
        } else {
            put_attribute(out, "word", instruction->variant);
        }
        put(out, "%s", instruction->reserves ? " :reserves" : "");
        put(out, "%s%s", instruction->can_move ? " :can-move" : "",
            instruction->may_fault ? " :may-fault" : "");
        for (size_t way = 0; ref == block->last && way < 2; way++) {
            put_label(out, block->successors[way]);
        }
        put(out, ")");
    }
    put(out, ")");
}

const char *pk_ir_print(pk_ir *ir)
{
    printer out = {.ir = ir,
                   .numbers = pk_ir_allocate(ir, ir->instruction_count, sizeof(uint32_t)),
                   .text = pk_ir_allocate(ir, LONGEST_PIECE, 1),
                   .capacity = LONGEST_PIECE};
    uint32_t count = 0;
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        PK_IR_EACH (ir, ir->order[rank], ref) {
            out.numbers[ref] = pk_ir_type(ir, ref) != '-' ? ++count : 0;
        }
    }
    put(&out, "(function");
    put_attribute(&out, "vector-size", ir->vector_size);
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        put_block(&out, ir->order[rank]);
    }
    put(&out, ")\n");
    return out.text;
}
