/* The driver's commands. Each takes the arguments after its name, and reports faults with pk_ir_fail(). */
#ifndef PK_TESTS_IR_COMMANDS_H
#define PK_TESTS_IR_COMMANDS_H

#include "ir/ir.h"

/* passes [NAME...]: reads a function from standard input, and prints it after those passes. */
void run_passes(pk_ir *ir, char **names);

/* encode TARGET: calls the encoder for each line of standard input, and prints a line of hex for each. */
void encode_lines(pk_ir *ir, char **arguments);

/* random FIRST COUNT: runs the functions of these seeds as machine code, and compares with the interpreter.
 */
void check_random_functions(pk_ir *ir, char **arguments);

/* assembled COUNT FOLDER: the same as WebAssembly, which it also saves there. */
void check_assembled_functions(pk_ir *ir, char **arguments);

/* show SEED: prints a random function. */
void show_random_function(pk_ir *ir, char **arguments);

#endif
