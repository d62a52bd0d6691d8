/* Making a Reader, and getting bytes into it. */
#include "streams/reader.h"

#include "engine/endian.h"
#include "engine/errors.h"
#include "engine/handlers.h"
#include "views/bytes.h"

#include "arginfo/Reader_arginfo.h"

zend_class_entry *pk_reader_ce;
static zend_object_handlers handlers;

static zend_object *create_object(zend_class_entry *class_entry)
{
    pk_reader *reader = zend_object_alloc(sizeof(pk_reader), class_entry);
    reader->storage = &pk_no_storage;
    reader->pools = pk_empty_pools;
    zend_object_std_init(&reader->std, class_entry);
    reader->std.handlers = &handlers;
    return &reader->std;
}

static void free_object(zend_object *object)
{
    pk_reader *reader = pk_reader_of(object);
    zend_object_std_dtor(object);
    pk_reader_pools_free(reader->pools);
    pk_storage_release(reader->storage);
    if (reader->searches) {
        zend_hash_destroy(reader->searches);
        FREE_HASHTABLE(reader->searches);
    }
    pk_source_close(&reader->source);
}

/* Takes over one reference to the storage. */
static void cover(pk_reader *reader, pk_storage *storage, size_t start, size_t length)
{
    pk_storage_release(reader->storage);
    reader->storage = storage;
    reader->start = start;
    reader->end = start + length;
    pk_reader_move(reader, start, reader->bit_offset);
}

static pk_reader *new_reader(pk_reader_kind kind, pk_endian endian)
{
    pk_reader *reader = pk_reader_of(create_object(pk_reader_ce));
    reader->kind = kind;
    reader->endian = endian;
    return reader;
}

static zend_object *clone_object(zend_object *object)
{
    const pk_reader *original = pk_reader_of(object);
    if (original->kind == PK_READER_STREAM || original->kind == PK_READER_FRESH) {
        zend_throw_error(NULL, "Cannot clone a Reader of a stream: both would take bytes from it");
        return create_object(pk_reader_ce);
    }
    pk_reader *copy = new_reader(original->kind, original->endian);
    cover(copy, pk_storage_retain(original->storage), original->start, original->end - original->start);
    copy->start_position = original->start_position;
    copy->origin = original->origin;
    pk_reader_move(copy, original->cursor, original->bit_offset);
    return &copy->std;
}

static HashTable *get_debug_info(zend_object *object, int *is_temporary)
{
    zval dump;
    array_init(&dump);
    add_assoc_long(&dump, "position", (zend_long)pk_reader_position(pk_reader_of(object)));
    add_assoc_long(&dump, "buffered", (zend_long)pk_reader_at_hand(pk_reader_of(object)));
    *is_temporary = true;
    return Z_ARR(dump);
}

void pk_register_reader(void)
{
    pk_init_handlers(&handlers, (pk_object_kind){.offset = offsetof(pk_reader, std),
                                                 .free = free_object,
                                                 .clone = clone_object,
                                                 .allows_new = true});
    handlers.get_debug_info = get_debug_info;
    pk_start_reader_pools();

    pk_reader_ce = register_class_Packed_Reader();
    pk_reader_ce->create_object = create_object;
}

pk_reader *pk_reader_new_window(const pk_reader *reader)
{
    pk_reader *window = new_reader(PK_READER_WINDOW, reader->endian);
    window->storage = pk_storage_retain(reader->storage);
    return window;
}

pk_reader *pk_reader_take_window(pk_reader *reader, size_t length)
{
    pk_reader *window = pk_reader_new_window(reader);
    window->cursor = window->start = reader->cursor;
    window->origin = reader->origin + pk_reader_position(reader);
    window->fast_end = window->end = reader->cursor += length;
    return window;
}

const char *pk_reader_spell_position(const pk_reader *reader, char text[PK_POSITION_TEXT_SIZE])
{
    size_t position = pk_reader_position(reader);
    if (reader->kind == PK_READER_WINDOW) {
        snprintf(text, PK_POSITION_TEXT_SIZE, "position %zu (%zu in the whole input)", position,
                 reader->origin + position);
    } else {
        snprintf(text, PK_POSITION_TEXT_SIZE, "position %zu", position);
    }
    return text;
}

void pk_reader_locate_error(const pk_reader *reader)
{
    char position[PK_POSITION_TEXT_SIZE];
    pk_extend_data_error(", at %s", pk_reader_spell_position(reader, position));
}

bool pk_reader_require_idle(const pk_reader *reader)
{
    if (reader->is_busy) {
        zend_throw_error(NULL, "This Reader is in the middle of reading its stream");
    }
    return !reader->is_busy;
}

bool pk_reader_require_aligned(const pk_reader *reader)
{
    if (reader->bit_offset != 0) {
        zend_throw_error(NULL, "This Reader stands %d bits into a byte: call align() to end the run of bits",
                         reader->bit_offset);
        return false;
    }
    return pk_reader_require_idle(reader);
}

bool pk_reader_append(pk_reader *reader, zend_string *bytes)
{
    size_t unread = pk_reader_at_hand(reader);
    size_t position = pk_reader_position(reader);
    pk_storage *storage = reader->storage;
    const uint8_t *unread_bytes = pk_storage_readable(storage, reader->cursor, unread);
    if (!unread_bytes) {
        return false;
    }
    if (unread == 0) {
        cover(reader, pk_storage_borrow(bytes), 0, ZSTR_LEN(bytes));
    } else if (storage->kind == PK_STORAGE_INPUT && reader->end == storage->size && reader->cursor < unread) {
        /* Unread bytes are moved only once as many were consumed, which keeps the total time linear. */
        pk_storage_resize(storage, reader->end + ZSTR_LEN(bytes));
        memcpy(storage->bytes + reader->end, ZSTR_VAL(bytes), ZSTR_LEN(bytes));
        cover(reader, pk_storage_retain(storage), reader->cursor, unread + ZSTR_LEN(bytes));
    } else {
        /* New storage, since views of the old may have been handed out. */
        storage = pk_storage_allocate_input(unread + ZSTR_LEN(bytes));
        memcpy(storage->bytes, unread_bytes, unread);
        if (!pk_pages_were_there()) {
            pk_storage_release(storage);
            return false;
        }
        memcpy(storage->bytes + unread, ZSTR_VAL(bytes), ZSTR_LEN(bytes));
        cover(reader, storage, 0, storage->size);
    }
    reader->start_position = position;
    return true;
}

