/* What the targets share: an allocator that can refuse, and the checks on what a parser gives. */
#ifndef PK_TESTS_FUZZ_H
#define PK_TESTS_FUZZ_H

#include <stdlib.h>
#include <string.h>

#include "cdecl/descriptor.h"

static size_t allocations;
static size_t failing_allocation; /* counts from 1; 0 for none */

static void *reallocate(void *block, size_t size)
{
    return ++allocations == failing_allocation ? NULL : realloc(block, size);
}

static const pk_allocator allocator = {reallocate, free};

static void require(bool condition)
{
    if (!condition) {
        abort();
    }
}

/* A message must be safe to show, whatever the source held. */
static void check_fault(const pk_diagnostic *fault)
{
    require(fault->message[0] != '\0');
    for (const char *byte = fault->message; *byte != '\0'; byte++) {
        require((unsigned char)*byte >= ' ' || *byte == '\n');
    }
}

static void check_record(const pk_ctype *record, pk_diagnostic *fault)
{
    if (record == NULL) {
        check_fault(fault);
        return;
    }
    size_t length = 0;
    size_t copy_length = 0;
    char *text = pk_descriptor_write(&allocator, record, &length);
    pk_schema *copy = pk_descriptor_read(&allocator, text, length, fault);
    require(copy != NULL);
    char *copy_text = pk_descriptor_write(&allocator, pk_schema_last_record(copy, fault), &copy_length);
    require(copy_length == length && memcmp(copy_text, text, length) == 0);
    free(copy_text);
    pk_schema_free(copy);
    free(text);
}

#endif
