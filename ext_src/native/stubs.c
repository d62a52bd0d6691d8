#include "native/stubs.h"

#if (defined(__x86_64__) || defined(__aarch64__)) && !defined(_WIN32) && !defined(__CYGWIN__)

#define INTEGER_REGISTERS 6
#define FLOAT_REGISTERS 8

#define INTEGER_TYPES uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t
#define FLOAT_TYPES double, double, double, double, double, double, double, double
#define INTEGERS(slots) \
    (slots)[0].bits, (slots)[1].bits, (slots)[2].bits, (slots)[3].bits, (slots)[4].bits, (slots)[5].bits
#define FLOATS(slots)                                                                                    \
    (slots)[6].float64, (slots)[7].float64, (slots)[8].float64, (slots)[9].float64, (slots)[10].float64, \
        (slots)[11].float64, (slots)[12].float64, (slots)[13].float64

/* The calls do not match their functions' C types, by design. */
#ifdef __clang__
#define STUB __attribute__((no_sanitize("function", "cfi"))) static void
#else
#define STUB static void
#endif

STUB integers_to_integer(const pk_call *call, pk_slot *arguments, pk_slot *result)
{
    result->bits = ((uint64_t(*)(INTEGER_TYPES))call->function)(INTEGERS(arguments));
}

STUB any_to_integer(const pk_call *call, pk_slot *arguments, pk_slot *result)
{
    result->bits =
        ((uint64_t(*)(INTEGER_TYPES, FLOAT_TYPES))call->function)(INTEGERS(arguments), FLOATS(arguments));
}

STUB any_to_float(const pk_call *call, pk_slot *arguments, pk_slot *result)
{
    result->float64 =
        ((double (*)(INTEGER_TYPES, FLOAT_TYPES))call->function)(INTEGERS(arguments), FLOATS(arguments));
}

static bool is_float(const pk_passed *type)
{
    return type->kind == PK_PASSED_DATA && type->data->kind == PK_CTYPE_SCALAR &&
           !pk_scalar_is_integer(type->data->scalar);
}

bool pk_choose_stub(const pk_prototype *prototype, pk_call *call)
{
    size_t integers = 0;
    size_t floats = 0;
    for (size_t i = 0; i < prototype->parameter_count; i++) {
        const pk_passed *type = prototype->parameters[i].type;
        if (pk_passed_is_record(type)) {
            return false;
        }
        call->slots[i] = (uint8_t)(is_float(type) ? INTEGER_REGISTERS + floats++ : integers++);
    }
    if (integers > INTEGER_REGISTERS || floats > FLOAT_REGISTERS || pk_passed_is_record(prototype->result)) {
        return false;
    }
    call->invoke = is_float(prototype->result) ? any_to_float
                   : floats == 0               ? integers_to_integer
                                               : any_to_integer;
    return true;
}

#else

bool pk_choose_stub(const pk_prototype *prototype, pk_call *call)
{
    return false;
}

#endif
