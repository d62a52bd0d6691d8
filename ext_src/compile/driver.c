#include "compile/driver.h"

#include "zend_closures.h"
#include "zend_fibers.h"
#include "zend_observer.h"

#include "compile/policy.h"
#include "compile/step.h"
#include "engine/globals.h"
#include "views/view.h"
#include "views/factory.h"

/* How much C stack nested marked calls may take. Threads can have far less than a process. */
#ifdef ZTS
#define STACK_ALLOWANCE ((size_t)48 << 10)
#else
#define STACK_ALLOWANCE ((size_t)256 << 10)
#endif
#define STACK_MARGIN ((uintptr_t)64 << 10)
#define LONGEST_DROPPED_ARRAY 64

/* Where the outermost marked call of this fiber stands on its stack, or 0 if there is none. */
static uintptr_t stack_base(void)
{
    if (PK_LIKELY(EG(current_fiber_context) == EG(main_fiber_context))) {
        return PACKED_G(stack_base);
    }
    return (uintptr_t)zend_hash_index_find_ptr(&PACKED_G(fiber_stack_bases),
                                               (uintptr_t)EG(current_fiber_context));
}

static void set_stack_base(uintptr_t base)
{
    if (EG(current_fiber_context) == EG(main_fiber_context)) {
        PACKED_G(stack_base) = base;
    } else if (base != 0) {
        zend_hash_index_update_ptr(&PACKED_G(fiber_stack_bases), (uintptr_t)EG(current_fiber_context),
                                   (void *)base);
    } else {
        zend_hash_index_del(&PACKED_G(fiber_stack_bases), (uintptr_t)EG(current_fiber_context));
    }
}

PK_INLINE uintptr_t stack_position(void)
{
#ifdef _MSC_VER
    return (uintptr_t)_AddressOfReturnAddress();
#else
    return (uintptr_t)__builtin_frame_address(0);
#endif
}

/* The lowest address that the C stack may reach, or 0 if that is not known. */
static uintptr_t stack_limit(void)
{
#if PHP_VERSION_ID < 80300
    /* This PHP keeps no limit. Its description of a fiber's stack is private, and starts with the address. */
    if (EG(current_fiber_context) != EG(main_fiber_context)) {
        return (uintptr_t) * (void **)EG(current_fiber_context)->stack;
    }
#endif
    return (uintptr_t)PK_STACK_LIMIT();
}

bool pk_has_stack_to_drive(void)
{
    size_t allowance = EG(current_fiber_context) == EG(main_fiber_context)
                           ? STACK_ALLOWANCE
                           : MIN(STACK_ALLOWANCE, (size_t)EG(fiber_stack_size) / 8);
    return stack_base() < stack_position() + allowance && stack_position() > stack_limit() + STACK_MARGIN;
}

/* Whether nothing can tell when the value is released. */
static bool goes_unnoticed(const zval *value)
{
    if (Z_TYPE_P(value) == IS_OBJECT) {
        return pk_view_if(Z_OBJ_P(value)) && Z_OBJCE_P(value) == pk_struct_ce &&
               !Z_OBJ_P(value)->properties && !(GC_FLAGS(Z_OBJ_P(value)) & IS_OBJ_WEAKLY_REFERENCED) &&
               !pk_view_of(Z_OBJ_P(value))->spares[0];
    }
    if (Z_TYPE_P(value) != IS_ARRAY || Z_ARR_P(value)->nNumUsed > LONGEST_DROPPED_ARRAY) {
        return false;
    }
    const zval *element;
    ZEND_HASH_FOREACH_VAL (Z_ARR_P(value), element) {
        if (Z_TYPE_P(element) > IS_STRING) {
            return false;
        }
    }
    ZEND_HASH_FOREACH_END();
    return true;
}

/*
 * Stepping makes views and arrays that machine code would not. Left in a variable, they
 * would burden its loop.
 */
static bool drop_dead_values(const pk_entry *loop, zend_execute_data *frame)
{
    bool has_dropped = false;
    for (int i = 0; i < frame->func->op_array.last_var; i++) {
        zval *variable = ZEND_CALL_VAR_NUM(frame, i);
        if (loop->is_dead[i] && Z_REFCOUNTED_P(variable) && goes_unnoticed(variable)) {
            zval_ptr_dtor_nogc(variable);
            ZVAL_NULL(variable);
            has_dropped = true;
        }
    }
    return has_dropped;
}

