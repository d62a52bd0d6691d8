/* The functions and constants at the top of a file, and their types. */
#include "export/exporter.h"

#include "compile/enter/syntax_marks.h"
#include "core/utf8.h"
#include "views/factory.h"

/* Which child of a function's declaration they are. */
enum {
    PARAMETERS,
    RESULT = 3,
};

const char *pk_static_type_name(pk_static_type type)
{
    static const char *const names[] = {"void",  "never",  "int|float", "bool",       "int",
                                        "float", "string", "list<int>", "list<float>"};
    return type < PK_IS_ARRAY
               ? names[type]
               : ZSTR_VAL(pk_typed_array_classes[type - PK_IS_ARRAY]->name) + strlen("Packed\\");
}

pk_static_type pk_array_type_named(pk_exporter *e, const pk_names *names, zend_ast *name)
{
    for (pk_type type = 0; type < PK_TYPE_COUNT; type++) {
        if (!pk_names_class_is(names, name, ZSTR_VAL(pk_typed_array_classes[type]->name))) {
            continue;
        }
        if (pk_types[type].width == 3 || type == PK_FLOAT16) {
            pk_refuse(e, "JavaScript has no %s: use one of 32 bits", pk_static_type_name(PK_IS_ARRAY + type));
        }
        return PK_IS_ARRAY + type;
    }
    pk_refuse(e, "this type cannot be exported: use int, float, bool, string or a typed array such as "
                 "Packed\\Int32Array");
}

static pk_static_type type_declared(pk_exporter *e, const pk_declaration *function, zend_ast *type,
                                    bool is_result)
{
    if (!type) {
        pk_refuse(e, "%s has no type: declare one", is_result ? "the result" : "a parameter");
    }
    const zval *name = pk_ast_literal(type, IS_STRING);
    if (type->attr & ZEND_TYPE_NULLABLE) {
        pk_refuse(e, "null cannot be exported: use a type without \"?\", and a value such as -1");
    }
    for (pk_static_type known = is_result ? PK_IS_VOID : PK_IS_BOOL; name && known <= PK_IS_STRING; known++) {
        if (type->attr == ZEND_NAME_NOT_FQ && strcasecmp(Z_STRVAL_P(name), pk_static_type_name(known)) == 0) {
            return known;
        }
    }
    return pk_array_type_named(e, &function->names, type);
}

static uint8_t wasm_type_of(pk_static_type type)
{
    return type == PK_IS_FLOAT                         ? PK_WASM_F64
           : type == PK_IS_BOOL || type >= PK_IS_ARRAY ? PK_WASM_I32
                                                       : PK_WASM_I64;
}

static pk_wasm_routine *add_routine(pk_exporter *e, pk_declaration *function)
{
    pk_wasm_assembly *assembly = &e->assembly;
    if (assembly->routine_count == PK_WASM_MAX_ITEMS - 2) {
        pk_refuse(e, "there are too many functions: split the file up");
    }
    e->callees = pk_ir_grow(&e->ir, e->callees, assembly->routine_count, sizeof(pk_declaration *));
    e->callees[assembly->routine_count] = function;
    assembly->routines =
        pk_ir_grow(&e->ir, assembly->routines, assembly->routine_count, sizeof(pk_wasm_routine));
    return &assembly->routines[assembly->routine_count++];
}

static pk_static_type type_of_parameter(pk_exporter *e, const pk_declaration *function, zend_ast *parameter)
{
    e->line = zend_ast_get_lineno(parameter);
    if (parameter->attr != 0) {
        pk_refuse(e, "a parameter with & or ... cannot be exported: pass a typed array, whose changes the "
                     "caller sees");
    }
    pk_static_type type = type_declared(e, function, parameter->child[0], false);
    const zval *given = parameter->child[2] ? pk_evaluate(e, function, parameter->child[2]) : NULL;
    uint8_t kind = !given ? IS_UNDEF : Z_TYPE_P(given) == IS_FALSE ? IS_TRUE : Z_TYPE_P(given);
    bool suits = (kind == IS_LONG && (type == PK_IS_INT || type == PK_IS_FLOAT)) ||
                 (kind == IS_DOUBLE && type == PK_IS_FLOAT) || (kind == IS_TRUE && type == PK_IS_BOOL) ||
                 (kind == IS_STRING && type == PK_IS_STRING);
    if (parameter->child[2] && !suits) {
        pk_refuse(e, "this default cannot be exported: write a constant of the parameter's type");
    }
    return type;
}

