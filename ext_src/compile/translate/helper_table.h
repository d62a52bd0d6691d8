/* The one table of the C functions that machine code calls, and how to emit a call of one. */
#ifndef PK_COMPILE_TRANSLATE_HELPER_TABLE_H
#define PK_COMPILE_TRANSLATE_HELPER_TABLE_H

#include "compile/translate/translator.h"

enum {
    /* Its result depends on its arguments alone, and any are safe. It may be merged, moved or dropped. */
    PK_PURE = 1 << 0,
    /* It takes PHP's memory, so the frame must say on which line that ran out. */
    PK_ALLOCATES = 1 << 1,
    /* It changes the zval whose address is its first argument: see PK_CALL_ON(). */
    PK_WRITES_ZVAL = 1 << 2,
    /* What it writes does not show in PHP, or shows the same if it is done again. A guard may follow it. */
    PK_REPEATABLE = 1 << 3,
};

#define PK_RUNS_PHP PK_IR_ALL_REGIONS
#define PK_COUNTS PK_REGION(PK_IN_COUNT)
#define PK_STRINGS (PK_REGION(PK_IN_STRING) | PK_COUNTS)
#define PK_ARRAYS (PK_REGION(PK_IN_ARRAY) | PK_ZVAL_REGIONS(PK_IN_ELEMENT) | PK_COUNTS)
#define PK_POOLS (PK_REGION(PK_IN_POOLS) | PK_COUNTS)
#define PK_READER_BITS (PK_REGION(PK_IN_READER_CURSOR) | PK_REGION(PK_IN_BIT_POSITION))
#define PK_WRITER_BITS                                                                                \
    (PK_REGION(PK_IN_BIT_POSITION) | PK_REGION(PK_IN_WRITER_PLACE) | PK_REGION(PK_IN_WRITER_CURSOR) | \
     PK_REGION(PK_IN_WRITER_BYTES))

/*
 * X(NAME, function, flags, the regions that it writes, result, parameters...). The C compiler checks each row
 * against its function, and that each parameter takes a whole register.
 */
