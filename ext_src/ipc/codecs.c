#include "ipc/codecs.h"

#ifdef PK_HAVE_LIBLZ4
#include <lz4frame.h>
#endif
#ifdef PK_HAVE_LIBZSTD
#include <zstd.h>
#endif

#define REFUSAL(codec, library)                                              \
    "it is compressed with " codec ", and packed was built without " library \
    ". Install pkg-config and " library                                      \
    "-dev and build it again, or write the file with compression='uncompressed'"

const char *pk_codec_refusal(pk_codec codec)
{
#ifndef PK_HAVE_LIBLZ4
    if (codec == PK_LZ4) {
        return REFUSAL("LZ4", "liblz4");
    }
#endif
#ifndef PK_HAVE_LIBZSTD
    if (codec == PK_ZSTD) {
        return REFUSAL("zstd", "libzstd");
    }
#endif
    (void)codec;
    return NULL;
}

/* Each byte of a length adds 255 in LZ4. In zstd, four bytes can stand for a block of 128 KiB. */
size_t pk_largest_expansion(pk_codec codec)
{
    return codec == PK_LZ4 ? 255 : codec == PK_ZSTD ? 32768 : 1;
}

#ifdef PK_HAVE_LIBLZ4
static bool decompress_lz4(pk_decompressor *state, pk_text data, uint8_t *target, size_t size)
{
    LZ4F_dctx *context = state->lz4;
    if (!context && LZ4F_isError(LZ4F_createDecompressionContext(&context, LZ4F_VERSION))) {
        return false;
    }
    state->lz4 = context;
    size_t written = size;
    /* With all the input and all the room, one call reaches the end of the frame, and then gives 0. */
    return LZ4F_decompress(context, target, &written, data.bytes, &data.length,
                           &(LZ4F_decompressOptions_t){.stableDst = 1}) == 0 &&
           written == size;
}
#endif

bool pk_decompress(pk_decompressor *state, pk_codec codec, pk_text data, uint8_t *target, size_t size)
{
#ifdef PK_HAVE_LIBLZ4
    if (codec == PK_LZ4) {
        return decompress_lz4(state, data, target, size);
    }
#endif
#ifdef PK_HAVE_LIBZSTD
    if (codec == PK_ZSTD) {
        state->zstd = state->zstd ? state->zstd : ZSTD_createDCtx();
        return state->zstd && ZSTD_decompressDCtx(state->zstd, target, size, data.bytes, data.length) == size;
    }
#endif
    return codec == PK_UNCOMPRESSED && data.length == size && memcpy(target, data.bytes, size);
}

void pk_free_decompressor(pk_decompressor *state)
{
#ifdef PK_HAVE_LIBLZ4
    (void)LZ4F_freeDecompressionContext(state->lz4);
#endif
#ifdef PK_HAVE_LIBZSTD
    (void)ZSTD_freeDCtx(state->zstd);
#endif
    *state = (pk_decompressor){0};
}
