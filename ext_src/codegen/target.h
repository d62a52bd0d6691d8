/* What the shared part of the back end asks of an instruction set. */
#ifndef PK_CODEGEN_TARGET_H
#define PK_CODEGEN_TARGET_H

#include "ir/ir.h"

/* Integer registers are 0 to 31, and float ones 32 to 63. */
typedef uint8_t pk_register;
#define PK_FIRST_FLOAT 32
#define PK_NO_REGISTER 0xff

/* The instruction set's own number for a state of the flags. Flipping the lowest bit gives the opposite. */
typedef uint8_t pk_condition;
#define PK_ALWAYS 0xfe

typedef struct pk_machine_code {
    pk_ir *ir; /* lends its memory */
    uint8_t *bytes;
    size_t size;
    size_t capacity;
    size_t frame_size;
} pk_machine_code;

#define PK_IN_SLOT 0xfe

/* A register; or the constant if there is none; or, for PK_IN_SLOT, the word at that offset in the frame. */
typedef struct pk_source_operand {
    pk_register from;
    int64_t constant;
} pk_source_operand;

typedef struct pk_machine_address {
    pk_register base;
    pk_register index; /* may be none */
    uint8_t scale;
    int32_t offset;
} pk_machine_address;

/* Vectors live in the registers for floats. Each function may overwrite both scratch registers for those. */
typedef struct pk_vector_unit {
    uint32_t size;
    void (*load)(pk_machine_code *code, pk_ir_operation element, unsigned lane, pk_register to,
                 pk_machine_address address);
    /* A value that is not in a register of its own comes in the second scratch register. */
    void (*store)(pk_machine_code *code, pk_ir_operation element, unsigned lane, pk_machine_address address,
                  pk_register from);
    /* Only the count of a shift may be a constant, and then is above 0 and below the bits of a lane. */
    void (*compute)(pk_machine_code *code, const pk_instruction *instruction, pk_register to,
                    pk_register left, pk_source_operand right);
    pk_condition (*test_any)(pk_machine_code *code, pk_register vector);
    void (*end)(pk_machine_code *code);
} pk_vector_unit;

/*
 * Values never live in the scratch registers. A first operand that is not in a register of its own comes in
 * the first of them, a second in the second, and such a result goes to the first. `unary`, `binary` and
 * the comparisons may overwrite both. Only they and `call` may change the flags.
 */
typedef struct pk_target {
    const char *name;
    uint64_t usable;    /* a bit for each register that may hold values */
    uint64_t preserved; /* those of them that a call keeps */
    pk_register scratch[2];
    pk_register float_scratch[2];
    /* For integers. Floats take the registers from PK_FIRST_FLOAT on, and a float result is in that one. */
    pk_register arguments[PK_IR_MAX_ARGUMENTS];
    pk_register result;
    pk_register stack;
    /* After a checked subtraction, whether the first operand was less than the second. */
    pk_condition is_less;
    /* Not every CPU of the target need have it. */
    const pk_vector_unit *vectors;

    /* Save and restore these registers, around a frame of at least `size` bytes. */
    void (*enter)(pk_machine_code *code, uint64_t saved, size_t size);
    void (*leave)(pk_machine_code *code, uint64_t saved, size_t size);
    /* Copies the bits, also between the two kinds of register. */
    void (*move)(pk_machine_code *code, pk_register to, pk_register from);
    void (*constant)(pk_machine_code *code, pk_register to, int64_t value);
    /* Whether the operation's last operand may be this constant. */
    bool (*accepts)(pk_ir_operation operation, int64_t constant);
    /* The same for a word in the frame. NULL if it never may. */
    bool (*accepts_frame)(pk_ir_operation operation);
    void (*unary)(pk_machine_code *code, pk_ir_operation operation, pk_register to, pk_register from);
    /* For a checked operation, it returns the condition of an overflow. */
    pk_condition (*binary)(pk_machine_code *code, pk_ir_operation operation, pk_register to, pk_register left,
                           pk_source_operand right);
    pk_condition (*compare)(pk_machine_code *code, pk_ir_operation operation, pk_register left,
                            pk_source_operand right);
    /* Returns the condition that `left` is at most the signed word at the address. */
    pk_condition (*compare_with_word)(pk_machine_code *code, pk_register left, pk_machine_address address);
    void (*select)(pk_machine_code *code, pk_condition condition, pk_register to, pk_register if_true,
                   pk_register if_false);
    void (*set)(pk_machine_code *code, pk_condition condition, pk_register to);
    void (*load)(pk_machine_code *code, pk_ir_operation operation, pk_register to,
                 pk_machine_address address);
    void (*store)(pk_machine_code *code, pk_ir_operation operation, pk_machine_address address,
                  pk_source_operand value);
    /* Puts base + (index << scale) in a register. */
    void (*locate)(pk_machine_code *code, pk_register to, pk_machine_address address);
    /* The same, cut to 32 bits. */
    void (*locate_32)(pk_machine_code *code, pk_register to, pk_machine_address address);
    void (*call)(pk_machine_code *code, pk_register function);
    /*
     * Jumps by a table of distances of 4 bytes, each from the table's start. The table follows this code. The
     * index is in the first scratch register.
     */
    void (*jump_by_table)(pk_machine_code *code);
    /* Returns what `aim` needs to give the jump its destination. */
    size_t (*jump)(pk_machine_code *code, pk_condition condition);
    void (*aim)(pk_machine_code *code, size_t jump, size_t destination);
    void (*align_loop)(pk_machine_code *code);
} pk_target;

extern const pk_target pk_x86_64;
extern const pk_target pk_x86_64_bmi2;
extern const pk_target pk_aarch64;

/* That of this process, or NULL if there is none. */
const pk_target *pk_host_target(void);

/* Appends the lowest `size` bytes of a number, the lowest first. */
void pk_put_code(pk_machine_code *code, uint64_t value, size_t size);

#endif
