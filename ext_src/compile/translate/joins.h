/* Where paths meet, and the states that they bring have to become one. */
#ifndef PK_COMPILE_TRANSLATE_JOINS_H
#define PK_COMPILE_TRANSLATE_JOINS_H

#include "compile/translate/slots.h"

typedef struct pk_edge {
    pk_label block; /* not ended yet */
    pk_frame_state state;
    struct pk_edge *next;
} pk_edge;

typedef struct pk_join {
    pk_edge *edges;
    /* For a loop: its head and the state there, once it has begun. */
    pk_label head;
    pk_frame_state shape;
    /* The wider state that jumps back to the head needed in earlier rounds of the translation. */
    pk_frame_state wanted;
} pk_join;

/* For translating a second way from the same state and opcode. */
pk_translator pk_save_translator(pk_translator *t);
void pk_restore_translator(pk_translator *t, const pk_translator *saved);

/* Ends the current block with a jump to an opcode, or with an exit if that has never run. */
void pk_go_to(pk_translator *t, uint32_t pc);

/* The same, but it keeps the state for another block to go on with. */
void pk_go_aside(pk_translator *t, uint32_t pc);

/* Records a forward jump, whether or not its target has run. A return jumps past the last opcode. */
void pk_add_edge(pk_translator *t, uint32_t pc);

/* Jumps to `pc` under a condition, and else goes on. */
void pk_go_to_if(pk_translator *t, pk_ref condition, uint32_t pc);

/* Joins the returns of an inlined function. Returns false if it has none. */
bool pk_join_returns(pk_translator *t);

/* Starts the block at `pc`, with the merged state of the edges that lead there. */
void pk_begin_block(pk_translator *t, uint32_t pc);

#endif
