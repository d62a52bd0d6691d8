#include "objects/struct_handlers.h"

#include "engine/errors.h"
#include "engine/globals.h"
#include "engine/handlers.h"
#include "engine/number.h"
#include "engine/unsigned_step.h"
#include "engine/unsigned_update.h"
#include "engine/write_fetch.h"
#include "layouts/member.h"
#include "objects/property_table.h"
#include "objects/sequence.h"
#include "objects/view_handlers.h"
#include "views/codec.h"
#include "views/field.h"

/*
 * An instruction's property cache holds a layout's key, then a field of that layout. The key takes the
 * place of a class entry, and must never be ours: the engine would use the second slot as an offset
 * into the object. The field is a number's offset and scalar, or any other member's index and OTHER.
 */
#define SCALAR_BITS 8
#define OTHER ((pk_scalar)PK_SCALAR_COUNT)
/* Since PHP 8.4 the JIT takes a second slot below 16 for a hook's flags and edits it, whatever the first
 * holds. */
#define NUMBER_BIAS 1

PK_INLINE bool is_cached(const pk_view *view, void **cache)
{
    return cache && (uintptr_t)cache[0] == view->layout_key;
}

PK_INLINE pk_scalar cached_scalar(void **cache)
{
    return (pk_scalar)(uintptr_t)cache[1];
}

PK_INLINE size_t cached_number(void **cache)
{
    return ((uintptr_t)cache[1] >> SCALAR_BITS) - NUMBER_BIAS;
}

static bool is_whole_uint64(const pk_member *member)
{
    return member && pk_ctype_is_uint64(member->type) && member->bit_width % 64 == 0;
}

static void remember(const pk_view *view, const pk_member *member, void **cache)
{
    bool is_number = member->type->kind == PK_CTYPE_SCALAR && member->bit_width == 0;
    size_t number = is_number ? member->offset : (size_t)(member - view->type->members);
    cache[0] = (void *)view->layout_key;
    cache[1] = (void *)((number + NUMBER_BIAS) << SCALAR_BITS | (is_number ? member->type->scalar : OTHER));
}

/* Returns NULL for an unknown field, after throwing unless `quiet`. */
static const pk_member *find_member(const pk_view *view, zend_string *name, void **cache, bool quiet)
{
    if (is_cached(view, cache) && cached_scalar(cache) == OTHER) {
        return &view->type->members[cached_number(cache)];
    }
    if (!pk_view_require_initialised(view)) {
        return NULL;
    }
    const pk_member *member =
        quiet ? zend_hash_find_ptr(&view->layout->members, name) : pk_layout_member(view->layout, name);
    if (member && cache) {
        remember(view, member, cache);
    }
    return member;
}

static PK_NOINLINE zval *read_any_field(zend_object *object, zend_string *name, int type, void **cache,
                                        zval *result)
{
    pk_view *view = pk_view_of(object);
    const pk_member *member = find_member(view, name, cache, type == BP_VAR_IS);
    if (!member || !pk_field_read(view, member, result) ||
        (pk_is_write_fetch(type) && !pk_require_write_through(result))) {
        return &EG(uninitialized_zval);
    }
    if (is_whole_uint64(member) && pk_is_arithmetic_update()) {
        pk_make_update_stand_in(result);
    }
    return result;
}

static PK_NOINLINE zval *read_number(zend_object *object, zend_string *name, int type, void **cache,
                                     zval *result)
{
    const pk_view *view = pk_view_of(object);
    if (PK_LIKELY(type == BP_VAR_R) && PK_LIKELY(is_cached(view, cache))) {
        const pk_storage *storage = view->span.storage;
        size_t position = view->span.offset + cached_number(cache);
#define PK_CASE(scalar)                                                    \
    if (PK_UNLIKELY(position + pk_scalar_width(scalar) > storage->size)) { \
        break;                                                             \
    }                                                                      \
    pk_number_load(scalar, storage->bytes + position, result);             \
    return result
        switch (cached_scalar(cache)) {
            PK_SCALAR_CASES
            case OTHER:
                break;
            default:
                ZEND_UNREACHABLE();
        }
#undef PK_CASE
    }
    return read_any_field(object, name, type, cache, result);
}

/*
 * Reads of fields of every type share this handler, so the CPU would mispredict a switch on the type.
 * Integers need none: eight bytes are loaded, and masked to the field's width.
 */
