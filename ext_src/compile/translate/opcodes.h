/* The functions that translate opcodes. Each returns false to leave its opcode to the engine. */
#ifndef PK_COMPILE_TRANSLATE_OPCODES_H
#define PK_COMPILE_TRANSLATE_OPCODES_H

#include "compile/translate/operands.h"
#include "compile/translate/weigh.h"

/* arithmetic.c. pk_compute() gives PK_UNUSABLE unless it can apply the opcode to these two numbers. */
pk_php_value pk_compute(pk_translator *t, uint8_t opcode, const pk_php_value *left,
                        const pk_php_value *right);
/* What arithmetic takes a null, a bool or a numeric string for. Any other value stays as it is. */
pk_php_value pk_as_operand(pk_translator *t, const pk_php_value *value);
/* Guards against 0, which throws, and -1, which can overflow. */
pk_ref pk_safe_divisor(pk_translator *t, pk_ref divisor);
pk_php_value pk_to_int(pk_translator *t, const pk_php_value *value);
bool pk_translate_binary(pk_translator *t);
bool pk_translate_bitwise_not(pk_translator *t);
bool pk_translate_cast(pk_translator *t);

/* comparisons.c. pk_truth_of() gives 0 or 1, or no value if only the engine can tell. */
pk_ref pk_truth_of(pk_translator *t, const pk_php_value *value);
/* Both must pass pk_has_bytes(). */
pk_ref pk_have_same_bytes(pk_translator *t, const pk_php_value *left, const pk_php_value *right);
bool pk_translate_comparison(pk_translator *t);
bool pk_translate_order(pk_translator *t);
bool pk_translate_instance_test(pk_translator *t);
bool pk_translate_truth(pk_translator *t);
bool pk_translate_type_check(pk_translator *t);

/* branches.c */
bool pk_translate_jump(pk_translator *t);
bool pk_translate_branch(pk_translator *t);
bool pk_translate_coalesce(pk_translator *t);
bool pk_translate_null_jump(pk_translator *t);
bool pk_translate_switch(pk_translator *t);

/* reads.c */
bool pk_translate_copy(pk_translator *t);
bool pk_translate_duplicate(pk_translator *t);
bool pk_translate_free(pk_translator *t);
bool pk_translate_constant(pk_translator *t);
bool pk_translate_constant_test(pk_translator *t);
bool pk_translate_this(pk_translator *t);
bool pk_translate_argument_count(pk_translator *t);
bool pk_translate_static_read(pk_translator *t);
bool pk_translate_element_read(pk_translator *t);
bool pk_translate_element_test(pk_translator *t);
bool pk_translate_key_test(pk_translator *t);
bool pk_translate_member_test(pk_translator *t);
bool pk_translate_property_test(pk_translator *t);
bool pk_translate_property_read(pk_translator *t);
pk_php_value pk_count_of(pk_translator *t, const pk_php_value *value);
bool pk_translate_length(pk_translator *t);

/* assignments.c. An update is `+=` or the like, and a step here is `++` or `--`. */
bool pk_translate_assignment(pk_translator *t);
bool pk_translate_unset(pk_translator *t);
bool pk_translate_element_unset(pk_translator *t);
bool pk_translate_update(pk_translator *t);
bool pk_translate_step(pk_translator *t);
bool pk_translate_write_fetch(pk_translator *t);

/* static_variables.c */
bool pk_translate_static_binding(pk_translator *t);

/* finally.c */
bool pk_translate_finally_call(pk_translator *t);
bool pk_translate_finally_return(pk_translator *t);

/* names.c */
bool pk_translate_class_name(pk_translator *t);
bool pk_translate_named_variable(pk_translator *t);

/* generators.c */
bool pk_translate_suspension(pk_translator *t);

/* silence.c */
bool pk_translate_silence_start(pk_translator *t);
bool pk_translate_silence_end(pk_translator *t);

/* arrays.c */
bool pk_translate_array_literal(pk_translator *t);

/* strings.c. The first guards that a string has one byte, and leaves any other value as it is. */
pk_php_value pk_require_char(pk_translator *t, const pk_php_value *value);
bool pk_translate_concatenation(pk_translator *t);
bool pk_translate_rope(pk_translator *t);

/* foreach.c. The last guards that the slot of a FE_FETCH_R holds the kind of loop that was seen there. */
bool pk_translate_loop_start(pk_translator *t);
bool pk_translate_loop_fetch(pk_translator *t);
bool pk_translate_loop_end(pk_translator *t);
void pk_recognise_loop(pk_translator *t, uint32_t fetch_pc, pk_reason reason);

/* calls/ */
bool pk_translate_function_start(pk_translator *t);
bool pk_translate_method_start(pk_translator *t);
bool pk_translate_static_start(pk_translator *t);
bool pk_translate_dispatch(pk_translator *t);
bool pk_translate_new(pk_translator *t);
bool pk_translate_send(pk_translator *t);
bool pk_translate_spread(pk_translator *t);
bool pk_translate_argument_check(pk_translator *t);
bool pk_translate_call(pk_translator *t);
bool pk_translate_frameless_call(pk_translator *t);
bool pk_translate_frameless_jump(pk_translator *t);
bool pk_translate_return(pk_translator *t);
bool pk_translate_return_check(pk_translator *t);
/*
 * Ends the block if the opcode at hand is a rare one of an inlined function, and needs the engine. The exit
 * builds the frames. `is_sure` says that the need is known already.
 */
bool pk_leave_if_rare(pk_translator *t, bool is_sure);
/* For FETCH_*_FUNC_ARG: guards that the argument is passed by value, or returns false. */
bool pk_require_by_value(pk_translator *t);

/* polymorphic.c: calls `translate` once for each kind of view that the opcode has met, or just once. */
void pk_translate_for_each_kind(pk_translator *t, void (*translate)(pk_translator *t));

/* fallback.c: has the engine run the opcode, through pk_step_at() or a helper like it. */
void pk_fall_back(pk_translator *t, pk_reason reason, pk_helper helper);
/* What pk_fall_back() does before and after, for other code that runs opcodes up to `last` on the frame. */
void pk_hand_over(pk_translator *t, const zend_op *last);
void pk_take_back(pk_translator *t, const zend_op *last);

#endif
