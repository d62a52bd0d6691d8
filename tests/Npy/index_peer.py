"""Prints the slots that docs/tables.md defines, for the JSON list of keys in argv[1] and the seed in argv[2]."""
import json
import sys


def hash_of(key, seed):
    data = key.encode() if isinstance(key, str) else key.to_bytes(8, "little", signed=True)
    words = [int.from_bytes(data[at:at + 7], "little") for at in range(0, len(data), 7)]
    total = 0
    for number in [len(data), *words, 0]:
        total = (total * seed + number) % (2**61 - 1)
    return (total ^ total >> 30) * 0x9E3779B97F4A7C15 % 2**64


keys = json.loads(sys.argv[1])
slots = [0] * (2 * len(keys))
mask = (1 << len(keys).bit_length()) - 1
for position, key in enumerate(keys):
    digest = hash_of(key, int(sys.argv[2]))
    slot = (digest >> 32) * len(slots) >> 32
    while slots[slot] != 0:
        slot = (slot + 1) % len(slots)
    slots[slot] = digest % 2**32 & ~mask | position + 1
print(json.dumps(slots))
