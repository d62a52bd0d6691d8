/* Drives the compiler's IR and back ends without PHP. */
#include <stdio.h>
#include <string.h>

#include "commands.h"

static const struct {
    const char *name;
    int least_arguments;
    void (*run)(pk_ir *ir, char **arguments);
} commands[] = {
    {"passes", 0, run_passes},
    {"encode", 1, encode_lines},
    {"random", 2, check_random_functions},
    {"assembled", 2, check_assembled_functions},
    {"show", 1, show_random_function},
};

int main(int count, char **arguments)
{
    static pk_ir ir;
    pk_ir_start(&ir);
    if (setjmp(ir.on_failure) != 0) {
        fprintf(stderr, "failure: %s\n", ir.failure);
        return 1;
    }
    for (size_t i = 0; i < PK_COUNT_OF(commands); i++) {
        if (count >= 2 + commands[i].least_arguments && strcmp(arguments[1], commands[i].name) == 0) {
            commands[i].run(&ir, arguments + 2);
            pk_ir_free(&ir);
            return 0;
        }
    }
    pk_ir_fail(&ir, "the commands are in tests/Ir/commands.h");
}
