/*
 * Strings share their bytes, so substr() and assignment copy nothing. A variable may still write in two
 * cases. It appends in place up to its capacity, as no copy of it sees past its own length. And it changes a
 * byte in place while it is the "sole" holder, which ends when its value is read as a whole.
 */
#include "export/exporter.h"

#define LEAST_ROOM 32

pk_ref pk_make_span(pk_exporter *e, pk_ref start, pk_ref count)
{
    return pk_binary(e, PK_IR_OR, pk_with(e, PK_IR_SHIFT_LEFT, count, 32), start);
}

/* Whether its two halves are at hand. */
static bool is_fresh(const pk_ir *ir, pk_ref span)
{
    return pk_ir_is(ir, span, PK_IR_OR) && pk_ir_is(ir, pk_ir_operand(ir, span, 0), PK_IR_SHIFT_LEFT);
}

pk_ref pk_span_start(pk_exporter *e, pk_ref span)
{
    return is_fresh(&e->ir, span) ? pk_ir_operand(&e->ir, span, 1) : pk_with(e, PK_IR_AND, span, UINT32_MAX);
}

pk_ref pk_span_count(pk_exporter *e, pk_ref span)
{
    return is_fresh(&e->ir, span) ? pk_ir_operand(&e->ir, pk_ir_operand(&e->ir, span, 0), 0)
                                  : pk_with(e, PK_IR_SHIFT_RIGHT, span, 32);
}

pk_ref pk_span_of(pk_exporter *e, pk_typed string)
{
    if (string.byte == 0) {
        return string.type == PK_IS_STRING ? string.ref : pk_expect(e, string, PK_IS_STRING);
    }
    uint8_t bytes[256];
    for (size_t i = 0; i < sizeof(bytes); i++) {
        bytes[i] = (uint8_t)i;
    }
    return pk_with(e, PK_IR_ADD, string.byte, (int64_t)1 << 32 | pk_place_bytes(e, bytes, sizeof(bytes)));
}

pk_ref pk_length_of(pk_exporter *e, pk_typed string)
{
    return string.byte != 0 ? pk_int(e, 1) : pk_span_count(e, pk_span_of(e, string));
}

/* The arena keeps a byte after its top, so even an empty string has one to read. */
pk_ref pk_first_byte(pk_exporter *e, pk_typed string)
{
    return string.byte != 0 ? string.byte
                            : pk_access(e, PK_IR_LOAD_U8, PK_IN_STRINGS,
                                        pk_span_start(e, pk_span_of(e, string)), pk_int(e, 0), 0);
}

static pk_ref checked_offset(pk_exporter *e, pk_ref offset, pk_ref length)
{
    uint32_t slot = e->slot_count++;
    pk_write_slot(e, slot, offset);
    pk_label outside = pk_ir_fork(&e->ir, pk_binary(e, PK_IR_BELOW, offset, length));
    pk_label inside = pk_new_label(e);
    pk_jump(e, inside, outside);
    pk_ref from_end = pk_binary(e, PK_IR_ADD, offset, length);
    pk_check(e, pk_binary(e, PK_IR_BELOW, from_end, length),
             pk_error(e, offset, "Offset {} is outside the string"));
    pk_write_slot(e, slot, from_end);
    pk_jump(e, inside, inside);
    return pk_read_slot(e, slot, PK_IS_INT);
}

pk_typed pk_string_byte(pk_exporter *e, pk_typed string, pk_ref offset)
{
    pk_ref span = pk_span_of(e, string);
    pk_ref place = checked_offset(e, offset, pk_span_count(e, span));
    return (pk_typed){PK_IS_STRING, 0,
                      pk_access(e, PK_IR_LOAD_U8, PK_IN_STRINGS, pk_span_start(e, span), place, 0)};
}

static void copy(pk_exporter *e, pk_ref target, pk_ref source, pk_ref size)
{
    pk_call(e, PK_WASM_AS_CALLEE(PK_WASM_MEMORY_COPY), 1 << PK_IN_STRINGS, target, source, size);
}

