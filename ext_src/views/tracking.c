#include "views/tracking.h"

#include "engine/allocate.h"
#include "engine/globals.h"
#include "memory/mapped_storage.h"
#include "views/factory.h"

#define MAX_UNFILED 16
/* Views that start within one block of this many bytes share a bucket. */
#define BLOCK_SIZE 64

typedef struct pk_view_file {
    size_t bucket_count;
    pk_view *buckets[];
} pk_view_file;

static pk_view **bucket_of(pk_view_file *file, size_t block)
{
    uint64_t hash = block * UINT64_C(0x9e3779b97f4a7c15);
    return &file->buckets[(hash >> 32) % file->bucket_count];
}

static void file_view(pk_view_file *file, pk_view *view)
{
    pk_untrack(view);
    pk_link_view(bucket_of(file, view->span.offset / BLOCK_SIZE), view);
}

/* Each view has a reference to its storage, so that count bounds their number. */
static void grow_file(pk_storage *storage)
{
    pk_view_file *old = storage->filed_views;
    if (old && old->bucket_count >= storage->references) {
        return;
    }
    size_t count = 2 * storage->references;
    pk_view_file *file = pk_allocate(count + 1, sizeof(pk_view *));
    file->bucket_count = count;
    memset(file->buckets, 0, count * sizeof(pk_view *));
    storage->filed_views = file;
    if (old) {
        for (size_t i = 0; i < old->bucket_count; i++) {
            while (old->buckets[i]) {
                file_view(file, old->buckets[i]);
            }
        }
        efree(old);
    }
}

static bool is_held(const pk_view *view)
{
    return !view->keeper || GC_REFCOUNT(&view->std) > 1;
}

static void dismiss(pk_view *keeper, pk_view *spare, pk_search *search)
{
    bool has_holder = is_held(spare);
    pk_give_up_spare(keeper, spare);
    if (has_holder) {
        GC_DELREF(&spare->std);
    } else {
        pk_untrack(spare);
        spare->next = search->dismissed;
        search->dismissed = spare;
    }
}

/* A spare changes its offset unseen, so a view that is filed stops being one. */
static void file_if_many(pk_storage *storage, pk_search *search)
{
    size_t count = 0;
    for (const pk_view *view = storage->unfiled_views; view && count <= MAX_UNFILED; view = view->next) {
        count++;
    }
    if (count <= MAX_UNFILED) {
        return;
    }
    grow_file(storage);
    while (storage->unfiled_views) {
        pk_view *view = storage->unfiled_views;
        file_view(storage->filed_views, view);
        if (view->keeper) {
            dismiss(view->keeper, view, search);
        }
    }
}

bool pk_view_has_shape(const pk_view *view, const pk_ctype *type)
{
    if (view->std.ce == pk_struct_ce) {
        return type->kind == PK_CTYPE_RECORD && pk_ctype_equal(type, view->type);
    }
    return type->kind == PK_CTYPE_ARRAY && (view->is_flexible || view->span.count == type->count) &&
           pk_ctype_equal(type->element, view->type);
}

/* By type, so that another member of a union, or another layout over the same bytes, is another place. */
static bool is_part_of(const pk_view *view, const pk_ctype *type, size_t offset)
{
    if (offset >= type->size && !type->is_open) {
        return false;
    }
    if (offset == 0 && pk_view_has_shape(view, type)) {
        return true;
    }
    if (type->kind == PK_CTYPE_ARRAY) {
        return is_part_of(view, type->element, offset % type->element->size);
    }
    for (size_t i = 0; type->kind == PK_CTYPE_RECORD && i < type->member_count; i++) {
        const pk_member *member = &type->members[i];
        if (offset >= member->offset && is_part_of(view, member->type, offset - member->offset)) {
            return true;
        }
    }
    return false;
}

static void search_list(pk_view *list, const pk_places *places, pk_search *search)
{
    const pk_span *span = &places->span;
    size_t extent = pk_span_extent(span, places->size);
    while (list) {
        pk_view *view = list;
        list = view->next;
        size_t distance = view->span.offset - span->offset;
        if (distance < extent && is_held(view) &&
            is_part_of(view, places->type, span->count == 1 ? distance : distance % span->stride)) {
            pk_untrack(view);
            view->next = search->found;
            search->found = view;
        }
    }
}

static void search_storage(pk_storage *storage, const pk_places *places, pk_search *search)
{
    file_if_many(storage, search);
    search_list(storage->unfiled_views, places, search);
    pk_view_file *file = storage->filed_views;
    if (!file) {
        return;
    }
    size_t first = places->span.offset / BLOCK_SIZE;
    size_t count =
        (places->span.offset + pk_span_extent(&places->span, places->size)) / BLOCK_SIZE - first + 1;
    for (size_t i = 0; i < MIN(count, file->bucket_count); i++) {
        search_list(count < file->bucket_count ? *bucket_of(file, first + i) : file->buckets[i], places,
                    search);
    }
}

void pk_find_held_views(const pk_places *places, pk_search *search)
{
    pk_storage *storage = places->span.storage;
    search_storage(storage, places, search);
    for (pk_storage *other = storage->has_alias ? PACKED_G(mapped_storage) : NULL; other;
         other = other->mapped.next) {
        if (pk_are_aliases(storage, other)) {
            search_storage(other, places, search);
        }
    }
}

void pk_isolate(pk_view *view, pk_search *search)
{
    if (view->keeper) {
        dismiss(view->keeper, view, search);
    }
    while (view->spares[0]) {
        dismiss(view, view->spares[0], search);
    }
}

void pk_end_search(pk_search *search)
{
    while (search->dismissed) {
        pk_view *spare = search->dismissed;
        search->dismissed = spare->next;
        OBJ_RELEASE(&spare->std);
    }
}
