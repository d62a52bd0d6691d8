/* Expressions by their kind, and those with ways of their own. */
#include "export/exporter.h"

/* What the ways of `?:` or `match` have given so far. */
typedef struct merge {
    pk_label end;
    uint32_t slot;
    pk_static_type type;
} merge;

pk_ref pk_expect(pk_exporter *e, pk_typed value, pk_static_type type)
{
    if (value.type == type || (value.type == PK_IS_QUOTIENT && type == PK_IS_FLOAT)) {
        return type == PK_IS_STRING ? pk_span_of(e, value) : value.ref;
    }
    if (value.type == PK_IS_INT && type == PK_IS_FLOAT) {
        return pk_unary(e, PK_IR_TO_FLOAT, value.ref);
    }
    if (value.type == PK_IS_NEVER) {
        return type == PK_IS_FLOAT ? e->float_zero : pk_int(e, 0);
    }
    if (value.type == PK_IS_QUOTIENT) {
        pk_refuse(e,
                  "/ on two ints gives either an int or a float: write intdiv($a, $b), or (float) $a / $b");
    }
    const char *advice =
        value.type == PK_IS_STRING ? "take its bytes with ord() or unpack()"
        : value.type == PK_IS_FLOAT
            ? "cast it; but a literal from 2^63 on is a float, so write its halves as $high << 32 | $low"
        : value.type == PK_IS_BOOL || value.type == PK_IS_INT ? "cast it"
                                                              : "pass a value of that type";
    pk_refuse(e, "%s is needed here, not %s: %s", pk_static_type_name(type), pk_static_type_name(value.type),
              advice);
}

static uint32_t assignments_to(pk_exporter *e, zend_ast *ast)
{
    const pk_variable *variable = pk_variable_of(e, ast);
    return variable ? variable->assignments : 0;
}

/* PHP reads a variable when it does the operation, or at once, by rules that differ between its versions. */
static void require_unchanged(pk_exporter *e, zend_ast *ast, uint32_t assignments)
{
    if (assignments_to(e, ast) != assignments) {
        pk_refuse(
            e, "$%.100s is read and changed in one operation, in no defined order: make that two statements",
            ZSTR_VAL(pk_ast_variable_name(ast)));
    }
}

/* The expression whose bytes an operand shares. */
static zend_ast *holder_of(pk_exporter *e, zend_ast *ast)
{
    const zend_ast_list *arguments = pk_arguments_of(e, ast, "substr");
    return arguments && arguments->children > 0 && pk_ast_variable_name(arguments->child[0])
               ? arguments->child[0]
               : ast;
}

static pk_typed peek(pk_exporter *e, zend_ast *ast)
{
    uint32_t outer_line = e->line;
    e->line = zend_ast_get_lineno(ast);
    const pk_variable *variable = pk_variable_of(e, ast);
    e->peeked = holder_of(e, ast) != ast ? pk_ast_plain_arguments(ast) : NULL;
    pk_typed value = variable ? pk_peek_variable(e, variable) : pk_expression(e, ast);
    e->line = outer_line;
    return value;
}

void pk_operands(pk_exporter *e, zend_ast **asts, uint32_t count, bool peeks, pk_typed *values)
{
    uint32_t *assignments = pk_ir_allocate(&e->ir, count, sizeof(uint32_t));
    for (uint32_t i = 0; i < count; i++) {
        values[i] = peeks ? peek(e, asts[i]) : pk_expression(e, asts[i]);
        assignments[i] = assignments_to(e, holder_of(e, asts[i]));
    }
    for (uint32_t i = 0; i < count; i++) {
        require_unchanged(e, holder_of(e, asts[i]), assignments[i]);
    }
}

pk_ref pk_is_case(pk_exporter *e, uint32_t opcode, zend_ast *subject_ast, pk_typed subject, zend_ast *value)
{
    uint32_t assignments = assignments_to(e, subject_ast);
    pk_typed compared = pk_expression(e, value);
    require_unchanged(e, subject_ast, assignments);
    e->line = zend_ast_get_lineno(value);
    return pk_operate(e, opcode, subject, compared).ref;
}

