#include "cdecl/builtins.h"

#include <stdlib.h>

#include "cdecl/environment.h"
#include "cdecl/type_hint.h"

/* S and U stand for a signed and an unsigned integer of so many bits, and F for a float. */
typedef enum meaning {
    S8,
    U8,
    S16,
    U16,
    S24,
    U24,
    S32,
    U32,
    S48,
    U48,
    F32,
    F64,
    LITTLE_U16,
    BIG_U16,
    LITTLE_U32,
    BIG_U32,
    LITTLE_U64,
    BIG_U64,
    LONG_LONG,
    UNSIGNED_LONG_LONG,
    CSTRING,
    SSTRING,
    TRUTH,
    NOTHING,

    /* The rest depend on the platform. */
    S64,
    U64,
    FAST_S8,
    FAST_U8,
    FAST_S16,
    FAST_U16,
    FAST_S32,
    FAST_U32,
    WIDEST_SIGNED,
    WIDEST_UNSIGNED,
    ADDRESS,
    SIGNED_ADDRESS,
    PLAIN_CHAR,
    WIDE_CHAR,
} meaning;

static const pk_basic fixed_types[] = {
    [S8] = {PK_DECLARED_NUMBER, PK_INT8, PK_NUMBER_PLAIN},
    [U8] = {PK_DECLARED_NUMBER, PK_UINT8, PK_NUMBER_PLAIN},
    [S16] = {PK_DECLARED_NUMBER, PK_INT16, PK_NUMBER_PLAIN},
    [U16] = {PK_DECLARED_NUMBER, PK_UINT16, PK_NUMBER_PLAIN},
    [S24] = {PK_DECLARED_NUMBER, PK_INT24, PK_NUMBER_PLAIN},
    [U24] = {PK_DECLARED_NUMBER, PK_UINT24, PK_NUMBER_PLAIN},
    [S32] = {PK_DECLARED_NUMBER, PK_INT32, PK_NUMBER_PLAIN},
    [U32] = {PK_DECLARED_NUMBER, PK_UINT32, PK_NUMBER_PLAIN},
    [S48] = {PK_DECLARED_INT48, PK_INT64, PK_NUMBER_PLAIN},
    [U48] = {PK_DECLARED_INT48, PK_UINT64, PK_NUMBER_PLAIN},
    [F32] = {PK_DECLARED_NUMBER, PK_FLOAT32, PK_NUMBER_PLAIN},
    [F64] = {PK_DECLARED_NUMBER, PK_FLOAT64, PK_NUMBER_PLAIN},
    [LITTLE_U16] = {PK_DECLARED_NUMBER, PK_UINT16, PK_NUMBER_LITTLE},
    [BIG_U16] = {PK_DECLARED_NUMBER, PK_UINT16, PK_NUMBER_BIG},
    [LITTLE_U32] = {PK_DECLARED_NUMBER, PK_UINT32, PK_NUMBER_LITTLE},
    [BIG_U32] = {PK_DECLARED_NUMBER, PK_UINT32, PK_NUMBER_BIG},
    [LITTLE_U64] = {PK_DECLARED_NUMBER, PK_UINT64, PK_NUMBER_LITTLE},
    [BIG_U64] = {PK_DECLARED_NUMBER, PK_UINT64, PK_NUMBER_BIG},
    [LONG_LONG] = {PK_DECLARED_NUMBER, PK_INT64, PK_NUMBER_LONG_LONG},
    [UNSIGNED_LONG_LONG] = {PK_DECLARED_NUMBER, PK_UINT64, PK_NUMBER_LONG_LONG},
    [CSTRING] = {.kind = PK_DECLARED_CSTRING},
    [SSTRING] = {.kind = PK_DECLARED_SSTRING},
    [TRUTH] = {.kind = PK_DECLARED_BOOL},
    [NOTHING] = {.kind = PK_DECLARED_VOID},
};

typedef struct builtin {
    char name[15];
    uint8_t meaning;
} builtin;

/*
 * In the order of strcmp(). A name whose size differs between code bases, such as ulong or TCHAR, stays out.
 * Windows' pointers and handles are plain addresses, which is how a pointer in a record reads too.
 */
