"""Prints the slots that docs/tables.md defines for the JSON list of keys in argv[1], with a seed of zeros.

Run it with PYTHONHASHSEED=0: the hash of bytes is then Python's own SipHash-1-3 with that seed.
"""
import json
import sys

assert sys.hash_info.algorithm == "siphash13" and sys.hash_info.cutoff == 0
keys = json.loads(sys.argv[1])
slots = [0] * (2 * len(keys))
mask = (1 << len(keys).bit_length()) - 1
for position, key in enumerate(keys):
    digest = hash(key.encode() if isinstance(key, str) else key.to_bytes(8, "little", signed=True)) % 2**64
    slot = (digest >> 32) * len(slots) >> 32
    while slots[slot] != 0:
        slot = (slot + 1) % len(slots)
    slots[slot] = digest % 2**32 & ~mask | position + 1
print(json.dumps(slots))