void pk_branch_on(pk_exporter *e, zend_ast *condition, pk_label if_true, pk_label if_false)
{
    pk_ir_check_stack(&e->ir);
    if (condition->kind == ZEND_AST_AND || condition->kind == ZEND_AST_OR) {
        pk_label second = pk_new_label(e);
        bool is_and = condition->kind == ZEND_AST_AND;
        pk_branch_on(e, condition->child[0], is_and ? second : if_true, is_and ? if_false : second);
        e->ir.current = second;
        pk_branch_on(e, condition->child[1], if_true, if_false);
    } else {
        e->line = zend_ast_get_lineno(condition);
        pk_jump(e, if_true, pk_ir_fork(&e->ir, pk_as_condition(e, pk_expression(e, condition))));
        pk_jump(e, if_false, 0);
    }
}

static merge start_merge(pk_exporter *e)
{
    return (merge){pk_new_label(e), e->slot_count++, PK_IS_NEVER};
}

/* Ends one way with its value, and goes on in `next`. */
static void give(pk_exporter *e, merge *ways, pk_typed value, pk_label next)
{
    if (value.type != PK_IS_NEVER && ways->type != PK_IS_NEVER && value.type != ways->type) {
        pk_refuse(e,
                  "one way gives %s and another %s: give them one type, with a cast or by writing 0.0 for 0",
                  pk_static_type_name(ways->type), pk_static_type_name(value.type));
    }
    ways->type = value.type != PK_IS_NEVER ? value.type : ways->type;
    if (value.type > PK_IS_NEVER) {
        pk_write_slot(e, ways->slot, pk_expect(e, value, value.type));
    }
    pk_jump(e, ways->end, next);
}

static pk_typed end_merge(pk_exporter *e, const merge *ways)
{
    e->ir.current = ways->end;
    return (pk_typed){ways->type, ways->type > PK_IS_NEVER ? pk_read_slot(e, ways->slot, ways->type) : 0, 0};
}

/* `?:`, `&&` and `||`. */
static pk_typed choice(pk_exporter *e, zend_ast *ast)
{
    merge ways = start_merge(e);
    bool is_logical = ast->kind != ZEND_AST_CONDITIONAL;
    pk_label otherwise;
    if (!is_logical && !ast->child[1]) {
        pk_typed first = pk_expression(e, ast->child[0]);
        otherwise = pk_ir_fork(&e->ir, pk_as_condition(e, first));
        give(e, &ways, first, otherwise);
    } else {
        pk_label if_true = pk_new_label(e);
        otherwise = pk_new_label(e);
        pk_branch_on(e, is_logical ? ast : ast->child[0], if_true, otherwise);
        e->ir.current = if_true;
        give(e, &ways,
             is_logical ? (pk_typed){PK_IS_BOOL, pk_int(e, true), 0} : pk_expression(e, ast->child[1]),
             otherwise);
    }
    give(e, &ways, is_logical ? (pk_typed){PK_IS_BOOL, pk_int(e, false), 0} : pk_expression(e, ast->child[2]),
         0);
    return end_merge(e, &ways);
}

static pk_typed match_expression(pk_exporter *e, zend_ast *ast)
{
    pk_typed subject = pk_expression(e, ast->child[0]);
    const zend_ast_list *arms = zend_ast_get_list(ast->child[1]);
    pk_label *labels = pk_ir_allocate(&e->ir, arms->children, sizeof(pk_label));
    pk_label fallback = 0;
    for (uint32_t i = 0; i < arms->children; i++) {
        const zend_ast_list *values =
            arms->child[i]->child[0] ? zend_ast_get_list(arms->child[i]->child[0]) : NULL;
        labels[i] = pk_new_label(e);
        if (!values && fallback != 0) {
            pk_refuse(e, "a match has two defaults: remove one");
        }
        fallback = values ? fallback : labels[i];
        for (uint32_t j = 0; values && j < values->children; j++) {
            pk_jump(e, labels[i],
                    pk_ir_fork(&e->ir,
                               pk_is_case(e, ZEND_IS_IDENTICAL, ast->child[0], subject, values->child[j])));
        }
    }
    e->line = zend_ast_get_lineno(ast);
    if (fallback != 0) {
        pk_jump(e, fallback, 0);
    } else {
        bool is_int = subject.type == PK_IS_INT;
        pk_take_exit(e, pk_error(e, is_int ? subject.ref : 0, "Unhandled match case%s", is_int ? " {}" : ""));
    }
    merge ways = start_merge(e);
    for (uint32_t i = 0; i < arms->children; i++) {
        e->ir.current = labels[i];
        give(e, &ways, pk_expression(e, arms->child[i]->child[1]), 0);
    }
    return end_merge(e, &ways);
}

