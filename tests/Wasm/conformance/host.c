#include "host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/stack.h"

/* More than any test uses. QEMU is slow to reserve all that a module may declare. */
#define MOST_PAGES 2048
#define STACK_ROOM (1 << 20)
#define MOST_REGISTRATIONS 64

typedef struct callee {
    pk_wasm_instance *instance;
    uint32_t function;
} callee;

struct guest {
    guest *older;
    pk_wasm_module *module;
    pk_wasm_instance *instance;
    pk_wasm_external *imports;
    callee *callees; /* by imported function */
    pk_wasm_memory memory;
    bool owns_memory;
};

static guest *newest;

static struct {
    char name[64];
    uint32_t length;
    pk_wasm_instance *instance;
} registrations[MOST_REGISTRATIONS];
static size_t registration_count;

void require(bool condition, const char *problem)
{
    if (!condition) {
        fprintf(stderr, "%s\n", problem);
        exit(2);
    }
}

static void *allocate(size_t count, size_t size)
{
    void *block = calloc(count + 1, size);
    require(block != NULL, "out of memory");
    return block;
}

static pk_wasm_trap call_import(pk_wasm_instance *instance, uint32_t function)
{
    const guest *caller = instance->context;
    callee target = caller->callees[function];
    const pk_wasm_signature *signature = instance->module->functions[function].signature;
    memcpy(target.instance->values, instance->values, signature->parameter_count * sizeof(uint64_t));
    pk_wasm_trap trap = pk_wasm_call(target.instance, target.function);
    memcpy(instance->values, target.instance->values, signature->result_count * sizeof(uint64_t));
    return trap;
}

static pk_wasm_trap go_on(pk_wasm_instance *instance)
{
    return PK_WASM_NO_TRAP;
}

static bool grow_memory(pk_wasm_instance *instance, uint32_t pages)
{
    return pk_wasm_memory_grow(instance->memory, pages);
}

static const pk_allocator allocator = {realloc, free};
static const pk_wasm_host host = {
    .allocator = &allocator, .call_import = call_import, .poll = go_on, .grow_memory = grow_memory};

guest *load_guest(const char *path, pk_wasm_fault *fault)
{
    FILE *file = fopen(path, "rb");
    require(file != NULL && fseek(file, 0, SEEK_END) == 0, "cannot open a module");
    size_t size = (size_t)ftell(file);
    uint8_t *bytes = allocate(size, 1);
    require(fseek(file, 0, SEEK_SET) == 0 && fread(bytes, 1, size, file) == size, "cannot read a module");
    fclose(file);
    pk_wasm_module *module = pk_wasm_decode(bytes, size, fault);
    free(bytes);
    if (module == NULL) {
        return NULL;
    }
    guest *loaded = allocate(1, sizeof(guest));
    loaded->older = newest;
    loaded->module = module;
    loaded->imports = allocate(module->import_count, sizeof(pk_wasm_external));
    loaded->callees = allocate(module->imported[PK_WASM_FUNCTION], sizeof(callee));
    newest = loaded;
    return loaded;
}

static pk_wasm_instance *find_registered(pk_wasm_name name)
{
    for (size_t i = registration_count; i-- > 0;) {
        if (registrations[i].length == name.length &&
            memcmp(registrations[i].name, name.bytes, name.length) == 0) {
            return registrations[i].instance;
        }
    }
    return NULL;
}

pk_wasm_instance *link_guest(guest *linked)
{
    pk_wasm_module *module = linked->module;
    pk_wasm_memory *memory = NULL;
    for (uint32_t i = 0; i < module->import_count; i++) {
        const pk_wasm_item *import = &module->imports[i];
        pk_wasm_instance *source = find_registered(import->module);
        const pk_wasm_item *export =
            source == NULL ? NULL
                           : pk_wasm_find_export(source->module, import->name.bytes, import->name.length);
        if (export == NULL) {
            return NULL;
        }
        linked->imports[i] = pk_wasm_exported(source, export);
        if (!pk_wasm_import_matches(module, import, &linked->imports[i])) {
            return NULL;
        }
        if (import->kind == PK_WASM_FUNCTION) {
            linked->callees[import->index] = (callee){source, export->index};
        } else if (import->kind == PK_WASM_MEMORY) {
            memory = linked->imports[i].memory;
        }
    }
    if (memory == NULL && module->counts[PK_WASM_MEMORY] > 0) {
        memory = &linked->memory;
        require(pk_wasm_memory_open(memory, module->memory, MOST_PAGES), "cannot open a memory");
        linked->owns_memory = true;
    }
    linked->instance = pk_wasm_instance_new(module, linked->imports, memory, &host, linked);
    require(linked->instance != NULL, "cannot make an instance");
    linked->instance->stack_floor = pk_stack_position() - STACK_ROOM;
    return linked->instance;
}

void register_guest(pk_wasm_instance *instance, pk_wasm_name name)
{
    require(registration_count < MOST_REGISTRATIONS && name.length <= sizeof(registrations[0].name),
            "no room for a registration");
    memcpy(registrations[registration_count].name, name.bytes, name.length);
    registrations[registration_count].length = name.length;
    registrations[registration_count++].instance = instance;
}

void free_guests(void)
{
    registration_count = 0;
    while (newest != NULL) {
        guest *freed = newest;
        newest = freed->older;
        if (freed->instance != NULL) {
            pk_wasm_instance_free(freed->instance);
        }
        if (freed->owns_memory) {
            pk_wasm_memory_close(&freed->memory);
        }
        pk_wasm_module_free(freed->module);
        free(freed->imports);
        free(freed->callees);
        free(freed);
    }
}
