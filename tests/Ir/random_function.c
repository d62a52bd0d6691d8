#include "random_function.h"

#include "core/access.h"
#include "ir/flow.h"
#include "random_vectors.h"
#include "world.h"

#define MAX_DEPTH 3

/* The values of the variables: the integers, and then the floats. */
typedef struct variables {
    pk_ref of[2 * MAX_VARIABLES];
} variables;

/* A block with a phi for each variable. */
typedef struct join {
    pk_label label;
    variables phis;
} join;

typedef struct loop {
    join head;
    join end;
    pk_ref counter;
    pk_ref high;
    int64_t step;
} loop;

typedef struct author {
    pk_ir *ir;
    uint64_t dice;
    uint32_t integers;
    uint32_t floats;
    uint32_t exits;
    uint32_t last_assigned;
    /* Small numbers are often equal, which tells a strict comparison from the other kind. */
    bool likes_small_numbers;
    bool is_portable;
    pk_ref memory;
    variables now;
    const loop *loop; /* the innermost one, or NULL */
} author;

static void write_statements(author *out, int depth);

static uint32_t roll(author *out, uint32_t sides)
{
    return (uint32_t)(next_random(&out->dice) % sides);
}

static pk_ir_operation one_of(author *out, pk_ir_operation first, pk_ir_operation last)
{
    return first + roll(out, last - first + 1);
}

static pk_ref number(author *out, int64_t value)
{
    return pk_ir_constant(out->ir, value);
}

static pk_ref put(author *out, pk_ir_operation operation, pk_ref first, pk_ref second, pk_ref third)
{
    const pk_ref operands[] = {first, second, third};
    uint32_t count = (uint32_t)strlen(pk_ir_operations[operation].operands);
    return pk_ir_insert(out->ir, pk_ir_new(out->ir, operation, count, operands));
}

static pk_ref with_number(author *out, pk_ir_operation operation, pk_ref left, int64_t right)
{
    return put(out, operation, left, number(out, right), 0);
}

static pk_ref *integer_variable(author *out)
{
    return &out->now.of[roll(out, out->integers)];
}

static pk_ref *float_variable(author *out)
{
    return &out->now.of[out->integers + roll(out, out->floats)];
}

static pk_ref any_integer(author *out)
{
    uint32_t dice = roll(out, 8);
    if (dice < 2) {
        return number(out,
                      out->likes_small_numbers ? (int64_t)roll(out, 7) - 2 : awkward_integer(&out->dice));
    }
    if (dice == 3) {
        return out->now.of[out->last_assigned];
    }
    return dice == 2 && out->loop ? out->loop->counter : *integer_variable(out);
}

static pk_ref new_exit(author *out, bool is_whole)
{
    uint32_t integers = is_whole ? out->integers : roll(out, out->integers + 1);
    uint32_t floats = is_whole ? out->floats : roll(out, out->floats + 1);
    pk_ref exit = pk_ir_new(out->ir, PK_IR_EXIT, integers + floats, out->now.of + out->integers - integers);
    pk_ir_at(out->ir, exit)->immediate = EXIT_NUMBER(++out->exits, integers, floats);
    return exit;
}

static pk_ref some_exit(author *out)
{
    return new_exit(out, roll(out, 2));
}

static pk_ref tied_to_guard(author *out, pk_ref value, pk_ref condition)
{
    return put(out, PK_IR_AFTER, value, put(out, PK_IR_GUARD, condition, some_exit(out), 0), 0);
}

static pk_ref any_test(author *out)
{
    pk_ir_operation operation = one_of(out, PK_IR_EQUAL, PK_IR_AT_MOST_32);
    bool is_float = pk_ir_operations[operation].operands[0] == 'f';
    pk_ref left = is_float ? *float_variable(out) : any_integer(out);
    pk_ref test = put(out, operation, left, is_float ? *float_variable(out) : any_integer(out), 0);
    uint32_t dice = roll(out, 8);
    if (dice == 0) {
        operation = one_of(out, PK_IR_EQUAL, PK_IR_UNEQUAL);
        return with_number(out, operation, test, roll(out, 3));
    }
    return dice == 1 ? any_integer(out) : test;
}

static pk_ref any_length(author *out)
{
    pk_ref length = with_number(out, PK_IR_LOAD, out->memory, 0);
    pk_ir_at(out->ir, length)->immediate = 8 * roll(out, LENGTH_COUNT);
    pk_ir_at(out->ir, length)->bits = LENGTH_BITS;
    return length;
}

