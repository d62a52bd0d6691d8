/* The exception classes. */
#ifndef PK_ENGINE_ERRORS_H
#define PK_ENGINE_ERRORS_H

#include "engine/compat.h"
#include "zend_exceptions.h"

#include "cdecl/diagnostic.h"

extern zend_class_entry *pk_bounds_exception_ce;
extern zend_class_entry *pk_decode_exception_ce;
extern zend_class_entry *pk_io_exception_ce;
extern zend_class_entry *pk_length_error_ce;

void pk_register_errors(void);

PK_COLD void pk_throw(zend_class_entry *class_entry, const char *format, ...) PK_PRINTF(2, 3);

PK_COLD void pk_throw_end_of_data(size_t missing, bool is_recoverable, const char *format, ...)
    PK_PRINTF(3, 4);

/* Adds text to the message of the pending exception, if that is a DecodeException or a LengthError. */
PK_COLD void pk_extend_data_error(const char *format, ...) PK_PRINTF(1, 2);

/* Throws a DeclarationException that carries the fault's line and column. */
PK_COLD void pk_throw_declaration_fault(const pk_diagnostic *fault);

/* A class's name without its namespace, for messages. */
const char *pk_short_name(const zend_class_entry *class_entry);

/* The ending of a plural noun, for messages. */
PK_INLINE const char *pk_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

#endif
