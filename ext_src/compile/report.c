#include "compile/report.h"

#include "zend_smart_str.h"
#include "zend_vm_opcodes.h"

#include "compile/state/binding.h"
#include "compile/leftovers.h"
#include "compile/state/counters.h"
#include "compile/state/gain.h"
#include "engine/globals.h"
#include "compile/state/rest.h"

#define REASON_TEXT(name, text) text,
static const char *const reason_texts[PK_REASON_COUNT] = {PK_REASONS(REASON_TEXT)};

/* Such as "object" or "int|string". */
static void append_types(smart_str *text, const char *before, pk_type_set types)
{
    if (types & MAY_BE_ANY) {
        zend_string *names =
            zend_type_to_string((zend_type)ZEND_TYPE_INIT_MASK(types & MAY_BE_ANY & ~MAY_BE_RESOURCE));
        smart_str_append_printf(text, "%s%s", before, names ? ZSTR_VAL(names) : "resource");
        if (names) {
            zend_string_release(names);
        }
    }
}

static zend_string *describe(const pk_binding *binding, uint32_t pc)
{
    const pk_observation *seen = &binding->routine->profile[pc];
    /* Why the opcode is left to the engine, if it is, matters more than why a guard last failed there. */
    uint8_t reason = reason_texts[seen->last_reason] ? seen->last_reason : binding->slow_sites[pc].reason;
    reason = reason_texts[reason] ? reason : PK_BECAUSE_OPERANDS;
    smart_str text = {0};
    smart_str_appends(&text, reason_texts[reason]);
    if (reason == PK_BECAUSE_OPCODE || reason == PK_BECAUSE_OPERANDS) {
        const char *name = zend_get_opcode_name(binding->routine->image->opcodes[pc].opcode);
        smart_str_append_printf(&text, " (%s", name + strlen("ZEND_"));
        if (reason == PK_BECAUSE_OPERANDS && seen->class_name[0] != '\0') {
            smart_str_append_printf(&text, " on %s", seen->class_name);
        } else if (reason == PK_BECAUSE_OPERANDS) {
            append_types(&text, " on ", seen->types[PK_OP1]);
            append_types(&text, seen->types[PK_OP1] & MAY_BE_ANY ? " and " : " on ", seen->types[PK_OP2]);
        }
        smart_str_appendc(&text, ')');
    }
    return smart_str_extract(&text);
}

/* A side exit is followed by a few steps. */
static zend_long cost_of(const pk_slow_site *site)
{
    uint64_t exits = MIN(site->exits, site->count);
    return (zend_long)((site->count - exits) * PK_COST_OF_FALLING_BACK +
                       exits * (PK_COST_OF_A_SIDE_EXIT + 4 * PK_COST_OF_A_WATCHED_STEP));
}

static zval *cost_in(const zval *line)
{
    return zend_hash_str_find(Z_ARR_P(line), ZEND_STRL("cost"));
}

static int compare_lines(Bucket *left, Bucket *right)
{
    int order = ZEND_THREEWAY_COMPARE(Z_LVAL_P(cost_in(&right->val)), Z_LVAL_P(cost_in(&left->val)));
    return order != 0 ? order : ZEND_THREEWAY_COMPARE(left->h, right->h);
}

/* A line gets the count and the reason of its costliest opcode, and the cost of all. */
static void list_slow_lines(const pk_binding *binding, zval *lines)
{
    array_init(lines);
    const pk_routine *routine = binding->routine;
    HashTable largest_costs;
    zend_hash_init(&largest_costs, 0, NULL, NULL, false);
    for (uint32_t pc = 0; routine && pc < routine->op_count; pc++) {
        const pk_slow_site *site = &binding->slow_sites[pc];
        if (site->count == 0) {
            continue;
        }
        uint32_t number = routine->image->opcodes[pc].lineno;
        zval *line = zend_hash_index_lookup(Z_ARR_P(lines), number);
        zval *largest = zend_hash_index_lookup(&largest_costs, number);
        bool is_first = Z_TYPE_P(line) == IS_NULL;
        if (is_first) {
            array_init(line);
        }
        if (is_first || cost_of(site) > Z_LVAL_P(largest)) {
            ZVAL_LONG(largest, cost_of(site));
            add_assoc_long(line, "count", (zend_long)site->count);
            add_assoc_str(line, "reason", describe(binding, pc));
        }
        add_assoc_long(line, "cost", cost_of(site) + (is_first ? 0 : Z_LVAL_P(cost_in(line))));
    }
    zend_hash_destroy(&largest_costs);
    zend_hash_sort(Z_ARR_P(lines), compare_lines, false);
}

