#include "accelerate/binding.h"

#include "zend_smart_str.h"

#include "accelerate/hooked.h"
#include "syntax/ast.h"

#define KEY_PREFIX "\0packed"

zend_ast *pk_ast_binds_globally(zend_string **names, uint32_t count, pk_absorbed_set unhooked)
{
    /* Opcache gives calls one cache slot only if they are spelt alike, so the key keeps their case. */
    smart_str key = {0};
    smart_str_appendl(&key, ZEND_STRL(KEY_PREFIX));
    smart_str_append_unsigned(&key, unhooked);
    zend_ast *arguments = pk_ast_arguments(NULL, NULL, NULL);
    for (uint32_t i = 0; i < count; i++) {
        smart_str_appendc(&key, ' ');
        /* With a backslash in it, defined() would stay a function call. */
        for (const char *c = ZSTR_VAL(names[i]); *c; c++) {
            smart_str_appendc(&key, (char)(*c == '\\' ? '/' : *c));
        }
        arguments =
            zend_ast_list_add(arguments, zend_ast_create_zval_from_str(zend_string_tolower(names[i])));
    }
    zend_ast *key_argument = zend_ast_create_zval_from_str(smart_str_extract(&key));
    zend_ast *known = pk_ast_call("defined", pk_ast_arguments(key_argument, NULL, NULL));
    zend_ast *asked = pk_ast_call(PK_INTERNAL("binds_globally"), arguments);
    return zend_ast_create(ZEND_AST_OR, known,
                           pk_ast_and(unhooked ? pk_ast_is_unhooked(unhooked) : NULL, asked));
}

static void **cache_slot(const zend_execute_data *frame, uint32_t offset)
{
    return (void **)((char *)frame->run_time_cache + offset);
}

/*
 * Does what the engine does when a namespaced call first runs. The instruction has three names: as written,
 * in lowercase, and without the namespace.
 */
static bool call_binds_globally(const zend_execute_data *frame, const zend_op *call)
{
    const zval *names = RT_CONSTANT(call, call->op2);
    zend_function *global = zend_hash_find_ptr(EG(function_table), Z_STR(names[2]));
    if (!global || global->type != ZEND_INTERNAL_FUNCTION) {
        return false;
    }
    void **bound = cache_slot(frame, call->result.num);
    if (!*bound && !zend_hash_exists(EG(function_table), Z_STR(names[1]))) {
        *bound = global;
    }
    return *bound == global;
}

#if PK_HAS_FRAMELESS_CALLS
/* The same for the instruction that chooses between a frameless call and the namespace's function. */
static bool jump_binds_globally(const zend_execute_data *frame, const zend_op *jump)
{
    void **bound = cache_slot(frame, jump->extended_value);
    if (!*bound && !zend_hash_exists(EG(function_table), Z_STR_P(RT_CONSTANT(jump, jump->op1)))) {
        *bound = (void *)(uintptr_t)ZEND_JMP_FL_HIT;
    }
    return (uintptr_t)*bound == ZEND_JMP_FL_HIT;
}
#endif

/* Binds the next call of `name` after `*cursor`, and moves the cursor there. */
static bool next_call_binds_globally(const zend_execute_data *frame, const zend_op **cursor,
                                     const zend_string *name)
{
    const zend_op *end = frame->func->op_array.opcodes + frame->func->op_array.last;
    for (const zend_op *op = *cursor + 1; op < end; op++) {
        *cursor = op;
        if (op->opcode == ZEND_INIT_NS_FCALL_BY_NAME &&
            zend_string_equals(Z_STR(RT_CONSTANT(op, op->op2)[1]), name)) {
            return call_binds_globally(frame, op);
        }
#if PK_HAS_FRAMELESS_CALLS
        if (op->opcode == ZEND_JMP_FRAMELESS && zend_string_equals(Z_STR_P(RT_CONSTANT(op, op->op1)), name)) {
            return jump_binds_globally(frame, op);
        }
#endif
    }
    return false;
}

static void make_key_defined(const zend_execute_data *frame)
{
    const zend_op *op = frame->opline;
    while (op > frame->func->op_array.opcodes && op->opcode != ZEND_DEFINED) {
        op--;
    }
    if (op->opcode == ZEND_DEFINED &&
        zend_string_starts_with_cstr(Z_STR_P(RT_CONSTANT(op, op->op1)), ZEND_STRL(KEY_PREFIX))) {
        *cache_slot(frame, op->extended_value) =
            zend_hash_str_find_ptr(EG(zend_constants), ZEND_STRL("PHP_VERSION"));
    }
}

ZEND_FUNCTION(pk_binds_globally)
{
    zval *names;
    uint32_t count;
    ZEND_PARSE_PARAMETERS_START(0, -1)
        Z_PARAM_VARIADIC('*', names, count)
    ZEND_PARSE_PARAMETERS_END();

    const zend_execute_data *caller = EX(prev_execute_data);
    if (!caller || !caller->func || !ZEND_USER_CODE(caller->func->type)) {
        RETURN_FALSE;
    }
    const zend_op *cursor = caller->opline;
    for (uint32_t i = 0; i < count; i++) {
        if (Z_TYPE(names[i]) != IS_STRING || !next_call_binds_globally(caller, &cursor, Z_STR(names[i]))) {
            RETURN_FALSE;
        }
    }
    make_key_defined(caller);
    RETURN_TRUE;
}
