/* A function's body. */
#include "export/exporter.h"

/* A loop or a switch. */
typedef struct pk_breakable {
    pk_label after;
    pk_label next_round;
    struct pk_breakable *outer;
} pk_breakable;

typedef struct named_label {
    pk_label label;
    bool is_placed;
    const pk_breakable *around;
} named_label;

typedef struct pk_goto {
    const named_label *target;
    const pk_breakable *around;
    uint32_t line;
    struct pk_goto *next;
} pk_goto;

static void statement(pk_exporter *e, zend_ast *ast);

static void discard(pk_exporter *e, zend_ast *expression)
{
    e->discarded = expression;
    pk_expression(e, expression);
}

static const pk_breakable *open_breakable(pk_exporter *e, bool loops)
{
    pk_breakable *opened = pk_ir_allocate(&e->ir, 1, sizeof(pk_breakable));
    opened->after = pk_new_label(e);
    opened->next_round = loops ? pk_new_label(e) : opened->after;
    opened->outer = e->innermost;
    return e->innermost = opened;
}

static pk_label start_block(pk_exporter *e)
{
    pk_label label = pk_new_label(e);
    pk_jump(e, label, label);
    return label;
}

/* Goes on if the condition holds, or if there is none. */
static void leave_unless(pk_exporter *e, zend_ast *condition, pk_label otherwise)
{
    if (condition) {
        pk_label next = pk_new_label(e);
        pk_branch_on(e, condition, next, otherwise);
        e->ir.current = next;
    }
}

static void if_statement(pk_exporter *e, const zend_ast_list *ways)
{
    pk_label end = pk_new_label(e);
    for (uint32_t i = 0; i < ways->children; i++) {
        pk_label next = pk_new_label(e);
        leave_unless(e, ways->child[i]->child[0], next);
        statement(e, ways->child[i]->child[1]);
        pk_jump(e, end, next);
    }
    pk_jump(e, end, end);
}

/* One of the three lists of a `for`. Returns the last expression in place of running it, if that is asked
 * for. */
static zend_ast *run_list(pk_exporter *e, zend_ast *ast, bool keeps_last)
{
    const zend_ast_list *list = ast ? zend_ast_get_list(ast) : NULL;
    for (uint32_t i = 0; list && i + keeps_last < list->children; i++) {
        discard(e, list->child[i]);
    }
    return list ? list->child[list->children - 1] : NULL;
}

static void loop_statement(pk_exporter *e, zend_ast *ast)
{
    bool is_for = ast->kind == ZEND_AST_FOR;
    bool is_do = ast->kind == ZEND_AST_DO_WHILE;
    run_list(e, is_for ? ast->child[0] : NULL, false);
    const pk_breakable *loop = open_breakable(e, true);
    pk_label head = start_block(e);
    leave_unless(e, is_for ? run_list(e, ast->child[1], true) : is_do ? NULL : ast->child[0], loop->after);
    statement(e, ast->child[is_for ? 3 : !is_do]);
    pk_jump(e, loop->next_round, loop->next_round);
    run_list(e, is_for ? ast->child[2] : NULL, false);
    leave_unless(e, is_do ? ast->child[1] : NULL, loop->after);
    pk_jump(e, head, loop->after);
    e->innermost = loop->outer;
}

static void foreach_statement(pk_exporter *e, zend_ast *ast)
{
    pk_typed subject = pk_expression(e, ast->child[0]);
    uint32_t slot = e->slot_count++;
    pk_write_slot(e, slot, pk_int(e, 0));
    const pk_breakable *loop = open_breakable(e, true);
    pk_label head = start_block(e);
    pk_ref index = pk_read_slot(e, slot, PK_IS_INT);
    pk_label done = pk_ir_fork(&e->ir, pk_binary(e, PK_IR_LESS, index, pk_count_elements(e, subject)));
    pk_assign(e, ast->child[1], pk_read_element(e, subject, index));
    if (ast->child[2]) {
        pk_assign(e, ast->child[2], (pk_typed){PK_IS_INT, index, 0});
    }
    statement(e, ast->child[3]);
    pk_jump(e, loop->next_round, loop->next_round);
    pk_write_slot(
        e, slot,
        pk_operate(e, ZEND_ADD, (pk_typed){PK_IS_INT, index, 0}, (pk_typed){PK_IS_INT, pk_int(e, 1), 0}).ref);
    pk_jump(e, head, done);
    pk_jump(e, loop->after, loop->after);
    e->innermost = loop->outer;
}

static void switch_statement(pk_exporter *e, zend_ast *ast)
{
    pk_typed subject = pk_expression(e, ast->child[0]);
    const zend_ast_list *cases = zend_ast_get_list(ast->child[1]);
    pk_label *labels = pk_ir_allocate(&e->ir, cases->children, sizeof(pk_label));
    const pk_breakable *whole = open_breakable(e, false);
    pk_label fallback = whole->after;
    for (uint32_t i = 0; i < cases->children; i++) {
        labels[i] = pk_new_label(e);
        if (cases->child[i]->child[0]) {
            pk_jump(e, labels[i],
                    pk_ir_fork(&e->ir, pk_is_case(e, ZEND_IS_EQUAL, ast->child[0], subject,
                                                  cases->child[i]->child[0])));
        } else if (fallback == whole->after) {
            fallback = labels[i];
        } else {
            pk_refuse(e, "a switch has two defaults: remove one");
        }
    }
    pk_jump(e, fallback, 0);
    for (uint32_t i = 0; i < cases->children; i++) {
        pk_jump(e, labels[i], labels[i]);
        statement(e, cases->child[i]->child[1]);
    }
    pk_jump(e, whole->after, whole->after);
    e->innermost = whole->outer;
}