/* Below 64. */
static pk_ref any_index(author *out)
{
    uint32_t dice = roll(out, 4);
    if (dice == 0 && out->loop) {
        static const uint8_t scalings[] = {PK_IR_SHIFT_LEFT, PK_IR_MULTIPLY, PK_IR_ADD};
        pk_ir_operation scaling = scalings[roll(out, PK_COUNT_OF(scalings))];
        pk_ref index = with_number(out, scaling, out->loop->counter, roll(out, 3));
        index = with_number(out, PK_IR_ADD, index, (int64_t)roll(out, 6) - 1);
        return tied_to_guard(out, index, put(out, PK_IR_BELOW, index, any_length(out), 0));
    }
    if (dice == 2 && out->loop && roll(out, 2)) {
        pk_ref index = out->loop->counter;
        return tied_to_guard(
            out, index, put(out, PK_IR_BELOW, index, roll(out, 2) ? out->loop->high : any_length(out), 0));
    }
    if (dice == 1) {
        pk_ref index = with_number(out, PK_IR_AND, any_integer(out), 15);
        index = with_number(out, PK_IR_SHIFT_LEFT, index, roll(out, 2));
        return with_number(out, PK_IR_ADD, index, roll(out, 2));
    }
    return number(out, roll(out, 4) == 0);
}

/* Floats stay whole and apart, since a NaN's bits are not defined. */
static pk_ref any_access(author *out, pk_ir_operation operation, pk_ref value)
{
    bool is_float = operation == PK_IR_LOAD_FLOAT || operation == PK_IR_STORE_FLOAT;
    uint32_t region = is_float     ? FLOAT_REGION
                      : value != 0 ? 1 + roll(out, PLAIN_REGION)
                                   : roll(out, FLOAT_REGION);
    int64_t detour = roll(out, 4) == 0 ? awkward_integer(&out->dice) % (1 << 30) : 0;
    pk_ref base = detour != 0 ? with_number(out, PK_IR_SUBTRACT, out->memory, detour) : out->memory;
    pk_ref ref = put(out, operation, base, any_index(out), value);
    pk_instruction *access = pk_ir_at(out->ir, ref);
    access->region = (uint8_t)region;
    access->can_move = value == 0 && roll(out, 4) != 0;
    access->scale = (uint8_t)(is_float ? 3 : roll(out, 4));
    access->immediate = detour + (int64_t)(region * sizeof(memory[0]));
    access->immediate += roll(out, 4) == 0 ? roll(out, 9) * (is_float ? 8 : 1) : 0;
    return ref;
}

static pk_ref any_arithmetic(author *out)
{
    pk_ir_operation operation = one_of(out, PK_IR_ADD, PK_IR_CHECKED_MULTIPLY);
    pk_ref left = roll(out, 6) == 0 ? any_arithmetic(out) : any_integer(out);
    pk_ref right = any_integer(out);
    int64_t value;
    bool is_constant = pk_ir_is_constant(out->ir, right, &value);
    if (operation >= PK_IR_DIVIDE && operation <= PK_IR_UNSIGNED_REMAINDER) {
        if (!is_constant || value == 0 || value == -1) {
            pk_ref is_sound = put(out, PK_IR_BELOW, number(out, 1), with_number(out, PK_IR_ADD, right, 1), 0);
            right = roll(out, 8) == 0 ? tied_to_guard(out, right, is_sound)
                                      : put(out, PK_IR_SELECT, is_sound, right, number(out, 3));
        }
    } else if (operation >= PK_IR_SHIFT_LEFT && operation <= PK_IR_ROTATE_LEFT_32) {
        right = is_constant ? number(out, value & 63) : with_number(out, PK_IR_AND, right, 63);
    } else if (operation == PK_IR_TRAILING_ZEROS || operation == PK_IR_LEADING_ZEROS) {
        left = with_number(out, PK_IR_OR, left, operation == PK_IR_LEADING_ZEROS ? 1 : INT64_MIN);
    } else if (operation == PK_IR_SELECT) {
        return put(out, operation, any_test(out), left, right);
    } else if (operation == PK_IR_SCALED_ADD_32) {
        pk_ref sum = put(out, operation, left, right, 0);
        pk_ir_at(out->ir, sum)->scale = (uint8_t)roll(out, 4);
        return sum;
    } else if (operation >= PK_IR_CHECKED_ADD) {
        /* Most products would overflow, and end the run early. */
        if (operation == PK_IR_CHECKED_MULTIPLY && roll(out, 8) != 0) {
            left = with_number(out, PK_IR_SHIFT_SIGNED, left, 30 + roll(out, 34));
            right = is_constant ? right : with_number(out, PK_IR_SHIFT_SIGNED, right, 32);
        }
        return put(out, operation, left, right, some_exit(out));
    }
    return put(out, operation, left, right, 0);
}

