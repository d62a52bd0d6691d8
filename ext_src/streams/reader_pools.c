#include "streams/reader_pools.h"

pk_pool pk_empty_pools[PK_READER_POOL_COUNT];

void pk_start_reader_pools(void)
{
    for (size_t i = 0; i < PK_READER_POOL_COUNT; i++) {
        pk_empty_pools[i] = PK_EMPTY_POOL;
    }
}

void pk_reader_pools_free(pk_pool *pools)
{
    if (pools == pk_empty_pools) {
        return;
    }
    for (pk_pool *pool = pools; pool != pools + PK_READER_POOL_COUNT; pool++) {
        while (!pk_pool_is_empty(pool)) {
            zend_object *pooled = pk_is_dummy(pool->older) ? pool->newer : pool->older;
            pk_pool_remove(pool, pooled);
            OBJ_RELEASE(pooled);
        }
    }
    efree(pools);
}