static void add_reason(zval *entry, const char *reason)
{
    if (reason) {
        add_assoc_string(entry, "reason", reason);
    } else {
        add_assoc_null(entry, "reason");
    }
}

/* Of several loops on one line, one that is vectorised speaks for all. */
static void list_loops(const pk_routine *routine, zval *lines)
{
    array_init(lines);
    for (int is_vectorised = 0; routine && is_vectorised <= 1; is_vectorised++) {
        for (uint32_t pc = 0; pc < routine->op_count; pc++) {
            const pk_loop_verdict *verdict =
                routine->osr_entries[pc] ? &routine->osr_entries[pc]->verdict : NULL;
            if (verdict && (is_vectorised ? verdict->lanes != 0 : verdict->obstacle != NULL)) {
                zval loop;
                array_init(&loop);
                add_assoc_long(&loop, "lanes", MAX(verdict->lanes, 1));
                add_reason(&loop, verdict->obstacle);
                zend_hash_index_update(Z_ARR_P(lines), routine->image->opcodes[pc].lineno, &loop);
            }
        }
    }
}

/* The report has one entry for a function and its private copies. */
static void credit_originals(void)
{
    pk_binding *copy;
    ZEND_HASH_FOREACH_PTR (&PACKED_G(bindings), copy) {
        for (uint32_t pc = 0; copy->original && pc < copy->routine->op_count; pc++) {
            pk_slow_site *site = &copy->slow_sites[pc];
            pk_slow_site *sum = &copy->original->slow_sites[pc];
            uint8_t reason = site->exits != 0 ? site->reason : copy->routine->profile[pc].last_reason;
            *sum = (pk_slow_site){sum->count + site->count, sum->exits + site->exits,
                                  site->count != 0 ? reason : sum->reason};
            *site = (pk_slow_site){0};
        }
        if (copy->original) {
            copy->original->has_run_machine_code |= copy->has_run_machine_code;
        }
    }
    ZEND_HASH_FOREACH_END();
}

ZEND_METHOD(Packed_Compile, report)
{
    ZEND_PARSE_PARAMETERS_NONE();
    pk_bind_leftovers();
    credit_originals();
    array_init(return_value);
    const pk_binding *binding;
    ZEND_HASH_FOREACH_PTR (&PACKED_G(bindings), binding) {
        if (binding->original) {
            continue;
        }
        const char *reason = pk_binding_failure(binding);
        reason = !reason && binding->routine->is_abandoned ? PK_DOES_NOT_GAIN : reason;
        if (!reason && !binding->has_run_machine_code) {
            reason = pk_is_resting(binding->routine) ? PK_RESTS : PK_IS_COLD;
        }
        zval entry;
        zval value;
        array_init(&entry);
        add_assoc_str(&entry, "function", pk_name_of_binding(binding));
        add_assoc_str(&entry, "file", pk_file_of_binding(binding));
        add_assoc_long(&entry, "line", pk_line_of_binding(binding));
        add_assoc_bool(&entry, "compiled", binding->has_run_machine_code);
        add_reason(&entry, reason);
        list_slow_lines(binding, &value);
        add_assoc_zval(&entry, "slow", &value);
        list_loops(binding->routine, &value);
        add_assoc_zval(&entry, "loops", &value);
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
        if (binding->original) {
            continue;
        }
        zval entry;
        array_init(&entry);
        add_assoc_str(&entry, "ir", zend_string_copy(binding->ir));
        add_assoc_str(&entry, "code", zend_string_copy(binding->machine_code));
        add_assoc_string(&entry, "target", pk_host_target() ? pk_host_target()->name : "");
        add_next_index_zval(return_value, &entry);
    }
    ZEND_HASH_FOREACH_END();
}