static const builtin builtins[] = {
    {"BOOL", S32},
    {"BOOLEAN", U8},
    {"BYTE", U8},
    {"CHAR", PLAIN_CHAR},
    {"COLORREF", U32},
    {"DOUBLE", F64},
    {"DWORD", U32},
    {"DWORD32", U32},
    {"DWORD64", UNSIGNED_LONG_LONG},
    {"DWORDLONG", UNSIGNED_LONG_LONG},
    {"DWORD_PTR", ADDRESS},
    {"FLOAT", F32},
    {"HANDLE", ADDRESS},
    {"HINSTANCE", ADDRESS},
    {"HMODULE", ADDRESS},
    {"HRESULT", S32},
    {"HWND", ADDRESS},
    {"INT", S32},
    {"INT16", S16},
    {"INT32", S32},
    {"INT64", LONG_LONG},
    {"INT8", S8},
    {"INT_PTR", SIGNED_ADDRESS},
    {"LANGID", U16},
    {"LCID", U32},
    {"LONG", S32},
    {"LONG32", S32},
    {"LONG64", LONG_LONG},
    {"LONGLONG", LONG_LONG},
    {"LONG_PTR", SIGNED_ADDRESS},
    {"LPARAM", SIGNED_ADDRESS},
    {"LPBYTE", ADDRESS},
    {"LPCSTR", ADDRESS},
    {"LPCVOID", ADDRESS},
    {"LPCWSTR", ADDRESS},
    {"LPSTR", ADDRESS},
    {"LPVOID", ADDRESS},
    {"LPWSTR", ADDRESS},
    {"LRESULT", SIGNED_ADDRESS},
    {"NTSTATUS", S32},
    {"PBYTE", ADDRESS},
    {"PCSTR", ADDRESS},
    {"PCWSTR", ADDRESS},
    {"PSTR", ADDRESS},
    {"PVOID", ADDRESS},
    {"PWSTR", ADDRESS},
    {"QWORD", UNSIGNED_LONG_LONG},
    {"SHORT", S16},
    {"SIZE_T", ADDRESS},
    {"SSIZE_T", SIGNED_ADDRESS},
    {"UCHAR", U8},
    {"UINT", U32},
    {"UINT16", U16},
    {"UINT32", U32},
    {"UINT64", UNSIGNED_LONG_LONG},
    {"UINT8", U8},
    {"UINT_PTR", ADDRESS},
    {"ULONG", U32},
    {"ULONG32", U32},
    {"ULONG64", UNSIGNED_LONG_LONG},
    {"ULONGLONG", UNSIGNED_LONG_LONG},
    {"ULONG_PTR", ADDRESS},
    {"USHORT", U16},
    {"VOID", NOTHING},
    {"WCHAR", U16},
    {"WORD", U16},
    {"WPARAM", ADDRESS},
    {"_Float32", F32},
    {"_Float32x", F64},
    {"_Float64", F64},
    {"__be16", BIG_U16},
    {"__be32", BIG_U32},
    {"__be64", BIG_U64},
    {"__int16_t", S16},
    {"__int32_t", S32},
    {"__int64_t", S64},
    {"__int8_t", S8},
    {"__le16", LITTLE_U16},
    {"__le32", LITTLE_U32},
    {"__le64", LITTLE_U64},
    {"__s16", S16},
    {"__s32", S32},
    {"__s64", LONG_LONG},
    {"__s8", S8},
    {"__sum16", U16},
    {"__u16", U16},
    {"__u32", U32},
    {"__u64", UNSIGNED_LONG_LONG},
    {"__u8", U8},
    {"__uint16_t", U16},
    {"__uint32_t", U32},
    {"__uint64_t", U64},
    {"__uint8_t", U8},
    {"__wsum", U32},
    {"bool", TRUTH},
    {"byte", U8},
    {"char16_t", U16},
    {"char32_t", U32},
    {"char8_t", U8},
    {"cstring", CSTRING},
    {"f32", F32},
    {"f64", F64},
    {"float32", F32},
    {"float64", F64},
    {"i16", S16},
    {"i32", S32},
    {"i64", S64},
    {"i8", S8},
    {"int16", S16},
    {"int16_t", S16},
    {"int24_t", S24},
    {"int32", S32},
    {"int32_t", S32},
    {"int48_t", S48},
    {"int64", S64},
    {"int64_t", S64},
    {"int8", S8},
    {"int8_t", S8},
    {"int_fast16_t", FAST_S16},
    {"int_fast32_t", FAST_S32},
    {"int_fast64_t", S64},
    {"int_fast8_t", FAST_S8},
    {"int_least16_t", S16},
    {"int_least32_t", S32},
    {"int_least64_t", S64},
    {"int_least8_t", S8},
    {"intmax_t", WIDEST_SIGNED},
    {"intptr_t", SIGNED_ADDRESS},
    {"ptrdiff_t", SIGNED_ADDRESS},
    {"s16", S16},
    {"s32", S32},
    {"s64", LONG_LONG},
    {"s8", S8},
    {"sint16", S16},
    {"sint32", S32},
    {"sint64", S64},
    {"sint8", S8},
    {"size_t", ADDRESS},
    {"ssize_t", SIGNED_ADDRESS},
    {"sstring", SSTRING},
    {"u16", U16},
    {"u32", U32},
    {"u64", UNSIGNED_LONG_LONG},
    {"u8", U8},
    {"u_char", U8},
    {"u_int", U32},
    {"u_int16_t", U16},
    {"u_int32_t", U32},
    {"u_int64_t", U64},
    {"u_int8_t", U8},
    {"u_short", U16},
    {"uchar", U8},
    {"uint", U32},
    {"uint16", U16},
    {"uint16_t", U16},
    {"uint24_t", U24},
    {"uint32", U32},
    {"uint32_t", U32},
    {"uint48_t", U48},
    {"uint64", U64},
    {"uint64_t", U64},
    {"uint8", U8},
    {"uint8_t", U8},
    {"uint_fast16_t", FAST_U16},
    {"uint_fast32_t", FAST_U32},
    {"uint_fast64_t", U64},
    {"uint_fast8_t", FAST_U8},
    {"uint_least16_t", U16},
    {"uint_least32_t", U32},
    {"uint_least64_t", U64},
    {"uint_least8_t", U8},
    {"uintmax_t", WIDEST_UNSIGNED},
    {"uintptr_t", ADDRESS},
    {"ushort", U16},
    {"wchar_t", WIDE_CHAR},
};

