"""Writes and reads Arrow files with pyarrow, pandas, Polars and DuckDB, and answers in JSON.

    peer.py generate FOLDER SEED COUNT   random tables from pyarrow, and their descriptions by path
    peer.py defaults FOLDER              what each tool writes with its defaults, likewise
    peer.py describe PATH...             what pyarrow reads, after a full validation
    peer.py compare PATH                 the rows as each of the four tools reads them
"""

import datetime
import decimal
import json
import random
import struct
import sys

import pyarrow as pa
import pyarrow.feather

decimal.getcontext().prec = 200
INTEGERS = [pa.int8(), pa.int16(), pa.int32(), pa.int64(), pa.uint8(), pa.uint16(), pa.uint32(), pa.uint64()]
UNITS = ["s", "ms", "us", "ns"]


def plain_value(value):
    """As Peer::plain() spells the value that PHP should give."""
    if isinstance(value, float):
        return "nan" if value != value else "f" + struct.pack(">d", value).hex()
    if isinstance(value, decimal.Decimal):
        value = format(value, "f") if value or value.as_tuple().exponent < 0 else "0"
    if isinstance(value, (str, bytes)):
        return "s" + (value.encode() if isinstance(value, str) else value).hex()
    return value - 2**64 if type(value) is int and value >= 2**63 else value


def plain_values(array):
    if isinstance(array, pa.ExtensionArray):
        return plain_values(array.storage)
    if pa.types.is_dictionary(array.type):
        entries = plain_values(array.dictionary)
        return [None if index is None else entries[index] for index in array.indices.to_pylist()]
    if pa.types.is_temporal(array.type):
        array = array.view(pa.int32() if array.type.bit_width == 32 else pa.int64())
    return [plain_value(value) for value in array.to_pylist()]


def storage_of(kind):
    return kind.storage_type if isinstance(kind, pa.BaseExtensionType) else kind


def is_supported(kind):
    kind = storage_of(kind.value_type if pa.types.is_dictionary(kind) else kind)
    return not (pa.types.is_nested(kind) or "interval" in str(kind) or pa.types.is_dictionary(kind))


def read(path):
    with open(path, "rb") as file:
        is_file = file.read(6) == b"ARROW1"
    return (pa.ipc.open_file if is_file else pa.ipc.open_stream)(path).read_all()


def describe(path):
    """Each column's name, type and values. The last two are None for a type that has to be refused."""
    table = read(path)
    table.validate(full=True)
    return [
        [field.name, str(storage_of(field.type)), [v for chunk in table[i].chunks for v in plain_values(chunk)]]
        if is_supported(field.type)
        else [field.name, None, None]
        for i, field in enumerate(table.schema)
    ]


def random_integer(dice, bits, is_signed):
    low, high = (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1) if is_signed else (0, 2**bits - 1)
    return dice.choice([low, high, 0, dice.randint(low, high), dice.randint(0, 99)])


def random_text(dice):
    return "".join(dice.choices("ab 7\0é€😀", k=dice.choice([0, 1, 3, 11, 12, 13, 40])))


def random_type(dice):
    """A type, and a function that gives one of its values."""
    kind = dice.choice(INTEGERS)
    unit = dice.randrange(4)
    width = dice.randint(0, 20)
    make_decimal, most = dice.choice([(pa.decimal32, 9), (pa.decimal64, 18), (pa.decimal128, 38), (pa.decimal256, 76)])
    precision = dice.randint(1, most)
    scale = dice.randint(-3, precision)
    limit = 10**precision - 1
    return dice.choice([
        (kind, lambda: random_integer(dice, kind.bit_width, pa.types.is_signed_integer(kind))),
        (kind, lambda: dice.randint(0, 99)),
        (dice.choice([pa.float16(), pa.float32(), pa.float64()]), lambda: dice.randint(-999, 999) / 8),
        (pa.float64(), lambda: dice.choice([dice.random(), -0.0, float("inf"), float("nan"), 1e300])),
        (pa.bool_(), lambda: dice.random() < 0.5),
        (pa.null(), lambda: None),
        (dice.choice([pa.string(), pa.large_string(), pa.string_view()]), lambda: random_text(dice)),
        (dice.choice([pa.binary(), pa.large_binary(), pa.binary_view()]), lambda: dice.randbytes(dice.randint(0, 30))),
        (pa.binary(width), lambda: dice.randbytes(width)),
        (pa.date32(), lambda: dice.randint(-99999, 99999)),
        (pa.date64(), lambda: dice.randint(-99999, 99999) * 86400000),
        ((pa.time32 if unit < 2 else pa.time64)(UNITS[unit]), lambda: dice.randrange(86400 * 1000**unit)),
        (pa.timestamp(UNITS[unit], dice.choice([None, "UTC", "Europe/Paris"])), lambda: random_integer(dice, 64, True)),
        (pa.duration(UNITS[unit]), lambda: random_integer(dice, 64, True)),
        (make_decimal(precision, scale), lambda: dice.choice([limit, -limit, 0, -5, dice.randint(-limit, limit)])),
    ])


def array_of(values, kind):
    """A decimal is given as the integer that it stores."""
    if not pa.types.is_decimal(kind):
        return pa.array(values, kind)
    cells = [None if value is None else value.to_bytes(kind.byte_width, "little", signed=True) for value in values]
    return pa.array(cells, pa.binary(kind.byte_width)).view(kind)


def nested_chunks(dice, lengths):
    kind, value = dice.choice([
        (pa.list_(pa.string_view()), ["a", "more than twelve bytes"]),
        (pa.struct([("a", pa.int8()), ("b", pa.list_(pa.string()))]), {"a": 1, "b": ["x"]}),
        (pa.map_(pa.string(), pa.int32()), [("k", 1)]),
        (pa.list_view(pa.int8()), [1, 2]),
        (pa.month_day_nano_interval(), (1, 2, 3)),
    ])
    return [pa.array([value] * length, kind) for length in lengths]


