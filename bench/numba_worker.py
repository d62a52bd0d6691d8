"""Usage: numba_worker.py JOB FILE

Does one job of suites/marked or suites/vectors with Numba, on the bytes of FILE, speaking the protocol in src/Worker.php.
Indexes are checked in the first kind. Sums are not, as Numba has no option for that.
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


def between(a, low, high):
    n = 0
    for i in range(len(a)):
        n += low <= a[i] and a[i] < high
    return n


def dot(a, b):
    s = 0
    for i in range(len(a)):
        s += a[i] * b[i]
    return s


def mix(a, b, out, gain):
    for i in range(len(out)):
        out[i] = a[i] * gain + b[i]
    return int(out[999])


def mask_into(data, key, out):
    for i in range(len(data)):
        out[i] = data[i] ^ key[i & 3]
    return out[999]


def sharpen(a, out, width, height):
    for y in range(1, height - 1):
        # With slices, no index can be negative, which would keep Numba from vectorising.
        up, row, down, to = a[(y - 1) * width + 1:], a[y * width:], a[(y + 1) * width + 1:], out[y * width + 1:]
        for x in range(width - 2):
            to[x] = max(0, min(255, 5 * np.int32(row[x + 1]) - row[x] - row[x + 2] - up[x] - down[x]))
    return out[999]


def chacha(blocks):
    def rotate(x, n):
        return (x << n | x >> (32 - n)) & 0xFFFFFFFF

    a, b, c, d, e, f, g, h = 1, 2, 3, 4, 5, 6, 7, 8
    for _ in range(blocks):
        a, e = (a + b) & 0xFFFFFFFF, (e + f) & 0xFFFFFFFF
        d, h = rotate(d ^ a, 16), rotate(h ^ e, 16)
        c, g = (c + d) & 0xFFFFFFFF, (g + h) & 0xFFFFFFFF
        b, f = rotate(b ^ c, 12), rotate(f ^ g, 12)
        a, e = (a + f) & 0xFFFFFFFF, (e + b) & 0xFFFFFFFF
        h, d = rotate(h ^ a, 8), rotate(d ^ e, 8)
    return a ^ c ^ e ^ g


def vector_job(name, path):
    data, floats = np.fromfile(path, "u1", 65536), np.fromfile(path, "<f4", offset=65536)
    out = np.zeros(65536, "u1")
    return {
        "sum": (total, data.view("<i4")),
        "between": (between, data.view("<i4"), -500000000, 900000000),
        "dot": (dot, data.view("i1")[:32768], data.view("i1")[32768:]),
        "mix": (mix, floats[:8192], floats[8192:], np.zeros(8192, "<f4"), 0.75),
        "mask": (mask_into, data, np.frombuffer(b"\x37\xfa\x21\x3d", "u1"), out),
        "sharpen": (sharpen, data, out, 256, 256),
        "chacha": (chacha, 10000),
    }[name]


def marked_job(name, path):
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
    return function, np.fromfile(path, element), *others


def prepare(name, path):
    """Returns the compiled function and its arguments."""
    is_vector_job = name.startswith("vectors/")
    function, *arguments = (vector_job if is_vector_job else marked_job)(name.removeprefix("vectors/"), path)
    dispatcher = numba.njit(boundscheck=not is_vector_job)(function)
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
