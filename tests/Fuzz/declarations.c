/* Parses any bytes as C, asks the schema for all it has, and sends each record through a descriptor. */
#include "fuzz.h"

#define MOST_RECORDS 16
#define MOST_WORDS 16

static void look_up(const pk_schema *schema, const char *name, size_t length)
{
    pk_diagnostic fault = {0};
    int64_t value = 0;
    check_record(pk_schema_record(schema, name, length, &fault), &fault);
    if (!pk_schema_constant(schema, name, length, &value, &fault)) {
        check_fault(&fault);
    }
}

static void check_schema(const pk_schema *schema, const char *source, size_t length)
{
    pk_diagnostic fault = {0};
    check_record(pk_schema_last_record(schema, &fault), &fault);

    size_t count = 0;
    const char *const *names = pk_schema_names(schema, &count);
    for (size_t i = 0; i < count && i < MOST_RECORDS; i++) {
        look_up(schema, names[i], strlen(names[i]));
    }
    const char *space = NULL;
    for (int i = 0; i < MOST_WORDS && (space = memchr(source, ' ', length)) != NULL; i++) {
        look_up(schema, source, (size_t)(space - source));
        length -= (size_t)(space + 1 - source);
        source = space + 1;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length)
{
    const char *source = (const char *)data;
    pk_endian endian = length % 2 == 0 ? PK_LITTLE : PK_BIG;
    /* One length in seven names no platform, which brings warnings of its own. */
    size_t choice = length % (PK_PLATFORM_COUNT + 1);
    const pk_platform *platform = choice < PK_PLATFORM_COUNT ? &pk_platforms[choice] : NULL;
    pk_diagnostic fault = {0};

    allocations = 0;
    pk_schema *schema = pk_schema_parse(&allocator, source, length, endian, platform, 0, &fault);
    size_t needed = allocations;
    if (schema == NULL) {
        check_fault(&fault);
    } else {
        check_schema(schema, source, length);
    }
    pk_schema_free(schema);

    /* Once more with one allocation refused, which must neither leak nor pass unnoticed. */
    allocations = 0;
    failing_allocation = needed == 0 ? 0 : 1 + length / 2 % needed;
    require(pk_schema_parse(&allocator, source, length, endian, platform, 0, &fault) == NULL);
    failing_allocation = 0;

    /* Descriptors are untrusted too. */
    pk_schema_free(pk_descriptor_read(&allocator, source, length, &fault));
    return 0;
}
