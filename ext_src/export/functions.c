/* PHP's own functions, and the methods of Uint64. */
#include "export/exporter.h"

#define MAX_ARGUMENTS 16

typedef struct call {
    pk_typed arguments[MAX_ARGUMENTS];
    uint32_t count;
    pk_ir_operation operation;
} call;

typedef struct known_function {
    const char *name;
    uint8_t least;
    uint8_t most;
    /* 0 if the function below gives the type. */
    uint8_t result;
    uint8_t operation;
    pk_typed (*emit)(pk_exporter *e, const call *made);
} known_function;

static pk_ref argument(pk_exporter *e, const call *made, uint32_t index, pk_static_type type)
{
    return pk_expect(e, made->arguments[index], type);
}

static pk_typed giving(pk_ref ref)
{
    return (pk_typed){.ref = ref};
}

/* One operation of the IR. */
static pk_typed plain(pk_exporter *e, const call *made)
{
    pk_static_type type = pk_ir_operations[made->operation].operands[0] == 'f' ? PK_IS_FLOAT : PK_IS_INT;
    pk_ref first = argument(e, made, 0, type);
    return giving(pk_binary(e, made->operation, first, made->count == 2 ? argument(e, made, 1, type) : 0));
}

static pk_typed divide(pk_exporter *e, const call *made)
{
    pk_ref first = argument(e, made, 0, PK_IS_INT);
    return giving(pk_divide_ints(e, made->operation, first, argument(e, made, 1, PK_IS_INT)));
}

static pk_typed shift(pk_exporter *e, const call *made)
{
    pk_ref first = argument(e, made, 0, PK_IS_INT);
    return giving(pk_shift(e, made->operation, first, argument(e, made, 1, PK_IS_INT)));
}

static pk_typed compare_unsigned(pk_exporter *e, const call *made)
{
    pk_ref is_below = plain(e, made).ref;
    return giving(pk_binary(e, PK_IR_SUBTRACT,
                            pk_binary(e, PK_IR_BELOW, made->arguments[1].ref, made->arguments[0].ref),
                            is_below));
}

static pk_typed count_zeros(pk_exporter *e, const call *made)
{
    return giving(pk_ir_count_zeros(&e->ir, made->operation, argument(e, made, 0, PK_IS_INT)));
}

static pk_ref magnitude_of(pk_exporter *e, pk_ref real)
{
    return pk_with(e, PK_IR_AND, pk_unary(e, PK_IR_TO_BITS, real), INT64_MAX);
}

/* The bits of an infinity are above those of any number, and below those of a NaN. */
static pk_typed classify(pk_exporter *e, const call *made)
{
    pk_ref magnitude = magnitude_of(e, argument(e, made, 0, PK_IS_FLOAT));
    pk_ref infinity = pk_unary(e, PK_IR_TO_BITS, pk_real(e, INFINITY));
    return giving(made->operation == PK_IR_BELOW ? pk_binary(e, PK_IR_BELOW, infinity, magnitude)
                                                 : pk_binary(e, made->operation, magnitude, infinity));
}

static pk_typed absolute(pk_exporter *e, const call *made)
{
    if (made->arguments[0].type == PK_IS_FLOAT) {
        return (pk_typed){PK_IS_FLOAT, pk_unary(e, PK_IR_FROM_BITS, magnitude_of(e, made->arguments[0].ref)),
                          0};
    }
    pk_ref value = argument(e, made, 0, PK_IS_INT);
    pk_ref negated = pk_operate(e, ZEND_SUB, (pk_typed){PK_IS_INT, pk_int(e, 0), 0}, made->arguments[0]).ref;
    return (pk_typed){PK_IS_INT, pk_binary(e, PK_IR_MAXIMUM, value, negated), 0};
}

/* Which of 0.0 and -0.0 is the smaller, and what a NaN does, differ between PHP's versions. */
static pk_ref float_extreme(pk_exporter *e, bool is_minimum, pk_ref first, pk_ref second)
{
    pk_ref takes_second =
        pk_binary(e, PK_IR_FLOAT_LESS, is_minimum ? second : first, is_minimum ? first : second);
    pk_ref takes_first = pk_binary(e, is_minimum ? PK_IR_FLOAT_LESS : PK_IR_FLOAT_AT_MOST,
                                   is_minimum ? first : second, is_minimum ? second : first);
    pk_ref first_bits = pk_unary(e, PK_IR_TO_BITS, first);
    pk_ref are_same = pk_binary(e, PK_IR_EQUAL, first_bits, pk_unary(e, PK_IR_TO_BITS, second));
    pk_check(e, pk_binary(e, PK_IR_OR, pk_binary(e, PK_IR_OR, takes_first, takes_second), are_same),
             pk_error(e, 0, "The result of %s depends on PHP's version",
                      is_minimum ? "min() of a NAN, or of 0.0 and -0.0," : "max() of a NAN"));
    return pk_ir_choose(&e->ir, takes_second, second, first);
}

