/* The macros that are known without an include, each as the text of its #define. */
#include "cdecl/environment.h"
#include "cdecl/preprocess/internal.h"

/* More traits, which follow from the platform and the byte order. */
enum {
    WIDE_LONG = PK_FIRST_FREE_TRAIT,
    WIDE_POINTER = PK_FIRST_FREE_TRAIT << 1,
    UNSIGNED_CHAR = PK_FIRST_FREE_TRAIT << 2,
    UNSIGNED_WCHAR = PK_FIRST_FREE_TRAIT << 3,
    BIG_END_FIRST = PK_FIRST_FREE_TRAIT << 4,
};

/* Macros for the platforms that have all the traits in `with`, and none of those in `without`. */
typedef struct group {
    unsigned with;
    unsigned without;
    unsigned flags;
    const char *const *definitions; /* up to a NULL */
} group;

// clang-format off
#define MACROS(...) .definitions = (const char *const[]){__VA_ARGS__, NULL}

/* A later definition replaces an earlier one. */
static const group groups[] = {
    /* The compiler: GCC 12, or MSVC 2022. */
    {MACROS(
        "__STDC_VERSION__ 201710L",
        "__STDC_HOSTED__ 1",
        "__FILE__ \"<source>\"",
        "__has_include(...) 0",
        "__has_include_next(...) 0",
        "__has_builtin(name) 0",
        "__has_c_attribute(name) 0",
        "__has_cpp_attribute(name) 0")},
    {.without = PK_ON_WINDOWS, MACROS(
        "__STDC__ 1",
        "__GNUC__ 12",
        "__GNUC_MINOR__ 2",
        "__GNUC_PATCHLEVEL__ 0",
        "__has_attribute(name) __pk_has_attribute(name)",
        "__pk_has_attribute(name) (defined __pk_attribute_##name)",
        "__pk_attribute_packed",
        "__pk_attribute___packed__",
        "__pk_attribute_aligned",
        "__pk_attribute___aligned__",
        "__pk_attribute_mode",
        "__pk_attribute___mode__",
        "__pk_attribute_vector_size",
        "__pk_attribute___vector_size__",
        "__pk_attribute_scalar_storage_order",
        "__pk_attribute___scalar_storage_order__",
        "__pk_attribute_counted_by",
        "__pk_attribute___counted_by__")},
    {.with = PK_ON_WINDOWS, MACROS(
        "_MSC_VER 1930",
        "_MSC_FULL_VER 193000000",
        "_MSC_EXTENSIONS 1",
        "_INTEGRAL_MAX_BITS 64")},

    /* The processor. */
    {.with = PK_ON_X86_64, .without = PK_ON_WINDOWS, MACROS(
        "__x86_64__ 1",
        "__x86_64 1",
        "__amd64__ 1",
        "__amd64 1")},
    {.with = PK_ON_X86_64 | PK_ON_WINDOWS, MACROS("_M_X64 100", "_M_AMD64 100")},
    {.with = PK_ON_I386, .without = PK_ON_WINDOWS, MACROS(
        "__i386__ 1",
        "__i386 1",
        "__ILP32__ 1",
        "_ILP32 1")},
    {.with = PK_ON_I386 | PK_ON_WINDOWS, MACROS("_M_IX86 600")},
    {.with = PK_ON_AARCH64, MACROS(
        "__aarch64__ 1",
        "__ARM_64BIT_STATE 1",
        "__ARM_ARCH 8",
        "__ARM_ARCH_PROFILE 'A'")},
    {.with = PK_ON_AARCH64 | PK_ON_APPLE, MACROS("__arm64__ 1", "__arm64 1")},
    {.with = PK_ON_CORTEX_M, MACROS(
        "__arm__ 1",
        "__thumb__ 1",
        "__ARM_EABI__ 1",
        "__ARM_32BIT_STATE 1",
        "__ARM_ARCH_PROFILE 'M'")},

    /* The system. <windows.h> defines WIN32, which a program may also have as an enumerator. */
    {.without = PK_ON_WINDOWS | PK_ON_APPLE, MACROS("__ELF__ 1")},
    {.with = PK_ON_UNIX, .without = PK_ON_APPLE, MACROS("__unix__ 1", "__unix 1")},
    {.with = PK_ON_LINUX, MACROS("__linux__ 1", "__linux 1")},
    {.with = PK_ON_APPLE, MACROS("__APPLE__ 1", "__MACH__ 1")},
    {.with = PK_ON_WINDOWS, MACROS("_WIN32 1")},
    {.with = PK_ON_WINDOWS | WIDE_POINTER, MACROS("_WIN64 1")},
    {.with = PK_ON_WINDOWS, .flags = PK_MACRO_IN_IF_ONLY, MACROS("WIN32 1")},

    /* The sizes of types, as GCC and Clang tell them. */
    {MACROS(
        "__CHAR_BIT__ 8",
        "__SIZEOF_SHORT__ 2",
        "__SIZEOF_INT__ 4",
        "__SIZEOF_LONG_LONG__ 8",
        "__SIZEOF_FLOAT__ 4",
        "__SIZEOF_DOUBLE__ 8",
        "__SCHAR_MAX__ 0x7f",
        "__SHRT_MAX__ 0x7fff",
        "__INT_MAX__ 0x7fffffff",
        "__LONG_LONG_MAX__ 0x7fffffffffffffffLL",
        "__INT8_TYPE__ signed char",
        "__UINT8_TYPE__ unsigned char",
        "__INT16_TYPE__ short int",
        "__UINT16_TYPE__ short unsigned int",
        "__INT32_TYPE__ int",
        "__UINT32_TYPE__ unsigned int")},
    {.with = UNSIGNED_CHAR, MACROS("__CHAR_UNSIGNED__ 1")},
    {.without = WIDE_LONG, MACROS("__SIZEOF_LONG__ 4", "__LONG_MAX__ 0x7fffffffL", "ULONG_MAX 0xffffffffUL")},
    {.with = WIDE_LONG, MACROS(
        "__LP64__ 1",
        "_LP64 1",
        "__SIZEOF_LONG__ 8",
        "__SIZEOF_INT128__ 16",
        "__LONG_MAX__ 0x7fffffffffffffffL",
        "ULONG_MAX __SIZE_MAX__",
        "__SIZE_MAX__ 0xffffffffffffffffUL",
        "INTPTR_MAX __LONG_MAX__",
        "__SIZE_TYPE__ long unsigned int",
        "__PTRDIFF_TYPE__ long int")},
    {.with = WIDE_POINTER, .without = WIDE_LONG, MACROS(
        "__SIZE_MAX__ 0xffffffffffffffffULL",
        "INTPTR_MAX __LONG_LONG_MAX__",
        "__SIZE_TYPE__ long long unsigned int",
        "__PTRDIFF_TYPE__ long long int")},
    {.with = WIDE_POINTER, MACROS("__SIZEOF_POINTER__ 8", "__SIZEOF_SIZE_T__ 8", "__SIZEOF_PTRDIFF_T__ 8")},
    {.without = WIDE_POINTER, MACROS(
        "__SIZEOF_POINTER__ 4",
        "__SIZEOF_SIZE_T__ 4",
        "__SIZEOF_PTRDIFF_T__ 4",
        "__SIZE_MAX__ 0xffffffffU",
        "INTPTR_MAX __INT_MAX__",
        "__SIZE_TYPE__ unsigned int",
        "__PTRDIFF_TYPE__ int")},
    {MACROS("__INTPTR_TYPE__ __PTRDIFF_TYPE__", "__UINTPTR_TYPE__ __SIZE_TYPE__")},
    {.with = PK_ON_LONG_INT64, MACROS("__INT64_TYPE__ long int", "__UINT64_TYPE__ long unsigned int")},
    {.without = PK_ON_LONG_INT64, MACROS(
        "__INT64_TYPE__ long long int",
        "__UINT64_TYPE__ long long unsigned int")},
    {.without = PK_ON_WINDOWS, MACROS(
        "__SIZEOF_WCHAR_T__ 4",
        "__SIZEOF_WINT_T__ 4",
        "__WINT_TYPE__ unsigned int")},
    {.without = UNSIGNED_WCHAR, MACROS("__WCHAR_TYPE__ int", "__WCHAR_MAX__ 0x7fffffff")},
    {.with = UNSIGNED_WCHAR, .without = PK_ON_WINDOWS, MACROS(
        "__WCHAR_TYPE__ unsigned int",
        "__WCHAR_MAX__ 0xffffffffU")},
    {.with = PK_ON_WINDOWS, MACROS(
        "__SIZEOF_WCHAR_T__ 2",
        "__SIZEOF_WINT_T__ 2",
        "__WCHAR_TYPE__ short unsigned int",
        "__WINT_TYPE__ short unsigned int",
        "__WCHAR_MAX__ 0xffff",
        "__SIZEOF_LONG_DOUBLE__ 8")},
    {.without = PK_ON_WINDOWS, MACROS("__SIZEOF_LONG_DOUBLE__ 16", "__BIGGEST_ALIGNMENT__ 16")},
    {.with = PK_ON_I386, .without = PK_ON_WINDOWS, MACROS("__SIZEOF_LONG_DOUBLE__ 12")},
    {.with = PK_ON_CORTEX_M, MACROS("__SIZEOF_LONG_DOUBLE__ 8", "__BIGGEST_ALIGNMENT__ 8")},
    {.with = PK_ON_AARCH64 | PK_ON_APPLE, MACROS("__SIZEOF_LONG_DOUBLE__ 8", "__BIGGEST_ALIGNMENT__ 8")},

    /* The headers of the C library and of Linux, with their default features. */
    {MACROS(
        "CHAR_BIT 8",
        "SCHAR_MIN (-128)",
        "SCHAR_MAX 127",
        "UCHAR_MAX 255",
        "SHRT_MIN (-32768)",
        "SHRT_MAX 32767",
        "USHRT_MAX 65535",
        "INT_MAX __INT_MAX__",
        "INT_MIN (-__INT_MAX__ - 1)",
        "UINT_MAX 0xffffffffU",
        "LONG_MAX __LONG_MAX__",
        "LONG_MIN (-__LONG_MAX__ - 1)",
        "LLONG_MIN (-__LONG_LONG_MAX__ - 1)",
        "LLONG_MAX __LONG_LONG_MAX__",
        "ULLONG_MAX 0xffffffffffffffffULL",
        "SIZE_MAX __SIZE_MAX__",
        "UINTPTR_MAX __SIZE_MAX__",
        "INT8_MIN (-128)",
        "INT16_MIN (-32768)",
        "INT32_MIN (-__INT_MAX__ - 1)",
        "INT64_MIN (-__LONG_LONG_MAX__ - 1)",
        "INT8_MAX 127",
        "UINT8_MAX 255",
        "INT16_MAX 32767",
        "UINT16_MAX 65535",
        "INT32_MAX __INT_MAX__",
        "UINT32_MAX 0xffffffffU",
        "INT64_MAX __LONG_LONG_MAX__",
        "UINT64_MAX 0xffffffffffffffffULL")},
    {.with = PK_ON_UNIX | WIDE_POINTER, MACROS("__WORDSIZE 64")},
    {.with = PK_ON_LINUX | WIDE_POINTER, MACROS("__BITS_PER_LONG 64")},
    {.with = PK_ON_GLIBC | WIDE_POINTER, MACROS("__TIMESIZE 64")},
    {.with = PK_ON_GLIBC, .without = WIDE_POINTER, MACROS(
        "__WORDSIZE 32",
        "__BITS_PER_LONG 32",
        "__TIMESIZE 32")},
    {.with = PK_ON_GLIBC | PK_ON_X86_64, MACROS("__SYSCALL_WORDSIZE 64")},
    {.with = PK_ON_GLIBC, MACROS(
        "__gnu_linux__ 1",
        "__GLIBC__ 2",
        "__USE_MISC 1",
        "__USE_ATFILE 1",
        "__USE_ISOC99 1",
        "__USE_ISOC11 1",
        "__USE_POSIX 1",
        "__USE_POSIX2 1",
        "__USE_POSIX199309 1",
        "__USE_POSIX199506 1",
        "__USE_XOPEN2K 1",
        "__USE_XOPEN2K8 1")},

    /* Hidden from #ifdef, so that a source which brings its own definition gets that one. */
    {.flags = PK_MACRO_HIDDEN, MACROS(
        "__LITTLE_ENDIAN 1234",
        "__BIG_ENDIAN 4321",
        "__PDP_ENDIAN 3412",
        "__GNUC_PREREQ(major, minor) ((major) * 100 + (minor) <= 1202)",
        "__GLIBC_PREREQ(major, minor) ((major) * 100 + (minor) <= 236)",
        "__GLIBC_USE(feature) 0",
        "__glibc_clang_prereq(major, minor) 0",
        "__has_feature(name) 0",
        "__has_extension(name) 0",
        "INT32_C(value) value",
        "UINT32_C(value) value##U",
        "INT64_C(value) value##LL",
        "UINT64_C(value) value##ULL",
        "_BITUL(bit) (1UL << (bit))",
        "_BITULL(bit) (1ULL << (bit))",

        "__BEGIN_DECLS",
        "__END_DECLS",
        "__THROW",
        "__THROWNL",
        "__NTH(function) function",
        "__nonnull(positions)",
        "__wur",
        "__attribute_const__",
        "__attribute_pure__",
        "__attribute_malloc__",
        "__attribute_deprecated__",
        "__attribute_nonstring__",
        "__attr_access(access)",
        "__flexarr []",

        "__packed __attribute__((__pk_packed__))",
        "__aligned(bytes) __attribute__((__aligned__(bytes)))",
        "__aligned_u64 __u64 __attribute__((__aligned__(8)))",
        "__aligned_s64 __s64 __attribute__((__aligned__(8)))",
        "__aligned_be64 __be64 __attribute__((__aligned__(8)))",
        "__aligned_le64 __le64 __attribute__((__aligned__(8)))",
        "__user",
        "__force",
        "__iomem",
        "__bitwise",
        "__nonstring",
        "__counted_by(member) __attribute__((__counted_by__(member)))",
        "__counted_by_le(member) __counted_by(member)",
        "__counted_by_be(member) __counted_by(member)",
        ("__struct_group(tag, name, extra, ...) union { struct { __VA_ARGS__ } extra; "
         "struct tag { __VA_ARGS__ } extra name; }"),
        "__DECLARE_FLEX_ARRAY(type, name) struct { struct { } __empty_##name; type name[]; }")},
    {.without = PK_ON_GLIBC, .flags = PK_MACRO_HIDDEN, MACROS("__GLIBC_PREREQ(major, minor) 0")},
    {.with = PK_ON_WINDOWS, .flags = PK_MACRO_HIDDEN, MACROS(
        "__GNUC_PREREQ(major, minor) 0",
        "__has_attribute(name) 0")},

    /* CMSIS. The headers of x86's intrinsics have parameters named __I and __O. */
    {.flags = PK_MACRO_HIDDEN, MACROS(
        "__PACKED __attribute__((__pk_packed__))",
        "__PACKED_STRUCT struct __attribute__((__packed__))",
        "__PACKED_UNION union __attribute__((__packed__))",
        "__ALIGNED(bytes) __attribute__((__aligned__(bytes)))",
        "__IO volatile",
        "__IOM volatile",
        "__IM volatile const",
        "__OM volatile")},
    {.with = PK_ON_CORTEX_M, .flags = PK_MACRO_HIDDEN, MACROS("__I volatile const", "__O volatile")},

    /* Microsoft's keywords that leave layout alone. Elsewhere, those of the second group are free names. */
    {.flags = PK_MACRO_HIDDEN, MACROS("__cdecl", "__stdcall", "__fastcall", "__forceinline inline")},
    {.with = PK_ON_WINDOWS, .flags = PK_MACRO_HIDDEN, MACROS(
        "_cdecl",
        "_stdcall",
        "__thiscall",
        "__vectorcall",
        "__unaligned",
        "__w64")},

    /* Outside #if these are left alone, since programs use them as enumerators. */
    {.flags = PK_MACRO_HIDDEN | PK_MACRO_IN_IF_ONLY, MACROS(
        "LITTLE_ENDIAN 1234",
        "BIG_ENDIAN 4321",
        "PDP_ENDIAN 3412",
        "true 1")},

    /* Linux takes "#ifdef __BIG_ENDIAN" to mean that order, so only the names of the order in use show. */
    {MACROS(
        "__ORDER_LITTLE_ENDIAN__ 1234",
        "__ORDER_BIG_ENDIAN__ 4321",
        "__ORDER_PDP_ENDIAN__ 3412",
        "__FLOAT_WORD_ORDER__ __BYTE_ORDER__",
        "__BYTE_ORDER __BYTE_ORDER__",
        "__FLOAT_WORD_ORDER __BYTE_ORDER__")},
    {.without = BIG_END_FIRST, MACROS(
        "__BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__",
        "__LITTLE_ENDIAN 1234",
        "__LITTLE_ENDIAN__ 1",
        "__LITTLE_ENDIAN_BITFIELD")},
    {.with = BIG_END_FIRST, MACROS(
        "__BYTE_ORDER__ __ORDER_BIG_ENDIAN__",
        "__BIG_ENDIAN 4321",
        "__BIG_ENDIAN__ 1",
        "__BIG_ENDIAN_BITFIELD")},
    {.without = BIG_END_FIRST, .flags = PK_MACRO_IN_IF_ONLY, MACROS("BYTE_ORDER 1234", "LITTLE_ENDIAN 1234")},
    {.with = BIG_END_FIRST, .flags = PK_MACRO_IN_IF_ONLY, MACROS("BYTE_ORDER 4321", "BIG_ENDIAN 4321")},
    {.with = PK_ON_AARCH64, .without = BIG_END_FIRST, MACROS("__AARCH64EL__ 1")},
    {.with = PK_ON_AARCH64 | BIG_END_FIRST, MACROS("__AARCH64EB__ 1", "__ARM_BIG_ENDIAN 1")},
    {.with = PK_ON_CORTEX_M, .without = BIG_END_FIRST, MACROS("__ARMEL__ 1")},
    {.with = PK_ON_CORTEX_M | BIG_END_FIRST, MACROS("__ARMEB__ 1", "__ARM_BIG_ENDIAN 1")},
};
// clang-format on

