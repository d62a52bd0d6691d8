#include "accelerate/accelerate.h"

#include "classes/globals.h"
#include "zend_system_id.h"

#include "../../php_packed.h"
#include "accelerate/handlers.h"
#include "accelerate/prefilter.h"
#include "accelerate/stock.h"
#include "accelerate/targets.h"
#include "accelerate/walk.h"

static const char *status = "disabled";
static bool started;
static zend_ast_process_t previous_ast_process;

static void process_ast(zend_ast *ast)
{
    /* Earlier hooks, debuggers and coverage tools should see the code as it was written. */
    if (previous_ast_process) {
        previous_ast_process(ast);
    }
    if (!(CG(compiler_options) & ZEND_COMPILE_EXTENDED_INFO) &&
        pk_source_may_have_calls(LANG_SCNG(yy_start), LANG_SCNG(yy_limit) - LANG_SCNG(yy_start))) {
        pk_rewrite_file(ast, NULL);
    }
}

static const char *obstacle(int module_type)
{
    if (!PACKED_G(accelerate)) {
        return "disabled by packed.accelerate";
    }
    if (!PK_ENGINE_IS_TESTED) {
        return "disabled: this PHP is newer than those that this release was tested with";
    }
    if (module_type != MODULE_PERSISTENT) {
        return "disabled: the extension was loaded by dl()";
    }
    return NULL;
}

void pk_accelerator_start(int module_type)
{
    status = obstacle(module_type);
    if (status) {
        return;
    }
    status = "enabled";
    started = true;
    /* Opcache's file cache must not give rewritten code to a PHP without these very targets. */
    zend_add_system_entropy("packed", "accelerate", PHP_PACKED_VERSION, sizeof(PHP_PACKED_VERSION));
    pk_stock_start();
    pk_register_targets();
    pk_install_handlers();
    previous_ast_process = zend_ast_process;
    zend_ast_process = process_ast;
}

void pk_accelerator_stop(void)
{
    if (started) {
        zend_ast_process = previous_ast_process;
        pk_remove_handlers();
        started = false;
    }
}

const char *pk_accelerator_status(void)
{
    return status;
}
