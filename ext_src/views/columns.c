#include "views/columns.h"

#include "core/access.h"
#include "engine/allocate.h"
#include "layouts/field_path.h"
#include "layouts/member.h"

bool pk_find_column(const pk_view *records, const zend_string *path, pk_member *field)
{
    if (!pk_view_require_initialised(records) || !pk_resolve_path(records->layout, path, field)) {
        return false;
    }
    if (!pk_range_fits(field->offset, pk_member_size(field), records->type->size)) {
        zend_argument_value_error(1, "must lie within the record, \"%.300s\" given", ZSTR_VAL(path));
        return false;
    }
    return true;
}

void pk_throw_wrong_column(const pk_member *field, const char *wanted)
{
    char type[128];
    pk_ctype_spell(field->type, type, sizeof(type));
    zend_argument_type_error(1, "must name %s, but %s %s%s", wanted, field->name,
                             field->bit_width != 0 ? "is a bit-field" : "has the type ",
                             field->bit_width != 0 ? "" : type);
}

void *pk_column_numbers(const pk_run *records, const pk_member *field, pk_run *numbers)
{
    if (field->type->kind == PK_CTYPE_SCALAR && field->bit_width == 0) {
        *numbers =
            (pk_run){records->bytes + field->offset, records->count, records->stride, field->type->scalar};
        return NULL;
    }
    /* The kernels sort whole numbers, so bit-fields, bools and int48s are first copied out as such. */
    bool is_signed = pk_scalar_kind(field->type->scalar) == PK_SIGNED;
    *numbers = (pk_run){pk_allocate(records->count, 8), records->count, 8,
                        PK_SCALAR(is_signed ? PK_INT64 : PK_UINT64, PK_LITTLE)};
    for (size_t i = 0; i < numbers->count; i++) {
        pk_store_bits(8, PK_LITTLE, numbers->bytes + 8 * i,
                      (uint64_t)pk_member_load_int(field, records->bytes + i * records->stride));
    }
    return numbers->bytes;
}

bool pk_require_orderable(size_t count)
{
    if (count > (size_t)UINT32_MAX + 1) {
        zend_value_error("Cannot order %zu elements: their indexes do not fit in 32 bits", count);
        return false;
    }
    return true;
}
