#include "views/construction.h"

#include "engine/allocate.h"
#include "engine/constructor.h"
#include "engine/number.h"
#include "layouts/member.h"
#include "memory/bus_error.h"
#include "views/codec.h"

/*
 * The engine takes the scope, strict_types and the place named in an error from the current frame. With our
 * method's frame out of sight, they are the caller's, as for `new`.
 */
typedef struct hidden_frame {
    zend_execute_data *frame;
    zend_execute_data *user_caller; /* NULL unless the caller is PHP code */
    const zend_op *caller_opline;
} hidden_frame;

static hidden_frame hide_frame(void)
{
    hidden_frame hidden = {.frame = EG(current_execute_data)};
    zend_execute_data *caller = hidden.frame->prev_execute_data;
    if (caller && caller->func) {
        EG(current_execute_data) = caller;
        if (ZEND_USER_CODE(caller->func->type)) {
            hidden.user_caller = caller;
            hidden.caller_opline = caller->opline;
        }
    }
    return hidden;
}

static void show_frame(const hidden_frame *hidden)
{
    EG(current_execute_data) = hidden->frame;
    /* An exception has sent the caller to its handler too early: the engine does that when we return. */
    if (hidden->user_caller) {
        hidden->user_caller->opline = hidden->caller_opline;
    }
}

/* As the NEW opcode. */
static PK_NOINLINE bool instantiate(pk_construction *construction, zend_class_entry *class_entry)
{
    hidden_frame hidden = hide_frame();
    zval object;
    bool is_made = object_init_ex(&object, class_entry) == SUCCESS;
    if (is_made) {
        construction->object = Z_OBJ(object);
        construction->constructor = Z_OBJ_HT(object)->get_constructor(Z_OBJ(object));
        if (EG(exception)) {
            is_made = false;
            OBJ_RELEASE(construction->object);
        }
    }
    show_frame(&hidden);
    return is_made;
}

static PK_NOINLINE bool begin_first(pk_construction *construction, pk_layout *layout,
                                    zend_class_entry *class_entry)
{
    if (!instantiate(construction, class_entry)) {
        return false;
    }
    /* An autoloader may have made the plan meanwhile. */
    const pk_object_plan *plan = pk_object_plan_find(layout, class_entry);
    construction->plan = plan ? plan : pk_object_plan_add(layout, class_entry);
    return true;
}

bool pk_construction_begin(pk_construction *construction, pk_layout *layout, zend_string *class_name)
{
    *construction = (pk_construction){.layout = layout};
    const pk_object_plan *plan = layout->last_object_plan;
    if (!plan || plan->class_entry->name != class_name) {
        zend_class_entry *class_entry =
            zend_fetch_class(class_name, ZEND_FETCH_CLASS_DEFAULT | ZEND_FETCH_CLASS_EXCEPTION);
        if (!class_entry) {
            return false;
        }
        plan = layout->last_object_plan = pk_object_plan_find(layout, class_entry);
        if (!plan) {
            return begin_first(construction, layout, class_entry);
        }
    }
    construction->plan = plan;
    if (!plan->only_allocates) {
        return instantiate(construction, plan->class_entry);
    }
    construction->object = pk_new_ordinary_object(plan->class_entry);
    construction->constructor = plan->class_entry->constructor;
    return true;
}

PK_INLINE bool decode_field(const pk_layout *layout, const pk_field_route *field, size_t index,
                            const uint8_t *at, size_t room, zval *value)
{
#define PK_CASE(scalar)                                \
    pk_number_load(scalar, at + field->offset, value); \
    return true
    switch (field->scalar) {
        PK_SCALAR_CASES
        default:
            pk_check_memory();
            return pk_decode_member(layout->scope, layout->type, &layout->type->members[index], at, room,
                                    value);
    }
#undef PK_CASE
}

static bool decode_to_properties(const pk_construction *construction, const uint8_t *at, size_t room)
{
    const pk_layout *layout = construction->layout;
    const pk_field_route *fields = construction->plan->fields;
    zend_object *object = construction->object;
    size_t count = layout->type->member_count;
    for (size_t i = 0; i < count; i++) {
        zval value;
        if (!decode_field(layout, &fields[i], i, at, room, &value)) {
            return false;
        }
        pk_initialise_property(object, fields[i].target, &value);
    }
    return true;
}

