#include "native/registers.h"

#include "native/stubs.h"

#define INTEGER_REGISTERS 6
#define FLOAT_REGISTERS 8
#define HALF_SIZE 8
/* A larger value travels in memory. */
#define MAX_REGISTER_SIZE 16

enum {
    FIRST_HALF = 1,
    SECOND_HALF = 2
};

/* Which halves of a value hold anything but floats. */
static unsigned integer_halves(const pk_ctype *type, size_t offset)
{
    const pk_ctype *element = pk_ctype_innermost(type);
    if (type->size == 0 || (element->kind == PK_CTYPE_SCALAR && !pk_scalar_is_integer(element->scalar))) {
        return 0;
    }
    if (element->kind != PK_CTYPE_RECORD) {
        return (offset < HALF_SIZE ? FIRST_HALF : 0U) | (offset + type->size > HALF_SIZE ? SECOND_HALF : 0U);
    }
    unsigned halves = 0;
    for (size_t start = offset; start < offset + type->size; start += element->size) {
        for (size_t i = 0; i < element->member_count; i++) {
            halves |= integer_halves(element->members[i].type, start + element->members[i].offset);
        }
    }
    return halves;
}

size_t pk_struct_in_last_register(const pk_prototype *prototype)
{
    /* The address for a result in memory takes the first register. */
    size_t integers =
        pk_passed_is_record(prototype->result) && prototype->result->data->size > MAX_REGISTER_SIZE;
    size_t floats = 0;
    for (size_t i = 0; i < prototype->parameter_count; i++) {
        const pk_passed *type = prototype->parameters[i].type;
        size_t size = type->kind == PK_PASSED_POINTER ? HALF_SIZE : type->data->size;
        if (size > MAX_REGISTER_SIZE) {
            continue;
        }
        unsigned halves = type->kind == PK_PASSED_POINTER ? FIRST_HALF : integer_halves(type->data, 0);
        size_t own_integers = (size_t)((halves & FIRST_HALF) != 0) + ((halves & SECOND_HALF) != 0);
        size_t own_floats = (size > HALF_SIZE ? 2U : 1U) - own_integers;
        if (integers + own_integers > INTEGER_REGISTERS || floats + own_floats > FLOAT_REGISTERS) {
            continue;
        }
        if (integers == INTEGER_REGISTERS - 1 && halves == FIRST_HALF && own_floats == 1) {
            return i;
        }
        integers += own_integers;
        floats += own_floats;
    }
    return prototype->parameter_count;
}