/* Gives a variable a copy of its bytes, with room for `size` in all. */
static void move_to_own_room(pk_exporter *e, const pk_variable *variable, pk_ref span, pk_ref size)
{
    pk_ref start = pk_allocate_bytes(e, size);
    pk_ref length = pk_span_count(e, span);
    copy(e, start, pk_span_start(e, span), length);
    pk_write_slot(e, variable->slot + PK_VALUE_SLOT, start);
    pk_write_slot(e, variable->slot + PK_CAPACITY_SLOT, size);
    pk_write_slot(e, variable->slot + PK_IS_SOLE_SLOT, pk_int(e, true));
}

void pk_set_string_byte(pk_exporter *e, pk_variable *variable, pk_ref offset, pk_typed byte)
{
    pk_ref span = pk_peek_variable(e, variable).ref;
    pk_ref place = checked_offset(e, offset, pk_span_count(e, span));
    pk_check(e, pk_with(e, PK_IR_EQUAL, pk_length_of(e, byte), 1),
             pk_error(e, 0, "An offset of a string takes exactly one byte"));
    pk_ref value = pk_first_byte(e, byte);
    pk_label is_sole = pk_ir_fork(
        &e->ir, pk_with(e, PK_IR_EQUAL, pk_read_slot(e, variable->slot + PK_IS_SOLE_SLOT, PK_IS_BOOL), 0));
    move_to_own_room(e, variable, span, pk_span_count(e, span));
    pk_join(e, is_sole);
    pk_access(e, PK_IR_STORE_8, PK_IN_STRINGS, pk_span_start(e, pk_peek_variable(e, variable).ref), place,
              value);
    variable->assignments++;
}

typedef struct part_list {
    zend_ast **asts;
    uint32_t count;
} part_list;

bool pk_is_concatenation(const zend_ast *ast)
{
    return ast->kind == ZEND_AST_ENCAPS_LIST || (ast->kind == ZEND_AST_BINARY_OP && ast->attr == ZEND_CONCAT);
}

static void list_parts(pk_exporter *e, zend_ast *ast, part_list *parts)
{
    pk_ir_check_stack(&e->ir);
    uint32_t count = 0;
    zend_ast **children = pk_is_concatenation(ast) ? pk_ast_children(ast, &count) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        list_parts(e, children[i], parts);
    }
    if (!children) {
        parts->asts = pk_ir_grow(&e->ir, parts->asts, parts->count, sizeof(zend_ast *));
        parts->asts[parts->count++] = ast;
    }
}

/* Lengthens a variable by `size` bytes, and returns their address. */
static pk_ref lengthen(pk_exporter *e, pk_variable *target, pk_ref size)
{
    pk_ref span = pk_peek_variable(e, target).ref;
    pk_ref length = pk_binary(e, PK_IR_ADD, pk_span_count(e, span), size);
    pk_label has_room =
        pk_ir_fork(&e->ir, pk_binary(e, PK_IR_LESS,
                                     pk_read_slot(e, target->slot + PK_CAPACITY_SLOT, PK_IS_INT), length));
    move_to_own_room(e, target, span,
                     pk_with(e, PK_IR_ADD, pk_with(e, PK_IR_SHIFT_LEFT, length, 1), LEAST_ROOM));
    pk_join(e, has_room);
    pk_write_slot(e, target->slot + PK_LENGTH_SLOT, length);
    target->assignments++;
    return pk_binary(e, PK_IR_ADD, pk_read_slot(e, target->slot + PK_VALUE_SLOT, PK_IS_INT),
                     pk_span_count(e, span));
}

