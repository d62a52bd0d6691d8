/* Paths as PHP code gives them. */
#ifndef PK_MEMORY_FILE_PATH_H
#define PK_MEMORY_FILE_PATH_H

#include "engine/compat.h"

#include "core/file.h"

/* Throws "Cannot <action> "<path>": <cause>" as an IoException, and returns false. */
PK_COLD bool pk_throw_file_fault(const char *action, const char *path, const char *cause);

/*
 * Makes the first argument of a method absolute, and returns that; or under open_basedir `resolved`, which is
 * the path that was checked. Returns NULL after throwing.
 */
const char *pk_path_to_open(const char *action, const zend_string *path, char absolute[PK_PATH_SIZE],
                            char resolved[PK_PATH_SIZE]);

/* Replaces a file as pk_file_replace() does, or throws. A filler that gives up must have thrown. */
void pk_save_file(const zend_string *path, pk_file_filler fill, void *context);

#endif