void pk_need_function(pk_exporter *e, pk_declaration *function)
{
    if (function->routine != 0) {
        return;
    }
    const zend_ast_decl *declaration = (const zend_ast_decl *)function->ast;
    const zend_ast_list *parameters = zend_ast_get_list(declaration->child[PARAMETERS]);
    uint32_t count = parameters->children;
    uint32_t line = e->line;
    e->line = declaration->start_lineno;
    if ((declaration->flags & ZEND_ACC_RETURN_REFERENCE) || count > PK_WASM_MAX_VALUES) {
        pk_refuse(e, "a function must return a value, not a reference, and take up to %d parameters",
                  PK_WASM_MAX_VALUES);
    }
    uint8_t *types = pk_ir_allocate(&e->ir, count + 1, 1);
    function->result = type_declared(e, function, declaration->child[RESULT], true);
    types[count] = wasm_type_of(function->result);
    function->parameters = pk_ir_allocate(&e->ir, count, sizeof(pk_static_type));
    for (uint32_t i = 0; i < count; i++) {
        function->parameters[i] = type_of_parameter(e, function, parameters->child[i]);
        types[i] = wasm_type_of(function->parameters[i]);
    }
    function->routine = e->assembly.routine_count;
    *add_routine(e, function) =
        (pk_wasm_routine){.name = {ZSTR_VAL(declaration->name),
                                   function->is_exported ? (uint32_t)ZSTR_LEN(declaration->name) : 0},
                          .signature = {types, types + count, count, function->result > PK_IS_NEVER}};
    e->line = line;
}

/* With its last backslash. */
static size_t namespace_length(const zend_string *name)
{
    const char *separator = zend_memrchr(ZSTR_VAL(name), '\\', ZSTR_LEN(name));
    return separator ? (size_t)(separator + 1 - ZSTR_VAL(name)) : 0;
}

static zend_string *bare_name(pk_exporter *e, const zend_string *name, uint32_t symbol)
{
    zval bare;
    ZVAL_STR(&bare, zend_strpprintf(0, "%s%s", ZSTR_VAL(name) + namespace_length(name),
                                    symbol == ZEND_SYMBOL_FUNCTION ? "()" : ""));
    zend_str_tolower(Z_STRVAL(bare), Z_STRLEN(bare));
    return Z_STR_P(pk_keep(e, &bare));
}

/* Takes over the name. Only a constant's own name keeps its case. */
static zend_string *key_of(pk_exporter *e, zend_string *name, uint32_t symbol)
{
    zval key;
    ZVAL_STRINGL(&key, ZSTR_VAL(name), ZSTR_LEN(name));
    zend_str_tolower(Z_STRVAL(key), symbol == ZEND_SYMBOL_FUNCTION ? ZSTR_LEN(name) : namespace_length(name));
    zend_string_release(name);
    return Z_STR_P(pk_keep(e, &key));
}

pk_declaration *pk_find_declared(pk_exporter *e, const pk_declaration *user, zend_ast *name, uint32_t symbol)
{
    const HashTable *table = symbol == ZEND_SYMBOL_CONST ? &e->constants
                             : user->is_built_in         ? &e->built_ins
                                                         : &e->functions;
    zend_string *key = key_of(e, pk_names_qualify(&user->names, name, symbol), symbol);
    if (!user->is_built_in && zend_hash_exists(&e->made_at_run_time, bare_name(e, key, symbol))) {
        pk_refuse(e, "%.100s is made when the file runs: declare it once at the top, with function or const",
                  ZSTR_VAL(zend_ast_get_str(name)));
    }
    pk_declaration *found = zend_hash_find_ptr(table, key);
    zend_string *global = found ? NULL : pk_names_global(&user->names, name, symbol);
    return global ? zend_hash_find_ptr(table, key_of(e, zend_string_copy(global), symbol)) : found;
}

void pk_free_declaration(zval *entry)
{
    pk_names_destroy(&((pk_declaration *)Z_PTR_P(entry))->names);
}

static pk_declaration *declare(pk_exporter *e, HashTable *table, const pk_names *names, zend_ast *ast,
                               zend_string *name)
{
    pk_declaration *declaration = pk_ir_allocate(&e->ir, 1, sizeof(pk_declaration));
    uint32_t symbol = table == &e->constants ? ZEND_SYMBOL_CONST : ZEND_SYMBOL_FUNCTION;
    if (!zend_hash_add_ptr(table, key_of(e, pk_names_in_namespace(names, name), symbol), declaration)) {
        pk_refuse(e, "%.100s is declared twice: rename one", ZSTR_VAL(name));
    }
    *declaration = (pk_declaration){.ast = ast,
                                    .names = pk_names_copy(names),
                                    .number = e->declaration_count++,
                                    .is_built_in = table == &e->built_ins};
    return declaration;
}

