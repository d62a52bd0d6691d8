/* Column as a PHP object: indexing, comparing and dumping. */
#include "tables/column_rows.h"

#include "ext/json/php_json.h"
#include "zend_interfaces.h"

#include "engine/handlers.h"
#include "engine/write_fetch.h"
#include "memory/bus_error.h"
#include "objects/iterator.h"
#include "objects/property_table.h"
#include "objects/sequence.h"
#include "objects/view_handlers.h"

#include "arginfo/Column_arginfo.h"

zend_class_entry *pk_column_ce;
static zend_object_handlers handlers;

static zend_object *create_object(zend_class_entry *class_entry)
{
    pk_column *column = zend_object_alloc(sizeof(pk_column), class_entry);
    column->storage = &pk_no_storage;
    zend_object_std_init(&column->std, class_entry);
    object_properties_init(&column->std, class_entry);
    column->std.handlers = &handlers;
    GC_ADD_FLAGS(&column->std, GC_NOT_COLLECTABLE);
    return &column->std;
}

pk_column *pk_column_create(void)
{
    return pk_column_of(create_object(pk_column_ce));
}

static void free_object(zend_object *object)
{
    pk_column *column = pk_column_of(object);
    zend_object_std_dtor(object);
    pk_column_detach(column);
    if (column->snapshot) {
        zend_array_release(column->snapshot);
    }
}

static zend_object *clone_object(zend_object *object)
{
    pk_column *copy = pk_column_create();
    pk_column_copy(copy, pk_column_of(object), NULL, true);
    return &copy->std;
}

static void throw_read_only(void)
{
    /* `+=` goes on to write after its read has thrown. */
    if (!EG(exception)) {
        zend_throw_error(NULL, "A Column is read-only: make a new one with Column::from()");
    }
}

static zval *read_dimension(zend_object *object, zval *offset, int type, zval *result)
{
    if (PK_UNLIKELY(pk_is_write_fetch(type) || !offset)) {
        throw_read_only();
        return NULL;
    }
    const pk_column *column = pk_column_of(object);
    zend_long row;
    ZVAL_NULL(result);
    if (pk_index_from_value(offset, &row) && (zend_ulong)row < column->chunks.row_count) {
        pk_column_value(column, (size_t)row, result);
    } else if (type == BP_VAR_R) {
        pk_throw_bad_index(object, column->chunks.row_count, offset);
    }
    return result;
}

static void write_dimension(zend_object *object, zval *offset, zval *value)
{
    throw_read_only();
}

static zend_result count_elements(zend_object *object, zend_long *count)
{
    *count = (zend_long)pk_column_of(object)->chunks.row_count;
    return SUCCESS;
}

static HashTable *get_properties(zend_object *object)
{
    pk_column *column = pk_column_of(object);
    if (!pk_is_taken_as_array(object, column->type.format.form > PK_CELL_NUMBER) || EG(exception)) {
        return zend_std_get_properties(object);
    }
    /* One that is empty may be left from a failure. */
    if (column->snapshot && zend_hash_num_elements(column->snapshot) == 0) {
        zend_array_release(column->snapshot);
        column->snapshot = NULL;
    }
    return column->snapshot = column->snapshot ? column->snapshot : pk_column_to_list(column, false);
}

static HashTable *get_properties_for(zend_object *object, zend_prop_purpose purpose)
{
    return purpose == ZEND_PROP_PURPOSE_ARRAY_CAST || purpose == ZEND_PROP_PURPOSE_VAR_EXPORT
               ? pk_column_to_list(pk_column_of(object), true)
               : zend_std_get_properties_for(object, purpose);
}

static HashTable *get_debug_info(zend_object *object, int *is_temporary)
{
    const pk_column *column = pk_column_of(object);
    *is_temporary = true;
    if (column->shape == 0 || !pk_storage_has(column->storage, 0, column->chunks.end)) {
        return pk_debug_instead("no bytes");
    }
    char name[PK_TYPE_NAME_SIZE];
    zval dump;
    array_init(&dump);
    add_assoc_string(&dump, "type", pk_spell_column_type(&column->type, name));
    size_t row = 0;
    for (zval value;
         row < MIN(column->chunks.row_count, PK_ELEMENTS_IN_DUMP) && pk_try_column_value(column, row, &value);
         row++) {
        add_next_index_zval(&dump, &value);
    }
    pk_resume_bus_errors();
    if (row != column->chunks.row_count) {
        add_assoc_str(&dump, "...", zend_strpprintf(0, "%zu more", column->chunks.row_count - row));
    }
    return Z_ARR(dump);
}

static bool are_equal_cells(pk_cell_format format, pk_text left, pk_text right)
{
    if (!left.bytes || !right.bytes) {
        return left.bytes == right.bytes;
    }
    return format.form == PK_CELL_NUMBER && !pk_scalar_is_integer(format.scalar)
               ? pk_load_float(format.scalar, left.bytes) == pk_load_float(format.scalar, right.bytes)
               : pk_same_text(left, right);
}

static int compare_objects(zval *left_value, zval *right_value)
{
    ZEND_COMPARE_OBJECTS_FALLBACK(left_value, right_value);
    const pk_column *left = pk_column_of(Z_OBJ_P(left_value));
    const pk_column *right = pk_column_of(Z_OBJ_P(right_value));
    bool are_equal = pk_column_require_readable(left) && pk_column_require_readable(right) &&
                     pk_column_types_are_equal(&left->type, &right->type) &&
                     left->chunks.row_count == right->chunks.row_count;
    for (size_t row = 0; are_equal && left->type.format.form != PK_CELL_NULL && row < left->chunks.row_count;
         row++) {
        pk_text ours;
        pk_text theirs;
        are_equal = pk_require_cell(left, row, &ours) && pk_require_cell(right, row, &theirs) &&
                    are_equal_cells(left->type.format, ours, theirs);
    }
    return are_equal ? 0 : ZEND_UNCOMPARABLE;
}

void pk_register_column(void)
{
    pk_init_handlers(&handlers, (pk_object_kind){.offset = offsetof(pk_column, std),
                                                 .free = free_object,
                                                 .clone = clone_object,
                                                 .compare = compare_objects});
    handlers.get_gc = pk_get_no_gc;
    handlers.read_dimension = read_dimension;
    handlers.write_dimension = write_dimension;
    handlers.has_dimension = pk_sequence_has_dimension;
    handlers.unset_dimension = pk_sequence_unset_dimension;
    handlers.count_elements = count_elements;
    handlers.get_properties = get_properties;
    handlers.get_properties_for = get_properties_for;
    handlers.get_debug_info = get_debug_info;

    pk_column_ce = register_class_Packed_Column(zend_ce_arrayaccess, zend_ce_aggregate, zend_ce_countable,
                                                php_json_serializable_ce);
    pk_column_ce->create_object = create_object;
    pk_column_ce->get_iterator = pk_get_counted_iterator;
}
