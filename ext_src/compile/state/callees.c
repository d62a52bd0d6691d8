#include "compile/state/callees.h"

/* eval() can make new classes and closures without end. */
#define MAX_CALLEES 1024

typedef struct callee {
    pk_call_cache call_cache;
    uint64_t pc;
} callee;

static zend_ulong hash_of(uint64_t pc, const zend_class_entry *class_entry, uint64_t key)
{
    uint64_t mixed = ((uintptr_t)class_entry + key + pc) * 0x9e3779b97f4a7c15;
    return (zend_ulong)(mixed ^ mixed >> 32) ^ (zend_ulong)(pc << 48);
}

static void free_callee(zval *entry)
{
    efree(Z_PTR_P(entry));
}

void pk_remember_callee(pk_binding *binding, uint32_t pc)
{
    if (!binding->callees) {
        ALLOC_HASHTABLE(binding->callees);
        zend_hash_init(binding->callees, 32, NULL, free_callee, false);
    }
    callee met = {*pk_call_cache_at(binding, pc), pc};
    zend_ulong hash = hash_of(pc, met.call_cache.class_entry, met.call_cache.key);
    callee *known = zend_hash_index_find_ptr(binding->callees, hash);
    if (known) {
        *known = met;
    } else if (zend_hash_num_elements(binding->callees) < MAX_CALLEES) {
        zend_hash_index_add_mem(binding->callees, hash, &met, sizeof(met));
    }
}

const pk_call_cache *pk_find_callee(const pk_binding *binding, uint64_t pc,
                                    const zend_class_entry *class_entry, uint64_t key)
{
    const callee *found =
        binding->callees ? zend_hash_index_find_ptr(binding->callees, hash_of(pc, class_entry, key)) : NULL;
    return found && found->pc == pc && found->call_cache.class_entry == class_entry &&
                   found->call_cache.key == key
               ? &found->call_cache
               : NULL;
}

const pk_call_cache *pk_find_named_callee(const pk_binding *binding, uint64_t pc,
                                          const zend_class_entry *class_entry, zend_string *name)
{
    const pk_call_cache *found = pk_find_callee(binding, pc, class_entry, zend_string_hash_val(name));
    return found && zend_string_equals(found->function->common.function_name, name) ? found : NULL;
}

const pk_call_cache *pk_callee_with_identity(const pk_binding *binding, uint32_t pc, uintptr_t identity)
{
    const pk_call_cache *found = pk_call_cache_at(binding, pc);
    for (uint32_t i = 0; found->identity != identity; i++) {
        if (!binding->callees || i == binding->callees->nNumUsed) {
            return NULL;
        }
        const zval *entry = ZEND_HASH_ELEMENT(binding->callees, i);
        found = Z_ISUNDEF_P(entry) ? found : Z_PTR_P(entry);
    }
    return found;
}
