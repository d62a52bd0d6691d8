/* The loads and stores of a group. */
#include "ir/vectorise/loop.h"

#include <stdlib.h>

#include "core/access.h"

static pk_ir_operation unsigned_load(unsigned size)
{
    return PK_IR_LOAD_U8 + 2 * size;
}

static unsigned stride_shift(pk_vector_loop *loop, pk_ref access)
{
    return (unsigned)pk_trailing_zeros((uint64_t)llabs(pk_stride_of(loop, access)));
}

bool pk_is_terminated(pk_vector_loop *loop, pk_ref store)
{
    return pk_operation_of(loop, store) == PK_IR_STORE_16 && pk_stride_of(loop, store) == 1;
}

static pk_ref access_lanes(pk_vector_loop *loop, pk_ref access, pk_ir_operation element, pk_ref lanes)
{
    pk_ir *ir = loop->ir;
    pk_ref base = pk_first_address(loop, access);
    if (loop->is_trial) {
        return base;
    }
    const pk_ref operands[] = {base, loop->position, lanes};
    pk_ref ref =
        pk_ir_new(ir, lanes != 0 ? PK_IR_VECTOR_STORE : PK_IR_VECTOR_LOAD, lanes != 0 ? 3 : 2, operands);
    int64_t stride = pk_stride_of(loop, access);
    pk_instruction *made = pk_ir_at(ir, ref);
    made->immediate = pk_ir_at(ir, access)->immediate + stride * pk_round_of_lane(loop, 0);
    made->region = pk_ir_at(ir, access)->region;
    made->scale = (uint8_t)stride_shift(loop, access);
    made->lane = (uint8_t)loop->lane;
    made->variant = element;
    ir->current = loop->body;
    return pk_ir_insert(ir, ref);
}

/* Each group finds the same elements in the same lanes, so they are loaded before the loop. */
static pk_ref load_periodic(pk_vector_loop *loop, pk_ref load)
{
    pk_ref index = pk_input(loop, load, 1);
    uint32_t period = (uint32_t)pk_period_of(loop, index);
    if (period > loop->lane_count * (loop->paged_load_count == 0 ? 2 : 1)) {
        pk_refuse_loop(loop, "the period of an index is longer than a group of rounds");
    }
    loop->period = period > loop->period ? period : loop->period;
    uint32_t count = period < loop->lane_count ? period : loop->lane_count;
    pk_require_period(loop, index);
    pk_ref values[PK_MAX_PERIOD];
    for (uint32_t lane = 0; lane < count && !loop->is_trial; lane++) {
        pk_ref counter = pk_value_in_round(loop, loop->setup, pk_input(loop, index, 0),
                                           pk_ir_constant(loop->ir, pk_round_of_lane(loop, lane)));
        pk_ref operands[] = {pk_first_address(loop, load), 0};
        operands[1] = pk_before_loop(loop, PK_IR_AND, counter, period - 1);
        values[lane] = pk_ir_emit_like(loop->ir, load, operands);
        if (pk_ir_type(loop->ir, load) == 'f') {
            values[lane] = pk_emit_in(loop, loop->setup, PK_IR_TO_BITS, values[lane], 0);
        }
    }
    return loop->is_trial ? loop->first_new_ref : pk_repeat_values(loop, values, count);
}

pk_ref pk_load_lanes(pk_vector_loop *loop, pk_ref load)
{
    pk_ir_operation operation = pk_operation_of(loop, load);
    if (pk_ir_type(loop->ir, load) == 'f' && loop->lane != PK_WIDEST) {
        pk_fall_short(loop, PK_TOO_WIDE);
    }
    if (pk_has_periodic_index(loop, load)) {
        return load_periodic(loop, load);
    }
    unsigned size = pk_ir_size_shift(operation);
    if (stride_shift(loop, load) == size) {
        return access_lanes(loop, load, operation == PK_IR_LOAD_FLOAT ? PK_IR_LOAD : operation, 0);
    }
    /* An element with a gap after it is the low part of a wider one. */
    pk_ref lanes = access_lanes(loop, load, unsigned_load(stride_shift(loop, load)), 0);
    lanes = pk_on_lanes(loop, PK_IR_VECTOR_AND, lanes,
                        pk_splat_number(loop, (int64_t)(UINT64_MAX >> (64 - (8 << size)))));
    if (!pk_ir_extends_sign(operation)) {
        return lanes;
    }
    pk_ref sign = pk_splat_number(loop, (int64_t)1 << ((8 << size) - 1));
    return pk_on_lanes(loop, PK_IR_VECTOR_SUBTRACT, pk_on_lanes(loop, PK_IR_VECTOR_XOR, lanes, sign), sign);
}

