/* Paths as PHP code gives them. */
#ifndef PK_MEMORY_FILE_PATH_H
#define PK_MEMORY_FILE_PATH_H

#include "engine/compat.h"

#include "core/file.h"

/* Throws "Cannot <action> "<path>": <cause>" as an IoException, and returns false. */
PK_COLD bool pk_throw_file_fault(const char *action, const char *path, const char *cause);

/* Makes the first argument of a method absolute, links and all. Throws and returns false for a URL. */
bool pk_absolute_path(const char *action, const zend_string *path, char absolute[PK_PATH_SIZE]);

/*
 * Resolves an absolute path. Throws and returns false if that fails, or if open_basedir forbids the result.
 */
bool pk_allowed_path(const char *action, const char *absolute, char resolved[PK_PATH_SIZE]);

/* Replaces a file as pk_file_replace() does, or throws. A filler that gives up must have thrown. */
void pk_save_file(const zend_string *path, pk_file_filler fill, void *context);

#endif
