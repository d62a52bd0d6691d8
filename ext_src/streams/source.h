/* A PHP stream, read without ever waiting for more than is needed. */
#ifndef PK_STREAMS_SOURCE_H
#define PK_STREAMS_SOURCE_H

#include "engine/compat.h"

typedef struct pk_source {
    zend_resource *resource; /* NULL if there is no stream */
    /* A file or memory, where asking for more than is needed cannot block. */
    bool never_waits;
    /* A read failed for good. PHP reports the end of the data from then on, which would hide the loss. */
    bool is_broken;
} pk_source;

typedef enum pk_source_status {
    PK_SOURCE_READY,
    PK_SOURCE_ENDED,
    PK_SOURCE_WOULD_BLOCK,
    PK_SOURCE_FAILED, /* an exception is pending */
} pk_source_status;

/* For MINIT. */
void pk_watch_stream_warnings(int module_type);

/* Retains the stream. Throws and returns false if the value is no open stream. */
bool pk_source_open(pk_source *source, zval *value);
void pk_source_close(pk_source *source);

/* Reads at least one byte into a new string, and at most a bounded number however many are `needed`. */
pk_source_status pk_source_read(pk_source *source, size_t needed, zend_string **bytes);

/* How many bytes are known to be left: those of a file, and none for other streams. */
size_t pk_source_remaining(const pk_source *source);

#endif
