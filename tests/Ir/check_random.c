#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "codegen/executable.h"
#include "codegen/generate.h"
#include "commands.h"
#include "interpreter.h"
#include "ir/passes.h"
#include "ir/text.h"
#include "random_function.h"
#include "world.h"

#define INPUTS 3

typedef struct trial {
    pk_ir *ir;
    uint64_t seed;
    const char *stage;
    trace expected[INPUTS];
    size_t vector_steps;
} trial;

static uint32_t host_vector_size(void)
{
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2")) {
        return 0;
    }
#endif
    return pk_host_target()->vectors->size;
}

/* Fills the memory, and returns the third parameter. */
static uint64_t prepare(const trial *test, size_t input)
{
    uint64_t state = test->seed * INPUTS + input;
    fill_memory(state);
    return (uint64_t)awkward_integer(&state);
}

static void check_machine_code(trial *test)
{
    pk_ir *ir = test->ir;
    pk_machine_code code = pk_generate(ir, pk_host_target());
    void *executable = pk_executable_new(code.bytes, code.size);
    if (!executable) {
        pk_ir_fail(ir, "the system refuses executable memory");
    }
    for (size_t input = 0; input < INPUTS; input++) {
        trace seen = interpret(ir, prepare(test, input));
        uint64_t outcome = seen.outcome;
        test->vector_steps += seen.vector_steps;
        if (!is_allowed(&test->expected[input], outcome)) {
            pk_ir_fail(ir, "the passes changed the outcome");
        }
        uint64_t values[2 * MAX_VARIABLES] = {0};
        uint32_t exit =
            (uint32_t)((pk_code_entry)executable)(memory, values, (void *)(uintptr_t)prepare(test, input), 0);
        if (outcome_of(exit, values) != outcome) {
            pk_ir_fail(ir, "the machine code and the interpreter disagree");
        }
    }
    pk_executable_free(executable, code.size);
}

/* The least that the back end needs, so that it also meets what the optimiser would have simplified. */
static void strip_hints(pk_ir *ir)
{
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        PK_IR_EACH (ir, ir->order[rank], ref) {
            if (pk_ir_is(ir, ref, PK_IR_AFTER) || pk_ir_is(ir, ref, PK_IR_CHECKPOINT)) {
                pk_ir_replace(ir, ref, pk_ir_operand(ir, ref, 0));
            }
        }
    }
    pk_ir_dce(ir);
}

/* Returns how many instructions the interpreter ran. */
static size_t check_seed(trial *test)
{
    pk_ir *ir = test->ir;
    size_t steps = 0;
    test->stage = "as made";
    ir->vector_size = host_vector_size();
    make_random_function(ir, test->seed);
    pk_ir_verify(ir);
    for (size_t input = 0; input < INPUTS; input++) {
        test->expected[input] = interpret(ir, prepare(test, input));
        steps += test->expected[input].steps;
    }
    const char *text = pk_ir_print(ir);
    strip_hints(ir);
    check_machine_code(test);

    test->stage = "parsed and optimised";
    pk_ir_parse(ir, text);
    pk_ir_optimise(ir, true);
    check_machine_code(test);
    return steps;
}

void check_random_functions(pk_ir *ir, char **arguments)
{
    static pk_ir own;
    static trial test = {.ir = &own};
    static size_t steps;
    static size_t failures;
    const uint64_t first = strtoull(arguments[0], NULL, 10);
    const uint64_t count = strtoull(arguments[1], NULL, 10);
    if (!pk_host_target()) {
        pk_ir_fail(ir, "there is no back end for this CPU");
    }
    for (test.seed = first; test.seed < first + count; test.seed++) {
        pk_ir_start(&own);
        if (setjmp(own.on_failure) == 0) {
            steps += check_seed(&test);
        } else {
            fprintf(stderr, "seed %" PRIu64 ", %s: %s\n", test.seed, test.stage, own.failure);
            failures++;
        }
        pk_ir_free(&own);
    }
    if (failures != 0) {
        pk_ir_fail(ir, "not every function gave the right outcome");
    }
    printf("%s: %" PRIu64 " functions, %zu steps, %zu on vectors\n", pk_host_target()->name, count, steps,
           test.vector_steps);
}

void show_random_function(pk_ir *ir, char **arguments)
{
    ir->vector_size = host_vector_size();
    make_random_function(ir, strtoull(arguments[0], NULL, 10));
    fputs(pk_ir_print(ir), stdout);
}