// clang-format off
#define PK_HELPERS(X) \
    /* Back into the engine. */ \
    X(STEP, pk_step_at, 0, PK_RUNS_PHP, uint64_t, zend_execute_data *, pk_binding *, uint64_t) \
    X(CALL, pk_call_at, 0, PK_RUNS_PHP, uint64_t, zend_execute_data *, pk_binding *, uint64_t) \
    X(FINISH_DIRECT_CALL, pk_finish_direct_call, 0, PK_RUNS_PHP, \
      uint64_t, pk_binding *, zend_execute_data *, pk_side_exit *, uint64_t) \
    X(FINISH_RELEASE, pk_finish_release, 0, PK_RUNS_PHP, uint64_t, zend_refcounted *, zend_execute_data *, uint64_t) \
    /* Counted values. */ \
    X(FREE_STRING, pk_free_string, 0, 0, void, zend_string *) \
    X(RELEASE_QUIETLY, pk_release_quietly, 0, PK_COUNTS, uint64_t, zend_refcounted *) \
    X(MAKE_REFERENCE, pk_make_reference, PK_ALLOCATES | PK_WRITES_ZVAL | PK_REPEATABLE, 0, void, zval *) \
    /* Calls and objects. */ \
    X(PUSH_CALL, pk_push_call, 0, PK_REGION(PK_IN_CALL), \
      void, zend_execute_data *, zend_function *, uint64_t, void *, uint64_t) \
    X(PUSH_CLOSURE_CALL, pk_push_closure_call, 0, PK_REGION(PK_IN_CALL), \
      void, zend_execute_data *, zend_object *, uint64_t) \
    X(FIND_CALLEE, pk_find_callee, 0, 0, \
      const pk_call_cache *, const pk_binding *, uint64_t, const zend_class_entry *, uint64_t) \
    X(FIND_NAMED_CALLEE, pk_find_named_callee, 0, 0, \
      const pk_call_cache *, const pk_binding *, uint64_t, const zend_class_entry *, zend_string *) \
    X(FIND_PROPERTY, pk_describe_property, 0, 0, \
      const zend_property_info *, const zend_object *, zend_string *, const zend_class_entry *, uint64_t) \
    X(FIND_ENUM_CASE, pk_find_enum_case, 0, 0, zend_object *, zend_class_entry *, uint64_t, uint64_t) \
    X(NEW_OBJECT, pk_new_ordinary_object, PK_ALLOCATES, PK_COUNTS, zend_object *, zend_class_entry *) \
    X(ASSIGN_DEFAULTS, pk_assign_defaults, 0, PK_PROPERTY_REGIONS | PK_COUNTS, \
      void, const pk_recipe *, zend_object *, uint64_t) \
    X(RECIPE_TAKES, pk_recipe_takes, 0, 0, uint64_t, zend_object *, uint64_t, uint64_t, const zend_class_entry *) \
    X(TYPE_TAKES, pk_type_takes, 0, 0, uint64_t, const zend_type *, const zend_class_entry *, const zend_class_entry *) \
    X(FIND_CLASS, pk_find_class, 0, 0, zend_class_entry *, const zval *, void **) \
    X(IS_INSTANCE, pk_is_instance, 0, 0, uint64_t, const zend_class_entry *, const zend_class_entry *) \
    X(IS_TRUE, pk_is_true, 0, 0, uint64_t, uint64_t, uint64_t) \
    X(ARE_IDENTICAL, pk_are_identical, 0, 0, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t) \
    /* Numbers. The C library's functions are those that PHP calls too. */ \
    X(WIDEN_HALF, pk_widen_half, PK_PURE, 0, double, uint64_t) \
    X(NARROW_TO_HALF, pk_narrow_to_half, PK_PURE, 0, uint64_t, double) \
    X(ROUND, pk_round_to_whole, PK_PURE, 0, double, double) \
    X(SIN, sin, PK_PURE, 0, double, double) \
    X(COS, cos, PK_PURE, 0, double, double) \
    X(TAN, tan, PK_PURE, 0, double, double) \
    X(ASIN, asin, PK_PURE, 0, double, double) \
    X(ACOS, acos, PK_PURE, 0, double, double) \
    X(ATAN, atan, PK_PURE, 0, double, double) \
    X(TANH, tanh, PK_PURE, 0, double, double) \
    X(EXP, exp, PK_PURE, 0, double, double) \
    X(LOG, log, PK_PURE, 0, double, double) \
    X(LOG10, log10, PK_PURE, 0, double, double) \
    X(POW, pow, PK_PURE, 0, double, double, double) \
    X(ATAN2, atan2, PK_PURE, 0, double, double, double) \
    X(FMOD, fmod, PK_PURE, 0, double, double, double) \
    X(HYPOT, hypot, PK_PURE, 0, double, double, double) \
    /* Arrays. */ \
    X(MAKE_ARRAY, pk_make_array, PK_ALLOCATES, 0, HashTable *, uint64_t, uint64_t) \
    X(MAKE_UNPACKED, pk_make_unpacked, PK_ALLOCATES, 0, HashTable *, zend_string *, size_t, const zend_string *) \
    X(MAKE_TUPLE, pk_make_tuple, PK_ALLOCATES, 0, HashTable *, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t) \
    X(SEPARATE_ARRAY, pk_separate_array, PK_ALLOCATES | PK_WRITES_ZVAL | PK_REPEATABLE, PK_ARRAYS, void, zval *) \
    X(FIND_INDEX, pk_find_index, 0, 0, zval *, const HashTable *, int64_t) \
    X(FIND_KEY, pk_find_key, 0, 0, zval *, HashTable *, zend_string *) \
    X(FIND_NAME, pk_find_name, 0, 0, zval *, const HashTable *, zend_string *) \
    X(FIND_VARIABLE, pk_find_variable_by_name, PK_ALLOCATES, PK_REGION(PK_IN_CALL), \
      const zval *, const zend_execute_data *, zend_string *) \
    X(REMOVE_QUIETLY, pk_remove_quietly, 0, PK_ARRAYS, uint64_t, HashTable *, uint64_t, uint64_t) \
    X(ADD_INDEX, pk_add_index, PK_ALLOCATES, PK_ARRAYS, zval *, HashTable *, int64_t) \
    X(ADD_KEY, pk_add_key, PK_ALLOCATES, PK_ARRAYS, zval *, HashTable *, zend_string *) \
    X(ADD_NEXT, pk_add_next, PK_ALLOCATES, PK_ARRAYS, zval *, HashTable *) \
    X(SKIP_HOLES, pk_skip_holes, 0, 0, uint64_t, const HashTable *, uint64_t) \
    /* Making and changing strings. */ \
    X(MAKE_STRING, pk_make_string, PK_ALLOCATES, 0, zend_string *, const char *, size_t) \
    X(MAKE_CSTRING, pk_make_cstring, PK_ALLOCATES, 0, zend_string *, const char *, size_t) \
    X(MAKE_SSTRING, pk_decode_sstring, PK_ALLOCATES, 0, zend_string *, const uint8_t *, size_t) \
    X(MAKE_UNPACKED_STRING, pk_make_unpacked_string, PK_ALLOCATES, 0, zend_string *, const char *, size_t, uint64_t) \
    X(MAKE_SLICE, pk_make_slice, PK_ALLOCATES, PK_COUNTS, zend_string *, zend_string *, size_t, size_t) \
    X(MAKE_DIGITS, pk_make_digits, PK_ALLOCATES, 0, zend_string *, int64_t) \
    X(MAKE_BLANK_STRING, pk_make_blank_string, PK_ALLOCATES, 0, zend_string *, size_t) \
    X(PACK_LIST, pk_pack_list, PK_ALLOCATES, 0, zend_string *, const HashTable *, uint64_t) \
    X(CONCATENATE, pk_concatenate, PK_ALLOCATES, 0, zend_string *, const char *, size_t, const char *, size_t) \
    X(COMBINE_STRINGS, pk_combine_strings, PK_ALLOCATES, 0, zend_string *, zend_string *, zend_string *, uint64_t) \
    X(EXTEND_STRING, pk_extend_string, PK_ALLOCATES, PK_STRINGS, \
      zend_string *, zend_string *, const zend_string *, size_t, size_t) \
    X(JOIN_ROPE, pk_join_rope, PK_ALLOCATES, PK_COUNTS, zend_string *, zend_string **, size_t) \
    X(RESERVE_STRING, pk_reserve_string, PK_ALLOCATES | PK_WRITES_ZVAL | PK_REPEATABLE, PK_STRINGS, \
      size_t, zval *, size_t) \
    X(APPEND_STRING, pk_append_string, PK_ALLOCATES | PK_WRITES_ZVAL, PK_STRINGS, \
      void, zval *, const zend_string *, size_t, size_t) \
    X(COPY_TO_STRING, memcpy, 0, PK_REGION(PK_IN_STRING), void *, void *, const void *, size_t) \
    /* Looking at strings. */ \
    X(COUNT_LEADING, pk_count_leading, 0, 0, size_t, const uint8_t *, size_t, uint64_t) \
    X(COUNT_TRAILING, pk_count_trailing, 0, 0, size_t, const uint8_t *, size_t, uint64_t) \
    X(BYTES_ARE_SAME, pk_bytes_are_same, 0, 0, uint64_t, const char *, const char *, size_t) \
    X(COMPARE_BYTES, pk_compare_bytes, 0, 0, int64_t, const char *, size_t, const char *, size_t) \
    X(FIND_BYTES, pk_find_bytes, 0, 0, int64_t, const char *, size_t, const char *, size_t) \
    X(STRINGS_ARE_EQUAL, pk_strings_are_equal, 0, 0, uint64_t, zend_string *, zend_string *) \
    X(COMPARE_STRINGS, pk_compare_strings, 0, 0, int64_t, zend_string *, zend_string *) \
    X(INTEGER_IN_STRING, pk_integer_in_string, 0, 0, int64_t, const zend_string *) \
    X(FIND_CASE, pk_find_case, 0, 0, int64_t, const zval *, zend_string *) \
    /* Our own classes. */ \
    X(MAKE_VIEW, pk_make_view, PK_ALLOCATES, PK_COUNTS, zend_object *, zend_object *, size_t, const pk_ctype *) \
    X(GROW_VIEW, pk_grow_view, PK_ALLOCATES | PK_REPEATABLE, PK_REGION(PK_IN_STORAGE_PLACE), void, zend_object *) \
    X(NEW_POOLED_WINDOW, pk_new_pooled_window, PK_ALLOCATES, PK_POOLS, zend_object *, zend_object *, size_t) \
    X(NEW_POOLED_STRUCT, pk_new_pooled_struct, PK_ALLOCATES, PK_POOLS, zend_object *, zend_object *, size_t, pk_layout *) \
    X(PARSE_UINT64, pk_parse_uint64, 0, 0, uint64_t, const zend_string *, uint64_t *) \
    X(FORMAT_UINT64, pk_format_uint64, PK_ALLOCATES, 0, zend_string *, uint64_t) \
    X(SCAN_VARINT, pk_scan_varint, 0, 0, size_t, const uint8_t *, int64_t, uint64_t, int64_t *) \
    X(TAKE_BITS, pk_reader_take_bits, 0, PK_READER_BITS, uint64_t, zend_object *, uint64_t, uint64_t *) \
    X(GROW_WRITER, pk_grow_writer, PK_ALLOCATES | PK_REPEATABLE, PK_REGION(PK_IN_WRITER_PLACE), \
      void, zend_object *, size_t) \
    X(COPY_TO_WRITER, memcpy, 0, PK_REGION(PK_IN_WRITER_BYTES), void *, void *, const void *, size_t) \
    X(PUT_VARINT, pk_put_varint, 0, PK_REGION(PK_IN_WRITER_BYTES), size_t, uint8_t *, int64_t, uint64_t) \
    X(PUT_BITS, pk_writer_put_bits, PK_ALLOCATES, PK_WRITER_BITS, uint64_t, zend_object *, uint64_t, uint64_t) \
    X(COPY_MAPPED, pk_try_copy_bytes, PK_ALLOCATES, 0, zend_string *, const uint8_t *, size_t) \
    X(LOAD_INTEGER, pk_load_any_width, 0, 0, int64_t, const uint8_t *, size_t, uint64_t, uint64_t) \
    X(PUT_INTEGER, pk_put_any_width, 0, PK_REGION(PK_IN_WRITER_BYTES), void, uint8_t *, size_t, uint64_t, uint64_t) \
    X(CLEAR_WRITER, pk_writer_clear, 0, PK_WRITER_BITS, void, zend_object *) \
    X(COPY_WRITER, pk_copy_writer, PK_ALLOCATES, 0, zend_string *, zend_object *) \
    X(REFILL_STRING, pk_try_refill_string, PK_ALLOCATES, PK_STRINGS, zend_string *, zend_object *, uint64_t, zend_string *) \
    X(STRING_AT, pk_try_string_at, PK_ALLOCATES, 0, zend_string *, zend_object *, uint64_t) \
    X(COLUMN_AT, pk_try_column_at, PK_ALLOCATES, 0, const zval *, zend_object *, uint64_t, zval *) \
    X(SEARCH_CHUNKS, pk_search_chunks, 0, 0, const pk_chunk *, const pk_chunks *, size_t) \
    X(DICTIONARY_ENTRY, pk_try_dictionary_entry, PK_ALLOCATES, 0, const zval *, const pk_column *, size_t) \
    X(FIND_IN_MAP, pk_int_map_find, 0, 0, pk_int_slot *, zend_object *, int64_t) \
    X(PLACE_IN_MAP, pk_int_map_place, PK_ALLOCATES, PK_REGION(PK_IN_INT_MAP), pk_int_slot *, zend_object *, int64_t) \
    X(REMOVE_FROM_MAP, pk_int_map_remove, PK_ALLOCATES, PK_REGION(PK_IN_INT_MAP), void, zend_object *, int64_t) \
    X(ROUND_OF_MAP, pk_int_map_round, 0, 0, const pk_int_slot *, zend_object_iterator *, size_t) \
    X(FIND_TEXT, pk_try_find_text, 0, 0, int64_t, zend_object *, const uint8_t *, size_t) \
    X(FIND_INTEGER, pk_try_find_integer, 0, 0, int64_t, zend_object *, int64_t)
