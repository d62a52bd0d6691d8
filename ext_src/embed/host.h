/* What a module asks of PHP while it runs: imports, polls and memory. An instance's context is its
 * pk_exports. */
#ifndef PK_EMBED_HOST_H
#define PK_EMBED_HOST_H

#include "embed/exports.h"
#include "memory/watch.h"
#include "views/view.h"

extern const pk_wasm_host pk_php_host;

/* Call it before PHP code runs again: the module has written its memory unseen. */
PK_INLINE void pk_return_to_php(const pk_exports *exports)
{
    if (exports->memory && PK_UNLIKELY(pk_view_of(exports->memory)->span.storage->watches)) {
        pk_stop_watches(pk_view_of(exports->memory)->span.storage);
    }
}

#endif