static void break_statement(pk_exporter *e, zend_ast *ast)
{
    const zval *levels = ast->child[0] ? pk_ast_literal(ast->child[0], IS_LONG) : NULL;
    const pk_breakable *target = !ast->child[0] || (levels && Z_LVAL_P(levels) > 0) ? e->innermost : NULL;
    for (zend_long level = 1; target && levels && level < Z_LVAL_P(levels); level++) {
        target = target->outer;
    }
    if (!target) {
        pk_refuse(e, "there is no such loop to leave: count the levels again");
    }
    pk_jump(e, ast->kind == ZEND_AST_BREAK ? target->after : target->next_round, 0);
}

static void label_or_goto(pk_exporter *e, zend_ast *ast)
{
    zend_string *name = zend_ast_get_str(ast->child[0]);
    named_label *named = zend_hash_find_ptr(&e->labels, name);
    if (!named) {
        named = zend_hash_add_new_ptr(&e->labels, name, pk_ir_allocate(&e->ir, 1, sizeof(named_label)));
        named->label = pk_new_label(e);
    }
    if (ast->kind == ZEND_AST_GOTO) {
        pk_goto *jump = pk_ir_allocate(&e->ir, 1, sizeof(pk_goto));
        *jump = (pk_goto){named, e->innermost, e->line, e->gotos};
        e->gotos = jump;
    } else if (named->is_placed) {
        pk_refuse(e, "the label %.100s stands twice: rename one", ZSTR_VAL(name));
    } else {
        *named = (named_label){named->label, true, e->innermost};
    }
    pk_jump(e, named->label, ast->kind == ZEND_AST_LABEL ? named->label : 0);
}

static void check_gotos(pk_exporter *e)
{
    for (; e->gotos; e->gotos = e->gotos->next) {
        const pk_breakable *around = e->gotos->around;
        while (around && around != e->gotos->target->around) {
            around = around->outer;
        }
        if (!e->gotos->target->is_placed || around != e->gotos->target->around) {
            e->line = e->gotos->line;
            pk_refuse(
                e, "this goto has no label, or leads into a loop or a switch: put its label outside those");
        }
    }
}

static void return_statement(pk_exporter *e, zend_ast *expression)
{
    pk_static_type type = e->function->result;
    if (type == PK_IS_NEVER || (expression != NULL) != (type != PK_IS_VOID)) {
        pk_refuse(e, "this does not return %s, as the function declares: change either",
                  pk_static_type_name(type));
    }
    pk_ref value = expression ? pk_expect(e, pk_expression(e, expression), type) : 0;
    pk_take_exit(e, pk_ir_new(&e->ir, PK_IR_EXIT, value != 0, &value));
}

static void statement(pk_exporter *e, zend_ast *ast)
{
    if (!ast) {
        return;
    }
    pk_ir_check_stack(&e->ir);
    e->line = zend_ast_get_lineno(ast);
    switch (ast->kind) {
        case ZEND_AST_STMT_LIST:
            for (uint32_t i = 0; i < zend_ast_get_list(ast)->children; i++) {
                statement(e, zend_ast_get_list(ast)->child[i]);
            }
            break;
        case ZEND_AST_IF:
            if_statement(e, zend_ast_get_list(ast));
            break;
        case ZEND_AST_WHILE:
        case ZEND_AST_DO_WHILE:
        case ZEND_AST_FOR:
            loop_statement(e, ast);
            break;
        case ZEND_AST_FOREACH:
            foreach_statement(e, ast);
            break;
        case ZEND_AST_SWITCH:
            switch_statement(e, ast);
            break;
        case ZEND_AST_BREAK:
        case ZEND_AST_CONTINUE:
            break_statement(e, ast);
            break;
        case ZEND_AST_LABEL:
        case ZEND_AST_GOTO:
            label_or_goto(e, ast);
            break;
        case ZEND_AST_RETURN:
            return_statement(e, ast->child[0]);
            break;
        default:
            discard(e, ast);
    }
}

static void receive_parameters(pk_exporter *e, const zend_ast_list *parameters)
{
    pk_ref first = e->ir.instruction_count;
    for (uint32_t i = 0; i < parameters->children; i++) {
        pk_ref parameter = pk_unary(e, PK_IR_PARAMETER, 0);
        pk_ir_at(&e->ir, parameter)->immediate = i;
    }
    e->float_zero = pk_real(e, 0);
    for (uint32_t i = 0; i < parameters->children; i++) {
        pk_static_type type = e->function->parameters[i];
        zend_string *name = zend_ast_get_str(parameters->child[i]->child[1]);
        if (zend_hash_exists(&e->variables, name)) {
            pk_refuse(e, "two parameters are named $%.100s: rename one", ZSTR_VAL(name));
        }
        pk_assign_variable(
            e, name,
            (pk_typed){type, type == PK_IS_FLOAT ? pk_unary(e, PK_IR_FROM_BITS, first + i) : first + i, 0});
    }
}

void pk_translate_function(pk_exporter *e, pk_declaration *function)
{
    const zend_ast_decl *declaration = (const zend_ast_decl *)function->ast;
    pk_ir_reset(&e->ir);
    zend_hash_clean(&e->variables);
    zend_hash_clean(&e->labels);
    zend_hash_clean(&e->definitions);
    e->function = function;
    e->line = declaration->start_lineno;
    receive_parameters(e, zend_ast_get_list(declaration->child[0]));
    statement(e, declaration->child[2]);
    e->line = declaration->end_lineno;
    if (function->result == PK_IS_VOID) {
        return_statement(e, NULL);
    } else {
        pk_take_exit(e, pk_error(e, 0, "%s() has ended without a result", ZSTR_VAL(declaration->name)));
    }
    check_gotos(e);
    e->line = declaration->start_lineno;
    pk_complete_phis(e);
}
