#include "syntax/hook.h"

static const pk_syntax_pass *active[PK_MAX_SYNTAX_PASSES];
static size_t active_count;
static zend_ast_process_t previous_hook;

static void run_passes(zend_ast *file)
{
    /* Earlier hooks, debuggers and coverage tools should see the code as it was written. */
    if (previous_hook) {
        previous_hook(file);
    }
    if (CG(compiler_options) & ZEND_COMPILE_EXTENDED_INFO) {
        return;
    }
    for (size_t i = 0; i < active_count; i++) {
        if (active[i]->may_apply(LANG_SCNG(yy_start), LANG_SCNG(yy_limit) - LANG_SCNG(yy_start))) {
            active[i]->run(file);
        }
    }
}

void pk_syntax_run_before(const pk_syntax_pass *pass, zend_ast *file)
{
    for (size_t i = 0; i < active_count && active[i] != pass; i++) {
        active[i]->run(file);
    }
}

static const char *obstacle(int module_type)
{
    if (!PK_ENGINE_IS_TESTED) {
        return "disabled: this PHP is newer than those that this release was tested with";
    }
    return module_type == MODULE_PERSISTENT ? NULL : "disabled: the extension was loaded by dl()";
}

void pk_syntax_start(const pk_syntax_pass *const passes[PK_MAX_SYNTAX_PASSES], int module_type)
{
    for (size_t i = 0; i < PK_MAX_SYNTAX_PASSES && passes[i]; i++) {
        if (passes[i]->start(obstacle(module_type))) {
            active[active_count++] = passes[i];
        }
    }
    if (active_count != 0) {
        previous_hook = zend_ast_process;
        zend_ast_process = run_passes;
    }
}

void pk_syntax_stop(void)
{
    if (active_count != 0) {
        zend_ast_process = previous_hook;
    }
    while (active_count != 0) {
        active[--active_count]->stop();
    }
}
