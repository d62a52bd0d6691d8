#include "views/element.h"

#include "engine/allocate.h"
#include "engine/errors.h"
#include "engine/globals.h"
#include "memory/bus_error.h"
#include "views/destructuring.h"
#include "views/encode.h"
#include "views/factory.h"
#include "views/replacement.h"

#define STACK_SCRATCH_SIZE 256

zend_object *pk_view_of_array(const pk_view *parent, const pk_ctype *array, size_t position)
{
    const pk_ctype *element = array->element;
    pk_span span = {pk_storage_retain(parent->span.storage), position, array->count, element->size};
    pk_view *view;
    if (element->kind == PK_CTYPE_SCALAR) {
        view = pk_typed_array_view(element->scalar, span);
    } else {
        zend_class_entry *class_entry =
            element->kind == PK_CTYPE_RECORD ? pk_struct_array_ce : pk_field_array_ce;
        view = pk_view_of(class_entry->create_object(class_entry));
        pk_view_attach(view, span, element, parent->scope);
    }
    pk_track(view);
    return &view->std;
}

bool pk_element_read(pk_view *parent, const pk_ctype *type, size_t position, zval *result)
{
    const uint8_t *at = pk_storage_readable(parent->span.storage, position, type->size);
    if (!at) {
        return false;
    }
    if (type->kind == PK_CTYPE_RECORD) {
        ZVAL_OBJ(result, pk_struct_within(parent, type, position, type->size));
    } else if (type->kind == PK_CTYPE_ARRAY) {
        ZVAL_OBJ(result, pk_view_of_array(parent, type, position));
    } else {
        return pk_decode(parent->scope, type, at, type->size, result);
    }
    return true;
}

zend_reference *pk_retain_assigned_reference(void)
{
    zend_execute_data *frame = EG(current_execute_data);
    const zend_op *op = frame && frame->func && ZEND_USER_CODE(frame->func->type) ? frame->opline : NULL;
    if (!op || (op->opcode != ZEND_ASSIGN_OBJ && op->opcode != ZEND_ASSIGN_DIM) ||
        op->result_type == IS_UNUSED || op[1].op1_type != IS_CV ||
        !Z_ISREF_P(ZEND_CALL_VAR(frame, op[1].op1.var))) {
        return NULL;
    }
    zend_reference *reference = Z_REF_P(ZEND_CALL_VAR(frame, op[1].op1.var));
    GC_ADDREF(reference);
    return reference;
}

void pk_element_end_request(void)
{
    while (PACKED_G(orphaned_reference)) {
        zval orphan;
        ZVAL_REF(&orphan, PACKED_G(orphaned_reference));
        PACKED_G(orphaned_reference) = NULL;
        zval_ptr_dtor(&orphan);
    }
}

void pk_release_assigned_reference(zend_reference *reference)
{
    if (GC_REFCOUNT(reference) > 1) {
        GC_DELREF(reference);
    } else {
        /* It outlives the instruction, until the next such case or the end of the request. */
        pk_element_end_request();
        PACKED_G(orphaned_reference) = reference;
    }
}

/* Where a value goes. */
typedef struct destination {
    pk_view *view;
    const pk_ctype *type;
    /* From the view's start, since converting the value can run PHP code that moves the view. */
    size_t distance;
    size_t room;
} destination;

typedef void (*committer)(const destination *to, const zval *value, const uint8_t *encoded, size_t size);

/* Encodes aside first: that can fail half-way, and can run PHP code that moves or drops the bytes. */
PK_INLINE void encode_then_commit(const destination *to, zval *value, const pk_place *place, committer commit)
{
    uint8_t on_stack[STACK_SCRATCH_SIZE];
    pk_view *view = to->view;

    GC_ADDREF(&view->std);
    zend_reference *assigned = to->type->kind == PK_CTYPE_SCALAR ? NULL : pk_retain_assigned_reference();
    /* Our own reference, as measuring can run PHP code too. */
    zval held;
    pk_value_to_write(value, &held);
    size_t size;
    if (pk_encoded_size(view->scope, to->type, &held, place, &size) &&
        pk_require_byte_room(to->room, size, place)) {
        uint8_t *scratch = size <= sizeof(on_stack) ? on_stack : pk_allocate(size, 1);
        memset(scratch, 0, size);
        if (pk_encode(view->scope, to->type, scratch, size, &held, place)) {
            commit(to, &held, scratch, size);
        }
        if (scratch != on_stack) {
            efree(scratch);
        }
    }
    zval_ptr_dtor(&held);
    OBJ_RELEASE(&view->std);
    if (assigned) {
        pk_release_assigned_reference(assigned);
    }
}

