#include "ir/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "ir/flow.h"
#include "ir/passes.h"

typedef struct parser {
    pk_ir *ir;
    const char *cursor;
    /* By their numbers in the text, which are below `limit`. A value is made when it is first named. */
    pk_ref *values;
    size_t limit;
} parser;

static void require(const parser *in, bool holds, const char *failure)
{
    if (!holds) {
        pk_ir_fail(in->ir, failure);
    }
}

/* The length of the next token. A semicolon starts a comment. */
static size_t peek(parser *in)
{
    for (in->cursor += strspn(in->cursor, " \t\r\n"); *in->cursor == ';';
         in->cursor += strspn(in->cursor, " \t\r\n")) {
        in->cursor += strcspn(in->cursor, "\n");
    }
    return *in->cursor == '(' || *in->cursor == ')' ? 1 : strcspn(in->cursor, " \t\r\n();");
}

static bool accept(parser *in, const char *word)
{
    size_t length = peek(in);
    bool matches = length == strlen(word) && memcmp(in->cursor, word, length) == 0;
    in->cursor += matches ? length : 0;
    return matches;
}

static void expect(parser *in, const char *word)
{
    require(in, accept(in, word), "a parenthesis or a keyword is missing");
}

static int64_t read_number(parser *in, int64_t least, int64_t most)
{
    size_t length = peek(in);
    char *end;
    errno = 0;
    long long number = strtoll(in->cursor, &end, 10);
    require(in, length > 0 && end == in->cursor + length && errno == 0 && number >= least && number <= most,
            "a number is missing or out of range");
    in->cursor = end;
    return number;
}

/* The number of a name such as v12, or 0 if the next token is none with this letter. */
static size_t accept_name(parser *in, char letter)
{
    if (peek(in) < 2 || in->cursor[0] != letter || in->cursor[1] < '0' || in->cursor[1] > '9') {
        return 0;
    }
    in->cursor++;
    return (size_t)read_number(in, 1, (int64_t)in->limit - 1);
}

static pk_ref accept_value(parser *in)
{
    size_t number = accept_name(in, 'v');
    if (number != 0 && in->values[number] == 0) {
        in->values[number] = pk_ir_new(in->ir, PK_IR_NOTHING, 0, NULL);
    }
    return in->values[number];
}

static pk_label accept_label(parser *in)
{
    size_t number = accept_name(in, 'b');
    while (in->ir->block_count <= number) {
        pk_ir_new_block(in->ir, false);
    }
    return (pk_label)number;
}

static void read_operands(parser *in, pk_ref user, bool allows_exit)
{
    while (peek(in) > 0 && !strchr(":b)", *in->cursor)) {
        pk_ref operand = accept_value(in);
        if (operand == 0 && allows_exit && accept(in, "(")) {
            expect(in, "exit");
            operand = pk_ir_new(in->ir, PK_IR_EXIT, 0, NULL);
            pk_ir_at(in->ir, operand)->immediate = read_number(in, 0, INT32_MAX);
            read_operands(in, operand, false);
            expect(in, ")");
        } else if (operand == 0) {
            operand = pk_ir_constant(in->ir, read_number(in, INT64_MIN, INT64_MAX));
        }
        pk_ir_add_operand(in->ir, user, operand);
    }
}

static uint8_t read_operation(parser *in)
{
    uint8_t operation = PK_IR_PARAMETER;
    while (operation < PK_IR_OPERATION_COUNT && !accept(in, pk_ir_operations[operation].word)) {
        operation++;
    }
    require(in, operation < PK_IR_OPERATION_COUNT, "an operation is unknown");
    return operation;
}

