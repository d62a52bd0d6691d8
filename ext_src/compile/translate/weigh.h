/* What machine code saves beside plain PHP, by the opcodes that it stands for and its own instructions. */
#ifndef PK_COMPILE_TRANSLATE_WEIGH_H
#define PK_COMPILE_TRANSLATE_WEIGH_H

#include "compile/translate/translator.h"

/* What PHP takes, beyond the opcodes, for what inline code does without. */
#define PK_WORTH_OF_A_BUILT_IN 4.0F
#define PK_WORTH_OF_AN_ARRAY 30.0F
#define PK_WORTH_OF_A_FRAME 4.0F
/* For a direct call. The IR does not show this. */
#define PK_COST_OF_SAVING_REGISTERS 2.5F

/* While translating: gives the current block the time that PHP would take for the opcode at hand. */
void pk_weigh_opcode(pk_translator *t);

/* Takes that back for an opcode that is left to the engine, and what handing it over costs. */
void pk_weigh_fallback(pk_translator *t);

/* Adds to that, in nanoseconds. */
PK_INLINE void pk_add_worth(pk_translator *t, float nanoseconds)
{
    pk_ir_block_at(t->ir, t->ir->current)->worth += nanoseconds;
}

/* How often the opcode at hand runs for each call of the outermost function. */
float pk_frequency_of(const pk_translator *t);

typedef enum pk_prospect {
    PK_MAY_GAIN,
    PK_SURE_TO_LOSE,
} pk_prospect;

/* For optimised IR. Makes it add what it saves to PACKED_G(gain): see gain.h. */
pk_prospect pk_weigh(pk_ir *ir, const pk_translation *translation, pk_routine *routine);

#endif
