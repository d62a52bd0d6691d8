/* `=`, updates such as `+=`, and steps such as `++`. */
#include "export/exporter.h"

static _Noreturn void refuse_target(pk_exporter *e)
{
    pk_refuse(e, "this cannot be assigned in a module: assign to a plain variable, an element of a typed "
                 "array or a byte of a string");
}

/* The container and the index of an element, and then the value if there is one. */
static pk_ref locate_element(pk_exporter *e, zend_ast *target, zend_ast *value, pk_typed operands[3])
{
    if (target->kind != ZEND_AST_DIM) {
        refuse_target(e);
    }
    bool appends = !target->child[1];
    zend_ast *asts[] = {target->child[0], appends ? value : target->child[1], value};
    pk_operands(e, asts, 1 + !appends + (value != NULL), true, operands);
    operands[2] = operands[appends ? 1 : 2];
    return appends ? 0 : pk_expect(e, operands[1], PK_IS_INT);
}

static void write_element(pk_exporter *e, zend_ast *target, pk_typed container, pk_ref index, pk_typed value)
{
    pk_variable *variable = pk_variable_of(e, target->child[0]);
    if (container.type != PK_IS_STRING) {
        pk_write_element(e, container, index, value);
    } else if (variable && index != 0) {
        pk_set_string_byte(e, variable, index, value);
    } else {
        refuse_target(e);
    }
}

void pk_assign(pk_exporter *e, zend_ast *target, pk_typed value)
{
    if (pk_ast_variable_name(target)) {
        pk_assign_variable(e, pk_ast_variable_name(target), value);
        return;
    }
    pk_typed operands[3] = {0};
    pk_ref index = locate_element(e, target, NULL, operands);
    write_element(e, target, operands[0], index, value);
}

static zend_ast *plain_element(pk_exporter *e, const zend_ast *list, uint32_t index, uint32_t count)
{
    const zend_ast_list *elements = list->kind == ZEND_AST_ARRAY ? zend_ast_get_list((zend_ast *)list) : NULL;
    zend_ast *element = elements && elements->children == count ? elements->child[index] : NULL;
    if (!element || element->kind != ZEND_AST_ARRAY_ELEM || element->child[1] || element->attr) {
        pk_refuse(
            e,
            "only the form [$a, $b] = [$b, $a] can be exported: for unpack(), write unpack('N', $bytes)[1]");
    }
    return element->child[0];
}

static void destructure(pk_exporter *e, zend_ast *targets, zend_ast *sources)
{
    uint32_t count = zend_ast_get_list(targets)->children;
    pk_typed *values = pk_ir_allocate(&e->ir, count, sizeof(pk_typed));
    for (uint32_t i = 0; i < count; i++) {
        values[i] = pk_expression(e, plain_element(e, sources, i, count));
    }
    for (uint32_t i = 0; i < count; i++) {
        pk_assign(e, plain_element(e, targets, i, count), values[i]);
    }
}

/* `$s = $s . $more` appends, as `.=` does. */
static bool extends(zend_ast *target, zend_ast *value)
{
    zend_ast *first = value;
    while (first->kind == ZEND_AST_BINARY_OP && first->attr == ZEND_CONCAT) {
        first = first->child[0];
    }
    const zend_string *name = first != value ? pk_ast_variable_name(first) : NULL;
    return name && pk_ast_variable_name(target) && zend_string_equals(name, pk_ast_variable_name(target));
}

static pk_typed append(pk_exporter *e, zend_ast *ast, bool is_discarded)
{
    pk_variable *variable = pk_variable_of(e, ast->child[0]);
    if (!variable || variable->type != PK_IS_STRING) {
        pk_refuse(e, "only a variable that holds a string can be appended to: start it as ''");
    }
    pk_join_parts(e, variable, ast->child[1], ast->kind == ZEND_AST_ASSIGN);
    return is_discarded ? (pk_typed){PK_IS_VOID, 0, 0} : pk_read_variable(e, variable);
}

static pk_typed update(pk_exporter *e, zend_ast *ast)
{
    zend_ast *target = ast->child[0];
    zend_ast *source = ast->kind == ZEND_AST_ASSIGN_OP ? ast->child[1] : NULL;
    uint32_t opcode = source                                                            ? ast->attr
                      : ast->kind == ZEND_AST_PRE_INC || ast->kind == ZEND_AST_POST_INC ? ZEND_ADD
                                                                                        : ZEND_SUB;
    bool is_element = !pk_ast_variable_name(target);
    pk_typed operands[3] = {0};
    pk_ref index = is_element ? locate_element(e, target, source, operands) : 0;
    if (is_element && (index == 0 || operands[0].type < PK_IS_ARRAY)) {
        refuse_target(e);
    }
    if (operands[0].type == PK_IS_ARRAY + PK_UINT64 && opcode != ZEND_SL &&
        (opcode < ZEND_BW_OR || opcode > ZEND_BW_XOR)) {
        pk_refuse(e, "this update of a Uint64Array cannot be exported: write $a[$i] = Uint64::add($a[$i], "
                     "$n), or the like");
    }
    pk_typed operand = !source      ? (pk_typed){PK_IS_INT, pk_int(e, 1), 0}
                       : is_element ? operands[2]
                                    : pk_expression(e, source);
    pk_typed before = is_element ? pk_read_element(e, operands[0], index) : pk_expression(e, target);
    pk_typed after = pk_operate(e, opcode, before, operand);
    if (is_element) {
        pk_write_element(e, operands[0], index, after);
    } else {
        pk_assign(e, target, after);
    }
    return ast->kind == ZEND_AST_POST_INC || ast->kind == ZEND_AST_POST_DEC ? before : after;
}

pk_typed pk_assignment(pk_exporter *e, zend_ast *ast)
{
    zend_ast *target = ast->child[0];
    bool is_discarded = e->discarded == ast;
    if (ast->kind == ZEND_AST_ASSIGN ? extends(target, ast->child[1])
                                     : ast->kind == ZEND_AST_ASSIGN_OP && ast->attr == ZEND_CONCAT) {
        return append(e, ast, is_discarded);
    }
    if (ast->kind != ZEND_AST_ASSIGN) {
        return update(e, ast);
    }
    if (target->kind == ZEND_AST_ARRAY) {
        destructure(e, target, ast->child[1]);
        return (pk_typed){PK_IS_VOID, 0, 0};
    }
    pk_typed operands[3] = {0};
    if (pk_ast_variable_name(target)) {
        operands[2] = pk_expression(e, ast->child[1]);
        pk_assign(e, target, operands[2]);
    } else {
        pk_ref index = locate_element(e, target, ast->child[1], operands);
        /* What was only peeked at must not become the value of the assignment. */
        pk_typed value = operands[2];
        operands[2].byte = value.type == PK_IS_STRING ? pk_first_byte(e, value) : 0;
        write_element(e, target, operands[0], index, value);
    }
    return operands[2];
}
