/* A WebAssembly module that has been decoded and found valid. Names and types point into its bytes. */
#ifndef PK_WASM_MODULE_H
#define PK_WASM_MODULE_H

#include <stdbool.h>

#include "codegen/generate.h"
#include "core/arena.h"
#include "wasm/binary.h"

/* docs/webassembly.md states these. */
#define PK_WASM_MAX_MODULE_SIZE ((size_t)64 << 20)
/* Of types, functions, imports, exports, globals, data segments and element segments, each. */
#define PK_WASM_MAX_ITEMS 200000
#define PK_WASM_MAX_TABLES 100
/* Of one table, and of all element segments together. */
#define PK_WASM_MAX_ELEMENTS 1000000
/* Of the parameters of a type, and of its results. */
#define PK_WASM_MAX_VALUES 256
#define PK_WASM_MAX_BODY_SIZE (1 << 20)
#define PK_WASM_MAX_LOCALS 50000
#define PK_WASM_MAX_NESTING 10000
#define PK_WASM_MAX_OPERANDS 50000
/* Of the values that all blocks, branches and calls pass. */
#define PK_WASM_MAX_PASSED_VALUES 200000000

#define PK_WASM_NONE UINT32_MAX

typedef struct pk_wasm_fault {
    char message[200];
} pk_wasm_fault;

/* UTF-8, with no NUL after it. */
typedef struct pk_wasm_name {
    const char *bytes;
    uint32_t length;
} pk_wasm_name;

/* Each byte is a pk_wasm_type. */
typedef struct pk_wasm_signature {
    const uint8_t *parameters;
    const uint8_t *results;
    uint32_t parameter_count;
    uint32_t result_count;
} pk_wasm_signature;

/* In pages or in elements. */
typedef struct pk_wasm_limits {
    uint32_t least;
    uint32_t most; /* UINT32_MAX unless `has_most` */
    bool has_most;
} pk_wasm_limits;

typedef struct pk_wasm_table_type {
    pk_wasm_type element;
    pk_wasm_limits limits;
} pk_wasm_table_type;

/* A constant expression: GLOBAL_GET or REF_FUNC with an index, or else any opcode with the value's bits. */
typedef struct pk_wasm_constant {
    pk_wasm_opcode opcode;
    uint64_t operand;
} pk_wasm_constant;

typedef struct pk_wasm_global {
    pk_wasm_type type;
    bool is_mutable;
    pk_wasm_constant initial;
} pk_wasm_global;

typedef struct pk_wasm_function {
    const pk_wasm_signature *signature;
    /* Its place among the functions to which there can be references, or PK_WASM_NONE. */
    uint32_t reference;
    uint32_t body_size;
    const uint8_t *body; /* NULL if it is imported */

    /* From the validator. `calls` counts the instructions that call the runtime too. */
    uint32_t local_count;
    uint32_t most_operands;
    uint32_t deepest_nesting;
    bool calls;
    bool loops;

    /* From code.c, once it has been called. */
    pk_code_entry code;
    uint32_t code_size;
    uint32_t frame_size;
    /* Why it can never be compiled, or NULL. */
    const char *failure;
} pk_wasm_function;

/* An import or an export. `index` is among the things of its kind, where the imported ones come first. */
typedef struct pk_wasm_item {
    pk_wasm_name module; /* of an import */
    pk_wasm_name name;
    pk_wasm_kind kind;
    uint32_t index;
} pk_wasm_item;

typedef enum pk_wasm_mode {
    PK_WASM_ACTIVE,
    PK_WASM_PASSIVE,
    PK_WASM_DECLARATIVE,
} pk_wasm_mode;

typedef struct pk_wasm_elements {
    pk_wasm_mode mode;
    pk_wasm_type type;
    uint32_t table;
    uint32_t count;
    pk_wasm_constant offset;
    const pk_wasm_constant *items;
} pk_wasm_elements;

typedef struct pk_wasm_data {
    pk_wasm_mode mode;
    uint32_t size;
    pk_wasm_constant offset;
    const uint8_t *bytes;
} pk_wasm_data;

typedef struct pk_wasm_module {
    pk_arena arena;
    const uint8_t *bytes;
    size_t size;

    pk_wasm_signature *signatures;
    pk_wasm_function *functions;
    pk_wasm_table_type *tables;
    pk_wasm_limits memory;
    pk_wasm_global *globals;
    /* The imported functions are numbered in this order, so `function_imports` can list their items. */
    pk_wasm_item *imports;
    const pk_wasm_item **function_imports;
    pk_wasm_item *exports;
    const pk_wasm_item **exports_by_name;
    pk_wasm_elements *elements;
    pk_wasm_data *data;
    uint32_t signature_count;
    uint32_t import_count;
    uint32_t export_count;
    uint32_t element_count;
    uint32_t data_count;
    /* By kind: all of them, and those that are imported. */
    uint32_t counts[PK_WASM_KIND_COUNT];
    uint32_t imported[PK_WASM_KIND_COUNT];
    uint32_t reference_count;
    uint32_t start; /* or PK_WASM_NONE */

    /* See code.h. */
    pk_code_entry *entries;
    size_t code_size;
} pk_wasm_module;

/* Copies the bytes. Returns NULL with `fault` filled if they are malformed, invalid or not supported. */
pk_wasm_module *pk_wasm_decode(const uint8_t *bytes, size_t size, pk_wasm_fault *fault);

/* With its machine code. No instance of it may be left. */
void pk_wasm_module_free(pk_wasm_module *module);

/* NULL if there is none. */
const pk_wasm_item *pk_wasm_find_export(const pk_wasm_module *module, const char *name, size_t length);

/* Sorts `exports_by_name`, and returns an export whose name comes twice, or NULL. */
const pk_wasm_item *pk_wasm_sort_exports(pk_wasm_module *module);

bool pk_wasm_signatures_are_equal(const pk_wasm_signature *left, const pk_wasm_signature *right);

/* As in the text format: "i32". */
const char *pk_wasm_type_name(pk_wasm_type type);
const char *pk_wasm_kind_name(pk_wasm_kind kind);

#endif
