/*
 * The syntax pass that starts each marked function with, in effect:
 *
 *     if (!defined(OFF) && ready(defined(BINDING))) {
 *         return run($a, $b, $a = null, $b = null);
 *     }
 *
 * run() makes a second frame of the function and drives that one. PHP's JIT may hold the first frame's
 * variables in registers, so they reach run() as arguments. Clearing them leaves each value with the
 * references it had.
 *
 * Neither constant exists. But defined() is one opcode with a slot in the run-time cache, which lasts a
 * request. One slot holds the function's binding. Filling the other turns the prologue off almost for free.
 */
#ifndef PK_COMPILE_PROLOGUE_H
#define PK_COMPILE_PROLOGUE_H

#include "engine/compat.h"

bool pk_source_may_have_marks(const uint8_t *source, size_t length);
void pk_add_prologues(zend_ast *file);

#endif
