#include "views/tracking.h"

#include "memory/mapped_storage.h"
#include "views/factory.h"

#define MAX_UNFILED 16
/* Views that start within one block of this many bytes share a bucket. */
#define BLOCK_SIZE 64

/* The views of one place with one shape, so that a search passes any number of them in one step. */
typedef struct group {
    pk_view *views; /* NULL if the group is free to be used again */
    struct group *next;
} group;

/* One allocation, with as many buckets as there is room for groups. */
typedef struct pk_view_file {
    size_t capacity;
    size_t group_count;
    group **buckets;
    group groups[];
} pk_view_file;

static group **bucket_of(pk_view_file *file, size_t block)
{
    uint64_t hash = block * UINT64_C(0x9e3779b97f4a7c15);
    return &file->buckets[(hash >> 32) % file->capacity];
}

static bool are_alike(const pk_view *left, const pk_view *right)
{
    return left->span.offset == right->span.offset && left->std.ce == right->std.ce &&
           left->type == right->type && left->span.count == right->span.count &&
           left->is_flexible == right->is_flexible;
}

/* The file must have room for a further group. */
static void file_view(pk_view_file *file, pk_view *view)
{
    pk_untrack(view);
    group **bucket = bucket_of(file, view->span.offset / BLOCK_SIZE);
    group *chosen = NULL;
    for (group *known = *bucket; known; known = known->next) {
        if (!known->views) {
            chosen = known;
        } else if (are_alike(known->views, view)) {
            chosen = known;
            break;
        }
    }
    if (!chosen) {
        chosen = &file->groups[file->group_count++];
        *chosen = (group){.next = *bucket};
        *bucket = chosen;
    }
    pk_link_view(&chosen->views, view);
}

/* Each view has a reference to its storage, so that count bounds their number. */
static void make_room(pk_storage *storage)
{
    pk_view_file *old = storage->filed_views;
    if (old && old->group_count < old->capacity) {
        return;
    }
    size_t capacity = 2 * storage->references;
    pk_view_file *file = safe_emalloc(capacity, sizeof(group) + sizeof(group *), sizeof(pk_view_file));
    *file = (pk_view_file){.capacity = capacity, .buckets = (group **)(file->groups + capacity)};
    memset((void *)file->buckets, 0, capacity * sizeof(group *));
    storage->filed_views = file;
    if (old) {
        for (size_t i = 0; i < old->group_count; i++) {
            while (old->groups[i].views) {
                file_view(file, old->groups[i].views);
            }
        }
        efree(old);
    }
}

static bool is_held(const pk_view *view)
{
    return !view->keeper || GC_REFCOUNT(&view->std) > 1;
}

static void dismiss(pk_view *keeper, pk_view *pooled, pk_search *search)
{
    bool has_holder = is_held(pooled);
    pk_leave_pool(keeper, pooled);
    if (has_holder) {
        GC_DELREF(&pooled->std);
    } else {
        pk_untrack(pooled);
        pooled->next = search->dismissed;
        search->dismissed = pooled;
    }
}

/* A pooled view changes its offset unseen, so a view that is filed stops being one. */
static void file_if_many(pk_storage *storage, pk_search *search)
{
    size_t count = 0;
    for (const pk_view *view = storage->unfiled_views; view && count <= MAX_UNFILED; view = view->next) {
        count++;
    }
    if (count <= MAX_UNFILED) {
        return;
    }
    while (storage->unfiled_views) {
        make_room(storage);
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

static bool is_of_places(const pk_view *view, const pk_places *places)
{
    const pk_span *span = &places->span;
    size_t distance = view->span.offset - span->offset;
    return distance < pk_span_extent(span, places->size) &&
           is_part_of(view, places->type, span->count == 1 ? distance : distance % span->stride);
}

static void add_to_found(pk_view *view, pk_search *search)
{
    pk_untrack(view);
    view->next = search->found;
    search->found = view;
}

static void search_bucket(group *first, const pk_places *places, pk_search *search)
{
    for (group *known = first; known; known = known->next) {
        bool is_wanted = known->views && is_of_places(known->views, places);
        while (is_wanted && known->views) {
            add_to_found(known->views, search);
        }
    }
}

static void search_storage(pk_storage *storage, const pk_places *places, pk_search *search)
{
    file_if_many(storage, search);
    for (pk_view *next = storage->unfiled_views; next;) {
        pk_view *view = next;
        next = view->next;
        if (is_held(view) && is_of_places(view, places)) {
            add_to_found(view, search);
        }
    }
    pk_view_file *file = storage->filed_views;
    if (!file) {
        return;
    }
    size_t first = places->span.offset / BLOCK_SIZE;
    size_t count =
        (places->span.offset + pk_span_extent(&places->span, places->size)) / BLOCK_SIZE - first + 1;
    for (size_t i = 0; i < MIN(count, file->capacity); i++) {
        search_bucket(count < file->capacity ? *bucket_of(file, first + i) : file->buckets[i], places,
                      search);
    }
}

void pk_find_held_views(const pk_places *places, pk_search *search)
{
    pk_storage *storage = places->span.storage;
    search_storage(storage, places, search);
    for (pk_storage *alias = pk_next_alias(storage, NULL); alias; alias = pk_next_alias(storage, alias)) {
        search_storage(alias, places, search);
    }
}

void pk_isolate(pk_view *view, pk_search *search)
{
    if (view->keeper) {
        dismiss(view->keeper, view, search);
    }
    while (!pk_pool_is_empty(&view->pool)) {
        dismiss(view, pk_view_of(view->pool.newer), search);
    }
}

void pk_end_search(pk_search *search)
{
    while (search->dismissed) {
        pk_view *pooled = search->dismissed;
        search->dismissed = pooled->next;
        OBJ_RELEASE(&pooled->std);
    }
}
