#include "layouts/layout.h"

#include "engine/errors.h"
#include "engine/handlers.h"
#include "engine/stack.h"

#include "arginfo/Layout_arginfo.h"

/* In the order of the stub. */
enum {
    PROPERTY_NAME,
    PROPERTY_SIZE,
    PROPERTY_ALIGNMENT
};

zend_class_entry *pk_layout_ce;
static zend_object_handlers handlers;

static pk_layout_holder *from_object(zend_object *object)
{
    return (pk_layout_holder *)((char *)object - offsetof(pk_layout_holder, std));
}

static zend_object *create_object(zend_class_entry *class_entry)
{
    pk_layout_holder *self = zend_object_alloc(sizeof(pk_layout_holder), class_entry);
    zend_object_std_init(&self->std, class_entry);
    object_properties_init(&self->std, class_entry);
    self->std.handlers = &handlers;
    return &self->std;
}

static void free_object(zend_object *object)
{
    pk_layout *layout = from_object(object)->layout;
    if (layout) {
        if (layout->object == object) {
            layout->object = NULL;
        }
        pk_scope_release(layout->scope);
    }
    zend_object_std_dtor(object);
}

static zval *fresh_property(zend_object *object, int number)
{
    zval *property = OBJ_PROP_NUM(object, number);
    /* Reflection can set a readonly property while unserialize() is still at work. */
    zval_ptr_dtor(property);
    Z_PROP_FLAG_P(property) = 0;
    return property;
}

void pk_layout_attach(zend_object *object, pk_layout *layout)
{
    if (from_object(object)->layout) {
        zend_throw_error(NULL, "This Layout is already initialised");
        return;
    }
    from_object(object)->layout = layout;
    pk_scope_retain(layout->scope);
    if (!layout->object) {
        layout->object = object;
    }
    ZVAL_STRING(fresh_property(object, PROPERTY_NAME), layout->type->name);
    ZVAL_LONG(fresh_property(object, PROPERTY_SIZE), (zend_long)layout->type->size);
    ZVAL_LONG(fresh_property(object, PROPERTY_ALIGNMENT), (zend_long)layout->type->alignment);
}

zend_object *pk_layout_object(pk_layout *layout)
{
    if (layout->object) {
        GC_ADDREF(layout->object);
    } else {
        pk_layout_attach(create_object(pk_layout_ce), layout);
    }
    return layout->object;
}

pk_layout *pk_layout_of(zend_object *object)
{
    pk_layout *layout = from_object(object)->layout;
    if (!layout) {
        zend_throw_error(NULL, "This Layout is not initialised");
    }
    return layout;
}

static zend_object *clone_object(zend_object *object)
{
    zend_object *copy = create_object(object->ce);
    pk_layout *layout = pk_layout_of(object);
    if (layout) {
        pk_layout_attach(copy, layout);
    }
    return copy;
}

static int compare_layouts(zval *left_value, zval *right_value)
{
    ZEND_COMPARE_OBJECTS_FALLBACK(left_value, right_value);
    const pk_layout *left = from_object(Z_OBJ_P(left_value))->layout;
    const pk_layout *right = from_object(Z_OBJ_P(right_value))->layout;
    bool are_equal =
        left && right && pk_require_stack_for(left->type) && pk_ctype_equal(left->type, right->type);
    return are_equal ? 0 : ZEND_UNCOMPARABLE;
}

bool pk_require_array_element(const pk_ctype *record)
{
    if (record->is_open) {
        zend_value_error(
            "%s has a flexible member, so there can be no array of it: view its records one by one",
            pk_record_name(record));
    } else if (record->size == 0) {
        zend_value_error("%s takes no bytes, so there can be no array of it", pk_record_name(record));
    }
    return !record->is_open && record->size != 0;
}

void pk_register_layout(void)
{
    pk_init_handlers(&handlers, (pk_object_kind){.offset = offsetof(pk_layout_holder, std),
                                                 .free = free_object,
                                                 .clone = clone_object,
                                                 .compare = compare_layouts});

    pk_layout_ce = register_class_Packed_Layout();
    pk_layout_ce->create_object = create_object;
}
