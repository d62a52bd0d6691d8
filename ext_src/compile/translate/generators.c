/* The opcodes at which machine code leaves a generator: see run/generator.h. */
#include "compile/translate/opcodes.h"

bool pk_translate_suspension(pk_translator *t)
{
    pk_hand_over(t, t->op);
    pk_store_variables(t);
    pk_note_opline(t);
    pk_count_opcodes(t);
    pk_emit(t, PK_IR_LEAVE, t->round->clean_exit, 0);
    t->next_pc = PK_NO_PC;
    return true;
}
