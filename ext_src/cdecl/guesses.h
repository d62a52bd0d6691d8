/* Where the source hints at a packing or an alignment that we do not apply, only the records that it would
 * change fail. */
#ifndef PK_CDECL_GUESSES_H
#define PK_CDECL_GUESSES_H

#include "cdecl/declared.h"

/* For a record whose members are placed: the guess about packing or alignment that decides it, or NULL. */
const pk_flaw *pk_deciding_guess(pk_declared_record *record);

#endif
