/* Making a Writer, moving it, and taking its bytes. */
#include "streams/writer.h"

#include "zend_interfaces.h"

#include "core/size.h"
#include "engine/arguments.h"
#include "engine/errors.h"
#include "engine/handlers.h"

#include "arginfo/Writer_arginfo.h"
#include "engine/allocate.h"

#define FIRST_CAPACITY 128

zend_class_entry *pk_writer_ce;
static zend_object_handlers handlers;

static zend_object *create_object(zend_class_entry *class_entry)
{
    pk_writer *writer = zend_object_alloc(sizeof(pk_writer), class_entry);
    writer->bytes = emalloc(FIRST_CAPACITY);
    writer->capacity = FIRST_CAPACITY;
    writer->fast_capacity = FIRST_CAPACITY;
    zend_object_std_init(&writer->std, class_entry);
    writer->std.handlers = &handlers;
    return &writer->std;
}

static void free_object(zend_object *object)
{
    zend_object_std_dtor(object);
    efree(pk_writer_of(object)->bytes);
}

static bool make_room(pk_writer *writer, size_t length)
{
    size_t end;
    if (!pk_size_add(writer->cursor, length, &end)) {
        zend_value_error("Cannot write %zu more bytes: the limit is %zu", length, PK_MAX_SIZE);
        return false;
    }
    if (end > writer->capacity) {
        size_t capacity = MAX(end, 2 * writer->capacity);
        writer->bytes = pk_reallocate(writer->bytes, capacity, pk_writer_size(writer));
        writer->capacity = capacity;
        pk_writer_move(writer, writer->cursor, writer->bit_offset);
    }
    return true;
}

static bool require_aligned(const pk_writer *writer)
{
    if (writer->bit_offset != 0) {
        zend_throw_error(NULL, "This Writer stands %d bits into a byte: call align() to end the run of bits",
                         writer->bit_offset);
    }
    return writer->bit_offset == 0;
}

uint8_t *pk_writer_reserve(pk_writer *writer, size_t length)
{
    return require_aligned(writer) && make_room(writer, length) ? writer->bytes + writer->cursor : NULL;
}

uint8_t *pk_writer_reserve_zeros(pk_writer *writer, size_t length)
{
    if (!make_room(writer, length)) {
        return NULL;
    }
    size_t size = pk_writer_size(writer);
    if (writer->cursor + length > size) {
        memset(writer->bytes + size, 0, writer->cursor + length - size);
    }
    return writer->bytes + writer->cursor;
}

static zend_object *clone_object(zend_object *object)
{
    const pk_writer *original = pk_writer_of(object);
    pk_writer *copy = pk_writer_of(create_object(object->ce));
    make_room(copy, pk_writer_size(original));
    memcpy(copy->bytes, original->bytes, pk_writer_size(original));
    copy->earlier_size = pk_writer_size(original);
    copy->endian = original->endian;
    copy->is_constructed = true;
    pk_writer_move(copy, original->cursor, original->bit_offset);
    return &copy->std;
}

static HashTable *get_debug_info(zend_object *object, int *is_temporary)
{
    zval dump;
    array_init(&dump);
    add_assoc_long(&dump, "position", (zend_long)pk_writer_of(object)->cursor);
    add_assoc_long(&dump, "count", (zend_long)pk_writer_size(pk_writer_of(object)));
    *is_temporary = true;
    return Z_ARR(dump);
}

void pk_register_writer(void)
{
    pk_init_handlers(&handlers, (pk_object_kind){.offset = offsetof(pk_writer, std),
                                                 .free = free_object,
                                                 .clone = clone_object,
                                                 .allows_new = true});
    handlers.get_debug_info = get_debug_info;
    pk_writer_ce = register_class_Packed_Writer(zend_ce_countable);
    pk_writer_ce->create_object = create_object;
}

ZEND_METHOD(Packed_Writer, __construct)
{
    zend_object *endian = NULL;
    ZEND_PARSE_PARAMETERS_START(0, 1)
        Z_PARAM_OPTIONAL
        PK_PARAM_ENDIAN(endian)
    ZEND_PARSE_PARAMETERS_END();

    pk_writer *writer = pk_writer_of(Z_OBJ_P(ZEND_THIS));
    if (writer->is_constructed) {
        zend_throw_error(NULL, "This Writer is already initialised");
        RETURN_THROWS();
    }
    writer->is_constructed = true;
    writer->endian = pk_endian_of(endian);
}

ZEND_METHOD(Packed_Writer, setEndian)
{
    zend_object *endian;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        PK_PARAM_ENDIAN(endian)
    ZEND_PARSE_PARAMETERS_END();

    pk_writer *writer = pk_writer_of(Z_OBJ_P(ZEND_THIS));
    if (pk_endian_of(endian) != writer->endian && require_aligned(writer)) {
        writer->endian = pk_endian_of(endian);
    }
}

ZEND_METHOD(Packed_Writer, position)
{
    ZEND_PARSE_PARAMETERS_NONE();
    RETURN_LONG((zend_long)pk_writer_of(Z_OBJ_P(ZEND_THIS))->cursor);
}

ZEND_METHOD(Packed_Writer, seek)
{
    zend_long position;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_LONG(position)
    ZEND_PARSE_PARAMETERS_END();

    pk_writer *writer = pk_writer_of(Z_OBJ_P(ZEND_THIS));
    if ((zend_ulong)position > pk_writer_size(writer)) {
        pk_throw(pk_bounds_exception_ce,
                 "Cannot seek to position " ZEND_LONG_FMT ": this Writer has positions 0 to %zu", position,
                 pk_writer_size(writer));
        RETURN_THROWS();
    }
    pk_writer_move(writer, position, 0);
}

static void advance(pk_writer *writer, size_t length)
{
    if (pk_writer_reserve_zeros(writer, length)) {
        pk_writer_move(writer, writer->cursor + length, 0);
    }
}

ZEND_METHOD(Packed_Writer, skip)
{
    pk_writer *writer = pk_writer_of(Z_OBJ_P(ZEND_THIS));
    size_t length;
    if (pk_length_argument(execute_data, zend_ce_value_error, &length) && require_aligned(writer)) {
        advance(writer, length);
    }
}

ZEND_METHOD(Packed_Writer, align)
{
    pk_writer *writer = pk_writer_of(Z_OBJ_P(ZEND_THIS));
    zend_long boundary;
    if (pk_boundary_argument(execute_data, zend_ce_value_error, &boundary)) {
        advance(writer, pk_distance_to_boundary(writer->cursor, writer->bit_offset, boundary));
    }
}

ZEND_METHOD(Packed_Writer, count)
{
    ZEND_PARSE_PARAMETERS_NONE();
    RETURN_LONG((zend_long)pk_writer_size(pk_writer_of(Z_OBJ_P(ZEND_THIS))));
}

void pk_writer_clear(zend_object *object)
{
    pk_writer *writer = pk_writer_of(object);
    pk_writer_move(writer, 0, 0);
    writer->earlier_size = 0;
}

ZEND_METHOD(Packed_Writer, clear)
{
    ZEND_PARSE_PARAMETERS_NONE();
    pk_writer_clear(Z_OBJ_P(ZEND_THIS));
}

ZEND_METHOD(Packed_Writer, toBytes)
{
    ZEND_PARSE_PARAMETERS_NONE();
    const pk_writer *writer = pk_writer_of(Z_OBJ_P(ZEND_THIS));
    pk_bytes_to_zval(writer->bytes, pk_writer_size(writer), return_value);
}
