#include "library/library_methods.h"

#include "zend_smart_str.h"

#include "library/library.h"

#define UNCACHED '!'

typedef struct method {
    zend_internal_function *function; /* in the pool, or else `unpooled` */
    zend_internal_function unpooled;
    HashTable names; /* owns those of the parameters */
    /* The engine expects the result's entry before the parameters'. */
    pk_internal_parameter arguments[];
} method;

static void free_method(zval *entry)
{
    method *freed = Z_PTR_P(entry);
    zend_string_release(freed->function->function_name);
    zend_hash_destroy(&freed->names);
    efree(freed);
}

void pk_free_library_methods(void)
{
    if (PACKED_G(library_methods)) {
        zend_hash_destroy(PACKED_G(library_methods));
        FREE_HASHTABLE(PACKED_G(library_methods));
        PACKED_G(library_methods) = NULL;
        PACKED_G(pooled_method_count) = 0;
    }
}

/* The function's name, then each parameter's after '&' or '$', each ending in a NUL; then UNCACHED, if it is.
 */
static zend_string *signature_of(const zend_string *name, const pk_prototype *prototype, uint32_t count,
                                 bool may_be_cached)
{
    smart_str signature = {0};
    smart_str_appendl(&signature, ZSTR_VAL(name), ZSTR_LEN(name) + 1);
    for (uint32_t i = 0; i < count; i++) {
        const pk_prototype_parameter *parameter = &prototype->parameters[i];
        smart_str_appendc(&signature, pk_is_out_parameter(parameter->type) ? '&' : '$');
        if (parameter->name[0] != '\0') {
            smart_str_appends(&signature, parameter->name);
        } else {
            smart_str_append_printf(&signature, "arg%u", i + 1);
        }
        smart_str_appendc(&signature, '\0');
    }
    if (!may_be_cached) {
        smart_str_appendc(&signature, UNCACHED);
    }
    return smart_str_extract(&signature);
}

static method *new_method(const zend_string *signature, uint32_t count)
{
    method *made = ecalloc(1, sizeof(method) + (count + 1) * sizeof(pk_internal_parameter));
    const char *part = ZSTR_VAL(signature);
    bool is_pooled = PACKED_G(pooled_method_count) < PK_POOLED_METHODS &&
                     !memchr(part, '&', ZSTR_LEN(signature)) && part[ZSTR_LEN(signature) - 1] != UNCACHED;
    made->function = is_pooled ? &PACKED_G(pooled_methods)[PACKED_G(pooled_method_count)++] : &made->unpooled;
    memset(made->function, 0, sizeof(zend_internal_function));
    made->function->type = ZEND_INTERNAL_FUNCTION;
    made->function->fn_flags = ZEND_ACC_PUBLIC | (is_pooled ? 0 : ZEND_ACC_NEVER_CACHE);
    made->function->function_name = zend_string_init(part, strlen(part), false);
    made->function->scope = pk_library_ce;
    made->function->num_args = count;
    made->function->required_num_args = count;
    made->function->arg_info = made->arguments + 1;
    made->function->handler = pk_call_native;
    made->function->module = pk_library_ce->info.internal.module;
    zend_hash_init(&made->names, count, NULL, ZVAL_PTR_DTOR, false);
    for (uint32_t i = 1; i <= count; i++) {
        part += strlen(part) + 1;
        uint32_t flags = _ZEND_ARG_INFO_FLAGS(part[0] == '&' ? ZEND_SEND_PREFER_REF : ZEND_SEND_BY_VAL, 0, 0);
        zval name;
        ZVAL_STRING(&name, part + 1);
        zend_hash_next_index_insert_new(&made->names, &name);
        made->arguments[i].name = PK_AS_PARAMETER_NAME(Z_STR(name));
        made->arguments[i].type = (zend_type)ZEND_TYPE_INIT_NONE(flags);
    }
    zend_set_function_arg_flags((zend_function *)made->function);
    return made;
}

zend_function *pk_method_for(const zend_string *name, const pk_prototype *prototype, bool may_be_cached)
{
    if (!PACKED_G(library_methods)) {
        ALLOC_HASHTABLE(PACKED_G(library_methods));
        zend_hash_init(PACKED_G(library_methods), 0, NULL, free_method, false);
    }
    uint32_t count = prototype ? (uint32_t)MIN(prototype->parameter_count, PK_MAX_PARAMETERS) : 0;
    zend_string *signature = signature_of(name, prototype, count, may_be_cached);
    method *found = zend_hash_find_ptr(PACKED_G(library_methods), signature);
    if (!found) {
        found = zend_hash_add_new_ptr(PACKED_G(library_methods), signature, new_method(signature, count));
    }
    zend_string_release(signature);
    return (zend_function *)found->function;
}

bool pk_methods_agree(const zend_function *called, const zend_function *wanted)
{
    const pk_internal_parameter *sent = called->internal_function.arg_info;
    const pk_internal_parameter *expected = wanted->internal_function.arg_info;
    for (uint32_t i = 0; sent != expected && i < wanted->common.num_args; i++) {
        if (ZEND_ARG_SEND_MODE(&expected[i]) != ZEND_SEND_BY_VAL &&
            !ARG_SHOULD_BE_SENT_BY_REF(called, i + 1)) {
            return false;
        }
        /* A named argument would have gone to the wrong place. */
        for (uint32_t j = 0; j < called->common.num_args; j++) {
            if (i != j && strcmp(PK_PARAMETER_NAME(expected[i]), PK_PARAMETER_NAME(sent[j])) == 0) {
                return false;
            }
        }
    }
    return true;
}
