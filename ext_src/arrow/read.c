/* Making Columns of what ipc/table.h finds. */
#include "arrow/arrow.h"

#include "engine/allocate.h"
#include "engine/errors.h"
#include "engine/stack.h"
#include "ipc/table.h"
#include "layouts/scope.h"
#include "memory/bus_error.h"
#include "tables/column.h"

/* For nested fields, and for the codecs' libraries. */
#define STACK_FOR_READING ((size_t)32 << 10)

typedef struct reading {
    pk_ipc_table table;
    pk_span bytes;
    HashTable *wanted;
    /* By their place in the table, each once it is needed. */
    pk_column **dictionaries;
} reading;

/* PHP's test for a number needs a NUL after the text, which a damaged name may lack. */
static zend_string *string_of(pk_text name)
{
    return zend_string_init((const char *)name.bytes, name.length, false);
}

static bool is_wanted(pk_text name, void *context)
{
    const reading *work = context;
    zend_string *key = work->wanted ? string_of(name) : NULL;
    bool is = !key || zend_symtable_exists(work->wanted, key);
    if (key) {
        zend_string_release(key);
    }
    return is;
}

/* PHP's allocator has a block of its own for what passes a chunk. Smaller blocks share chunks, and leave
 * gaps. */
static size_t cost_of(size_t size)
{
    size_t pages = ZEND_MM_ALIGNED_SIZE_EX(size, ZEND_MM_PAGE_SIZE);
    return size <= ZEND_MM_MAX_SMALL_SIZE || size > ZEND_MM_MAX_LARGE_SIZE
               ? size + size / 1024
               : ZEND_MM_CHUNK_SIZE / (ZEND_MM_MAX_LARGE_SIZE / pages);
}

/* A small file can list very many columns and batches. That is refused rather than left to be a fatal error.
 */
static void *reallocate_within_limit(void *block, size_t size)
{
    return size <= ZEND_MM_MAX_SMALL_SIZE || pk_fits_memory_limit(size)
               ? pk_request_allocator.reallocate(block, size)
               : NULL;
}

static bool require_room_for_objects(reading *work)
{
    size_t size = (work->table.column_count + work->table.dictionary_count) * 2 * sizeof(pk_column);
    return size <= ZEND_MM_MAX_LARGE_SIZE || pk_fits_memory_limit(size) ||
           pk_ipc_refuse(&work->table.input, PK_IPC_NO_MEMORY);
}

static bool require_memory(reading *work)
{
    pk_ipc_table *table = &work->table;
    size_t size = 0;
    size_t cost = 0;
    for (size_t i = 0; i < table->column_count + table->dictionary_count && cost <= PK_MAX_SIZE; i++) {
        const pk_ipc_array *array = i < table->column_count
                                        ? &table->columns[i].values
                                        : &table->dictionaries[i - table->column_count].values;
        size += array->chunks.end;
        cost += cost_of(array->chunks.end);
    }
    return (cost <= PK_MAX_SIZE && pk_fits_memory_limit(cost)) ||
           pk_ipc_refuse(
               &table->input,
               "it is compressed, and its %llu bytes would pass memory_limit. Name fewer columns, or "
               "write it with compression='uncompressed', which is mapped",
               (unsigned long long)size);
}

/* The table counts from the start of the input, and a Column from that of the storage. */
static void move_chunks(pk_chunks *chunks, size_t distance)
{
    chunks->end += distance;
    for (size_t i = 0; i < chunks->count; i++) {
        chunks->list[i].validity += distance;
        chunks->list[i].values += distance;
    }
    for (size_t i = 0; i < chunks->text_count; i++) {
        chunks->texts[i].offset += distance;
    }
}

