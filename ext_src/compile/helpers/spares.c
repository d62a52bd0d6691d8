#include "compile/helpers/spares.h"

#include "compile/helpers/releases.h"
#include "streams/reader.h"
#include "views/factory.h"

/* How deeply nested a window may be and still be kept, which bounds memory and the recursion to free it. */
#define MAX_SPARE_DEPTH 4

/* Puts the object in place of the older of the pair. Returns false if freeing that might run PHP code. */
static bool keep(pk_reader *reader, size_t place, zend_object *object)
{
    if (reader->spares == &pk_no_spares) {
        reader->spares = memcpy(emalloc(sizeof(pk_spares)), &pk_no_spares, sizeof(pk_spares));
    }
    zend_object **pair = &reader->spares->objects[place];
    zend_object *older = pair[0];
    if (!pk_is_dummy_spare(older)) {
        if (!pk_spare_goes_quietly(older)) {
            return false;
        }
        OBJ_RELEASE(older);
    }
    pair[0] = pair[1];
    pair[1] = object;
    GC_ADDREF(object);
    return true;
}

zend_object *pk_new_spare_window(zend_object *reader, size_t place)
{
    pk_reader *parent = pk_reader_of(reader);
    pk_reader *window = pk_reader_new_window(parent);
    GC_ADD_FLAGS(&window->std, GC_NOT_COLLECTABLE);
    if (parent->spare_depth < MAX_SPARE_DEPTH && keep(parent, place, &window->std)) {
        window->spare_depth = parent->spare_depth + 1;
    }
    return &window->std;
}

zend_object *pk_new_spare_struct(zend_object *reader, size_t place, pk_layout *layout)
{
    pk_reader *parent = pk_reader_of(reader);
    zend_object *object = pk_struct_new(layout, pk_storage_retain(parent->storage), 0, layout->type->size);
    keep(parent, place, object);
    return object;
}
