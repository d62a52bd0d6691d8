/*
 * A PHP extension that hooks what tracing tools do, and writes what it sees to a log. Its settings:
 *
 *   tracer.observe   observe each function whose name matches this shell pattern
 *   tracer.opcode    count the runs of the opcode with this number
 *   tracer.internal  log each call of this built-in function, through zend_execute_internal
 *   tracer.replace   replace the handler of this built-in function at startup
 */
#include "php.h"

#include <fnmatch.h>

#include "zend_observer.h"
#include "zend_smart_str.h"

static smart_str log_text;
static zif_handler replaced_handler;

static const char *setting(const char *name)
{
    char *value;
    return cfg_get_string(name, &value) == SUCCESS ? value : NULL;
}

static bool matches(const char *pattern, const zend_function *function)
{
    const zend_string *name = function->common.function_name;
    return pattern && name && fnmatch(pattern, ZSTR_VAL(name), FNM_NOESCAPE) == 0;
}

static void log_value(zval *value)
{
    ZVAL_DEREF(value);
    if (Z_TYPE_P(value) <= IS_STRING) {
        smart_str_append_scalar(&log_text, value, 40);
    } else if (Z_TYPE_P(value) == IS_ARRAY) {
        smart_str_append_printf(&log_text, "[%u]", zend_array_count(Z_ARR_P(value)));
    } else {
        smart_str_appends(&log_text,
                          Z_TYPE_P(value) == IS_OBJECT ? ZSTR_VAL(Z_OBJCE_P(value)->name) : "other");
    }
}

static void log_call(zend_execute_data *call)
{
    smart_str_append_printf(&log_text, "%s(", ZSTR_VAL(call->func->common.function_name));
    for (uint32_t i = 0; i < MIN(ZEND_CALL_NUM_ARGS(call), call->func->common.num_args); i++) {
        smart_str_appends(&log_text, i == 0 ? "" : ", ");
        log_value(ZEND_CALL_ARG(call, i + 1));
    }
    smart_str_appendc(&log_text, ')');
}

static void begin(zend_execute_data *call)
{
    /* So that `return $parameter` leaves it in the frame. */
    ZEND_ADD_CALL_FLAG(call, call->func->type == ZEND_USER_FUNCTION ? ZEND_CALL_OBSERVED : 0);
    log_call(call);
    smart_str_appendc(&log_text, '\n');
}

static void end(zend_execute_data *call, zval *result)
{
    log_call(call);
    smart_str_appends(&log_text, result && !EG(exception) ? " gave " : " threw");
    if (result && !EG(exception)) {
        log_value(result);
    }
    smart_str_appendc(&log_text, '\n');
}

static zend_observer_fcall_handlers choose(zend_execute_data *call)
{
    return matches(setting("tracer.observe"), call->func) ? (zend_observer_fcall_handlers){begin, end}
                                                          : (zend_observer_fcall_handlers){0};
}

static int log_opcode(zend_execute_data *frame)
{
    smart_str_append_printf(&log_text, "opcode at %u\n", frame->opline->lineno);
    return ZEND_USER_OPCODE_DISPATCH;
}

static void execute_built_in(zend_execute_data *call, zval *result)
{
    if (matches(setting("tracer.internal"), call->func)) {
        begin(call);
    }
    execute_internal(call, result);
}

static ZEND_NAMED_FUNCTION(replacement)
{
    begin(execute_data);
    replaced_handler(INTERNAL_FUNCTION_PARAM_PASSTHRU);
}

static zend_function *named_function(zend_execute_data *call)
{
    return zend_hash_find_ptr(EG(function_table), Z_STR_P(ZEND_CALL_ARG(call, 1)));
}

/* For a function that has been called, and was not observed then. */
static ZEND_FUNCTION(tracer_observe_now)
{
    zend_observer_add_end_handler(named_function(execute_data), end);
}

static void replace(zend_function *function)
{
    replaced_handler = function->internal_function.handler;
    function->internal_function.handler = replacement;
}

static ZEND_FUNCTION(tracer_replace_now)
{
    replace(named_function(execute_data));
}

static ZEND_FUNCTION(tracer_log)
{
    RETURN_STR(smart_str_extract(&log_text));
}

static PHP_MINIT_FUNCTION(tracer)
{
    if (setting("tracer.observe")) {
        zend_observer_fcall_register(choose);
    }
    if (setting("tracer.opcode")) {
        zend_set_user_opcode_handler(ZEND_STRTOL(setting("tracer.opcode"), NULL, 10), log_opcode);
    }
    if (setting("tracer.internal")) {
        zend_execute_internal = execute_built_in;
    }
    const char *replaced = setting("tracer.replace");
    if (replaced) {
        replace(zend_hash_str_find_ptr(CG(function_table), replaced, strlen(replaced)));
    }
    return SUCCESS;
}

static PHP_RSHUTDOWN_FUNCTION(tracer)
{
    smart_str_free(&log_text);
    return SUCCESS;
}

// clang-format off
ZEND_BEGIN_ARG_INFO_EX(arginfo, 0, 0, 0)
    ZEND_ARG_INFO(0, name)
ZEND_END_ARG_INFO()

static const zend_function_entry functions[] = {
    ZEND_FE(tracer_observe_now, arginfo)
    ZEND_FE(tracer_replace_now, arginfo)
    ZEND_FE(tracer_log, arginfo)
    ZEND_FE_END
};
// clang-format on

static zend_module_entry tracer_module_entry = {
    STANDARD_MODULE_HEADER, "tracer", functions, PHP_MINIT(tracer),          NULL, NULL,
    PHP_RSHUTDOWN(tracer),  NULL,     "1",       STANDARD_MODULE_PROPERTIES,
};

ZEND_GET_MODULE(tracer)
