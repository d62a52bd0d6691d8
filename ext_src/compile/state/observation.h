/* What has been seen of one opcode. A routine's profile has one for each. */
#ifndef PK_COMPILE_STATE_OBSERVATION_H
#define PK_COMPILE_STATE_OBSERVATION_H

#include "compile/bytecode/bytecode.h"
#include "core/ctype.h"

/*
 * A set of types has PHP's own MAY_BE bits. With MAY_BE_REF, the others describe the value
 * behind the reference.
 */
typedef uint16_t pk_type_set;
/* The value was seen outside a reference. With MAY_BE_REF too, it was seen both ways. */
#define PK_SEEN_DIRECT (1 << 15)
#define PK_ANY_TYPE (MAY_BE_ANY | MAY_BE_UNDEF)
#define PK_COUNTED_TYPES (MAY_BE_STRING | MAY_BE_ARRAY | MAY_BE_OBJECT | MAY_BE_RESOURCE | MAY_BE_REF)

enum {
    /* The opcode has run. */
    PK_SAW_RUN = 1 << 0,
    /* An array that is not packed. */
    PK_SAW_HASH = 1 << 1,
    /* An array with other holders, which a write has to copy. */
    PK_SAW_SHARED = 1 << 2,
    PK_SAW_MAPPED = 1 << 3,
    /* Elements with gaps between them. */
    PK_SAW_STRIDE = 1 << 4,
    PK_SAW_BY_REFERENCE = 1 << 5,
    PK_SAW_SUBJECT = 1 << 6,
    /* Too many subjects, or one that machine code cannot handle: do not rely on `subject`. */
    PK_SAW_OTHER_SUBJECT = 1 << 7,
    PK_SAW_STREAM = 1 << 8,
    /* Bytes that are not those of a PHP string. */
    PK_SAW_NO_STRING = 1 << 9,
    PK_SAW_STATIC = 1 << 10,
    /* A varint that goes on after its first byte, or after its second. */
    PK_SAW_SECOND_BYTE = 1 << 11,
    PK_SAW_THIRD_BYTE = 1 << 12,
    /* A call of a function that another extension observes or has replaced. */
    PK_SAW_HOOK = 1 << 13,
    /* Several classes, closures or names of methods, in one request. */
    PK_SAW_VARIETY = 1 << 14,
    /* A callee that is not among `callees`. */
    PK_SAW_OTHER_CALLEE = 1 << 15,
};
PK_ASSERT_ORDER(PK_SAW_THIRD_BYTE == PK_SAW_SECOND_BYTE << 1);

/*
 * What an opcode works on. It outlives requests, so it points to no class or function of the user's, and only
 * to types whose schemas the routine retains.
 */
typedef struct pk_subject {
    /* A built-in class or function, or NULL. */
    const void *built_in;
    const pk_ctype *element;
    /* The offset of a property, the value of a constant, a byte order, the shape of a Column, or the identity
     * of a call cache. */
    int64_t number;
} pk_subject;

/* The classes whose methods have inline code. Each has a table of its name in translate/built_ins/. */
#define PK_INLINE_CLASSES(X) X(reader) X(writer) X(buffer) X(hash_index) X(int_map) X(uint64)

#define PK_MAX_OTHER_CASES 3
#define PK_MAX_CALLEES 6

/* The profile of one opcode. */
typedef struct pk_observation {
    pk_type_set types[4]; /* by pk_operand */
    /* What the element or property held, or MAY_BE_UNDEF if it was not there. */
    pk_type_set contents;
    uint16_t saw;
    /*
     * Deoptimisations, for when its guards fail too often. The first two give it a slow path that copies a
     * shared array or runs a destructor. A generic opcode is left to the engine.
     */
    bool copies_in_place;
    bool releases_in_place;
    bool is_generic;
    /* Where it needs the engine in an inlined function: that was left to a side exit; and that proved too
     * often. */
    bool was_rare;
    bool forbids_inlining;
    /* A string that it looked up in an array was not the very one that the array has as its key. */
    bool finds_copies;
    /* How many times its guards have proved to fail seldom enough. */
    uint8_t pardons;
    uint8_t last_reason;
    uint16_t runs; /* stops at its largest value */
    /* For a branch: whether it last jumped, and how often that changed. */
    bool has_jumped;
    uint8_t turns;
    uint32_t request;
    pk_subject subject;
    union {
        /* Its polymorphic cases: further kinds of view that it works on. */
        pk_subject other_cases[PK_MAX_OTHER_CASES];
        /* If pk_dispatches(): the identities of the routines that it has called, and then zeros. */
        uintptr_t callees[PK_MAX_CALLEES];
    };
    uint8_t other_case_count;
    /* For the report: the end of the name of the first operand's class, if that was an object. */
    char class_name[23];
} pk_observation;

/* Whether an opcode starts a call whose function must be looked up each time. */
PK_INLINE bool pk_dispatches(const zend_op *op, const pk_observation *seen)
{
    return op->opcode == ZEND_INIT_DYNAMIC_CALL ||
           (op->opcode == ZEND_INIT_METHOD_CALL && (seen->saw & PK_SAW_VARIETY));
}

#endif
