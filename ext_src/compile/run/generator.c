#include "compile/run/generator.h"

#include "compile/helpers/releases.h"
#include "compile/run/driver.h"
#include "compile/state/gain.h"
#include "engine/hooks.h"

/* NULL if PHP has something to do first. */
static const zval *operand_of_yield(zend_execute_data *frame, pk_operand which)
{
    const zend_op *op = frame->opline;
    uint8_t type = pk_operand_type(op, which);
    const zval *value = type == IS_UNUSED  ? &EG(uninitialized_zval)
                        : type == IS_CONST ? pk_operand_literal(op, which)
                                           : ZEND_CALL_VAR(frame, pk_operand_slot(op, which));
    if (PK_UNLIKELY(Z_ISREF_P(value))) {
        return type == IS_CV ? Z_REFVAL_P(value) : NULL;
    }
    return Z_ISUNDEF_P(value) ? NULL : value;
}

PK_INLINE void take_operand(zval *target, const zval *operand, uint8_t type)
{
    ZVAL_COPY_VALUE(target, operand);
    if (type & (IS_CONST | IS_CV)) {
        Z_TRY_ADDREF_P(target);
    }
}

/* Runs the `yield` that the frame stands at, unless that could run PHP code or has a call under way. */
static bool yield_quietly(zend_generator *generator, zend_execute_data *frame)
{
    const zend_op *op = frame->opline;
    if (op->opcode != ZEND_YIELD || frame->call || (generator->flags & ZEND_GENERATOR_FORCED_CLOSE)) {
        return false;
    }
    const zval *value = operand_of_yield(frame, PK_OP1);
    const zval *key = operand_of_yield(frame, PK_OP2);
    if (!value || !key || Z_TYPE(generator->key) > IS_STRING || !pk_clear_quietly(&generator->value)) {
        return false;
    }
    zval_ptr_dtor_nogc(&generator->key);
    take_operand(&generator->value, value, op->op1_type);
    if (op->op2_type == IS_UNUSED) {
        generator->largest_used_integer_key =
            (zend_long)((zend_ulong)generator->largest_used_integer_key + 1);
        ZVAL_LONG(&generator->key, generator->largest_used_integer_key);
    } else {
        take_operand(&generator->key, key, op->op2_type);
        if (Z_TYPE_P(key) == IS_LONG && Z_LVAL_P(key) > generator->largest_used_integer_key) {
            generator->largest_used_integer_key = Z_LVAL_P(key);
        }
    }
    generator->send_target = op->result_type != IS_UNUSED ? ZEND_CALL_VAR(frame, op->result.var) : NULL;
    if (generator->send_target) {
        ZVAL_NULL(generator->send_target);
    }
    frame->opline = op + 1 - PK_RESUMPTION_ADVANCE;
    return true;
}

static bool may_drive(const zend_generator *outermost, const zend_generator *running,
                      const pk_binding *binding)
{
    return !(outermost->flags & ZEND_GENERATOR_DO_INIT) &&
           !(running->flags & (ZEND_GENERATOR_CURRENTLY_RUNNING | ZEND_GENERATOR_FORCED_CLOSE)) &&
           Z_ISUNDEF(running->values) && !running->frozen_call_stack && !EG(exception) &&
           pk_is_unobserved(running->execute_data->func) && pk_may_drive(binding) &&
           !binding->routine->is_abandoned;
}

void pk_resume_generator(zend_generator *outermost, zend_generator *running, pk_binding *binding)
{
    if (!may_drive(outermost, running, binding)) {
        zend_generator_resume(outermost);
        return;
    }
    zend_execute_data *frame = running->execute_data;
    zend_execute_data *resumer = EG(current_execute_data);
    uint32_t trace = EG(jit_trace_num);
    int64_t gain = PACKED_G(gain);
    uint8_t in_fiber = EG(active_fiber) ? PK_GENERATOR_IN_FIBER : 0;

    /* A stack trace finds the generators between these two through the outermost one's placeholder. */
    outermost->execute_fake.prev_execute_data = resumer;
    frame->prev_execute_data = running == outermost ? resumer : &outermost->execute_fake;
    outermost->flags = (outermost->flags & ~ZEND_GENERATOR_AT_FIRST_YIELD) | in_fiber;
    running->flags |= ZEND_GENERATOR_CURRENTLY_RUNNING | in_fiber;
    frame->opline += PK_RESUMPTION_ADVANCE;
    EG(jit_trace_num) = 0;
    EG(current_execute_data) = frame;

    pk_drive_generator(binding, frame);
    bool has_yielded = yield_quietly(running, frame);

    EG(current_execute_data) = resumer;
    EG(jit_trace_num) = trace;
    running->flags &= ~(ZEND_GENERATOR_CURRENTLY_RUNNING | PK_GENERATOR_IN_FIBER);
    outermost->flags &= ~PK_GENERATOR_IN_FIBER;
    pk_settle_gain(binding->routine, gain, has_yielded ? 0 : PK_COST_OF_RESUMING_TWICE);
    if (PK_UNLIKELY(!has_yielded)) {
        /* PHP's opcode for an exception comes three times in a row, and the frame may stand at the last. */
        bool is_unwinding = frame->opline->opcode == ZEND_HANDLE_EXCEPTION;
        frame->opline = is_unwinding ? EG(exception_op) : frame->opline - PK_RESUMPTION_ADVANCE;
        zend_generator_resume(outermost);
    }
}
