/* Prints each record of the C on standard input, or why it is refused, in both byte orders. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cdecl/descriptor.h"

#include "core/stack.h"

static const pk_allocator allocator = {realloc, free};

/* By way of a stored copy, so that the reader of descriptors takes part. */
static bool print_record(const pk_ctype *record, pk_diagnostic *fault)
{
    size_t length = 0;
    char *text = pk_descriptor_write(&allocator, record, &length);
    pk_schema *copy = pk_descriptor_read(&allocator, text, length, fault);
    bool is_same = copy && pk_ctype_equal(record, pk_schema_last_record(copy, fault));
    puts(text);
    pk_schema_free(copy);
    free(text);
    return is_same;
}

static bool print_records(const char *source, size_t length, pk_endian endian)
{
    pk_diagnostic fault = {0};
    pk_schema *schema = pk_schema_parse(&allocator, source, length, endian, NULL,
                                        pk_thread_stack().bottom + (16 << 10), &fault);
    size_t count = 0;
    const char *const *names = schema ? pk_schema_names(schema, &count) : NULL;
    bool passed = count > 0;
    for (size_t i = 0; passed && i < count; i++) {
        const pk_ctype *record = pk_schema_record(schema, names[i], strlen(names[i]), &fault);
        passed = record ? print_record(record, &fault) : puts(fault.message) >= 0;
    }
    if (!passed) {
        fprintf(stderr, "No records, or one that does not survive being stored. %s\n", fault.message);
    }
    pk_schema_free(schema);
    return passed;
}

int main(void)
{
    static char source[1 << 16];
    size_t length = fread(source, 1, sizeof(source), stdin);
    return print_records(source, length, PK_LITTLE) && print_records(source, length, PK_BIG) ? 0 : 1;
}
