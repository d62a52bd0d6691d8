/*
 * Runs of 1 to 64 bits that start 0 to 7 bits into a byte. Little-endian counts from each byte's lowest
 * bit and puts the value's low bits first; big-endian counts from the highest and puts its high bits first.
 * Only the bytes that hold the run are touched.
 */
#ifndef PK_CORE_BIT_FIELD_H
#define PK_CORE_BIT_FIELD_H

#include "core/scalar.h"

uint64_t pk_load_bit_field(const uint8_t *at, size_t bit_offset, size_t bit_count, pk_endian order);

/* Keeps the value's low bits. */
void pk_store_bit_field(uint8_t *at, size_t bit_offset, size_t bit_count, pk_endian order, uint64_t value);

#endif
