/* The `@` operator. Its temporary keeps the level of error_reporting() to go back to. */
#include "compile/translate/opcodes.h"

static const zend_ini_entry untouched_setting = {0};

static pk_address error_level(pk_translator *t)
{
    return PK_GLOBAL(t, EG(error_reporting), PK_IN_ERROR_LEVEL);
}

bool pk_translate_silence_start(pk_translator *t)
{
    pk_ref level = pk_load(t, PK_IR_LOAD_I32, error_level(t), 0);
    /* At a request's first `@`, the engine notes that it must restore the setting at the end. */
    pk_ref setting = pk_load(t, PK_IR_LOAD, PK_GLOBAL(t, EG(error_reporting_ini_entry), PK_IN_ENGINE), 0);
    setting = pk_vouch_for(t, pk_select(t, setting, setting, PK_ADDRESS(t, &untouched_setting)));
    pk_ref is_noted = pk_load_field(t, setting, PK_FIELD(zend_ini_entry, modified, PK_IN_ENGINE, 0));
    pk_ref is_silent = pk_not(t, pk_emit_with(t, PK_IR_AND, level, ~(int64_t)(E_FATAL_ERRORS)));
    pk_guard(t, pk_emit(t, PK_IR_OR, is_noted, is_silent), PK_BECAUSE_FIRST_RUN);
    pk_store(t, PK_IR_STORE_32, error_level(t), 0, pk_emit_with(t, PK_IR_AND, level, E_FATAL_ERRORS));
    pk_set_result(t, pk_int_value(level));
    return true;
}

bool pk_translate_silence_end(pk_translator *t)
{
    pk_php_value saved = pk_read(t, PK_OP1);
    if (saved.form != PK_INT) {
        return false;
    }
    pk_ref level = pk_load(t, PK_IR_LOAD_I32, error_level(t), 0);
    /* The silenced code may have set a level of its own. */
    pk_guard(t, pk_emit(t, PK_IR_EQUAL, level, pk_emit_with(t, PK_IR_AND, saved.payload, E_FATAL_ERRORS)),
             PK_BECAUSE_RANGE);
    pk_store(t, PK_IR_STORE_32, error_level(t), 0, saved.payload);
    pk_discard(t, PK_OP1);
    return true;
}
