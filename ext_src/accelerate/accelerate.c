#include "accelerate/accelerate.h"

#include "zend_system_id.h"

#include "../../php_packed.h"
#include "accelerate/handlers.h"
#include "accelerate/hooked.h"
#include "accelerate/targets.h"
#include "accelerate/walk.h"
#include "engine/globals.h"
#include "syntax/ast.h"
#include "syntax/prefilter.h"

static const char *status;

const char *pk_accelerator_status(void)
{
    return status ? status : "enabled";
}

static ZEND_FUNCTION(accelerator_status)
{
    ZEND_PARSE_PARAMETERS_NONE();
    RETURN_STRING(pk_accelerator_status());
}

// clang-format off
ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_status, 0, 0, IS_STRING, 0)
ZEND_END_ARG_INFO()

const zend_function_entry pk_status_functions[] = {
    PK_FUNCTION_ENTRY(PK_INTERNAL("accelerator_status"), ZEND_FN(accelerator_status), arginfo_status, NULL)
    ZEND_FE_END
};
// clang-format on

static bool start(const char *obstacle)
{
    status = PACKED_G(accelerate) ? obstacle : "disabled by packed.accelerate";
    if (status) {
        return false;
    }
    /* Opcache's file cache must not give rewritten code to a PHP that lacks the functions it calls. */
    zend_add_system_entropy("packed", "accelerate", PHP_PACKED_VERSION, sizeof(PHP_PACKED_VERSION));
    pk_register_targets();
    pk_install_handlers();
    pk_absorbed_start();
    pk_hook_check_start();
    return true;
}

static void rewrite(zend_ast *file)
{
    pk_rewrite_file(file, NULL);
}

const pk_syntax_pass pk_accelerator_pass = {start, pk_remove_handlers, pk_source_may_have_calls, rewrite};