static int compare_names(const void *wanted, const void *row)
{
    return strcmp(wanted, ((const builtin *)row)->name);
}

static const builtin *find_row(pk_slice name)
{
    char wanted[sizeof(builtins->name)] = {0};
    if (name.length >= sizeof(wanted)) {
        return NULL;
    }
    memcpy(wanted, name.start, name.length);
    return bsearch(wanted, builtins, PK_COUNT_OF(builtins), sizeof(builtin), compare_names);
}

/* The integer of this size and sign that comes first among C's types. */
static pk_basic integer(const pk_platform *platform, size_t size, bool is_signed)
{
    return (pk_basic){PK_DECLARED_NUMBER, pk_integer_of(size, is_signed),
                      size > platform->long_size ? PK_NUMBER_LONG_LONG : PK_NUMBER_PLAIN};
}

static bool resolve(const pk_platform *platform, meaning meant, pk_basic *basic)
{
    const pk_environment *environment = pk_environment_of(platform);
    switch (meant) {
        case S64:
        case U64:
            *basic = integer(platform, 8, meant == S64);
            basic->variant =
                (environment->traits & PK_ON_LONG_INT64) != 0 ? PK_NUMBER_PLAIN : PK_NUMBER_LONG_LONG;
            return true;
        case FAST_S8:
        case FAST_U8:
        case FAST_S16:
        case FAST_U16:
        case FAST_S32:
        case FAST_U32: {
            size_t size = environment->fast_sizes[(meant - FAST_S8) / 2];
            if (size != 0) {
                *basic = integer(platform, size, (meant - FAST_S8) % 2 == 0);
            }
            return size != 0;
        }
        case WIDEST_SIGNED:
        case WIDEST_UNSIGNED:
            *basic = integer(platform, 8, meant == WIDEST_SIGNED);
            return true;
        case ADDRESS:
        case SIGNED_ADDRESS:
            *basic = integer(platform, platform->pointer_size, meant == SIGNED_ADDRESS);
            return true;
        case PLAIN_CHAR:
            *basic =
                (pk_basic){PK_DECLARED_CHAR, pk_integer_of(1, platform->is_char_signed), PK_NUMBER_PLAIN};
            return true;
        case WIDE_CHAR:
            *basic = (pk_basic){PK_DECLARED_NUMBER, environment->wchar, PK_NUMBER_PLAIN};
            return true;
        default:
            *basic = fixed_types[meant];
            return true;
    }
}