static PK_NOINLINE bool decode_to_positions(pk_construction *construction, const uint8_t *at, size_t room)
{
    const pk_layout *layout = construction->layout;
    const pk_field_route *fields = construction->plan->fields;
    size_t count = layout->type->member_count;
    zval *arguments = construction->by_position = pk_allocate(count + 1, sizeof(zval));
    for (size_t i = 0; i < count; i++) {
        ZVAL_NULL(&arguments[i]);
    }
    for (size_t i = 0; i < count; i++) {
        if (!decode_field(layout, &fields[i], i, at, room, &arguments[fields[i].target])) {
            return false;
        }
    }
    return true;
}

static bool has_reference_parameter(const zend_function *function)
{
    uint32_t count = function->common.num_args + ((function->common.fn_flags & ZEND_ACC_VARIADIC) != 0);
    for (uint32_t number = 1; number <= count; number++) {
        if (ARG_SHOULD_BE_SENT_BY_REF(function, number)) {
            return true;
        }
    }
    return false;
}

static PK_NOINLINE bool decode_to_names(pk_construction *construction, const uint8_t *at, size_t room)
{
    zval arguments;
    if (!pk_decode(construction->layout->scope, construction->layout->type, at, room, &arguments)) {
        return false;
    }
    construction->by_name = Z_ARR(arguments);
    /* Unpacking makes references as needed, where a call from C would warn. It ignores those not needed. */
    if (construction->constructor && has_reference_parameter(construction->constructor)) {
        zval *value;
        ZEND_HASH_FOREACH_VAL (construction->by_name, value) {
            pk_check_memory();
            ZVAL_MAKE_REF(value);
        }
        ZEND_HASH_FOREACH_END();
    }
    return true;
}

bool pk_construction_decode(pk_construction *construction, const uint8_t *at, size_t room)
{
    const pk_object_plan *plan = construction->plan;
    if (!plan->is_walkable && !pk_require_walkable(construction->layout->type, 1, room)) {
        return false;
    }
    bool is_decoded;
    switch (plan->route) {
        case PK_ROUTE_PROPERTIES:
            is_decoded = decode_to_properties(construction, at, room);
            break;
        case PK_ROUTE_POSITIONS:
            is_decoded = decode_to_positions(construction, at, room);
            break;
        default:
            is_decoded = decode_to_names(construction, at, room);
    }
    return is_decoded && pk_pages_were_there();
}

static void release_arguments(pk_construction *construction)
{
    if (construction->by_position) {
        for (size_t i = 0; i < construction->layout->type->member_count; i++) {
            zval_ptr_dtor(&construction->by_position[i]);
        }
        efree(construction->by_position);
    } else if (construction->by_name) {
        zend_array_release(construction->by_name);
    }
}

/* Without a constructor, PHP ignores the arguments that have int keys. */
static void refuse_named_arguments(HashTable *arguments)
{
    const zend_string *name;
    ZEND_HASH_FOREACH_STR_KEY(arguments, name)
    {
        if (name) {
            zend_throw_error(NULL, "Unknown named parameter $%s", ZSTR_VAL(name));
            return;
        }
    }
    ZEND_HASH_FOREACH_END();
}

static PK_NOINLINE void call_constructor(const pk_construction *construction)
{
    const pk_ctype *record = construction->layout->type;
    zend_object *object = construction->object;
    hidden_frame hidden = hide_frame();
    if (construction->constructor) {
        zend_call_known_function(construction->constructor, object, object->ce, NULL,
                                 construction->by_position ? (uint32_t)record->member_count : 0,
                                 construction->by_position, construction->by_name);
    } else {
        refuse_named_arguments(construction->by_name);
    }
    show_frame(&hidden);
}

void pk_construction_finish(pk_construction *construction, zval *result)
{
    if (construction->plan->route != PK_ROUTE_PROPERTIES) {
        call_constructor(construction);
        if (EG(exception)) {
            pk_construction_abandon(construction);
            return;
        }
        release_arguments(construction);
    }
    ZVAL_OBJ(result, construction->object);
}

void pk_construction_abandon(pk_construction *construction)
{
    release_arguments(construction);
    zend_object_store_ctor_failed(construction->object);
    OBJ_RELEASE(construction->object);
}
