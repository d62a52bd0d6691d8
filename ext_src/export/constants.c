/* Constant expressions, which PHP's own operators work out, and their place in the module's memory. */
#include "export/exporter.h"

#include "core/access.h"

static const zval *named_constant(pk_exporter *e, const pk_declaration *user, zend_ast *name)
{
    pk_declaration *own = pk_find_declared(e, user, name, ZEND_SYMBOL_CONST);
    zend_string *global = pk_names_global(&user->names, name, ZEND_SYMBOL_CONST);
    const zval *built_in = global ? zend_get_constant(global) : NULL;
    /* The value comes first in a zend_constant. PHP keeps its own if a file declares it again. */
    if (built_in &&
        (ZEND_CONSTANT_FLAGS((const zend_constant *)built_in) & (CONST_PERSISTENT | CONST_DEPRECATED)) ==
            CONST_PERSISTENT &&
        !(own && own->names.namespace)) {
        return built_in;
    }
    if (!own || (user->ast->kind != ZEND_AST_FUNC_DECL && own->number >= user->number)) {
        pk_refuse(e,
                  "the constant %.100s is not known: declare it with const in this file, above any constant "
                  "that uses it",
                  ZSTR_VAL(zend_ast_get_str(name)));
    }
    if (!own->value) {
        uint32_t line = e->line;
        e->line = zend_ast_get_lineno(own->ast);
        own->value = pk_evaluate(e, own, own->ast);
        if (!own->value) {
            pk_refuse(e, "this constant cannot be exported: make it of literals, other constants and "
                         "arithmetic that gives no warning");
        }
        e->line = line;
    }
    return own->value;
}

static const zval *evaluate_list(pk_exporter *e, const pk_declaration *user, const zend_ast_list *elements)
{
    zval list;
    array_init(&list);
    const zval *kept = pk_keep(e, &list);
    for (uint32_t i = 0; i < elements->children; i++) {
        zend_ast *element = elements->child[i];
        bool is_plain = element && element->kind == ZEND_AST_ARRAY_ELEM && !element->child[1];
        const zval *value = is_plain ? pk_evaluate(e, user, element->child[0]) : NULL;
        if (!value || (Z_TYPE_P(value) != IS_LONG && Z_TYPE_P(value) != IS_DOUBLE)) {
            pk_refuse(e, "only a list of constant numbers, with no keys, can be exported: use a typed array");
        }
        zend_hash_next_index_insert_new(Z_ARR(list), (zval *)value);
    }
    return kept;
}

static const zval *compute(pk_exporter *e, uint32_t opcode, const zval *left, const zval *right)
{
    zval result;
    if (!left || !right || zend_binary_op_produces_error(opcode, (zval *)left, (zval *)right)) {
        return NULL;
    }
    get_binary_op((int)opcode)(&result, (zval *)left, (zval *)right);
    return pk_keep(e, &result);
}

static const zval *evaluate_element(pk_exporter *e, const pk_declaration *user, zend_ast *ast)
{
    const zval *list = ast->child[1] ? pk_evaluate(e, user, ast->child[0]) : NULL;
    const zval *index = list && Z_TYPE_P(list) == IS_ARRAY ? pk_evaluate(e, user, ast->child[1]) : NULL;
    return index && Z_TYPE_P(index) == IS_LONG
               ? zend_hash_index_find(Z_ARR_P(list), (zend_ulong)Z_LVAL_P(index))
               : NULL;
}

static const zval *evaluate_choice(pk_exporter *e, const pk_declaration *user, zend_ast *ast)
{
    const zval *condition = ast->child[1] ? pk_evaluate(e, user, ast->child[0]) : NULL;
    bool is_bool = condition && (Z_TYPE_P(condition) == IS_TRUE || Z_TYPE_P(condition) == IS_FALSE);
    return is_bool ? pk_evaluate(e, user, ast->child[Z_TYPE_P(condition) == IS_TRUE ? 1 : 2]) : NULL;
}

