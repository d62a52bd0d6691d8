/* The start of the C program that Gcc.php writes. Each macro prints one line. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define REPORT_SHAPE(object) printf("size %zu, alignment %zu\n", sizeof(object), _Alignof(__typeof__(object)))
#define REPORT_MEMBER(object, name) \
    printf(#name " at %zu, size %zu\n", offsetof(__typeof__(object), name), sizeof((object).name))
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
