/* PHP's headers, and every difference between the supported versions. */
#ifndef PK_CLASSES_COMPAT_H
#define PK_CLASSES_COMPAT_H

#ifdef HAVE_CONFIG_H
#include "config.h"
#endif

#include "php.h"

#include "core/compiler.h"

#if PHP_VERSION_ID < 80200 || SIZEOF_ZEND_LONG != 8
#error "packed needs a 64-bit PHP 8.2 or later"
#endif

#if defined(ZTS) && defined(COMPILE_DL_PACKED)
ZEND_TSRMLS_CACHE_EXTERN()
#endif

/* The accelerator depends on how the compiler treats each AST node, so it runs only where it was tested. */
#define PK_ENGINE_IS_TESTED (PHP_VERSION_ID < 80600)

#define PK_HAS_FRAMELESS_CALLS (PHP_VERSION_ID >= 80400)

/* An entry of a function table, with its frameless variants where PHP has such calls. */
#if PK_HAS_FRAMELESS_CALLS
#define PK_FUNCTION_ENTRY(name, handler, arginfo, frameless) \
    ZEND_RAW_FENTRY(name, handler, arginfo, 0, frameless, NULL)
#else
#define PK_FUNCTION_ENTRY(name, handler, arginfo, frameless) ZEND_RAW_FENTRY(name, handler, arginfo, 0)
#endif

#if PHP_VERSION_ID >= 80400
typedef zend_result pk_iterator_status;
#else
typedef int pk_iterator_status;
#endif

#endif
