/* The twins of kernels.php and examples/chunking/chunker.php, with no checks. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define FIRST_PRIME 0x9e3779b185ebca87
#define SECOND_PRIME 0xc2b2ae3d27d4eb4f

uint64_t fingerprint(const uint8_t *bytes, size_t size)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ bytes[i]) * 0x100000001b3;
    }
    return hash;
}

static uint64_t scramble(uint64_t value)
{
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
    value = (value ^ value >> 27) * 0x94d049bb133111eb;
    return value ^ value >> 31;
}

/* This and deltas() return how many elements they have written. */
size_t cuts(const uint8_t *bytes, size_t size, uint32_t *ends)
{
    uint64_t gear[256];
    for (size_t byte = 0; byte < 256; byte++) {
        gear[byte] = scramble(byte + 1);
    }
    size_t count = 0;
    for (size_t start = 0, at; start < size; start = at) {
        size_t limit = size - start < 65536 ? size : start + 65536;
        at = size - start < 2048 ? size : start + 2048;
        for (uint64_t hash = 0; at < limit;) {
            hash = (hash << 1) + gear[bytes[at++]];
            if (hash >> 51 == 0) {
                break;
            }
        }
        ends[count++] = at;
    }
    return count;
}

uint64_t crc(const uint8_t *bytes, size_t size)
{
    uint32_t table[256];
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t entry = byte;
        for (int bit = 0; bit < 8; bit++) {
            entry = entry >> 1 ^ (entry & 1) * 0xedb88320;
        }
        table[byte] = entry;
    }
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        sum = table[(sum ^ bytes[i]) & 0xff] ^ sum >> 8;
    }
    return ~sum;
}

uint64_t stripes(const uint8_t *bytes, size_t size)
{
    uint64_t lanes[] = {1, 2, 3, 4};
    for (size_t at = 0; at + 32 <= size; at += 32) {
        for (size_t i = 0; i < 4; i++) {
            uint64_t word;
            memcpy(&word, bytes + at + 8 * i, sizeof(word));
            lanes[i] = __builtin_rotateleft64(lanes[i] + word * SECOND_PRIME, 31) * FIRST_PRIME;
        }
    }
    return lanes[0] ^ lanes[1] ^ lanes[2] ^ lanes[3];
}

size_t deltas(const uint8_t *bytes, size_t size, uint8_t *out)
{
    uint8_t last = 0;
    for (size_t i = 0; i < size; i++) {
        out[i] = bytes[i] - last;
        last = bytes[i];
    }
    return size;
}
