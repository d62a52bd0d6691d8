#include "engine/errors.h"

#include "ext/spl/spl_exceptions.h"
#include "zend_exceptions.h"

#include "arginfo/exceptions_arginfo.h"

zend_class_entry *pk_bounds_exception_ce;
zend_class_entry *pk_decode_exception_ce;
zend_class_entry *pk_io_exception_ce;
zend_class_entry *pk_length_error_ce;
static zend_class_entry *declaration_exception_ce;
static zend_class_entry *end_of_data_exception_ce;

void pk_register_errors(void)
{
    zend_class_entry *invalid_data_ce = register_class_Packed_InvalidData(zend_ce_throwable);
    pk_length_error_ce = register_class_Packed_LengthError(zend_ce_value_error, invalid_data_ce);
    pk_bounds_exception_ce =
        register_class_Packed_BoundsException(spl_ce_OutOfBoundsException, invalid_data_ce);
    pk_decode_exception_ce =
        register_class_Packed_DecodeException(spl_ce_UnexpectedValueException, invalid_data_ce);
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

void pk_throw_end_of_data(size_t missing, bool is_recoverable, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    zend_object *exception = throw_formatted(end_of_data_exception_ce, format, arguments);
    va_end(arguments);
    zend_update_property_long(end_of_data_exception_ce, exception, ZEND_STRL("missing"),
                              (zend_long)MIN(missing, ZEND_LONG_MAX));
    zend_update_property_bool(end_of_data_exception_ce, exception, ZEND_STRL("recoverable"), is_recoverable);
}

void pk_extend_data_error(const char *format, ...)
{
    zend_object *exception = EG(exception);
    if (!exception || (exception->ce != pk_decode_exception_ce && exception->ce != pk_length_error_ce)) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    zend_string *addition = zend_vstrpprintf(0, format, arguments);
    va_end(arguments);
    zend_string *name = ZSTR_KNOWN(ZEND_STR_MESSAGE);
    zval unused;
    zval *old = zend_read_property_ex(exception->ce, exception, name, true, &unused);
    if (Z_TYPE_P(old) == IS_STRING) {
        zval message;
        ZVAL_STR(&message, zend_string_concat2(Z_STRVAL_P(old), Z_STRLEN_P(old), ZSTR_VAL(addition),
                                               ZSTR_LEN(addition)));
        zend_update_property_ex(exception->ce, exception, name, &message);
        zval_ptr_dtor(&message);
    }
    zend_string_release(addition);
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
