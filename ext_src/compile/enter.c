#include "compile/enter.h"

#include "zend_closures.h"

#include "compile/driver.h"
#include "compile/trial.h"
#include "engine/globals.h"

/*
 * The binding of the function that made this call, or NULL if it has none. `guess` is the likely pc of the
 * defined() that holds it.
 */
static pk_binding *caller_binding(const zend_execute_data *call, size_t guess)
{
    const zend_execute_data *frame = call->prev_execute_data;
    if (!frame || !frame->func || !ZEND_USER_CODE(frame->func->type)) {
        return NULL;
    }
    const zend_op_array *code = &frame->func->op_array;
    const zend_op *mark = guess < code->last ? &code->opcodes[guess] : NULL;
    pk_binding *binding = mark ? pk_binding_in_mark(frame->run_time_cache, mark) : NULL;
    /* While the fund is short, every call of an unbound function comes here, so it must not search. */
    if (PK_LIKELY(binding) || (mark && pk_is_trial_mark(mark) && !pk_trial_admits_newcomer())) {
        return binding;
    }
    return pk_binding_of(code, frame->run_time_cache, false);
}

static PK_COLD void turn_prologue_off(const zend_execute_data *frame, pk_binding *binding)
{
    pk_marks marks;
    if (pk_find_marks(&frame->func->op_array, &marks)) {
        *pk_mark_slot(frame->run_time_cache, marks.off) = binding;
    }
}

ZEND_FUNCTION(pk_ready)
{
    if (ZEND_NUM_ARGS() != 1) {
        zend_wrong_parameters_count_error(1, 1);
        RETURN_THROWS();
    }
    const zend_execute_data *caller = EX(prev_execute_data);
    bool is_from_code = caller && caller->func && ZEND_USER_CODE(caller->func->type);
    pk_binding *binding = PACKED_G(entering) =
        is_from_code ? caller_binding(execute_data, pk_pc_of(caller) - 2) : NULL;
    if (binding && pk_binding_failure(binding)) {
        turn_prologue_off(caller, binding);
    }
    RETURN_BOOL(binding && pk_may_drive(binding, true));
}

/* PHP's JIT may count on the outer variable being a reference, so it gets another. */
static void take_reference(zval *variable, zval *outer_variable)
{
    ZVAL_COPY_VALUE(variable, outer_variable);
    if (Z_ISREF_P(outer_variable)) {
        ZVAL_NEW_REF(outer_variable, &EG(uninitialized_zval));
    } else {
        Z_TRY_ADDREF_P(variable);
    }
}

static void fill_parameters(zend_execute_data *frame, zend_execute_data *outer, zend_execute_data *call)
{
    const zend_op_array *code = &frame->func->op_array;
    uint32_t count = code->num_args + ((code->fn_flags & ZEND_ACC_VARIADIC) != 0);
    uint32_t passed = 0;
    for (uint32_t i = 0; i < (uint32_t)code->last_var; i++) {
        zval *variable = ZEND_CALL_VAR_NUM(frame, i);
        if (i < code->num_args && ZEND_ARG_SEND_MODE(&code->arg_info[i])) {
            take_reference(variable, ZEND_CALL_VAR_NUM(outer, i));
        } else if (i < count && passed < ZEND_CALL_NUM_ARGS(call)) {
            zval *argument = ZEND_CALL_ARG(call, ++passed);
            ZVAL_COPY_VALUE(variable, argument);
            ZVAL_NULL(argument);
        } else {
            ZVAL_UNDEF(variable);
        }
    }
}

/* Those beyond the parameters lie after the temporaries. The cycle collector sees only the inner frame. */
static void move_extra_arguments(zend_execute_data *frame, zend_execute_data *outer)
{
    const zend_op_array *code = &frame->func->op_array;
    for (uint32_t i = code->num_args; i < ZEND_CALL_NUM_ARGS(outer); i++) {
        uint32_t number = code->last_var + code->T + i - code->num_args;
        ZVAL_COPY_VALUE(ZEND_CALL_VAR_NUM(frame, number), ZEND_CALL_VAR_NUM(outer, number));
        ZVAL_NULL(ZEND_CALL_VAR_NUM(outer, number));
    }
    if (ZEND_CALL_INFO(outer) & ZEND_CALL_HAS_EXTRA_NAMED_PARAMS) {
        frame->extra_named_params = outer->extra_named_params;
        ZEND_DEL_CALL_FLAG(outer, ZEND_CALL_HAS_EXTRA_NAMED_PARAMS);
    }
}

/* The outer frame keeps the object and the closure alive. */
static zend_execute_data *push_inner_frame(zend_execute_data *outer, zend_execute_data *call,
                                           const pk_routine *routine)
{
    const uint32_t inherited =
        ZEND_CALL_HAS_THIS | ZEND_CALL_RELEASE_THIS | ZEND_CALL_DYNAMIC | ZEND_CALL_HAS_EXTRA_NAMED_PARAMS;
    const zend_op_array *code = &outer->func->op_array;
    uint32_t info = ZEND_CALL_TOP_FUNCTION | (ZEND_CALL_INFO(outer) & inherited) |
                    (ZEND_CALL_NUM_ARGS(outer) > code->num_args ? ZEND_CALL_FREE_EXTRA_ARGS : 0);
    zend_execute_data *frame =
        zend_vm_stack_push_call_frame(info, outer->func, ZEND_CALL_NUM_ARGS(outer), Z_PTR(outer->This));
    frame->call = NULL;
    frame->run_time_cache = outer->run_time_cache;
    /* This hides the outer frame and run() from stack traces. */
    frame->prev_execute_data = outer->prev_execute_data;
    fill_parameters(frame, outer, call);
    move_extra_arguments(frame, outer);
    for (const zend_op *op = code->opcodes + code->num_args; op != code->opcodes + routine->prologue_pc;
         op++) {
        if (op->opcode == ZEND_BIND_STATIC) {
            zval_ptr_dtor(ZEND_CALL_VAR(frame, op->op1.var));
            ZVAL_COPY(ZEND_CALL_VAR(frame, op->op1.var), ZEND_CALL_VAR(outer, op->op1.var));
        }
    }
    return frame;
}

