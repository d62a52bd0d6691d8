#include "embed/linking.h"

#include "zend_closures.h"
#include "zend_exceptions.h"
#include "zend_interfaces.h"

#include "embed/host.h"
#include "embed/linear_memory.h"
#include "embed/trap.h"
#include "embed/values.h"
#include "embed/wasi.h"
#include "engine/allocate.h"
#include "wasm/reader.h"

static PK_COLD bool refuse(zend_class_entry *error, const pk_wasm_item *import, const char *cause)
{
    zend_throw_error(error, "Import %.*s.%.*s %s", PK_NAME_ARGUMENTS(import->module),
                     PK_NAME_ARGUMENTS(import->name), cause);
    return false;
}

static zval *find_given(HashTable *imports, const pk_wasm_item *import)
{
    zval *module = zend_symtable_str_find(imports, import->module.bytes, import->module.length);
    if (module) {
        ZVAL_DEREF(module);
    }
    zval *given = module && Z_TYPE_P(module) == IS_ARRAY
                      ? zend_symtable_str_find(Z_ARR_P(module), import->name.bytes, import->name.length)
                      : NULL;
    if (given) {
        ZVAL_DEREF(given);
    }
    return given;
}

static bool link_wasi(pk_exports *exports, const pk_wasm_item *import, const pk_wasm_signature *signature)
{
    if (!exports->wasi) {
        return refuse(zend_ce_value_error, import, "is missing: pass wasi: new Wasi()");
    }
    exports->functions[import->index].wasi = pk_find_wasi_function(import->name, signature);
    return exports->functions[import->index].wasi ||
           refuse(zend_ce_value_error, import, "has another type than WASI gives it");
}

static bool link_function(pk_exports *exports, const pk_wasm_item *import, zval *given)
{
    const pk_wasm_signature *signature = exports->shared->module->functions[import->index].signature;
    if (!pk_has_only_numbers(signature)) {
        return refuse(zend_ce_value_error, import, "has a reference in its type, and " PK_ONLY_NUMBERS);
    }
    if (!given) {
        return pk_is_wasi_module(import->module) ? link_wasi(exports, import, signature)
                                                 : refuse(zend_ce_value_error, import, "is missing");
    }
    if (!zend_is_callable(given, 0, NULL)) {
        return !EG(exception) && refuse(zend_ce_type_error, import, "is a function, so it must be callable");
    }
    zval closure;
    ZVAL_UNDEF(&closure);
    zend_call_method_with_1_params(NULL, zend_ce_closure, NULL, "fromcallable", &closure, given);
    exports->functions[import->index].closure = Z_TYPE(closure) == IS_OBJECT ? Z_OBJ(closure) : NULL;
    return !EG(exception);
}

static bool link_global(pk_exports *exports, const pk_wasm_item *import, const zval *given)
{
    pk_wasm_type type = exports->shared->module->globals[import->index].type;
    if (pk_wasm_is_reference(type)) {
        return refuse(zend_ce_value_error, import, "is a reference, and " PK_ONLY_NUMBERS);
    }
    return given
               ? pk_word_from_zval(type, given, &exports->imported_globals[import->index], "Import %.*s.%.*s",
                                   PK_NAME_ARGUMENTS(import->module), PK_NAME_ARGUMENTS(import->name))
               : refuse(zend_ce_value_error, import, "is missing");
}

static bool link_memory(pk_exports *exports, const pk_wasm_item *import, const zval *given,
                        size_t most_memory)
{
    pk_wasm_external memory = {.kind = PK_WASM_MEMORY,
                               .memory =
                                   Z_TYPE_P(given) == IS_OBJECT ? pk_linear_memory_of(Z_OBJ_P(given)) : NULL};
    if (!memory.memory) {
        return refuse(zend_ce_type_error, import, "must be the memory of another instance, or be left out");
    }
    if (!pk_wasm_import_matches(exports->shared->module, import, &memory)) {
        return refuse(zend_ce_value_error, import,
                      "is given a memory that is too small, or may grow too large");
    }
    if (memory.memory->reserved > most_memory) {
        return refuse(zend_ce_value_error, import, "is given a memory that may grow past maxMemory");
    }
    exports->memory = Z_OBJ_P(given);
    GC_ADDREF(exports->memory);
    return true;
}

static bool link_import(pk_exports *exports, const pk_wasm_item *import, zval *given, size_t most_memory)
{
    switch (import->kind) {
        case PK_WASM_FUNCTION:
            return link_function(exports, import, given);
        case PK_WASM_GLOBAL:
            return link_global(exports, import, given);
        case PK_WASM_MEMORY:
            return !given || link_memory(exports, import, given, most_memory);
        default:
            return !given || refuse(zend_ce_value_error, import,
                                    "is a table: leave it out, and the instance gets a new one");
    }
}

static bool make_instance(pk_exports *exports)
{
    pk_wasm_module *module = exports->shared->module;
    pk_wasm_external *externals = pk_allocate(module->import_count + 1, sizeof(pk_wasm_external));
    for (uint32_t i = 0; i < module->import_count; i++) {
        bool is_global = module->imports[i].kind == PK_WASM_GLOBAL;
        externals[i] = (pk_wasm_external){
            .cell = is_global ? &exports->imported_globals[module->imports[i].index] : NULL};
    }
    pk_wasm_memory *memory = exports->memory ? pk_linear_memory_of(exports->memory) : NULL;
    exports->instance = pk_wasm_instance_new(module, externals, memory, &pk_php_host, exports);
    efree(externals);
    if (!exports->instance) {
        pk_throw_trap(PK_WASM_TRAP_OUT_OF_MEMORY, 0,
                      "The module's tables and globals would pass memory_limit");
    }
    return exports->instance != NULL;
}

bool pk_link_instance(pk_exports *exports, HashTable *imports, size_t most_memory)
{
    const pk_wasm_module *module = exports->shared->module;
    size_t size = (module->imported[PK_WASM_FUNCTION] + 1) * sizeof(pk_imported_function);
    exports->imported_globals = pk_allocate(module->imported[PK_WASM_GLOBAL] + 1, sizeof(uint64_t));
    exports->functions = memset(pk_allocate(size, 1), 0, size);
    for (uint32_t i = 0; i < module->import_count; i++) {
        /* A copy, since an autoloader may change what a reference in the array holds. */
        zval *found = find_given(imports, &module->imports[i]);
        zval given;
        ZVAL_COPY(&given, found ? found : &EG(uninitialized_zval));
        bool is_linked = link_import(exports, &module->imports[i], found ? &given : NULL, most_memory);
        zval_ptr_dtor(&given);
        if (!is_linked) {
            return false;
        }
    }
    if (module->counts[PK_WASM_MEMORY] != 0 && !exports->memory) {
        exports->memory = pk_linear_memory_new(module->memory, most_memory);
    }
    return !EG(exception) && make_instance(exports);
}
