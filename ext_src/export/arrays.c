/* Typed arrays, and constant lists. An array from JavaScript has a capacity of -1, and cannot grow. */
#include "export/exporter.h"

#include "core/access.h"

/* The words of a header. */
enum {
    START,
    COUNT,
    CAPACITY,
    HEADER_WORDS,
};

#define LEAST_GROWTH 16

pk_ir_operation pk_load_of(pk_type type)
{
    size_t shift = pk_trailing_zeros(pk_types[type].width);
    if (pk_types[type].kind == PK_FLOAT) {
        return type == PK_FLOAT32 ? PK_IR_LOAD_FLOAT32 : PK_IR_LOAD_FLOAT;
    }
    return shift == 3 ? PK_IR_LOAD : PK_IR_LOAD_U8 + 2 * shift + (pk_types[type].kind == PK_SIGNED);
}

static pk_type element_of(pk_exporter *e, pk_static_type type)
{
    if (type < PK_IS_INT_LIST) {
        pk_refuse(
            e, "a typed array or a constant list is needed here, not %s: for a string, use strlen() and for",
            pk_static_type_name(type));
    }
    return type == PK_IS_INT_LIST     ? PK_INT64
           : type == PK_IS_FLOAT_LIST ? PK_FLOAT64
                                      : (pk_type)(type - PK_IS_ARRAY);
}

static pk_ref size_of(pk_exporter *e, pk_type type, pk_ref count)
{
    return pk_with(e, PK_IR_MULTIPLY, count, pk_types[type].width);
}

/* Even the 0 of a variable with no value is an address that can be read. */
static pk_ref read_header(pk_exporter *e, pk_ref array, int64_t word)
{
    pk_ref load = pk_access(e, PK_IR_LOAD, PK_IN_ARRAY_HEADERS, array, pk_int(e, 8 * word), 0);
    pk_ir_at(&e->ir, load)->can_move = true;
    pk_ir_at(&e->ir, load)->bits = word == CAPACITY ? 0 : 32;
    return load;
}

static void write_header(pk_exporter *e, pk_ref array, int64_t word, pk_ref value)
{
    pk_access(e, PK_IR_STORE, PK_IN_ARRAY_HEADERS, array, pk_int(e, 8 * word), value);
}

pk_typed pk_new_array(pk_exporter *e, pk_static_type type, pk_ref count)
{
    pk_check(e, pk_with(e, PK_IR_NOT_ABOVE, count, PK_MAX_ARENA_SIZE),
             pk_error(e, count, "An array cannot have {} elements"));
    pk_ref size = size_of(e, element_of(e, type), count);
    pk_ref array = pk_allocate_bytes(e, pk_with(e, PK_IR_ADD, size, (int64_t)8 * HEADER_WORDS));
    pk_ref start = pk_with(e, PK_IR_ADD, array, (int64_t)8 * HEADER_WORDS);
    pk_call(e, PK_WASM_AS_CALLEE(PK_WASM_MEMORY_FILL), 1 << PK_IN_ELEMENTS, start, pk_int(e, 0), size);
    write_header(e, array, START, start);
    write_header(e, array, COUNT, count);
    write_header(e, array, CAPACITY, count);
    return (pk_typed){type, array, 0};
}

pk_ref pk_count_elements(pk_exporter *e, pk_typed array)
{
    element_of(e, array.type);
    return array.type >= PK_IS_ARRAY ? read_header(e, array.ref, COUNT) : pk_span_count(e, array.ref);
}

static void check_index(pk_exporter *e, pk_typed array, pk_ref index)
{
    pk_check(e, pk_binary(e, PK_IR_BELOW, index, pk_count_elements(e, array)),
             pk_error(e, index, "Index {} is outside the %s",
                      array.type >= PK_IS_ARRAY ? pk_static_type_name(array.type) : "list"));
}

