/* The class, and opening a file. */
#include "numpy/npy.h"

#include "engine/handlers.h"
#include "memory/mapped_storage.h"
#include "numpy/load.h"

#include "arginfo/Npy_arginfo.h"

static zend_class_entry *npy_ce;
static zend_object_handlers handlers;

static zend_object *create_object(zend_class_entry *class_entry)
{
    zend_object *object = zend_objects_new(class_entry);
    object_properties_init(object, class_entry);
    object->handlers = &handlers;
    return object;
}

void pk_register_npy(void)
{
    handlers = std_object_handlers;
    handlers.get_constructor = pk_refuse_construction;
    npy_ce = register_class_Packed_Npy();
    npy_ce->create_object = create_object;
}

static void make_result(zend_object *data, const pk_npy_shape *shape, zval *result)
{
    object_init_ex(result, npy_ce);
    zval value;
    ZVAL_OBJ(&value, data);
    zend_update_property(npy_ce, Z_OBJ_P(result), ZEND_STRL("data"), &value);
    zval_ptr_dtor(&value);
    array_init(&value);
    for (size_t i = 0; i < shape->dimensions; i++) {
        add_next_index_long(&value, (zend_long)shape->lengths[i]);
    }
    zend_update_property(npy_ce, Z_OBJ_P(result), ZEND_STRL("shape"), &value);
    zval_ptr_dtor(&value);
}

ZEND_METHOD(Packed_Npy, open)
{
    zend_string *path;
    bool writable = false;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_PATH_STR(path)
        Z_PARAM_OPTIONAL
        Z_PARAM_BOOL(writable)
    ZEND_PARSE_PARAMETERS_END();

    pk_storage *file = pk_storage_map_file(path, writable);
    if (file) {
        const pk_npy_origin origin = {.path = file->mapped.shared->path, .is_writable = writable};
        pk_npy_shape shape;
        zend_object *data = pk_npy_load(&origin, (pk_span){file, 0, file->size, 1}, &shape);
        if (data) {
            make_result(data, &shape, return_value);
        }
        pk_storage_release(file);
    }
}
