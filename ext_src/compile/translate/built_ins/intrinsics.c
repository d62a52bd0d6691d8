#include "compile/translate/built_ins/intrinsics.h"

#include "tables/hash_index.h"
#include "views/factory.h"

static const pk_intrinsic *find_row(const pk_intrinsic *row, const char *name)
{
    for (; row->name; row++) {
        size_t length = strcspn(row->name, "*");
        if (strncmp(row->name, name, row->name[length] ? length : length + 1) == 0) {
            return row;
        }
    }
    return NULL;
}

const pk_intrinsic *pk_find_intrinsic(const zend_function *function, uint32_t argument_count)
{
    if (!function) {
        return NULL;
    }
    const char *name = ZSTR_VAL(function->common.function_name);
    const zend_class_entry *scope = function->common.scope;
    const pk_intrinsic *row = find_row(!scope                      ? pk_function_intrinsics
                                       : scope == pk_reader_ce     ? pk_reader_intrinsics
                                       : scope == pk_writer_ce     ? pk_writer_intrinsics
                                       : scope == pk_hash_index_ce ? pk_index_intrinsics
                                                                   : pk_buffer_intrinsics,
                                       name);
    if (!row && (!scope || scope == pk_reader_ce)) {
        row = find_row(scope ? pk_reader_run_intrinsics : pk_text_intrinsics, name);
    }
    return row && argument_count >= row->least_arguments && argument_count <= row->most_arguments ? row
                                                                                                  : NULL;
}

bool pk_takes_slices(const pk_intrinsic *row)
{
    return row == pk_index_intrinsics || find_row(pk_text_intrinsics, row->name) == row;
}