static unsigned traits_of(const pk_platform *platform, pk_endian endian)
{
    const pk_environment *environment = pk_environment_of(platform);
    return environment->traits | (platform->long_size == 8 ? WIDE_LONG : 0) |
           (platform->pointer_size == 8 ? WIDE_POINTER : 0) | (platform->is_char_signed ? 0 : UNSIGNED_CHAR) |
           (environment->wchar == PK_INT32 ? 0 : UNSIGNED_WCHAR) | (endian == PK_BIG ? BIG_END_FIRST : 0);
}

static bool define_group(pk_preprocessor *pp, const group *macros)
{
    for (const char *const *text = macros->definitions; *text != NULL; text++) {
        if (!pk_pp_define(pp, pk_slice_of(*text), NULL, macros->flags)) {
            return false;
        }
    }
    return true;
}

static bool define_computed(pk_preprocessor *pp, const char *text, const pk_macro *macro)
{
    pk_macro_name *name = pk_pp_name(pp, pk_slice_of(text));
    if (name != NULL) {
        name->macro = macro;
    }
    return name != NULL;
}

bool pk_pp_predefine(pk_preprocessor *pp)
{
    static const pk_macro line = {.kind = PK_MACRO_LINE};
    static const pk_macro counter = {.kind = PK_MACRO_COUNTER};

    unsigned traits = traits_of(pp->context->platform, pp->endian);
    for (size_t i = 0; i < PK_COUNT_OF(groups); i++) {
        bool applies = (traits & groups[i].with) == groups[i].with && (traits & groups[i].without) == 0;
        if (applies && !define_group(pp, &groups[i])) {
            return false;
        }
    }
    const char *system_macro = pk_environment_of(pp->context->platform)->system_macro;
    return (system_macro == NULL || pk_pp_define(pp, pk_slice_of(system_macro), NULL, 0)) &&
           define_computed(pp, "__LINE__", &line) && define_computed(pp, "__COUNTER__", &counter);
}
