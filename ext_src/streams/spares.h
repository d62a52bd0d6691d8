/*
 * The windows and Structs that a Reader has handed to machine code, and may hand out again. Making an object
 * costs more than reading a short message, so one that the program has let go of is pointed at the next.
 */
#ifndef PK_STREAMS_SPARES_H
#define PK_STREAMS_SPARES_H

#include "engine/compat.h"

/* The calls in a function take these in turn. */
#define PK_SPARE_PAIRS 4

typedef enum pk_spare_kind {
    PK_SPARE_WINDOW,
    PK_SPARE_STRUCT,
    PK_SPARE_KINDS,
} pk_spare_kind;

/*
 * The older of a pair comes first. It takes two: in `$r = $feed->frame(…)`, the variable still holds the
 * previous one. An empty place has a dummy with a count of 0, so that machine code need not test for NULL.
 */
typedef struct pk_spares {
    zend_object *objects[PK_SPARE_KINDS * PK_SPARE_PAIRS * 2];
} pk_spares;

PK_INLINE size_t pk_place_of_pair(pk_spare_kind kind, size_t call_number)
{
    return 2 * ((size_t)kind * PK_SPARE_PAIRS + call_number % PK_SPARE_PAIRS);
}

/* All empty, and never written. Every Reader starts with it. */
extern pk_spares pk_no_spares;

PK_INLINE bool pk_is_dummy_spare(const zend_object *spare)
{
    return spare->ce == NULL;
}

void pk_start_spares(void);
void pk_spares_free(pk_spares *spares);

#endif
