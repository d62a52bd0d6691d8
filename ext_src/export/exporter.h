/*
 * What the files of the exporter share. It reads PHP's syntax tree and runs nothing. Every expression has one
 * type, and is one value of the IR. What is outside the subset leaves by pk_refuse().
 */
#ifndef PK_EXPORT_EXPORTER_H
#define PK_EXPORT_EXPORTER_H

#include "engine/compat.h"

#include "core/scalar.h"
#include "ir/idioms.h"
#include "syntax/ast.h"
#include "syntax/names.h"
#include "wasm/assemble/assemble.h"

typedef enum pk_static_type {
    PK_IS_VOID,
    /* Of `throw`. */
    PK_IS_NEVER,
    /* Of `/` on ints, which is an int or a float. It can only become a float, and is held as that. */
    PK_IS_QUOTIENT,
    PK_IS_BOOL,
    PK_IS_INT,
    PK_IS_FLOAT,
    /* These three are a span: the count in the high half, and the address in the low one. */
    PK_IS_STRING,
    PK_IS_INT_LIST,
    PK_IS_FLOAT_LIST,
    /* Plus its pk_type. It is the address of three words: its elements' address, its count and its capacity.
     */
    PK_IS_ARRAY,
} pk_static_type;

typedef struct pk_typed {
    pk_static_type type;
    pk_ref ref;
    /* For a string that is known to be one byte, this in place of `ref`. */
    pk_ref byte;
} pk_typed;

/* The IR's regions. */
enum {
    PK_IN_STRINGS = PK_IR_VOLATILE + 1,
    PK_IN_ELEMENTS,
    PK_IN_ARRAY_HEADERS,
    PK_IN_ARENA_TOP,
};

/* The memory has the value of the last error, the top of the arena, the constants, and then the arena. */
#define PK_ARENA_TOP_ADDRESS 8
#define PK_FIRST_CONSTANT_ADDRESS 16
#define PK_MAX_ARENA_SIZE INT32_MAX

/* The first two routines of every module. */
enum {
    PK_ALLOCATE_ROUTINE,
    PK_RESET_ROUTINE,
};

/* A function or a constant at the top of the file. */
typedef struct pk_declaration {
    zend_ast *ast;
    pk_names names;
    /* Its place among the file's declarations. */
    uint32_t number;
    /* Of a function, once something needs it. */
    uint32_t routine;
    pk_static_type *parameters;
    pk_static_type result;
    /* A bit for each pk_type of which it changes an array, or passes one on. */
    uint32_t written_types;
    bool is_exported;
    bool is_built_in;
    /* Of a constant, once something needs it. */
    const zval *value;
} pk_declaration;

/* Each variable has these slots, from its `slot` on. A string has its address as its value, and the last
 * three: see strings.c. */
enum {
    PK_VALUE_SLOT,
    PK_IS_SET_SLOT,
    PK_LENGTH_SLOT,
    PK_CAPACITY_SLOT,
    PK_IS_SOLE_SLOT,
    PK_SLOTS_OF_A_VARIABLE,
};

typedef struct pk_variable {
    const zend_string *name;
    pk_static_type type;
    uint32_t slot;
    /* How many assignments to it have been translated. */
    uint32_t assignments;
} pk_variable;

typedef struct pk_exporter {
    pk_ir ir;
    pk_wasm_assembly assembly;
    /* By routine. */
    pk_declaration **callees;
    /* By full name, that of a function in lowercase. */
    HashTable functions;
    HashTable constants;
    HashTable built_ins;
    uint32_t declaration_count;
    /* While declarations are being found: the names in force, and those that are exported. */
    pk_names names;
    HashTable exported;
    /* In lowercase, with no namespace: what define() or a conditional declaration may make. */
    HashTable made_at_run_time;
    /* The address of each constant, by its bytes; and of a list also by its own address. */
    HashTable addresses;
    /* Values that must be released, however the work ends. */
    HashTable kept;
    /* For each exit but 0: a cause, a line, and whether it has a value. */
    HashTable exits;
    uint32_t line;
    char refusal[400];

    /* The rest is of the function at hand. */
    pk_declaration *function;
    HashTable variables;
    HashTable labels;
    /* By block and slot: the value there. */
    HashTable definitions;
    uint32_t slot_count;
    struct pk_open_phi *open_phis;
    struct pk_breakable *innermost;
    struct pk_goto *gotos;
    pk_ref float_zero;
    /* The expression whose value nobody takes. */
    const zend_ast *discarded;
    /* The arguments of a substr() whose result is only peeked at. */
    const zend_ast_list *peeked;
} pk_exporter;