static void read_instruction(parser *in)
{
    pk_ir *ir = in->ir;
    pk_ref named = accept_value(in);
    pk_ref ref = named != 0 ? named : pk_ir_new(ir, PK_IR_NOTHING, 0, NULL);
    require(in, pk_ir_is(ir, ref, PK_IR_NOTHING), "a value is defined twice");
    uint8_t operation = read_operation(in);
    pk_ir_at(ir, ref)->operation = operation;
    read_operands(in, ref, true);

    pk_instruction *instruction = pk_ir_at(ir, ref);
    instruction->immediate = accept(in, ":immediate") ? read_number(in, INT64_MIN, INT64_MAX) : 0;
    instruction->scale = accept(in, ":scale") ? (uint8_t)read_number(in, 0, 3) : 0;
    instruction->region = accept(in, ":region") ? (uint8_t)read_number(in, 0, PK_IR_REGIONS - 1) : 0;
    instruction->bits = accept(in, ":bits") ? (uint8_t)read_number(in, 0, 63) : 0;
    instruction->lane = accept(in, ":lane") ? (uint8_t)read_number(in, 0, 3) : 0;
    instruction->variant = accept(in, ":as")     ? read_operation(in)
                           : accept(in, ":word") ? (uint8_t)read_number(in, 0, 3)
                                                 : 0;
    instruction->reserves = accept(in, ":reserves");
    instruction->can_move = accept(in, ":can-move");
    instruction->may_fault = accept(in, ":may-fault");
    for (int way = 0; way < (operation == PK_IR_BRANCH ? 2 : operation == PK_IR_JUMP); way++) {
        pk_label successor = accept_label(in);
        require(in, successor != 0, "a block's name is missing");
        pk_ir_block_at(ir, ir->current)->successors[way] = successor;
    }
    pk_ir_insert(ir, ref);
    expect(in, ")");
}

static void read_block(parser *in)
{
    pk_ir *ir = in->ir;
    expect(in, "block");
    ir->current = accept_label(in);
    require(in, ir->current != 0 && ir->blocks[ir->current].first == 0, "a block has no name of its own");
    ir->blocks[ir->current].is_unpredictable = accept(in, "unpredictable");
    ir->blocks[ir->current].is_cold = accept(in, "cold");
    while (accept(in, "(")) {
        if (!accept(in, "from")) {
            read_instruction(in);
            continue;
        }
        for (pk_label predecessor; (predecessor = accept_label(in)) != 0;) {
            pk_ir_block *block = pk_ir_block_at(ir, ir->current);
            block->predecessors =
                pk_ir_grow(ir, block->predecessors, block->predecessor_count, sizeof(pk_label));
            block->predecessors[block->predecessor_count++] = predecessor;
        }
        expect(in, ")");
    }
    expect(in, ")");
}

/* What the analysis takes for granted: the predecessors are the jumps, and the phis have as many operands. */
static void check_edges(const parser *in)
{
    pk_ir *ir = in->ir;
    uint8_t *ways_listed = pk_ir_allocate(ir, ir->block_count, 1);
    for (pk_label label = 1; label < ir->block_count; label++) {
        const pk_ir_block *block = pk_ir_block_at(ir, label);
        for (uint32_t i = 0; i < block->predecessor_count; i++) {
            const pk_label *successors = ir->blocks[block->predecessors[i]].successors;
            uint8_t way = successors[0] == label ? 1 : successors[1] == label ? 2 : 0;
            require(in, way != 0 && !(ways_listed[block->predecessors[i]] & way),
                    "a predecessor does not lead to its block");
            ways_listed[block->predecessors[i]] |= way;
        }
        PK_IR_EACH (ir, label, ref) {
            require(in, !pk_ir_is_phi(ir, ref) || pk_ir_at(ir, ref)->count == block->predecessor_count,
                    "a phi needs one operand for each predecessor");
        }
    }
    for (pk_label label = 1; label < ir->block_count; label++) {
        const pk_label *successors = ir->blocks[label].successors;
        require(in, ways_listed[label] == (successors[0] != 0) + 2 * (successors[1] != 0),
                "a block does not list a predecessor");
    }
}

void pk_ir_parse(pk_ir *ir, const char *text)
{
    pk_ir_reset(ir);
    parser in = {.ir = ir, .cursor = text, .limit = strlen(text) + 1};
    in.values = pk_ir_allocate(ir, in.limit, sizeof(pk_ref));
    expect(&in, "(");
    expect(&in, "function");
    ir->vector_size = accept(&in, ":vector-size") ? (uint32_t)read_number(&in, 16, 32) : 0;
    require(&in, ir->vector_size % 16 == 0, "a number is missing or out of range");
    while (accept(&in, "(")) {
        read_block(&in);
    }
    expect(&in, ")");
    require(&in, peek(&in) == 0, "there is text after the function");
    check_edges(&in);
    pk_ir_analyse(ir);
    pk_ir_verify(ir);
}
