/*
 * Every field of our own objects that machine code reads or writes, and the regions of memory that it tells
 * apart. It relies on these invariants:
 *
 *   - A view's span lay within its storage when it was made, so its extent cannot overflow. Its elements
 *     are there while that extent is at most the storage's `size`, or for writing its `writable_size`.
 *   - A resizable view covers its whole storage, from offset 0.
 *   - A view's class and type never change once it has a type. PHP code can change its storage and offset.
 *   - A Reader's next bytes are there if they end within both its `fast_end` and its storage's `size`.
 *   - A pooled object that only its Reader holds is unused, so it may be moved within its storage.
 *   - A Writer has room up to its `fast_capacity`, and its size follows its cursor.
 *   - A Column's chunks never change once it has a shape. Its bytes are there while `end` is within its
 * storage.
 *   - Any of them changes only through machine code, a helper that says so, or PHP code.
 */
#ifndef PK_COMPILE_TRANSLATE_FIELDS_H
#define PK_COMPILE_TRANSLATE_FIELDS_H

#include "layouts/layout.h"
#include "objects/iterator.h"
#include "streams/reader.h"
#include "streams/writer.h"
#include "tables/column.h"
#include "tables/int_map.h"
#include "tables/string_array.h"
#include "views/view.h"

#include "ir/ir.h"

/*
 * A zval takes two regions, one for its value and the next for its type. Slots and properties are spread by
 * offset over this many pairs, so that a store to one leaves most others known.
 */
#define PK_ZVAL_BUCKETS 8
enum {
    PK_IN_FRAME = PK_IR_VOLATILE + 1,
    PK_IN_PROPERTY = PK_IN_FRAME + 2 * PK_ZVAL_BUCKETS,
    PK_IN_ELEMENT = PK_IN_PROPERTY + 2 * PK_ZVAL_BUCKETS,
    /* Also static properties. */
    PK_IN_REFERENCE = PK_IN_ELEMENT + 2,
    PK_IN_ARGUMENT = PK_IN_REFERENCE + 2,
    PK_IN_CONSTANT = PK_IN_ARGUMENT + 2,
    /* What only PHP code changes: run-time caches, the fields of views, and the like. */
    PK_IN_ENGINE = PK_IN_CONSTANT + 2,
    PK_IN_CALL,
    PK_IN_COUNT,
    PK_IN_ARRAY,
    PK_IN_STRING,
    /* Written for the engine's sake, and read back only after PHP code has run. */
    PK_IN_BOOKKEEPING,
    PK_IN_VIEW_COUNT,
    PK_IN_STORAGE_PLACE,
    PK_IN_STORAGE_SIZE,
    PK_IN_STORAGE_BYTES,
    PK_IN_READER_CURSOR,
    PK_IN_BIT_POSITION,
    PK_IN_WRITER_PLACE,
    PK_IN_WRITER_CURSOR,
    PK_IN_WRITER_BYTES,
    /* These two change when a pooled object is used again. */
    PK_IN_READER_EXTENT,
    PK_IN_VIEW_OFFSET,
    PK_IN_POOLS,
    PK_IN_INT_MAP,
    PK_IN_ERROR_LEVEL,
    PK_IN_GAIN,
    PK_IN_OPCODES_RUN,
    PK_REGION_COUNT
};
_Static_assert(PK_REGION_COUNT <= PK_IR_REGIONS, "a set of regions is one word");

#define PK_REGION(region) ((uint64_t)1 << (region))
#define PK_ZVAL_REGIONS(region) ((uint64_t)3 << (region))
#define PK_PROPERTY_REGIONS ((PK_REGION(2 * PK_ZVAL_BUCKETS) - 1) << PK_IN_PROPERTY)

/* Writes that an exit accounts for, or that PHP code cannot see. */
#define PK_UNSEEN_REGIONS                                                                    \
    ((PK_REGION(2 * PK_ZVAL_BUCKETS) - 1) << PK_IN_FRAME | PK_ZVAL_REGIONS(PK_IN_ARGUMENT) | \
     PK_REGION(PK_IN_CALL) | PK_REGION(PK_IN_COUNT) | PK_REGION(PK_IN_BOOKKEEPING) |         \
     PK_REGION(PK_IR_VOLATILE) | PK_REGION(PK_IN_GAIN) | PK_REGION(PK_IN_OPCODES_RUN))

typedef struct pk_field {
    int32_t offset;
    uint8_t size;
    uint8_t region;
    uint8_t bits;   /* unless 0, the value is known to be below 2^bits */
    bool is_proven; /* see pk_vouch_for() */
} pk_field;

/* No size passes PK_MAX_SIZE, and no string could be as long. */
#define PK_SIZE_BITS 49

/* NOLINTNEXTLINE(bugprone-sizeof-expression): a field may well be a pointer. */
#define PK_SIZE_OF_FIELD(type, member) sizeof(((type *)0)->member)
#define PK_FIELD(type, member, region, bits) \
    ((pk_field){offsetof(type, member), PK_SIZE_OF_FIELD(type, member), region, bits, false})
