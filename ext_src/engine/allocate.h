/*
 * Request memory of a size that the user or the data chose. Past memory_limit these end the request with
 * PHP's usual fatal error. A plain emalloc() may not: PHP releases that have femalloc() serve it anyway,
 * report the error later, and kill the process if it goes far past the limit first.
 */
#ifndef PK_ENGINE_ALLOCATE_H
#define PK_ENGINE_ALLOCATE_H

#include "engine/compat.h"

#include "core/copy.h"

#ifdef PK_HAVE_FALLIBLE_ALLOCATION

PK_COLD ZEND_NORETURN void pk_fail_for_memory(void);

PK_INLINE void *pk_require_memory(void *block)
{
    if (PK_UNLIKELY(!block)) {
        pk_fail_for_memory();
    }
    return block;
}

/* For a loop that makes many small values: ends the request if one of them went past the limit. */
PK_INLINE void pk_check_memory(void)
{
    if (PK_UNLIKELY(EG(delayed_oom).state == ZEND_OOM_STATE_PENDING)) {
        pk_fail_for_memory();
    }
}

PK_INLINE void *pk_allocate(size_t count, size_t size)
{
    return pk_require_memory(safe_femalloc(count, size, 0, true));
}

/* Only the first `kept` bytes need to survive. */
PK_INLINE void *pk_reallocate(void *block, size_t size, size_t kept)
{
    return pk_require_memory(ferealloc2(block, size, kept, true));
}

/* The caller fills it, and ends it with a NUL. */
PK_INLINE zend_string *pk_string_allocate(size_t length)
{
    return pk_require_memory(zend_string_falloc(length, false, true));
}

/* Gives a new table the slots that it was sized for. */
PK_INLINE void pk_hash_allocate(HashTable *table, bool is_packed)
{
    if ((is_packed ? zend_hash_real_finit_packed(table, true) : zend_hash_real_finit_mixed(table, true)) !=
        SUCCESS) {
        pk_fail_for_memory();
    }
}

#else

#define pk_check_memory() ((void)0)
#define pk_allocate(count, size) safe_emalloc(count, size, 0)
#define pk_reallocate(block, size, kept) erealloc2(block, size, kept)
#define pk_string_allocate(length) zend_string_alloc(length, false)
#define pk_hash_allocate(table, is_packed) \
    ((is_packed) ? zend_hash_real_init_packed(table) : zend_hash_real_init_mixed(table))

#endif

/* Whether so many more bytes can be allocated. */
bool pk_fits_memory_limit(size_t size);

/* An empty array with room for `count` elements. */
PK_INLINE HashTable *pk_array_allocate(uint32_t count, bool is_packed)
{
    HashTable *array = zend_new_array(count);
    pk_hash_allocate(array, is_packed);
    return array;
}

/* As ZVAL_STRINGL_FAST(). */
PK_INLINE void pk_bytes_to_zval(const void *bytes, size_t length, zval *result)
{
    if (length <= 1) {
        ZVAL_INTERNED_STR(result, length == 0 ? ZSTR_EMPTY_ALLOC() : ZSTR_CHAR(*(const uint8_t *)bytes));
        return;
    }
    zend_string *string = pk_string_allocate(length);
    pk_copy_bytes(ZSTR_VAL(string), bytes, length);
    ZSTR_VAL(string)[length] = '\0';
    ZVAL_NEW_STR(result, string);
}

#endif
