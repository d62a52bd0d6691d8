/* Arrow's compressed buffers, through liblz4 and libzstd. */
#ifndef PK_IPC_CODECS_H
#define PK_IPC_CODECS_H

#include "core/string_table.h"
#include "ipc/format.h"

/* NULL if this build has the codec. Otherwise what to do about that, as the end of a sentence. */
const char *pk_codec_refusal(pk_codec codec);

/* No data of this codec grows by a larger factor. */
size_t pk_largest_expansion(pk_codec codec);

/* Start with zeros. It keeps the libraries' state from one buffer to the next. */
typedef struct pk_decompressor {
    void *lz4;
    void *zstd;
} pk_decompressor;

/* Returns false unless the data is sound, and gives exactly `size` bytes. */
bool pk_decompress(pk_decompressor *state, pk_codec codec, pk_text data, uint8_t *target, size_t size);
void pk_free_decompressor(pk_decompressor *state);

#endif
