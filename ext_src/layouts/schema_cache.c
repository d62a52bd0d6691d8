#include "layouts/schema_cache.h"

#include "cdecl/descriptor.h"
#include "cdecl/numpy_type.h"
#include "engine/globals.h"
#include "engine/stack.h"

#define MAX_ENTRIES 128
#define MAX_MEMORY ((size_t)16 << 20)

typedef struct entry {
    uint64_t fingerprint;
    pk_shared_schema *shared;
} entry;

/* The most recently used come first. */
struct pk_schema_cache {
    size_t count;
    size_t memory;
    entry entries[MAX_ENTRIES];
};

/* Not the persistent side of PHP's allocator, which ends the process when memory runs out. */
static void *reallocate_within_allowance(void *block, size_t size)
{
    PACKED_G(schema_allowance) -= MIN(size, PACKED_G(schema_allowance));
    return PACKED_G(schema_allowance) == 0 ? NULL : realloc(block, size);
}

static const pk_allocator process_allocator = {reallocate_within_allowance, free};

void pk_shared_schema_release(pk_shared_schema *shared)
{
    if (--shared->references == 0) {
        pk_schema_free(shared->schema);
        free(shared);
    }
}

static void drop_oldest(pk_schema_cache *cache)
{
    pk_shared_schema *oldest = cache->entries[--cache->count].shared;
    cache->memory -= oldest->memory;
    pk_shared_schema_release(oldest);
}

void pk_schema_cache_free(pk_schema_cache *cache)
{
    while (cache && cache->count > 0) {
        drop_oldest(cache);
    }
    free(cache);
}

/* Only a sample, as hashing a whole header takes far longer than comparing it. */
static uint64_t fingerprint_of(const zend_string *text)
{
    size_t sample = MIN(ZSTR_LEN(text), 64);
    return zend_inline_hash_func(ZSTR_VAL(text) + ZSTR_LEN(text) - sample, sample) * 33 + ZSTR_LEN(text);
}

bool pk_shared_schema_is(const pk_shared_schema *shared, const char *text, size_t length,
                         pk_notation notation)
{
    return shared->notation.language == notation.language && shared->notation.endian == notation.endian &&
           shared->notation.platform == notation.platform && shared->length == length &&
           memcmp(shared->text, text, length) == 0;
}

static void put_first(pk_schema_cache *cache, size_t displaced, entry first)
{
    memmove(cache->entries + 1, cache->entries, displaced * sizeof(entry));
    cache->entries[0] = first;
}

static pk_schema *read_schema(const zend_string *text, pk_notation notation, pk_diagnostic *fault)
{
    switch (notation.language) {
        case PK_LANGUAGE_DESCRIPTOR:
            return pk_descriptor_read(&process_allocator, ZSTR_VAL(text), ZSTR_LEN(text), fault);
        case PK_LANGUAGE_NUMPY_TYPE:
            return pk_numpy_type_read(&process_allocator, ZSTR_VAL(text), ZSTR_LEN(text), pk_stack_floor(),
                                      fault);
        default:
            return pk_schema_parse(&process_allocator, ZSTR_VAL(text), ZSTR_LEN(text), notation.endian,
                                   notation.platform, pk_stack_floor(), fault);
    }
}

static pk_shared_schema *parse(const zend_string *text, pk_notation notation, size_t allowance,
                               pk_diagnostic *fault)
{
    size_t length = ZSTR_LEN(text);
    PACKED_G(schema_allowance) = allowance;
    pk_schema *schema = read_schema(text, notation, fault);
    pk_shared_schema *shared =
        schema ? reallocate_within_allowance(NULL, sizeof(pk_shared_schema) + length) : NULL;
    if (!shared) {
        pk_schema_free(schema);
        if (PACKED_G(schema_allowance) == 0) {
            pk_diagnostic_set(
                fault, "These types, with those that the request holds already, would pass memory_limit");
        } else if (schema) {
            pk_diagnostic_set(fault, "Out of memory");
        }
        return NULL;
    }
    *shared = (pk_shared_schema){.references = 1,
                                 .schema = schema,
                                 .notation = notation,
                                 .memory = pk_schema_memory(schema) + length,
                                 .length = length};
    memcpy(shared->text, ZSTR_VAL(text), length);
    return shared;
}

pk_shared_schema *pk_schema_cache_get(zend_string *text, pk_notation notation, size_t allowance,
                                      pk_diagnostic *fault)
{
    if (!PACKED_G(schemas)) {
        PACKED_G(schemas) = calloc(1, sizeof(pk_schema_cache));
    }
    pk_schema_cache *cache = PACKED_G(schemas);
    uint64_t fingerprint = fingerprint_of(text);
    for (size_t i = 0; cache && i < cache->count; i++) {
        pk_shared_schema *shared = cache->entries[i].shared;
        if (cache->entries[i].fingerprint == fingerprint &&
            pk_shared_schema_is(shared, ZSTR_VAL(text), ZSTR_LEN(text), notation)) {
            put_first(cache, i, cache->entries[i]);
            shared->references++;
            return shared;
        }
    }
    pk_shared_schema *shared = parse(text, notation, allowance, fault);
    if (shared && cache && shared->memory <= MAX_MEMORY) {
        while (cache->count == MAX_ENTRIES ||
               (cache->count > 0 && cache->memory + shared->memory > MAX_MEMORY)) {
            drop_oldest(cache);
        }
        put_first(cache, cache->count++, (entry){fingerprint, shared});
        cache->memory += shared->memory;
        shared->references++;
    }
    return shared;
}
