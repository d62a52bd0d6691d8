/* Reading up to a delimiter. */
#include "streams/reader.h"

#include "core/size.h"
#include "engine/allocate.h"
#include "engine/errors.h"

#define MAX_SEARCHES 256

/*
 * No delimiter starts between these positions, at a multiple of `unit` from the first. Knowing that keeps the
 * time linear while bytes trickle in.
 */
typedef struct search {
    size_t from;
    size_t to;
    size_t unit;
} search;

static void free_search(zval *entry)
{
    efree(Z_PTR_P(entry));
}

/* How many bytes from the cursor on need no second look. */
static size_t already_searched(const pk_reader *reader, zend_string *delimiter, size_t unit)
{
    const search *earlier = reader->searches ? zend_hash_find_ptr(reader->searches, delimiter) : NULL;
    size_t position = pk_reader_position(reader);
    bool applies = earlier && earlier->from <= position && position <= earlier->to &&
                   unit % earlier->unit == 0 && (position - earlier->from) % earlier->unit == 0;
    return applies ? earlier->to - position : 0;
}

static void remember_search(pk_reader *reader, zend_string *delimiter, size_t unit, size_t searched)
{
    /* The bytes of a Buffer can still change. */
    if (reader->storage->kind != PK_STORAGE_STRING && reader->storage->kind != PK_STORAGE_INPUT) {
        return;
    }
    if (!reader->searches) {
        ALLOC_HASHTABLE(reader->searches);
        zend_hash_init(reader->searches, 0, NULL, free_search, false);
    } else if (zend_hash_num_elements(reader->searches) > MAX_SEARCHES) {
        zend_hash_clean(reader->searches);
    }
    search done = {pk_reader_position(reader), pk_reader_position(reader) + searched, unit};
    zend_hash_update_mem(reader->searches, delimiter, &done, sizeof(done));
}

/* The first match from offset `from` on that starts at a multiple of `unit`, or NULL. */
static const char *find(const char *bytes, size_t from, size_t length, const zend_string *delimiter,
                        size_t unit)
{
    while (from < length) {
        const char *found =
            zend_memnstr(bytes + from, ZSTR_VAL(delimiter), ZSTR_LEN(delimiter), bytes + length);
        size_t excess = found && unit > 1 ? (size_t)(found - bytes) % unit : 0;
        if (excess == 0) {
            return found;
        }
        from = (size_t)(found - bytes) + (unit - excess);
    }
    return NULL;
}

ZEND_METHOD(Packed_Reader, until)
{
    zend_string *delimiter;
    zend_long unit = 1;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_STR(delimiter)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(unit)
    ZEND_PARSE_PARAMETERS_END();

    if (ZSTR_LEN(delimiter) == 0) {
        zend_argument_value_error(1, "must not be empty");
        RETURN_THROWS();
    }
    pk_reader *reader = pk_reader_of(Z_OBJ_P(ZEND_THIS));
    if (!pk_reader_require_between(reader, 2, unit, 1, PK_MAX_SIZE)) {
        RETURN_THROWS();
    }
    size_t searched = already_searched(reader, delimiter, unit);
    pk_source_status status = PK_SOURCE_READY;
    size_t length = 0;
    while (status == PK_SOURCE_READY) {
        length = pk_reader_at_hand(reader);
        const char *at = (const char *)pk_reader_peek(reader, length);
        if (!at) {
            RETURN_THROWS();
        }
        const char *found = find(at, searched, length, delimiter, unit);
        /* A mapped file can be cut short during the search. */
        if (!pk_pages_were_there()) {
            RETURN_THROWS();
        }
        if (found) {
            pk_bytes_to_zval(at, found - at, return_value);
            pk_reader_consume(reader, (size_t)(found - at) + ZSTR_LEN(delimiter));
            return;
        }
        searched = length - MIN(length, ZSTR_LEN(delimiter) - 1);
        status = pk_reader_fill(reader, length + 1);
    }
    remember_search(reader, delimiter, unit, searched);
    if (status == PK_SOURCE_ENDED) {
        char position[PK_POSITION_TEXT_SIZE];
        pk_throw_end_of_data(1, pk_reader_takes_more(reader),
                             "The delimiter is not in the %zu byte%s that remain at %s", length,
                             pk_plural(length), pk_reader_spell_position(reader, position));
    } else {
        pk_reader_throw_shortage(reader, status, length + 1);
    }
}
