#include "compile/translate/views.h"

#include "views/factory.h"

/* Offsets must fit an instruction. */
#define MAX_TYPE_SIZE ((size_t)1 << 30)

static const pk_ctype *seen_type(const pk_translator *t, const pk_php_value *value, bool wants_record)
{
    const pk_subject *subject = &t->seen->subject;
    bool is_usable = value->form == PK_OBJECT && subject->element && !(t->seen->saw & PK_SAW_OTHER_SUBJECT) &&
                     (subject->built_in == pk_struct_ce) == wants_record &&
                     subject->element->size < MAX_TYPE_SIZE;
    return is_usable ? subject->element : NULL;
}

/* The object, tied to guards that it is of the class and the type that were seen. */
static pk_ref require_seen_view(pk_translator *t, pk_ref object)
{
    const pk_subject *subject = &t->seen->subject;
    object = pk_guarded(
        t,
        pk_emit(t, PK_IR_EQUAL, pk_load_field(t, object, PK_OBJECT_CLASS), PK_ADDRESS(t, subject->built_in)),
        PK_BECAUSE_CLASS, object);
    return pk_guarded(
        t, pk_emit(t, PK_IR_EQUAL, pk_load_field(t, object, PK_VIEW_TYPE), PK_ADDRESS(t, subject->element)),
        PK_BECAUSE_CLASS, object);
}

static pk_php_value whole_view(pk_translator *t, const pk_php_value *object, pk_ref view, pk_ref extent)
{
    pk_ref end = pk_emit(t, PK_IR_ADD, pk_load_field(t, view, PK_VIEW_OFFSET), extent);
    return (pk_php_value){.form = PK_VIRTUAL_VIEW,
                          .is_borrowed = true,
                          .lender = object->lender,
                          .types = MAY_BE_OBJECT,
                          .region = t->seen->saw & PK_SAW_MAPPED ? PK_IR_VOLATILE : PK_IN_STORAGE_BYTES,
                          .payload = view,
                          .offset = pk_number(t, 0),
                          .parent_end = end};
}

/* The first byte of a virtual view's parent, tied to guards that all the parent's bytes are there. */
static pk_address require_bytes(pk_translator *t, const pk_php_value *view, bool for_writing)
{
    pk_ref storage = pk_load_field(t, view->payload, PK_VIEW_STORAGE);
    pk_ref size = pk_load_field(t, storage, for_writing ? PK_STORAGE_WRITABLE_SIZE : PK_STORAGE_SIZE);
    pk_ref start = pk_emit(t, PK_IR_ADD, pk_load_field(t, storage, PK_STORAGE_START),
                           pk_load_field(t, view->payload, PK_VIEW_OFFSET));
    start = pk_guarded(t, pk_emit(t, PK_IR_AT_MOST, view->parent_end, size), PK_BECAUSE_STORAGE, start);
    uint8_t region = pk_region_of_storage(t, storage, view->region == PK_IR_VOLATILE, &start);
    return (pk_address){start, 0, 0, region};
}

static void place_piece(pk_translator *t, pk_php_value view, pk_ref distance, const pk_member *member,
                        bool for_writing, pk_piece *piece)
{
    piece->address = require_bytes(t, &view, for_writing);
    piece->address.index = view.offset = pk_emit(t, PK_IR_ADD, view.offset, distance);
    piece->member = *member;
    piece->view = view;
    piece->view.detail = member->type;
}

pk_ref pk_element_count(pk_translator *t, const pk_php_value *array)
{
    const pk_ctype *type = array->form == PK_VIRTUAL_VIEW ? array->detail : NULL;
    if (type) {
        return type->kind == PK_CTYPE_ARRAY ? pk_number(t, (int64_t)type->count) : 0;
    }
    return seen_type(t, array, false) ? pk_load_field(t, require_seen_view(t, array->payload), PK_VIEW_COUNT)
                                      : 0;
}

bool pk_find_element(pk_translator *t, const pk_php_value *array, pk_ref index, bool for_writing,
                     pk_piece *piece)
{
    pk_ref count = pk_element_count(t, array);
    const pk_ctype *element = count == 0                 ? NULL
                              : array->form == PK_OBJECT ? t->seen->subject.element
                                                         : ((const pk_ctype *)array->detail)->element;
    if (!element || element->is_open) {
        return false;
    }
    pk_php_value view = *array;
    pk_ref stride = pk_number(t, (int64_t)element->size);
    if (array->form == PK_OBJECT) {
        pk_ref object = require_seen_view(t, array->payload);
        pk_ref actual = pk_load_field(t, object, PK_VIEW_STRIDE);
        if (t->seen->saw & PK_SAW_STRIDE) {
            stride = actual;
        } else {
            object = pk_guarded(t, pk_emit(t, PK_IR_EQUAL, actual, stride), PK_BECAUSE_CLASS, object);
        }
        pk_ref last = pk_emit(t, PK_IR_MULTIPLY, pk_emit_with(t, PK_IR_ADD, count, -1), stride);
        view = whole_view(t, array, object, pk_emit_with(t, PK_IR_ADD, last, (int64_t)element->size));
    }
    index = pk_guarded(t, pk_emit(t, PK_IR_BELOW, index, count), PK_BECAUSE_BOUNDS, index);
    place_piece(t, view, pk_emit(t, PK_IR_MULTIPLY, index, stride), &(pk_member){.type = element},
                for_writing, piece);
    return true;
}

