#include "streams/source.h"

#include "ext/standard/file.h"
#include "php_memory_streams.h"
#include "zend_observer.h"

#include "engine/allocate.h"
#include "engine/errors.h"
#include "engine/globals.h"
#include "streams/reader.h"

#define CHUNK_SIZE 65536

static php_stream *stream_of(const pk_source *source)
{
    const zend_resource *resource = source->resource;
    bool is_open =
        resource && (resource->type == php_file_le_stream() || resource->type == php_file_le_pstream());
    return is_open ? resource->ptr : NULL;
}

static bool file_size(php_stream *stream, zend_off_t *size)
{
    php_stream_statbuf status;
    bool is_local = php_stream_is(stream, PHP_STREAM_IS_STDIO) ||
                    php_stream_is(stream, PHP_STREAM_IS_MEMORY) || php_stream_is(stream, PHP_STREAM_IS_TEMP);
    if (!is_local || php_stream_stat(stream, &status) != 0 || (status.sb.st_mode & S_IFMT) != S_IFREG) {
        return false;
    }
    *size = status.sb.st_size;
    return true;
}

bool pk_source_open(pk_source *source, zval *value)
{
    pk_source opened = {.resource = Z_RES_P(value)};
    php_stream *stream = stream_of(&opened);
    if (!stream) {
        zend_argument_type_error(1, "must be an open stream");
        return false;
    }
    zend_off_t size;
    opened.never_waits = file_size(stream, &size);
    GC_ADDREF(opened.resource);
    *source = opened;
    return true;
}

void pk_source_close(pk_source *source)
{
    if (source->resource) {
        zend_list_delete(source->resource);
    }
}

static void note_warning(int type, zend_string *file, uint32_t line, zend_string *message)
{
    const zend_execute_data *frame = EG(current_execute_data);
    /* Only our methods count, so that a warning in an error handler does not hide the one that it handles. */
    if ((type & E_WARNING) && frame && frame->func && frame->func->type == ZEND_INTERNAL_FUNCTION &&
        frame->func->common.scope == pk_reader_ce) {
        PACKED_G(last_warned_frame) = frame;
    }
}

void pk_watch_stream_warnings(int module_type)
{
    /* An observer cannot be removed, and would outlive an extension that dl() loaded. */
    if (module_type == MODULE_PERSISTENT) {
        zend_observer_error_register(note_warning);
    }
}

static bool has_timed_out(php_stream *stream)
{
    zval facts;
    array_init(&facts);
    (void)php_stream_populate_meta_data(stream, &facts);
    const zval *timed_out = zend_hash_str_find(Z_ARR(facts), ZEND_STRL("timed_out"));
    /* PHP goes on reporting the last time-out of a socket that no longer blocks. */
    const zval *blocked = zend_hash_str_find(Z_ARR(facts), ZEND_STRL("blocked"));
    bool result = timed_out && Z_TYPE_P(timed_out) == IS_TRUE && !(blocked && Z_TYPE_P(blocked) == IS_FALSE);
    zval_ptr_dtor(&facts);
    return result;
}

static pk_source_status why_nothing_came(pk_source *source, php_stream *stream, ssize_t result)
{
    source->is_broken = stream->eof && (result < 0 || source->is_broken);
    if (EG(exception)) {
        return PK_SOURCE_FAILED;
    }
    if (!php_stream_is(stream, PHP_STREAM_IS_USERSPACE) && !stream->eof && has_timed_out(stream)) {
        pk_throw(pk_io_exception_ce, "Reading the stream timed out");
        return PK_SOURCE_FAILED;
    }
    if (result < 0 || source->is_broken) {
        pk_throw(pk_io_exception_ce, "Reading the stream failed");
        return PK_SOURCE_FAILED;
    }
    return stream->eof ? PK_SOURCE_ENDED : PK_SOURCE_WOULD_BLOCK;
}

static size_t buffered(const php_stream *stream)
{
    return MIN((size_t)(stream->writepos - stream->readpos), CHUNK_SIZE);
}

static size_t size_to_ask_for(const pk_source *source, const php_stream *stream, size_t needed)
{
    /* Asked for more than it has buffered, PHP would go on to wait for the rest. */
    if (buffered(stream) != 0) {
        return buffered(stream);
    }
    /* PHP hides a filter's failure if the same read also yields bytes. One byte fills its buffer. */
    if (stream->readfilters.head) {
        return 1;
    }
    return source->never_waits ? CHUNK_SIZE : MIN(needed, CHUNK_SIZE);
}