/* The result may take the register of a value that the exit needs. */
static pk_ref accumulate(author *out, pk_ref total)
{
    pk_ir_operation operation = one_of(out, PK_IR_CHECKED_ADD, PK_IR_CHECKED_SUBTRACT);
    pk_ref addend = roll(out, 4) == 0 ? number(out, INT64_MAX - roll(out, 4)) : any_integer(out);
    return put(out, operation, total, addend, new_exit(out, true));
}

static pk_ref integer_from_float(author *out)
{
    static const uint8_t conversions[] = {PK_IR_TO_INTEGER, PK_IR_TO_BITS, PK_IR_TO_BITS32};
    pk_ref value = *float_variable(out);
    pk_ref limit = put(out, PK_IR_FROM_BITS, number(out, (int64_t)pk_bits_of_double(1e36)), 0, 0);
    pk_ref is_defined = put(out, PK_IR_FLOAT_LESS, put(out, PK_IR_FLOAT_MULTIPLY, value, value, 0), limit, 0);
    pk_ref converted = put(out, conversions[roll(out, PK_COUNT_OF(conversions))], value, 0, 0);
    return put(out, PK_IR_SELECT, is_defined, converted, any_integer(out));
}

static pk_ref any_float(author *out)
{
    pk_ir_operation operation = one_of(out, PK_IR_FLOAT_ADD, PK_IR_FROM_BITS32);
    if (pk_ir_operations[operation].result != 'f') {
        return any_access(out, roll(out, 3) == 0 ? PK_IR_LOAD_FLOAT32 : PK_IR_LOAD_FLOAT, 0);
    }
    pk_ref left = pk_ir_operations[operation].operands[0] == 'f' ? *float_variable(out) : any_integer(out);
    return put(out, operation, left, *float_variable(out), 0);
}

static pk_ref any_call(author *out)
{
    uint32_t count = 1 + roll(out, PK_IR_MAX_ARGUMENTS);
    pk_ref operands[PK_IR_MAX_ARGUMENTS + 1] = {number(out, (int64_t)(uintptr_t)callee)};
    operands[1] = with_number(out, PK_IR_OR, with_number(out, PK_IR_AND, any_integer(out), ~7), count);
    for (uint32_t i = 2; i <= count; i++) {
        operands[i] = any_integer(out);
    }
    pk_ref call = pk_ir_new(out->ir, PK_IR_CALL, count + 1, operands);
    pk_ir_at(out->ir, call)->immediate = 1 << CALLED_REGION;
    return pk_ir_insert(out->ir, call);
}

static pk_ref call_with_floats(author *out, pk_ir_operation operation)
{
    uintptr_t function = operation == PK_IR_FLOAT_CALL  ? (uintptr_t)float_callee
                         : operation == PK_IR_PURE_CALL ? (uintptr_t)pure_callee
                                                        : (uintptr_t)pure_float_callee;
    pk_ref operands[5] = {number(out, (int64_t)function), *float_variable(out)};
    operands[2] = operation == PK_IR_PURE_FLOAT_CALL ? *float_variable(out) : any_integer(out);
    operands[3] = *float_variable(out);
    operands[4] = any_integer(out);
    pk_ref call = pk_ir_new(out->ir, operation, operation == PK_IR_FLOAT_CALL ? 5 : 3, operands);
    pk_ir_at(out->ir, call)->immediate = operation == PK_IR_FLOAT_CALL ? 1 << CALLED_REGION : 0;
    return pk_ir_insert(out->ir, call);
}

static join new_join(author *out)
{
    join made = {.label = pk_ir_new_block(out->ir, false)};
    for (uint32_t i = 0; i < out->integers + out->floats; i++) {
        made.phis.of[i] = pk_ir_new_phi(out->ir, made.label, i < out->integers ? 'i' : 'f');
    }
    return made;
}

static void go_to(author *out, const join *target)
{
    pk_ir_jump(out->ir, target->label);
    for (uint32_t i = 0; i < out->integers + out->floats; i++) {
        pk_ir_add_operand(out->ir, target->phis.of[i], out->now.of[i]);
    }
}