bool pk_find_field(pk_translator *t, const pk_php_value *record, const zend_string *name, bool for_writing,
                   pk_piece *piece)
{
    const pk_ctype *type = record->form == PK_VIRTUAL_VIEW ? record->detail : seen_type(t, record, true);
    const pk_member *member = NULL;
    for (size_t i = 0; type && type->kind == PK_CTYPE_RECORD && i < type->member_count; i++) {
        member = zend_string_equals_cstr(name, type->members[i].name, strlen(type->members[i].name))
                     ? &type->members[i]
                     : member;
    }
    if (!member || member->type->is_open) {
        return false;
    }
    pk_php_value view =
        record->form == PK_OBJECT
            ? whole_view(t, record, require_seen_view(t, record->payload), pk_number(t, (int64_t)type->size))
            : *record;
    place_piece(t, view, pk_number(t, (int64_t)member->offset), member, for_writing, piece);
    return true;
}

pk_address pk_find_in_buffer(pk_translator *t, pk_ref buffer, pk_ref offset, size_t width, bool for_writing)
{
    pk_ref count = pk_load_field(t, buffer, PK_VIEW_COUNT);
    pk_php_value view = whole_view(t, &(pk_php_value){0}, buffer, count);
    pk_address address = require_bytes(t, &view, for_writing);
    pk_ref last = pk_emit_with(t, PK_IR_ADD, offset, (int64_t)width - 1);
    address.index = pk_guarded(t, pk_emit(t, PK_IR_BELOW, offset, count), PK_BECAUSE_BOUNDS, offset);
    address.index = pk_guarded(t, pk_emit(t, PK_IR_BELOW, last, count), PK_BECAUSE_BOUNDS, address.index);
    return address;
}

pk_php_value pk_read_piece(pk_translator *t, const pk_piece *piece)
{
    pk_ctype_kind kind = piece->member.type->kind;
    return kind == PK_CTYPE_RECORD || kind == PK_CTYPE_ARRAY
               ? piece->view
               : pk_load_member(t, piece->address, &piece->member);
}

bool pk_append_to_view(pk_translator *t, const pk_php_value *array, const pk_php_value *value)
{
    const pk_ctype *element = seen_type(t, array, false);
    bool is_typed = element && element->kind == PK_CTYPE_SCALAR && t->seen->subject.built_in != pk_buffer_ce;
    pk_ref encoded = is_typed ? pk_encode_scalar(t, element->scalar, value) : 0;
    if (encoded == 0) {
        return false;
    }
    pk_ref view = require_seen_view(t, array->payload);
    pk_ref storage = pk_load_field(t, view, PK_VIEW_STORAGE);
    pk_guard(t, pk_load_field(t, view, PK_VIEW_RESIZABLE), PK_BECAUSE_STORAGE);
    pk_guard(t, pk_emit_with(t, PK_IR_EQUAL, pk_load_field(t, storage, PK_STORAGE_KIND), PK_STORAGE_HEAP),
             PK_BECAUSE_STORAGE);
    pk_guard(t, pk_emit_with(t, PK_IR_EQUAL, pk_load_field(t, storage, PK_STORAGE_WATCHES), 0),
             PK_BECAUSE_STORAGE);
    pk_ref count = pk_load_field(t, view, PK_VIEW_COUNT);
    pk_ref start = pk_emit_with(t, PK_IR_MULTIPLY, count, (int64_t)element->size);
    pk_ref end = pk_emit_with(t, PK_IR_ADD, start, (int64_t)element->size);
    pk_detour full =
        pk_begin_if(t, pk_emit(t, PK_IR_BELOW, pk_load_field(t, storage, PK_STORAGE_CAPACITY), end), true);
    PK_CALL(t, PK_HELPER_GROW_VIEW, view);
    pk_end_if(t, &full);
    pk_store_scalar(t,
                    (pk_address){pk_load_field(t, storage, PK_STORAGE_START), start, 0, PK_IN_STORAGE_BYTES},
                    element->scalar, encoded);
    pk_store_field(t, storage, PK_STORAGE_SIZE, end);
    pk_store_field(t, storage, PK_STORAGE_WRITABLE_SIZE, end);
    pk_store_field(t, view, PK_VIEW_COUNT, pk_emit_with(t, PK_IR_ADD, count, 1));
    return true;
}