pk_typed pk_read_element(pk_exporter *e, pk_typed array, pk_ref index)
{
    pk_type type = element_of(e, array.type);
    check_index(e, array, index);
    bool is_list = array.type < PK_IS_ARRAY;
    pk_ref start = is_list ? pk_span_start(e, array.ref) : read_header(e, array.ref, START);
    pk_ref element = pk_access(e, pk_load_of(type), is_list ? PK_IR_IMMUTABLE : PK_IN_ELEMENTS, start,
                               size_of(e, type, index), 0);
    return (pk_typed){pk_types[type].kind == PK_FLOAT ? PK_IS_FLOAT : PK_IS_INT, element, 0};
}

/* Returns the index of the new element. */
static pk_ref lengthen(pk_exporter *e, pk_ref array, pk_type type)
{
    pk_ref count = read_header(e, array, COUNT);
    pk_ref capacity = read_header(e, array, CAPACITY);
    pk_label has_room = pk_ir_fork(&e->ir, pk_binary(e, PK_IR_AT_MOST, capacity, count));
    pk_check(e, pk_with(e, PK_IR_UNEQUAL, capacity, -1),
             pk_error(e, 0, "An array from JavaScript cannot grow"));
    capacity = pk_with(e, PK_IR_ADD, pk_with(e, PK_IR_MULTIPLY, count, 2), LEAST_GROWTH);
    pk_ref start = pk_allocate_bytes(e, size_of(e, type, capacity));
    pk_ref old_start = read_header(e, array, START);
    pk_call(e, PK_WASM_AS_CALLEE(PK_WASM_MEMORY_COPY), 1 << PK_IN_ELEMENTS, start, old_start,
            size_of(e, type, count));
    write_header(e, array, START, start);
    write_header(e, array, CAPACITY, capacity);
    pk_join(e, has_room);
    write_header(e, array, COUNT, pk_with(e, PK_IR_ADD, count, 1));
    return count;
}

/* The bits to store, after a check that the value fits. */
static pk_ref encode(pk_exporter *e, pk_static_type array, pk_type type, pk_typed value)
{
    size_t bits = (size_t)8 * pk_types[type].width;
    pk_ref number = pk_expect(e, value, pk_types[type].kind == PK_FLOAT ? PK_IS_FLOAT : PK_IS_INT);
    if (type == PK_FLOAT32) {
        const int64_t infinity = 0x7f800000;
        pk_ref narrowed = pk_unary(e, PK_IR_TO_BITS32, number);
        pk_ref is_finite = pk_with(e, PK_IR_UNEQUAL, pk_with(e, PK_IR_AND, narrowed, INT32_MAX), infinity);
        pk_ref is_unchanged =
            pk_binary(e, PK_IR_FLOAT_EQUAL, pk_unary(e, PK_IR_FROM_BITS32, narrowed), number);
        pk_check(e, pk_binary(e, PK_IR_OR, is_finite, is_unchanged),
                 pk_error(e, 0, "A float is too large for a Float32Array"));
        return narrowed;
    }
    if (bits < 64) {
        pk_ref distance =
            pk_with(e, PK_IR_ADD, number, pk_types[type].kind == PK_SIGNED ? (int64_t)1 << (bits - 1) : 0);
        pk_check(e, pk_with(e, PK_IR_BELOW, distance, (int64_t)1 << bits),
                 pk_error(e, number, "The value {} does not fit the %s", pk_static_type_name(array)));
    }
    return number;
}

void pk_write_element(pk_exporter *e, pk_typed array, pk_ref index, pk_typed value)
{
    if (array.type < PK_IS_ARRAY) {
        pk_refuse(
            e,
            "only a typed array or a string can be changed: use one such as new Packed\\Int64Array($count)");
    }
    pk_type type = element_of(e, array.type);
    if (index != 0) {
        check_index(e, array, index);
    }
    pk_ref bits = encode(e, array.type, type, value);
    pk_ref offset = size_of(e, type, index != 0 ? index : lengthen(e, array.ref, type));
    pk_ir_operation store =
        type == PK_FLOAT64 ? PK_IR_STORE_FLOAT : PK_IR_STORE_8 + pk_trailing_zeros(pk_types[type].width);
    pk_access(e, store, PK_IN_ELEMENTS, read_header(e, array.ref, START), offset, bits);
    e->function->written_types |= 1U << type;
}
