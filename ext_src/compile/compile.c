#include "compile/compile.h"

#include "zend_attributes.h"
#include "zend_system_id.h"

#include "../../php_packed.h"
#include "compile/enter/enter.h"
#include "compile/state/settings.h"
#include "compile/report.h"
#include "engine/globals.h"
#include "syntax/ast.h"

#include "arginfo/Compile_arginfo.h"
#include "compile/bytecode/serial.h"
#include "compile/enter/generators.h"
#include "compile/enter/selection.h"
#include "compile/enter/syntax_marks.h"

static const char *status;

void pk_register_compile(void)
{
    zend_internal_attribute_register(register_class_Packed_Compile(), ZEND_ATTRIBUTE_TARGET_FUNCTION |
                                                                          ZEND_ATTRIBUTE_TARGET_METHOD |
                                                                          ZEND_ATTRIBUTE_TARGET_CLASS);
}

const char *pk_compiler_status(void)
{
    return status ? status : pk_compiles_all() ? "enabled for all functions" : "enabled";
}

// clang-format off
ZEND_BEGIN_ARG_INFO_EX(arginfo_enter, 0, 0, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_has_ended, 0, 0, _IS_BOOL, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_compiled_code, 0, 0, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

static const zend_function_entry functions[] = {
    PK_FUNCTION_ENTRY(PK_INTERNAL("enter"), ZEND_FN(pk_enter), arginfo_enter, NULL)
    PK_FUNCTION_ENTRY(PK_INTERNAL("has_ended"), ZEND_FN(pk_has_ended), arginfo_has_ended, NULL)
    PK_FUNCTION_ENTRY(PK_INTERNAL("compiled_code"), ZEND_FN(pk_compiled_code), arginfo_compiled_code, NULL)
    ZEND_FE_END
};
// clang-format on

/* An INI file turns `off`, `no` and `false` into an empty value. */
bool pk_compile_is_turned_off(void)
{
    const char *setting = PACKED_G(compile);
    return !setting || setting[0] == '\0' || strcmp(setting, "0") == 0 || strcasecmp(setting, "off") == 0;
}

static const char *refusal_by_setting(void)
{
    const char *setting = PACKED_G(compile);
    if (pk_compile_is_turned_off()) {
        return "disabled by packed.compile";
    }
    if (strcasecmp(setting, "marked") != 0 && strcasecmp(setting, "all") != 0 && strcmp(setting, "1") != 0) {
        zend_error(E_CORE_WARNING,
                   "packed.compile=%s is taken as \"marked\": the other values are \"all\" and 0", setting);
    }
    return NULL;
}

static bool start(const char *obstacle)
{
    status = refusal_by_setting();
    status = status ? status : obstacle;
    if (!status && !pk_reserve_serial_slot()) {
        status = "disabled: other extensions have taken all of PHP's slots for data on functions";
    }
    if (status) {
        return false;
    }
    pk_read_settings(strcasecmp(PACKED_G(compile), "all") == 0, PACKED_G(compile_paths));
    /* Opcache's file cache must not give a prologue to a PHP that lacks the functions it calls. */
    zend_add_system_entropy("packed", pk_compiles_all() ? "compile all" : "compile", PHP_PACKED_VERSION,
                            sizeof(PHP_PACKED_VERSION));
    zend_add_system_entropy("packed", "paths", PACKED_G(compile_paths), strlen(PACKED_G(compile_paths)));
    zend_register_functions(NULL, functions, NULL, MODULE_PERSISTENT);
    pk_start_selecting();
    pk_start_resuming_generators();
    return true;
}

static void stop(void)
{
    pk_stop_resuming_generators();
    pk_stop_selecting();
}

static void prepare_file(zend_ast *file)
{
    /* PHP shows opcodes to Zend extensions, except those of `php -r` and the like. */
    CG(compiler_options) |= ZEND_COMPILE_HANDLE_OP_ARRAY;
    pk_flag_marked_functions(file);
}

static bool may_have_candidates(const uint8_t *source, size_t length)
{
    return pk_compiles_all() || pk_source_may_have_marks(source, length);
}

const pk_syntax_pass pk_compiler_pass = {start, stop, may_have_candidates, prepare_file};
