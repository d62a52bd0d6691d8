/*
 * The IR as S-expressions. Values are v1, v2 and so on, blocks b1, b2, and constants plain numbers. Every
 * other word is an operation or one of `function`, `block`, `unpredictable`, `cold` and `from`; attributes
 * start with a colon.
 *
 *     (function
 *       (block b1
 *         (v1 parameter)
 *         (v2 load v1 0 :immediate 16 :region 2)
 *         (v3 checked-add v2 1 (exit 7 v2))
 *         (jump b2))
 *       (block b2 (from b1)
 *         (leave (exit 8 v3))))
 */
#ifndef PK_IR_TEXT_H
#define PK_IR_TEXT_H

#include "ir/ir.h"

/* The text of an analysed function, which lives as long as the IR. */
const char *pk_ir_print(pk_ir *ir);

/* Replaces the function by that of a text, analysed and verified. `text` ends in a NUL. */
void pk_ir_parse(pk_ir *ir, const char *text);

#endif