/* Whatever the exception's arguments do, the call ends in an error, so only a literal message is looked at.
 */
static pk_typed throw_expression(pk_exporter *e, zend_ast *thrown)
{
    const zval *name = thrown->kind == ZEND_AST_NEW ? pk_ast_literal(thrown->child[0], IS_STRING) : NULL;
    const zend_ast_list *arguments = name ? pk_ast_plain_arguments(thrown) : NULL;
    if (!name) {
        pk_refuse(e, "this cannot be thrown in a module: write throw new SomeException('the cause')");
    }
    const zval *message =
        arguments && arguments->children > 0 ? pk_ast_literal(arguments->child[0], IS_STRING) : NULL;
    pk_take_exit(e, pk_error(e, 0, "%s%s%s", Z_STRVAL_P(name), message ? ": " : "",
                             message ? Z_STRVAL_P(message) : ""));
    return (pk_typed){PK_IS_NEVER, 0, 0};
}

static pk_typed index_expression(pk_exporter *e, zend_ast *ast)
{
    if (!ast->child[1] || ast->child[0]->kind == ZEND_AST_DIM) {
        pk_refuse(e,
                  "reading takes exactly one index: for rows and columns, write $a[$row * $width + $column]");
    }
    zend_ast_list *arguments = pk_arguments_of(e, ast->child[0], "unpack");
    if (arguments) {
        return pk_unpack(e, arguments, ast->child[1]);
    }
    pk_typed operands[2];
    pk_operands(e, ast->child, 2, true, operands);
    pk_ref index = pk_expect(e, operands[1], PK_IS_INT);
    return operands[0].type == PK_IS_STRING ? pk_string_byte(e, operands[0], index)
                                            : pk_read_element(e, operands[0], index);
}

static pk_typed binary_expression(pk_exporter *e, zend_ast *ast)
{
    /* `2 ** -1` and `1 / 2` have a type that only their values tell. */
    bool needs_values = ast->kind == ZEND_AST_BINARY_OP && (ast->attr == ZEND_POW || ast->attr == ZEND_DIV);
    const zval *constant = needs_values ? pk_evaluate(e, e->function, ast) : NULL;
    if (constant) {
        return pk_typed_constant(e, constant);
    }
    if (pk_is_concatenation(ast)) {
        return pk_join_parts(e, NULL, ast, false);
    }
    pk_typed operands[2];
    pk_operands(e, ast->child, 2, true, operands);
    e->line = zend_ast_get_lineno(ast->child[1]);
    return ast->kind == ZEND_AST_BINARY_OP
               ? pk_operate(e, ast->attr, operands[0], operands[1])
               : pk_operate(e, ast->kind == ZEND_AST_GREATER ? ZEND_IS_SMALLER : ZEND_IS_SMALLER_OR_EQUAL,
                            operands[1], operands[0]);
}

static pk_typed unary_expression(pk_exporter *e, zend_ast *ast)
{
    pk_typed operand = pk_expression(e, ast->child[0]);
    if (ast->kind == ZEND_AST_CAST) {
        return pk_cast(e, operand,
                       ast->attr == IS_LONG     ? PK_IS_INT
                       : ast->attr == IS_DOUBLE ? PK_IS_FLOAT
                       : ast->attr == IS_STRING ? PK_IS_STRING
                       : ast->attr == _IS_BOOL  ? PK_IS_BOOL
                                                : PK_IS_VOID);
    }
    if (ast->kind != ZEND_AST_UNARY_OP) {
        return pk_operate(e, ZEND_MUL, operand,
                          (pk_typed){PK_IS_INT, pk_int(e, ast->kind == ZEND_AST_UNARY_PLUS ? 1 : -1), 0});
    }
    return ast->attr == ZEND_BOOL_NOT
               ? (pk_typed){PK_IS_BOOL, pk_with(e, PK_IR_EQUAL, pk_as_condition(e, operand), 0), 0}
               : (pk_typed){PK_IS_INT, pk_with(e, PK_IR_XOR, pk_expect(e, operand, PK_IS_INT), -1), 0};
}

