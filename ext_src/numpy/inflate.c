/* Inflating a member through PHP's zlib, a little at a time, so that it takes no more memory than it
 * declares. */
#include "numpy/npz.h"

#include "zend_exceptions.h"

#include "engine/allocate.h"
#include "engine/errors.h"

/* No deflated data grows by more. */
#define HIGHEST_RATIO 1032
#define INPUT_STEP 1024
#define RAW_DEFLATE (-15)

static zend_function *zlib_function(const char *name)
{
    zend_function *function = zend_hash_str_find_ptr(CG(function_table), name, strlen(name));
    return function && function->type == ZEND_INTERNAL_FUNCTION ? function : NULL;
}

typedef struct output {
    uint8_t *bytes;
    size_t size;
    /* The rest of the data is of no interest. */
    bool is_start;
} output;

/* Returns how much it has filled, or more than the size if the data goes on or is damaged. */
static size_t fill(output contents, zend_function *add, const zval *context, const uint8_t *input,
                   size_t size)
{
    size_t filled = 0;
    size_t enough = contents.is_start ? contents.size : SIZE_MAX;
    for (size_t done = 0; done < size && filled < enough && !EG(exception); done += INPUT_STEP) {
        zval arguments[2];
        zval piece;
        ZVAL_COPY_VALUE(&arguments[0], context);
        ZVAL_STRINGL(&arguments[1], (const char *)input + done, MIN(size - done, INPUT_STEP));
        zend_call_known_function(add, NULL, NULL, &piece, 2, arguments, NULL);
        if (Z_TYPE(piece) == IS_STRING && (contents.is_start || Z_STRLEN(piece) <= contents.size - filled)) {
            size_t length = MIN(Z_STRLEN(piece), contents.size - filled);
            memcpy(contents.bytes + filled, Z_STRVAL(piece), length);
            filled += length;
        } else {
            filled = SIZE_MAX;
        }
        zval_ptr_dtor(&piece);
        zval_ptr_dtor(&arguments[1]);
    }
    return filled;
}

static bool inflate_into(output contents, zend_function *start, zend_function *add, const uint8_t *input,
                         size_t size)
{
    /* zlib reports damage as a warning, which must not reach the program's error handler. */
    zend_error_handling handling;
    zend_replace_error_handling(EH_THROW, pk_decode_exception_ce, &handling);
    zval encoding;
    zval context;
    ZVAL_LONG(&encoding, RAW_DEFLATE);
    zend_call_known_function(start, NULL, NULL, &context, 1, &encoding, NULL);
    bool is_exact =
        Z_TYPE(context) == IS_OBJECT && fill(contents, add, &context, input, size) == contents.size;
    zval_ptr_dtor(&context);
    zend_restore_error_handling(&handling);
    if (EG(exception) && EG(exception)->ce == pk_decode_exception_ce) {
        zend_clear_exception();
        return false;
    }
    return is_exact && !EG(exception);
}

static bool inflate_member(const pk_npy_origin *origin, const uint8_t *file, const pk_zip_member *member,
                           output contents)
{
    zend_function *start = zlib_function("inflate_init");
    zend_function *add = zlib_function("inflate_add");
    if (!start || !add) {
        return pk_npy_refuse(origin, "it is compressed, and PHP's zlib extension is not available");
    }
    return inflate_into(contents, start, add, file + member->offset, member->stored_size) ||
           pk_npy_refuse(origin, "its compressed data is damaged");
}

bool pk_npz_inflate_start(const pk_npy_origin *origin, const uint8_t *file, const pk_zip_member *member,
                          uint8_t *start, size_t length)
{
    return inflate_member(origin, file, member, (output){start, length, true});
}

pk_storage *pk_npz_inflate(const pk_npy_origin *origin, const uint8_t *file, const pk_zip_member *member)
{
    if (member->size / HIGHEST_RATIO > member->stored_size) {
        pk_npy_refuse(origin, "it declares %zu bytes, more than its compressed data can hold", member->size);
    } else if (!pk_fits_memory_limit(member->size)) {
        pk_npy_refuse(origin, "it is compressed, and its %zu bytes would pass memory_limit", member->size);
    } else {
        pk_storage *contents = pk_storage_allocate_input(member->size);
        if (inflate_member(origin, file, member, (output){contents->bytes, contents->size, false})) {
            return contents;
        }
        pk_storage_release(contents);
    }
    return NULL;
}
