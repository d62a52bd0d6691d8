"""Turns a CSV file of sales into the table that query.php reads.

Usage: python3 examples/sales/export.py examples/sales/sales.csv sales.arrow
"""

import os
import sys

import pandas

source, target = sys.argv[1:]
# With these types an empty cell is a null. Left to itself, pandas would make floats of the integers, and NaN of "NA".
sales = pandas.read_csv(
    source,
    dtype={"customer": "Int64", "region": "category", "product": "string", "cents": "Int64"},
    keep_default_na=False,
    na_values=[""],
)
# Uncompressed, it is mapped rather than read. Renaming it keeps readers from seeing half a file.
sales.to_feather(target + ".new", compression="uncompressed")
os.replace(target + ".new", target)
