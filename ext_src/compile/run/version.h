/* Compiling a function from one entry on: translate, optimise, generate, install. */
#ifndef PK_COMPILE_RUN_VERSION_H
#define PK_COMPILE_RUN_VERSION_H

#include "compile/state/binding.h"

/*
 * Gives the entry a version and returns NULL, or returns why it cannot. With `may_refuse`, that may be
 * because it would not gain.
 */
const char *pk_make_version(pk_binding *binding, pk_entry *entry, bool may_refuse);

#endif
