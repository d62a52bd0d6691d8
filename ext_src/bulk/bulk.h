/* What the whole-array methods share. */
#ifndef PK_BULK_BULK_H
#define PK_BULK_BULK_H

#include "views/runs.h"

/* pk_readable_run() for a method whose only argument is a typed array. */
bool pk_run_argument(zend_execute_data *execute_data, pk_run *run);

/* Throws a ValueError about the first argument and returns false unless the counts are equal. */
bool pk_require_same_count(const pk_run *run, const pk_run *argument);

/* The indexes that sort a run stably, as the storage of a Uint32Array; or NULL after throwing. */
pk_storage *pk_sorting_indexes(const pk_run *run);

#endif
