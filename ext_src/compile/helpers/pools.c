#include "compile/helpers/pools.h"

#include "compile/helpers/releases.h"
#include "streams/reader.h"
#include "views/factory.h"

/* How deeply nested a window may be and still be kept, which bounds memory and the recursion to free it. */
#define MAX_POOL_DEPTH 4

/* Returns false if making way for the object might run PHP code. */
static bool keep(pk_reader *reader, size_t index, zend_object *object)
{
    if (reader->pools == pk_empty_pools) {
        reader->pools = memcpy(emalloc(sizeof(pk_empty_pools)), pk_empty_pools, sizeof(pk_empty_pools));
    }
    pk_pool *pool = &reader->pools[index];
    if (!pk_pooled_goes_quietly(pool->older)) {
        return false;
    }
    pk_pool_add(pool, object);
    return true;
}

zend_object *pk_new_pooled_window(zend_object *reader, size_t index)
{
    pk_reader *parent = pk_reader_of(reader);
    pk_reader *window = pk_reader_new_window(parent);
    GC_ADD_FLAGS(&window->std, GC_NOT_COLLECTABLE);
    if (parent->pool_depth < MAX_POOL_DEPTH && keep(parent, index, &window->std)) {
        window->pool_depth = parent->pool_depth + 1;
    }
    return &window->std;
}

zend_object *pk_new_pooled_struct(zend_object *reader, size_t index, pk_layout *layout)
{
    pk_reader *parent = pk_reader_of(reader);
    zend_object *object = pk_struct_new(layout, pk_storage_retain(parent->storage), 0, layout->type->size);
    keep(parent, index, object);
    return object;
}