/* Returns NULL after throwing. */
PK_INLINE uint8_t *find_target(pk_storage *storage, size_t position, size_t size)
{
    uint8_t *target = EG(exception) ? NULL : pk_storage_writable(storage, position, size);
    return target && pk_touch_pages(storage, target, 1, 0, size, true) ? target : NULL;
}

PK_INLINE void copy_in(pk_storage *storage, size_t position, const uint8_t *encoded, size_t size,
                       uint8_t *target)
{
    pk_save_for_later_writes(storage, position, size);
    if (pk_pages_were_there()) {
        memcpy(target, encoded, size);
    }
}

/* For a record or an array, of which the program may hold views. */
static PK_NOINLINE void replace(const destination *to, const zval *value, const uint8_t *encoded, size_t size)
{
    pk_storage *storage = to->view->span.storage;
    size_t position = to->view->span.offset + to->distance;
    uint8_t *target = find_target(storage, position, size);
    if (!target || size == 0 || pk_is_view_of_place(value, storage, position, to->type)) {
        return;
    }
    pk_search search = {0};
    if (pk_detach_views(storage, position, to->type, to->room, &search)) {
        copy_in(storage, position, encoded, size, target);
    }
    pk_end_search(&search);
}

static void overwrite(const destination *to, const zval *value, const uint8_t *encoded, size_t size)
{
    if (to->type->kind == PK_CTYPE_RECORD || to->type->kind == PK_CTYPE_ARRAY) {
        replace(to, value, encoded, size);
        return;
    }
    pk_storage *storage = to->view->span.storage;
    size_t position = to->view->span.offset + to->distance;
    uint8_t *target = find_target(storage, position, size);
    if (target) {
        copy_in(storage, position, encoded, size, target);
    }
}

static void append(const destination *to, const zval *value, const uint8_t *encoded, size_t size)
{
    if (pk_array_set_count(to->view, to->view->span.count + 1)) {
        const pk_storage *storage = to->view->span.storage;
        memcpy(storage->bytes + storage->size - size, encoded, size);
    }
}

void pk_element_write(pk_view *parent, const pk_ctype *type, size_t position, size_t room, zval *value,
                      const pk_place *place)
{
    if (pk_storage_writable(parent->span.storage, position, type->size)) {
        destination to = {parent, type, position - parent->span.offset, room};
        encode_then_commit(&to, value, place, overwrite);
    }
}

void pk_element_append(pk_view *array, zval *value, const pk_place *place)
{
    if (pk_array_require_resizable(array)) {
        encode_then_commit(&(destination){array, array->type, 0, array->type->size}, value, place, append);
    }
}

bool pk_array_require_resizable(const pk_view *array)
{
    if (array->std.ce == pk_buffer_ce || array->std.ce == pk_field_array_ce) {
        zend_throw_error(NULL, "A %s cannot change its length", pk_short_name(array->std.ce));
        return false;
    }
    if (!array->resizable) {
        zend_throw_error(NULL,
                         "This %s is a view, and cannot change its length: clone it to get an array that can",
                         pk_short_name(array->std.ce));
    }
    return array->resizable && pk_storage_readable(array->span.storage, 0, 0);
}

bool pk_array_set_count(pk_view *array, size_t count)
{
    size_t size;
    if (!pk_array_require_resizable(array) || !pk_array_size(count, array->type->size, &size)) {
        return false;
    }
    pk_storage_resize(array->span.storage, size);
    array->span.count = count;
    return true;
}
