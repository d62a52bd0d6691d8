#include "compile/report.h"

#include "zend_vm_opcodes.h"

#include "compile/state/binding.h"
#include "compile/leftovers.h"
#include "compile/state/counters.h"
#include "engine/globals.h"

#define REASON_TEXT(name, text) text,
static const char *const reason_texts[PK_REASON_COUNT] = {PK_REASONS(REASON_TEXT)};

static zend_string *describe(const pk_binding *binding, uint32_t pc)
{
    /* Why the opcode is left to the engine, if it is, matters more than why a guard last failed there. */
    uint8_t reason = binding->routine->profile[pc].last_reason;
    reason = reason_texts[reason] ? reason : binding->slow_sites[pc].reason;
    const char *text = reason_texts[reason] ? reason_texts[reason] : reason_texts[PK_BECAUSE_OPERANDS];
    if (reason != PK_BECAUSE_OPCODE && reason != PK_BECAUSE_OPERANDS) {
        return zend_string_init(text, strlen(text), false);
    }
    return zend_strpprintf(0, "%s (%s)", text,
                           zend_get_opcode_name(binding->slow_sites[pc].opcode) + strlen("ZEND_"));
}

static int compare_lines(Bucket *left, Bucket *right)
{
    return left->h < right->h ? -1 : left->h > right->h;
}

/* A line gets the count and the reason of its busiest opcode. */
static void list_slow_lines(const pk_binding *binding, zval *lines)
{
    array_init(lines);
    for (uint32_t pc = 0; binding->routine && pc < binding->routine->op_count; pc++) {
        const pk_slow_site *site = &binding->slow_sites[pc];
        const zval *known = site->count != 0 ? zend_hash_index_find(Z_ARR_P(lines), site->line) : NULL;
        if (site->count >
            (known ? (uint64_t)Z_LVAL_P(zend_hash_str_find(Z_ARR_P(known), ZEND_STRL("count"))) : 0)) {
            zval line;
            array_init(&line);
            add_assoc_long(&line, "count", (zend_long)site->count);
            add_assoc_str(&line, "reason", describe(binding, pc));
            zend_hash_index_update(Z_ARR_P(lines), site->line, &line);
        }
    }
    zend_hash_sort(Z_ARR_P(lines), compare_lines, false);
}

ZEND_METHOD(Packed_Compile, report)
{
    ZEND_PARSE_PARAMETERS_NONE();
    pk_bind_leftovers();
    array_init(return_value);
    const pk_binding *binding;
    ZEND_HASH_FOREACH_PTR (&PACKED_G(bindings), binding) {
        const char *reason = pk_binding_failure(binding);
        reason = reason || binding->has_run_machine_code ? reason : "it has not run often enough yet";
        zval entry;
        zval value;
        array_init(&entry);
        add_assoc_str(&entry, "function", zend_string_copy(binding->name));
        add_assoc_str(&entry, "file", zend_string_copy(binding->file));
        add_assoc_long(&entry, "line", binding->line);
        add_assoc_bool(&entry, "compiled", binding->has_run_machine_code);
        if (reason) {
            add_assoc_string(&entry, "reason", reason);
        } else {
            add_assoc_null(&entry, "reason");
        }
        list_slow_lines(binding, &value);
        add_assoc_zval(&entry, "slow", &value);
        add_next_index_zval(return_value, &entry);
    }
    ZEND_HASH_FOREACH_END();
}

ZEND_METHOD(Packed_Compile, statistics)
{
    ZEND_PARSE_PARAMETERS_NONE();
    array_init(return_value);
    pk_cache_use use = pk_routine_cache_use();
    add_assoc_long(return_value, "functions", (zend_long)use.routines);
    add_assoc_long(return_value, "cacheBytes", (zend_long)use.bytes);
    add_assoc_long(return_value, "cacheLimit", (zend_long)use.limit);
#define ADD_COUNTER(name, key) \
    add_assoc_long(return_value, key, (zend_long)PACKED_G(counters)[PK_COUNTER_##name]);
    PK_COUNTERS(ADD_COUNTER)
}

ZEND_FUNCTION(pk_compiled_code)
{
    ZEND_PARSE_PARAMETERS_NONE();
    PACKED_G(keeps_code) = true;
    array_init(return_value);
    const pk_binding *binding;
    ZEND_HASH_FOREACH_PTR (&PACKED_G(bindings), binding) {
        zval entry;
        array_init(&entry);
        add_assoc_str(&entry, "ir", zend_string_copy(binding->ir));
        add_assoc_str(&entry, "code", zend_string_copy(binding->machine_code));
        add_assoc_string(&entry, "target", pk_host_target() ? pk_host_target()->name : "");
        add_next_index_zval(return_value, &entry);
    }
    ZEND_HASH_FOREACH_END();
}
