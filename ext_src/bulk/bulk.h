/* What the whole-array methods share: the kernels of this CPU, and arrays as runs. */
#ifndef PK_CLASSES_BULK_H
#define PK_CLASSES_BULK_H

#include "classes/view.h"
#include "kernels/run.h"

extern const pk_kernels *pk_active_kernels;

/* For MINIT. The environment variable PACKED_CPU can name a lower level than the CPU's. */
void pk_activate_kernels(void);

/* Both return false after throwing. The run is good only until PHP code next runs. */
bool pk_readable_run(const pk_view *view, pk_run *run);
bool pk_writable_run(const pk_view *view, pk_run *run);

/* The same for a method whose only argument is a typed array. */
bool pk_run_argument(zend_execute_data *execute_data, pk_run *run);

/* Throws a ValueError about the first argument and returns false unless the counts are equal. */
bool pk_require_same_count(const pk_run *run, const pk_run *argument);

/* The indexes that sort a run stably, as the storage of a Uint32Array; or NULL after throwing. */
pk_storage *pk_sorting_indexes(const pk_run *run);

#endif
