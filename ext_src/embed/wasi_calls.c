/* The calls of wasi_snapshot_preview1. Each returns one of its error numbers. */
#include "embed/wasi.h"

#include "ext/random/php_random.h"

#include "core/access.h"
#include "core/size.h"

enum {
    DONE = 0,
    TRY_AGAIN = 6,
    BAD_DESCRIPTOR = 8,
    BAD_ADDRESS = 21,
    INVALID = 28,
    IO_ERROR = 29,
    NOT_PERMITTED = 63,
    NOT_SEEKABLE = 70,
};
enum {
    REAL_TIME,
    MONOTONIC_TIME,
    CLOCK_COUNT = 4
};

#define RIGHT_TO_READ (1 << 1)
#define RIGHT_TO_WRITE (1 << 6)
#define FDSTAT_SIZE 24
#define IOVEC_SIZE 8
/* A write may stop early, and the C library goes on with the rest. */
#define MAX_IOVECS 1024
#define MAX_ARGUMENTS 4

/* The memory neither moves nor shrinks, even if a stream runs PHP code. */
typedef struct call {
    pk_wasi *wasi;
    const pk_wasm_memory *memory;
    uint64_t arguments[MAX_ARGUMENTS];
} call;

struct pk_wasi_function {
    const char *name;
    /* A letter for each: `i` for i32 and `I` for i64. NULL takes any. */
    const char *parameters;
    unsigned (*run)(const call *made);
};

/* NULL unless the range is in the memory. */
static uint8_t *locate(const call *made, uint64_t address, uint64_t size)
{
    return made->memory && pk_range_fits(address, size, made->memory->size) ? made->memory->bytes + address
                                                                            : NULL;
}

static unsigned give(const call *made, uint64_t address, size_t size, uint64_t value)
{
    uint8_t *at = locate(made, address, size);
    if (at) {
        pk_store_bits(size, PK_LITTLE, at, value);
    }
    return at ? DONE : BAD_ADDRESS;
}

static unsigned give_sizes(const call *made, pk_string_list list)
{
    unsigned error = give(made, made->arguments[0], 4, list.count);
    return error != DONE ? error : give(made, made->arguments[1], 4, list.text ? ZSTR_LEN(list.text) : 0);
}

static unsigned give_strings(const call *made, pk_string_list list)
{
    const zend_string *text = list.text ? list.text : ZSTR_EMPTY_ALLOC();
    uint8_t *pointers = locate(made, made->arguments[0], 4 * (uint64_t)list.count);
    uint8_t *copy = locate(made, made->arguments[1], ZSTR_LEN(text));
    if (!pointers || !copy) {
        return BAD_ADDRESS;
    }
    memcpy(copy, ZSTR_VAL(text), ZSTR_LEN(text));
    for (size_t at = 0; at < ZSTR_LEN(text); at += strlen(ZSTR_VAL(text) + at) + 1, pointers += 4) {
        pk_store_bits(4, PK_LITTLE, pointers, made->arguments[1] + at);
    }
    return DONE;
}

static unsigned args_sizes_get(const call *made)
{
    return give_sizes(made, made->wasi->arguments);
}

static unsigned args_get(const call *made)
{
    return give_strings(made, made->wasi->arguments);
}

static unsigned environ_sizes_get(const call *made)
{
    return give_sizes(made, made->wasi->environment);
}

static unsigned environ_get(const call *made)
{
    return give_strings(made, made->wasi->environment);
}

static unsigned clock_res_get(const call *made)
{
    return made->arguments[0] < CLOCK_COUNT ? give(made, made->arguments[1], 8, 1000) : INVALID;
}

