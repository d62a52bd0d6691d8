/* How to rebuild the frame when machine code leaves: the values that it held, and where they belong. */
#ifndef PK_COMPILE_EXIT_H
#define PK_COMPILE_EXIT_H

#include "compile/reasons.h"

/* How machine code holds a PHP value, and what its parts are. */
typedef enum pk_form {
    /* Nothing will read it, and the frame has something that needs no release. */
    PK_STALE,
    PK_NULL,
    PK_BOOL,   /* 0 or 1 */
    PK_INT,    /* the number */
    PK_DOUBLE, /* the number */
    PK_CHAR,   /* a string of this one byte */
    /* From here to PK_REFERENCE, the first two parts are a zval's value and type_info. */
    PK_MIXED,
    PK_NUMBER, /* an int or a float; then its value as a float */
    /* Then the length; and the room for appending in place, with the NUL, or 0 if it may be shared. */
    PK_STRING,
    PK_ARRAY,
    PK_OBJECT,
    PK_REFERENCE,
    /* A view of a record or an array that was not made: a view, the distance from its start, and its end. */
    PK_UNMADE_VIEW,
    /* A result of unpack() that was not made: the string, the offset, and where the format's literal lies. */
    PK_UNMADE_UNPACK,
    PK_POINTER, /* to a zval that is about to be written */
    /*
     * A foreach: the array and the next position, or the iterator and the last index. The
     * frame has the rest.
     */
    PK_ARRAY_LOOP,
    PK_VIEW_LOOP,
    /* Only in exits: a call that was not pushed yet, on this object or 0. Its arguments follow. */
    PK_UNMADE_CALL,
} pk_form;

/* A slot with this bit is one of the newest call's frame. */
#define PK_ARGUMENT_SLOT ((uint32_t)1 << 31)

typedef struct pk_restored {
    uint8_t form;
    bool is_borrowed;
    uint32_t slot;      /* or the number of arguments of a call */
    const void *detail; /* the type of a view, or the function of a call */
} pk_restored;

/* How many of its parts an exit needs. */
PK_INLINE uint32_t pk_parts_in_exit(pk_form form)
{
    if (form <= PK_NULL || form == PK_UNMADE_UNPACK) {
        return form == PK_UNMADE_UNPACK ? 3 : 0;
    }
    return form < PK_MIXED || form == PK_POINTER || form == PK_UNMADE_CALL ? 1 : 2;
}

#define PK_MAX_EXIT_VALUES 1024

typedef struct pk_exit {
    /* Where to go on, unless an exception is pending; PK_NO_PC if the frame says so itself. */
    uint32_t pc;
    /* The opcode or the loop that is to blame. */
    uint32_t site;
    pk_reason reason;
    /* Only a real failure may take it, as the opcode has begun to act. */
    bool follows_effect;
    uint32_t count;
    pk_restored *restored;

    /* Since `window_start`: how often it was taken, and how many opcodes the driver had stepped before. */
    uint32_t failures;
    uint64_t window_start;
    uint64_t steps_before;
} pk_exit;

/* Runs no PHP code. */
void pk_restore_frame(zend_execute_data *frame, const pk_exit *exit, const uint64_t *values);

#endif
