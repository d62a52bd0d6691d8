#include "classes/errors.h"

#include "ext/spl/spl_exceptions.h"
#include "zend_exceptions.h"

#include "classes/arginfo/exceptions_arginfo.h"

zend_class_entry *pk_bounds_exception_ce;
zend_class_entry *pk_decode_exception_ce;
static zend_class_entry *declaration_exception_ce;

void pk_register_errors(void)
{
    pk_bounds_exception_ce = register_class_Packed_BoundsException(spl_ce_OutOfBoundsException);
    pk_decode_exception_ce = register_class_Packed_DecodeException(spl_ce_UnexpectedValueException);
    declaration_exception_ce = register_class_Packed_DeclarationException(spl_ce_InvalidArgumentException);
}

void pk_throw(zend_class_entry *class_entry, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    zend_string *message = zend_vstrpprintf(0, format, arguments);
    va_end(arguments);
    zend_throw_exception(class_entry, ZSTR_VAL(message), 0);
    zend_string_release(message);
}

void pk_throw_declaration_fault(const pk_diagnostic *fault)
{
    zend_object *exception = zend_throw_exception(declaration_exception_ce, fault->message, 0);
    zend_update_property_long(declaration_exception_ce, exception, ZEND_STRL("sourceLine"), fault->line);
    zend_update_property_long(declaration_exception_ce, exception, ZEND_STRL("sourceColumn"), fault->column);
}

const char *pk_short_name(const zend_class_entry *class_entry)
{
    const char *separator = strrchr(ZSTR_VAL(class_entry->name), '\\');
    return separator ? separator + 1 : ZSTR_VAL(class_entry->name);
}

zend_function *pk_refuse_construction(zend_object *object)
{
    zend_throw_error(
        NULL,
        "Cannot construct %s directly: its objects come from methods such as Layout::parse() and view()",
        ZSTR_VAL(object->ce->name));
    return NULL;
}
