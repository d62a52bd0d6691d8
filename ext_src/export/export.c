#include "export/export.h"

#include "engine/stack.h"
#include "export/exporter.h"
#include "core/access.h"

/* What is simpler to write in the subset itself. Only the functions that a module needs go into it. */
static const char prelude[] =
    "<?php\n"
    "function compare(string $a, string $b): int {\n"
    "    for ($i = 0, $n = min(strlen($a), strlen($b)); $i < $n; $i++) {\n"
    "        if ($a[$i] !== $b[$i]) return ord($a[$i]) - ord($b[$i]);\n"
    "    }\n"
    "    return strlen($a) <=> strlen($b);\n"
    "}\n"
    "function skip(string $s, int $i, string $bytes): int {\n"
    "    for ($j = 0; $i < strlen($s) && $j < strlen($bytes); $j++) {\n"
    "        if ($s[$i] === $bytes[$j]) { $i++; $j = -1; }\n"
    "    }\n"
    "    return $i;\n"
    "}\n"
    "function pass(string $s, int $i, string $bytes): int {\n"
    "    return min(skip($s, $i, $bytes), $i + 1);\n"
    "}\n"
    "function numeric(string $s): bool {\n"
    "    $start = pass($s, skip($s, 0, \" \\t\\n\\r\\v\\f\"), '+-');\n"
    "    $point = skip($s, $start, '0123456789');\n"
    "    $end = skip($s, $fraction = pass($s, $point, '.'), '0123456789');\n"
    "    if ($point === $start && $end === $fraction) return false;\n"
    "    if (pass($s, $end, 'eE') > $end) {\n"
    "        $end = skip($s, $exponent = pass($s, $end + 1, '+-'), '0123456789');\n"
    "        if ($end === $exponent) return false;\n"
    "    }\n"
    "    return skip($s, $end, \" \\t\\n\\r\\v\\f\") === strlen($s);\n"
    "}\n"
    "function ambiguous(string $a, string $b): bool {\n"
    "    return strlen($a) + strlen($b) > 2 && $a !== $b && numeric($a) && numeric($b);\n"
    "}\n"
    "function decimal(int $n): string {\n"
    "    $digits = '';\n"
    "    for ($rest = $n; $rest !== 0 || $digits === ''; $rest = intdiv($rest, 10)) {\n"
    "        $digits = chr(48 + abs($rest % 10)) . $digits;\n"
    "    }\n"
    "    return $n < 0 ? \"-$digits\" : $digits;\n"
    "}\n";

static const pk_ir_limits limits = {
    .instructions = 500000, .memory = (size_t)1 << 30, .has_long_calls = true};

void pk_refuse(pk_exporter *e, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(e->refusal, sizeof(e->refusal), format, arguments);
    va_end(arguments);
    pk_ir_fail(&e->ir, e->refusal);
}

const zval *pk_keep(pk_exporter *e, zval *value)
{
    zend_hash_next_index_insert_new(&e->kept, value);
    zval *copy = pk_ir_allocate(&e->ir, 1, sizeof(zval));
    ZVAL_COPY_VALUE(copy, value);
    return copy;
}

static void describe_function(pk_exporter *e, const pk_declaration *function, zval *description)
{
    const zend_ast_decl *declaration = (const zend_ast_decl *)function->ast;
    const zend_ast_list *parameters = zend_ast_get_list(declaration->child[0]);
    zval list;
    array_init(&list);
    add_assoc_str(description, "name", zend_string_copy(declaration->name));
    add_assoc_string(description, "result", pk_static_type_name(function->result));
    add_assoc_zval(description, "parameters", &list);
    for (uint32_t i = 0; i < parameters->children; i++) {
        zend_ast **parts = parameters->child[i]->child;
        zval given = *(parts[2] ? pk_evaluate(e, function, parts[2]) : &EG(uninitialized_zval));
        zval parameter;
        array_init(&parameter);
        Z_TRY_ADDREF(given);
        pk_static_type type = function->parameters[i];
        add_assoc_str(&parameter, "name", zend_string_copy(zend_ast_get_str(parts[1])));
        add_assoc_string(&parameter, "type", pk_static_type_name(type));
        add_assoc_zval(&parameter, "default", &given);
        add_assoc_bool(&parameter, "changes",
                       type >= PK_IS_ARRAY && function->written_types >> (type - PK_IS_ARRAY) & 1);
        add_next_index_zval(&list, &parameter);
    }
}

/* Most checks have been optimised away. */
static void list_errors(pk_exporter *e, HashTable *errors)
{
    const pk_ir *ir = &e->ir;
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        PK_IR_EACH (ir, ir->order[rank], ref) {
            pk_ref exit =
                pk_ir_has(ir, ref, PK_IR_EXITS) ? pk_ir_operand(ir, ref, pk_ir_at(ir, ref)->count - 1) : 0;
            zend_ulong number = (zend_ulong)pk_ir_at(ir, exit)->immediate;
            zval *error =
                number != 0 ? zend_hash_index_add(errors, number, zend_hash_index_find(&e->exits, number - 1))
                            : NULL;
            if (error) {
                Z_ADDREF_P(error);
            }
        }
    }
}

