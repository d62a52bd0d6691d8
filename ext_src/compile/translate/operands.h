/* The operands and the result of the opcode at hand. */
#ifndef PK_COMPILE_TRANSLATE_OPERANDS_H
#define PK_COMPILE_TRANSLATE_OPERANDS_H

#include "compile/translate/releases.h"

/*
 * The operand's value, behind any reference, guarded to have the types that the profile saw.
 * Gives PK_UNUSABLE if it may be undefined. The operand is not used up, and the value is good
 * only until the state changes.
 */
pk_php_value pk_read(pk_translator *t, pk_operand which);

/* The same, but a slice is not made into a string. */
pk_php_value pk_read_lazily(pk_translator *t, pk_operand which);

/* The same as pk_read() where an undefined variable is allowed, as in isset(). */
pk_php_value pk_read_quietly(pk_translator *t, pk_operand which);

/* Call this before a string is hashed or gets another holder, so that `.=` no longer changes it in place. */
void pk_share_operand(pk_translator *t, pk_operand which);

/*
 * Uses an operand up, after the last guard, and gives its value to pass on. That may be
 * borrowed or virtual.
 */
pk_php_value pk_consume(pk_translator *t, pk_operand which, pk_php_value value);

/* Whether releasing the operand runs no destructor, as pk_discard() and pk_conclude() require. */
bool pk_can_discard(const pk_translator *t, pk_operand which);
void pk_discard(pk_translator *t, pk_operand which);

PK_INLINE bool pk_result_is_used(const pk_translator *t)
{
    return pk_is_slot(pk_operand_type(t->op, PK_RESULT));
}

/* Takes over the value. If the result is unused, it is released at once, which must run no destructor. */
void pk_set_result(pk_translator *t, pk_php_value value);

/* Discards both operands and sets the result. Returns false, and does nothing, if the value is unusable. */
bool pk_conclude(pk_translator *t, pk_php_value value);

/* The address of a literal of the running function. */
pk_address pk_literal_address(pk_translator *t, const zval *literal);

/* A literal of the function with these opcodes, which `opcodes` points to. */
pk_php_value pk_read_literal(pk_translator *t, const zend_op_array *code, pk_ref opcodes,
                             const zval *literal);

/* $this, where there is sure to be one. */
pk_php_value pk_read_this(pk_translator *t);

/* The class that `static` means, or no value outside a class. */
pk_ref pk_called_class(pk_translator *t);

/* The opcode that takes this one's result at once as its first operand, or NULL. */
const zend_op *pk_consumer(const pk_translator *t);

/* Goes on to that opcode, which is then translated together with this one. */
void pk_absorb_consumer(pk_translator *t);

#endif
