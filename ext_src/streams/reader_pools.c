#include "streams/reader_pools.h"

#include "streams/reader.h"
#include "views/view.h"

pk_reader_pools pk_empty_pools;

void pk_start_reader_pools(void)
{
    static pk_reader no_window;
    static pk_view no_struct;
    for (size_t i = 0; i < PK_COUNT_OF(pk_empty_pools.objects); i++) {
        pk_empty_pools.objects[i] =
            i < pk_place_of_pair(PK_POOL_OF_STRUCTS, 0) ? &no_window.std : &no_struct.std;
    }
}

void pk_reader_pools_free(pk_reader_pools *pools)
{
    if (pools == &pk_empty_pools) {
        return;
    }
    for (size_t i = 0; i < PK_COUNT_OF(pools->objects); i++) {
        if (!pk_is_dummy(pools->objects[i])) {
            OBJ_RELEASE(pools->objects[i]);
        }
    }
    efree(pools);
}
