/*
 * Giving up references. A release that would run PHP code leaves through an exit, so that the code around it
 * need not expect any. Only an opcode that has left too often for that runs it in place.
 */
#ifndef PK_COMPILE_TRANSLATE_RELEASES_H
#define PK_COMPILE_TRANSLATE_RELEASES_H

#include "compile/translate/slots.h"

/* Gives up a reference that is sure not to be the last. */
void pk_give_back(pk_translator *t, const pk_php_value *value);

/* Call this before releasing a value of these types from a slot or the heap, so that its borrowers own it. */
void pk_prepare_release(pk_translator *t, uint32_t lender, pk_type_set types);

/*
 * Gives up a value if it is owned. If that can run a destructor, pk_prepare_release() must come first, and
 * this must be the opcode's last act. `checks_cycles` says whether the engine would tell the cycle collector.
 */
void pk_release(pk_translator *t, const pk_php_value *value, bool checks_cycles);

/*
 * For a return: releases the variables, except that the one in slot `kept` is only shown to the cycle
 * collector. Where that would run PHP code, it leaves the rest of the return to the engine.
 */
void pk_release_variables(pk_translator *t, uint32_t kept);

#endif
