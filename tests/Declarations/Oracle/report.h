/* The start of the C program that Gcc.php writes. Each macro prints one line. */
#include <ffi.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REPORT_SHAPE(object) printf("size %zu, alignment %zu\n", sizeof(object), _Alignof(__typeof__(object)))
#define REPORT_MEMBER(object, name) \
    printf(#name " at %zu, size %zu\n", offsetof(__typeof__(object), name), sizeof((object).name))
#define REPORT_FLEXIBLE(object, name) printf(#name " at %zu, size 0\n", offsetof(__typeof__(object), name))
#define REPORT_BYTES(object) report_bytes("bytes", (const void *)&(object), sizeof(object))
#define REPORT_STRING(object, leaf) report_bytes(#leaf, BYTES_OF(object, leaf), sizeof((object).leaf))
#define REPORT_INT(object, leaf) printf(#leaf " %lld\n", (long long)(object).leaf)
#define REPORT_FLOAT(object, leaf) report_float(#leaf, (object).leaf)
/* In a union a bool may hold any byte, which C cannot read as a bool. */
#define REPORT_BOOL(object, leaf) printf(#leaf " %d\n", *BYTES_OF(object, leaf) != 0)

/* GCC refuses to take the address of a member that is stored in reverse. */
#define BYTES_OF(object, leaf) ((const unsigned char *)&(object) + offsetof(__typeof__(object), leaf))

static void report_bytes(const char *label, const unsigned char *bytes, size_t size)
{
    printf("%s ", label);
    for (size_t i = 0; i < size; i++) {
        printf("%02x", bytes[i]);
    }
    puts("");
}

static void report_float(const char *label, double value)
{
    unsigned long long bits;
    memcpy(&bits, &value, sizeof(bits));
    if (value != value) {
        printf("%s nan\n", label);
    } else {
        printf("%s %016llx\n", label, bits);
    }
}

/* clang-format off */
#define FFI_NUMBER(type) _Generic((type)0, \
    bool: &ffi_type_uint8, char: &ffi_type_schar, float: &ffi_type_float, double: &ffi_type_double, \
    signed char: &ffi_type_schar, short: &ffi_type_sshort, int: &ffi_type_sint, \
    long: &ffi_type_slong, long long: &ffi_type_sint64, \
    unsigned char: &ffi_type_uchar, unsigned short: &ffi_type_ushort, unsigned: &ffi_type_uint, \
    unsigned long: &ffi_type_ulong, unsigned long long: &ffi_type_uint64)
/* clang-format on */
#define FFI_RECORD(...) (&(ffi_type){.type = FFI_TYPE_STRUCT, .elements = (ffi_type *[]){__VA_ARGS__, NULL}})

/* libffi has no arrays; a struct of equal members stands for one. The program ends without freeing it. */
static ffi_type *ffi_array(ffi_type *element, size_t count)
{
    ffi_type *array = malloc(sizeof(*array));
    *array = (ffi_type){.type = FFI_TYPE_STRUCT, .elements = calloc(count + 1, sizeof(ffi_type *))};
    for (size_t i = 0; i < count; i++) {
        array->elements[i] = element;
    }
    return array;
}

static void report_ffi(ffi_type *record)
{
    size_t count = 0;
    while (record->elements[count] != NULL) {
        count++;
    }
    size_t offsets[count];
    if (ffi_get_struct_offsets(FFI_DEFAULT_ABI, record, offsets) != FFI_OK) {
        puts("libffi refuses the type");
        return;
    }
    printf("libffi: size %zu, alignment %u, offsets", record->size, record->alignment);
    for (size_t i = 0; i < count; i++) {
        printf(" %zu", offsets[i]);
    }
    puts("");
}
