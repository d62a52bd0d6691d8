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
#define PK_ENGINE_IS_TESTED (PHP_VERSION_ID < 80700)

#define PK_HAS_FRAMELESS_CALLS (PHP_VERSION_ID >= 80400)

/* An entry of a function table, with its frameless variants where PHP has such calls. */
#if PK_HAS_FRAMELESS_CALLS
#define PK_FUNCTION_ENTRY(name, handler, arginfo, frameless) \
    ZEND_RAW_FENTRY(name, handler, arginfo, 0, frameless, NULL)
#else
#define PK_FUNCTION_ENTRY(name, handler, arginfo, frameless) ZEND_RAW_FENTRY(name, handler, arginfo, 0)
#endif

/* A parameter of an internal function. Until PHP 8.6 its name was a C string, in a type of its own. */
#if PHP_VERSION_ID >= 80600
typedef zend_arg_info pk_internal_parameter;
#define PK_AS_PARAMETER_NAME(string) (string)
#define PK_PARAMETER_NAME(parameter) ZSTR_VAL((parameter).name)
#else
typedef zend_internal_arg_info pk_internal_parameter;
#define PK_AS_PARAMETER_NAME(string) ZSTR_VAL(string)
#define PK_PARAMETER_NAME(parameter) ((parameter).name)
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

/* Opcodes that only some versions have. Elsewhere, numbers that no opcode has stand in. */
#if PHP_VERSION_ID >= 80400
#define PK_OPCODE_EXIT 255
#define PK_OPCODE_JMP_FRAMELESS ZEND_JMP_FRAMELESS
#define PK_OPCODE_FRAMELESS_CALL_0 ZEND_FRAMELESS_ICALL_0
#define PK_FRAMELESS_FUNCTION(op) ZEND_FLF_FUNC(op)
#else
#define PK_OPCODE_EXIT ZEND_EXIT
#define PK_OPCODE_JMP_FRAMELESS 254
#define PK_OPCODE_FRAMELESS_CALL_0 248
#define PK_FRAMELESS_FUNCTION(op) ((zend_function *)NULL)
#endif
#if PHP_VERSION_ID >= 80300
#define PK_OPCODE_BIND_INIT_STATIC_OR_JMP ZEND_BIND_INIT_STATIC_OR_JMP
#else
#define PK_OPCODE_BIND_INIT_STATIC_OR_JMP 253
#endif
#if PHP_VERSION_ID >= 80600
#define PK_OPCODE_CALLABLE_CONVERT_PARTIAL ZEND_CALLABLE_CONVERT_PARTIAL
#else
#define PK_OPCODE_CALLABLE_CONVERT_PARTIAL 252
#endif

/* How PHP compiles the call of a known function whose result is used. */
#if PHP_VERSION_ID >= 80500
#define PK_CALL_OPCODE(start, function) zend_get_call_op(start, function, true)
#else
#define PK_CALL_OPCODE(start, function) zend_get_call_op(start, function)
#endif
#define PK_CALL_RESULT_TYPE (PHP_VERSION_ID >= 80600 ? IS_TMP_VAR : IS_VAR)

#if PHP_VERSION_ID >= 80500
#define PK_VM_KIND_TAILCALL ZEND_VM_KIND_TAILCALL
#else
#define PK_VM_KIND_TAILCALL 0
#endif

/* The flags of a property that only some code may write, and other ways in which a write is not plain. */
#if PHP_VERSION_ID >= 80400
#define PK_RESTRICTED_PROPERTY (ZEND_ACC_READONLY | ZEND_ACC_PPP_SET_MASK)
#define PK_PROPERTY_HAS_HOOKS(info) ((info)->hooks != NULL)
#define PK_PROPERTY_HOOK(info, kind) ((info)->hooks ? (info)->hooks[kind] : NULL)
#define PK_PROPERTY_HOOK_COUNT ZEND_PROPERTY_HOOK_COUNT
#define PK_OBJECT_IS_LAZY(object) zend_object_is_lazy(object)
#else
#define PK_RESTRICTED_PROPERTY ZEND_ACC_READONLY
#define PK_PROPERTY_HAS_HOOKS(info) false
#define PK_PROPERTY_HOOK(info, kind) ((void)(info), (zend_function *)NULL)
#define PK_PROPERTY_HOOK_COUNT 0
#define PK_OBJECT_IS_LAZY(object) false
#endif

#if PHP_VERSION_ID >= 80300
#include "zend_hrtime.h"
#define pk_nanoseconds zend_hrtime
#else
#include "ext/standard/hrtime.h"
#define pk_nanoseconds php_hrtime_current
#endif

/* Where the C stack starts, and the address below which it must not grow. NULL if PHP does not know. */
#ifdef ZEND_CHECK_STACK_LIMIT
#define PK_STACK_BASE() EG(stack_base)
#define PK_STACK_LIMIT() EG(stack_limit)
#else
#define PK_STACK_BASE() NULL
#define PK_STACK_LIMIT() NULL
#endif

/* The flags of a function whose call takes more than running it. */
#if PHP_VERSION_ID >= 80500
#define PK_CALL_NEEDS_ENGINE (ZEND_ACC_DEPRECATED | ZEND_ACC_CALL_VIA_TRAMPOLINE | ZEND_ACC_NODISCARD)
#else
#define PK_CALL_NEEDS_ENGINE (ZEND_ACC_DEPRECATED | ZEND_ACC_CALL_VIA_TRAMPOLINE)
#endif

/* By how many opcodes resuming a generator first advances it. Until PHP 8.4, `yield` itself did that. */
#define PK_RESUMPTION_ADVANCE (PHP_VERSION_ID >= 80400)

/* The first releases of 8.2 lack this flag, and leave its bit alone. */
#if PHP_VERSION_ID >= 80210
#define PK_GENERATOR_IN_FIBER ZEND_GENERATOR_IN_FIBER
#else
#define PK_GENERATOR_IN_FIBER 0x10
#endif

/* chr() and ord() warn of an argument that is no byte. */
#define PK_BYTE_FUNCTIONS_ARE_STRICT (PHP_VERSION_ID >= 80500)

/* Whether trim() and its kin take a form feed for a blank. */
#define PK_TRIMS_FORM_FEED (PHP_VERSION_ID >= 80600)

#endif