static void resume_at(author *out, const join *target)
{
    out->ir->current = target->label;
    out->now = target->phis;
}

/* Goes on where the condition holds, and returns the other block. */
static pk_label fork_on(author *out, pk_ref condition)
{
    pk_label if_true = pk_ir_new_block(out->ir, roll(out, 8) == 0);
    pk_label if_false = pk_ir_new_block(out->ir, roll(out, 8) == 0);
    pk_ir_block_at(out->ir, out->ir->current)->is_unpredictable = roll(out, 4) != 0;
    pk_ir_branch(out->ir, condition, if_true, if_false);
    out->ir->current = if_true;
    return if_false;
}

static void start_next_round(author *out)
{
    const loop *inner = out->loop;
    pk_ir_operation operation = roll(out, 8) == 0 ? PK_IR_ADD : PK_IR_CHECKED_ADD;
    pk_ref next = put(out, operation, inner->counter, number(out, inner->step), some_exit(out));
    go_to(out, &inner->head);
    pk_ir_add_operand(out->ir, inner->counter, next);
}

static void write_choice(author *out, int depth)
{
    join end = new_join(out);
    pk_label otherwise = fork_on(out, any_test(out));
    variables before = out->now;
    write_statements(out, depth + 1);
    uint32_t dice = roll(out, 16);
    if (dice < 2 && out->loop) {
        go_to(out, &out->loop->end);
    } else if (dice < 4 && out->loop) {
        start_next_round(out);
    } else if (dice == 4) {
        put(out, PK_IR_LEAVE, new_exit(out, true), 0, 0);
    } else {
        go_to(out, &end);
    }
    out->ir->current = otherwise;
    out->now = before;
    if (roll(out, 2)) {
        write_statements(out, depth + 1);
    }
    go_to(out, &end);
    resume_at(out, &end);
}

static void write_loop(author *out, int depth)
{
    const loop *outer = out->loop;
    loop inner = {.step = 1 + (roll(out, 4) == 0)};
    inner.head = new_join(out);
    inner.end = new_join(out);
    inner.counter = pk_ir_new_phi(out->ir, inner.head.label, 'i');
    bool rises = roll(out, 3) != 0;
    inner.step *= rises ? 1 : -1;
    pk_ref low = number(out, (int64_t)roll(out, 4) - 1);
    pk_ref high = depth < 2 && roll(out, 2) ? any_length(out) : number(out, roll(out, 7));
    inner.high = high;
    if (roll(out, 4) != 0) {
        pk_ref checkpoint = put(out, PK_IR_CHECKPOINT, new_exit(out, true), 0, 0);
        pk_ir_at(out->ir, checkpoint)->immediate = roll(out, 2);
    }
    go_to(out, &inner.head);
    pk_ir_add_operand(out->ir, inner.counter, rises ? low : high);
    resume_at(out, &inner.head);
    out->loop = &inner;
    if (roll(out, 4) == 0) {
        write_statements(out, MAX_DEPTH);
    }
    pk_ir_operation order = one_of(out, PK_IR_LESS, PK_IR_AT_MOST);
    pk_label done =
        fork_on(out, put(out, order, rises ? inner.counter : low, rises ? high : inner.counter, 0));
    variables at_head = out->now;
    write_statements(out, depth + 1);
    start_next_round(out);
    out->ir->current = done;
    out->now = at_head;
    go_to(out, &inner.end);
    resume_at(out, &inner.end);
    out->loop = outer;
}

/* Rotations and arithmetic on 32 bits as PHP spells them, some of them wrongly. */
static pk_ref spell_with_masks(author *out, pk_ref value)
{
    int64_t bits = roll(out, 3) == 0 ? 64 : 32;
    int64_t count = 1 + roll(out, (uint32_t)bits - 2);
    int64_t mask = bits == 32 ? (int64_t)UINT32_MAX : -1;
    value = roll(out, 4) != 0 ? with_number(out, PK_IR_AND, value, mask) : value;
    pk_ref high = with_number(out, PK_IR_SHIFT_LEFT, value, count);
    high = roll(out, 2) ? with_number(out, PK_IR_AND, high, mask) : high;
    pk_ref low = with_number(out, one_of(out, PK_IR_SHIFT_RIGHT, PK_IR_SHIFT_SIGNED), value,
                             bits - count - (roll(out, 8) == 0));
    low = roll(out, 2) ? with_number(out, PK_IR_AND, low, ((int64_t)1 << count) - 1) : low;
    pk_ref joined =
        put(out, roll(out, 2) ? one_of(out, PK_IR_OR, PK_IR_XOR) : one_of(out, PK_IR_ADD, PK_IR_MULTIPLY),
            high, low, 0);
    return roll(out, 4) != 0 ? with_number(out, PK_IR_AND, joined, mask) : joined;
}

