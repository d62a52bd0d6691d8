/* The macros that are known without an include, each as the text of its #define. */
#include "cdecl/preprocess/internal.h"

/* As GCC 12 has them for x86-64 Linux. */
static const char *const compiler[] = {
    "__STDC__ 1",
    "__STDC_VERSION__ 201710L",
    "__STDC_HOSTED__ 1",
    "__GNUC__ 12",
    "__GNUC_MINOR__ 2",
    "__GNUC_PATCHLEVEL__ 0",
    "__x86_64__ 1",
    "__x86_64 1",
    "__amd64__ 1",
    "__amd64 1",
    "__linux__ 1",
    "__linux 1",
    "__gnu_linux__ 1",
    "__unix__ 1",
    "__unix 1",
    "__ELF__ 1",
    "__LP64__ 1",
    "_LP64 1",
    "__FILE__ \"<source>\"",
    "__CHAR_BIT__ 8",
    "__BIGGEST_ALIGNMENT__ 16",
    "__ORDER_LITTLE_ENDIAN__ 1234",
    "__ORDER_BIG_ENDIAN__ 4321",
    "__ORDER_PDP_ENDIAN__ 3412",
    "__FLOAT_WORD_ORDER__ __BYTE_ORDER__",

    "__SIZEOF_SHORT__ 2",
    "__SIZEOF_INT__ 4",
    "__SIZEOF_LONG__ 8",
    "__SIZEOF_LONG_LONG__ 8",
    "__SIZEOF_INT128__ 16",
    "__SIZEOF_POINTER__ 8",
    "__SIZEOF_SIZE_T__ 8",
    "__SIZEOF_PTRDIFF_T__ 8",
    "__SIZEOF_WCHAR_T__ 4",
    "__SIZEOF_WINT_T__ 4",
    "__SIZEOF_FLOAT__ 4",
    "__SIZEOF_DOUBLE__ 8",
    "__SIZEOF_LONG_DOUBLE__ 16",

    "__SCHAR_MAX__ 0x7f",
    "__SHRT_MAX__ 0x7fff",
    "__INT_MAX__ 0x7fffffff",
    "__LONG_MAX__ 0x7fffffffffffffffL",
    "__LONG_LONG_MAX__ 0x7fffffffffffffffLL",
    "__WCHAR_MAX__ 0x7fffffff",
    "__SIZE_MAX__ 0xffffffffffffffffUL",

    "__SIZE_TYPE__ long unsigned int",
    "__PTRDIFF_TYPE__ long int",
    "__WCHAR_TYPE__ int",
    "__WINT_TYPE__ unsigned int",
    "__INTPTR_TYPE__ long int",
    "__UINTPTR_TYPE__ long unsigned int",
    "__INT8_TYPE__ signed char",
    "__UINT8_TYPE__ unsigned char",
    "__INT16_TYPE__ short int",
    "__UINT16_TYPE__ short unsigned int",
    "__INT32_TYPE__ int",
    "__UINT32_TYPE__ unsigned int",
    "__INT64_TYPE__ long int",
    "__UINT64_TYPE__ long unsigned int",

    "__has_include(...) 0",
    "__has_include_next(...) 0",
    "__has_builtin(name) 0",
    "__has_c_attribute(name) 0",
    "__has_cpp_attribute(name) 0",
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
    "__pk_attribute___counted_by__",
};

/* As the headers of glibc and Linux have them by default. */
static const char *const library[] = {
    "__GLIBC__ 2",
    "__WORDSIZE 64",
    "__TIMESIZE 64",
    "__SYSCALL_WORDSIZE 64",
    "__BITS_PER_LONG 64",
    "__BYTE_ORDER __BYTE_ORDER__",
    "__FLOAT_WORD_ORDER __BYTE_ORDER__",
    "__USE_MISC 1",
    "__USE_ATFILE 1",
    "__USE_ISOC99 1",
    "__USE_ISOC11 1",
    "__USE_POSIX 1",
    "__USE_POSIX2 1",
    "__USE_POSIX199309 1",
    "__USE_POSIX199506 1",
    "__USE_XOPEN2K 1",
    "__USE_XOPEN2K8 1",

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
    "ULONG_MAX __SIZE_MAX__",
    "LLONG_MAX __LONG_LONG_MAX__",
    "ULLONG_MAX 0xffffffffffffffffULL",
    "SIZE_MAX __SIZE_MAX__",
    "INTPTR_MAX __LONG_MAX__",
    "UINTPTR_MAX __SIZE_MAX__",
    "INT8_MIN (-128)",
    "INT16_MIN (-32768)",
    "INT32_MIN (-__INT_MAX__ - 1)",
    "INT64_MIN (-__LONG_MAX__ - 1)",
    "INT8_MAX 127",
    "UINT8_MAX 255",
    "INT16_MAX 32767",
    "UINT16_MAX 65535",
    "INT32_MAX __INT_MAX__",
    "UINT32_MAX 0xffffffffU",
    "INT64_MAX __LONG_MAX__",
    "UINT64_MAX __SIZE_MAX__",
};

/* Hidden from #ifdef, so that a source which brings its own definition gets that one. */
static const char *const fallbacks[] = {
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
    "INT64_C(value) value##L",
    "UINT64_C(value) value##UL",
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
    "__DECLARE_FLEX_ARRAY(type, name) struct { struct { } __empty_##name; type name[]; }",
};

/* Outside #if these are left alone, since programs use them as enumerators. */
static const char *const condition_words[] = {
    "LITTLE_ENDIAN 1234",
    "BIG_ENDIAN 4321",
    "PDP_ENDIAN 3412",
    "true 1",
};

/* Linux takes "#ifdef __BIG_ENDIAN" to mean that order, so only the names of the order in use show. */
static const struct {
    const char *anywhere[4];
    const char *in_conditions[2];
} byte_orders[] = {
    [PK_LITTLE] = {{"__BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__", "__LITTLE_ENDIAN 1234", "__LITTLE_ENDIAN__ 1",
                    "__LITTLE_ENDIAN_BITFIELD"},
                   {"BYTE_ORDER 1234", "LITTLE_ENDIAN 1234"}},
    [PK_BIG] = {{"__BYTE_ORDER__ __ORDER_BIG_ENDIAN__", "__BIG_ENDIAN 4321", "__BIG_ENDIAN__ 1",
                 "__BIG_ENDIAN_BITFIELD"},
                {"BYTE_ORDER 4321", "BIG_ENDIAN 4321"}},
};

static bool define_all(pk_preprocessor *pp, const char *const *definitions, size_t count, unsigned flags)
{
    for (size_t i = 0; i < count; i++) {
        if (!pk_pp_define(pp, pk_slice_of(definitions[i]), NULL, flags)) {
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

    return define_all(pp, compiler, PK_COUNT_OF(compiler), 0) &&
           define_all(pp, library, PK_COUNT_OF(library), 0) &&
           define_all(pp, fallbacks, PK_COUNT_OF(fallbacks), PK_MACRO_HIDDEN) &&
           define_all(pp, condition_words, PK_COUNT_OF(condition_words),
                      PK_MACRO_HIDDEN | PK_MACRO_IN_IF_ONLY) &&
           define_all(pp, byte_orders[pp->endian].anywhere, PK_COUNT_OF(byte_orders->anywhere), 0) &&
           define_all(pp, byte_orders[pp->endian].in_conditions, PK_COUNT_OF(byte_orders->in_conditions),
                      PK_MACRO_IN_IF_ONLY) &&
           define_computed(pp, "__LINE__", &line) && define_computed(pp, "__COUNTER__", &counter);
}
