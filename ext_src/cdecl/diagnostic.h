/* Why C source or a descriptor was refused. */
#ifndef PK_CDECL_DIAGNOSTIC_H
#define PK_CDECL_DIAGNOSTIC_H

#include <stdint.h>

typedef struct pk_diagnostic {
    /* Both count from 1, and are 0 where the fault has no place in the source. */
    uint32_t line;
    uint32_t column;
    /* Complete and ready to show, with the place if there is one. */
    char message[768];
} pk_diagnostic;

#endif
