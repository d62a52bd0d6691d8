#include "embed/module_cache.h"

#include "engine/errors.h"
#include "engine/globals.h"
#include "engine/stack.h"
#include "memory/file_path.h"
#include "wasm/code.h"

#define MAX_ENTRIES 32
#define MAX_MEMORY ((size_t)128 << 20)
#define STACK_TO_DECODE ((size_t)8 << 10)

/* The most recently used come first. */
struct pk_module_cache {
    size_t count;
    pk_shared_module *entries[MAX_ENTRIES + 1];
};

void pk_shared_module_release(pk_shared_module *shared)
{
    if (shared && --shared->references == 0) {
        pk_wasm_module_free(shared->module);
        pefree(shared, true);
    }
}

static void keep_first(pk_module_cache *cache, size_t count)
{
    while (cache->count > count) {
        pk_shared_module_release(cache->entries[--cache->count]);
    }
}

void pk_trim_module_cache(void)
{
    pk_module_cache *cache = PACKED_G(modules);
    for (size_t i = 0, memory = 0; cache && i < cache->count; i++) {
        const pk_wasm_module *module = cache->entries[i]->module;
        memory += module->size + module->arena.total + module->code_size;
        if (i == MAX_ENTRIES || memory > MAX_MEMORY) {
            keep_first(cache, i);
        }
    }
}

void pk_module_cache_free(pk_module_cache *cache)
{
    if (cache) {
        keep_first(cache, 0);
        pefree(cache, true);
    }
}

static pk_module_cache *the_cache(void)
{
    if (!PACKED_G(modules)) {
        PACKED_G(modules) = pecalloc(1, sizeof(pk_module_cache), true);
    }
    return PACKED_G(modules);
}

static pk_shared_module *use_entry(pk_module_cache *cache, size_t index)
{
    pk_shared_module *shared = cache->entries[index];
    for (; index > 0; index--) {
        cache->entries[index] = cache->entries[index - 1];
    }
    cache->entries[0] = shared;
    shared->references++;
    pk_trim_module_cache();
    return shared;
}

/* For the benchmark of compiling. A function that fails is tried again at its first call. */
static void compile_if_asked(pk_wasm_module *module)
{
    const char *eager = getenv("PACKED_WASM_EAGER");
    uint32_t end = eager && strcmp(eager, "1") == 0 ? module->counts[PK_WASM_FUNCTION] : 0;
    for (uint32_t i = module->imported[PK_WASM_FUNCTION]; i < end; i++) {
        (void)pk_wasm_compile(module, i, pk_stack_floor());
    }
}

static pk_shared_module *find_or_decode(const uint8_t *bytes, size_t size, pk_wasm_fault *fault)
{
    pk_module_cache *cache = the_cache();
    for (size_t i = 0; i < cache->count; i++) {
        const pk_wasm_module *module = cache->entries[i]->module;
        if (module->size == size && memcmp(module->bytes, bytes, size) == 0) {
            return use_entry(cache, i);
        }
    }
    pk_wasm_module *module = pk_wasm_decode(bytes, size, fault);
    if (!module) {
        return NULL;
    }
    compile_if_asked(module);
    pk_shared_module *shared = pemalloc(sizeof(pk_shared_module), true);
    *shared = (pk_shared_module){.references = 1, .module = module};
    cache->entries[cache->count++] = shared;
    return use_entry(cache, cache->count - 1);
}

pk_shared_module *pk_parse_module(const uint8_t *bytes, size_t size)
{
    if (!pk_require_stack(STACK_TO_DECODE)) {
        return NULL;
    }
    pk_wasm_fault fault;
    pk_shared_module *shared = find_or_decode(bytes, size, &fault);
    if (!shared) {
        pk_throw(pk_decode_exception_ce, "Cannot use this WebAssembly module: %s", fault.message);
    }
    return shared;
}

/* `path` is for messages. The decoder refuses too large a file without looking at its bytes. */
static pk_shared_module *read_module(const char *opened, const char *path, size_t size)
{
    size_t wanted = size <= PK_WASM_MAX_MODULE_SIZE ? size : 0;
    FILE *file = fopen(opened, "rb");
    uint8_t *bytes = file ? malloc(wanted + 1) : NULL;
    size_t found = bytes ? fread(bytes, 1, wanted, file) : 0;
    const char *cause = !bytes || ferror(file) ? strerror(errno) : NULL;
    if (file) {
        (void)fclose(file);
    }
    pk_wasm_fault fault;
    pk_shared_module *shared =
        bytes && !cause ? find_or_decode(bytes, wanted == size ? found : size, &fault) : NULL;
    free(bytes);
    if (cause) {
        pk_throw_file_fault("load", path, cause);
    } else if (!shared) {
        pk_throw(pk_decode_exception_ce, "Cannot use the WebAssembly module \"%.4096s\": %s", path,
                 fault.message);
    }
    return shared;
}

pk_shared_module *pk_load_module(const zend_string *path)
{
    char absolute[PK_PATH_SIZE];
    char resolved[PK_PATH_SIZE];
    const char *opened = pk_path_to_open("load", path, absolute, resolved);
    if (!opened) {
        return NULL;
    }
    pk_file_identity file;
    pk_file_fault fault;
    if (!pk_file_identify(opened, &file, &fault)) {
        pk_throw_file_fault("load", absolute, fault.cause);
        return NULL;
    }
    pk_module_cache *cache = the_cache();
    for (size_t i = 0; i < cache->count; i++) {
        if (memcmp(&cache->entries[i]->file, &file, sizeof(file)) == 0) {
            return use_entry(cache, i);
        }
    }
    bool is_settled = pk_file_is_settled(&file);
    pk_shared_module *shared = read_module(opened, absolute, file.size);
    /* A deploy may have switched a link meanwhile. */
    pk_file_identity now;
    if (shared && is_settled && pk_file_identify(opened, &now, &fault) &&
        memcmp(&now, &file, sizeof(file)) == 0) {
        shared->file = file;
    }
    return shared;
}
