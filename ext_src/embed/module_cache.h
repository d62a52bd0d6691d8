/* Modules and their machine code, kept across requests. The cache is bounded, and each thread has its own. */
#ifndef PK_EMBED_MODULE_CACHE_H
#define PK_EMBED_MODULE_CACHE_H

#include "engine/compat.h"

#include "core/file.h"
#include "wasm/module.h"

/* It outlives its place in the cache for as long as an object holds it. */
typedef struct pk_shared_module {
    size_t references;
    pk_wasm_module *module;
    /* A file that has these bytes for as long as it has this identity; or zeros. */
    pk_file_identity file;
} pk_shared_module;

typedef struct pk_module_cache pk_module_cache;

/* Both return one reference, or NULL after throwing. */
pk_shared_module *pk_parse_module(const uint8_t *bytes, size_t size);
pk_shared_module *pk_load_module(const zend_string *path);

/* Accepts NULL. */
void pk_shared_module_release(pk_shared_module *shared);

/* A module grows as its functions are compiled, so the bound needs checking again. */
void pk_trim_module_cache(void);

/* Accepts NULL. */
void pk_module_cache_free(pk_module_cache *cache);

#endif
