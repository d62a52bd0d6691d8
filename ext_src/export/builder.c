/* Short ways to emit IR, and the arena. */
#include "export/exporter.h"

#include "core/access.h"

pk_ref pk_int(pk_exporter *e, int64_t value)
{
    return pk_ir_constant(&e->ir, value);
}

pk_ref pk_real(pk_exporter *e, double value)
{
    return pk_unary(e, PK_IR_FROM_BITS, pk_int(e, (int64_t)pk_bits_of_double(value)));
}

pk_ref pk_unary(pk_exporter *e, pk_ir_operation operation, pk_ref operand)
{
    return pk_ir_emit(&e->ir, operation, operand, 0, 0);
}

pk_ref pk_binary(pk_exporter *e, pk_ir_operation operation, pk_ref left, pk_ref right)
{
    return pk_ir_emit(&e->ir, operation, left, right, 0);
}

pk_ref pk_with(pk_exporter *e, pk_ir_operation operation, pk_ref left, int64_t right)
{
    return pk_binary(e, operation, left, pk_int(e, right));
}

pk_ref pk_error(pk_exporter *e, pk_ref value, const char *format, ...)
{
    zval error;
    array_init(&error);
    va_list arguments;
    va_start(arguments, format);
    add_next_index_str(&error, zend_vstrpprintf(0, format, arguments));
    va_end(arguments);
    add_next_index_long(&error, e->function->is_built_in ? 0 : e->line);
    add_next_index_bool(&error, value != 0);
    zend_hash_next_index_insert_new(&e->exits, &error);
    pk_ref exit = pk_ir_new(&e->ir, PK_IR_EXIT, value != 0, &value);
    pk_ir_at(&e->ir, exit)->immediate = zend_hash_num_elements(&e->exits);
    return exit;
}

pk_ref pk_check(pk_exporter *e, pk_ref condition, pk_ref error)
{
    return pk_binary(e, PK_IR_GUARD, condition, error);
}

pk_ref pk_access(pk_exporter *e, pk_ir_operation operation, uint8_t region, pk_ref base, pk_ref offset,
                 pk_ref value)
{
    pk_ref access = pk_ir_emit(&e->ir, operation, base, offset, value);
    pk_ir_at(&e->ir, access)->region = region;
    return access;
}

pk_ref pk_call(pk_exporter *e, int64_t callee, uint64_t regions, pk_ref first, pk_ref second, pk_ref third)
{
    const pk_ref operands[] = {pk_int(e, callee), first, second, third};
    pk_ref call = pk_ir_new(&e->ir, PK_IR_CALL, 1 + (first != 0) + (second != 0) + (third != 0), operands);
    pk_ir_at(&e->ir, call)->immediate = (int64_t)regions;
    return pk_ir_insert(&e->ir, call);
}

pk_label pk_new_label(pk_exporter *e)
{
    return pk_ir_new_block(&e->ir, false);
}

void pk_jump(pk_exporter *e, pk_label target, pk_label next)
{
    pk_ir_jump(&e->ir, target);
    e->ir.current = next != 0 ? next : pk_new_label(e);
}

void pk_join(pk_exporter *e, pk_label otherwise)
{
    pk_label end = pk_new_label(e);
    pk_jump(e, end, otherwise);
    pk_jump(e, end, end);
}

void pk_take_exit(pk_exporter *e, pk_ref exit)
{
    pk_unary(e, PK_IR_LEAVE, exit);
    e->ir.current = pk_new_label(e);
}

pk_ref pk_allocate_bytes(pk_exporter *e, pk_ref size)
{
    pk_ref address = pk_call(e, PK_ALLOCATE_ROUTINE, 1 << PK_IN_ARENA_TOP, size, 0, 0);
    pk_ir_at(&e->ir, address)->bits = 32;
    pk_check(e, address, pk_error(e, 0, "The call has run out of memory"));
    return address;
}

static pk_ref returning(pk_exporter *e, pk_ref value)
{
    return pk_ir_new(&e->ir, PK_IR_EXIT, value != 0, &value);
}

/* Allocating gives an address that is a multiple of 8, or 0. Resetting frees all that was allocated. */
void pk_build_arena_routine(pk_exporter *e, uint32_t routine)
{
    pk_ir_reset(&e->ir);
    pk_ref place = pk_int(e, PK_ARENA_TOP_ADDRESS);
    pk_ref zero = pk_int(e, 0);
    if (routine == PK_RESET_ROUTINE) {
        pk_access(e, PK_IR_STORE, PK_IN_ARENA_TOP, place, zero, pk_int(e, (int64_t)e->assembly.data.size));
        pk_take_exit(e, returning(e, 0));
        return;
    }
    pk_ref size = pk_unary(e, PK_IR_PARAMETER, 0);
    pk_ref top = pk_access(e, PK_IR_LOAD, PK_IN_ARENA_TOP, place, zero, 0);
    pk_ref room = pk_binary(e, PK_IR_SUBTRACT, pk_int(e, PK_MAX_ARENA_SIZE & ~7), top);
    pk_check(e, pk_binary(e, PK_IR_NOT_ABOVE, size, room), returning(e, zero));
    pk_ref end = pk_with(e, PK_IR_AND, pk_with(e, PK_IR_ADD, pk_binary(e, PK_IR_ADD, top, size), 7), ~7);
    pk_ref last_page = pk_with(e, PK_IR_SHIFT_RIGHT, end, (int64_t)pk_trailing_zeros(PK_WASM_PAGE_SIZE));
    pk_ref beyond = pk_binary(e, PK_IR_SUBTRACT, last_page,
                              pk_call(e, PK_WASM_AS_CALLEE(PK_WASM_MEMORY_SIZE), 0, 0, 0, 0));
    pk_label has_room = pk_ir_fork(&e->ir, pk_binary(e, PK_IR_AT_MOST, zero, beyond));
    pk_ref before =
        pk_call(e, PK_WASM_AS_CALLEE(PK_WASM_MEMORY_GROW), 0, pk_with(e, PK_IR_ADD, beyond, 1), 0, 0);
    pk_check(e, pk_with(e, PK_IR_UNEQUAL, before, UINT32_MAX), returning(e, zero));
    pk_join(e, has_room);
    pk_access(e, PK_IR_STORE, PK_IN_ARENA_TOP, place, zero, end);
    pk_take_exit(e, returning(e, top));
}
