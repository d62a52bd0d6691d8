#include "codegen/target.h"

#include "core/access.h"

/* A conditional jump on AArch64 reaches this far. */
#define MAX_CODE_SIZE ((size_t)1 << 20)
#define FIRST_CAPACITY 4096

const pk_target *pk_host_target(void)
{
#if defined(_WIN32) || defined(__ILP32__)
    return NULL;
#elif defined(__x86_64__)
    if (!__builtin_cpu_supports("sse4.1") || !__builtin_cpu_supports("popcnt")) {
        return NULL;
    }
    return __builtin_cpu_supports("bmi2") ? &pk_x86_64_bmi2 : &pk_x86_64;
#elif defined(__aarch64__) && defined(__AARCH64EL__)
    return &pk_aarch64;
#else
    return NULL;
#endif
}

void pk_put_code(pk_machine_code *code, uint64_t value, size_t size)
{
    if (code->capacity - code->size < sizeof(value)) {
        if (code->capacity >= MAX_CODE_SIZE) {
            pk_ir_fail(code->ir, PK_TOO_LARGE);
        }
        code->capacity = code->capacity == 0 ? FIRST_CAPACITY : 2 * code->capacity;
        uint8_t *grown = pk_ir_allocate(code->ir, code->capacity, 1);
        code->bytes = code->size == 0 ? grown : memcpy(grown, code->bytes, code->size);
    }
    pk_store_bits(sizeof(value), PK_LITTLE, code->bytes + code->size, value);
    code->size += size;
}
