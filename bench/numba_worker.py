"""Usage: numba_worker.py JOB FILE

Does one job of suites/marked with Numba, on the bytes of FILE, speaking the protocol in src/Worker.php.
Indexes are checked. Sums are not, as Numba has no option for that.
"""

import json
import sys
import zlib
from time import perf_counter_ns

try:
    import numba
    import numpy as np
except ImportError:
    numba = None

ITEM = [("id", "<u4"), ("num", "<u2"), ("x", "u1"), ("len", "u1"), ("rest", "S20")]


def total(a):
    s = 0
    for i in range(len(a)):
        s += a[i]
    return s


def field(items):
    s = 0
    for i in range(len(items)):
        s += items[i].id
    return s


def four(items):
    s = 0
    for x in items:
        s += np.int64(x.id) + x.num + x.x + x.len
    return s


def unpack(data):
    words = data.view(np.uint32)
    s = 0
    for i in range(len(words)):
        s += words[i]
    return s


def histogram(data):
    counts = np.zeros(256, np.uint32)
    for i in range(len(data)):
        counts[data[i]] += 1
    return counts[7]


def varint(data):
    s = p = 0
    while p < len(data):
        v = shift = 0
        while True:
            b = np.int64(data[p])
            p += 1
            v |= (b & 0x7F) << shift
            shift += 7
            if b < 0x80:
                break
        s += v
    return s


def mask(data, key):
    out = np.empty(len(data), np.uint8)
    for i in range(len(data)):
        out[i] = data[i] ^ key[i & 3]
    return out


def png(raw, stride, h):
    n = stride + 3
    out, up, row = np.empty(stride * h, np.uint8), np.zeros(n, np.uint8), np.zeros(n, np.uint8)
    for y in range(h):
        start = y * (stride + 1)
        kind = raw[start]
        p = start + 1 - 3
        if kind == 0:
            for i in range(3, n):
                row[i] = raw[p + i]
        elif kind == 1:
            for i in range(3, n):
                row[i] = raw[p + i] + row[i - 3]
        elif kind == 2:
            for i in range(3, n):
                row[i] = raw[p + i] + up[i]
        elif kind == 3:
            for i in range(3, n):
                row[i] = raw[p + i] + ((np.int64(row[i - 3]) + up[i]) >> 1)
        elif kind == 4:
            for i in range(3, n):
                a, b, c = np.int64(row[i - 3]), np.int64(up[i]), np.int64(up[i - 3])
                pa, pb, pc = abs(b - c), abs(a - c), abs(a + b - 2 * c)
                row[i] = raw[p + i] + (a if pa <= pb and pa <= pc else b if pb <= pc else c)
        # In Numba a loop is quicker than an assignment of slices.
        for i in range(stride):
            out[y * stride + i] = row[i + 3]
        up, row = row, up
    return out


def prepare(name, path):
    """Returns the compiled function and its arguments."""
    function, element, *others = {
        "sum": (total, "<i4"),
        "field": (field, ITEM),
        "four": (four, ITEM),
        "unpack": (unpack, "u1"),
        "histogram": (histogram, "u1"),
        "varint": (varint, "u1"),
        "mask": (mask, "u1", np.frombuffer(b"k3y!", "u1")),
        "png": (png, "u1", 768, 64),
    }[name]
    arguments = (np.fromfile(path, element), *others)
    dispatcher = numba.njit(boundscheck=True)(function)
    # The entry point skips the dispatch on types, which for records would take as long as the loop.
    return dispatcher.compile(tuple(map(numba.typeof, arguments))), arguments


def measure(run, arguments, passes):
    start = perf_counter_ns()
    for _ in range(passes):
        result = run(*arguments)
    elapsed = perf_counter_ns() - start
    return {"total": elapsed, "checksum": str(zlib.adler32(result) if isinstance(result, np.ndarray) else result)}


def main(name, path):
    job = prepare(name, path) if numba else None
    missing = {"missing": "needs Numba; set PACKED_PYTHON to a Python that has it"}
    for line in sys.stdin:
        reply = measure(*job, json.loads(line)["passes"]) if job else missing
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
