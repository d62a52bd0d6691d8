#include "cdecl/numpy_code.h"

#include "core/size.h"

/* Not a kind of NumPy's: an integer as wide as a long or a pointer was for the writer. */
#define MACHINE_INTEGER '*'

static const struct {
    pk_numpy_code code;
    const char *spellings; /* each between spaces */
} aliases[] = {
    {{'b', 1}, " ? bool bool_ bool8 "},
    {{'i', 1}, " b int8 byte "},
    {{'u', 1}, " B uint8 ubyte "},
    {{'i', 2}, " h int16 short "},
    {{'u', 2}, " H uint16 ushort "},
    {{'i', 4}, " i int32 intc "},
    {{'u', 4}, " I uint32 uintc "},
    {{'i', 8}, " q int64 longlong M m "},
    {{'u', 8}, " Q uint64 ulonglong "},
    {{'f', 2}, " e float16 half "},
    {{'f', 4}, " f float32 single "},
    {{'f', 8}, " d float64 double float float_ "},
    {{'f', 16}, " g float96 float128 longdouble longfloat "},
    {{'S', 1}, " c "},
    {{'S', 0}, " S a bytes bytes_ bytes0 string_ "},
    {{'U', 0}, " U str str_ str0 unicode unicode_ "},
    {{'V', 0}, " V void void0 "},
    {{'O', 0}, " O object object_ object0 "},
    {{'c', 0}, " F D G complex complex_ complex64 complex128 complex192 complex256 csingle cdouble cfloat "},
    {{'c', 0}, " clongdouble clongfloat singlecomplex longcomplex "},
    {{MACHINE_INTEGER, 0}, " l L p P n N int int_ int0 intp long uint uint0 uintp ulong "},
};

static bool is_among(pk_slice spelling, const char *spellings)
{
    for (const char *word = spellings + 1; *word != '\0'; word += strcspn(word, " ") + 1) {
        if (pk_slices_equal(spelling, (pk_slice){word, strcspn(word, " ")})) {
            return true;
        }
    }
    return false;
}

/* The unit in brackets does not change what is stored. */
static bool is_time(pk_slice spelling)
{
    const char *unit = memchr(spelling.start, '[', spelling.length);
    pk_slice name = {spelling.start, unit ? (size_t)(unit - spelling.start) : spelling.length};
    return is_among(name, " M8 m8 datetime64 timedelta64 ") &&
           (!unit || spelling.start[spelling.length - 1] == ']');
}

static pk_numpy_code parse(pk_slice spelling)
{
    const pk_numpy_code unknown = {0};
    for (size_t i = 0; i < PK_COUNT_OF(aliases); i++) {
        if (is_among(spelling, aliases[i].spellings)) {
            return aliases[i].code;
        }
    }
    if (is_time(spelling)) {
        return (pk_numpy_code){'i', 8};
    }
    if (spelling.length < 2 || spelling.start[0] == MACHINE_INTEGER) {
        return unknown;
    }
    pk_numpy_code code = {(char)(spelling.start[0] == 'a' ? 'S' : spelling.start[0]), 0};
    for (size_t i = 1; i < spelling.length; i++) {
        char digit = spelling.start[i];
        if (digit < '0' || digit > '9' || !pk_size_add(code.size * 10, (size_t)(digit - '0'), &code.size)) {
            return unknown;
        }
    }
    return code;
}

/* Why a code is refused, or NULL. */
static const char *obstacle_of(pk_numpy_code code)
{
    const char *unknown = "its descr has an unknown type";
    bool is_word = code.size == 2 || code.size == 4 || code.size == 8;
    switch (code.kind) {
        case 'S':
        case 'U':
        case 'V':
            return NULL;
        case 'b':
            return code.size == 1 ? NULL : unknown;
        case 'i':
        case 'u':
            return code.size == 1 || is_word ? NULL : unknown;
        case 'f':
            return is_word ? NULL : "floats other than float16, float32 and float64 are not supported";
        case 'c':
            return "complex numbers are not supported";
        case 'O':
            return "it is an object array, which holds pickled Python objects";
        case MACHINE_INTEGER:
            return "the size of its integers depends on the machine that wrote it: give one, as in i4 or i8";
        default:
            return unknown;
    }
}

bool pk_numpy_code_read(pk_context *context, pk_slice spelling, pk_numpy_code *code)
{
    *code = parse(spelling);
    const char *obstacle = obstacle_of(*code);
    if (obstacle) {
        char shown[PK_SHOWN_NAME_LENGTH + 1];
        pk_fail(context, NULL, "%s ('%s')", obstacle, pk_slice_printable(spelling, shown, sizeof(shown)));
    }
    return !obstacle;
}