// clang-format on

#define PK_HELPER_ENUMERATOR(name, ...) PK_HELPER_##name,
typedef enum pk_helper {
    PK_HELPERS(PK_HELPER_ENUMERATOR) PK_HELPER_COUNT
} pk_helper;
#undef PK_HELPER_ENUMERATOR

#define PK_REFS(...) (const pk_ref[]){__VA_ARGS__}, PK_COUNT_OF(((const pk_ref[]){__VA_ARGS__}))

#define PK_CALL(t, helper, ...) pk_call_helper(t, helper, 0, PK_REFS(__VA_ARGS__))

/* For a helper with PK_WRITES_ZVAL. The arguments start with the address of `zval_address`. */
#define PK_CALL_ON(t, helper, zval_address, ...) \
    pk_call_helper(t, helper, PK_ZVAL_REGIONS((zval_address).region), PK_REFS(__VA_ARGS__))

/* Fails the translation unless the arguments are those of the helper's row. */
pk_ref pk_call_helper(pk_translator *t, pk_helper helper, uint64_t zval_regions, const pk_ref *arguments,
                      uint32_t count);

/* A call of other machine code, which may do anything. */
pk_ref pk_call_code(pk_translator *t, pk_ref code, const pk_ref *arguments, uint32_t count);

#endif
