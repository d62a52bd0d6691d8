/* PHP's functions whose work rewritten code does without calling them. */
#ifndef PK_ACCELERATE_ABSORBED_H
#define PK_ACCELERATE_ABSORBED_H

#include "engine/globals.h"

typedef enum pk_absorbed {
    PK_ABSORBED_UNPACK,
    PK_ABSORBED_SUBSTR,
    PK_ABSORBED_CURRENT,
    PK_ABSORBED_ARRAY_VALUES,
    PK_ABSORBED_ORD,
} pk_absorbed;

/* Has the bit `1 << function` for each member. */
typedef uint32_t pk_absorbed_set;

/* Comes after pk_install_handlers(). */
void pk_absorbed_start(void);
void pk_absorbed_begin_request(void);

const char *pk_absorbed_name(pk_absorbed absorbed);

/* What each function's handler is while no other extension has replaced it: PHP's or ours. */
extern zif_handler pk_absorbed_handlers[PK_ABSORBED_COUNT];

zend_function *pk_absorbed_look_up(pk_absorbed absorbed);

/* NULL if disable_functions has removed it. */
PK_INLINE zend_function *pk_absorbed_function(pk_absorbed absorbed)
{
    zend_function **known = &PACKED_G(absorbed_functions)[absorbed];
    if (PK_UNLIKELY(!*known)) {
        *known = pk_absorbed_look_up(absorbed);
    }
    return *known;
}

/* The same, but also NULL if another extension has replaced its handler. */
PK_INLINE const zend_function *pk_absorbed_if_intact(pk_absorbed absorbed)
{
    const zend_function *function = pk_absorbed_function(absorbed);
    return function && function->internal_function.handler == pk_absorbed_handlers[absorbed] ? function
                                                                                             : NULL;
}

#endif
