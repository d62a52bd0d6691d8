/*
 * Drops and merges the checks of accesses. Memory never shrinks, so a check that has passed holds for good. A
 * trap may come a few instructions early, but never before a store, a call or a trap of another kind.
 */
#include "wasm/translate/translator.h"

#include "ir/flow.h"
#include "ir/interval.h"

/* An address may have been checked on many paths that do not lead here. A short search keeps the time linear.
 */
#define PATIENCE 8
#define INTERVAL_DEPTH 3

typedef struct passed_check {
    pk_ref check;
    /* Counts the blocks and the effects before it. */
    uint32_t stretch;
    struct passed_check *earlier;
} passed_check;

typedef struct checker {
    pk_ir *ir;
    size_t least_size;
    passed_check **of_address;
    uint32_t stretch;
} checker;

/* The latest check of an address on every path to a block, which is also the widest; or NULL. */
static const passed_check *find_check(const checker *work, pk_ref address, pk_label block)
{
    size_t patience = PATIENCE;
    for (const passed_check *known = work->of_address[address]; known && patience-- > 0;
         known = known->earlier) {
        if (pk_ir_dominates(work->ir, pk_ir_at(work->ir, known->check)->block, block)) {
            return known;
        }
    }
    return NULL;
}

/* A compiler adds an offset itself unless it knows that the sum cannot wrap. From a valid address, it cannot.
 */
static void absorb_offset(const checker *work, pk_instruction *check, pk_instruction *access)
{
    const pk_ir *ir = work->ir;
    pk_ref address = check->operands[0];
    int64_t offset;
    if (pk_ir_is(ir, address, PK_IR_ADD_32) &&
        pk_ir_is_constant(ir, pk_ir_operand(ir, address, 1), &offset) && offset >= 0 &&
        offset < PK_WASM_PAGE_SIZE && find_check(work, pk_ir_operand(ir, address, 0), check->block)) {
        check->operands[0] = access->operands[1] = pk_ir_operand(ir, address, 0);
        check->immediate += offset;
        access->immediate += offset;
    }
}

static void visit_check(checker *work, pk_ref ref)
{
    pk_ir *ir = work->ir;
    pk_instruction *check = pk_ir_at(ir, ref);
    absorb_offset(work, check, pk_ir_at(ir, check->next));
    pk_ref address = check->operands[0];
    const passed_check *known = find_check(work, address, check->block);
    pk_instruction *earlier = known ? pk_ir_at(ir, known->check) : NULL;
    if (earlier && known->stretch == work->stretch && earlier->immediate < check->immediate) {
        earlier->immediate = check->immediate;
    }
    if ((earlier && earlier->immediate >= check->immediate) ||
        pk_interval_by_shape(ir, address, INTERVAL_DEPTH).most <=
            (int64_t)work->least_size - check->immediate) {
        pk_ir_unlink(ir, ref);
        return;
    }
    passed_check *added = pk_ir_allocate(ir, 1, sizeof(passed_check));
    *added = (passed_check){ref, work->stretch, work->of_address[address]};
    work->of_address[address] = added;
}

/* Adds the immediate to an operand instead. */
static void add_immediate(pk_ir *ir, pk_ref ref, uint32_t operand)
{
    ir->current = pk_ir_at(ir, ref)->block;
    ir->before = ref;
    pk_ref number = pk_ir_constant(ir, pk_ir_at(ir, ref)->immediate);
    pk_ref sum = pk_ir_emit(ir, PK_IR_ADD, pk_ir_operand(ir, ref, operand), number, 0);
    pk_ir_at(ir, ref)->operands[operand] = sum;
    pk_ir_at(ir, ref)->immediate = 0;
}

static void finish(pk_ir *ir, pk_ref ref)
{
    if (pk_ir_is(ir, ref, PK_IR_CHECK_LIMIT)) {
        if (pk_ir_at(ir, ref)->immediate >= PK_WASM_LIMIT_COUNT) {
            add_immediate(ir, ref, 0);
        }
        pk_ir_at(ir, ref)->immediate = pk_wasm_limit_offset((uint32_t)pk_ir_at(ir, ref)->immediate);
    } else if (pk_ir_has(ir, ref, PK_IR_LOADS | PK_IR_STORES) && pk_ir_at(ir, ref)->immediate > INT32_MAX) {
        add_immediate(ir, ref, 1);
    }
}

void pk_wasm_settle_checks(pk_ir *ir, size_t least_memory_size)
{
    checker work = {ir, least_memory_size, pk_ir_allocate(ir, ir->instruction_count, sizeof(passed_check *)),
                    0};
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        work.stretch++;
        PK_IR_EACH (ir, ir->order[rank], ref) {
            if (pk_ir_is(ir, ref, PK_IR_CHECK_LIMIT)) {
                visit_check(&work, ref);
            } else {
                work.stretch += pk_ir_has(ir, ref, PK_IR_STORES | PK_IR_CALLS | PK_IR_EXITS);
            }
        }
    }
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        PK_IR_EACH (ir, ir->order[rank], ref) {
            finish(ir, ref);
        }
    }
}
