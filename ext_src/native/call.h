/* Calls C functions with arguments in 64-bit slots. Like the folders below it, this one needs no PHP. */
#ifndef PK_NATIVE_CALL_H
#define PK_NATIVE_CALL_H

#include "cdecl/prototype.h"

/* A struct that is passed by value is copied onto the C stack. */
#define PK_MAX_STRUCT_SIZE 4096

#define PK_MAX_PARAMETERS 32

/* Integers are extended to 64 bits. A float has the low half. A struct's slot holds its address. */
typedef union pk_slot {
    uint64_t bits;
    double float64;
    void *pointer;
} pk_slot;

typedef struct pk_call pk_call;

/* For a struct result, `result->pointer` must point at room for it, and for 16 bytes at least. */
typedef void (*pk_invoker)(const pk_call *call, pk_slot *arguments, pk_slot *result);

struct pk_call {
    pk_invoker invoke;
    void (*function)(void);
    /* Which of PK_MAX_PARAMETERS slots each parameter has. The others may hold anything. */
    uint8_t slots[PK_MAX_PARAMETERS];
    struct pk_ffi_plan *plan;
};

/* Why this build cannot call C, or NULL. */
const char *pk_native_obstacle(void);

/* Returns NULL and fills `fault`. A library is never unloaded, as its threads and handlers may outlive us. */
void *pk_native_open(const char *name, pk_diagnostic *fault);

/* Returns NULL if the library lacks it. */
void *pk_native_symbol(void *library, const char *name);

/*
 * Fills in a call, or returns false and fills `fault`. With `use_stubs` it goes without libffi if all the
 * arguments fit in registers. The upper bits of a narrow integer result are undefined.
 */
bool pk_call_prepare(const pk_allocator *allocator, const pk_prototype *prototype, void *address,
                     bool use_stubs, pk_call *call, pk_diagnostic *fault);

void pk_call_release(const pk_allocator *allocator, pk_call *call);

#endif