static zval *read_property(zend_object *object, zend_string *name, int type, void **cache, zval *result)
{
    const pk_view *view = pk_view_of(object);
    if (PK_LIKELY(type == BP_VAR_R) && PK_LIKELY(cache) && PK_LIKELY(is_cached(view, cache))) {
        const pk_storage *storage = view->span.storage;
        size_t position = view->span.offset + cached_number(cache);
        pk_scalar scalar = cached_scalar(cache);
        if (PK_LIKELY(pk_scalar_is_integer(scalar)) && PK_LIKELY(position + PK_MAX_WIDTH <= storage->size)) {
            ZVAL_LONG(result, pk_load_int_from_word(scalar, storage->bytes + position));
            return result;
        }
    }
    return read_number(object, name, type, cache, result);
}

static PK_NOINLINE zval *write_any_field(zend_object *object, zend_string *name, zval *value, void **cache)
{
    pk_view *view = pk_view_of(object);
    const pk_member *member = EG(exception) ? NULL : find_member(view, name, cache, false);
    if (member) {
        pk_field_write(view, member, value);
    }
    return EG(exception) ? &EG(uninitialized_zval) : value;
}

static zval *write_property(zend_object *object, zend_string *name, zval *value, void **cache)
{
    const pk_view *view = pk_view_of(object);
    if (PK_LIKELY(is_cached(view, cache))) {
        const pk_storage *storage = view->span.storage;
        size_t position = view->span.offset + cached_number(cache);
#define PK_CASE(scalar)                                                             \
    if (PK_UNLIKELY(position + pk_scalar_width(scalar) > storage->writable_size) || \
        !pk_number_try_store(scalar, storage->bytes + position, value)) {           \
        break;                                                                      \
    }                                                                               \
    return value
        switch (cached_scalar(cache)) {
            PK_SCALAR_CASES
            case OTHER:
                break;
            default:
                ZEND_UNREACHABLE();
        }
#undef PK_CASE
    }
    return write_any_field(object, name, value, cache);
}

/*
 * For `++` or `--` at an edge of a uint64 field: writes the new value, and returns a scratch copy for the
 * engine to step. In every other case it returns NULL, and the engine reads and writes as usual.
 */
static PK_NOINLINE zval *step_uint64(zend_object *object, zend_string *name, void **cache)
{
    const zend_execute_data *frame = EG(current_execute_data);
    uint8_t opcode =
        frame && frame->func && ZEND_USER_CODE(frame->func->type) ? frame->opline->opcode : ZEND_NOP;
    int step = (opcode == ZEND_PRE_INC_OBJ || opcode == ZEND_POST_INC_OBJ) -
               (opcode == ZEND_PRE_DEC_OBJ || opcode == ZEND_POST_DEC_OBJ);
    pk_view *view = pk_view_of(object);
    const pk_member *member = step != 0 && view->type ? find_member(view, name, cache, true) : NULL;
    zval *old_value = &PACKED_G(stepped_field);
    if (!is_whole_uint64(member) ||
        (pk_field_read(view, member, old_value) && !pk_is_unsigned_edge(Z_LVAL_P(old_value), step))) {
        return NULL;
    }
    zval new_value;
    if (!EG(exception) && pk_step_over_edge(Z_LVAL_P(old_value), step, &new_value)) {
        pk_field_write(view, member, &new_value);
    }
    if (EG(exception)) {
        return &EG(error_zval);
    }
    if (opcode == ZEND_PRE_INC_OBJ || opcode == ZEND_PRE_DEC_OBJ) {
        pk_make_edge_stand_in(old_value);
    }
    if (cache) {
        /* The engine looks here for the property's declared type, and another class may have left one. */
        cache[2] = NULL;
    }
    return old_value;
}

/* There is no zval to point at, so `+=` and `++` become a read and a write. */
static zval *get_property_pointer(zend_object *object, zend_string *name, int type, void **cache)
{
    bool is_other_number = is_cached(pk_view_of(object), cache) && cached_scalar(cache) != OTHER &&
                           pk_scalar_type(cached_scalar(cache)) != PK_UINT64;
    if (is_other_number || type != BP_VAR_RW) {
        return NULL;
    }
    if (is_cached(pk_view_of(object), cache) && cached_scalar(cache) != OTHER && pk_is_arithmetic_update()) {
        /* The read that follows must miss its fast paths, to give a stand-in. It fills the cache again. */
        cache[0] = NULL;
        return NULL;
    }
    return step_uint64(object, name, cache);
}

static int has_property(zend_object *object, zend_string *name, int check, void **cache)
{
    if (check == ZEND_PROPERTY_EXISTS) {
        return find_member(pk_view_of(object), name, NULL, true) != NULL;
    }
    zval result;
    zval *value = read_any_field(object, name, BP_VAR_IS, cache, &result);
    bool present = check == ZEND_PROPERTY_NOT_EMPTY ? zend_is_true(value) : Z_TYPE_P(value) != IS_NULL;
    zval_ptr_dtor(value);
    return present;
}

