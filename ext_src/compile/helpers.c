#include "compile/helpers.h"

#include "accelerate/values.h"
#include "core/access.h"
#include "core/bit_field.h"
#include "core/varint.h"
#include "engine/allocate.h"
#include "streams/reader.h"
#include "streams/writer.h"
#include "views/element.h"
#include "views/factory.h"

#define SMALLEST_STRING_BLOCK 64

zend_object *pk_make_view(zend_object *parent, size_t distance, const pk_ctype *type)
{
    pk_view *view = pk_view_of(parent);
    size_t position = view->span.offset + distance;
    if (type->kind != PK_CTYPE_RECORD) {
        return pk_view_of_array(view, type, position);
    }
    /* The spares of an array must all be its elements, while those of a record can be of any type. */
    return type == view->type || parent->ce == pk_struct_ce
               ? pk_struct_within(view, type, position, type->size)
               : pk_struct_new(pk_scope_layout(view->scope, type), pk_storage_retain(view->span.storage),
                               position, type->size);
}

HashTable *pk_make_unpacked(zend_string *data, size_t offset, const zval *format)
{
    pk_unpack_plan plan;
    zval result;
    pk_unpack_plan_parse(Z_STRVAL_P(format), Z_STRLEN_P(format), &plan);
    pk_unpack_to_array(&plan, (const uint8_t *)ZSTR_VAL(data) + offset, ZSTR_LEN(data) - offset, &result);
    return Z_ARR(result);
}

zend_string *pk_make_string(const char *bytes, size_t length)
{
    zval result;
    pk_bytes_to_zval(bytes, length, &result);
    return Z_STR(result);
}

zend_string *pk_make_cstring(const char *bytes, size_t room)
{
    return pk_make_string(bytes, strnlen(bytes, room));
}

zend_string *pk_make_unpacked_string(const char *bytes, size_t length, uint64_t kind)
{
    zval result;
    pk_unpack_string((pk_pack_kind)kind, (const uint8_t *)bytes, length, &result);
    return Z_STR(result);
}

zend_string *pk_make_substring(zend_string *string, int64_t offset, int64_t length)
{
    int64_t size = (int64_t)ZSTR_LEN(string);
    offset = offset < 0 ? MAX(0, size + offset) : MIN(offset, size);
    length = length < 0 ? MAX(0, size - offset + length) : MIN(length, size - offset);
    return length == size ? zend_string_copy(string)
                          : pk_make_string(ZSTR_VAL(string) + offset, (size_t)length);
}

zend_string *pk_make_digits(int64_t number)
{
    return zend_long_to_str(number);
}

zend_string *pk_concatenate(const zend_string *left, const zend_string *right)
{
    zend_string *joined = pk_string_allocate(ZSTR_LEN(left) + ZSTR_LEN(right));
    memcpy(ZSTR_VAL(joined), ZSTR_VAL(left), ZSTR_LEN(left));
    memcpy(ZSTR_VAL(joined) + ZSTR_LEN(left), ZSTR_VAL(right), ZSTR_LEN(right) + 1);
    return joined;
}

zend_string *pk_make_blank_string(size_t length)
{
    zend_string *string = pk_string_allocate(length);
    ZSTR_VAL(string)[length] = '\0';
    return string;
}

zend_string *pk_join_rope(zend_string **parts, size_t count)
{
    /* Each part is in memory, and a function has few opcodes, so the sum cannot overflow. */
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        length += ZSTR_LEN(parts[i]);
    }
    zend_string *joined = pk_make_blank_string(length);
    char *next = ZSTR_VAL(joined);
    for (size_t i = 0; i < count; i++) {
        memcpy(next, ZSTR_VAL(parts[i]), ZSTR_LEN(parts[i]));
        next += ZSTR_LEN(parts[i]);
        zend_string_release(parts[i]);
    }
    return joined;
}

zend_string *pk_pack_list(const HashTable *list, uint64_t scalar)
{
    size_t width = pk_scalar_width((pk_scalar)scalar);
    size_t count = list->nNumUsed;
    /* PHP counts the bytes in an int. */
    if ((!HT_IS_PACKED(list) && count != 0) || count * width > INT_MAX) {
        return NULL;
    }
    zend_string *string = pk_make_blank_string(count * width);
    uint8_t *bytes = (uint8_t *)ZSTR_VAL(string);
    const zval *values = list->arPacked;
    size_t done = 0;
    for (; width == 1 && done < count && Z_TYPE(values[done]) == IS_LONG; done++) {
        bytes[done] = (uint8_t)Z_LVAL(values[done]);
    }
    for (; done < count && Z_TYPE(values[done]) == IS_LONG; done++) {
        pk_store_int((pk_scalar)scalar, bytes + done * width, Z_LVAL(values[done]));
    }
    if (done < count) {
        zend_string_efree(string);
        return NULL;
    }
    return string;
}