/* The same, reached from the address of the zend_object within. */
#define PK_OWN_FIELD(type, member, region, bits)                                \
    ((pk_field){(int32_t)offsetof(type, member) - (int32_t)offsetof(type, std), \
                PK_SIZE_OF_FIELD(type, member), region, bits, false})

/* For a field that is always fit for an address. A pointer that may be NULL is not. */
PK_INLINE pk_field pk_proven(pk_field field)
{
    field.is_proven = true;
    return field;
}

#define PK_VIEW_STORAGE pk_proven(PK_OWN_FIELD(pk_view, span.storage, PK_IN_ENGINE, 0))
#define PK_VIEW_OFFSET PK_OWN_FIELD(pk_view, span.offset, PK_IN_VIEW_OFFSET, PK_SIZE_BITS)
#define PK_VIEW_COUNT PK_OWN_FIELD(pk_view, span.count, PK_IN_VIEW_COUNT, PK_SIZE_BITS)
#define PK_VIEW_STRIDE pk_proven(PK_OWN_FIELD(pk_view, span.stride, PK_IN_ENGINE, 0))
#define PK_VIEW_TYPE PK_OWN_FIELD(pk_view, type, PK_IN_ENGINE, 0)
#define PK_VIEW_LAYOUT PK_OWN_FIELD(pk_view, layout, PK_IN_ENGINE, 0)
#define PK_VIEW_RESIZABLE PK_OWN_FIELD(pk_view, resizable, PK_IN_ENGINE, 0)

#define PK_STORAGE_START pk_proven(PK_FIELD(pk_storage, bytes, PK_IN_STORAGE_PLACE, 0))
#define PK_STORAGE_CAPACITY PK_FIELD(pk_storage, capacity, PK_IN_STORAGE_PLACE, 0)
#define PK_STORAGE_SIZE PK_FIELD(pk_storage, size, PK_IN_STORAGE_SIZE, PK_SIZE_BITS)
#define PK_STORAGE_WRITABLE_SIZE PK_FIELD(pk_storage, writable_size, PK_IN_STORAGE_SIZE, PK_SIZE_BITS)
#define PK_STORAGE_WATCHES PK_FIELD(pk_storage, watches, PK_IN_STORAGE_SIZE, 0)
#define PK_STORAGE_SOURCE_STRING PK_FIELD(pk_storage, string, PK_IN_STORAGE_PLACE, 0)
#define PK_STORAGE_KIND PK_FIELD(pk_storage, kind, PK_IN_ENGINE, 0)

#define PK_READER_STORAGE pk_proven(PK_OWN_FIELD(pk_reader, storage, PK_IN_ENGINE, 0))
#define PK_READER_CURSOR PK_OWN_FIELD(pk_reader, cursor, PK_IN_READER_CURSOR, PK_SIZE_BITS)
#define PK_READER_FAST_END PK_OWN_FIELD(pk_reader, fast_end, PK_IN_BIT_POSITION, PK_SIZE_BITS)
#define PK_READER_START PK_OWN_FIELD(pk_reader, start, PK_IN_READER_EXTENT, PK_SIZE_BITS)
#define PK_READER_END PK_OWN_FIELD(pk_reader, end, PK_IN_READER_EXTENT, PK_SIZE_BITS)
#define PK_READER_START_POSITION PK_OWN_FIELD(pk_reader, start_position, PK_IN_ENGINE, 0)
#define PK_READER_ORIGIN PK_OWN_FIELD(pk_reader, origin, PK_IN_READER_EXTENT, 0)
#define PK_READER_BIT_OFFSET PK_OWN_FIELD(pk_reader, bit_offset, PK_IN_BIT_POSITION, 0)
#define PK_READER_SEARCHES PK_OWN_FIELD(pk_reader, searches, PK_IN_ENGINE, 0)
#define PK_READER_POOLS pk_proven(PK_OWN_FIELD(pk_reader, pools, PK_IN_POOLS, 0))
#define PK_READER_ENDIAN PK_OWN_FIELD(pk_reader, endian, PK_IN_ENGINE, 0)
#define PK_READER_KIND PK_OWN_FIELD(pk_reader, kind, PK_IN_ENGINE, 0)

#define PK_STRINGS_OFFSET_COUNT PK_OWN_FIELD(pk_string_array, offsets.count, PK_IN_ENGINE, PK_SIZE_BITS)

#define PK_COLUMN_SHAPE PK_OWN_FIELD(pk_column, shape, PK_IN_ENGINE, 0)
#define PK_COLUMN_COUNT PK_OWN_FIELD(pk_column, chunks.row_count, PK_IR_IMMUTABLE, PK_SIZE_BITS)
#define PK_COLUMN_END PK_OWN_FIELD(pk_column, chunks.end, PK_IR_IMMUTABLE, PK_SIZE_BITS)
#define PK_COLUMN_CHUNKS pk_proven(PK_OWN_FIELD(pk_column, chunks.list, PK_IR_IMMUTABLE, 0))
#define PK_COLUMN_DIRECTORY pk_proven(PK_OWN_FIELD(pk_column, chunks.directory, PK_IR_IMMUTABLE, 0))
#define PK_COLUMN_SHIFT PK_OWN_FIELD(pk_column, chunks.shift, PK_IR_IMMUTABLE, 6)
#define PK_COLUMN_STORAGE pk_proven(PK_OWN_FIELD(pk_column, storage, PK_IR_IMMUTABLE, 0))
#define PK_COLUMN_DICTIONARY pk_proven(PK_OWN_FIELD(pk_column, dictionary, PK_IR_IMMUTABLE, 0))
#define PK_DICTIONARY_PAGES pk_proven(PK_FIELD(pk_column, entry_pages, PK_IR_IMMUTABLE, 0))
#define PK_CHUNK_FIELD(member) pk_proven(PK_FIELD(pk_chunk, member, PK_IR_IMMUTABLE, PK_SIZE_BITS))

