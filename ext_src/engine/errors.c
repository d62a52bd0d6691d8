#include "engine/errors.h"

#include "ext/spl/spl_exceptions.h"
#include "zend_exceptions.h"

#include "arginfo/exceptions_arginfo.h"

zend_class_entry *pk_bounds_exception_ce;
zend_class_entry *pk_decode_exception_ce;
zend_class_entry *pk_io_exception_ce;
static zend_class_entry *declaration_exception_ce;
static zend_class_entry *end_of_data_exception_ce;

void pk_register_errors(void)
{
    pk_bounds_exception_ce = register_class_Packed_BoundsException(spl_ce_OutOfBoundsException);
    pk_decode_exception_ce = register_class_Packed_DecodeException(spl_ce_UnexpectedValueException);
    declaration_exception_ce = register_class_Packed_DeclarationException(spl_ce_InvalidArgumentException);
    end_of_data_exception_ce = register_class_Packed_EndOfDataException(pk_decode_exception_ce);
    pk_io_exception_ce = register_class_Packed_IoException(spl_ce_RuntimeException);
}

static PK_PRINTF(2, 0) zend_object *throw_formatted(zend_class_entry *class_entry, const char *format,
                                                    va_list arguments)
{
    zend_string *message = zend_vstrpprintf(0, format, arguments);
    zend_object *exception = zend_throw_exception(class_entry, ZSTR_VAL(message), 0);
    zend_string_release(message);
    return exception;
}

void pk_throw(zend_class_entry *class_entry, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    throw_formatted(class_entry, format, arguments);
    va_end(arguments);
}

void pk_throw_end_of_data(size_t missing, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    zend_object *exception = throw_formatted(end_of_data_exception_ce, format, arguments);
    va_end(arguments);
    zend_update_property_long(end_of_data_exception_ce, exception, ZEND_STRL("missing"),
                              (zend_long)MIN(missing, ZEND_LONG_MAX));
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