/* The last two clocks are of the CPU. */
static unsigned clock_time_get(const call *made)
{
    uint64_t id = made->arguments[0];
    struct timespec now;
    if (id >= CLOCK_COUNT || timespec_get(&now, TIME_UTC) == 0) {
        return INVALID;
    }
    uint64_t time = id == REAL_TIME        ? (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec
                    : id == MONOTONIC_TIME ? pk_nanoseconds()
                                           : (uint64_t)clock() * (1000000000 / CLOCKS_PER_SEC);
    return give(made, made->arguments[2], 8, time);
}

static unsigned random_get(const call *made)
{
    uint8_t *bytes = locate(made, made->arguments[0], made->arguments[1]);
    return !bytes                                                          ? BAD_ADDRESS
           : php_random_bytes_silent(bytes, made->arguments[1]) == SUCCESS ? DONE
                                                                           : IO_ERROR;
}

/* Returns the number of bytes, or an error number with a minus. */
static ssize_t transfer_once(const zval *resource, uint8_t *bytes, size_t size, bool writes)
{
    if (Z_ISUNDEF_P(resource)) {
        return writes ? (ssize_t)size : 0;
    }
    php_stream *stream =
        zend_fetch_resource2(Z_RES_P(resource), NULL, php_file_le_stream(), php_file_le_pstream());
    if (!stream) {
        return -BAD_DESCRIPTOR;
    }
    /* As fread() does, lest a wrapper or a filter close it meanwhile. */
    uint32_t was_open_only = stream->flags & PHP_STREAM_FLAG_NO_FCLOSE;
    stream->flags |= PHP_STREAM_FLAG_NO_FCLOSE;
    ssize_t done =
        writes ? php_stream_write(stream, (char *)bytes, size) : php_stream_read(stream, (char *)bytes, size);
    bool has_ended = !writes && done == 0 && !EG(exception) && php_stream_eof(stream);
    stream->flags = (stream->flags & ~PHP_STREAM_FLAG_NO_FCLOSE) | was_open_only;
    return done < 0 || EG(exception) ? -IO_ERROR : done == 0 && !has_ended ? -TRY_AGAIN : done;
}

/* A read fills one piece at most, since a second might wait for more input. */
static unsigned transfer(const call *made, bool writes)
{
    uint64_t descriptor = made->arguments[0];
    if (descriptor >= PK_STANDARD_STREAMS || (descriptor != 0) != writes) {
        return BAD_DESCRIPTOR;
    }
    uint64_t count = MIN(made->arguments[2], MAX_IOVECS);
    const uint8_t *pieces = locate(made, made->arguments[1], IOVEC_SIZE * count);
    if (!pieces || !locate(made, made->arguments[3], 4)) {
        return BAD_ADDRESS;
    }
    uint64_t total = 0;
    for (uint64_t i = 0; i < count && (writes || total == 0); i++) {
        uint64_t size = pk_load_bits(4, PK_LITTLE, pieces + IOVEC_SIZE * i + 4);
        uint8_t *bytes = locate(made, pk_load_bits(4, PK_LITTLE, pieces + IOVEC_SIZE * i), size);
        size_t allowed = MIN(size, INT32_MAX - total);
        ssize_t done = !bytes ? -BAD_ADDRESS
                       : allowed == 0
                           ? 0
                           : transfer_once(&made->wasi->streams[descriptor], bytes, allowed, writes);
        if (done < 0 && total == 0) {
            return (unsigned)-done;
        }
        total += done < 0 ? 0 : (uint64_t)done;
        if (done != (ssize_t)size) {
            break;
        }
    }
    return give(made, made->arguments[3], 4, total);
}

static unsigned fd_read(const call *made)
{
    return transfer(made, false);
}

static unsigned fd_write(const call *made)
{
    return transfer(made, true);
}

/* The stream stays PHP's to close. */
static unsigned fd_close(const call *made)
{
    return made->arguments[0] < PK_STANDARD_STREAMS ? DONE : BAD_DESCRIPTOR;
}

static unsigned fd_seek(const call *made)
{
    return made->arguments[0] < PK_STANDARD_STREAMS ? NOT_SEEKABLE : BAD_DESCRIPTOR;
}

/* As a character device that cannot seek, which the C library takes for a terminal and flushes at each line.
 */
static unsigned fd_fdstat_get(const call *made)
{
    const uint8_t character_device = 2;
    uint8_t *status = locate(made, made->arguments[1], FDSTAT_SIZE);
    if (made->arguments[0] >= PK_STANDARD_STREAMS || !status) {
        return status ? BAD_DESCRIPTOR : BAD_ADDRESS;
    }
    memset(status, 0, FDSTAT_SIZE);
    status[0] = character_device;
    status[8] = made->arguments[0] == 0 ? RIGHT_TO_READ : RIGHT_TO_WRITE;
    return DONE;
}

/* The C library looks for open folders until it gets this answer, and exits on any other. */
static unsigned fd_prestat_get(const call *made)
{
    return BAD_DESCRIPTOR;
}

static unsigned refuse(const call *made)
{
    return NOT_PERMITTED;
}

static const pk_wasi_function functions[] = {
    {"args_get", "ii", args_get},
    {"args_sizes_get", "ii", args_sizes_get},
    {"clock_res_get", "ii", clock_res_get},
    {"clock_time_get", "iIi", clock_time_get},
    {"environ_get", "ii", environ_get},
    {"environ_sizes_get", "ii", environ_sizes_get},
    {"fd_close", "i", fd_close},
    {"fd_fdstat_get", "ii", fd_fdstat_get},
    {"fd_prestat_get", "ii", fd_prestat_get},
    {"fd_read", "iiii", fd_read},
    {"fd_seek", "iIii", fd_seek},
    {"fd_write", "iiii", fd_write},
    {"proc_exit", "i", NULL},
    {"random_get", "ii", random_get},
    {NULL, NULL, refuse},
};

static bool is_named(pk_wasm_name name, const char *text)
{
    return name.length == strlen(text) && memcmp(name.bytes, text, name.length) == 0;
}

bool pk_is_wasi_module(pk_wasm_name name)
{
    return is_named(name, "wasi_snapshot_preview1");
}

const pk_wasi_function *pk_find_wasi_function(pk_wasm_name name, const pk_wasm_signature *signature)
{
    const pk_wasi_function *function = functions;
    while (function->name && !is_named(name, function->name)) {
        function++;
    }
    const char *letters = function->parameters;
    bool matches = signature->result_count == (function->run != NULL) &&
                   (!function->run || signature->results[0] == PK_WASM_I32) &&
                   (!letters || strlen(letters) == signature->parameter_count);
    for (uint32_t i = 0; matches && letters && i < signature->parameter_count; i++) {
        matches = signature->parameters[i] == (letters[i] == 'i' ? PK_WASM_I32 : PK_WASM_I64);
    }
    return matches ? function : NULL;
}

pk_wasm_trap pk_call_wasi(pk_exports *exports, const pk_wasi_function *function)
{
    pk_wasm_instance *instance = exports->instance;
    if (!function->run) {
        exports->exit_status = (uint32_t)instance->values[0];
        return PK_WASM_TRAP_EXIT;
    }
    call made = {pk_wasi_of(exports->wasi), instance->memory, {0}};
    memcpy(made.arguments, instance->values, sizeof(made.arguments));
    unsigned error = function->run(&made);
    instance->values[0] = error;
    return PK_WASM_NO_TRAP;
}
