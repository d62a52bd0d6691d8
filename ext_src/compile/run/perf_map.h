/* With packed.perf_map, the file from which Linux's `perf` takes the names of machine code. */
#ifndef PK_COMPILE_RUN_PERF_MAP_H
#define PK_COMPILE_RUN_PERF_MAP_H

#include "compile/state/binding.h"

/* A failure only leaves the version without a name. */
void pk_add_to_perf_map(const pk_binding *binding, const pk_version *version);

#endif
