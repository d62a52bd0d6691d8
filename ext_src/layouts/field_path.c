#include "layouts/field_path.h"

#include "core/size.h"
#include "engine/errors.h"

typedef struct walk {
    pk_scope *scope;
    const char *path;
    const char *cursor;
    const char *end;
    pk_member *found;
} walk;

static bool throw_malformed(const walk *state)
{
    zend_value_error("Path \"%.300s\" is malformed at offset %zu: write it like \"header.points[2].x\"",
                     state->path, (size_t)(state->cursor - state->path));
    return false;
}

static bool require_kind(const walk *state, pk_ctype_kind kind, const char *parts)
{
    if (state->found->type->kind != kind) {
        char name[128];
        pk_ctype_spell(state->found->type, name, sizeof(name));
        zend_throw_error(NULL, "Path \"%.300s\" leads into the type %s, which has no %s", state->path, name,
                         parts);
    }
    return state->found->type->kind == kind;
}

/* A name may hold separators itself, so the longest one that the record has wins. */
static size_t measure_name(const walk *state)
{
    size_t shortest = strcspn(state->cursor, ".[]");
    size_t rest = (size_t)(state->end - state->cursor);
    if (state->found->type->kind != PK_CTYPE_RECORD) {
        return shortest;
    }
    const HashTable *members = &pk_scope_layout(state->scope, state->found->type)->members;
    for (size_t length = MIN(rest, PK_CTYPE_MAX_NAME); length > shortest; length--) {
        bool ends_a_step = length == rest || state->cursor[length] == '.' || state->cursor[length] == '[';
        if (ends_a_step && zend_hash_str_exists(members, state->cursor, length)) {
            return length;
        }
    }
    return shortest;
}

static bool enter_field(walk *state)
{
    size_t length = measure_name(state);
    if (length == 0) {
        return throw_malformed(state);
    }
    if (!require_kind(state, PK_CTYPE_RECORD, "fields")) {
        return false;
    }
    zend_string *name = zend_string_init(state->cursor, MIN(length, PK_CTYPE_MAX_NAME + 1), false);
    const pk_member *member = pk_layout_member(pk_scope_layout(state->scope, state->found->type), name);
    zend_string_release(name);
    if (!member) {
        return false;
    }
    size_t outer_offset = state->found->offset;
    *state->found = *member;
    state->found->offset += outer_offset;
    state->cursor += length;
    return true;
}

static bool enter_element(walk *state)
{
    size_t digits = strspn(state->cursor, "0123456789");
    if (digits == 0 || state->cursor[digits] != ']') {
        return throw_malformed(state);
    }
    if (!require_kind(state, PK_CTYPE_ARRAY, "elements")) {
        return false;
    }
    const pk_ctype *array = state->found->type;
    size_t index = ZEND_STRTOUL(state->cursor, NULL, 10);
    size_t distance;
    if (array->is_open ? !pk_size_multiply(index, array->element->size, &distance) : index >= array->count) {
        pk_throw(pk_bounds_exception_ce, "Index %.*s in path \"%.300s\" is outside an array of %zu element%s",
                 (int)MIN(digits, MAX_LENGTH_OF_LONG), state->cursor, state->path, array->count,
                 pk_plural(array->count));
        return false;
    }
    state->found->type = array->element;
    state->found->offset += index * array->element->size;
    state->cursor += digits + 1;
    return true;
}

bool pk_resolve_path(const pk_layout *layout, const zend_string *path, pk_member *found)
{
    *found = (pk_member){.type = layout->type};
    walk state = {layout->scope, ZSTR_VAL(path), ZSTR_VAL(path), ZSTR_VAL(path) + ZSTR_LEN(path), found};
    bool entered = enter_field(&state);
    while (entered && state.cursor != state.end) {
        char separator = *state.cursor;
        if (separator != '.' && separator != '[') {
            return throw_malformed(&state);
        }
        state.cursor++;
        entered = separator == '.' ? enter_field(&state) : enter_element(&state);
    }
    return entered;
}
