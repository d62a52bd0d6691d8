#include "views/runs.h"

#include "engine/stack.h"
#include "memory/bus_error.h"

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

bool pk_touch_run(const pk_view *view, const pk_run *run, bool for_writing)
{
    return pk_touch_pages(view->span.storage, run->bytes, run->count, run->stride, view->type->size,
                          for_writing);
}
