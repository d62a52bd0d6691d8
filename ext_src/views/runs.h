/* Views as the kernels take them, and the kernels of this CPU. */
#ifndef PK_VIEWS_RUNS_H
#define PK_VIEWS_RUNS_H

#include "kernels/run.h"
#include "views/view.h"

extern const pk_kernels *pk_active_kernels;

/* For MINIT. The environment variable PACKED_CPU can name a lower level than the CPU's. */
void pk_activate_kernels(void);

/*
 * Both return false after throwing, also if a kernel would lack stack. The run is good only until PHP code
 * next runs.
 */
bool pk_readable_run(const pk_view *view, pk_run *run);
bool pk_writable_run(const pk_view *view, pk_run *run); /* for a change of every element */

/* pk_runs_overlap() for runs in these views, which may be in two mappings of one file. */
bool pk_runs_share_bytes(const pk_view *left_view, const pk_run *left, const pk_view *right_view,
                         const pk_run *right);

/* pk_touch_pages() for a run in this view. */
bool pk_touch_run(const pk_view *view, const pk_run *run, bool for_writing);

/* pk_readable_run() for a typed array that is the first argument, and must hold integers. */
bool pk_require_integer_run(zend_object *array, pk_run *run);

/* The results of kernels. An integer total that no int holds becomes a float. */
void pk_total_to_zval(const pk_total *total, bool is_integer, zval *result);
void pk_value_to_zval(pk_scalar scalar, pk_value value, zval *result);

#endif
