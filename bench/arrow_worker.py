"""Usage: arrow_worker.py JOB FILE, or arrow_worker.py rewrite FILE COPY

Does one job of suites/Arrow.php on one thread, speaking the protocol in src/Worker.php. DuckDB has first loaded the
file into a table of its own, and has prepared the query.
"""

import json
import sys
from time import perf_counter_ns

try:
    import duckdb
    import pyarrow.compute
except ImportError:
    duckdb = None

QUERIES = {
    "filter": "SELECT count(*) FROM sales WHERE quantity >= 50 AND cents < 20000 AND weight > 500",
    "group": "SELECT region, sum(cents) FROM sales GROUP BY region",
}


def read(path):
    return pyarrow.ipc.open_file(pyarrow.memory_map(path)).read_all()


def rewrite(table, path):
    with pyarrow.ipc.new_file(path, table.schema) as writer:
        writer.write_table(table, max_chunksize=65536)


def prepare(name, path):
    """Returns the job, and a function that makes a checksum of its result."""
    pyarrow.set_cpu_count(1)
    table = read(path)
    if name == "sum":
        cents = table["cents"]
        return lambda: pyarrow.compute.sum(cents), lambda total: total.as_py()
    database = duckdb.connect(config={"threads": 1})
    database.from_arrow(table).create("sales")
    database.execute(f"PREPARE job AS {QUERIES[name]}")
    return lambda: database.execute("EXECUTE job").fetchall(), lambda rows: max(row[-1] for row in rows)


def measure(run, checksum, passes):
    start = perf_counter_ns()
    for _ in range(passes):
        result = run()
    return {"total": perf_counter_ns() - start, "checksum": str(checksum(result))}


def main(name, path, copy=None):
    if name == "rewrite":
        return rewrite(read(path), copy) if duckdb else sys.exit(1)
    job = prepare(name, path) if duckdb else None
    missing = {"missing": "needs pyarrow and DuckDB; set PACKED_ARROW_PYTHON to a Python that has them"}
    for line in sys.stdin:
        print(json.dumps(measure(*job, json.loads(line)["passes"]) if job else missing), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
