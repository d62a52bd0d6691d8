/* Arrow: Columns from and to Apache Arrow's IPC format. */
#ifndef PK_ARROW_ARROW_H
#define PK_ARROW_ARROW_H

#include "memory/span.h"

void pk_register_arrow(void);

/* What is being read: for messages, "Cannot <action> "<path>"". The path may be NULL. */
typedef struct pk_arrow_origin {
    const char *action;
    const char *path;
} pk_arrow_origin;

/* Adds the Columns in some bytes: all, or those in `wanted`, from engine/names.h. Returns false after
 * throwing. */
bool pk_arrow_read(pk_span bytes, HashTable *wanted, pk_arrow_origin origin, HashTable *columns);

/* Both refuse `columns` as argument number `argument`. The second gives NULL after throwing. */
void pk_arrow_save(const zend_string *path, HashTable *columns, uint32_t argument);
zend_string *pk_arrow_encode(HashTable *columns, uint32_t argument);

#endif
