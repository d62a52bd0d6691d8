/*
 * What each wrapper defines. scripts/lib/decoders.sh builds the same portable C for WebAssembly and for this
 * machine: neither side has hand-written assembly or SIMD intrinsics.
 */
#ifndef PK_BENCH_DECODER_H
#define PK_BENCH_DECODER_H

#include <stdint.h>

/* Returns the size of the output, or -1 if the input is bad or the output would not fit. */
typedef int32_t decoder(const uint8_t *input, int32_t size, uint8_t *output, int32_t capacity);

/* The build gives the name, because the native program holds all of them. */
#ifdef DECODE
decoder DECODE;
#endif

#endif
