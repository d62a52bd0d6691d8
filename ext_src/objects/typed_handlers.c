#include "objects/typed_handlers.h"

#include "engine/number.h"
#include "engine/unsigned_step.h"
#include "engine/unsigned_update.h"
#include "engine/write_fetch.h"
#include "objects/sequence.h"
#include "views/factory.h"

/* Finds an element that has an int index and ends within the first `limit` bytes of the storage. */
PK_INLINE bool find_element(pk_scalar scalar, const pk_span *span, const zval *offset, size_t limit,
                            uint8_t **at)
{
    if (PK_UNLIKELY(Z_TYPE_P(offset) != IS_LONG) || PK_UNLIKELY((size_t)Z_LVAL_P(offset) >= span->count)) {
        return false;
    }
    size_t position = pk_span_position(span, Z_LVAL_P(offset));
    if (PK_UNLIKELY(position + pk_scalar_width(scalar) > limit)) {
        return false;
    }
    *at = span->storage->bytes + position;
    return true;
}

/* `$a[$i]++` and `$a[$i]--` on integers; see write_fetch.h. */
PK_INLINE zval *step_element(pk_scalar scalar, zend_object *object, zval *offset, int type, zval *result)
{
    const pk_span *span = &pk_view_of(object)->span;
    uint8_t *at;
    if (type == BP_VAR_RW && pk_scalar_kind(scalar) != PK_FLOAT && offset &&
        find_element(scalar, span, offset, span->storage->writable_size, &at)) {
        int step = pk_step_of(pk_fetch_consumer());
        zend_long value = pk_load_int(scalar, at);
        if (step != 0 && value != ZEND_LONG_MAX && value != ZEND_LONG_MIN &&
            pk_int_fits(scalar, value + step) &&
            !(pk_scalar_type(scalar) == PK_UINT64 && pk_is_unsigned_edge(value, step))) {
            pk_store_int(scalar, at, value + step);
            ZVAL_LONG(result, value);
            ZVAL_NEW_REF(result, result);
            return result;
        }
    }
    return pk_sequence_read_dimension(object, offset, type, result);
}

typedef zval *(*read_handler)(zend_object *object, zval *offset, int type, zval *result);

PK_INLINE zval *read_element(pk_scalar scalar, zend_object *object, zval *offset, int type, zval *result,
                             read_handler otherwise)
{
    const pk_span *span = &pk_view_of(object)->span;
    uint8_t *at;
    if (PK_LIKELY(type == BP_VAR_R) && PK_LIKELY(offset) &&
        find_element(scalar, span, offset, span->storage->size, &at)) {
        pk_number_load(scalar, at, result);
        if (pk_scalar_type(scalar) == PK_UINT64 && PK_UNLIKELY(pk_is_arithmetic_update())) {
            pk_make_update_stand_in(result);
        }
        return result;
    }
    return otherwise(object, offset, type, result);
}

PK_INLINE bool try_append(pk_scalar scalar, pk_view *view, const zval *value)
{
    pk_storage *storage = view->span.storage;
    size_t size = storage->size + pk_scalar_width(scalar);
    if (!view->resizable || size > storage->capacity || storage->watches || EG(exception) ||
        !pk_number_try_store(scalar, storage->bytes + storage->size, value)) {
        return false;
    }
    storage->size = size;
    storage->writable_size = size;
    view->span.count++;
    return true;
}

PK_INLINE void write_element(pk_scalar scalar, zend_object *object, zval *offset, zval *value)
{
    pk_view *view = pk_view_of(object);
    uint8_t *at;
    if (PK_LIKELY(offset)) {
        if (find_element(scalar, &view->span, offset, view->span.storage->writable_size, &at) &&
            pk_number_try_store(scalar, at, value)) {
            return;
        }
    } else if (try_append(scalar, view, value)) {
        return;
    }
    pk_sequence_write_dimension(object, offset, value);
}

/* `++` and `--` stay out of line, so that a plain read needs no stack frame. */
#define DEFINE_HANDLERS(suffix, scalar)                                                               \
    static PK_NOINLINE zval *step_##suffix(zend_object *object, zval *offset, int type, zval *result) \
    {                                                                                                 \
        return step_element(scalar, object, offset, type, result);                                    \
    }                                                                                                 \
    static zval *read_##suffix(zend_object *object, zval *offset, int type, zval *result)             \
    {                                                                                                 \
        return read_element(scalar, object, offset, type, result, step_##suffix);                     \
    }                                                                                                 \
    static void write_##suffix(zend_object *object, zval *offset, zval *value)                        \
    {                                                                                                 \
        write_element(scalar, object, offset, value);                                                 \
    }

#define DEFINE_BOTH_ORDERS(name, Name, ID, width, kind)  \
    DEFINE_HANDLERS(name##_le, PK_SCALAR(ID, PK_LITTLE)) \
    DEFINE_HANDLERS(name##_be, PK_SCALAR(ID, PK_BIG))
PK_SCALAR_TYPES(DEFINE_BOTH_ORDERS)

#define HANDLERS_OF_TYPE(name, Name, ID, width, kind) \
    {read_##name##_le, write_##name##_le}, {read_##name##_be, write_##name##_be},

static const struct {
    zend_object_read_dimension_t read;
    zend_object_write_dimension_t write;
} specialised[PK_SCALAR_COUNT] = {PK_SCALAR_TYPES(HANDLERS_OF_TYPE)};

void pk_init_typed_handlers(void)
{
    for (size_t scalar = 0; scalar < PK_COUNT_OF(specialised); scalar++) {
        zend_object_handlers *handlers = &pk_typed_handlers[scalar];
        pk_sequence_init_handlers(handlers);
        handlers->read_dimension = specialised[scalar].read;
        handlers->write_dimension = specialised[scalar].write;
    }
}
