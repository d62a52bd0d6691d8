#include "views/replacement.h"

#include "core/access.h"
#include "engine/allocate.h"
#include "layouts/member.h"
#include "memory/bus_error.h"
#include "memory/mapped_storage.h"
#include "views/factory.h"

bool pk_is_view_of_place(const zval *value, const pk_storage *storage, size_t position, const pk_ctype *type)
{
    const pk_view *view = Z_TYPE_P(value) == IS_OBJECT ? pk_view_if(Z_OBJ_P(value)) : NULL;
    return view && view->type && view->span.offset == position &&
           (view->span.storage == storage || pk_are_aliases(view->span.storage, storage)) &&
           pk_view_has_shape(view, type) &&
           (type->kind == PK_CTYPE_RECORD ||
            (view->span.count == type->count && pk_span_is_contiguous(&view->span, view->type->size)));
}

static void change_storage(pk_view *view, pk_storage *storage, pk_search *search)
{
    pk_isolate(view, search);
    pk_storage_release(view->span.storage);
    view->span.storage = pk_storage_retain(storage);
}

/* `position` is where the copy came from. */
static void move_to_copy(pk_view *view, pk_storage *copy, size_t position, pk_search *search)
{
    change_storage(view, copy, search);
    view->span.offset -= position;
    if (view->type->is_open) {
        view->span.stride = MAX(view->type->size, MIN(view->span.stride, copy->size - view->span.offset));
    }
    pk_track(view);
}

/* A flexible array may have been read while its count was higher. */
static size_t size_to_keep(const pk_places *place, const pk_view *found)
{
    const pk_storage *storage = place->span.storage;
    size_t end = place->span.offset + place->size;
    for (const pk_view *view = found; view; view = view->next) {
        end = MAX(end, view->span.offset + pk_span_extent(&view->span, view->type->size));
    }
    return MIN(end, MAX(storage->size, place->span.offset)) - place->span.offset;
}

bool pk_detach_views(pk_storage *storage, size_t position, const pk_ctype *type, size_t room,
                     pk_search *search)
{
    pk_places place = {{storage, position, 1, room}, type, type->size};
    if (type->is_open) {
        place.size = pk_occupied_size(type, storage->bytes + position, MIN(room, storage->size - position));
    }
    pk_find_held_views(&place, search);
    if (!search->found) {
        return pk_pages_were_there();
    }
    /* One copy for all, so that a record and a view of its field still see each other's writes. */
    pk_storage *copy = pk_storage_allocate(size_to_keep(&place, search->found));
    memcpy(copy->bytes, storage->bytes + position, copy->size);
    bool is_copied = pk_pages_were_there();
    for (pk_view *view = pk_take_found(search); view; view = pk_take_found(search)) {
        if (is_copied) {
            move_to_copy(view, copy, position, search);
        } else {
            pk_track(view);
        }
    }
    pk_storage_release(copy);
    return is_copied;
}

static void find_in_records(const pk_view *records, size_t first, size_t count, pk_search *search)
{
    const pk_span *span = &records->span;
    pk_places places = {{span->storage, pk_span_position(span, first), count, span->stride},
                        records->type,
                        records->type->size};
    pk_find_held_views(&places, search);
}

static size_t index_of_record(const pk_view *records, const pk_view *part)
{
    return (part->span.offset - records->span.offset) / records->span.stride;
}

void pk_cut_off_dropped_views(const pk_view *records, size_t first, pk_search *search)
{
    find_in_records(records, first, records->span.count - first, search);
    if (!search->found) {
        return;
    }
    pk_storage *nothing = pk_storage_allocate(0);
    nothing->kind = PK_STORAGE_DROPPED;
    for (pk_view *view = pk_take_found(search); view; view = pk_take_found(search)) {
        change_storage(view, nothing, search);
    }
    pk_storage_release(nothing);
}

static void move_within(const pk_view *records, pk_view *part, size_t from, size_t to)
{
    part->span.offset = part->span.offset - from * records->span.stride + to * records->span.stride;
    pk_track(part);
}

void pk_follow_swap(const pk_view *records, size_t first, size_t second)
{
    if (!pk_may_have_views(records->span.storage)) {
        return;
    }
    pk_search search = {0};
    find_in_records(records, first, 1, &search);
    find_in_records(records, second, 1, &search);
    for (pk_view *view = pk_take_found(&search); view; view = pk_take_found(&search)) {
        size_t from = index_of_record(records, view);
        move_within(records, view, from, from == first ? second : first);
    }
    pk_end_search(&search);
}

void pk_follow_order(const pk_view *records, const uint8_t *order)
{
    pk_search search = {0};
    find_in_records(records, 0, records->span.count, &search);
    if (search.found) {
        uint32_t *new_indexes = pk_allocate(records->span.count, sizeof(uint32_t));
        for (size_t i = 0; i < records->span.count; i++) {
            new_indexes[pk_load_bits(sizeof(uint32_t), PK_LITTLE, order + i * sizeof(uint32_t))] =
                (uint32_t)i;
        }
        for (pk_view *view = pk_take_found(&search); view; view = pk_take_found(&search)) {
            size_t from = index_of_record(records, view);
            move_within(records, view, from, new_indexes[from]);
        }
        efree(new_indexes);
    }
    pk_end_search(&search);
}
