#include "compile/helpers/calls.h"

#include "zend_enum.h"

#include "engine/closure.h"
#include "engine/types.h"

void pk_push_call(zend_execute_data *frame, zend_function *function, uint64_t argument_count, void *receiver,
                  uint64_t flags)
{
    zend_execute_data *call = zend_vm_stack_push_call_frame(ZEND_CALL_NESTED_FUNCTION | (uint32_t)flags,
                                                            function, (uint32_t)argument_count, receiver);
    call->prev_execute_data = frame->call;
    frame->call = call;
}

void pk_push_closure_call(zend_execute_data *frame, zend_object *object, uint64_t argument_count)
{
    pk_closure *closure = (pk_closure *)object;
    pk_push_call(frame, &closure->function, argument_count, pk_receiver_of_closure(closure),
                 ZEND_CALL_CLOSURE | ZEND_CALL_DYNAMIC |
                     (pk_object_of_closure(closure) ? ZEND_CALL_HAS_THIS : 0) |
                     (closure->function.common.fn_flags & ZEND_ACC_FAKE_CLOSURE));
}

/* The engine works out the table and each case at their first use, which can run PHP code. */
zend_object *pk_find_enum_case(zend_class_entry *class_entry, uint64_t payload, uint64_t tag)
{
    zval value = pk_zval_of(payload, tag);
    const zend_class_mutable_data *data =
        ZEND_MAP_PTR(class_entry->mutable_data) ? ZEND_MAP_PTR_GET_IMM(class_entry->mutable_data) : NULL;
    bool is_ready = ((data ? data->ce_flags : 0) | class_entry->ce_flags) & ZEND_ACC_CONSTANTS_UPDATED;
    HashTable *names = is_ready ? CE_BACKED_ENUM_TABLE(class_entry) : NULL;
    if (!names || Z_TYPE(value) != class_entry->enum_backing_type) {
        return NULL;
    }
    const zval *name =
        Z_TYPE(value) == IS_LONG ? zend_hash_index_find(names, payload) : zend_hash_find(names, Z_STR(value));
    const zend_class_constant *found = name ? zend_hash_find_ex_ptr(CE_CONSTANTS_TABLE(class_entry),
                                                                    Z_STR_P(name), ZSTR_H(Z_STR_P(name)) != 0)
                                            : NULL;
    return found && Z_TYPE(found->value) == IS_OBJECT ? Z_OBJ(found->value) : NULL;
}

void pk_make_reference(zval *variable)
{
    ZVAL_NEW_REF(variable, Z_ISUNDEF_P(variable) ? &EG(uninitialized_zval) : variable);
}

uint64_t pk_type_takes(const zend_type *type, const zend_class_entry *scope, const zend_class_entry *given)
{
    return pk_type_names_class(*type, scope, given);
}

uint64_t pk_recipe_takes(zend_object *object, uint64_t index, uint64_t offset, const zend_class_entry *given)
{
    return pk_constructor_takes(object, (uint32_t)index, (uint32_t)offset, given);
}

void pk_assign_defaults(const pk_recipe *recipe, zend_object *object, uint64_t first)
{
    for (uint64_t i = first; i < recipe->count; i++) {
        const zend_op *op = &object->ce->constructor->op_array.opcodes[i];
        zval *value = RT_CONSTANT(op, op->op2);
        Z_TRY_ADDREF_P(value);
        pk_initialise_property(object, recipe->properties[i].offset, value);
    }
}

static bool fits(zend_object *object, const pk_recipe *recipe, uint32_t index, const zval *value)
{
    const pk_assigned_property *property = &recipe->properties[index];
    return (property->types & 1U << Z_TYPE_P(value)) ||
           (Z_TYPE_P(value) == IS_OBJECT &&
            pk_constructor_takes(object, index, property->offset, Z_OBJCE_P(value)));
}

bool pk_follow_recipe(const pk_call_cache *call_cache, zend_execute_data *call)
{
    zend_object *object = Z_OBJ(call->This);
    const pk_recipe *recipe = call_cache->recipe;
    bool is_plain = object->ce == call_cache->class_entry && ZEND_CALL_NUM_ARGS(call) == recipe->count;
    for (uint32_t i = 0; is_plain && i < recipe->count; i++) {
        const zval *property = OBJ_PROP(object, recipe->properties[i].offset);
        const zval *blank = &CE_DEFAULT_PROPERTIES_TABLE(object->ce)[property - object->properties_table];
        is_plain = Z_TYPE_INFO_P(property) == Z_TYPE_INFO_P(blank) &&
                   Z_PROP_FLAG_P(property) == Z_PROP_FLAG_P(blank) &&
                   fits(object, recipe, i, ZEND_CALL_ARG(call, i + 1));
    }
    for (uint32_t i = 0; is_plain && i < recipe->count; i++) {
        pk_initialise_property(object, recipe->properties[i].offset, ZEND_CALL_ARG(call, i + 1));
    }
    return is_plain;
}
