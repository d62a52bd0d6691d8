#include "wasm/runtime.h"

#include <math.h>
#include <string.h>

#include "core/access.h"
#include "core/size.h"

#define REFUSED UINT32_MAX

int64_t pk_wasm_refuel(pk_wasm_instance *instance)
{
    instance->fuel = PK_WASM_FUEL;
    return pk_wasm_outcome(instance, instance->host->poll(instance)) ? -1 : PK_WASM_FUEL;
}

uint64_t pk_wasm_call_reference(pk_wasm_instance *instance, uint64_t *results, const uint64_t *arguments,
                                const pk_wasm_reference *callee, const pk_wasm_signature *expected)
{
    if (!pk_wasm_signatures_are_equal(callee->signature, expected)) {
        return pk_wasm_outcome(instance, PK_WASM_TRAP_WRONG_SIGNATURE);
    }
    pk_wasm_instance *other = callee->instance;
    other->stack_floor = instance->stack_floor;
    memmove(other->values, arguments, expected->parameter_count * sizeof(uint64_t));
    pk_wasm_trap trap = pk_wasm_call(other, (uint32_t)callee->function);
    memmove(results, other->values, expected->result_count * sizeof(uint64_t));
    return pk_wasm_outcome(instance, trap);
}

uint64_t pk_wasm_evaluate(pk_wasm_instance *instance, pk_wasm_constant constant)
{
    if (constant.opcode == PK_WASM_REF_FUNC) {
        return (uintptr_t)&instance->references[instance->module->functions[constant.operand].reference];
    }
    return constant.opcode == PK_WASM_GLOBAL_GET ? instance->globals[constant.operand] : constant.operand;
}

static uint64_t grow_table(const pk_allocator *allocator, pk_wasm_table *table, uint64_t value, uint64_t more)
{
    uint64_t count = table->count + more;
    bool is_allowed = count <= table->type.limits.most && count <= PK_WASM_MAX_ELEMENTS;
    uint64_t *grown =
        is_allowed ? allocator->reallocate(table->elements, (count + 1) * sizeof(uint64_t)) : NULL;
    if (!grown) {
        return REFUSED;
    }
    table->elements = grown;
    while (table->count < count) {
        grown[table->count++] = value;
    }
    return count - more;
}

static pk_wasm_trap run_on_table(pk_wasm_instance *instance, pk_wasm_opcode opcode, pk_wasm_table *table,
                                 uint32_t second)
{
    uint64_t *values = instance->values;
    uint64_t start = values[0];
    uint64_t count = opcode == PK_WASM_TABLE_GET || opcode == PK_WASM_TABLE_SET ? 1 : values[2];
    if (opcode == PK_WASM_TABLE_SIZE) {
        values[0] = table->count;
    } else if (opcode == PK_WASM_TABLE_GROW) {
        values[0] = grow_table(instance->host->allocator, table, values[0], values[1]);
        instance->fuel -= (int64_t)table->count;
    } else if (!pk_range_fits(start, count, table->count) ||
               (opcode == PK_WASM_TABLE_COPY &&
                !pk_range_fits(values[1], count, instance->tables[second]->count))) {
        return PK_WASM_TRAP_TABLE_BOUNDS;
    } else if (opcode == PK_WASM_TABLE_GET) {
        values[0] = table->elements[start];
    } else if (opcode == PK_WASM_TABLE_COPY) {
        memmove(table->elements + start, instance->tables[second]->elements + values[1],
                count * sizeof(uint64_t));
        instance->fuel -= (int64_t)count;
    } else {
        for (uint64_t i = 0; i < count; i++) {
            table->elements[start + i] = values[1];
        }
        instance->fuel -= (int64_t)count;
    }
    return PK_WASM_NO_TRAP;
}

static pk_wasm_trap copy_elements(pk_wasm_instance *instance, uint32_t index, pk_wasm_table *table)
{
    const pk_wasm_elements *segment = &instance->module->elements[index];
    const uint64_t *range = instance->values;
    bool is_dropped = instance->is_dropped[instance->module->data_count + index];
    if (!pk_range_fits(range[0], range[2], table->count) ||
        !pk_range_fits(range[1], range[2], is_dropped ? 0 : segment->count)) {
        return PK_WASM_TRAP_TABLE_BOUNDS;
    }
    for (uint64_t i = 0; i < range[2]; i++) {
        table->elements[range[0] + i] = pk_wasm_evaluate(instance, segment->items[range[1] + i]);
    }
    instance->fuel -= (int64_t)range[2];
    return PK_WASM_NO_TRAP;
}

static pk_wasm_trap copy_data(pk_wasm_instance *instance, uint32_t index)
{
    const pk_wasm_data *segment = &instance->module->data[index];
    const uint64_t *range = instance->values;
    if (!pk_range_fits(range[0], range[2], instance->memory->size) ||
        !pk_range_fits(range[1], range[2], instance->is_dropped[index] ? 0 : segment->size)) {
        return PK_WASM_TRAP_MEMORY_BOUNDS;
    }
    memcpy(instance->memory_bytes + range[0], segment->bytes + range[1], range[2]);
    instance->fuel -= (int64_t)(range[2] >> PK_WASM_FUEL_SHIFT);
    return PK_WASM_NO_TRAP;
}

static uint64_t grow_memory(pk_wasm_instance *instance, uint32_t more)
{
    uint64_t pages = instance->memory->size / PK_WASM_PAGE_SIZE;
    return instance->host->grow_memory(instance, more) ? pages : REFUSED;
}

uint64_t pk_wasm_run_instruction(pk_wasm_instance *instance, pk_wasm_opcode opcode, uint32_t index,
                                 uint32_t second)
{
    switch (opcode) {
        case PK_WASM_MEMORY_GROW:
            instance->values[0] = grow_memory(instance, (uint32_t)instance->values[0]);
            return 0;
        case PK_WASM_DATA_DROP:
        case PK_WASM_ELEM_DROP:
            instance->is_dropped[(opcode == PK_WASM_ELEM_DROP ? instance->module->data_count : 0) + index] =
                true;
            return 0;
        case PK_WASM_MEMORY_INIT:
            return pk_wasm_outcome(instance, copy_data(instance, index));
        case PK_WASM_TABLE_INIT:
            return pk_wasm_outcome(instance, copy_elements(instance, index, instance->tables[second]));
        default:
            return pk_wasm_outcome(instance, run_on_table(instance, opcode, instance->tables[index], second));
    }
}

/* Unlike fmin() and fmax(), these pass a NaN on, and put -0 below 0. */
double pk_wasm_minimum(double left, double right)
{
    return isunordered(left, right)                           ? left + right
           : left < right || (left == right && signbit(left)) ? left
                                                              : right;
}

double pk_wasm_maximum(double left, double right)
{
    return isunordered(left, right)                           ? left + right
           : left < right || (left == right && signbit(left)) ? right
                                                              : left;
}

double pk_wasm_unsigned_to_float(uint64_t value)
{
    return (double)value;
}

/* By way of a double it would be rounded twice. */
uint64_t pk_wasm_to_float32(uint64_t value, uint64_t is_signed)
{
    return pk_bits_of_float(is_signed ? (float)(int64_t)value : (float)value);
}
