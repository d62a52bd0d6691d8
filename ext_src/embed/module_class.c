/* The classes Module and Instance. */
#include "embed/embed.h"

#include "zend_smart_str.h"

#include "compile/compile.h"
#include "embed/calls.h"
#include "embed/export_methods.h"
#include "embed/linear_memory.h"
#include "embed/linking.h"
#include "embed/trap.h"
#include "embed/wasi.h"
#include "engine/allocate.h"
#include "engine/arguments.h"
#include "engine/errors.h"
#include "engine/handlers.h"
#include "views/bytes.h"

#include "arginfo/WasmModule_arginfo.h"

#define DEFAULT_MAX_MEMORY (64 << 20)
/* Three centuries, whose nanoseconds leave room for the clock's. */
#define LONGEST_TIMEOUT 1e10

typedef struct module_object {
    pk_shared_module *shared;
    zend_object std;
} module_object;

static zend_class_entry *module_ce;
static zend_class_entry *instance_ce;
static zend_object_handlers module_handlers;
static zend_object_handlers instance_handlers;

static module_object *module_of(zend_object *object)
{
    return (module_object *)((char *)object - offsetof(module_object, std));
}

static zend_object *create_module(zend_class_entry *class_entry)
{
    module_object *module = zend_object_alloc(sizeof(module_object), class_entry);
    zend_object_std_init(&module->std, class_entry);
    module->std.handlers = &module_handlers;
    return &module->std;
}

static void free_module(zend_object *object)
{
    pk_shared_module_release(module_of(object)->shared);
    zend_object_std_dtor(object);
}

static zend_object *create_instance(zend_class_entry *class_entry)
{
    zend_object *object = zend_objects_new(class_entry);
    object_properties_init(object, class_entry);
    object->handlers = &instance_handlers;
    return object;
}

void pk_register_wasm(void)
{
    pk_register_trap();
    pk_register_wasi();
    pk_register_exports();
    pk_init_handlers(&module_handlers,
                     (pk_object_kind){.offset = offsetof(module_object, std), .free = free_module});
    module_ce = register_class_Packed_Wasm_Module();
    module_ce->create_object = create_module;
    pk_init_handlers(&instance_handlers, (pk_object_kind){.free = zend_object_std_dtor});
    instance_ce = register_class_Packed_Wasm_Instance();
    instance_ce->create_object = create_instance;
}

void pk_wasm_end_request(void)
{
    pk_close_leftover_memories();
    pk_free_export_methods();
    pk_trim_module_cache();
}

const char *pk_wasm_refusal(void)
{
    return pk_compile_is_turned_off() ? "packed.compile=0 forbids making machine code"
           : !pk_host_target()        ? "packed makes no machine code for this system or CPU"
                                      : NULL;
}

/* The object comes first, so that a fatal error cannot lose a reference. Returns NULL after throwing. */
static module_object *new_module(zval *result)
{
    if (pk_wasm_refusal()) {
        pk_throw(pk_io_exception_ce, "Cannot run WebAssembly: %s", pk_wasm_refusal());
        return NULL;
    }
    ZVAL_OBJ(result, create_module(module_ce));
    return module_of(Z_OBJ_P(result));
}

ZEND_METHOD(Packed_Wasm_Module, load)
{
    zend_string *path;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_PATH_STR(path)
    ZEND_PARSE_PARAMETERS_END();

    module_object *module = new_module(return_value);
    if (module) {
        module->shared = pk_load_module(path);
    }
}

ZEND_METHOD(Packed_Wasm_Module, parse)
{
    pk_bytes bytes;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        PK_PARAM_BYTES(bytes)
    ZEND_PARSE_PARAMETERS_END();

    module_object *module = new_module(return_value);
    size_t size = pk_bytes_size(&bytes);
    const uint8_t *start = module ? pk_bytes_readable(&bytes, 0, size) : NULL;
    if (start) {
        module->shared = pk_parse_module(start, size);
    }
}

static void append_types(smart_str *text, const uint8_t *types, uint32_t count, bool has_brackets)
{
    smart_str_appends(text, has_brackets ? "(" : "");
    for (uint32_t i = 0; i < count; i++) {
        smart_str_append_printf(text, "%s%s", i > 0 ? ", " : "", pk_wasm_type_name(types[i]));
    }
    smart_str_appends(text, has_brackets ? ")" : "");
}

static void append_limits(smart_str *text, pk_wasm_limits limits, const char *unit)
{
    if (limits.has_most) {
        smart_str_append_printf(text, "%u to %u %s", limits.least, limits.most, unit);
    } else {
        smart_str_append_printf(text, "%u or more %s", limits.least, unit);
    }
}