/* A chain of comparisons of one value, dense enough for a jump table. */
static void write_switch(author *out)
{
    join end = new_join(out);
    int64_t least = roll(out, 4) == 0 ? INT64_MAX - 20 : (int64_t)roll(out, 8) - 6;
    pk_ref subject =
        with_number(out, PK_IR_ADD, with_number(out, PK_IR_AND, any_integer(out), 15), least - 1);
    variables before = out->now;
    for (uint32_t count = 6 + roll(out, 6); count > 0; count--) {
        pk_ref constant = number(out, least + roll(out, 14));
        pk_ir_operation operation = roll(out, 4) == 0 ? one_of(out, PK_IR_EQUAL, PK_IR_AT_MOST) : PK_IR_EQUAL;
        pk_label otherwise = fork_on(out, roll(out, 2) ? put(out, operation, subject, constant, 0)
                                                       : put(out, operation, constant, subject, 0));
        *integer_variable(out) = roll(out, 2) ? any_arithmetic(out) : number(out, count);
        go_to(out, &end);
        out->ir->current = otherwise;
        out->now = before;
    }
    go_to(out, &end);
    resume_at(out, &end);
}

/* `if (a && b)`, or `||`, whose last way is reached from two branches. */
static void write_short_circuit(author *out)
{
    join shared = new_join(out);
    join end = new_join(out);
    for (int count = 0; count < 2; count++) {
        pk_label other = fork_on(out, any_test(out));
        pk_label goes_on = other;
        if (roll(out, 2)) {
            goes_on = out->ir->current;
            out->ir->current = other;
        }
        go_to(out, &shared);
        out->ir->current = goes_on;
        *integer_variable(out) = roll(out, 2) ? any_integer(out) : accumulate(out, any_integer(out));
    }
    go_to(out, &end);
    resume_at(out, &shared);
    *integer_variable(out) = any_integer(out);
    go_to(out, &end);
    resume_at(out, &end);
}

/* Blocks that go to each other at random until a counter runs out, as `goto` can make them. */
static void write_tangle(author *out, int depth)
{
    join knots[5];
    pk_ref counters[PK_COUNT_OF(knots)];
    uint32_t count = 2 + roll(out, PK_COUNT_OF(knots) - 1);
    for (uint32_t i = 0; i < count; i++) {
        knots[i] = new_join(out);
        counters[i] = pk_ir_new_phi(out->ir, knots[i].label, 'i');
    }
    join end = new_join(out);
    pk_ref counter = number(out, 1 + roll(out, 8));
    for (uint32_t next = 0; next <= count; next++) {
        pk_label otherwise = fork_on(out, any_test(out));
        for (int way = 0; way < 2; way++, out->ir->current = otherwise) {
            uint32_t target = roll(out, count);
            go_to(out, &knots[target]);
            pk_ir_add_operand(out->ir, counters[target], counter);
        }
        if (next < count) {
            resume_at(out, &knots[next]);
            write_statements(out, depth + 2);
            counter = with_number(out, PK_IR_SUBTRACT, counters[next], 1);
            pk_label goes_on = fork_on(out, with_number(out, PK_IR_EQUAL, counter, 0));
            go_to(out, &end);
            out->ir->current = goes_on;
        }
    }
    resume_at(out, &end);
}

static void write_vectors(author *out)
{
    pk_ref results[RESULTS_OF_VECTORS];
    if (out->ir->vector_size != 0) {
        write_random_vectors(out->ir, &out->dice, out->memory, any_integer(out), results);
        for (size_t i = 0; i < RESULTS_OF_VECTORS; i++) {
            pk_ref *variable = integer_variable(out);
            *variable = put(out, PK_IR_XOR, *variable, results[i], 0);
        }
    }
}

/* In a loop, this makes phis that feed each other. */
static void swap_variables(author *out)
{
    pk_ref *(*pick)(author *) = roll(out, 3) == 0 ? float_variable : integer_variable;
    pk_ref *one = pick(out);
    pk_ref *other = pick(out);
    pk_ref kept = *one;
    *one = *other;
    *other = kept;
}