static void refuse_unset(void)
{
    zend_throw_error(NULL, "Cannot unset a field of a Struct");
}

static void unset_property(zend_object *object, zend_string *name, void **cache)
{
    refuse_unset();
}

static void unset_dimension(zend_object *object, zval *offset)
{
    refuse_unset();
}

static zend_string *name_from_offset(const pk_view *view, const zval *offset, bool quiet)
{
    if (offset) {
        ZVAL_DEREF(offset);
        if (Z_TYPE_P(offset) == IS_STRING) {
            return Z_STR_P(offset);
        }
        zend_string *name = Z_TYPE_P(offset) == IS_LONG && view->type
                                ? pk_layout_name_of_key(view->layout, Z_LVAL_P(offset))
                                : NULL;
        if (name) {
            return name;
        }
    }
    if (!quiet && !EG(exception)) {
        zend_type_error("A key of a Struct must be the name of a field, %s given",
                        offset ? zend_zval_type_name(offset) : "none");
    }
    return NULL;
}

static zval *read_dimension(zend_object *object, zval *offset, int type, zval *result)
{
    if (pk_is_write_fetch(type)) {
        zend_string *name =
            pk_view_of(object)->type ? name_from_offset(pk_view_of(object), offset, true) : NULL;
        bool is_uint64 = name && is_whole_uint64(find_member(pk_view_of(object), name, NULL, true));
        return pk_fetch_dimension_for_write(object, offset, is_uint64, result);
    }
    zend_string *name = name_from_offset(pk_view_of(object), offset, type == BP_VAR_IS);
    if (!name || read_any_field(object, name, type, NULL, result) != result) {
        ZVAL_NULL(result);
    }
    return result;
}

static void write_dimension(zend_object *object, zval *offset, zval *value)
{
    zend_string *name = name_from_offset(pk_view_of(object), offset, false);
    if (name) {
        write_any_field(object, name, value, NULL);
    }
}

static int has_dimension(zend_object *object, zval *offset, int check_empty)
{
    zend_string *name = name_from_offset(pk_view_of(object), offset, true);
    return name &&
           has_property(object, name, check_empty ? ZEND_PROPERTY_NOT_EMPTY : ZEND_PROPERTY_ISSET, NULL);
}

static zend_result count_fields(zend_object *object, zend_long *count)
{
    const pk_ctype *record = pk_view_of(object)->type;
    *count = record ? (zend_long)record->member_count : 0;
    return SUCCESS;
}

static HashTable *get_debug_info(zend_object *object, int *is_temporary)
{
    pk_view *view = pk_view_of(object);
    *is_temporary = true;
    if (!view->type || !pk_storage_has(view->span.storage, view->span.offset, view->type->size)) {
        return pk_debug_instead("no bytes");
    }
    if (!pk_is_walkable(view->type, 1, view->span.stride)) {
        return pk_debug_instead("too many values");
    }
    HashTable *fields = zend_new_array(0);
    pk_view_fill_table(view, fields);
    return fields;
}

static HashTable *get_properties_for(zend_object *object, zend_prop_purpose purpose)
{
    if (purpose != ZEND_PROP_PURPOSE_ARRAY_CAST && purpose != ZEND_PROP_PURPOSE_VAR_EXPORT) {
        return zend_std_get_properties_for(object, purpose);
    }
    const pk_view *view = pk_view_of(object);
    const uint8_t *bytes = view->type ? pk_view_readable(view) : NULL;
    zval fields;
    return bytes && pk_decode(view->scope, view->type, bytes, view->span.stride, &fields) ? Z_ARR(fields)
                                                                                          : zend_new_array(0);
}

void pk_struct_init_handlers(zend_object_handlers *handlers)
{
    pk_view_init_handlers(handlers);
    handlers->get_constructor = pk_refuse_construction;
    handlers->read_property = read_property;
    handlers->write_property = write_property;
    handlers->get_property_ptr_ptr = get_property_pointer;
    handlers->has_property = has_property;
    handlers->unset_property = unset_property;
    handlers->read_dimension = read_dimension;
    handlers->write_dimension = write_dimension;
    handlers->has_dimension = has_dimension;
    handlers->unset_dimension = unset_dimension;
    handlers->count_elements = count_fields;
    handlers->get_debug_info = get_debug_info;
    handlers->get_properties_for = get_properties_for;
}
