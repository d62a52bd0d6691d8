#include "compile/translate/built_ins/intrinsics.h"

#include "tables/hash_index.h"
#include "views/factory.h"
#include "engine/uint64.h"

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

static const pk_intrinsic *table_of(const zend_class_entry *scope)
{
#define TRY_CLASS(name) scope == pk_##name##_ce ? pk_##name##_intrinsics:
    return !scope ? pk_function_intrinsics : PK_INLINE_CLASSES(TRY_CLASS) NULL;
}

const pk_intrinsic *pk_find_intrinsic(const zend_function *function, uint32_t argument_count)
{
    if (!function) {
        return NULL;
    }
    const char *name = ZSTR_VAL(function->common.function_name);
    const zend_class_entry *scope = function->common.scope;
    const pk_intrinsic *table = table_of(scope);
    const pk_intrinsic *row = table ? find_row(table, name) : NULL;
    if (!row && (!scope || scope == pk_reader_ce)) {
        row = find_row(scope ? pk_reader_run_intrinsics : pk_text_intrinsics, name);
    }
    return row && argument_count >= row->least_arguments && argument_count <= row->most_arguments ? row
                                                                                                  : NULL;
}

bool pk_takes_slices(const pk_intrinsic *row)
{
    return find_row(pk_hash_index_intrinsics, row->name) == row ||
           find_row(pk_text_intrinsics, row->name) == row;
}