static _Noreturn void refuse_construct(pk_exporter *e, const zend_ast *ast)
{
    static const struct {
        zend_ast_kind kinds[5];
        const char *message;
    } constructs[] = {
        {{ZEND_AST_ECHO, ZEND_AST_PRINT}, "a module has no output: return a string"},
        {{ZEND_AST_TRY}, "a module cannot catch an error: test for it beforehand, or catch it in JavaScript"},
        {{ZEND_AST_STATIC, ZEND_AST_GLOBAL, ZEND_AST_STATIC_PROP},
         "a module keeps no state: use a constant, or pass a typed array"},
        {{ZEND_AST_ISSET, ZEND_AST_EMPTY, ZEND_AST_COALESCE, ZEND_AST_ASSIGN_COALESCE, ZEND_AST_UNSET},
         "isset(), empty(), unset() and ?? cannot be exported: compare the index with strlen() or count()"},
        {{ZEND_AST_CLOSURE, ZEND_AST_ARROW_FUNC, ZEND_AST_FUNC_DECL},
         "a function within another cannot be exported: move it to the top of the file"},
        {{ZEND_AST_YIELD, ZEND_AST_YIELD_FROM},
         "a generator cannot be exported: append to a typed array, and return that"},
        {{ZEND_AST_CLASS_CONST},
         "a constant of a class cannot be exported: declare it with const at the top of the file"},
        {{ZEND_AST_ASSIGN_REF, ZEND_AST_REF}, "a reference cannot be exported: assign the value"},
        {{ZEND_AST_PROP, ZEND_AST_METHOD_CALL, ZEND_AST_NULLSAFE_PROP, ZEND_AST_NULLSAFE_METHOD_CALL},
         "properties and methods cannot be exported: use indexes, count() and foreach on a typed array"},
    };
    for (size_t i = 0; i < PK_COUNT_OF(constructs); i++) {
        for (size_t j = 0; j < PK_COUNT_OF(constructs[i].kinds); j++) {
            if (constructs[i].kinds[j] == ast->kind) {
                pk_refuse(e, "%s", constructs[i].message);
            }
        }
    }
    pk_refuse(e, "this construct cannot be exported: write it with plain variables, operators and functions "
                 "of this file");
}

static pk_typed translate(pk_exporter *e, zend_ast *ast)
{
    const pk_variable *variable = pk_variable_of(e, ast);
    if (variable) {
        return pk_read_variable(e, variable);
    }
    switch (ast->kind) {
        case ZEND_AST_ZVAL:
        case ZEND_AST_CONST:
        case ZEND_AST_ARRAY:
            return pk_typed_constant(e, pk_evaluate(e, e->function, ast));
        case ZEND_AST_DIM:
            return index_expression(e, ast);
        case ZEND_AST_BINARY_OP:
        case ZEND_AST_GREATER:
        case ZEND_AST_GREATER_EQUAL:
        case ZEND_AST_ENCAPS_LIST:
            return binary_expression(e, ast);
        case ZEND_AST_UNARY_OP:
        case ZEND_AST_UNARY_PLUS:
        case ZEND_AST_UNARY_MINUS:
        case ZEND_AST_CAST:
            return unary_expression(e, ast);
        case ZEND_AST_AND:
        case ZEND_AST_OR:
        case ZEND_AST_CONDITIONAL:
            return choice(e, ast);
        case ZEND_AST_MATCH:
            return match_expression(e, ast);
        case ZEND_AST_THROW:
            return throw_expression(e, ast->child[0]);
        case ZEND_AST_ASSIGN:
        case ZEND_AST_ASSIGN_OP:
        case ZEND_AST_PRE_INC:
        case ZEND_AST_PRE_DEC:
        case ZEND_AST_POST_INC:
        case ZEND_AST_POST_DEC:
            return pk_assignment(e, ast);
        case ZEND_AST_CALL:
        case ZEND_AST_STATIC_CALL:
        case ZEND_AST_NEW:
            return pk_call_expression(e, ast);
        default:
            refuse_construct(e, ast);
    }
}

pk_typed pk_expression(pk_exporter *e, zend_ast *ast)
{
    pk_ir_check_stack(&e->ir);
    uint32_t outer_line = e->line;
    e->line = zend_ast_get_lineno(ast);
    pk_typed value = translate(e, ast);
    e->line = outer_line;
    return value;
}
