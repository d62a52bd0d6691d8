#include "classes/struct.h"

#include "ext/json/php_json.h"
#include "zend_interfaces.h"

#include "classes/codec.h"
#include "classes/iterator.h"
#include "classes/struct_handlers.h"

#include "classes/arginfo/Struct_arginfo.h"

zend_class_entry *pk_struct_ce;
static zend_object_handlers handlers;

static zend_object *create_object(zend_class_entry *class_entry)
{
    return &pk_view_create(class_entry, &handlers)->std;
}

zend_object *pk_struct_new(pk_layout *layout, pk_storage *storage, size_t position, size_t room)
{
    pk_view *view = pk_view_create(pk_struct_ce, &handlers);
    view->span = (pk_span){storage, position, 1, room};
    view->type = layout->type;
    view->scope = pk_scope_retain(layout->scope);
    view->layout = layout;
    view->layout_key = layout->key;
    return &view->std;
}

zend_object *pk_struct_lend(pk_view *parent, const pk_ctype *record, size_t position, size_t room)
{
    pk_view **spares = parent->spares;
    for (size_t i = 0; i < PK_COUNT_OF(parent->spares); i++) {
        if (pk_spare_is_free(spares[i]) && spares[i]->type == record) {
            spares[i]->span.stride = room;
            return pk_spare_lend(spares[i], position);
        }
    }
    zend_object *object = pk_struct_new(pk_scope_layout(parent->scope, record),
                                        pk_storage_retain(parent->span.storage), position, room);

    /* A spare that the program kept gives way. It has another holder, so dropping it runs no PHP code. */
    pk_view *older = spares[1];
    if (!older || GC_REFCOUNT(&older->std) > 1) {
        if (older) {
            GC_DELREF(&older->std);
        }
        spares[1] = spares[0];
        spares[0] = pk_view_of(object);
        GC_ADDREF(object);
    }
    return object;
}

void pk_register_struct(void)
{
    pk_struct_init_handlers(&handlers);
    pk_struct_ce =
        register_class_Packed_Struct(zend_ce_aggregate, zend_ce_countable, php_json_serializable_ce);
    pk_struct_ce->create_object = create_object;
    pk_struct_ce->get_iterator = pk_get_field_iterator;
}

ZEND_METHOD(Packed_Struct, toArray)
{
    ZEND_PARSE_PARAMETERS_NONE();
    PK_THIS_VIEW(view);
    const uint8_t *bytes = pk_view_readable(view);
    if (bytes) {
        pk_decode(view->scope, view->type, bytes, view->span.stride, return_value);
    }
}
