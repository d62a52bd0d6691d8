#include "library/handle.h"

#include "engine/handlers.h"

#include "arginfo/Handle_arginfo.h"
#include "engine/allocate.h"

static zend_class_entry *handle_ce;
static zend_object_handlers handlers;

static pk_handle *from_object(zend_object *object)
{
    return (pk_handle *)((char *)object - offsetof(pk_handle, std));
}

static zend_object *create_object(zend_class_entry *class_entry)
{
    pk_handle *handle = zend_object_alloc(sizeof(pk_handle), class_entry);
    handle->target = ZSTR_EMPTY_ALLOC();
    zend_object_std_init(&handle->std, class_entry);
    handle->std.handlers = &handlers;
    return &handle->std;
}

static void free_object(zend_object *object)
{
    zend_string_release(from_object(object)->target);
    zend_object_std_dtor(object);
}

static int compare_handles(zval *left, zval *right)
{
    ZEND_COMPARE_OBJECTS_FALLBACK(left, right);
    return from_object(Z_OBJ_P(left))->address == from_object(Z_OBJ_P(right))->address ? 0
                                                                                       : ZEND_UNCOMPARABLE;
}

static HashTable *get_properties_for(zend_object *object, zend_prop_purpose purpose)
{
    const pk_handle *handle = from_object(object);
    zval dump;
    array_init(&dump);
    add_assoc_str(&dump, "type",
                  zend_strpprintf(0, "%s%s *", handle->is_const ? "const " : "", ZSTR_VAL(handle->target)));
    add_assoc_str(&dump, "address", zend_strpprintf(0, "0x%" PRIx64, (uint64_t)(uintptr_t)handle->address));
    return Z_ARR(dump);
}

void pk_register_handle(void)
{
    pk_init_handlers(&handlers, (pk_object_kind){.offset = offsetof(pk_handle, std),
                                                 .free = free_object,
                                                 .compare = compare_handles});
    handlers.get_properties_for = get_properties_for;

    handle_ce = register_class_Packed_Handle();
    handle_ce->create_object = create_object;
}

const pk_handle *pk_handle_if(const zval *value)
{
    return Z_TYPE_P(value) == IS_OBJECT && Z_OBJCE_P(value) == handle_ce ? from_object(Z_OBJ_P(value)) : NULL;
}

void pk_pointer_to_zval(const pk_passed *target, void *address, zval *result)
{
    if (!address) {
        ZVAL_NULL(result);
    } else if (target->kind == PK_PASSED_CHAR) {
        pk_bytes_to_zval(address, strlen(address), result);
    } else {
        pk_handle *handle = from_object(create_object(handle_ce));
        handle->address = address;
        handle->target = zend_string_init(target->name, strlen(target->name), false);
        handle->is_const = target->is_const;
        ZVAL_OBJ(result, &handle->std);
    }
}