/* export.c */
PK_COLD _Noreturn void pk_refuse(pk_exporter *e, const char *format, ...) PK_PRINTF(2, 3);
/* Takes over a value, and returns where it now lies. */
const zval *pk_keep(pk_exporter *e, zval *value);

/* declarations.c */
/* Starts the list of routines with the arena's and the marked functions. */
void pk_find_declarations(pk_exporter *e, zend_ast *file, zend_ast *prelude);
void pk_free_declaration(zval *entry);
/* The file's own function or constant of this name, or NULL. */
pk_declaration *pk_find_declared(pk_exporter *e, const pk_declaration *user, zend_ast *name, uint32_t symbol);
/* Gives a function its routine and its types, and so a place among those to translate. */
void pk_need_function(pk_exporter *e, pk_declaration *function);
const char *pk_static_type_name(pk_static_type type);
/* Refuses any other class. */
pk_static_type pk_array_type_named(pk_exporter *e, const pk_names *names, zend_ast *name);

/* constants.c. Evaluating gives NULL for an expression that is not constant. */
const zval *pk_evaluate(pk_exporter *e, const pk_declaration *user, zend_ast *ast);
pk_typed pk_typed_constant(pk_exporter *e, const zval *value);
int64_t pk_place_bytes(pk_exporter *e, const void *bytes, size_t size);

/* builder.c */
pk_ref pk_int(pk_exporter *e, int64_t value);
pk_ref pk_real(pk_exporter *e, double value);
pk_ref pk_unary(pk_exporter *e, pk_ir_operation operation, pk_ref operand);
pk_ref pk_binary(pk_exporter *e, pk_ir_operation operation, pk_ref left, pk_ref right);
pk_ref pk_with(pk_exporter *e, pk_ir_operation operation, pk_ref left, int64_t right);
/* The exit of an error. If there is a `value`, it takes the place of "{}" in the cause. */
pk_ref pk_error(pk_exporter *e, pk_ref value, const char *format, ...) PK_PRINTF(3, 4);
/* Returns the guard. */
pk_ref pk_check(pk_exporter *e, pk_ref condition, pk_ref error);
/* A store takes a value, and a load 0. */
pk_ref pk_access(pk_exporter *e, pk_ir_operation operation, uint8_t region, pk_ref base, pk_ref offset,
                 pk_ref value);
/* Of a routine or of PK_WASM_AS_CALLEE(), with up to three integers. */
pk_ref pk_call(pk_exporter *e, int64_t callee, uint64_t regions, pk_ref first, pk_ref second, pk_ref third);
pk_ref pk_allocate_bytes(pk_exporter *e, pk_ref size);
void pk_build_arena_routine(pk_exporter *e, uint32_t routine);
pk_label pk_new_label(pk_exporter *e);
/* Ends the block with a jump, and goes on in `next`. If that is 0, what follows cannot be reached. */
void pk_jump(pk_exporter *e, pk_label target, pk_label next);
/* Ends what pk_ir_fork() began, where the other way has nothing to do. */
void pk_join(pk_exporter *e, pk_label otherwise);
void pk_take_exit(pk_exporter *e, pk_ref exit);

/* variables.c. A slot is any value that changes from block to block. */
pk_ref pk_read_slot(pk_exporter *e, uint32_t slot, pk_static_type type);
void pk_write_slot(pk_exporter *e, uint32_t slot, pk_ref value);
void pk_complete_phis(pk_exporter *e);
/* NULL unless it is a plain variable, which must have been assigned somewhere above. */
pk_variable *pk_variable_of(pk_exporter *e, zend_ast *ast);
/* For a use that keeps no part of a string. */
pk_typed pk_peek_variable(pk_exporter *e, const pk_variable *variable);
pk_typed pk_read_variable(pk_exporter *e, const pk_variable *variable);
void pk_assign_variable(pk_exporter *e, zend_string *name, pk_typed value);

