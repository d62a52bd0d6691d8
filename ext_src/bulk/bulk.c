#include "bulk/bulk.h"

#include "kernels/order.h"
#include "views/columns.h"
#include "views/factory.h"

bool pk_run_argument(zend_execute_data *execute_data, pk_run *run)
{
    zend_object *array;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_OBJ_OF_CLASS(array, pk_typed_array_ce)
    ZEND_PARSE_PARAMETERS_END_EX(return false);
    return pk_readable_run(pk_view_of(array), run);
}

bool pk_require_same_count(const pk_run *run, const pk_run *argument)
{
    if (run->count != argument->count) {
        zend_argument_value_error(1, "must have %zu elements like this array, %zu given", run->count,
                                  argument->count);
    }
    return run->count == argument->count;
}

pk_storage *pk_sorting_indexes(const pk_run *run)
{
    if (!pk_require_orderable(run->count)) {
        return NULL;
    }
    pk_storage *storage = pk_storage_allocate(run->count * sizeof(int64_t));
    pk_argsort(pk_active_kernels, run, (int64_t *)storage->bytes);
    pk_storage_truncate(storage, run->count * sizeof(uint32_t));
    return storage;
}