static void write_statement(author *out, int depth)
{
    pk_ref *integer = integer_variable(out);
    pk_ref *real = float_variable(out);
    pk_ir_operation store = one_of(out, PK_IR_STORE_8, PK_IR_STORE_FLOAT);
    uint32_t dice = roll(out, depth < MAX_DEPTH ? 27 : 19);
    bool calls = dice == 2 || dice == 9 || dice == 14;
    switch (out->is_portable && calls ? 16 : dice) {
        case 0:
            *integer = any_test(out);
            break;
        case 1:
            *integer = integer_from_float(out);
            break;
        case 2:
            *integer = any_call(out);
            break;
        case 3:
            *integer = any_access(out, one_of(out, PK_IR_LOAD_U8, PK_IR_LOAD), 0);
            break;
        case 4:
            *integer = any_access(out, PK_IR_LOAD, 0);
            break;
        case 5:
            any_access(out, store, store == PK_IR_STORE_FLOAT ? *real : any_integer(out));
            break;
        case 6:
            any_access(out, PK_IR_STORE, *integer);
            break;
        case 7:
            swap_variables(out);
            break;
        case 8:
            if (roll(out, 4) == 0) {
                *integer = tied_to_guard(out, *integer, any_test(out));
            }
            break;
        case 12:
            *integer = accumulate(out, *integer);
            break;
        case 13:
            *integer = with_number(out, PK_IR_REMAINDER, *integer, 2 + roll(out, 4));
            break;
        case 14:
            *integer = roll(out, 2) == 0
                           ? call_with_floats(out, PK_IR_PURE_CALL)
                           : put(out, PK_IR_AFTER, *integer, put(out, PK_IR_ANCHOR, 0, 0, 0), 0);
            break;
        case 9:
            *real = call_with_floats(out, roll(out, 2) == 0 ? PK_IR_FLOAT_CALL : PK_IR_PURE_FLOAT_CALL);
            break;
        case 10:
        case 11:
            *real = any_float(out);
            break;
        case 15:
            *integer = spell_with_masks(out, *integer);
            break;
        case 24:
            write_switch(out);
            break;
        case 25:
            write_short_circuit(out);
            break;
        case 26:
            if (out->is_portable) {
                write_tangle(out, depth);
            } else {
                write_vectors(out);
            }
            break;
        case 19:
        case 20:
        case 21:
            write_choice(out, depth);
            break;
        case 22:
        case 23:
            write_loop(out, depth);
            break;
        default:
            *integer = any_arithmetic(out);
    }
    out->last_assigned = (uint32_t)(integer - out->now.of);
}

static void write_statements(author *out, int depth)
{
    for (uint32_t count = depth == 0 ? 4 + roll(out, 16) : roll(out, 9); count > 0; count--) {
        write_statement(out, depth);
    }
}

static void write_function(pk_ir *ir, uint64_t seed, bool is_portable)
{
    pk_ir_reset(ir);
    author out = {.ir = ir, .dice = seed, .likes_small_numbers = seed % 5 < 2, .is_portable = is_portable};
    /* Few variables make values meet, and many make them spill. */
    out.integers = 1 + roll(&out, seed % 3 == 0 ? MAX_VARIABLES : 8);
    out.floats = 1 + roll(&out, seed % 6 == 0 ? MAX_VARIABLES : 3);
    out.memory = put(&out, PK_IR_PARAMETER, 0, 0, 0);
    out.now.of[0] = put(&out, PK_IR_PARAMETER, 0, 0, 0);
    pk_ir_at(ir, out.now.of[0])->immediate = 2;
    for (uint32_t i = 1; i < out.integers + out.floats; i++) {
        bool is_float = i >= out.integers;
        out.now.of[i] = with_number(&out, is_float ? PK_IR_LOAD_FLOAT : PK_IR_LOAD, out.memory, 0);
        pk_instruction *load = pk_ir_at(ir, out.now.of[i]);
        load->region = is_float ? FLOAT_REGION : PLAIN_REGION;
        load->immediate = (int64_t)(load->region * sizeof(memory[0])) + 8 * (i % REGION_WORDS);
    }
    write_statements(&out, 0);
    put(&out, PK_IR_LEAVE, new_exit(&out, true), 0, 0);
}

void make_random_function(pk_ir *ir, uint64_t seed)
{
    write_function(ir, seed, false);
    pk_ir_analyse(ir);
}

void make_portable_function(pk_ir *ir, uint64_t seed)
{
    write_function(ir, seed, true);
}
