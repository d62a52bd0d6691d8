#include "cdecl/builtins.h"

/* As glibc and Linux define them for x86-64. */
static const struct {
    char name[16];
    pk_type number;
    pk_number_variant variant;
} system_names[] = {
    {"int_least8_t", PK_INT8, PK_NUMBER_PLAIN},   {"uint_least8_t", PK_UINT8, PK_NUMBER_PLAIN},
    {"int_least16_t", PK_INT16, PK_NUMBER_PLAIN}, {"uint_least16_t", PK_UINT16, PK_NUMBER_PLAIN},
    {"int_least32_t", PK_INT32, PK_NUMBER_PLAIN}, {"uint_least32_t", PK_UINT32, PK_NUMBER_PLAIN},
    {"int_least64_t", PK_INT64, PK_NUMBER_PLAIN}, {"uint_least64_t", PK_UINT64, PK_NUMBER_PLAIN},
    {"int_fast8_t", PK_INT8, PK_NUMBER_PLAIN},    {"uint_fast8_t", PK_UINT8, PK_NUMBER_PLAIN},
    {"int_fast16_t", PK_INT64, PK_NUMBER_PLAIN},  {"uint_fast16_t", PK_UINT64, PK_NUMBER_PLAIN},
    {"int_fast32_t", PK_INT64, PK_NUMBER_PLAIN},  {"uint_fast32_t", PK_UINT64, PK_NUMBER_PLAIN},
    {"int_fast64_t", PK_INT64, PK_NUMBER_PLAIN},  {"uint_fast64_t", PK_UINT64, PK_NUMBER_PLAIN},
    {"intptr_t", PK_INT64, PK_NUMBER_PLAIN},      {"uintptr_t", PK_UINT64, PK_NUMBER_PLAIN},
    {"intmax_t", PK_INT64, PK_NUMBER_PLAIN},      {"uintmax_t", PK_UINT64, PK_NUMBER_PLAIN},
    {"size_t", PK_UINT64, PK_NUMBER_PLAIN},       {"ptrdiff_t", PK_INT64, PK_NUMBER_PLAIN},
    {"wchar_t", PK_INT32, PK_NUMBER_PLAIN},       {"__s8", PK_INT8, PK_NUMBER_PLAIN},
    {"__u8", PK_UINT8, PK_NUMBER_PLAIN},          {"__s16", PK_INT16, PK_NUMBER_PLAIN},
    {"__u16", PK_UINT16, PK_NUMBER_PLAIN},        {"__s32", PK_INT32, PK_NUMBER_PLAIN},
    {"__u32", PK_UINT32, PK_NUMBER_PLAIN},        {"__s64", PK_INT64, PK_NUMBER_LONG_LONG},
    {"__u64", PK_UINT64, PK_NUMBER_LONG_LONG},    {"__le16", PK_UINT16, PK_NUMBER_LITTLE},
    {"__be16", PK_UINT16, PK_NUMBER_BIG},         {"__le32", PK_UINT32, PK_NUMBER_LITTLE},
    {"__be32", PK_UINT32, PK_NUMBER_BIG},         {"__le64", PK_UINT64, PK_NUMBER_LITTLE},
    {"__be64", PK_UINT64, PK_NUMBER_BIG},         {"__sum16", PK_UINT16, PK_NUMBER_PLAIN},
    {"__wsum", PK_UINT32, PK_NUMBER_PLAIN},       {"_Float32", PK_FLOAT32, PK_NUMBER_PLAIN},
    {"_Float64", PK_FLOAT64, PK_NUMBER_PLAIN},    {"_Float32x", PK_FLOAT64, PK_NUMBER_PLAIN},
};

static bool find_stem(pk_slice stem, pk_basic *basic)
{
    if (pk_slice_is(stem, "int48") || pk_slice_is(stem, "uint48")) {
        *basic = (pk_basic){PK_DECLARED_INT48, stem.start[0] == 'u' ? PK_UINT64 : PK_INT64, PK_NUMBER_PLAIN};
        return true;
    }
    for (int number = 0; number < PK_TYPE_COUNT; number++) {
        if (pk_slice_is(stem, pk_types[number].name)) {
            *basic = (pk_basic){PK_DECLARED_NUMBER, (pk_type)number, PK_NUMBER_PLAIN};
            return true;
        }
    }
    return false;
}

/* The names made of a number type's own: uint16_t, uint16_le and uint16_be. */
static bool find_scalar_name(pk_slice name, pk_basic *basic)
{
    const char *underscore = memchr(name.start, '_', name.length);
    if (underscore == NULL) {
        return false;
    }
    pk_slice stem = {name.start, (size_t)(underscore - name.start)};
    pk_slice suffix = {underscore, name.length - stem.length};
    if (!find_stem(stem, basic)) {
        return false;
    }
    if (pk_slice_is(suffix, "_t")) {
        return pk_types[basic->number].kind != PK_FLOAT;
    }
    basic->variant = pk_slice_is(suffix, "_be") ? PK_NUMBER_BIG : PK_NUMBER_LITTLE;
    return basic->variant == PK_NUMBER_BIG || pk_slice_is(suffix, "_le");
}

bool pk_builtin_find(const pk_platform *platform, pk_slice name, pk_basic *basic)
{
    (void)platform;
    if (find_scalar_name(name, basic)) {
        return true;
    }
    if (pk_slice_is(name, "bool")) {
        *basic = (pk_basic){.kind = PK_DECLARED_BOOL};
        return true;
    }
    if (pk_slice_is(name, "cstring")) {
        *basic = (pk_basic){.kind = PK_DECLARED_CSTRING};
        return true;
    }
    if (pk_slice_is(name, "sstring")) {
        *basic = (pk_basic){.kind = PK_DECLARED_SSTRING};
        return true;
    }
    for (size_t i = 0; i < PK_COUNT_OF(system_names); i++) {
        if (pk_slice_is(name, system_names[i].name)) {
            *basic = (pk_basic){PK_DECLARED_NUMBER, system_names[i].number, system_names[i].variant};
            return true;
        }
    }
    return false;
}

#define SCALAR_NAMES(name, Name, ID, width, kind) \
    (kind) == PK_FLOAT ? "" : #name "_t", #name "_le", #name "_be",

void pk_builtin_suggest(pk_nearest *search)
{
    static const char *const names[] = {
        PK_SCALAR_TYPES(SCALAR_NAMES) "bool",
        "char",
        "cstring",
        "double",
        "enum",
        "float",
        "int",
        "int48_be",
        "int48_le",
        "int48_t",
        "long",
        "short",
        "signed",
        "sstring",
        "struct",
        "typedef",
        "uint48_be",
        "uint48_le",
        "uint48_t",
        "union",
        "unsigned",
        "void"
    };
    for (size_t i = 0; i < PK_COUNT_OF(names); i++) {
        pk_nearest_consider(search, names[i], strlen(names[i]));
    }
    for (size_t i = 0; i < PK_COUNT_OF(system_names); i++) {
        pk_nearest_consider(search, system_names[i].name, strlen(system_names[i].name));
    }
}
