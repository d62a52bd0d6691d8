#include "engine/constructor.h"

#include "engine/hooks.h"
#include "engine/types.h"

/* Opcache shares a class between requests, so what each request evaluates lies outside it. */
static bool has_its_defaults(zend_class_entry *class_entry)
{
    const zend_class_mutable_data *own =
        ZEND_MAP_PTR(class_entry->mutable_data) ? ZEND_MAP_PTR_GET_IMM(class_entry->mutable_data) : NULL;
    return ((class_entry->ce_flags | (own ? own->ce_flags : 0)) & ZEND_ACC_CONSTANTS_UPDATED) != 0;
}

bool pk_class_is_ordinary(const zend_class_entry *class_entry)
{
    const uint32_t no_instances = ZEND_ACC_INTERFACE | ZEND_ACC_TRAIT | ZEND_ACC_ENUM |
                                  ZEND_ACC_IMPLICIT_ABSTRACT_CLASS | ZEND_ACC_EXPLICIT_ABSTRACT_CLASS;
    const zend_class_entry *root = class_entry;
    while (root->parent) {
        root = root->parent;
    }
    return root->type == ZEND_USER_CLASS && !class_entry->create_object &&
           !(class_entry->ce_flags & no_instances) && has_its_defaults((zend_class_entry *)class_entry);
}

zend_object *pk_new_ordinary_object(zend_class_entry *class_entry)
{
    zend_object *object = zend_objects_new(class_entry);
    const zval *defaults = CE_DEFAULT_PROPERTIES_TABLE(class_entry);
    for (int i = 0; i < class_entry->default_properties_count; i++) {
        object->properties_table[i] = defaults[i];
        Z_TRY_ADDREF(object->properties_table[i]);
    }
    return object;
}

/* The property that code in `scope` writes under a name, if that is a plain write. */
static const zend_property_info *find_property(const zend_class_entry *class_entry,
                                               const zend_class_entry *scope, zend_string *name)
{
    const zend_property_info *own = zend_hash_find_ptr(&scope->properties_info, name);
    const zend_property_info *info = own && own->ce == scope && (own->flags & ZEND_ACC_PRIVATE)
                                         ? own
                                         : zend_hash_find_ptr(&class_entry->properties_info, name);
    bool is_plain = own && info && !(info->flags & ZEND_ACC_STATIC) && !PK_PROPERTY_HAS_HOOKS(info) &&
                    (info->ce == scope || !(info->flags & (ZEND_ACC_PRIVATE | PK_RESTRICTED_PROPERTY)));
    if (!is_plain) {
        return NULL;
    }
    const zval *initial =
        &CE_DEFAULT_PROPERTIES_TABLE((zend_class_entry *)class_entry)[OBJ_PROP_TO_NUM(info->offset)];
    /* Since PHP 8.6 a readonly property can have a default value, and then no write succeeds. */
    bool is_final = (info->flags & ZEND_ACC_READONLY) && !Z_ISUNDEF_P(initial);
    return is_final || Z_REFCOUNTED_P(initial) ? NULL : info;
}

static uint32_t types_taken(zend_type type)
{
    return ZEND_TYPE_IS_SET(type) ? ZEND_TYPE_PURE_MASK(type) & MAY_BE_ANY : MAY_BE_ANY;
}

static bool note_assignment(const zend_class_entry *class_entry, const zend_op *op,
                            pk_assigned_property *properties)
{
    const zend_op_array *code = &class_entry->constructor->op_array;
    if (op->op1_type != IS_UNUSED || op->op2_type != IS_CONST || op->result_type != IS_UNUSED ||
        op[1].op1_type != IS_CV || EX_VAR_TO_NUM(op[1].op1.var) >= code->num_args) {
        return false;
    }
    uint32_t index = EX_VAR_TO_NUM(op[1].op1.var);
    const zend_property_info *info =
        find_property(class_entry, code->scope, Z_STR_P(RT_CONSTANT(op, op->op2)));
    bool is_first = info && properties[index].offset == 0 && !ZEND_ARG_SEND_MODE(&code->arg_info[index]);
    for (uint32_t i = 0; is_first && i < code->num_args; i++) {
        is_first = properties[i].offset != info->offset;
    }
    if (is_first) {
        properties[index] = (pk_assigned_property){info->offset, types_taken(code->arg_info[index].type) &
                                                                     types_taken(info->type)};
    }
    return is_first;
}

bool pk_find_assigned_properties(const zend_class_entry *class_entry, pk_assigned_property *properties,
                                 uint32_t room)
{
    const zend_function *constructor = class_entry->constructor;
    /* A debugger or a profiler has to see the call. */
    if (!pk_class_is_ordinary(class_entry) || !constructor || constructor->type != ZEND_USER_FUNCTION ||
        constructor->common.num_args > room || (constructor->common.fn_flags & PK_CALL_NEEDS_ENGINE) ||
        zend_execute_ex != execute_ex) {
        return false;
    }
    const zend_op *op = constructor->op_array.opcodes;
    for (uint32_t i = 0; i < constructor->common.num_args; i++, op++) {
        properties[i].offset = 0;
    }
    uint32_t assigned = 0;
    for (; op->opcode == ZEND_ASSIGN_OBJ && note_assignment(class_entry, op, properties); op += 2) {
        assigned++;
    }
    return assigned == constructor->common.num_args && op->opcode == ZEND_RETURN &&
           op->op1_type == IS_CONST && !pk_has_hooked_opcode(constructor->op_array.opcodes, op + 1);
}

bool pk_constructor_takes(zend_object *object, uint32_t index, uint32_t offset, const zend_class_entry *given)
{
    const zend_op_array *code = &object->ce->constructor->op_array;
    const zend_property_info *info = object->ce->properties_info_table[OBJ_PROP_TO_NUM(offset)];
    zend_type type = code->arg_info[index].type;
    return ((types_taken(type) & MAY_BE_OBJECT) || pk_type_names_class(type, code->scope, given)) && info &&
           ((types_taken(info->type) & MAY_BE_OBJECT) || pk_type_names_class(info->type, info->ce, given));
}
