/*
 * A line is an operation or a member of pk_target, and its arguments. A register is its number, and "-" none;
 * a constant operand starts with "#", and an offset in the frame with "@"; an address is a base, an index, a
 * scale and an offset.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "codegen/target.h"
#include "commands.h"
#include "core/access.h"

#define MAX_WORDS 8

static int64_t number(const char *word)
{
    return strtoll(word, NULL, 0);
}

static pk_register reg(const char *word)
{
    return word[0] == '-' || word[0] == '#' ? PK_NO_REGISTER : (pk_register)number(word);
}

static pk_machine_address address(const char **words)
{
    return (pk_machine_address){reg(words[0]), reg(words[1]), (uint8_t)number(words[2]),
                                (int32_t)number(words[3])};
}

static pk_ir_operation operation_named(const char *word)
{
    pk_ir_operation operation = PK_IR_OPERATION_COUNT - 1;
    while (operation != PK_IR_NOTHING && strcmp(word, pk_ir_operations[operation].word) != 0) {
        operation--;
    }
    return operation;
}

static pk_source_operand last_operand(pk_machine_code *code, const pk_target *target,
                                      pk_ir_operation operation, const char *word)
{
    if (word[0] == '@') {
        return (pk_source_operand){PK_IN_SLOT, number(word + 1)};
    }
    pk_source_operand operand = {reg(word), word[0] == '#' ? number(word + 1) : 0};
    if (word[0] == '#' && !target->accepts(operation, operand.constant)) {
        pk_ir_fail(code->ir, "a constant is not accepted");
    }
    return operand;
}

/* The first word is the width of a lane. An access then names its element, and a word has its number last. */
static void encode_on_vectors(pk_machine_code *code, const pk_target *target, pk_ir_operation operation,
                              const char **words)
{
    const pk_vector_unit *unit = target->vectors;
    pk_instruction instruction = {.operation = operation,
                                  .lane = (uint8_t)pk_trailing_zeros((uint64_t)number(words[0]) | 8)};
    if (operation == PK_IR_VECTOR_LOAD) {
        unit->load(code, operation_named(words[1]), instruction.lane, reg(words[2]), address(words + 3));
    } else if (operation == PK_IR_VECTOR_STORE) {
        unit->store(code, operation_named(words[1]), instruction.lane, address(words + 3), reg(words[2]));
    } else if (operation == PK_IR_VECTOR_ANY) {
        target->set(code, unit->test_any(code, reg(words[2])), reg(words[1]));
    } else if (operation == PK_IR_VECTOR_END) {
        unit->end(code);
    } else {
        instruction.variant = (uint8_t)number(words[4]);
        pk_source_operand right = {words[3][0] ? reg(words[3]) : PK_NO_REGISTER,
                                   words[3][0] == '#' ? number(words[3] + 1) : 0};
        unit->compute(code, &instruction, reg(words[1]), reg(words[2]), right);
    }
}

static void encode_operation(pk_machine_code *code, const pk_target *target, pk_ir_operation operation,
                             const char **words)
{
    const pk_ir_description *description = &pk_ir_operations[operation];
    if (operation == PK_IR_NOTHING) {
        pk_ir_fail(code->ir, "an operation is unknown");
    } else if (pk_ir_works_on_vectors(operation)) {
        encode_on_vectors(code, target, operation, words);
    } else if (description->flags & PK_IR_LOADS) {
        target->load(code, operation, reg(words[0]), address(words + 1));
    } else if (description->flags & PK_IR_STORES) {
        target->store(code, operation, address(words + 1), last_operand(code, target, operation, words[0]));
    } else if (operation == PK_IR_CALL) {
        target->call(code, reg(words[0]));
    } else if (operation == PK_IR_SELECT) {
        target->select(code, (pk_condition)number(words[3]), reg(words[0]), reg(words[1]), reg(words[2]));
    } else if (operation == PK_IR_JUMP) {
        size_t jump = target->jump(code, words[1][0] ? (pk_condition)number(words[1]) : PK_ALWAYS);
        target->aim(code, jump, (size_t)number(words[0]));
    } else if (strlen(description->operands) == 1) {
        target->unary(code, operation, reg(words[0]), reg(words[1]));
    } else {
        pk_source_operand right = last_operand(code, target, operation, words[2]);
        pk_condition condition = description->flags & PK_IR_COMPARES
                                     ? target->compare(code, operation, reg(words[1]), right)
                                     : target->binary(code, operation, reg(words[0]), reg(words[1]), right);
        /* Which shows the condition in the listing. */
        if (description->flags & (PK_IR_COMPARES | PK_IR_EXITS)) {
            target->set(code, condition, reg(words[0]));
        }
    }
}

static void encode(pk_machine_code *code, const pk_target *target, const char *name, const char **words)
{
    if (strcmp(name, "move") == 0) {
        target->move(code, reg(words[0]), reg(words[1]));
    } else if (strcmp(name, "constant") == 0) {
        target->constant(code, reg(words[0]), number(words[1]));
    } else if (strcmp(name, "locate") == 0) {
        target->locate(code, reg(words[0]), address(words + 1));
    } else if (strcmp(name, "locate32") == 0) {
        target->locate_32(code, reg(words[0]), address(words + 1));
    } else if (strcmp(name, "compare-with-word") == 0) {
        target->set(code, target->compare_with_word(code, reg(words[0]), address(words + 1)), reg(words[0]));
    } else if (strcmp(name, "table") == 0) {
        target->jump_by_table(code);
    } else if (strcmp(name, "frame") == 0) {
        target->enter(code, (uint64_t)number(words[0]), (size_t)number(words[1]));
        target->leave(code, (uint64_t)number(words[0]), (size_t)number(words[1]));
    } else if (strcmp(name, "align") == 0) {
        size_t start = code->size = (size_t)number(words[0]);
        target->align_loop(code);
        code->bytes += start;
        code->size -= start;
    } else {
        encode_operation(code, target, operation_named(name), words);
    }
}

void encode_lines(pk_ir *ir, char **arguments)
{
    const pk_target *target = strcmp(arguments[0], pk_aarch64.name) == 0 ? &pk_aarch64
                              : strcmp(arguments[0], "x86-64-bmi2") == 0 ? &pk_x86_64_bmi2
                                                                         : &pk_x86_64;
    for (char line[256]; fgets(line, sizeof(line), stdin);) {
        const char *words[MAX_WORDS];
        for (size_t i = 0; i < MAX_WORDS; i++) {
            const char *word = strtok(i == 0 ? line : NULL, " \n");
            words[i] = word ? word : "";
        }
        uint8_t bytes[256];
        pk_machine_code code = {ir, bytes, 0, sizeof(bytes), 0};
        encode(&code, target, words[0], words + 1);
        for (size_t i = 0; i < code.size; i++) {
            printf("%02x", code.bytes[i]);
        }
        putchar('\n');
    }
}
