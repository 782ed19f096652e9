"""Reads a JSON list of statements, runs them on DataFusion, and writes the last one's result.

Letters and cells are what DataFusion's sqllogictest runner would compare.
"""

import json
import math
import sys
from decimal import ROUND_HALF_EVEN, Decimal, getcontext

import pyarrow.types as types
from datafusion import SessionContext, col

getcontext().prec = 400

LETTERS = [
    ("B", [types.is_boolean]),
    ("I", [types.is_integer]),
    ("R", [types.is_floating, types.is_decimal]),
    ("T", [types.is_string, types.is_large_string, types.is_string_view]),
    ("D", [types.is_date, types.is_time]),
    ("P", [types.is_timestamp]),
]


def letter(data_type):
    return next((name for name, tests in LETTERS if any(test(data_type) for test in tests)), "?")


def float_text(text):
    if not math.isfinite(float(text)):
        return str(Decimal(text))
    rounded = Decimal(text).quantize(Decimal("1e-12"), ROUND_HALF_EVEN)
    return format(rounded.normalize() + 0, "f")


def cell(text, data_type):
    if text is None:
        return "NULL"
    if types.is_floating(data_type):
        return float_text(text)
    return "(empty)" if text == "" and letter(data_type) == "T" else text


def result(frame):
    """A cast to text uses the same formatter of Arrow's as the runner does."""
    data_types = [field.type for field in frame.schema()]
    names = [f"c{i}" for i in range(len(data_types))]
    texts = SessionContext()
    rows = []
    for batch in frame.collect():
        if batch.num_rows == 0:
            continue
        table = texts.create_dataframe([[batch.rename_columns(names)]])
        for row in table.select(*[col(name).cast(str).alias(name) for name in names]).to_pylist():
            rows.append([cell(text, data_type) for text, data_type in zip(row.values(), data_types)])
    return {"letters": "".join(map(letter, data_types)), "rows": rows}


def run(statements):
    context = SessionContext()
    *setup, query = statements
    stage = "setup"
    try:
        for statement in setup:
            context.sql(statement).collect()
        stage = "query"
        return result(context.sql(query))
    except Exception as error:
        return {"refused": stage, "message": str(error)}


json.dump(run(json.load(sys.stdin)), sys.stdout)
