/* Sorts in place, in linear time, and with no vector instructions. */
#ifndef PK_KERNELS_RADIX_SORT_H
#define PK_KERNELS_RADIX_SORT_H

#include <stddef.h>
#include <stdint.h>

void pk_radix_sort_int8(int8_t *keys, size_t count);
void pk_radix_sort_int16(int16_t *keys, size_t count);
void pk_radix_sort_int32(int32_t *keys, size_t count);
void pk_radix_sort_int64(int64_t *keys, size_t count);

#endif