static pk_typed extreme(pk_exporter *e, const call *made)
{
    pk_typed result = made->arguments[0];
    for (uint32_t i = 1; i < made->count; i++) {
        pk_typed next = made->arguments[i];
        if (next.type != result.type || (next.type != PK_IS_INT && next.type != PK_IS_FLOAT)) {
            pk_refuse(e, "min() and max() need only ints or only floats: write 0.0 for 0");
        }
        result.ref = next.type == PK_IS_INT
                         ? pk_binary(e, made->operation, result.ref, next.ref)
                         : float_extreme(e, made->operation == PK_IR_MINIMUM, result.ref, next.ref);
    }
    return result;
}

static pk_typed count_elements(pk_exporter *e, const call *made)
{
    return giving(pk_count_elements(e, made->arguments[0]));
}

static pk_typed length(pk_exporter *e, const call *made)
{
    return giving(pk_length_of(e, made->arguments[0]));
}

static pk_typed first_byte(pk_exporter *e, const call *made)
{
    pk_typed string = made->arguments[0];
    if (PK_BYTE_FUNCTIONS_ARE_STRICT) {
        pk_check(e, pk_with(e, PK_IR_EQUAL, pk_length_of(e, string), 1),
                 pk_error(e, 0, "ord() takes a string of one byte"));
    }
    return giving(pk_ir_choose(&e->ir, pk_length_of(e, string), pk_first_byte(e, string), pk_int(e, 0)));
}

static pk_typed from_byte(pk_exporter *e, const call *made)
{
    pk_ref value = argument(e, made, 0, PK_IS_INT);
    if (PK_BYTE_FUNCTIONS_ARE_STRICT) {
        pk_check(e, pk_with(e, PK_IR_BELOW, value, 256),
                 pk_error(e, value, "chr() takes 0 to 255, {} given"));
    }
    return (pk_typed){.byte = pk_with(e, PK_IR_AND, value, UINT8_MAX)};
}

/* A negative position counts from the end. */
static pk_ref clamp(pk_exporter *e, pk_ref position, pk_ref size)
{
    pk_ref from_end = pk_with(e, PK_IR_MAXIMUM, pk_binary(e, PK_IR_ADD, size, position), 0);
    return pk_ir_choose(&e->ir, pk_with(e, PK_IR_LESS, position, 0), from_end,
                        pk_binary(e, PK_IR_MINIMUM, position, size));
}

static pk_typed substring(pk_exporter *e, const call *made)
{
    pk_ref span = argument(e, made, 0, PK_IS_STRING);
    pk_ref size = pk_span_count(e, span);
    pk_ref offset = clamp(e, argument(e, made, 1, PK_IS_INT), size);
    pk_ref rest = pk_binary(e, PK_IR_SUBTRACT, size, offset);
    pk_ref start = pk_binary(e, PK_IR_ADD, pk_span_start(e, span), offset);
    return giving(
        pk_make_span(e, start, made->count == 3 ? clamp(e, argument(e, made, 2, PK_IS_INT), rest) : rest));
}

static pk_typed repeat(pk_exporter *e, const call *made)
{
    pk_ref span = argument(e, made, 0, PK_IS_STRING);
    return giving(pk_repeat(e, span, argument(e, made, 1, PK_IS_INT)));
}

static pk_typed compare_bytes(pk_exporter *e, const call *made)
{
    pk_ref first = argument(e, made, 0, PK_IS_STRING);
    return pk_call_built_in(e, "compare", first, argument(e, made, 1, PK_IS_STRING));
}

