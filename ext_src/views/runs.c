#include "views/runs.h"

#include "engine/stack.h"
#include "memory/bus_error.h"
#include "memory/mapped_storage.h"

const pk_kernels *pk_active_kernels;

void pk_activate_kernels(void)
{
    const char *limit = getenv("PACKED_CPU");
    pk_active_kernels = pk_choose_kernels(limit && limit[0] != '\0' ? limit : NULL);
    if (!pk_active_kernels) {
        zend_error(E_CORE_WARNING, "PACKED_CPU=%s is ignored: this build has no CPU level of that name",
                   limit);
        pk_active_kernels = pk_choose_kernels(NULL);
    }
}

static size_t extent_of(const pk_run *run)
{
    return (run->count - 1) * run->stride + pk_scalar_width(run->scalar);
}

static bool run_at(const pk_view *view, const uint8_t *bytes, pk_run *run)
{
    *run = (pk_run){(uint8_t *)bytes, view->span.count, view->span.stride, view->type->scalar};
    return bytes != NULL && pk_require_stack(PK_KERNEL_STACK);
}

bool pk_readable_run(const pk_view *view, pk_run *run)
{
    return pk_view_require_initialised(view) && run_at(view, pk_view_readable(view), run);
}

bool pk_writable_run(const pk_view *view, pk_run *run)
{
    return pk_view_require_initialised(view) && run_at(view, pk_view_writable(view), run) &&
           pk_touch_run(view, run, true);
}

bool pk_runs_share_bytes(const pk_view *left_view, const pk_run *left, const pk_view *right_view,
                         const pk_run *right)
{
    const pk_storage *left_storage = left_view->span.storage;
    const pk_storage *right_storage = right_view->span.storage;
    if (left->count == 0 || right->count == 0 || !pk_are_aliases(left_storage, right_storage)) {
        return pk_runs_overlap(left, right);
    }
    size_t left_start = (size_t)(left->bytes - left_storage->bytes);
    size_t right_start = (size_t)(right->bytes - right_storage->bytes);
    return left_start < right_start + extent_of(right) && right_start < left_start + extent_of(left);
}

bool pk_touch_run(const pk_view *view, const pk_run *run, bool for_writing)
{
    return pk_touch_pages(view->span.storage, run->bytes, run->count, run->stride, view->type->size,
                          for_writing);
}

bool pk_require_integer_run(zend_object *array, pk_run *run)
{
    if (pk_readable_run(pk_view_of(array), run) && !pk_scalar_is_integer(run->scalar)) {
        zend_argument_type_error(1, "must hold integers, an array of %s given", pk_scalar_name(run->scalar));
    }
    return !EG(exception);
}

void pk_total_to_zval(const pk_total *total, bool is_integer, zval *result)
{
    if (!is_integer) {
        ZVAL_DOUBLE(result, pk_total_to_double(total));
    } else if (pk_wide_fits(total->integer, true)) {
        ZVAL_LONG(result, (zend_long)total->integer.limbs[0]);
    } else {
        ZVAL_DOUBLE(result, pk_wide_to_double(total->integer));
    }
}

void pk_value_to_zval(pk_scalar scalar, pk_value value, zval *result)
{
    if (pk_scalar_is_integer(scalar)) {
        ZVAL_LONG(result, value.integer);
    } else {
        ZVAL_DOUBLE(result, value.real);
    }
}