/* What the engine does for the `return` of a frame with ZEND_CALL_TOP and nothing unusual. */
static void finish(zend_execute_data *frame, const uint64_t *values)
{
    zval unused;
    zval *result = frame->return_value ? frame->return_value : &unused;
    Z_LVAL_P(result) = (zend_long)values[0];
    Z_TYPE_INFO_P(result) = (uint32_t)values[1];
    if (result == &unused) {
        zval_ptr_dtor_nogc(&unused);
    }
    EG(current_execute_data) = frame->prev_execute_data;
    for (int i = 0; i < frame->func->op_array.last_var; i++) {
        i_zval_ptr_dtor(ZEND_CALL_VAR_NUM(frame, i));
    }
    uint32_t info = ZEND_CALL_INFO(frame);
    if (PK_UNLIKELY(info & ZEND_CALL_HAS_SYMBOL_TABLE)) {
        zend_clean_and_cache_symbol_table(frame->symbol_table);
    }
    zend_vm_stack_free_extra_args_ex(info, frame);
    if (PK_UNLIKELY(info & ZEND_CALL_HAS_EXTRA_NAMED_PARAMS)) {
        zend_free_extra_named_params(frame->extra_named_params);
    }
    if (info & ZEND_CALL_CLOSURE) {
        OBJ_RELEASE(ZEND_CLOSURE_OBJECT(frame->func));
    }
}

typedef enum outcome {
    FINISHED,
    /* The frame stands where machine code could not go on. */
    MUST_STEP,
    MAY_ENTER,
} outcome;

static outcome run_version(pk_binding *binding, zend_execute_data *frame, pk_entry *entry)
{
    pk_version *version = entry->version;
    uint64_t *values = PACKED_G(exit_values);
    binding->has_run_machine_code = true;
    pk_exit *exit = &version->exits[version->run(frame, values, binding)];
    if (PK_LIKELY(exit->reason == PK_BECAUSE_RETURN)) {
        frame->opline = frame->func->op_array.opcodes + exit->pc;
        finish(frame, values);
        return FINISHED;
    }
    /* The engine repeats an access that met a lost page, and throws. */
    PACKED_G(deferred_bus_error) = NULL;
    if (exit->pc != PK_NO_PC && !EG(exception)) {
        frame->opline = frame->func->op_array.opcodes + exit->pc;
    }
    pk_restore_frame(frame, exit, values);
    pk_learn_from_exit(binding, frame, entry, version, exit);
    return exit->reason == PK_BECAUSE_OUTER_LOOP ? MAY_ENTER : MUST_STEP;
}

static bool observed_step(pk_routine *routine, zend_execute_data *frame, size_t pc)
{
    if (pc >= routine->op_count || routine->failure) {
        return pk_step(frame);
    }
    routine->steps++;
    pk_observe_operands(routine, frame, (uint32_t)pc);
    if (!pk_step(frame)) {
        return false;
    }
    if (!EG(exception)) {
        pk_observe_results(routine, frame, (uint32_t)pc);
    }
    return true;
}

static void run_frame(pk_binding *binding, zend_execute_data *frame)
{
    pk_routine *routine = binding->routine;
    pk_entry *entry = &routine->start;
    /* Machine code leaves stale types in dead variables, which PHP's JIT would trust. */
    bool is_exact = true;
    for (outcome last = MAY_ENTER; last != FINISHED;) {
        size_t pc = pk_pc_of(frame);
        entry = entry ? entry : pc < routine->op_count ? routine->loops[pc] : NULL;
        if (entry && entry != &routine->start && (entry->version || pk_is_about_to_compile(routine, entry))) {
            is_exact &= !drop_dead_values(entry, frame);
        }
        if (entry && last == MAY_ENTER && (PK_LIKELY(entry->version) || pk_warm_up(binding, frame, entry))) {
            is_exact = false;
            last = run_version(binding, frame, entry);
        } else if (entry && routine->failure && is_exact) {
            zend_execute_ex(frame);
            last = FINISHED;
        } else {
            last = observed_step(routine, frame, pc) ? MAY_ENTER : FINISHED;
        }
        entry = NULL;
    }
}

void pk_drive(pk_binding *binding, zend_execute_data *frame)
{
    bool is_outermost = stack_base() == 0;
    if (is_outermost) {
        set_stack_base(stack_position());
    }
    frame->opline = frame->func->op_array.opcodes + binding->routine->body_pc;
    run_frame(binding, frame);
    if (is_outermost) {
        set_stack_base(0);
    }
}

static bool is_plain_parameter(const zend_execute_data *frame, const zend_op *op)
{
    return op->opcode == ZEND_RECV && op->op1.num <= ZEND_CALL_NUM_ARGS(frame) &&
           (op->op2.num & 1U << Z_TYPE_P(ZEND_CALL_VAR(frame, op->result.var)));
}

bool pk_try_to_drive(zend_execute_data *frame)
{
    pk_marks marks;
    if (!pk_find_marks(&frame->func->op_array, &marks) || EG(exception) || ZEND_OBSERVER_ENABLED) {
        return false;
    }
    pk_binding *binding = pk_binding_of(frame, &marks);
    if (pk_binding_failure(binding) || !pk_has_stack_to_drive()) {
        return false;
    }
    /* No handler can catch an exception before the prologue, so the frame then ends. */
    while (frame->opline != marks.off) {
        if (is_plain_parameter(frame, frame->opline)) {
            frame->opline++;
        } else if (!pk_step(frame)) {
            return true;
        }
    }
    pk_drive(binding, frame);
    return true;
}