HashTable *pk_make_array(uint64_t size, uint64_t is_list)
{
    return pk_array_allocate((uint32_t)size, is_list != 0);
}

void pk_push_call(zend_execute_data *frame, zend_function *function, uint64_t argument_count,
                  zend_object *object, uint64_t flags)
{
    uint32_t info = ZEND_CALL_NESTED_FUNCTION | (object ? ZEND_CALL_HAS_THIS | (uint32_t)flags : 0);
    zend_execute_data *call = zend_vm_stack_push_call_frame(info, function, (uint32_t)argument_count, object);
    call->prev_execute_data = frame->call;
    frame->call = call;
}

void pk_free_string(zend_string *string)
{
    zend_string_free(string);
}

uint64_t pk_release_quietly(zend_refcounted *value)
{
    if (GC_REFCOUNT(value) == 0) {
        return 0;
    }
    /* The collector must not run here, so when it is about to, the slow way has to let it. */
    zend_gc_status status;
    zend_gc_get_status(&status);
    if (status.num_roots + 2 >= status.threshold) {
        return 0;
    }
    bool was_enabled = gc_enable(false);
    gc_check_possible_root(value);
    gc_enable(was_enabled);
    return 1;
}

uint64_t pk_finish_release(zend_refcounted *value, zend_execute_data *frame, uint64_t pc)
{
    frame->opline = frame->func->op_array.opcodes + pc;
    if (GC_REFCOUNT(value) == 0) {
        rc_dtor_func(value);
    } else {
        gc_check_possible_root(value);
    }
    return !EG(exception);
}

/* Makes the variable's string its own, in a block of `size` bytes. */
static void own_string(zval *variable, size_t size)
{
    zend_string *old = Z_STR_P(variable);
    size_t used = _ZSTR_STRUCT_SIZE(ZSTR_LEN(old));
    zend_string *string;
    if (Z_REFCOUNTED_P(variable) && GC_REFCOUNT(old) == 1 && !(GC_FLAGS(old) & IS_STR_PERSISTENT)) {
        string = pk_reallocate(old, size, used);
        zend_string_forget_hash_val(string);
    } else {
        string = pk_string_allocate(size - _ZSTR_STRUCT_SIZE(0));
        ZSTR_LEN(string) = ZSTR_LEN(old);
        memcpy(ZSTR_VAL(string), ZSTR_VAL(old), ZSTR_LEN(old) + 1);
        zend_string_release(old);
    }
    ZVAL_NEW_STR(variable, string);
}

size_t pk_reserve_string(zval *variable, size_t length)
{
    /* Four sizes to each doubling, as PHP's allocator has for small blocks; it rounds large ones to pages. */
    size_t size = MAX(_ZSTR_STRUCT_SIZE(length), SMALLEST_STRING_BLOCK);
    size_t step = SMALLEST_STRING_BLOCK / 4;
    while (8 * step < size && step < ZEND_MM_CHUNK_SIZE / 2) {
        step *= 2;
    }
    size = (size + step - 1) / step * step;
    own_string(variable, size);
    return size - _ZSTR_HEADER_SIZE;
}

void pk_append_string(zval *variable, zend_string *tail)
{
    size_t start = Z_STRLEN_P(variable);
    size_t added = ZSTR_LEN(tail);
    bool is_itself = tail == Z_STR_P(variable);
    own_string(variable, ZEND_MM_ALIGNED_SIZE(_ZSTR_STRUCT_SIZE(start + added)));
    memcpy(Z_STRVAL_P(variable) + start, is_itself ? Z_STRVAL_P(variable) : ZSTR_VAL(tail), added);
    Z_STRVAL_P(variable)[start + added] = '\0';
    Z_STRLEN_P(variable) = start + added;
}

zend_string *pk_extend_string(zend_string *left, zend_string *right)
{
    zval text;
    ZVAL_STR(&text, left);
    pk_append_string(&text, right);
    return Z_STR(text);
}

uint64_t pk_strings_are_same(const zend_string *left, const zend_string *right)
{
    return zend_string_equals(left, right);
}

uint64_t pk_strings_are_equal(zend_string *left, zend_string *right)
{
    return zend_fast_equal_strings(left, right);
}