/* Gives NULL after a fault. */
static pk_column *make_column(reading *work, pk_ipc_array *array, pk_column *dictionary)
{
    pk_storage *storage;
    bool is_sound = true;
    if (work->table.has_pieces) {
        storage = pk_storage_allocate_input(array->chunks.end);
        pk_defer_bus_errors();
        is_sound = pk_ipc_fill(&work->table, array, storage->bytes);
        is_sound &= pk_resume_bus_errors();
    } else {
        storage = pk_storage_retain(work->bytes.storage);
        move_chunks(&array->chunks, work->bytes.offset);
    }
    pk_column *column = is_sound ? pk_column_create() : NULL;
    if (column) {
        pk_column_attach(column, &array->type, &array->chunks, storage, dictionary);
    }
    pk_storage_release(storage);
    return column;
}

static bool add_column(reading *work, pk_ipc_column *found, HashTable *columns)
{
    pk_column **dictionary =
        found->dictionary ? &work->dictionaries[found->dictionary - work->table.dictionaries] : NULL;
    if (dictionary && !*dictionary) {
        *dictionary = make_column(work, &found->dictionary->values, NULL);
    }
    pk_column *column = !dictionary || *dictionary
                            ? make_column(work, &found->values, dictionary ? *dictionary : NULL)
                            : NULL;
    if (!column) {
        return false;
    }
    zend_string *name = string_of(found->values.name);
    bool is_new = !zend_symtable_exists(columns, name);
    zval value;
    ZVAL_OBJ(&value, &column->std);
    zend_symtable_update(columns, name, &value);
    zend_string_release(name);
    return is_new ||
           pk_ipc_refuse(&work->table.input,
                         "two columns have the name \"%.*s\". To read others without them, pass their names",
                         PK_SHOWN_NAME(found->values.name));
}

static bool add_columns(reading *work, HashTable *columns)
{
    work->dictionaries = ecalloc(work->table.dictionary_count + 1, sizeof(void *));
    bool is_sound = true;
    for (size_t i = 0; is_sound && i < work->table.column_count; i++) {
        is_sound = add_column(work, &work->table.columns[i], columns);
    }
    for (size_t i = 0; i < work->table.dictionary_count; i++) {
        if (work->dictionaries[i]) {
            OBJ_RELEASE(&work->dictionaries[i]->std);
        }
    }
    efree((void *)work->dictionaries);
    return is_sound;
}

static void require_wanted(reading *work, const HashTable *columns)
{
    const zval *name;
    ZEND_HASH_FOREACH_VAL (work->wanted, name) {
        if (!zend_symtable_find(columns, Z_STR_P(name))) {
            pk_ipc_refuse(&work->table.input, "it has no column \"%.100s\"", Z_STRVAL_P(name));
        }
    }
    ZEND_HASH_FOREACH_END();
}

bool pk_arrow_read(pk_span bytes, HashTable *wanted, pk_arrow_origin origin, HashTable *columns)
{
    const uint8_t *start = pk_storage_readable(bytes.storage, bytes.offset, bytes.count);
    if (!start || !pk_require_stack(STACK_FOR_READING)) {
        return false;
    }
    const pk_allocator allocator = {reallocate_within_limit, pk_request_allocator.release};
    reading work = {{.allocator = &allocator, .is_wanted = is_wanted, .context = &work}, bytes, wanted, NULL};
    if (pk_ipc_read_table(&work.table, (pk_text){start, bytes.count}) && require_room_for_objects(&work) &&
        (!work.table.has_pieces || require_memory(&work)) && add_columns(&work, columns) && wanted) {
        require_wanted(&work, columns);
    }
    pk_ipc_free_table(&work.table);
    /* If a mapped file was cut short, that is the real cause. */
    if (!pk_ipc_is_sound(&work.table.input) && !EG(exception)) {
        const char *quote = origin.path ? "\"" : "";
        pk_throw(pk_decode_exception_ce, "Cannot %s%s%s%s%s: %s", origin.action, origin.path ? " " : "",
                 quote, origin.path ? origin.path : "", quote, work.table.input.fault);
    }
    return !EG(exception);
}
