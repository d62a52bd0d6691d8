#include "views/object_plan.h"

#include "engine/allocate.h"
#include "engine/constructor.h"
#include "engine/hooks.h"
#include "layouts/member.h"

/* The low bits of an address are all zero, and would crowd the table. */
static zend_ulong key_of(const zend_class_entry *class_entry)
{
    return (uintptr_t)class_entry / sizeof(zend_class_entry);
}

const pk_object_plan *pk_object_plan_find(const pk_layout *layout, const zend_class_entry *class_entry)
{
    return layout->object_plans ? zend_hash_index_find_ptr(layout->object_plans, key_of(class_entry)) : NULL;
}

/* The MAY_BE bits of what a type decodes to. */
static uint32_t decoded_types(const pk_ctype *type)
{
    if (pk_ctype_is_integer(type)) {
        return MAY_BE_LONG;
    }
    if (pk_ctype_is_text(type)) {
        return MAY_BE_STRING;
    }
    if (type->kind == PK_CTYPE_SCALAR) {
        return MAY_BE_DOUBLE;
    }
    return type->kind == PK_CTYPE_BOOL ? MAY_BE_BOOL : MAY_BE_ARRAY;
}

static bool route_to_positions(const pk_layout *layout, const zend_function *constructor,
                               pk_field_route *fields)
{
    const pk_ctype *record = layout->type;
    if (!constructor || constructor->type != ZEND_USER_FUNCTION ||
        constructor->common.num_args < record->member_count) {
        return false;
    }
    /* Both kinds of name are unique, so this reaches every field once. */
    for (uint32_t i = 0; i < record->member_count; i++) {
        const zend_arg_info *parameter = &constructor->op_array.arg_info[i];
        const pk_member *member = zend_hash_find_ptr(&layout->members, parameter->name);
        if (!member || ZEND_ARG_SEND_MODE(parameter)) {
            return false;
        }
        bool is_scalar = member->type->kind == PK_CTYPE_SCALAR && member->bit_width == 0;
        fields[member - record->members] =
            (pk_field_route){member->offset, i, is_scalar ? member->type->scalar : PK_NOT_A_SCALAR};
    }
    return true;
}

/* Turns routes to positions into routes to properties, or leaves them as they are. */
static bool route_to_properties(const pk_ctype *record, const zend_class_entry *class_entry,
                                pk_field_route *fields)
{
    uint32_t count = (uint32_t)record->member_count;
    pk_assigned_property *properties = pk_allocate(count + 1, sizeof(pk_assigned_property));
    /* A plan outlasts an observer's choice of what to follow. */
    bool is_direct = !ZEND_OBSERVER_ENABLED && pk_find_assigned_properties(class_entry, properties, count);
    for (uint32_t i = 0; is_direct && i < count; i++) {
        is_direct = (decoded_types(record->members[i].type) & ~properties[fields[i].target].types) == 0;
    }
    for (uint32_t i = 0; is_direct && i < count; i++) {
        fields[i].target = properties[fields[i].target].offset;
    }
    efree(properties);
    return is_direct;
}

static pk_object_route choose_route(const pk_layout *layout, const zend_class_entry *class_entry,
                                    pk_field_route *fields)
{
    if (!route_to_positions(layout, class_entry->constructor, fields)) {
        return PK_ROUTE_NAMES;
    }
    return route_to_properties(layout->type, class_entry, fields) ? PK_ROUTE_PROPERTIES : PK_ROUTE_POSITIONS;
}

static void free_plan(zval *entry)
{
    efree(Z_PTR_P(entry));
}

const pk_object_plan *pk_object_plan_add(pk_layout *layout, zend_class_entry *class_entry)
{
    const pk_ctype *record = layout->type;
    const zend_function *constructor = class_entry->constructor;
    pk_object_plan *plan =
        pk_allocate(1, sizeof(pk_object_plan) + record->member_count * sizeof(pk_field_route));
    plan->class_entry = class_entry;
    plan->route = choose_route(layout, class_entry, plan->fields);
    plan->only_allocates = pk_class_is_ordinary(class_entry) &&
                           (!constructor || (constructor->common.fn_flags & ZEND_ACC_PUBLIC));
    plan->is_walkable = !record->is_open && pk_is_walkable(record, 1, record->size);
    if (!layout->object_plans) {
        HashTable *plans = emalloc(sizeof(HashTable));
        zend_hash_init(plans, 0, NULL, free_plan, false);
        layout->object_plans = plans;
    }
    return zend_hash_index_add_new_ptr(layout->object_plans, key_of(class_entry), plan);
}
