#include "embed/trap.h"

#include "ext/spl/spl_exceptions.h"
#include "zend_exceptions.h"

#include "arginfo/WasmTrap_arginfo.h"

static zend_class_entry *trap_ce;

#define DESCRIPTION(name, kind, cause) [PK_WASM_TRAP_##name] = {kind, cause},
static const struct {
    const char *kind;
    const char *cause;
} descriptions[] = {PK_WASM_TRAPS(DESCRIPTION)};

void pk_register_trap(void)
{
    trap_ce = register_class_Packed_Wasm_Trap(spl_ce_RuntimeException);
}

const char *pk_cause_of_trap(pk_wasm_trap trap)
{
    return descriptions[trap].cause;
}

void pk_throw_trap(pk_wasm_trap trap, zend_long code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    zend_string *message = zend_vstrpprintf(0, format, arguments);
    va_end(arguments);
    zval exception;
    object_init_ex(&exception, trap_ce);
    zend_update_property_str(zend_ce_exception, Z_OBJ(exception), ZEND_STRL("message"), message);
    zend_update_property_long(zend_ce_exception, Z_OBJ(exception), ZEND_STRL("code"), code);
    zend_update_property_string(trap_ce, Z_OBJ(exception), ZEND_STRL("kind"), descriptions[trap].kind);
    zend_string_release(message);
    zend_throw_exception_object(&exception);
}