def random_chunks(dice, lengths, may_replace):
    if dice.random() < 0.1:
        return nested_chunks(dice, lengths)
    kind, value = random_type(dice)
    null_rate = dice.choice([0, 0, 0.02, 0.3, 1])

    def values(count, make, rate):
        return [None if dice.random() < rate else make() for _ in range(count)]

    if dice.random() < 0.75:
        # A slice starts in the middle of its buffers, which the writer has to shift.
        return [array_of(values(length + 3, value, null_rate), kind).slice(3) for length in lengths]
    entries, chunks = [], []
    index_type, replaces = dice.choice(INTEGERS), may_replace and dice.random() < 0.4
    is_ordered = not replaces and dice.random() < 0.3
    for length in lengths:
        entries = ([] if replaces else entries) + values(dice.randint(1, 6), value, dice.choice([0, 0, 0.3]))
        # pyarrow sees no delta in a dictionary that has a NaN.
        entries = [1.5 if entry != entry else entry for entry in entries]
        indexes = pa.array(values(length, lambda: dice.randrange(len(entries)), null_rate), index_type)
        chunks.append(pa.DictionaryArray.from_arrays(indexes, array_of(entries, kind), ordered=is_ordered))
    return chunks


def write_random(dice, path):
    is_stream = dice.random() < 0.5
    lengths = [dice.choice([0, 1, 7, 8, 9, 64, 65, 130]) for _ in range(dice.choice([1, 1, 2, 5]))]
    columns = {f"c{i}é": random_chunks(dice, lengths, is_stream) for i in range(dice.randint(1, 7))}
    batches = [pa.record_batch({name: chunks[i] for name, chunks in columns.items()}) for i in range(len(lengths))]
    codec = dice.choice([None, None, "lz4", "zstd"])
    is_old = codec is None and dice.random() < 0.2
    options = pa.ipc.IpcWriteOptions(
        compression=codec,
        emit_dictionary_deltas=True,
        use_legacy_format=is_old,
        metadata_version=pa.ipc.MetadataVersion.V4 if is_old else pa.ipc.MetadataVersion.V5,
    )
    with (pa.ipc.new_stream if is_stream else pa.ipc.new_file)(path, batches[0].schema, options=options) as writer:
        for batch in batches[: None if dice.random() < 0.95 else 0]:
            writer.write_batch(batch)


def generate(folder, seed, count):
    paths = [f"{folder}/{number}.arrow" for number in range(int(count))]
    for number, path in enumerate(paths):
        write_random(random.Random(f"{seed} {number}"), path)
    return {path: describe(path) for path in paths}


def defaults(folder):
    import duckdb
    import pandas
    import polars

    rows = range(70_000)
    frame = pandas.DataFrame({
        "id": list(rows),
        "stock": pandas.array([None if i % 7 == 0 else i % 100 for i in rows], dtype="Int32"),
        "price": [None if i % 5 == 0 else i / 4 for i in rows],
        "name": [None if i % 9 == 0 else f"name {i}" * (i % 3) for i in rows],
        "kind": pandas.Categorical([[None, "home", "garden"][i % 3] for i in rows]),
        "sold": [i % 2 == 0 for i in rows],
        "at": pandas.to_datetime(list(rows), unit="s", utc=True),
        "day": [datetime.date(2020, 1, 1 + i % 28) for i in rows],
        "cents": [decimal.Decimal(i - 9).scaleb(-2) for i in rows],
    })
    table = pa.table(frame)
    polar = polars.from_arrow(table.slice(0, 500))
    duck = duckdb.from_arrow(table.slice(0, 500)).project("*, id::HUGEINT AS huge, 'a'::ENUM('a', 'b') AS e")

    def write_duck(path):
        reader = duck.to_arrow_reader(200)
        with pa.ipc.new_stream(path, reader.schema) as writer:
            for batch in reader:
                writer.write_batch(batch)

    writers = {
        "pandas": frame.to_feather,
        "pandas-index": frame.head(50).set_index("name").to_feather,
        "pyarrow": lambda path: pyarrow.feather.write_feather(table.slice(0, 500), path),
        "polars": polar.write_ipc,
        "polars-empty": polar.head(0).write_ipc,
        "polars-stream": polar.write_ipc_stream,
        "polars-lz4": lambda path: polar.write_ipc(path, compression="lz4"),
        "polars-zstd": lambda path: polar.write_ipc_stream(path, compression="zstd"),
        "polars-oldest": lambda path: polar.write_ipc(path, compat_level=polars.CompatLevel.oldest()),
        "duckdb": write_duck,
    }
    for name, write in writers.items():
        write(f"{folder}/{name}.arrow")
    return {f"{folder}/{name}.arrow": describe(f"{folder}/{name}.arrow") for name in writers}


def compare(path):
    import duckdb
    import pandas
    import polars

    tables = {
        "pyarrow": read(path),
        "pandas": pa.table(pandas.read_feather(path, dtype_backend="pyarrow")),
        "polars": polars.read_ipc(path).to_arrow(),
        "duckdb": duckdb.from_arrow(read(path)).to_arrow_table(),
    }
    return {
        tool: {name: [v for chunk in table[name].chunks for v in plain_values(chunk)] for name in table.column_names}
        for tool, table in tables.items()
    }


def describe_all(*paths):
    return {path: describe(path) for path in paths}


if __name__ == "__main__":
    command = {"generate": generate, "defaults": defaults, "describe": describe_all, "compare": compare}[sys.argv[1]]
    json.dump(command(*sys.argv[2:]), sys.stdout)
