#include "embed/exports.h"

#include "embed/export_methods.h"
#include "embed/values.h"
#include "engine/handlers.h"
#include "wasm/reader.h"

#include "arginfo/WasmExports_arginfo.h"

zend_class_entry *pk_exports_ce;
static zend_object_handlers handlers;

static zend_object *create_object(zend_class_entry *class_entry)
{
    pk_exports *exports = zend_object_alloc(sizeof(pk_exports), class_entry);
    zend_object_std_init(&exports->std, class_entry);
    exports->std.handlers = &handlers;
    return &exports->std;
}

pk_exports *pk_exports_new(pk_shared_module *shared)
{
    pk_exports *exports = pk_exports_of(create_object(pk_exports_ce));
    exports->shared = shared;
    shared->references++;
    return exports;
}

static uint32_t function_count(const pk_exports *exports)
{
    return exports->functions ? exports->shared->module->imported[PK_WASM_FUNCTION] : 0;
}

static void release(zend_object *object)
{
    if (object) {
        OBJ_RELEASE(object);
    }
}

static void free_object(zend_object *object)
{
    pk_exports *exports = pk_exports_of(object);
    /* First, so that no destructor finds it through a weak reference. */
    zend_object_std_dtor(object);
    if (exports->instance) {
        pk_wasm_instance_free(exports->instance);
    }
    uint32_t count = function_count(exports);
    pk_shared_module_release(exports->shared);
    for (uint32_t i = 0; i < count; i++) {
        release(exports->functions[i].closure);
    }
    if (exports->functions) {
        efree(exports->functions);
        efree(exports->imported_globals);
    }
    release(exports->memory);
    release(exports->wasi);
}

static HashTable *get_gc(zend_object *object, zval **table, int *count)
{
    const pk_exports *exports = pk_exports_of(object);
    zend_get_gc_buffer *buffer = zend_get_gc_buffer_create();
    for (uint32_t i = 0; i < function_count(exports); i++) {
        if (exports->functions[i].closure) {
            zend_get_gc_buffer_add_obj(buffer, exports->functions[i].closure);
        }
    }
    if (exports->wasi) {
        zend_get_gc_buffer_add_obj(buffer, exports->wasi);
    }
    zend_get_gc_buffer_use(buffer, table, count);
    return NULL;
}

const pk_wasm_item *pk_find_export(const pk_exports *exports, const zend_string *name, pk_wasm_kind kind)
{
    const pk_wasm_item *item =
        exports->instance ? pk_wasm_find_export(exports->shared->module, ZSTR_VAL(name), ZSTR_LEN(name))
                          : NULL;
    return item && item->kind == kind ? item : NULL;
}

static zend_function *get_method(zend_object **object, zend_string *name, const zval *key)
{
    return pk_find_export(pk_exports_of(*object), name, PK_WASM_FUNCTION) ? pk_export_method(name) : NULL;
}

/* A module that imports its memory seldom exports it too, so "memory" names it in any case. */
static bool names_memory(const pk_exports *exports, const zend_string *name)
{
    return exports->memory &&
           (pk_find_export(exports, name, PK_WASM_MEMORY) ||
            (zend_string_equals_literal(name, "memory") && !pk_find_export(exports, name, PK_WASM_GLOBAL)));
}

/* Its `cell` is NULL unless it is a number. */
static pk_wasm_external find_global(const pk_exports *exports, const zend_string *name)
{
    const pk_wasm_item *item = pk_find_export(exports, name, PK_WASM_GLOBAL);
    bool is_number = item && !pk_wasm_is_reference(exports->shared->module->globals[item->index].type);
    return is_number ? pk_wasm_exported(exports->instance, item) : (pk_wasm_external){0};
}

static bool find_property(const pk_exports *exports, const zend_string *name, zval *result)
{
    if (names_memory(exports, name)) {
        ZVAL_OBJ_COPY(result, exports->memory);
        return true;
    }
    pk_wasm_external found = find_global(exports, name);
    if (found.cell) {
        pk_word_to_zval(found.global->type, *found.cell, result);
    }
    return found.cell != NULL;
}

static PK_COLD void refuse_property(const pk_exports *exports, const zend_string *name)
{
    const char *text = ZSTR_VAL(name);
    if (pk_find_export(exports, name, PK_WASM_FUNCTION)) {
        zend_throw_error(NULL, "The export %s is a function: call it, or write ->%s(...) for a closure", text,
                         text);
    } else if (names_memory(exports, name) || find_global(exports, name).cell) {
        zend_throw_error(NULL, "The export %s cannot be changed in this way", text);
    } else if (pk_find_export(exports, name, PK_WASM_TABLE) ||
               pk_find_export(exports, name, PK_WASM_GLOBAL)) {
        zend_throw_error(NULL, "The export %s holds references, and " PK_ONLY_NUMBERS, text);
    } else {
        zend_throw_error(NULL, "The module has no export %s", text);
    }
}

static zval *read_property(zend_object *object, zend_string *name, int type, void **cache, zval *result)
{
    const pk_exports *exports = pk_exports_of(object);
    /* A reference to a global would only be one to a copy. */
    bool is_read = type == BP_VAR_R || type == BP_VAR_IS || names_memory(exports, name);
    if (is_read && find_property(exports, name, result)) {
        return result;
    }
    if (type != BP_VAR_IS) {
        refuse_property(exports, name);
    }
    return &EG(uninitialized_zval);
}

static zval *write_property(zend_object *object, zend_string *name, zval *value, void **cache)
{
    pk_wasm_external found = find_global(pk_exports_of(object), name);
    if (!found.cell || !found.global->is_mutable) {
        refuse_property(pk_exports_of(object), name);
        return &EG(error_zval);
    }
    uint64_t word;
    GC_ADDREF(object);
    bool fits = pk_word_from_zval(found.global->type, value, &word, "Global %s", ZSTR_VAL(name));
    if (fits) {
        *found.cell = word;
    }
    OBJ_RELEASE(object);
    return fits ? value : &EG(error_zval);
}

static zval *get_property_pointer(zend_object *object, zend_string *name, int type, void **cache)
{
    return NULL;
}

static int has_property(zend_object *object, zend_string *name, int check, void **cache)
{
    zval value;
    if (!find_property(pk_exports_of(object), name, &value)) {
        return false;
    }
    bool has = check != ZEND_PROPERTY_NOT_EMPTY || zend_is_true(&value);
    zval_ptr_dtor(&value);
    return has;
}

static void unset_property(zend_object *object, zend_string *name, void **cache)
{
    refuse_property(pk_exports_of(object), name);
}

void pk_register_exports(void)
{
    pk_init_handlers(&handlers, (pk_object_kind){.offset = offsetof(pk_exports, std), .free = free_object});
    handlers.get_gc = get_gc;
    handlers.get_method = get_method;
    handlers.read_property = read_property;
    handlers.write_property = write_property;
    handlers.get_property_ptr_ptr = get_property_pointer;
    handlers.has_property = has_property;
    handlers.unset_property = unset_property;

    pk_exports_ce = register_class_Packed_Wasm_Exports();
    pk_exports_ce->create_object = create_object;
    pk_init_export_methods();
}
