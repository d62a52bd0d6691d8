/* PHP's headers, and every difference between the supported versions. */
#ifndef PK_ENGINE_COMPAT_H
#define PK_ENGINE_COMPAT_H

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

/* The syntax passes depend on how PHP compiles each node, so they run only where they were tested. */
#define PK_ENGINE_IS_TESTED (PHP_VERSION_ID < 80600)

#define PK_HAS_FRAMELESS_CALLS (PHP_VERSION_ID >= 80400)

/* An entry of a function table, with its frameless variants where PHP has such calls. */
#if PK_HAS_FRAMELESS_CALLS
#define PK_FUNCTION_ENTRY(name, handler, arginfo, frameless) \
    ZEND_RAW_FENTRY(name, handler, arginfo, 0, frameless, NULL)
#else
#define PK_FUNCTION_ENTRY(name, handler, arginfo, frameless) ZEND_RAW_FENTRY(name, handler, arginfo, 0)
#endif

/* Kinds of syntax node that only later versions have. Before that, numbers that no node has stand in. */
#if PHP_VERSION_ID >= 80400
#define PK_AST_PROPERTY_HOOK ZEND_AST_PROPERTY_HOOK
#define PK_AST_PROPERTY_HOOK_SHORT_BODY ZEND_AST_PROPERTY_HOOK_SHORT_BODY
#else
#define PK_AST_PROPERTY_HOOK UINT16_MAX
#define PK_AST_PROPERTY_HOOK_SHORT_BODY (UINT16_MAX - 1)
#endif
#if PHP_VERSION_ID >= 80500
#define PK_AST_PIPE ZEND_AST_PIPE
#else
#define PK_AST_PIPE (UINT16_MAX - 2)
#endif

#if PHP_VERSION_ID >= 80400
typedef zend_result pk_iterator_status;
#else
typedef int pk_iterator_status;
#endif

#endif
