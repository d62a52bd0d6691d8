#include "library/library.h"

#include "SAPI.h"

#include "cdecl/environment.h"
#include "engine/errors.h"
#include "engine/handlers.h"
#include "engine/stack.h"
#include "layouts/schema.h"
#include "library/library_classes.h"
#include "native/stubs.h"

#include "arginfo/Library_arginfo.h"

zend_class_entry *pk_library_ce;
static zend_object_handlers handlers;
static bool use_stubs;

static void free_function(zval *entry)
{
    pk_function *function = Z_PTR_P(entry);
    pk_call_release(&pk_request_allocator, &function->call);
    efree(function);
}

static zend_object *create_object(zend_class_entry *class_entry)
{
    pk_library *library = zend_object_alloc(sizeof(pk_library), class_entry);
    library->name = ZSTR_EMPTY_ALLOC();
    library->errno_address = &errno;
    zend_hash_init(&library->functions, 0, NULL, free_function, false);
    zend_object_std_init(&library->std, class_entry);
    library->std.handlers = &handlers;
    return &library->std;
}

static void free_object(zend_object *object)
{
    pk_library *library = pk_library_of(object);
    zend_hash_destroy(&library->functions);
    zend_string_release(library->name);
    pk_scope_release(library->scope);
    zend_object_std_dtor(object);
}

static PK_NOINLINE pk_function *declare_function(pk_library *library, zend_string *name)
{
    if (!library->scope) {
        return NULL;
    }
    const pk_schema *schema = library->scope->shared->schema;
    if (!pk_schema_has_function(schema, ZSTR_VAL(name), ZSTR_LEN(name))) {
        return NULL;
    }
    pk_diagnostic fault;
    const pk_prototype *prototype = pk_schema_function(schema, ZSTR_VAL(name), ZSTR_LEN(name), &fault);
    bool may_be_cached = !pk_is_shared_library_class(library->std.ce);
    pk_function function = {.method = pk_method_for(name, prototype, may_be_cached), .prototype = prototype};
    return zend_hash_add_new_mem(&library->functions, name, &function, sizeof(function));
}

pk_function *pk_library_function(pk_library *library, zend_string *name)
{
    pk_function *function = zend_hash_find_ptr(&library->functions, name);
    return PK_LIKELY(function) ? function : declare_function(library, name);
}

/* Never the class's own static methods: a C function may well be named open. */
static zend_function *get_method(zend_object **object, zend_string *name, const zval *key)
{
    const pk_function *function = pk_library_function(pk_library_of(*object), name);
    return function ? function->method : NULL;
}

static bool is_number(const pk_passed *type)
{
    return (type->kind == PK_PASSED_DATA || type->kind == PK_PASSED_CHAR) &&
           type->data->kind == PK_CTYPE_SCALAR;
}

/* A struct that is too large is refused later, with the reason. */
static size_t stack_to_pass(const pk_passed *type)
{
    return pk_passed_is_record(type)
               ? 2 * MIN(type->data->size, PK_MAX_STRUCT_SIZE) + pk_stack_to_walk(type->data)
               : 0;
}

bool pk_library_prepare(const pk_library *library, pk_function *function)
{
    const pk_prototype *prototype = function->prototype;
    const zend_string *name = function->method->common.function_name;
    pk_diagnostic fault;
    if (!prototype) {
        pk_schema_function(library->scope->shared->schema, ZSTR_VAL(name), ZSTR_LEN(name), &fault);
        pk_throw_declaration_fault(&fault);
        return false;
    }
    void *address = pk_native_symbol(library->native, prototype->symbol);
    if (!address) {
        pk_throw(pk_io_exception_ce, "Library \"%s\" has no function %s", ZSTR_VAL(library->name),
                 prototype->symbol);
        return false;
    }
    function->struct_stack = stack_to_pass(prototype->result);
    for (size_t i = 0; i < prototype->parameter_count; i++) {
        function->struct_stack += stack_to_pass(prototype->parameters[i].type);
    }
    if (function->struct_stack != 0 && !pk_require_stack(function->struct_stack)) {
        return false;
    }
    if (!pk_call_prepare(&pk_request_allocator, prototype, address, use_stubs, &function->call, &fault)) {
        zend_throw_error(NULL, "Cannot call %s(): %s", prototype->name, fault.message);
        return false;
    }
    function->is_numeric = prototype->result->kind == PK_PASSED_VOID || is_number(prototype->result);
    for (size_t i = 0; i < prototype->parameter_count; i++) {
        function->is_numeric &= is_number(prototype->parameters[i].type);
    }
    return true;
}

