/* The kernels that are the same for integer and float lanes. Included by their templates. */

static size_t NAMED(find)(const void *lanes, size_t count, pk_value value)
{
    enum {
        GROUP = 256 / sizeof(LANE)
    };
    const UNALIGNED_LANE *values = lanes;
    const LANE wanted = (LANE)value.VALUE_MEMBER;
    size_t index = 0;
    for (; index + GROUP <= count; index += GROUP) {
        BITS found = 0;
        for (size_t i = 0; i < GROUP; i++) {
            found |= values[index + i] == wanted ? (BITS)-1 : 0;
        }
        if (found != 0) {
            break;
        }
    }
    while (index < count && values[index] != wanted) {
        index++;
    }
    return index;
}

static void NAMED(to_float64)(double *restrict results, const void *restrict lanes, size_t count)
{
    const UNALIGNED_LANE *values = lanes;
    for (size_t i = 0; i < count; i++) {
        results[i] = (double)values[i];
    }
}

#define DEFINE_ARITHMETIC(name, operation)                                                                 \
    static bool NAMED(name)(void *restrict results, const void *restrict left, const void *restrict right, \
                            size_t count)                                                                  \
    {                                                                                                      \
        BITS overflow = 0;                                                                                 \
        for (size_t i = 0; i < count; i++) {                                                               \
            ((LANE *)results)[i] = NAMED(operate)(operation, ((const UNALIGNED_LANE *)left)[i],            \
                                                  ((const UNALIGNED_LANE *)right)[i], &overflow);          \
        }                                                                                                  \
        return overflow == 0;                                                                              \
    }
DEFINE_ARITHMETIC(add, PK_ADD)
DEFINE_ARITHMETIC(subtract, PK_SUBTRACT)
DEFINE_ARITHMETIC(multiply, PK_MULTIPLY)
#undef DEFINE_ARITHMETIC
