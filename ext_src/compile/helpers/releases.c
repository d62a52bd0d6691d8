#include "compile/helpers/releases.h"

#include "engine/globals.h"

#define MAX_QUIET_DEPTH 4
/* The collector numbers what may be in a cycle, and never runs before it has 10,000. Asking it is slow. */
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

static bool dies_quietly(const zend_refcounted *value, int depth)
{
    bool is_quiet = GC_TYPE(value) == IS_ARRAY;
    if (is_quiet) {
        const HashTable *array = (const HashTable *)value;
        for (uint32_t i = 0; is_quiet && i < array->nNumUsed; i++) {
            is_quiet = part_dies_quietly(ZEND_HASH_ELEMENT(array, i), depth);
        }
    } else if (GC_TYPE(value) == IS_OBJECT) {
        zend_object *object = (zend_object *)value;
        is_quiet = object->handlers == &std_object_handlers && !object->ce->destructor &&
                   !object->properties && !(GC_FLAGS(object) & IS_OBJ_WEAKLY_REFERENCED) &&
                   !PK_OBJECT_IS_LAZY(object);
        for (int i = 0; is_quiet && i < object->ce->default_properties_count; i++) {
            is_quiet = part_dies_quietly(&object->properties_table[i], depth);
        }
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
