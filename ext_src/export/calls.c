/* Calls of the file's own functions, and which others a name means. */
#include "export/exporter.h"

/* A function cannot reach an array that it is not given, and changes only strings that it has made. */
static int64_t regions_written_by(const pk_declaration *function, uint32_t parameter_count)
{
    bool has_array = function->result >= PK_IS_ARRAY;
    for (uint32_t i = 0; i < parameter_count; i++) {
        has_array |= function->parameters[i] >= PK_IS_ARRAY;
    }
    return has_array ? (int64_t)PK_IR_ALL_REGIONS : 1 << PK_IN_STRINGS | 1 << PK_IN_ARENA_TOP;
}

/* `operands` has a free place before the arguments. */
static pk_typed call_function(pk_exporter *e, pk_declaration *function, pk_ref *operands)
{
    pk_ir *ir = &e->ir;
    operands[0] = pk_int(e, function->routine);
    uint32_t count = 1 + e->assembly.routines[function->routine].signature.parameter_count;
    pk_ref call =
        pk_ir_new(ir, function->result == PK_IS_FLOAT ? PK_IR_FLOAT_CALL : PK_IR_CALL, count, operands);
    pk_ir_at(ir, call)->immediate = regions_written_by(function, count - 1);
    pk_ir_insert(ir, call);
    if (function->result == PK_IS_NEVER) {
        pk_take_exit(e, pk_error(e, 0, "A function has returned that never does"));
    }
    return (pk_typed){function->result, call, 0};
}

pk_typed pk_call_built_in(pk_exporter *e, const char *name, pk_ref first, pk_ref second)
{
    pk_declaration *function = zend_hash_str_find_ptr(&e->built_ins, name, strlen(name));
    pk_need_function(e, function);
    return call_function(e, function, (pk_ref[]){0, first, second});
}

static pk_typed call_own(pk_exporter *e, pk_declaration *function, zend_ast_list *arguments)
{
    pk_need_function(e, function);
    const zend_ast_decl *declaration = (const zend_ast_decl *)function->ast;
    const zend_ast_list *parameters = zend_ast_get_list(declaration->child[0]);
    pk_ref *operands = pk_ir_allocate(&e->ir, parameters->children + 1, sizeof(pk_ref));
    pk_typed *values = pk_ir_allocate(&e->ir, arguments->children, sizeof(pk_typed));
    pk_operands(e, arguments->child, arguments->children, function->result != PK_IS_STRING, values);
    for (uint32_t i = 0; i < MAX(parameters->children, arguments->children); i++) {
        if (i >= parameters->children || (i >= arguments->children && !parameters->child[i]->child[2])) {
            pk_refuse(e, "%.100s() has %u parameters: pass that many arguments", ZSTR_VAL(declaration->name),
                      parameters->children);
        }
        pk_typed value = i < arguments->children
                             ? values[i]
                             : pk_typed_constant(e, pk_evaluate(e, function, parameters->child[i]->child[2]));
        operands[i + 1] = pk_expect(e, value, function->parameters[i]);
        e->function->written_types |= value.type >= PK_IS_ARRAY ? 1U << (value.type - PK_IS_ARRAY) : 0;
    }
    return call_function(e, function, operands);
}

static zend_ast_list *plain_arguments(pk_exporter *e, zend_ast *call)
{
    zend_ast_list *arguments = pk_ast_plain_arguments(call);
    if (!arguments || !pk_ast_literal(call->child[call->kind == ZEND_AST_STATIC_CALL], IS_STRING)) {
        pk_refuse(
            e, "this call cannot be exported: name the function itself, and pass its arguments by position");
    }
    return arguments;
}

zend_ast_list *pk_arguments_of(pk_exporter *e, zend_ast *ast, const char *function)
{
    bool is_wanted = ast->kind == ZEND_AST_CALL &&
                     pk_callee_is(pk_names_resolve(&e->function->names, ast), function) &&
                     !pk_find_declared(e, e->function, ast->child[0], ZEND_SYMBOL_FUNCTION);
    return is_wanted ? plain_arguments(e, ast) : NULL;
}

pk_typed pk_call_expression(pk_exporter *e, zend_ast *ast)
{
    const pk_names *names = &e->function->names;
    zend_ast_list *arguments = plain_arguments(e, ast);
    if (ast->kind == ZEND_AST_NEW) {
        pk_static_type type = pk_array_type_named(e, names, ast->child[0]);
        if (arguments->children > 1) {
            pk_refuse(e, "a typed array is made from its count alone: pass one argument");
        }
        return pk_new_array(e, type,
                            arguments->children == 0
                                ? pk_int(e, 0)
                                : pk_expect(e, pk_expression(e, arguments->child[0]), PK_IS_INT));
    }
    if (ast->kind == ZEND_AST_STATIC_CALL) {
        if (!pk_names_class_is(names, ast->child[0], "Packed\\Uint64")) {
            pk_refuse(e, "only the static methods of Packed\\Uint64 can be exported: use a function of this "
                         "file, or new and a loop");
        }
        return pk_uint64_method(e, zend_ast_get_str(ast->child[1]), arguments);
    }
    pk_declaration *own = pk_find_declared(e, e->function, ast->child[0], ZEND_SYMBOL_FUNCTION);
    const zend_function *built_in = pk_names_resolve(names, ast).function;
    if (!own && !built_in) {
        pk_refuse(e, "%.100s() is not in this file: move it here", ZSTR_VAL(zend_ast_get_str(ast->child[0])));
    }
    return own ? call_own(e, own, arguments) : pk_php_function(e, built_in->common.function_name, arguments);
}