const zval *pk_evaluate(pk_exporter *e, const pk_declaration *user, zend_ast *ast)
{
    pk_ir_check_stack(&e->ir);
    zval number;
    switch (ast->kind) {
        case ZEND_AST_ZVAL:
            return zend_ast_get_zval(ast);
        case ZEND_AST_CONST:
            return named_constant(e, user, ast->child[0]);
        case ZEND_AST_ARRAY:
            return evaluate_list(e, user, zend_ast_get_list(ast));
        case ZEND_AST_BINARY_OP: {
            const zval *left = pk_evaluate(e, user, ast->child[0]);
            return compute(e, ast->attr, left, left ? pk_evaluate(e, user, ast->child[1]) : NULL);
        }
        case ZEND_AST_GREATER:
        case ZEND_AST_GREATER_EQUAL: {
            const zval *left = pk_evaluate(e, user, ast->child[0]);
            return compute(e, ast->kind == ZEND_AST_GREATER ? ZEND_IS_SMALLER : ZEND_IS_SMALLER_OR_EQUAL,
                           left ? pk_evaluate(e, user, ast->child[1]) : NULL, left);
        }
        case ZEND_AST_DIM:
            return evaluate_element(e, user, ast);
        case ZEND_AST_CONDITIONAL:
            return evaluate_choice(e, user, ast);
        case ZEND_AST_UNARY_PLUS:
        case ZEND_AST_UNARY_MINUS:
            ZVAL_LONG(&number, ast->kind == ZEND_AST_UNARY_PLUS ? 1 : -1);
            return compute(e, ZEND_MUL, pk_evaluate(e, user, ast->child[0]), &number);
        case ZEND_AST_UNARY_OP: {
            const zval *operand = pk_evaluate(e, user, ast->child[0]);
            ZVAL_LONG(&number, -1);
            if (ast->attr == ZEND_BOOL_NOT) {
                ZVAL_TRUE(&number);
                return compute(e, ZEND_BOOL_XOR, operand, &number);
            }
            return operand && Z_TYPE_P(operand) == IS_LONG ? compute(e, ZEND_BW_XOR, operand, &number) : NULL;
        }
        default:
            return NULL;
    }
}

int64_t pk_place_bytes(pk_exporter *e, const void *bytes, size_t size)
{
    const zval *known = zend_hash_str_find(&e->addresses, bytes, size);
    if (known) {
        return Z_LVAL_P(known);
    }
    pk_wasm_output *data = &e->assembly.data;
    zval address;
    ZVAL_LONG(&address, (zend_long)data->size);
    pk_wasm_put_bytes(data, bytes, size);
    pk_wasm_put_bytes(data, (const uint8_t[8]){0}, (0 - size) % 8);
    zend_hash_str_add_new(&e->addresses, bytes, size, &address);
    return Z_LVAL(address);
}

static pk_typed place_list(pk_exporter *e, const HashTable *list)
{
    uint32_t count = zend_hash_num_elements(list);
    const zval *known = zend_hash_index_find(&e->addresses, (zend_ulong)(uintptr_t)list);
    uint8_t type = count > 0 ? Z_TYPE_P(zend_hash_index_find(list, 0)) : IS_LONG;
    if (!known) {
        uint8_t *bytes = pk_ir_allocate(&e->ir, count, 8);
        for (uint32_t i = 0; i < count; i++) {
            const zval *element = zend_hash_index_find(list, i);
            if (Z_TYPE_P(element) != type) {
                pk_refuse(e, "a list has both ints and floats: write 1.0 for 1, and a pattern from 2^63 on "
                             "as $high << 32 | $low");
            }
            pk_store_bits(8, PK_LITTLE, bytes + 8 * (size_t)i, (uint64_t)Z_LVAL_P(element));
        }
        zval address;
        ZVAL_LONG(&address, pk_place_bytes(e, bytes, 8 * (size_t)count));
        known = zend_hash_index_add_new(&e->addresses, (zend_ulong)(uintptr_t)list, &address);
    }
    return (pk_typed){type == IS_LONG ? PK_IS_INT_LIST : PK_IS_FLOAT_LIST,
                      pk_int(e, (int64_t)count << 32 | Z_LVAL_P(known)), 0};
}

pk_typed pk_typed_constant(pk_exporter *e, const zval *value)
{
    switch (Z_TYPE_P(value)) {
        case IS_FALSE:
        case IS_TRUE:
            return (pk_typed){PK_IS_BOOL, pk_int(e, Z_TYPE_P(value) == IS_TRUE), 0};
        case IS_LONG:
            return (pk_typed){PK_IS_INT, pk_int(e, Z_LVAL_P(value)), 0};
        case IS_DOUBLE:
            return (pk_typed){PK_IS_FLOAT, pk_real(e, Z_DVAL_P(value)), 0};
        case IS_STRING:
            if (Z_STRLEN_P(value) == 1) {
                return (pk_typed){PK_IS_STRING, 0, pk_int(e, (uint8_t)Z_STRVAL_P(value)[0])};
            }
            return (pk_typed){PK_IS_STRING,
                              pk_int(e, (int64_t)Z_STRLEN_P(value) << 32 |
                                            pk_place_bytes(e, Z_STRVAL_P(value), Z_STRLEN_P(value))),
                              0};
        case IS_ARRAY:
            return place_list(e, Z_ARR_P(value));
        default:
            pk_refuse(e, "%s cannot be exported: use a value such as -1", zend_zval_type_name(value));
    }
}