static const known_function functions[] = {
    {"abs", 1, 1, 0, 0, absolute},
    {"ceil", 1, 1, PK_IS_FLOAT, PK_IR_CEILING, plain},
    {"chr", 1, 1, PK_IS_STRING, 0, from_byte},
    {"count", 1, 1, PK_IS_INT, 0, count_elements},
    {"fdiv", 2, 2, PK_IS_FLOAT, PK_IR_FLOAT_DIVIDE, plain},
    {"floor", 1, 1, PK_IS_FLOAT, PK_IR_FLOOR, plain},
    {"intdiv", 2, 2, PK_IS_INT, PK_IR_DIVIDE, divide},
    {"is_finite", 1, 1, PK_IS_BOOL, PK_IR_LESS, classify},
    {"is_infinite", 1, 1, PK_IS_BOOL, PK_IR_EQUAL, classify},
    {"is_nan", 1, 1, PK_IS_BOOL, PK_IR_BELOW, classify},
    {"max", 2, MAX_ARGUMENTS, 0, PK_IR_MAXIMUM, extreme},
    {"min", 2, MAX_ARGUMENTS, 0, PK_IR_MINIMUM, extreme},
    {"ord", 1, 1, PK_IS_INT, 0, first_byte},
    {"sqrt", 1, 1, PK_IS_FLOAT, PK_IR_SQUARE_ROOT, plain},
    {"str_repeat", 2, 2, PK_IS_STRING, 0, repeat},
    {"strcmp", 2, 2, 0, 0, compare_bytes},
    {"strlen", 1, 1, PK_IS_INT, 0, length},
    {"substr", 2, 3, PK_IS_STRING, 0, substring},
    {0},
};

static const known_function methods[] = {
    {"add", 2, 2, PK_IS_INT, PK_IR_ADD, plain},
    {"compare", 2, 2, PK_IS_INT, PK_IR_BELOW, compare_unsigned},
    {"countOnes", 1, 1, PK_IS_INT, PK_IR_COUNT_ONES, plain},
    {"divide", 2, 2, PK_IS_INT, PK_IR_UNSIGNED_DIVIDE, divide},
    {"leadingZeros", 1, 1, PK_IS_INT, PK_IR_LEADING_ZEROS, count_zeros},
    {"multiply", 2, 2, PK_IS_INT, PK_IR_MULTIPLY, plain},
    {"multiplyHigh", 2, 2, PK_IS_INT, PK_IR_UNSIGNED_MULTIPLY_HIGH, plain},
    {"remainder", 2, 2, PK_IS_INT, PK_IR_UNSIGNED_REMAINDER, divide},
    {"rotateLeft", 2, 2, PK_IS_INT, PK_IR_ROTATE_LEFT, plain},
    {"shiftRight", 2, 2, PK_IS_INT, PK_IR_SHIFT_RIGHT, shift},
    {"subtract", 2, 2, PK_IS_INT, PK_IR_SUBTRACT, plain},
    {"trailingZeros", 1, 1, PK_IS_INT, PK_IR_TRAILING_ZEROS, count_zeros},
    {0},
};

static pk_typed call_known(pk_exporter *e, const known_function *known, const char *name,
                           zend_ast_list *arguments, const char *advice)
{
    while (known->name && strcasecmp(known->name, name) != 0) {
        known++;
    }
    if (!known->name) {
        pk_refuse(e, "%.100s() cannot be exported: %s", name, advice);
    }
    call made = {.count = arguments->children, .operation = known->operation};
    if (made.count < known->least || made.count > known->most) {
        pk_refuse(e, "%s() cannot be exported with %u arguments: pass %u", name, made.count,
                  made.count < known->least ? known->least : known->most);
    }
    pk_operands(e, arguments->child, made.count, known->emit != substring || e->peeked == arguments,
                made.arguments);
    pk_typed result = known->emit(e, &made);
    result.type = known->result != 0 ? known->result : result.type;
    return result;
}

pk_typed pk_php_function(pk_exporter *e, const zend_string *name, zend_ast_list *arguments)
{
    const char *advice = zend_string_equals_literal(name, "unpack")
                             ? "take its one number at once, as in unpack('N', $bytes, $offset)[1]"
                         : zend_string_equals_literal(name, "pack")  ? "join the bytes with chr() and ."
                         : zend_string_equals_literal(name, "round") ? "write floor($x + 0.5)"
                                                                     : "write it as a function of this file";
    return call_known(e, functions, ZSTR_VAL(name), arguments, advice);
}

pk_typed pk_uint64_method(pk_exporter *e, const zend_string *name, zend_ast_list *arguments)
{
    return call_known(e, methods, ZSTR_VAL(name), arguments,
                      "pass the number as an int, which is a BigInt in JavaScript");
}