/* A number type's own name with a byte order: uint16_le or float32_be. */
static bool find_ordered_number(pk_slice name, pk_basic *basic)
{
    const size_t suffix_length = 3;
    if (name.length <= suffix_length) {
        return false;
    }
    pk_slice stem = {name.start, name.length - suffix_length};
    pk_slice suffix = {stem.start + stem.length, suffix_length};
    pk_number_variant order = pk_slice_is(suffix, "_be") ? PK_NUMBER_BIG : PK_NUMBER_LITTLE;
    if (order != PK_NUMBER_BIG && !pk_slice_is(suffix, "_le")) {
        return false;
    }
    if (pk_slice_is(stem, "int48") || pk_slice_is(stem, "uint48")) {
        *basic = (pk_basic){PK_DECLARED_INT48, stem.start[0] == 'u' ? PK_UINT64 : PK_INT64, order};
        return true;
    }
    for (int number = 0; number < PK_TYPE_COUNT; number++) {
        if (pk_slice_is(stem, pk_types[number].name)) {
            *basic = (pk_basic){PK_DECLARED_NUMBER, (pk_type)number, order};
            return true;
        }
    }
    return false;
}

bool pk_builtin_find(const pk_platform *platform, pk_slice name, pk_basic *basic)
{
    const builtin *row = find_row(name);
    return row != NULL ? resolve(platform, (meaning)row->meaning, basic) : find_ordered_number(name, basic);
}

#define ORDERED_NAMES(name, Name, ID, width, kind) #name "_le", #name "_be",

const pk_flaw *pk_doubt_long_builtin(pk_context *context, pk_location place, pk_slice name)
{
    pk_basic usual;
    if (!context->is_platform_assumed || !pk_builtin_find(context->platform, name, &usual) ||
        usual.kind != PK_DECLARED_NUMBER || pk_types[usual.number].width != sizeof(int32_t)) {
        return NULL;
    }
    const pk_flaw *doubt = pk_flaw_of_width(pk_flaw_new(
        context, place,
        "'%.*s' has 8 bytes rather than its usual 4, because no target was given; " PK_TARGET_ADVICE,
        PK_SLICE_ARGUMENTS(name)));
    pk_warn(context, doubt);
    return doubt;
}

void pk_builtin_suggest(pk_nearest *search)
{
    static const char *const ordered_names[] = {
        PK_SCALAR_TYPES(ORDERED_NAMES) "int48_le",
        "int48_be",
        "uint48_le",
        "uint48_be"
    };
    static const char *const keywords[] = {"char",  "double",   "enum",   "float",  "int",
                                           "long",  "short",    "signed", "struct", "typedef",
                                           "union", "unsigned", "void"};

    /* A name that this platform lacks is not misspelt. */
    if (find_row((pk_slice){search->wanted, search->wanted_length}) != NULL) {
        return;
    }
    for (size_t i = 0; i < PK_COUNT_OF(keywords); i++) {
        pk_consider_type_name(search, pk_slice_of(keywords[i]));
    }
    for (size_t i = 0; i < PK_COUNT_OF(builtins); i++) {
        pk_consider_type_name(search, pk_slice_of(builtins[i].name));
    }
    for (size_t i = 0; i < PK_COUNT_OF(ordered_names); i++) {
        pk_consider_type_name(search, pk_slice_of(ordered_names[i]));
    }
}