pk_typed pk_join_parts(pk_exporter *e, pk_variable *target, zend_ast *ast, bool starts_with_target)
{
    part_list parts = {0};
    list_parts(e, ast, &parts);
    pk_typed *values = pk_ir_allocate(&e->ir, parts.count, sizeof(pk_typed));
    pk_operands(e, parts.asts, parts.count, true, values);
    pk_ref size = pk_int(e, 0);
    for (uint32_t i = starts_with_target; i < parts.count; i++) {
        values[i] = pk_cast(e, values[i], PK_IS_STRING);
        size = pk_binary(e, PK_IR_ADD, size, pk_length_of(e, values[i]));
    }
    pk_ref start = target ? lengthen(e, target, size) : pk_allocate_bytes(e, size);
    pk_ref end = start;
    for (uint32_t i = starts_with_target; i < parts.count; i++) {
        pk_ref length = pk_length_of(e, values[i]);
        if (values[i].byte != 0) {
            pk_access(e, PK_IR_STORE_8, PK_IN_STRINGS, end, pk_int(e, 0), values[i].byte);
        } else {
            copy(e, end, pk_span_start(e, values[i].ref), length);
        }
        end = pk_binary(e, PK_IR_ADD, end, length);
    }
    return (pk_typed){PK_IS_STRING, pk_make_span(e, start, size), 0};
}

/* Each round doubles what is there. */
pk_ref pk_repeat(pk_exporter *e, pk_ref span, pk_ref times)
{
    pk_check(e, pk_binary(e, PK_IR_AT_MOST, pk_int(e, 0), times),
             pk_error(e, times, "str_repeat() cannot repeat {} times"));
    pk_ref length = pk_span_count(e, span);
    pk_ref size = pk_binary(e, PK_IR_MULTIPLY, length, pk_with(e, PK_IR_MINIMUM, times, PK_MAX_ARENA_SIZE));
    pk_ref start = pk_allocate_bytes(e, size);
    uint32_t slot = e->slot_count++;
    pk_write_slot(e, slot, pk_binary(e, PK_IR_MINIMUM, length, size));
    copy(e, start, pk_span_start(e, span), pk_read_slot(e, slot, PK_IS_INT));
    pk_label head = pk_new_label(e);
    pk_jump(e, head, head);
    pk_ref done = pk_read_slot(e, slot, PK_IS_INT);
    pk_label after = pk_ir_fork(&e->ir, pk_binary(e, PK_IR_LESS, done, size));
    pk_ref more = pk_binary(e, PK_IR_MINIMUM, done, pk_binary(e, PK_IR_SUBTRACT, size, done));
    copy(e, pk_binary(e, PK_IR_ADD, start, done), start, more);
    pk_write_slot(e, slot, pk_binary(e, PK_IR_ADD, done, more));
    pk_jump(e, head, after);
    return pk_make_span(e, start, size);
}

pk_ref pk_order_strings(pk_exporter *e, pk_ir_operation order, bool is_exact, pk_typed left, pk_typed right)
{
    /* Two digits compare as numbers just as they do as bytes. */
    if (left.byte != 0 && right.byte != 0) {
        return pk_binary(e, order, left.byte, right.byte);
    }
    if (is_exact && (left.byte != 0 || right.byte != 0)) {
        pk_typed other = left.byte != 0 ? right : left;
        pk_ref is_short = pk_with(e, PK_IR_EQUAL, pk_length_of(e, other), 1);
        return pk_binary(
            e, PK_IR_AND, is_short,
            pk_binary(e, PK_IR_EQUAL, pk_first_byte(e, other), left.byte != 0 ? left.byte : right.byte));
    }
    pk_ref first = pk_span_of(e, left);
    pk_ref second = pk_span_of(e, right);
    if (!is_exact) {
        pk_check(e, pk_with(e, PK_IR_EQUAL, pk_call_built_in(e, "ambiguous", first, second).ref, 0),
                 pk_error(e, 0, "PHP would compare these strings as numbers: use === or strcmp()"));
    }
    return pk_with(e, order, pk_call_built_in(e, "compare", first, second).ref, 0);
}
