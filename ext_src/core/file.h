/* Mapping and replacing files. Paths are absolute, and UTF-8 on Windows. */
#ifndef PK_CORE_FILE_H
#define PK_CORE_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PK_PATH_SIZE 4096

/* A function that returns false has put the cause here, as the end of a sentence. */
typedef struct pk_file_fault {
    char cause[256];
} pk_file_fault;

typedef struct pk_file_identity {
    uint64_t device;
    uint64_t number;
    uint64_t size;
    /* When its contents or permissions last changed. */
    uint64_t changed;
} pk_file_identity;

typedef struct pk_mapping {
    uint8_t *bytes; /* NULL if `size` is 0 */
    size_t size;
    pk_file_identity file;
    /* Windows needs the file to flush a writable mapping. */
    void *handle;
} pk_mapping;

bool pk_file_identify(const char *path, pk_file_identity *identity, pk_file_fault *fault);

/* Whether the last change is so long ago that the coarse clock of a file system would show a further one. */
bool pk_file_is_settled(const pk_file_identity *identity);

/* The path without links and dots. The file itself need not exist. */
bool pk_file_resolve(const char *path, char resolved[PK_PATH_SIZE], pk_file_fault *fault);

/* Maps the whole of a regular file. */
bool pk_mapping_open(const char *path, bool writable, pk_mapping *mapping, pk_file_fault *fault);

/* Maps zeros that child processes share. */
bool pk_mapping_share(size_t size, pk_mapping *mapping, pk_file_fault *fault);

/* Waits until a range is on the disk. */
bool pk_mapping_flush(const pk_mapping *mapping, size_t offset, size_t length, pk_file_fault *fault);

void pk_mapping_close(pk_mapping *mapping);

/* The new file while it is being written. */
typedef struct pk_file_writer pk_file_writer;

bool pk_file_write(pk_file_writer *writer, uint64_t position, const void *bytes, size_t size);

/* Writes all of a file's contents. It returns false as soon as pk_file_write() does, or to give up. */
typedef bool (*pk_file_filler)(pk_file_writer *writer, void *context);

/* Gives a resolved path new contents, durably. Whatever happens, it has either all the old or all the new. */
bool pk_file_replace(const char *path, pk_file_filler fill, void *context, pk_file_fault *fault);

typedef struct pk_file_piece {
    const void *bytes;
    size_t size;
} pk_file_piece;

/* A filler whose context is an array of pieces, which ends in one with no `bytes`. */
bool pk_write_pieces(pk_file_writer *writer, void *pieces);

#endif
