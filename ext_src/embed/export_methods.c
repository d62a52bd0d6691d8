#include "embed/export_methods.h"

#include "embed/calls.h"

/* The engine expects the result's entry before the parameters'. */
static pk_internal_parameter parameters[2];

void pk_init_export_methods(void)
{
    parameters[1].name = PK_AS_PARAMETER_NAME(ZSTR_KNOWN(ZEND_STR_ARGS));
    parameters[1].type = (zend_type)ZEND_TYPE_INIT_NONE(_ZEND_ARG_INFO_FLAGS(ZEND_SEND_BY_VAL, 1, 0));
}

static void free_method(zval *entry)
{
    zend_function *method = Z_PTR_P(entry);
    zend_string_release(method->common.function_name);
    if (pk_export_method_index(method) >= PK_POOLED_METHODS) {
        efree(method);
    }
}

void pk_free_export_methods(void)
{
    if (PACKED_G(export_methods)) {
        zend_hash_destroy(PACKED_G(export_methods));
        FREE_HASHTABLE(PACKED_G(export_methods));
        PACKED_G(export_methods) = NULL;
    }
}

static zend_internal_function *new_method(const zend_string *name, uint32_t number)
{
    bool is_pooled = number < PK_POOLED_METHODS;
    zend_internal_function *method = is_pooled ? &PACKED_G(pooled_exports)[number] : emalloc(sizeof(*method));
    memset(method, 0, sizeof(*method));
    method->type = ZEND_INTERNAL_FUNCTION;
    method->fn_flags = ZEND_ACC_PUBLIC | ZEND_ACC_VARIADIC | (is_pooled ? 0 : ZEND_ACC_NEVER_CACHE);
    method->function_name = zend_string_init(ZSTR_VAL(name), ZSTR_LEN(name), false);
    method->scope = pk_exports_ce;
    method->arg_info = parameters + 1;
    method->handler = pk_call_export;
    method->module = pk_exports_ce->info.internal.module;
    return method;
}

zend_function *pk_export_method(const zend_string *name)
{
    if (!PACKED_G(export_methods)) {
        ALLOC_HASHTABLE(PACKED_G(export_methods));
        zend_hash_init(PACKED_G(export_methods), 0, NULL, free_method, false);
    }
    HashTable *methods = PACKED_G(export_methods);
    zend_function *found = zend_hash_str_find_ptr(methods, ZSTR_VAL(name), ZSTR_LEN(name));
    if (found) {
        return found;
    }
    zend_internal_function *method = new_method(name, zend_hash_num_elements(methods));
    return zend_hash_add_new_ptr(methods, method->function_name, method);
}