/* statements.c */
void pk_translate_function(pk_exporter *e, pk_declaration *function);

/* expressions.c */
pk_typed pk_expression(pk_exporter *e, zend_ast *ast);
/* Operands of one operation. If it `peeks`, it keeps no part of a string. */
void pk_operands(pk_exporter *e, zend_ast **asts, uint32_t count, bool peeks, pk_typed *values);
/* Whether the subject of a switch or a match has this value. */
pk_ref pk_is_case(pk_exporter *e, uint32_t opcode, zend_ast *subject_ast, pk_typed subject, zend_ast *value);
void pk_branch_on(pk_exporter *e, zend_ast *condition, pk_label if_true, pk_label if_false);
/* As an argument or a result converts under strict_types. */
pk_ref pk_expect(pk_exporter *e, pk_typed value, pk_static_type type);

/* assignments.c */
void pk_assign(pk_exporter *e, zend_ast *target, pk_typed value);
pk_typed pk_assignment(pk_exporter *e, zend_ast *ast);

/* operators.c. `opcode` is PHP's. */
pk_typed pk_operate(pk_exporter *e, uint32_t opcode, pk_typed left, pk_typed right);
pk_ref pk_divide_ints(pk_exporter *e, pk_ir_operation operation, pk_ref left, pk_ref right);
pk_ref pk_shift(pk_exporter *e, pk_ir_operation operation, pk_ref value, pk_ref count);
pk_ref pk_as_condition(pk_exporter *e, pk_typed value);
pk_typed pk_cast(pk_exporter *e, pk_typed value, pk_static_type type);

/* calls.c */
pk_typed pk_call_expression(pk_exporter *e, zend_ast *ast);
/* NULL unless it is a call of this function of PHP's. */
zend_ast_list *pk_arguments_of(pk_exporter *e, zend_ast *ast, const char *function);
/* Of a function of the prelude in export.c, which takes two values or one. */
pk_typed pk_call_built_in(pk_exporter *e, const char *name, pk_ref first, pk_ref second);

/* functions.c. Each refuses what it does not know. */
pk_typed pk_php_function(pk_exporter *e, const zend_string *name, zend_ast_list *arguments);
pk_typed pk_uint64_method(pk_exporter *e, const zend_string *name, zend_ast_list *arguments);

/* strings.c */
pk_ref pk_make_span(pk_exporter *e, pk_ref start, pk_ref count);
pk_ref pk_span_start(pk_exporter *e, pk_ref span);
pk_ref pk_span_count(pk_exporter *e, pk_ref span);
pk_ref pk_span_of(pk_exporter *e, pk_typed string);
pk_ref pk_length_of(pk_exporter *e, pk_typed string);
pk_ref pk_first_byte(pk_exporter *e, pk_typed string);
pk_typed pk_string_byte(pk_exporter *e, pk_typed string, pk_ref offset);
void pk_set_string_byte(pk_exporter *e, pk_variable *variable, pk_ref offset, pk_typed byte);
bool pk_is_concatenation(const zend_ast *ast);
/* Returns the joined parts, which it appends to `target` unless that is NULL. */
pk_typed pk_join_parts(pk_exporter *e, pk_variable *target, zend_ast *ast, bool starts_with_target);
pk_ref pk_repeat(pk_exporter *e, pk_ref span, pk_ref times);
/* `order` is EQUAL, LESS or AT_MOST. Only the first can be exact. Otherwise numeric strings are an error. */
pk_ref pk_order_strings(pk_exporter *e, pk_ir_operation order, bool is_exact, pk_typed left, pk_typed right);

/* unpack.c */
pk_typed pk_unpack(pk_exporter *e, zend_ast_list *arguments, zend_ast *key);

/* arrays.c. Counting and reading take a list too. */
pk_typed pk_new_array(pk_exporter *e, pk_static_type type, pk_ref count);
pk_ref pk_count_elements(pk_exporter *e, pk_typed array);
pk_typed pk_read_element(pk_exporter *e, pk_typed array, pk_ref index);
/* An index of 0 appends. */
void pk_write_element(pk_exporter *e, pk_typed array, pk_ref index, pk_typed value);
pk_ir_operation pk_load_of(pk_type type);

#endif