#define PK_MAP_FIELD(member, bits) PK_OWN_FIELD(pk_int_map, member, PK_IN_INT_MAP, bits)

#define PK_HELD_LAYOUT pk_proven(PK_OWN_FIELD(pk_layout_holder, layout, PK_IN_ENGINE, 0))
#define PK_LAYOUT_TYPE pk_proven(PK_FIELD(pk_layout, type, PK_IN_ENGINE, 0))
#define PK_TYPE_SIZE PK_FIELD(pk_ctype, size, PK_IN_ENGINE, PK_SIZE_BITS)
#define PK_TYPE_IS_OPEN PK_FIELD(pk_ctype, is_open, PK_IN_ENGINE, 0)

#define PK_WRITER_START PK_OWN_FIELD(pk_writer, bytes, PK_IN_WRITER_PLACE, 0)
#define PK_WRITER_CURSOR PK_OWN_FIELD(pk_writer, cursor, PK_IN_WRITER_CURSOR, PK_SIZE_BITS)
#define PK_WRITER_FAST_CAPACITY PK_OWN_FIELD(pk_writer, fast_capacity, PK_IN_WRITER_PLACE, 0)
#define PK_WRITER_ENDIAN PK_OWN_FIELD(pk_writer, endian, PK_IN_ENGINE, 0)
#define PK_WRITER_BIT_OFFSET PK_OWN_FIELD(pk_writer, bit_offset, PK_IN_BIT_POSITION, 0)

#define PK_ITERATOR_FUNCTIONS PK_FIELD(pk_iterator, base.funcs, PK_IR_IMMUTABLE, 0)
#define PK_ITERATOR_SUBJECT pk_proven(PK_FIELD(pk_iterator, base.data.value.obj, PK_IR_IMMUTABLE, 0))
#define PK_ITERATOR_INDEX PK_FIELD(pk_iterator, base.index, PK_IN_BOOKKEEPING, 0)
#define PK_ITERATOR_POSITION PK_FIELD(pk_iterator, position, PK_IN_BOOKKEEPING, 0)

/* PHP's own. A string that grows in place counts as a new value, so its length never changes. */
#define PK_COUNT_OF_REFERENCES PK_FIELD(zend_refcounted, gc.refcount, PK_IN_COUNT, 0)
#define PK_STRING_LENGTH PK_FIELD(zend_string, len, PK_IR_IMMUTABLE, PK_SIZE_BITS)
#define PK_OBJECT_CLASS pk_proven(PK_FIELD(zend_object, ce, PK_IR_IMMUTABLE, 0))
#define PK_OBJECT_HANDLERS PK_FIELD(zend_object, handlers, PK_IR_IMMUTABLE, 0)
#define PK_OBJECT_PROPERTIES PK_FIELD(zend_object, properties, PK_IN_ENGINE, 0)
#define PK_ARRAY_FLAGS PK_FIELD(HashTable, u.flags, PK_IN_ARRAY, 0)
#define PK_ARRAY_DATA pk_proven(PK_FIELD(HashTable, arData, PK_IN_ARRAY, 0))
#define PK_ARRAY_USED PK_FIELD(HashTable, nNumUsed, PK_IN_ARRAY, 0)
#define PK_ARRAY_COUNT PK_FIELD(HashTable, nNumOfElements, PK_IN_ARRAY, 0)
#define PK_ARRAY_ROOM PK_FIELD(HashTable, nTableSize, PK_IN_ARRAY, 0)
#define PK_ARRAY_NEXT_KEY PK_FIELD(HashTable, nNextFreeElement, PK_IN_ARRAY, 0)
#define PK_COLLECTOR_FLAGS PK_FIELD(zend_refcounted, gc.u.type_info, PK_IN_COUNT, 0)
#define PK_FRAME_CALL PK_FIELD(zend_execute_data, call, PK_IN_CALL, 0)
#define PK_FRAME_FLAGS PK_FIELD(zend_execute_data, This.u1.type_info, PK_IN_CALL, 0)
#define PK_FUNCTION_FLAGS PK_FIELD(zend_function, common.fn_flags, PK_IN_ENGINE, 0)
#define PK_FUNCTION_SCOPE PK_FIELD(zend_function, common.scope, PK_IR_IMMUTABLE, 0)
#define PK_FUNCTION_TYPES pk_proven(PK_FIELD(zend_function, common.arg_info, PK_IR_IMMUTABLE, 0))

#endif
