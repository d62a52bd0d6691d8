#include "accelerate/hooked.h"

#include "zend_bitset.h"
#include "zend_extensions.h"
#include "zend_system_id.h"

#include "engine/hooks.h"
#include "syntax/ast.h"

static bool has_foreign_extension;

/* Those that come with PHP bear its version, but for a few. Taking one for foreign only costs a check. */
static bool is_foreign(const char *name, const char *version)
{
    static const char *const known[] = {"Core", "dom", "mysqlnd", "packed", "zip"};
    for (size_t i = 0; i < PK_COUNT_OF(known); i++) {
        if (strcmp(name, known[i]) == 0) {
            return false;
        }
    }
    return !version || strcmp(version, PHP_VERSION) != 0;
}

void pk_hook_check_start(void)
{
    has_foreign_extension = false;
    const zend_module_entry *module;
    ZEND_HASH_FOREACH_PTR (&module_registry, module) {
        has_foreign_extension |= is_foreign(module->name, module->version);
    }
    ZEND_HASH_FOREACH_END();
    for (const zend_llist_element *element = zend_extensions.head; element; element = element->next) {
        const zend_extension *extension = (const zend_extension *)element->data;
        has_foreign_extension |= is_foreign(extension->name, extension->version);
    }
    /* For opcache's file cache, whose key already covers observers and the engine's other hooks. */
    zend_add_system_entropy("packed", "foreign", &has_foreign_extension, sizeof(has_foreign_extension));
}

pk_hook_check pk_hook_check_needed(void)
{
    if (ZEND_OBSERVER_ENABLED) {
        return PK_CHECK_EACH_CALL;
    }
    return has_foreign_extension ? PK_CHECK_EACH_REQUEST : PK_CHECK_NEVER;
}

static bool skips_hooked_opcode(void)
{
    static const uint8_t skipped[] = {
        ZEND_INIT_FCALL,
        ZEND_INIT_FCALL_BY_NAME,
        ZEND_INIT_NS_FCALL_BY_NAME,
        ZEND_DO_FCALL,
        ZEND_DO_FCALL_BY_NAME,
        ZEND_DO_ICALL,
        ZEND_FETCH_DIM_R,
        ZEND_FETCH_LIST_R,
        ZEND_ADD,
        ZEND_BW_OR,
        ZEND_MUL,
        ZEND_SL,
    };
    for (size_t i = 0; i < PK_COUNT_OF(skipped); i++) {
        if (zend_get_user_opcode_handler(skipped[i])) {
            return true;
        }
    }
    return false;
}

const char *pk_hook_obstacle(pk_absorbed_set functions)
{
    /* PHP too decides as it compiles a call whether that goes through this hook. */
    if (zend_execute_internal) {
        return "another extension has hooked all built-in functions";
    }
    for (pk_absorbed absorbed = 0; absorbed < PK_ABSORBED_COUNT; absorbed++) {
        if ((functions >> absorbed & 1) && !pk_absorbed_if_intact(absorbed)) {
            return "another extension has replaced a function that it calls";
        }
    }
    return skips_hooked_opcode() ? "another extension has hooked an opcode that rewritten code skips" : NULL;
}

zend_ast *pk_ast_is_unhooked(pk_absorbed_set functions)
{
    zend_ast *argument = zend_ast_create_zval_from_long(functions);
    return pk_ast_call(PK_INTERNAL("is_unhooked"), pk_ast_arguments(argument, NULL, NULL));
}

/* Observers choose at a function's first call in a request, so the original code makes that one. */
PK_INLINE bool is_unhooked(const zval *functions)
{
    if (Z_TYPE_P(functions) != IS_LONG || (zend_ulong)Z_LVAL_P(functions) >> PK_ABSORBED_COUNT) {
        return false;
    }
    for (zend_ulong left = Z_LVAL_P(functions); left != 0; left &= left - 1) {
        const zend_function *function = pk_absorbed_if_intact(zend_ulong_ntz(left));
        if (!function || !pk_is_unobserved(function)) {
            return false;
        }
    }
    return true;
}

ZEND_FUNCTION(pk_is_unhooked)
{
    zend_long functions;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_LONG(functions)
    ZEND_PARSE_PARAMETERS_END();
    RETURN_BOOL(is_unhooked(&(zval){.value.lval = functions, .u1.type_info = IS_LONG}));
}

void pk_is_unhooked_frameless(zval *result, zval *functions)
{
    ZVAL_BOOL(result, is_unhooked(functions));
}