static zend_string *spell_type(const pk_wasm_module *module, const pk_wasm_item *item)
{
    smart_str text = {0};
    if (item->kind == PK_WASM_FUNCTION) {
        const pk_wasm_signature *signature = module->functions[item->index].signature;
        append_types(&text, signature->parameters, signature->parameter_count, true);
        smart_str_appends(&text, " -> ");
        append_types(&text, signature->results, signature->result_count, signature->result_count != 1);
    } else if (item->kind == PK_WASM_GLOBAL) {
        const pk_wasm_global *global = &module->globals[item->index];
        smart_str_append_printf(&text, "%s%s", global->is_mutable ? "mut " : "",
                                pk_wasm_type_name(global->type));
    } else if (item->kind == PK_WASM_TABLE) {
        append_limits(&text, module->tables[item->index].limits,
                      pk_wasm_type_name(module->tables[item->index].element));
    } else {
        append_limits(&text, module->memory, "pages");
    }
    return smart_str_extract(&text);
}

/* PDO and stream filters make objects without asking. Returns NULL after throwing. */
static pk_shared_module *this_module(zend_execute_data *execute_data)
{
    pk_shared_module *shared = module_of(Z_OBJ_P(ZEND_THIS))->shared;
    if (!shared) {
        zend_throw_error(NULL, "This Module is not initialised");
    }
    return shared;
}

static void list_items(INTERNAL_FUNCTION_PARAMETERS, bool are_imports)
{
    ZEND_PARSE_PARAMETERS_NONE();
    const pk_shared_module *shared = this_module(execute_data);
    if (!shared) {
        RETURN_THROWS();
    }
    const pk_wasm_module *module = shared->module;
    array_init(return_value);
    for (uint32_t i = 0; i < (are_imports ? module->import_count : module->export_count); i++) {
        const pk_wasm_item *item = are_imports ? &module->imports[i] : &module->exports[i];
        zval entry;
        array_init(&entry);
        if (are_imports) {
            add_assoc_stringl(&entry, "module", item->module.bytes, item->module.length);
        }
        add_assoc_stringl(&entry, "name", item->name.bytes, item->name.length);
        add_assoc_string(&entry, "kind", pk_wasm_kind_name(item->kind));
        add_assoc_str(&entry, "type", spell_type(module, item));
        add_next_index_zval(return_value, &entry);
        pk_check_memory();
    }
}

ZEND_METHOD(Packed_Wasm_Module, imports)
{
    list_items(INTERNAL_FUNCTION_PARAM_PASSTHRU, true);
}

ZEND_METHOD(Packed_Wasm_Module, exports)
{
    list_items(INTERNAL_FUNCTION_PARAM_PASSTHRU, false);
}

ZEND_METHOD(Packed_Wasm_Module, instantiate)
{
    HashTable *imports = (HashTable *)&zend_empty_array;
    zend_long most_memory = DEFAULT_MAX_MEMORY;
    double timeout = 0;
    bool timeout_is_null = true;
    zend_object *wasi = NULL;
    ZEND_PARSE_PARAMETERS_START(0, 4)
        Z_PARAM_OPTIONAL
        Z_PARAM_ARRAY_HT(imports)
        Z_PARAM_LONG(most_memory)
        Z_PARAM_DOUBLE_OR_NULL(timeout, timeout_is_null)
        Z_PARAM_OBJ_OF_CLASS_OR_NULL(wasi, pk_wasi_ce)
    ZEND_PARSE_PARAMETERS_END();

    pk_shared_module *shared = this_module(execute_data);
    if (!shared || !pk_require_at_least_or(zend_ce_value_error, 2, most_memory, 0)) {
        RETURN_THROWS();
    }
    if (!timeout_is_null && !(timeout > 0)) {
        zend_argument_value_error(3, "must be greater than 0, or null");
        RETURN_THROWS();
    }
    pk_exports *exports = pk_exports_new(shared);
    RETVAL_OBJ(create_instance(instance_ce));
    ZVAL_OBJ(OBJ_PROP_NUM(Z_OBJ_P(return_value), 0), &exports->std);
    Z_PROP_FLAG_P(OBJ_PROP_NUM(Z_OBJ_P(return_value), 0)) = 0;
    exports->timeout = timeout_is_null ? 0 : (uint64_t)ceil(MIN(timeout, LONGEST_TIMEOUT) * 1e9);
    if (wasi) {
        exports->wasi = wasi;
        GC_ADDREF(wasi);
    }
    if (pk_link_instance(exports, imports, (size_t)most_memory)) {
        pk_start_instance(exports);
    }
}