/* The first class that the return type names and that exists, or NULL. */
static zend_class_entry *some_returned_class(zend_execute_data *outer, zend_type type)
{
    if (ZEND_TYPE_PURE_MASK(type) & (MAY_BE_STATIC | MAY_BE_OBJECT)) {
        return ZEND_TYPE_PURE_MASK(type) & MAY_BE_OBJECT ? zend_standard_class_def
                                                         : zend_get_called_scope(outer);
    }
    if (ZEND_TYPE_HAS_LIST(type) && ZEND_TYPE_IS_UNION(type)) {
        zend_class_entry *found = NULL;
        for (uint32_t i = 0; !found && i < ZEND_TYPE_LIST(type)->num_types; i++) {
            found = some_returned_class(outer, ZEND_TYPE_LIST(type)->types[i]);
        }
        return found;
    }
    if (!ZEND_TYPE_HAS_NAME(type)) {
        return NULL;
    }
    zend_string *name = ZEND_TYPE_NAME(type);
    zend_class_entry *scope = outer->func->common.scope;
    if (zend_string_equals_literal_ci(name, "parent")) {
        return scope ? scope->parent : NULL;
    }
    return zend_string_equals_literal_ci(name, "self")
               ? scope
               : zend_lookup_class_ex(name, NULL, ZEND_FETCH_CLASS_NO_AUTOLOAD);
}

/*
 * A result that the caller drops is destroyed before the function's variables are. For the same order, the
 * inner frame has to drop it, and the outer one needs a stand-in for its check of the return type. Returns
 * false if there is none, or no need for one.
 */
static bool find_stand_in(zend_execute_data *outer, zval *result, zend_class_entry **blank_class)
{
    const zend_op_array *code = &outer->func->op_array;
    uint32_t mask = code->fn_flags & ZEND_ACC_HAS_RETURN_TYPE ? ZEND_TYPE_PURE_MASK(code->arg_info[-1].type)
                                                              : MAY_BE_NULL;
    if (mask & (MAY_BE_NULL | MAY_BE_VOID)) {
        return true;
    }
    if (mask & MAY_BE_ARRAY) {
        ZVAL_EMPTY_ARRAY(result);
        return true;
    }
    if (mask & MAY_BE_CALLABLE) {
        /* Any callable will do, and defined() exists wherever there is a prologue. */
        ZVAL_STRING(result, "defined");
        return true;
    }
    *blank_class = some_returned_class(outer, code->arg_info[-1].type);
    return *blank_class != NULL;
}

/* Only the check of the return type ever sees it. */
static void make_blank_object(zend_class_entry *class_entry, zval *result)
{
    zend_object *object = zend_objects_new(class_entry);
    object->handlers = &std_object_handlers;
    GC_ADD_FLAGS(object, IS_OBJ_DESTRUCTOR_CALLED);
    for (int i = 0; i < class_entry->default_properties_count; i++) {
        ZVAL_UNDEF(&object->properties_table[i]);
    }
    ZVAL_OBJ(result, object);
}

ZEND_FUNCTION(pk_run)
{
    zend_execute_data *outer = EX(prev_execute_data);
    const pk_routine *likely = PACKED_G(entering) ? PACKED_G(entering)->routine : NULL;
    pk_binding *binding = caller_binding(execute_data, likely ? likely->binding_pc : 0);
    if (!binding || !binding->routine ||
        outer->opline != outer->func->op_array.opcodes + binding->routine->run_pc) {
        zend_throw_error(NULL, "This function serves only code that packed has rewritten");
        RETURN_THROWS();
    }
    zend_class_entry *blank_class = NULL;
    bool drops_result = !outer->return_value && find_stand_in(outer, return_value, &blank_class);
    zend_execute_data *frame = push_inner_frame(outer, execute_data, binding->routine);
    frame->return_value = drops_result ? NULL : return_value;

    /*
     * A destructor that throws during unwinding moves the caller's opline, and the outer
     * frame will throw again.
     */
    zend_execute_data *caller = outer->prev_execute_data;
    const zend_op *caller_opline = caller ? caller->opline : NULL;
    uint32_t trace = EG(jit_trace_num);
    EG(jit_trace_num) = 0;
    EG(current_execute_data) = frame;
    int64_t gain = PACKED_G(gain);
    pk_drive(binding, frame);
    if (binding->routine->is_on_trial) {
        pk_trial_settle(binding->routine, gain);
    }
    EG(current_execute_data) = execute_data;
    EG(jit_trace_num) = trace;
    if (caller) {
        caller->opline = caller_opline;
    }
    zend_vm_stack_free_call_frame(frame);
    if (Z_ISUNDEF_P(return_value)) {
        ZVAL_NULL(return_value);
    } else if (blank_class && !EG(exception)) {
        make_blank_object(blank_class, return_value);
    }
}
