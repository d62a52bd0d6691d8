"""Usage: numpy_worker.py JOB SIZE...

Does one job with NumPy, speaking the protocol in src/Worker.php.
The data and checksums are those of src/Integers.php and src/Bulk.php.
"""

import json
import os
import sys
from collections import namedtuple
from time import perf_counter_ns

# OpenBLAS reads these as it loads: one thread, and its own choice of kernels for this CPU.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ.pop("OPENBLAS_CORETYPE", None)
os.environ.pop("OPENBLAS_L2_SIZE", None)

try:
    import numpy as np
except ImportError:
    np = None

# Only `run` is timed. `fresh`, if given, makes each pass its own input.
Job = namedtuple("Job", "run data checksum fresh", defaults=(int, None))


def noise(length, seed=1):
    return np.random.RandomState(seed).bytes(length)


def integers(count):
    return np.frombuffer(noise(4 * count), "<i4") & 0x7FFFFFFF


def floats(count, seed):
    return (np.frombuffer(noise(count, seed), np.uint8) & 7).astype(np.float32) - 4


def probe(values):
    checksum = 0
    for value in values[:: len(values) // 1000].tolist():
        checksum = (checksum * 31 + value) % 1_000_000_007
    return checksum


def sum_job(count):
    return Job(np.ndarray.sum, integers(count))


def max_job(count):
    return Job(np.ndarray.max, integers(count))


def sort_job(count):
    def run(values):
        values.sort()
        return values

    return Job(run, integers(count), probe, np.ndarray.copy)


def sort_copy_job(count):
    return Job(np.sort, integers(count), probe)


def dot_job(count):
    return Job(floats(count, 1).dot, floats(count, 2))


def column_job(count, size):
    record = np.dtype({"names": ["id"], "formats": ["<u4"], "itemsize": size})
    return Job(lambda items: items["id"].sum(), np.frombuffer(noise(count * size), record))


def search_job(rows, width, best):
    matrix = floats(rows * width, 1).reshape(rows, width)

    def run(query):
        scores = matrix @ query
        top = scores.argpartition(-best)[-best:]
        return scores[top[scores[top].argsort()[::-1]]]

    return Job(run, floats(width, 2), lambda scores: [int(score) for score in scores])


def peak_job(count):
    def run(frames):
        # NumPy has no 24-bit type, so read four bytes and shift the neighbour's byte out.
        left = np.ndarray(count, "<i4", frames, strides=6) << 8
        return max(int(left.max()), -int(left.min())) >> 8

    return Job(run, noise(6 * count))


JOBS = {
    "sum": sum_job,
    "max": max_job,
    "sort": sort_job,
    "sort_copy": sort_copy_job,
    "dot": dot_job,
    "column": column_job,
    "search": search_job,
    "peak": peak_job,
}


def time_all(job, passes):
    run, data = job.run, job.data
    start = perf_counter_ns()
    for _ in range(passes):
        result = run(data)
    return perf_counter_ns() - start, result


def time_each(job, passes):
    run, total = job.run, 0
    for _ in range(passes):
        # Freed here, off the clock.
        data = result = None
        data = job.fresh(job.data)
        start = perf_counter_ns()
        result = run(data)
        total += perf_counter_ns() - start
    return total, result


def measure(job, passes):
    total, result = (time_each if job.fresh else time_all)(job, passes)
    return {"total": total, "checksum": json.dumps(job.checksum(result), separators=(",", ":"))}


def main(name, *sizes):
    usable = np is not None and np.__version__.startswith("2.")
    job = JOBS[name](*map(int, sizes)) if usable else None
    missing = {"missing": "needs NumPy 2; set PACKED_PYTHON to a Python that has it"}
    for line in sys.stdin:
        reply = measure(job, json.loads(line)["passes"]) if usable else missing
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
