/*
 * The last two objects that a view or a Reader, their keeper, has handed out. Making an object costs more
 * than reading several fields, so one that the program has let go of is pointed at the next record. It takes
 * two: in `$s = $a[$i]`, the variable still holds the previous one.
 */
#ifndef PK_VIEWS_POOL_H
#define PK_VIEWS_POOL_H

#include "engine/compat.h"

/* Holds a reference to each. A lone object is always the newer. */
typedef struct pk_pool {
    zend_object *older;
    zend_object *newer;
} pk_pool;

/*
 * Stands in each empty place, so that no code need test for NULL. It has a count of 0, and is never written.
 * Machine code reads the fields in front of an object before it looks at the count, so they are there too.
 */
typedef struct pk_pool_dummy {
    char own_fields[256];
    zend_object std;
} pk_pool_dummy;

extern pk_pool_dummy pk_dummy;

#define PK_EMPTY_POOL ((pk_pool){&pk_dummy.std, &pk_dummy.std})

#define PK_ASSERT_POOLABLE(type) \
    _Static_assert(offsetof(type, std) <= offsetof(pk_pool_dummy, std), "the dummy must cover every field")

PK_INLINE bool pk_is_dummy(const zend_object *pooled)
{
    return pooled == &pk_dummy.std;
}

PK_INLINE bool pk_pool_is_empty(const pk_pool *pool)
{
    return pk_is_dummy(pool->newer);
}

/* Whether only the pool knows the object, so that nobody can tell if it stands for another record. */
PK_INLINE bool pk_pooled_is_free(const zend_object *pooled)
{
    return GC_REFCOUNT(pooled) == 1 && PK_LIKELY(!(GC_FLAGS(pooled) & IS_OBJ_WEAKLY_REFERENCED));
}

/* Takes a reference, and releases the older object. The caller makes sure that this runs no PHP code. */
PK_INLINE void pk_pool_add(pk_pool *pool, zend_object *object)
{
    zend_object *older = pool->older;
    *pool = (pk_pool){.older = pool->newer, .newer = object};
    GC_ADDREF(object);
    if (!pk_is_dummy(older)) {
        OBJ_RELEASE(older);
    }
}

/* The object must be in the pool, whose reference passes to the caller. */
PK_INLINE void pk_pool_remove(pk_pool *pool, const zend_object *pooled)
{
    *pool = (pk_pool){.older = &pk_dummy.std, .newer = pool->newer == pooled ? pool->older : pool->newer};
}

#endif
