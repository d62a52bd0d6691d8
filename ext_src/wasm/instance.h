/*
 * An instance of a module, and what it asks of its host. A value is a word: an i32 or an f32 has its bits in
 * the low half and zeros above, and a null reference is 0.
 */
#ifndef PK_WASM_INSTANCE_H
#define PK_WASM_INSTANCE_H

#include "wasm/memory.h"
#include "wasm/traps.h"

typedef struct pk_wasm_instance pk_wasm_instance;

/* What a funcref points to. It belongs to its instance, which must outlive every table that holds it. */
typedef struct pk_wasm_reference {
    pk_wasm_instance *instance;
    const pk_wasm_signature *signature;
    const pk_code_entry *entry;
    uint64_t function;
} pk_wasm_reference;

typedef struct pk_wasm_table {
    uint64_t *elements;
    uint64_t count;
    pk_wasm_table_type type;
} pk_wasm_table;

/* What is given for an import, or found behind an export. Only the members of its kind count. */
typedef struct pk_wasm_external {
    pk_wasm_kind kind;
    const pk_wasm_signature *signature;
    pk_wasm_table *table;
    pk_wasm_memory *memory;
    const pk_wasm_global *global;
    uint64_t *cell;
} pk_wasm_external;

/* None of these needs to clean up after the module, so each may also leave by longjmp(). */
typedef struct pk_wasm_host {
    /* For instances and tables. */
    const pk_allocator *allocator;
    /* Runs an imported function, whose arguments and results are in `values`. It may call the instance. */
    pk_wasm_trap (*call_import)(pk_wasm_instance *instance, uint32_t function);
    /* Called every few thousand rounds of a loop or calls. It must not call the instance. */
    pk_wasm_trap (*poll)(pk_wasm_instance *instance);
    /* pk_wasm_memory_grow() on the instance's memory, if the host agrees. */
    bool (*grow_memory)(pk_wasm_instance *instance, uint32_t pages);
} pk_wasm_host;

struct pk_wasm_instance {
    /* The arguments and then the results of every call. Each side takes them at once, so one array will do.
     */
    uint64_t values[PK_WASM_MAX_VALUES];
    /* The rounds and calls that are left until the next poll. */
    int64_t fuel;
    /* See core/stack.h. The host sets it before a call, as it may be in another fiber. */
    uintptr_t stack_floor;
    uint8_t *memory_bytes;
    pk_wasm_memory *memory;
    pk_wasm_table **tables;
    pk_wasm_reference *references;
    pk_wasm_module *module;
    const pk_wasm_host *host;
    void *context; /* the host's */
    /* By data segment, and then by element segment. */
    bool *is_dropped;
    /* After PK_WASM_TRAP_NOT_COMPILED: which function, and why. */
    uint32_t failed_function;
    const char *failure;
    uint64_t globals[];
};

/* Whether a global's place in `globals` holds the address of its cell, which its exporter may write too. */
PK_INLINE bool pk_wasm_is_indirect_global(const pk_wasm_module *module, uint32_t index)
{
    return index < module->imported[PK_WASM_GLOBAL] && module->globals[index].is_mutable;
}

/* Whether something may be given for an import. */
bool pk_wasm_import_matches(const pk_wasm_module *module, const pk_wasm_item *import,
                            const pk_wasm_external *given);

/*
 * `imports` has one that matches for each of the module's, and the host keeps their tables and cells alive. A
 * table that is NULL is made new. `memory` is the one that the module imports, or one that the host has
 * opened for it, or NULL if it has none. Returns NULL if the allocator refuses.
 */
pk_wasm_instance *pk_wasm_instance_new(pk_wasm_module *module, const pk_wasm_external *imports,
                                       pk_wasm_memory *memory, const pk_wasm_host *host, void *context);
void pk_wasm_instance_free(pk_wasm_instance *instance);

/* Copies the active segments, and calls the start function. */
pk_wasm_trap pk_wasm_instance_start(pk_wasm_instance *instance);

pk_wasm_external pk_wasm_exported(pk_wasm_instance *instance, const pk_wasm_item *item);

/* Takes the arguments from `values`, and leaves the results there. */
PK_INLINE pk_wasm_trap pk_wasm_call(pk_wasm_instance *instance, uint32_t function)
{
    uint64_t has_trapped =
        instance->module->entries[function](instance, instance->values, instance->values, function);
    return PK_UNLIKELY(has_trapped) ? (pk_wasm_trap)instance->values[0] : PK_WASM_NO_TRAP;
}

#endif