pk_source_status pk_reader_fill(pk_reader *reader, size_t length)
{
    while (pk_reader_at_hand(reader) < length) {
        if (reader->kind != PK_READER_STREAM) {
            return PK_SOURCE_ENDED;
        }
        reader->is_busy = true;
        reader->fast_end = 0;
        zend_string *bytes;
        pk_source_status status = pk_source_read(&reader->source, length - pk_reader_at_hand(reader), &bytes);
        reader->is_busy = false;
        pk_reader_move(reader, reader->cursor, reader->bit_offset);
        if (status != PK_SOURCE_READY) {
            return status;
        }
        pk_reader_append(reader, bytes);
        zend_string_release(bytes);
        if (EG(exception)) {
            return PK_SOURCE_FAILED;
        }
    }
    return PK_SOURCE_READY;
}

void pk_reader_throw_shortage(const pk_reader *reader, pk_source_status status, size_t length)
{
    size_t missing = length - pk_reader_at_hand(reader);
    if (status == PK_SOURCE_WOULD_BLOCK) {
        pk_throw(pk_io_exception_ce, "The stream has not ended, but has no more bytes at the moment");
    } else if (status == PK_SOURCE_ENDED) {
        char position[PK_POSITION_TEXT_SIZE];
        pk_throw_end_of_data(missing, pk_reader_takes_more(reader),
                             "Cannot read %zu byte%s at %s: the data ends %zu byte%s too soon", length,
                             pk_plural(length), pk_reader_spell_position(reader, position), missing,
                             pk_plural(missing));
    }
}

const uint8_t *pk_reader_peek_unaligned(pk_reader *reader, size_t length)
{
    pk_source_status status =
        pk_reader_require_idle(reader) ? pk_reader_fill(reader, length) : PK_SOURCE_FAILED;
    if (status != PK_SOURCE_READY) {
        pk_reader_throw_shortage(reader, status, length);
        return NULL;
    }
    return pk_storage_readable(reader->storage, reader->cursor, length);
}

const uint8_t *pk_reader_peek(pk_reader *reader, size_t length)
{
    if (length != 0 && pk_reader_is_ready(reader, length)) {
        return reader->storage->bytes + reader->cursor;
    }
    return pk_reader_require_aligned(reader) ? pk_reader_peek_unaligned(reader, length) : NULL;
}

ZEND_METHOD(Packed_Reader, __construct)
{
    pk_bytes bytes = {.string = ZSTR_EMPTY_ALLOC()};
    zend_object *endian = NULL;
    ZEND_PARSE_PARAMETERS_START(0, 2)
        Z_PARAM_OPTIONAL
        PK_PARAM_BYTES(bytes)
        PK_PARAM_ENDIAN(endian)
    ZEND_PARSE_PARAMETERS_END();

    pk_reader *reader = pk_reader_of(Z_OBJ_P(ZEND_THIS));
    pk_span span;
    if (reader->kind != PK_READER_FRESH) {
        zend_throw_error(NULL, "This Reader is already initialised");
    } else if (pk_bytes_span(&bytes, 0, NULL, pk_ctype_of_scalar(PK_SCALAR(PK_UINT8, PK_LITTLE)), 1, &span)) {
        reader->kind = PK_READER_FED;
        reader->endian = pk_endian_of(endian);
        cover(reader, span.storage, span.offset, span.count);
    }
}

ZEND_METHOD(Packed_Reader, fromStream)
{
    zval *stream;
    zend_object *endian = NULL;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_RESOURCE(stream)
        Z_PARAM_OPTIONAL
        PK_PARAM_ENDIAN(endian)
    ZEND_PARSE_PARAMETERS_END();

    pk_source source;
    if (pk_source_open(&source, stream)) {
        pk_reader *reader = new_reader(PK_READER_STREAM, pk_endian_of(endian));
        reader->source = source;
        cover(reader, pk_storage_borrow(ZSTR_EMPTY_ALLOC()), 0, 0);
        RETURN_OBJ(&reader->std);
    }
}

ZEND_METHOD(Packed_Reader, feed)
{
    zend_string *bytes;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_STR(bytes)
    ZEND_PARSE_PARAMETERS_END();

    pk_reader *reader = pk_reader_of(Z_OBJ_P(ZEND_THIS));
    if (reader->kind == PK_READER_FED) {
        pk_reader_append(reader, bytes);
    } else {
        zend_throw_error(NULL, "Cannot feed a Reader of %s",
                         reader->kind == PK_READER_STREAM ? "a stream" : "a window or a frame");
    }
}

ZEND_METHOD(Packed_Reader, setEndian)
{
    zend_object *endian;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        PK_PARAM_ENDIAN(endian)
    ZEND_PARSE_PARAMETERS_END();

    pk_reader *reader = pk_reader_of(Z_OBJ_P(ZEND_THIS));
    if (pk_endian_of(endian) != reader->endian && pk_reader_require_aligned(reader)) {
        reader->endian = pk_endian_of(endian);
    }
}