static HashTable *add_array(zval *parent, const char *key)
{
    zval array;
    array_init(&array);
    add_assoc_zval(parent, key, &array);
    return Z_ARR(array);
}

static void assemble(pk_exporter *e, uint32_t routine)
{
    pk_wasm_assemble_function(&e->ir, &e->assembly, routine, ZEND_DEBUG);
}

static void build(pk_exporter *e, zend_ast *file, zend_ast *built_ins, zval *result)
{
    pk_wasm_put_bytes(&e->assembly.data, (const uint8_t[PK_FIRST_CONSTANT_ADDRESS]){0},
                      PK_FIRST_CONSTANT_ADDRESS);
    pk_find_declarations(e, file, built_ins);
    HashTable *errors = add_array(result, "errors");
    /* Translating a function adds those that it calls. */
    for (uint32_t routine = PK_RESET_ROUTINE + 1; routine < e->assembly.routine_count; routine++) {
        pk_translate_function(e, e->callees[routine]);
        assemble(e, routine);
        list_errors(e, errors);
    }
    pk_store_bits(8, PK_LITTLE, e->assembly.data.bytes + PK_ARENA_TOP_ADDRESS, e->assembly.data.size);
    for (uint32_t routine = 0; routine <= PK_RESET_ROUTINE; routine++) {
        pk_build_arena_routine(e, routine);
        assemble(e, routine);
    }
    HashTable *functions = add_array(result, "functions");
    for (uint32_t routine = PK_RESET_ROUTINE + 1; routine < e->assembly.routine_count; routine++) {
        if (e->callees[routine]->is_exported) {
            zval description;
            array_init(&description);
            describe_function(e, e->callees[routine],
                              zend_hash_next_index_insert_new(functions, &description));
        }
    }
    pk_wasm_output module = pk_wasm_assemble_module(&e->ir, &e->assembly);
    add_assoc_stringl(result, "module", (const char *)module.bytes, module.size);
}

static void export_tree(zend_ast *file, zend_ast *built_ins, zval *result)
{
    pk_exporter *e = ecalloc(1, sizeof(pk_exporter));
    HashTable *tables[] = {&e->functions,   &e->constants, &e->built_ins,       &e->kept,
                           &e->exits,       &e->addresses, &e->variables,       &e->labels,
                           &e->definitions, &e->exported,  &e->made_at_run_time};
    const dtor_func_t destructors[PK_COUNT_OF(tables)] = {pk_free_declaration, pk_free_declaration,
                                                          pk_free_declaration, ZVAL_PTR_DTOR, ZVAL_PTR_DTOR};
    for (size_t i = 0; i < PK_COUNT_OF(tables); i++) {
        zend_hash_init(tables[i], 0, NULL, destructors[i], false);
    }
    pk_ir_start(&e->ir);
    e->ir.limits = limits;
    e->ir.stack_floor = pk_stack_floor();
    e->assembly.data.ir = &e->ir;
    array_init(result);
    if (setjmp(e->ir.on_failure) == 0) {
        build(e, file, built_ins, result);
    } else {
        zend_hash_clean(Z_ARR_P(result));
        add_assoc_long(result, "line", e->line);
        add_assoc_str(result, "refusal",
                      zend_strpprintf(
                          0,
                          e->ir.failure == e->refusal ? "%s" : "this cannot be exported, as %s: split it up",
                          e->ir.failure));
    }
    for (size_t i = 0; i < PK_COUNT_OF(tables); i++) {
        zend_hash_destroy(tables[i]);
    }
    pk_names_destroy(&e->names);
    pk_ir_free(&e->ir);
    efree(e);
}

/* Gives `module`, `functions` and `errors`; or `refusal` and `line`. It throws a ParseError as PHP does. */
static ZEND_FUNCTION(export_wasm)
{
    zend_string *sources[2];
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_STR(sources[0])
    ZEND_PARSE_PARAMETERS_END();

    sources[1] = zend_string_init(ZEND_STRL(prelude), false);
    zend_arena *arenas[2] = {0};
    zend_ast *trees[2] = {0};
    for (size_t i = 0; i < 2 && !EG(exception); i++) {
        trees[i] = zend_compile_string_to_ast(sources[i], &arenas[i], ZSTR_EMPTY_ALLOC());
    }
    if (!EG(exception)) {
        export_tree(trees[0], trees[1], return_value);
    }
    /* A parse that fails has freed its arena. */
    for (size_t i = 0; i < 2 && trees[i]; i++) {
        zend_ast_destroy(trees[i]);
        zend_arena_destroy(arenas[i]);
    }
    zend_string_release(sources[1]);
}

// clang-format off
ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_export_wasm, 0, 1, IS_ARRAY, 0)
    ZEND_ARG_TYPE_INFO(0, source, IS_STRING, 0)
ZEND_END_ARG_INFO()

static const zend_function_entry functions[] = {
    PK_FUNCTION_ENTRY(PK_INTERNAL("export_wasm"), ZEND_FN(export_wasm), arginfo_export_wasm, NULL)
    ZEND_FE_END
};
// clang-format on

void pk_register_export(int module_type)
{
    zend_register_functions(NULL, functions, NULL, module_type);
}
