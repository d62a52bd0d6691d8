#include "compile/helpers/releases.h"

#include "engine/globals.h"
#include "streams/reader.h"
#include "views/view.h"

#define MAX_QUIET_DEPTH 4
/* The collector never runs with fewer than 10,000 roots, so below this we skip asking, which is slow. */
#define FEW_ROOTS 9000
#define ROOT_NUMBER_MASK 0xfffff

void pk_free_string(zend_string *string)
{
    zend_string_free(string);
}

static bool dies_quietly(const zend_refcounted *value, int depth);

/* A part with other holders might be in a cycle, and noting that can start the collector. */
static bool part_dies_quietly(const zval *part, int depth)
{
    return !Z_REFCOUNTED_P(part) || Z_TYPE_P(part) == IS_STRING ||
           (Z_REFCOUNT_P(part) == 1 && depth < MAX_QUIET_DEPTH && dies_quietly(Z_COUNTED_P(part), depth + 1));
}

bool pk_pooled_goes_quietly(const zend_object *pooled)
{
    return GC_REFCOUNT(pooled) != 1 || dies_quietly((const zend_refcounted *)pooled, 0);
}

static bool pool_dies_quietly(const pk_pool *pool)
{
    return pk_pooled_goes_quietly(pool->older) && pk_pooled_goes_quietly(pool->newer);
}

static bool object_dies_quietly(zend_object *object, int depth)
{
    bool is_quiet = !object->ce->destructor && !object->properties &&
                    !(GC_FLAGS(object) & IS_OBJ_WEAKLY_REFERENCED) && !PK_OBJECT_IS_LAZY(object);
    const pk_view *view = object->handlers == &std_object_handlers ? NULL : pk_view_if(object);
    if (view) {
        is_quiet = is_quiet && pool_dies_quietly(&view->pool);
    } else if (object->ce == pk_reader_ce) {
        const pk_reader *reader = pk_reader_of(object);
        is_quiet &= reader->kind != PK_READER_STREAM;
        for (size_t i = 0; is_quiet && reader->pools != pk_empty_pools && i < PK_READER_POOL_COUNT; i++) {
            is_quiet = pool_dies_quietly(&reader->pools[i]);
        }
    } else {
        is_quiet &= object->handlers == &std_object_handlers;
    }
    for (int i = 0; is_quiet && i < object->ce->default_properties_count; i++) {
        is_quiet = part_dies_quietly(&object->properties_table[i], depth);
    }
    return is_quiet;
}

static bool dies_quietly(const zend_refcounted *value, int depth)
{
    if (GC_TYPE(value) != IS_ARRAY) {
        return GC_TYPE(value) == IS_OBJECT && object_dies_quietly((zend_object *)value, depth);
    }
    const HashTable *array = (const HashTable *)value;
    bool is_quiet = true;
    for (uint32_t i = 0; is_quiet && i < array->nNumUsed; i++) {
        is_quiet = part_dies_quietly(ZEND_HASH_ELEMENT(array, i), depth);
    }
    return is_quiet;
}

static bool is_collector_due(void)
{
    zend_gc_status status;
    zend_gc_get_status(&status);
    return gc_enabled() && status.num_roots + 2 >= status.threshold;
}

uint64_t pk_release_quietly(zend_refcounted *value)
{
    if (GC_REFCOUNT(value) == 0) {
        bool is_quiet = dies_quietly(value, 0);
        if (is_quiet) {
            rc_dtor_func(value);
        }
        return is_quiet;
    }
    if (GC_TYPE(value) == IS_REFERENCE && !Z_COLLECTABLE(((zend_reference *)value)->val)) {
        return 1;
    }
    /* The collector must not run here, so when it is about to, the slow way has to let it. */
    if (PACKED_G(last_root) > FEW_ROOTS && is_collector_due()) {
        return 0;
    }
    bool was_enabled = gc_enable(false);
    gc_check_possible_root(value);
    gc_enable(was_enabled);
    PACKED_G(last_root) = GC_INFO(value) & ROOT_NUMBER_MASK;
    return 1;
}

uint64_t pk_finish_release(zend_refcounted *value, zend_execute_data *frame, uint64_t pc)
{
    frame->opline = frame->func->op_array.opcodes + pc;
    if (GC_REFCOUNT(value) == 0) {
        rc_dtor_func(value);
    } else {
        gc_check_possible_root(value);
    }
    return !EG(exception);
}
