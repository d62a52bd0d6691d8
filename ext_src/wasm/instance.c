#include "wasm/instance.h"

#include <string.h>

#include "wasm/runtime.h"

static bool limits_match(pk_wasm_limits wanted, pk_wasm_limits given, uint64_t size)
{
    return size >= wanted.least && (!wanted.has_most || (given.has_most && given.most <= wanted.most));
}

bool pk_wasm_import_matches(const pk_wasm_module *module, const pk_wasm_item *import,
                            const pk_wasm_external *given)
{
    if (given->kind != import->kind) {
        return false;
    }
    switch (import->kind) {
        case PK_WASM_FUNCTION:
            return pk_wasm_signatures_are_equal(module->functions[import->index].signature, given->signature);
        case PK_WASM_TABLE:
            return module->tables[import->index].element == given->table->type.element &&
                   limits_match(module->tables[import->index].limits, given->table->type.limits,
                                given->table->count);
        case PK_WASM_MEMORY:
            return limits_match(module->memory, given->memory->limits,
                                given->memory->size / PK_WASM_PAGE_SIZE);
        default:
            return module->globals[import->index].type == given->global->type &&
                   module->globals[import->index].is_mutable == given->global->is_mutable;
    }
}

/* The tables that the instance has made lie after the list of all. */
static pk_wasm_table *own_tables(const pk_wasm_instance *instance)
{
    return (pk_wasm_table *)(instance->tables + instance->module->counts[PK_WASM_TABLE]);
}

/* The module's limits keep these sizes small. */
static pk_wasm_instance *allocate(pk_wasm_module *module, const pk_wasm_host *host)
{
    size_t tables = sizeof(pk_wasm_instance) + module->counts[PK_WASM_GLOBAL] * sizeof(uint64_t);
    size_t references =
        tables + module->counts[PK_WASM_TABLE] * (sizeof(pk_wasm_table *) + sizeof(pk_wasm_table));
    size_t flags = references + module->reference_count * sizeof(pk_wasm_reference);
    size_t size = flags + module->data_count + module->element_count;
    char *block = host->allocator->reallocate(NULL, size);
    if (!block) {
        return NULL;
    }
    pk_wasm_instance *instance = memset(block, 0, size);
    instance->fuel = PK_WASM_FUEL;
    instance->tables = (pk_wasm_table **)(block + tables);
    instance->references = (pk_wasm_reference *)(block + references);
    instance->is_dropped = (bool *)(block + flags);
    instance->module = module;
    instance->host = host;
    return instance;
}

static bool make_tables(pk_wasm_instance *instance)
{
    const pk_wasm_module *module = instance->module;
    for (uint32_t i = 0; i < module->counts[PK_WASM_TABLE]; i++) {
        if (instance->tables[i]) {
            continue;
        }
        size_t size = ((size_t)module->tables[i].limits.least + 1) * sizeof(uint64_t);
        uint64_t *elements = instance->host->allocator->reallocate(NULL, size);
        if (!elements) {
            return false;
        }
        instance->tables[i] = &own_tables(instance)[i];
        *instance->tables[i] =
            (pk_wasm_table){memset(elements, 0, size), module->tables[i].limits.least, module->tables[i]};
    }
    return true;
}

pk_wasm_instance *pk_wasm_instance_new(pk_wasm_module *module, const pk_wasm_external *imports,
                                       pk_wasm_memory *memory, const pk_wasm_host *host, void *context)
{
    pk_wasm_instance *instance = allocate(module, host);
    if (!instance) {
        return NULL;
    }
    instance->context = context;
    instance->memory = memory;
    instance->memory_bytes = memory ? memory->bytes : NULL;
    for (uint32_t i = 0; i < module->import_count; i++) {
        uint32_t index = module->imports[i].index;
        if (module->imports[i].kind == PK_WASM_TABLE) {
            instance->tables[index] = imports[i].table;
        } else if (module->imports[i].kind == PK_WASM_GLOBAL) {
            instance->globals[index] =
                module->globals[index].is_mutable ? (uintptr_t)imports[i].cell : *imports[i].cell;
        }
    }
    for (uint32_t i = 0; i < module->counts[PK_WASM_FUNCTION]; i++) {
        const pk_wasm_function *function = &module->functions[i];
        if (function->reference != PK_WASM_NONE) {
            instance->references[function->reference] =
                (pk_wasm_reference){instance, function->signature, &module->entries[i], i};
        }
    }
    for (uint32_t i = module->imported[PK_WASM_GLOBAL]; i < module->counts[PK_WASM_GLOBAL]; i++) {
        instance->globals[i] = pk_wasm_evaluate(instance, module->globals[i].initial);
    }
    if (!make_tables(instance)) {
        pk_wasm_instance_free(instance);
        return NULL;
    }
    return instance;
}

void pk_wasm_instance_free(pk_wasm_instance *instance)
{
    const pk_allocator *allocator = instance->host->allocator;
    for (uint32_t i = 0; i < instance->module->counts[PK_WASM_TABLE]; i++) {
        allocator->release(own_tables(instance)[i].elements);
    }
    allocator->release(instance);
}

static bool copy_segment(pk_wasm_instance *instance, pk_wasm_opcode opcode, uint32_t index, uint32_t table,
                         pk_wasm_constant offset, uint32_t count)
{
    instance->values[0] = pk_wasm_evaluate(instance, offset);
    instance->values[1] = 0;
    instance->values[2] = count;
    return pk_wasm_run_instruction(instance, opcode, index, table) == 0;
}

pk_wasm_trap pk_wasm_instance_start(pk_wasm_instance *instance)
{
    const pk_wasm_module *module = instance->module;
    for (uint32_t i = 0; i < module->element_count; i++) {
        const pk_wasm_elements *segment = &module->elements[i];
        if (segment->mode == PK_WASM_ACTIVE &&
            !copy_segment(instance, PK_WASM_TABLE_INIT, i, segment->table, segment->offset, segment->count)) {
            return PK_WASM_TRAP_TABLE_BOUNDS;
        }
        instance->is_dropped[module->data_count + i] = segment->mode != PK_WASM_PASSIVE;
    }
    for (uint32_t i = 0; i < module->data_count; i++) {
        const pk_wasm_data *segment = &module->data[i];
        if (segment->mode == PK_WASM_ACTIVE &&
            !copy_segment(instance, PK_WASM_MEMORY_INIT, i, 0, segment->offset, segment->size)) {
            return PK_WASM_TRAP_MEMORY_BOUNDS;
        }
        instance->is_dropped[i] = segment->mode != PK_WASM_PASSIVE;
    }
    return module->start != PK_WASM_NONE ? pk_wasm_call(instance, module->start) : PK_WASM_NO_TRAP;
}

pk_wasm_external pk_wasm_exported(pk_wasm_instance *instance, const pk_wasm_item *item)
{
    const pk_wasm_module *module = instance->module;
    pk_wasm_external found = {.kind = item->kind, .memory = instance->memory};
    if (item->kind == PK_WASM_FUNCTION) {
        found.signature = module->functions[item->index].signature;
    } else if (item->kind == PK_WASM_TABLE) {
        found.table = instance->tables[item->index];
    } else if (item->kind == PK_WASM_GLOBAL) {
        found.global = &module->globals[item->index];
        found.cell = &instance->globals[item->index];
        if (pk_wasm_is_indirect_global(module, item->index)) {
            found.cell = (uint64_t *)(uintptr_t)*found.cell;
        }
    }
    return found;
}
