#include "compile/leftovers.h"

#include "compile/state/binding.h"

#include "zend_closures.h"

#include "compile/bytecode/marks.h"
#include "compile/state/settings.h"
#include "compile/state/rest.h"

static void visit(const zend_function *function)
{
    if (!function || !ZEND_USER_CODE(function->type)) {
        return;
    }
    const zend_op_array *code = &function->op_array;
    /* PHP gives a function its run-time cache for the first call, and a closure when it is made. */
    bool was_used = ZEND_MAP_PTR(code->run_time_cache) && RUN_TIME_CACHE(code);
    if (!was_used) {
        return;
    }
    pk_prologue prologue;
    bool is_marked = code->function_name && pk_is_marked(code);
    pk_routine *routine = is_marked ? pk_known_routine(code, 0) : NULL;
    if (routine && pk_is_resting(routine)) {
        pk_bind_routine(routine);
    } else if (is_marked && !pk_find_prologue(code, &prologue) && !(routine && routine->binding)) {
        const char *obstacle = pk_obstacle_for(code);
        if (obstacle || !pk_is_assigning_constructor(code)) {
            pk_bind_failure(code, obstacle ? obstacle
                                  : code->fn_flags & ZEND_ACC_GENERATOR
                                      ? PK_IS_COLD
                                      : "it is too small to gain, except within a compiled caller");
        }
    }
    for (uint32_t i = 0; i < code->num_dynamic_func_defs; i++) {
        visit((const zend_function *)code->dynamic_func_defs[i]);
    }
}

static void visit_table(HashTable *functions)
{
    const zend_function *function;
    ZEND_HASH_FOREACH_PTR (functions, function) {
        visit(function);
    }
    ZEND_HASH_FOREACH_END();
}

static void visit_class(zend_class_entry *class_entry)
{
    visit_table(&class_entry->function_table);
    const zend_property_info *property;
    ZEND_HASH_FOREACH_PTR (&class_entry->properties_info, property) {
        for (int kind = 0; kind < PK_PROPERTY_HOOK_COUNT; kind++) {
            visit(PK_PROPERTY_HOOK(property, kind));
        }
    }
    ZEND_HASH_FOREACH_END();
}

/* These are the ways to the closures of a file's top-level code, which is in no table. */
static void visit_running_code_and_closures(void)
{
    for (const zend_execute_data *frame = EG(current_execute_data); frame; frame = frame->prev_execute_data) {
        visit(frame->func);
    }
    for (uint32_t handle = 1; handle < EG(objects_store).top; handle++) {
        zend_object *object = EG(objects_store).object_buckets[handle];
        if (IS_OBJ_VALID(object) && object->ce == zend_ce_closure &&
            !(OBJ_FLAGS(object) & IS_OBJ_FREE_CALLED)) {
            visit(zend_get_closure_method_def(object));
        }
    }
}

void pk_bind_leftovers(void)
{
    if (!pk_compiler_is_on()) {
        return;
    }
    visit_table(EG(function_table));
    zend_class_entry *class_entry;
    ZEND_HASH_FOREACH_PTR (EG(class_table), class_entry) {
        if (class_entry->type == ZEND_USER_CLASS) {
            visit_class(class_entry);
        }
    }
    ZEND_HASH_FOREACH_END();
    visit_running_code_and_closures();
}