void pk_register_library(void)
{
    /* For the tests, which compare the two routes. */
    const char *stubs = getenv("PACKED_NATIVE_STUBS");
    use_stubs = !stubs || strcmp(stubs, "0") != 0;

    pk_init_handlers(&handlers, (pk_object_kind){.offset = offsetof(pk_library, std), .free = free_object});
    handlers.get_method = get_method;

    pk_library_ce = register_class_Packed_Library();
    pk_library_ce->create_object = create_object;
    pk_copy_library_class(pk_library_ce);
}

/* Anything that is not plainly a yes is a no. */
static const char *why_refused(void)
{
    const char *setting = PACKED_G(native) ? PACKED_G(native) : "";
    if (strcasecmp(setting, "cli") == 0) {
        bool is_command_line =
            strcmp(sapi_module.name, "cli") == 0 || strcmp(sapi_module.name, "phpdbg") == 0;
        return is_command_line ? NULL
                               : "packed.native=cli allows C libraries only on the command line; set it to 1 "
                                 "to allow them here";
    }
    return strcmp(setting, "1") == 0 ? NULL : "the setting packed.native does not allow C libraries";
}

const char *pk_library_refusal(void)
{
    return why_refused() ? why_refused() : pk_native_obstacle();
}

ZEND_METHOD(Packed_Library, open)
{
    zend_string *name;
    zend_string *declarations;
    ZEND_PARSE_PARAMETERS_START(2, 2)
        Z_PARAM_PATH_STR(name)
        Z_PARAM_STR(declarations)
    ZEND_PARSE_PARAMETERS_END();

    if (ZSTR_LEN(name) == 0) {
        zend_argument_value_error(1, "must not be empty");
        RETURN_THROWS();
    }
    const char *refusal = pk_library_refusal();
    pk_diagnostic fault;
    pk_notation notation = {PK_LANGUAGE_C, PK_LITTLE, pk_host_platform()};
    pk_scope *scope = refusal ? NULL : pk_scope_open(declarations, notation, &fault);
    if (!refusal && !scope) {
        pk_throw_declaration_fault(&fault);
        RETURN_THROWS();
    }
    void *native = refusal ? NULL : pk_native_open(ZSTR_VAL(name), &fault);
    if (!native) {
        pk_scope_release(scope);
        pk_throw(pk_io_exception_ce, "Cannot open library \"%s\": %s", ZSTR_VAL(name),
                 refusal ? refusal : fault.message);
        RETURN_THROWS();
    }
    pk_library *library = pk_library_of(create_object(pk_class_for_declarations(declarations)));
    library->scope = scope;
    library->native = native;
    library->name = zend_string_copy(name);
    RETURN_OBJ(&library->std);
}

static const pk_library *library_argument(zend_execute_data *execute_data)
{
    zend_object *library;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_OBJ_OF_CLASS(library, pk_library_ce)
    ZEND_PARSE_PARAMETERS_END_EX(return NULL);
    if (!pk_library_of(library)->scope) {
        zend_argument_value_error(1, "must come from Library::open()");
        return NULL;
    }
    return pk_library_of(library);
}

ZEND_METHOD(Packed_Library, schemaOf)
{
    const pk_library *library = library_argument(execute_data);
    if (library) {
        RETURN_OBJ(pk_schema_object(library->scope));
    }
}

ZEND_METHOD(Packed_Library, errnoOf)
{
    const pk_library *library = library_argument(execute_data);
    if (library) {
        RETURN_LONG(library->last_errno);
    }
}