static bool stores_float32(const pk_vector_loop *loop, size_t place)
{
    pk_ref value = loop->places.values[place];
    return pk_operation_of(loop, loop->places.stores[place]) == PK_IR_STORE_32 &&
           pk_operation_of(loop, value) == PK_IR_TO_BITS32 && pk_is_flat(loop, value);
}

/* The phi that gets this value at the end of a round, or NULL. */
static const pk_carried *carrier_of(const pk_vector_loop *loop, pk_ref value)
{
    for (const pk_carried *carried = loop->carried; carried < loop->carried + loop->carried_count;
         carried++) {
        if (carried->next == value) {
            return carried;
        }
    }
    return NULL;
}

/* Gives 0 for a place that stays the same, which only the last round stores to. */
pk_ref pk_lanes_to_store(pk_vector_loop *loop, size_t place)
{
    pk_ref store = loop->places.stores[place];
    pk_ref value = loop->places.values[place];
    if (pk_stride_of(loop, store) == 0) {
        if (pk_variation_of(loop, value) > PK_AFFINE && !carrier_of(loop, value)) {
            pk_refuse_loop(loop, "each round writes to the same place");
        }
        return 0;
    }
    if (stores_float32(loop, place)) {
        return pk_lanes_of(loop, pk_input(loop, value, 0));
    }
    pk_ref lanes = pk_lanes_of(loop, value);
    unsigned size = stride_shift(loop, store);
    if (size == loop->lane && !pk_is_terminated(loop, store)) {
        return lanes;
    }
    int64_t largest = ((int64_t)1 << (8 << size)) - 1;
    bool fits = pk_range_of(loop, value).least >= 0 && pk_range_of(loop, value).most <= largest;
    if (!fits && pk_is_terminated(loop, store)) {
        pk_fall_short(loop, "its stores overlap");
    }
    return fits ? lanes : pk_on_lanes(loop, PK_IR_VECTOR_AND, lanes, pk_splat_number(loop, largest));
}

void pk_store_lanes(pk_vector_loop *loop, size_t place, pk_ref lanes)
{
    pk_ref store = loop->places.stores[place];
    access_lanes(loop, store,
                 stores_float32(loop, place) ? PK_IR_LOAD_FLOAT32 : unsigned_load(stride_shift(loop, store)),
                 lanes);
}

void pk_emit_last_stores(pk_vector_loop *loop, pk_ref done)
{
    pk_ir *ir = loop->ir;
    pk_ref last_round = pk_emit_in(loop, loop->body, PK_IR_ADD, done, pk_ir_constant(ir, -1));
    for (size_t place = 0; place < loop->place_count; place++) {
        pk_ref store = loop->places.stores[place];
        pk_ref value = loop->places.values[place];
        pk_ref operands[] = {pk_first_address(loop, store), pk_ir_constant(ir, 0), pk_ir_constant(ir, 0)};
        if (pk_is_terminated(loop, store)) {
            operands[0] = pk_emit_in(loop, loop->body, PK_IR_ADD, operands[0], done);
        } else if (pk_stride_of(loop, store) == 0) {
            operands[2] = pk_variation_of(loop, value) <= PK_AFFINE
                              ? pk_value_in_round(loop, loop->body, value, last_round)
                              : carrier_of(loop, value)->last;
        } else {
            continue;
        }
        ir->current = loop->body;
        pk_ref made = pk_ir_emit_like(ir, store, operands);
        pk_ir_at(ir, made)->operation =
            pk_is_terminated(loop, store) ? PK_IR_STORE_8 : pk_operation_of(loop, store);
    }
}
