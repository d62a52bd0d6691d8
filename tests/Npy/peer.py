"""Reads a JSON object of Python expressions, and prints a JSON object of their values."""
import ast
import json
import sys
import warnings

import numpy as np


def sample(dtype, shape=(7,)):
    """An array of seeded bytes, with finite floats and ASCII strings, which JSON can carry."""
    dtype = np.dtype(dtype)
    array = np.zeros(shape, dtype)
    fill(array, np.random.default_rng(1))
    return array


def fill(array, random):
    if array.dtype.names is not None:
        for name in array.dtype.names:
            fill(array[name], random)
    elif array.dtype.kind == "f":
        array[...] = random.normal(0, 100, array.shape)
    elif array.dtype.kind in "Mm":
        fill(as_int64(array), random)
    elif array.size > 0:
        limit = {"b": 2, "S": 3, "V": 3}.get(array.dtype.kind, 256)
        noise = random.integers(0, limit, array.nbytes, np.uint8)
        array[...] = noise.view(array.dtype).reshape(array.shape)


def as_int64(times):
    return times.view(np.dtype("i8").newbyteorder(times.dtype.byteorder))


def plain(array):
    """The values as PHP should see them."""
    if array.ndim > 0:
        return [plain(array[index, ...]) for index in range(len(array))]
    if array.dtype.names is not None:
        return {name: plain(array[name]) for name in array.dtype.names}
    if array.dtype.kind in "Mm":
        return as_int64(array).item()
    if array.dtype.kind in "SV":
        return array.tobytes().decode("ascii")
    return (array.astype(np.int64) if array.dtype.kind == "u" else array).item()


def describe(array):
    flat = array.reshape(-1)
    values = plain(flat.astype(np.uint8) if flat.dtype.kind == "b" else flat)
    return {"descr": np.lib.format.dtype_to_descr(array.dtype), "shape": array.shape, "values": values}


def store(path, array, version=None):
    with open(path, "wb") as file:
        np.lib.format.write_array(file, array, version)


def save(path, array, version=None):
    store(path, array, version)
    return describe(array)


def spell(path, descr):
    """Writes a file with this very text as its descr, and describes what NumPy loads from it."""
    data = sample(np.lib.format.descr_to_dtype(ast.literal_eval(descr)))
    header = f"{{'descr': {descr}, 'fortran_order': False, 'shape': {data.shape}}}\n".encode()
    with open(path, "wb") as file:
        file.write(b"\x93NUMPY\3\0" + len(header).to_bytes(4, "little") + header + data.tobytes())
    return load(path)


def load(path):
    # NumPy refuses a long header unless it may trust the file.
    return describe(np.load(path, allow_pickle=True))


warnings.filterwarnings("ignore", "Stored array in format")
json.dump({name: eval(expression) for name, expression in json.load(sys.stdin).items()}, sys.stdout)
