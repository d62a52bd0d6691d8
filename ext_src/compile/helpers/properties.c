#include "compile/helpers/properties.h"

const zend_property_info pk_untyped_property = {.type.type_mask = MAY_BE_ANY};

static bool is_visible(const zend_property_info *info, const zend_class_entry *scope)
{
    return info->ce == scope || (info->flags & ZEND_ACC_PUBLIC) ||
           ((info->flags & ZEND_ACC_PROTECTED) && scope &&
            (instanceof_function(info->ce, scope) || instanceof_function(scope, info->ce)));
}

const zend_property_info *pk_describe_property(const zend_object *object, zend_string *name,
                                               const zend_class_entry *scope, uint64_t offset)
{
    const zend_property_info *info = zend_hash_find_ptr(&object->ce->properties_info, name);
    /* One that has "changed" hides a private one of a parent, which may be the one that is meant. */
    if (!info || info->offset != offset || (info->flags & (ZEND_ACC_STATIC | ZEND_ACC_CHANGED)) ||
        PK_PROPERTY_HAS_HOOKS(info) || object->handlers != &std_object_handlers || !is_visible(info, scope)) {
        return NULL;
    }
    return ZEND_TYPE_IS_SET(info->type) ? info : &pk_untyped_property;
}
