/* How to rebuild the frame when machine code leaves: the values that it held, and where they belong. */
#ifndef PK_COMPILE_STATE_SIDE_EXIT_H
#define PK_COMPILE_STATE_SIDE_EXIT_H

#include "compile/state/reasons.h"

/* How machine code holds a PHP value. Each comment names the form's parts: the IR values in a pk_php_value.
 */
typedef enum pk_form {
    /* A dead slot, whose zval in the frame needs no release. Also serves as PK_UNUSABLE. */
    PK_STALE,
    PK_NULL,
    /* These have only a `payload`: 0 or 1, the number, or the one byte of a string. */
    PK_BOOL,
    PK_INT,
    PK_DOUBLE,
    PK_CHAR,
    /* From here to PK_REFERENCE, `payload` and `tag` are a zval's value and type_info. */
    PK_MIXED,
    /* An int or a float, with its value `as_float`. */
    PK_NUMBER,
    /* With its `length`, and the `room` for appending in place, with the NUL, or 0 if it may be shared. */
    PK_STRING,
    PK_ARRAY,
    PK_OBJECT,
    PK_REFERENCE,
    /* A record or an array at an `offset` in the view `payload`, which has its `parent_end` in the storage.
     */
    PK_VIRTUAL_VIEW,
    /* What unpack() gives for a `format` at an `offset` in the string `payload`. */
    PK_VIRTUAL_UNPACK,
    /* A list of bools, ints and floats, one in each part. It has no lender. See pk_form_in_tuple(). */
    PK_TUPLE,
    /* The `length` bytes at an `offset` in the string `payload`. */
    PK_SLICE,
    /* The `payload` points to a zval that is about to be written. */
    PK_POINTER,
    /* A foreach: the array and the next `position`, or the iterator and the last one. */
    PK_ARRAY_LOOP,
    PK_VIEW_LOOP,
    /*
     * The remaining forms occur only in exits. This one is a call that was not pushed yet: the function, and
     * its object, class or 0.
     */
    PK_VIRTUAL_CALL,
    /* The same for an inlined call under way. The exit's later values belong to that call's frame. */
    PK_INLINED_CALL,
    /* A value whose count has been lowered, and whose release may run PHP code. */
    PK_RELEASED,
} pk_form;

PK_ASSERT_ORDER(PK_IN_ROW_6(PK_STALE, PK_NULL, PK_BOOL, PK_INT, PK_DOUBLE, PK_CHAR) &&
                PK_IN_ROW_6(PK_CHAR, PK_MIXED, PK_NUMBER, PK_STRING, PK_ARRAY, PK_OBJECT) &&
                PK_IN_ROW_6(PK_OBJECT, PK_REFERENCE, PK_VIRTUAL_VIEW, PK_VIRTUAL_UNPACK, PK_TUPLE,
                            PK_SLICE) &&
                PK_POINTER == PK_SLICE + 1 &&
                PK_IN_ROW_6(PK_POINTER, PK_ARRAY_LOOP, PK_VIEW_LOOP, PK_VIRTUAL_CALL, PK_INLINED_CALL,
                            PK_RELEASED));

#define PK_MAX_TUPLE 4

/* `forms` has a byte for each element, and then zeros. */
PK_INLINE pk_form pk_form_in_tuple(uint64_t forms, uint32_t index)
{
    return (pk_form)(uint8_t)(forms >> 8 * index);
}

PK_INLINE uint32_t pk_tuple_length(uint64_t forms)
{
    uint32_t length = 0;
    while (pk_form_in_tuple(forms, length) != PK_STALE) {
        length++;
    }
    return length;
}

/* A slot with this bit is an argument of a call that has started but not yet run. */
#define PK_ARGUMENT_SLOT ((uint32_t)1 << 31)

typedef struct pk_restored {
    uint8_t form;
    bool is_borrowed;
    uint32_t slot; /* or the number of arguments of a call */
    union {
        /* The type of a virtual view, or the forms in a tuple. */
        const void *detail;
        struct {
            /* If it is inlined: the callee, and the opcode that made the call. */
            const struct pk_routine *routine;
            uint16_t pc;
            bool has_object;
            /* That object is a closure. */
            bool is_closure;
        } call;
    };
} pk_restored;

/* How many of its parts an exit needs. */
PK_INLINE uint32_t pk_parts_in_exit(pk_form form)
{
    if (form <= PK_NULL || (form >= PK_VIRTUAL_UNPACK && form <= PK_SLICE)) {
        return form <= PK_NULL ? 0 : form == PK_TUPLE ? PK_MAX_TUPLE : 3;
    }
    return form < PK_MIXED || form == PK_POINTER || form == PK_RELEASED ? 1 : 2;
}

#define PK_MAX_EXIT_VALUES 1024
#define PK_MAX_INLINE_DEPTH 4
#define PK_MAX_INLINED_SLOTS 160

/* What machine code uses only while no PHP code runs, so that each thread needs just one. */
typedef struct pk_workspace {
    uint64_t exit_values[PK_MAX_EXIT_VALUES];
    /* An inlined function has no frame. What it would put in its slots goes here, by its depth. */
    zval inlined_frames[PK_MAX_INLINE_DEPTH][ZEND_CALL_FRAME_SLOT + PK_MAX_INLINED_SLOTS];
} pk_workspace;

/* Machine code returns the address of an exit, or NULL if it has finished the whole return itself. */
typedef struct pk_side_exit {
    struct pk_version *version;
    /*
     * Where to go on, unless an exception is pending; PK_NO_PC if the frame says so itself. This and the next
     * two are of the innermost inlined function, if there is one.
     */
    uint32_t pc;
    /* The pc of the opcode or loop that the policy blames if this exit is taken too often. */
    uint32_t site;
    /* The routine's `profile_epoch` when this was compiled. */
    uint32_t profile_epoch;
    pk_reason reason;
    /* The opcode may already have had an effect, so stress testing must not force this exit. */
    bool follows_effect;
    uint32_t count;
    pk_restored *restored;

    /* How often it was taken since the policy last looked, and two counts from the first of those times. */
    uint32_t failures;
    uint64_t opcodes_before;
    uint64_t steps_before;
} pk_side_exit;

#endif
