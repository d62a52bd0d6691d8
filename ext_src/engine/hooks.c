#include "engine/hooks.h"

#include "zend_extensions.h"

pk_observer_slots pk_observer_slots_of(uint8_t function_type)
{
#if PHP_VERSION_ID >= 80400
    int slot = function_type == ZEND_INTERNAL_FUNCTION ? zend_observer_fcall_internal_function_extension
                                                       : zend_observer_fcall_op_array_extension;
    return (pk_observer_slots){slot, 1, (uintptr_t)ZEND_OBSERVER_NONE_OBSERVED};
#else
    /*
     * A list of handlers for the start of a call is followed by one for its end, and an empty list starts
     * with a 2. Their length is private, but nothing else takes a slot after they do.
     */
    int first = zend_observer_fcall_op_array_extension;
    return (pk_observer_slots){first, zend_op_array_extension_handles - first, 2};
#endif
}

pk_observers pk_observers_of(const zend_function *function)
{
    void **cache = ZEND_MAP_PTR(function->common.run_time_cache) ? RUN_TIME_CACHE(&function->common) : NULL;
    pk_observer_slots slots = pk_observer_slots_of(function->type);
    uintptr_t joined = 0;
    for (uint32_t i = 0; cache && i < slots.count; i++) {
        joined |= (uintptr_t)cache[slots.first + i];
    }
    return joined == 0 ? PK_OBSERVERS_UNDECIDED : joined == slots.none ? PK_NO_OBSERVERS : PK_HAS_OBSERVERS;
}

zif_handler pk_registered_handler(const zend_function *function)
{
    const zend_class_entry *scope = function->common.scope;
    const zend_module_entry *module = function->internal_function.module;
    const zend_function_entry *entry = scope    ? scope->info.internal.builtin_functions
                                       : module ? module->functions
                                                : NULL;
    for (; entry && entry->fname; entry++) {
        if (strcmp(entry->fname, ZSTR_VAL(function->common.function_name)) == 0) {
            return entry->handler;
        }
    }
    return NULL;
}

bool pk_has_hooked_opcode(const zend_op *first, const zend_op *end)
{
    for (const zend_op *op = first; op < end; op++) {
        if (zend_get_user_opcode_handler(op->opcode)) {
            return true;
        }
    }
    return false;
}
