/* Reads the pieces of the binary format. Any fault leaves by longjmp(). */
#ifndef PK_WASM_READER_H
#define PK_WASM_READER_H

#include <setjmp.h>

#include "wasm/module.h"

typedef struct pk_wasm_reader {
    const uint8_t *at;
    /* Of the section or the body at hand. */
    const uint8_t *end;
    const pk_wasm_module *module;
    /* Neither is needed for what has been validated. */
    pk_wasm_fault *fault;
    jmp_buf *on_fault;
} pk_wasm_reader;

/* The message gets the reader's position. */
PK_COLD _Noreturn void pk_wasm_refuse(const pk_wasm_reader *in, const char *format, ...) PK_PRINTF(2, 3);

/* For a feature that came after version 2.0, or SIMD. */
PK_COLD _Noreturn void pk_wasm_refuse_feature(const pk_wasm_reader *in, const char *feature);

#define PK_WASM_SIMD "SIMD"
#define PK_WASM_THREADS "threads"
#define PK_WASM_EXCEPTIONS "exception handling"
#define PK_WASM_GC "GC"
#define PK_WASM_TYPED_REFERENCES "typed function references"
#define PK_WASM_MULTIPLE_MEMORIES "multiple memories"

const uint8_t *pk_wasm_read_bytes(pk_wasm_reader *in, size_t size);

PK_INLINE uint8_t pk_wasm_read_byte(pk_wasm_reader *in)
{
    return *(PK_LIKELY(in->at < in->end) ? in->at++ : pk_wasm_read_bytes(in, 1));
}

/* LEB128 of at most so many bits. */
int64_t pk_wasm_read_integer(pk_wasm_reader *in, unsigned bits, bool is_signed);

PK_INLINE uint32_t pk_wasm_read_u32(pk_wasm_reader *in)
{
    return PK_LIKELY(in->at < in->end && *in->at < 0x80) ? *in->at++
                                                         : (uint32_t)pk_wasm_read_integer(in, 32, false);
}

/* The length of a list whose items take a byte or more, and of which `most` are allowed. */
uint32_t pk_wasm_read_count(pk_wasm_reader *in, uint32_t most, const char *things);

/* Below `count`. */
PK_INLINE uint32_t pk_wasm_read_index(pk_wasm_reader *in, uint32_t count, const char *thing)
{
    uint32_t index = pk_wasm_read_u32(in);
    if (PK_UNLIKELY(index >= count)) {
        pk_wasm_refuse(in, "there is no %s %u", thing, index);
    }
    return index;
}

pk_wasm_name pk_wasm_read_name(pk_wasm_reader *in);
pk_wasm_type pk_wasm_read_type(pk_wasm_reader *in);
pk_wasm_type pk_wasm_read_reference_type(pk_wasm_reader *in);

PK_INLINE bool pk_wasm_is_reference(pk_wasm_type type)
{
    return type == PK_WASM_FUNCREF || type == PK_WASM_EXTERNREF;
}

#endif
