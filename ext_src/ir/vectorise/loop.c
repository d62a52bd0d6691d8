#include "ir/vectorise/loop.h"

#define NODE_SLOTS 1024

void pk_refuse_loop(pk_vector_loop *loop, const char *obstacle)
{
    loop->obstacle = obstacle;
    longjmp(loop->on_refusal, 1);
}

pk_node *pk_node_of(pk_vector_loop *loop, pk_ref ref)
{
    if (!loop->nodes) {
        loop->nodes = pk_ir_allocate(loop->ir, NODE_SLOTS, sizeof(pk_node *));
    }
    for (size_t probe = 0; probe < NODE_SLOTS; probe++) {
        pk_node **slot = &loop->nodes[(ref + probe) % NODE_SLOTS];
        if (!*slot) {
            *slot = pk_ir_allocate(loop->ir, 1, sizeof(pk_node));
            **slot = (pk_node){.ref = ref, .next = loop->newest_node};
            loop->newest_node = *slot;
        }
        if ((*slot)->ref == ref) {
            return *slot;
        }
    }
    pk_refuse_loop(loop, "it is too long");
}

pk_ir_operation pk_unchecked(const pk_vector_loop *loop, pk_ref ref)
{
    pk_ir_operation operation = pk_operation_of(loop, ref);
    bool is_checked = operation >= PK_IR_CHECKED_ADD && operation <= PK_IR_CHECKED_MULTIPLY;
    return is_checked ? operation - PK_IR_CHECKED_ADD + PK_IR_ADD : operation;
}

bool pk_share_base(const pk_vector_loop *loop, pk_ref one, pk_ref other)
{
    return pk_input(loop, one, 0) == pk_input(loop, other, 0) &&
           pk_input(loop, one, 1) == pk_input(loop, other, 1) &&
           pk_ir_at(loop->ir, one)->scale == pk_ir_at(loop->ir, other)->scale;
}

pk_ref pk_emit_in(pk_vector_loop *loop, pk_label block, pk_ir_operation operation, pk_ref left, pk_ref right)
{
    if (loop->is_trial) {
        return loop->first_new_ref;
    }
    loop->ir->current = block;
    loop->ir->before = 0;
    return pk_ir_emit(loop->ir, operation, left, right, 0);
}
