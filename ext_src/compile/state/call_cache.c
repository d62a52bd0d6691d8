#include "compile/state/call_cache.h"

#include "zend_observer.h"

#include "compile/bytecode/serial.h"
#include "compile/state/generators.h"
#include "compile/state/private_copies.h"
#include "engine/closure.h"

/* Whether the parameters that a call leaves out have defaults that their properties take as they are. */
static bool has_plain_defaults(const pk_recipe *recipe, const zend_op_array *code, uint32_t argument_count)
{
    bool is_plain = argument_count <= recipe->count;
    for (uint32_t i = argument_count; is_plain && i < recipe->count; i++) {
        const zend_op *op = &code->opcodes[i];
        is_plain = op->opcode == ZEND_RECV_INIT &&
                   (recipe->properties[i].types & 1U << Z_TYPE_P(RT_CONSTANT(op, op->op2)));
    }
    return is_plain;
}

static const pk_recipe *find_recipe(pk_routine *routine, const zend_class_entry *class_entry,
                                    uint32_t argument_count)
{
    pk_recipe found = {routine->recipes, class_entry->constructor->common.num_args, {{0}}};
    if (!pk_find_assigned_properties(class_entry, found.properties, PK_MAX_VIRTUAL_ARGUMENTS) ||
        !has_plain_defaults(&found, &class_entry->constructor->op_array, argument_count)) {
        return NULL;
    }
    pk_recipe *recipe = routine->recipes;
    while (recipe && memcmp(recipe->properties, found.properties, sizeof(found.properties)) != 0) {
        recipe = recipe->next;
    }
    if (!recipe && (recipe = pk_routine_allocate(routine, 1, sizeof(pk_recipe))) != NULL) {
        *recipe = found;
        routine->recipes = recipe;
    }
    return recipe;
}

/* Whether this opcode will reach the same function again, given the same class. */
static bool is_settled(const zend_op *op, const zend_execute_data *call)
{
    const zend_function *function = call->func;
    if (function->common.fn_flags & (PK_CALL_NEEDS_ENGINE | ZEND_ACC_NEVER_CACHE)) {
        return false;
    }
    if (function->common.fn_flags & ZEND_ACC_CLOSURE) {
        return op->opcode == ZEND_INIT_DYNAMIC_CALL && function->type == ZEND_USER_FUNCTION &&
               pk_serial_of(&function->op_array) != 0 && pk_closure_matches_call(call);
    }
    bool has_object = Z_TYPE(call->This) == IS_OBJECT;
    switch (op->opcode) {
        case ZEND_INIT_METHOD_CALL:
            return has_object && Z_OBJ_HT(call->This)->get_method == zend_std_get_method;
        case ZEND_INIT_STATIC_METHOD_CALL:
            /* Whether $this suits a named class, or may call a private constructor, depends on the object. */
            return !pk_is_slot(op->op1_type) && !pk_is_slot(op->op2_type) &&
                   !(function->common.scope->ce_flags & ZEND_ACC_TRAIT) &&
                   !(has_object &&
                     (op->op1_type == IS_CONST ||
                      (op->op2_type == IS_UNUSED && (function->common.fn_flags & ZEND_ACC_PRIVATE))));
        case ZEND_NEW:
            return !pk_is_slot(op->op1_type) && has_object && pk_class_is_ordinary(Z_OBJCE(call->This));
        default:
            return op->opcode != ZEND_INIT_DYNAMIC_CALL && op->opcode != ZEND_INIT_USER_CALL;
    }
}

/* The only other built-in method of such an enum is cases(). Beside a tracer, each call is really made. */
static bool is_enum_lookup(const zend_op *op, const zend_function *function)
{
    const zend_class_entry *scope = function->common.scope;
    return op->opcode == ZEND_INIT_STATIC_METHOD_CALL && op->extended_value == 1 &&
           function->type == ZEND_INTERNAL_FUNCTION && function->common.num_args == 1 &&
           scope->type == ZEND_USER_CLASS && (scope->ce_flags & ZEND_ACC_ENUM) && !ZEND_OBSERVER_ENABLED &&
           !zend_execute_internal;
}

static void cache_routine(pk_call_cache *call_cache, const pk_routine *caller, uint32_t pc, bool adopts)
{
    const zend_op_array *code = &call_cache->function->op_array;
    void **cache = call_cache->run_time_cache;
    /* The call only makes the generator, and that is for PHP to do. */
    if (cache && (code->fn_flags & ZEND_ACC_GENERATOR)) {
        pk_adopt_generator(code, caller);
        return;
    }
    pk_binding *binding = !cache   ? NULL
                          : adopts ? pk_adopt(code, cache, caller)
                                   : pk_binding_within_budget(code, cache);
    if (binding && binding->routine) {
        /* A site with several callees knows each by one identity. */
        if (!pk_dispatches(&caller->image->opcodes[pc], &caller->profile[pc])) {
            binding = pk_binding_for_caller(binding, code, caller);
        }
        call_cache->identity = binding->routine->identity;
        call_cache->binding = binding;
        call_cache->opcodes = code->opcodes;
    }
}

void pk_update_call_cache(pk_binding *binding, zend_execute_data *frame, uint32_t pc, bool adopts)
{
    const zend_op *op = &frame->func->op_array.opcodes[pc];
    pk_call_cache *call_cache = pk_call_cache_at(binding, pc);
    if (op->opcode == ZEND_NEW && frame->opline == op + 2) {
        zend_class_entry *class_entry = Z_OBJCE_P(ZEND_CALL_VAR(frame, op->result.var));
        *call_cache = !pk_is_slot(op->op1_type) && pk_class_is_ordinary(class_entry)
                          ? (pk_call_cache){.identity = PK_NO_CONSTRUCTOR, .class_entry = class_entry}
                          : (pk_call_cache){0};
        return;
    }
    const zend_execute_data *call = frame->call;
    zend_class_entry *class_entry = Z_TYPE(call->This) == IS_OBJECT ? Z_OBJCE(call->This) : Z_CE(call->This);
    if (!is_settled(op, call)) {
        *call_cache = (pk_call_cache){0};
        return;
    }
    uintptr_t key = 0;
    if (op->opcode == ZEND_INIT_DYNAMIC_CALL) {
        class_entry = call->func->common.scope;
        key = pk_serial_of(&call->func->op_array);
    } else if (op->opcode == ZEND_INIT_METHOD_CALL && op->op2_type != IS_CONST) {
        key = zend_string_hash_val(call->func->common.function_name);
    }
    if (call_cache->function != call->func || call_cache->class_entry != class_entry ||
        call_cache->key != key || op->opcode == ZEND_INIT_DYNAMIC_CALL) {
        *call_cache = (pk_call_cache){.function = call->func,
                                      .class_entry = class_entry,
                                      .key = key,
                                      .is_closure = op->opcode == ZEND_INIT_DYNAMIC_CALL};
        call_cache->run_time_cache =
            call->func->type == ZEND_USER_FUNCTION ? RUN_TIME_CACHE(&call->func->op_array) : NULL;
        call_cache->recipe =
            op->opcode == ZEND_NEW ? find_recipe(binding->routine, class_entry, op->extended_value) : NULL;
        call_cache->identity = call_cache->recipe               ? (uintptr_t)call_cache->recipe
                               : is_enum_lookup(op, call->func) ? PK_ENUM_LOOKUP
                                                                : PK_OTHER_FUNCTION;
    }
    if (call_cache->identity == PK_OTHER_FUNCTION && !call_cache->was_offered) {
        cache_routine(call_cache, binding->routine, pc, adopts);
        call_cache->was_offered = adopts;
    }
}
