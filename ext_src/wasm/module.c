#include "wasm/module.h"

#include <stdlib.h>
#include <string.h>

#include "wasm/code.h"

void pk_wasm_module_free(pk_wasm_module *module)
{
    pk_wasm_free_code(module);
    pk_arena_release(&module->arena);
    free(module);
}

static int compare_names(const void *left_item, const void *right_item)
{
    pk_wasm_name left = (*(const pk_wasm_item *const *)left_item)->name;
    pk_wasm_name right = (*(const pk_wasm_item *const *)right_item)->name;
    return left.length != right.length ? (left.length < right.length ? -1 : 1)
                                       : memcmp(left.bytes, right.bytes, left.length);
}

const pk_wasm_item *pk_wasm_sort_exports(pk_wasm_module *module)
{
    const pk_wasm_item **sorted = module->exports_by_name;
    qsort((void *)sorted, module->export_count, sizeof(const pk_wasm_item *), compare_names);
    for (uint32_t i = 1; i < module->export_count; i++) {
        if (compare_names(&sorted[i - 1], &sorted[i]) == 0) {
            return sorted[i];
        }
    }
    return NULL;
}

const pk_wasm_item *pk_wasm_find_export(const pk_wasm_module *module, const char *name, size_t length)
{
    if (module->export_count == 0 || length > module->size) {
        return NULL;
    }
    const pk_wasm_item *wanted = &(pk_wasm_item){.name = {name, (uint32_t)length}};
    const pk_wasm_item *const *found = bsearch(&wanted, module->exports_by_name, module->export_count,
                                               sizeof(const pk_wasm_item *), compare_names);
    return found ? *found : NULL;
}

bool pk_wasm_signatures_are_equal(const pk_wasm_signature *left, const pk_wasm_signature *right)
{
    return left->parameter_count == right->parameter_count && left->result_count == right->result_count &&
           memcmp(left->parameters, right->parameters, left->parameter_count) == 0 &&
           memcmp(left->results, right->results, left->result_count) == 0;
}

const char *pk_wasm_type_name(pk_wasm_type type)
{
    static const char *const numbers[] = {"f64", "f32", "i64", "i32"};
    return type >= PK_WASM_F64       ? numbers[type - PK_WASM_F64]
           : type == PK_WASM_FUNCREF ? "funcref"
                                     : "externref";
}

const char *pk_wasm_kind_name(pk_wasm_kind kind)
{
    static const char *const names[PK_WASM_KIND_COUNT] = {"function", "table", "memory", "global"};
    return names[kind];
}