static ssize_t read_unbuffered(php_stream *stream, char *bytes, size_t size)
{
    ssize_t length = stream->ops->read(stream, bytes, size);
    stream->position += MAX(length, 0);
    return length;
}

static pk_source_status read_stream(pk_source *source, php_stream *stream, size_t needed, bool overlaps,
                                    zend_string **bytes)
{
    /* While another fiber is reading this stream, PHP would fill the same part of its buffer twice. */
    bool avoids_buffer = overlaps && buffered(stream) == 0 && !stream->readfilters.head;
    size_t size =
        avoids_buffer ? MIN(stream->chunk_size, CHUNK_SIZE) : size_to_ask_for(source, stream, needed);
    zend_string *chunk = zend_string_alloc(size, false);
    PACKED_G(last_warned_frame) = NULL;
    ssize_t length = avoids_buffer ? read_unbuffered(stream, ZSTR_VAL(chunk), size)
                                   : php_stream_read(stream, ZSTR_VAL(chunk), size);
    /* When a TLS connection is reset, only a warning tells that from a clean end. */
    source->is_broken |= stream->eof && !php_stream_is(stream, PHP_STREAM_IS_USERSPACE) &&
                         PACKED_G(last_warned_frame) == EG(current_execute_data);
    if (length <= 0) {
        zend_string_efree(chunk);
        return why_nothing_came(source, stream, length);
    }
    pk_check_memory();
    size_t extra = buffered(stream);
    *bytes = zend_string_realloc(chunk, length + extra, false);
    if (extra != 0) {
        php_stream_read(stream, ZSTR_VAL(*bytes) + length, extra);
    }
    ZSTR_VAL(*bytes)[ZSTR_LEN(*bytes)] = '\0';
    return PK_SOURCE_READY;
}

/* A wrapper, a filter or an error handler must not close the stream under us. Fibers may finish in any order.
 */
typedef struct protection {
    size_t reads;
    uint32_t flag_before;
} protection;

/* Returns whether another read of the stream is under way. */
static bool protect(php_stream *stream, zend_ulong handle)
{
    protection *held = zend_hash_index_find_ptr(&PACKED_G(streams_being_read), handle);
    if (!held) {
        protection fresh = {0, stream->flags & PHP_STREAM_FLAG_NO_FCLOSE};
        held = zend_hash_index_add_mem(&PACKED_G(streams_being_read), handle, &fresh, sizeof(fresh));
    }
    stream->flags |= PHP_STREAM_FLAG_NO_FCLOSE;
    return held->reads++ != 0;
}

static void unprotect(php_stream *stream, zend_ulong handle)
{
    protection *held = zend_hash_index_find_ptr(&PACKED_G(streams_being_read), handle);
    if (--held->reads == 0) {
        stream->flags = (stream->flags & ~PHP_STREAM_FLAG_NO_FCLOSE) | held->flag_before;
        zend_hash_index_del(&PACKED_G(streams_being_read), handle);
        efree(held);
    }
}

pk_source_status pk_source_read(pk_source *source, size_t needed, zend_string **bytes)
{
    php_stream *stream = stream_of(source);
    if (!stream) {
        pk_throw(pk_io_exception_ce, "The stream of this Reader has been closed");
        return PK_SOURCE_FAILED;
    }
    volatile pk_source_status status = PK_SOURCE_FAILED;
    volatile bool is_fatal = false;
    bool overlaps = protect(stream, source->resource->handle);
    /* A persistent stream outlives a fatal error, and must not stay protected. */
    zend_try
    {
        status = read_stream(source, stream, needed, overlaps, bytes);
    }
    zend_catch
    {
        is_fatal = true;
    }
    zend_end_try();
    unprotect(stream, source->resource->handle);
    if (is_fatal) {
        zend_bailout();
    }
    return status;
}

size_t pk_source_remaining(const pk_source *source)
{
    php_stream *stream = stream_of(source);
    zend_off_t size;
    if (!stream || stream->readfilters.head || !file_size(stream, &size)) {
        return 0;
    }
    return size > php_stream_tell(stream) ? (size_t)(size - php_stream_tell(stream)) : 0;
}