static void note_what_it_makes(pk_exporter *e, zend_ast *ast)
{
    bool defines = ast->kind == ZEND_AST_CALL && pk_callee_is(pk_names_resolve(&e->names, ast), "define");
    const zend_ast_list *arguments = defines ? pk_ast_plain_arguments(ast) : NULL;
    const zval *name =
        arguments && arguments->children > 0 ? pk_ast_literal(arguments->child[0], IS_STRING) : NULL;
    if (name) {
        zend_hash_add_empty_element(&e->made_at_run_time, bare_name(e, Z_STR_P(name), ZEND_SYMBOL_CONST));
    } else if (ast->kind == ZEND_AST_FUNC_DECL) {
        zend_hash_add_empty_element(&e->made_at_run_time,
                                    bare_name(e, ((zend_ast_decl *)ast)->name, ZEND_SYMBOL_FUNCTION));
    }
}

static void scan_other_code(pk_exporter *e, zend_ast *ast)
{
    uint32_t count = 0;
    zend_ast **children = NULL;
    if (!ast) {
        return;
    }
    pk_ir_check_stack(&e->ir);
    note_what_it_makes(e, ast);
    if (pk_ast_is_declaration(ast)) {
        children = ((zend_ast_decl *)ast)->child;
        count = PK_COUNT_OF(((zend_ast_decl *)ast)->child);
        if (pk_has_compile_mark(&e->names, (zend_ast_decl *)ast)) {
            e->line = ((zend_ast_decl *)ast)->start_lineno;
            pk_refuse(e, "only a function at the top of the file can be exported: move this code into one, "
                         "or to another file");
        }
    } else {
        children = pk_ast_children(ast, &count);
    }
    for (uint32_t i = 0; i < count; i++) {
        scan_other_code(e, children[i]);
    }
}

static void mark_as_exported(pk_exporter *e, pk_declaration *function, zend_string *name)
{
    /* JavaScript takes a module that exports `then` for a promise. */
    if (!pk_utf8_is_valid((const uint8_t *)ZSTR_VAL(name), ZSTR_LEN(name)) ||
        zend_string_equals_literal(name, "then")) {
        pk_refuse(e, "JavaScript cannot import a function of this name: rename it");
    }
    if (!zend_hash_add_empty_element(&e->exported, name)) {
        pk_refuse(e, "two namespaces export a function %.100s(): rename one", ZSTR_VAL(name));
    }
    function->is_exported = true;
}

static void scan(pk_exporter *e, zend_ast *ast, HashTable *functions)
{
    uint32_t count;
    zend_ast **children = pk_ast_children(ast, &count);
    pk_ir_check_stack(&e->ir);
    switch (ast->kind) {
        case ZEND_AST_NAMESPACE:
            pk_names_enter_namespace(&e->names, ast->child[0]);
            children++;
            count = 1;
            break;
        case ZEND_AST_USE:
        case ZEND_AST_GROUP_USE:
            pk_names_import(&e->names, ast);
            return;
        case ZEND_AST_CONST_ELEM:
            e->line = zend_ast_get_lineno(ast);
            declare(e, &e->constants, &e->names, ast->child[1], zend_ast_get_str(ast->child[0]));
            return;
        case ZEND_AST_FUNC_DECL: {
            zend_ast_decl *declaration = (zend_ast_decl *)ast;
            e->line = declaration->start_lineno;
            pk_declaration *function = declare(e, functions, &e->names, ast, declaration->name);
            if (pk_has_compile_mark(&e->names, declaration)) {
                mark_as_exported(e, function, declaration->name);
            }
            scan_other_code(e, declaration->child[2]);
            return;
        }
        case ZEND_AST_CONST_DECL:
        case ZEND_AST_STMT_LIST:
            break;
        default:
            scan_other_code(e, ast);
            return;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (children[i]) {
            scan(e, children[i], functions);
        }
    }
}

void pk_find_declarations(pk_exporter *e, zend_ast *file, zend_ast *prelude)
{
    static const uint8_t size = PK_WASM_I64;
    static const uint8_t address = PK_WASM_I32;
    *add_routine(e, NULL) =
        (pk_wasm_routine){.name = {ZEND_STRL("packed.allocate")}, .signature = {&size, &address, 1, 1}};
    *add_routine(e, NULL) = (pk_wasm_routine){.name = {ZEND_STRL("packed.reset")}};
    e->names.follows_classes = true;
    scan(e, prelude, &e->built_ins);
    scan(e, file, &e->functions);
    pk_declaration *function;
    ZEND_HASH_FOREACH_PTR (&e->functions, function) {
        if (function->is_exported) {
            pk_need_function(e, function);
        }
    }
    ZEND_HASH_FOREACH_END();
    if (e->assembly.routine_count == PK_RESET_ROUTINE + 1) {
        e->line = 0;
        pk_refuse(e, "it has nothing to export: put #[Packed\\Compile] on a function");
    }
}