uint64_t pk_property_accepts(const zend_property_info *info, const zend_object *object)
{
    if (!ZEND_TYPE_HAS_NAME(info->type)) {
        return 0;
    }
    zend_string *name = ZEND_TYPE_NAME(info->type);
    const zend_class_entry *wanted = zend_string_equals_literal_ci(name, "self")
                                         ? info->ce
                                         : zend_lookup_class_ex(name, NULL, ZEND_FETCH_CLASS_NO_AUTOLOAD);
    return wanted && instanceof_function(object->ce, wanted);
}

void pk_separate_array(zval *variable)
{
    SEPARATE_ARRAY(variable);
}

zval *pk_find_index(const HashTable *array, int64_t index)
{
    return zend_hash_index_find(array, (zend_ulong)index);
}

zval *pk_find_key(HashTable *array, zend_string *key)
{
    return zend_symtable_find(array, key);
}

zval *pk_add_index(HashTable *array, int64_t index)
{
    return zend_hash_index_lookup(array, (zend_ulong)index);
}

zval *pk_add_key(HashTable *array, zend_string *key)
{
    zend_ulong index;
    return ZEND_HANDLE_NUMERIC(key, index) ? zend_hash_index_lookup(array, index)
                                           : zend_hash_lookup(array, key);
}

zval *pk_add_next(HashTable *array)
{
    return zend_hash_next_index_insert(array, &EG(uninitialized_zval));
}

uint64_t pk_skip_holes(const HashTable *array, uint64_t position)
{
    while (position < array->nNumUsed && Z_ISUNDEF_P(ZEND_HASH_ELEMENT(array, position))) {
        position++;
    }
    return position;
}

int64_t pk_find_case(const zval *table, zend_string *subject)
{
    const zval *entry = zend_hash_find(Z_ARR_P(table), subject);
    return entry ? Z_LVAL_P(entry) : 0;
}

void pk_grow_view(zend_object *view)
{
    pk_storage *storage = pk_view_of(view)->span.storage;
    size_t size = storage->size;
    pk_storage_resize(storage, size + PK_MAX_WIDTH);
    storage->size = storage->writable_size = size;
}

void pk_grow_writer(zend_object *writer, size_t length)
{
    pk_writer_reserve(pk_writer_of(writer), length);
}

size_t pk_scan_varint(const uint8_t *bytes, int64_t available, uint64_t kind, int64_t *result)
{
    size_t size;
    return pk_varint_read((pk_varint_kind)kind, bytes, (size_t)MAX(available, 0), result, &size) ==
                   PK_VARINT_OK
               ? size
               : 0;
}

uint64_t pk_take_bits(zend_object *object, uint64_t count, uint64_t *result)
{
    pk_reader *reader = pk_reader_of(object);
    size_t end = reader->bit_offset + count;
    if (count == 0 || count > 64 || reader->is_busy || reader->storage->kind == PK_STORAGE_MAPPED ||
        reader->cursor + (end + 7) / 8 > MIN(reader->end, reader->storage->size)) {
        return 0;
    }
    *result =
        pk_load_bit_field(reader->storage->bytes + reader->cursor, reader->bit_offset, count, reader->endian);
    pk_reader_move(reader, reader->cursor + end / 8, end % 8);
    return 1;
}

uint64_t pk_put_bits(zend_object *object, uint64_t value, uint64_t count)
{
    pk_writer *writer = pk_writer_of(object);
    if (count == 0 || count > 64 || value >> (count - 1) > 1 ||
        writer->cursor > PK_MAX_SIZE - (size_t)2 * PK_MAX_WIDTH) {
        return 0;
    }
    size_t end = writer->bit_offset + count;
    pk_store_bit_field(pk_writer_reserve_zeros(writer, (end + 7) / 8), writer->bit_offset, count,
                       writer->endian, value);
    pk_writer_move(writer, writer->cursor + end / 8, end % 8);
    return 1;
}

size_t pk_put_varint(uint8_t *bytes, int64_t value, uint64_t kind)
{
    return pk_varint_write((pk_varint_kind)kind, bytes, value);
}

uint64_t pk_widen_half(uint64_t half)
{
    return pk_bits_of_double(pk_float16_widen((uint16_t)half));
}

uint64_t pk_narrow_to_half(uint64_t bits)
{
    return pk_float16_narrow(pk_double_of_bits(bits));
}

uint64_t pk_apply_to_float(double (*function)(double), uint64_t bits)
{
    return pk_bits_of_double(function(pk_double_of_bits(bits)));
}

uint64_t pk_apply_to_floats(double (*function)(double, double), uint64_t left, uint64_t right)
{
    return pk_bits_of_double(function(pk_double_of_bits(left), pk_double_of_bits(right)));
}
