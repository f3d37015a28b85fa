"""Weka's ARFF format, which declares each attribute and then lists the rows.

@attribute outlook {sunny, rainy}
@attribute 'air temperature' numeric
@data
sunny, 85
{0 rainy, 1 70}    % a sparse row: positions and values
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .delimited import lines_of
from .errors import TableError, listing
from .limits import within_limit
from .raw_table import Grid, Row, gather

NUMERIC = ("numeric", "real", "integer")
TOKEN = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|%.*|[{}]|[^\s,{}%]+""")


class Attribute(NamedTuple):
    """A declared column. Only a nominal one lists its `values`."""

    name: str
    numeric: bool
    values: list[str]


def is_arff(text: str) -> bool:
    """Does the text open with @relation, after any comments?"""
    lines = (line.strip() for line in lines_of(text[: 2**20]))
    first = next((line for line in lines if line and not line.startswith("%")), "")
    return first.lower().startswith("@relation")


def read_arff(text: str, height: int) -> Grid:
    """The table in ARFF text, which has `height` lines that are not empty."""
    rows = _tokens(text)
    attributes = _declarations(rows)
    within_limit((height - len(attributes) - 2) * len(attributes), "cells")
    omitted = {str(j): a.values[0] if a.values else "0" for j, a in enumerate(attributes)}
    dense = ((line, _cells(line, tokens, omitted)) for line, tokens in rows)
    grid = Grid([a.name for a in attributes], *gather(dense, len(attributes)))
    for j, (_, numeric, values) in enumerate(attributes):
        if numeric or values:
            grid.kinds[j] = "numeric" if numeric else "nominal"
        allowed = {"?", *map(str.strip, values)}
        if values and not all(known := [cell in allowed for cell in grid.columns[j]]):
            place = grid.cells(j).place(int(np.argmin(known)))
            raise TableError(f"{place}, but its declared values are {listing(values)}.")
    return grid


def _tokens(text: str) -> Iterator[Row]:
    for line, content in enumerate(lines_of(text), start=1):
        if tokens := [token for token in TOKEN.findall(content) if token[0] != "%"]:
            yield line, tokens


def _declarations(rows: Iterator[Row]) -> list[Attribute]:
    """The attributes declared in the rows up to @data."""
    attributes: list[Attribute] = []
    for line, (keyword, *rest) in rows:
        if keyword.lower() == "@data" and attributes:
            return attributes
        if keyword.lower() == "@relation":
            continue
        kind = rest[1].lower() if keyword.lower() == "@attribute" and len(rest) > 1 else None
        if kind not in (*NUMERIC, "{", "string", "date"):
            raise TableError(
                f"Line {line} should be @data, or an @attribute with a name and a type: "
                "numeric, real, integer, string, date or {a, b, c}."
            )
        values = list(map(_unquoted, rest[2:-1])) if kind == "{" else []
        attributes.append(Attribute(_unquoted(rest[0]), kind in NUMERIC, values))
        within_limit(len(attributes), "columns")
    raise TableError("This ARFF file has no @data line.")


def _cells(line: int, tokens: list[str], omitted: dict[str, str]) -> list[str]:
    """A row's cells. What a sparse row omits is 0, or a nominal attribute's first value."""
    if tokens[0] != "{":
        return list(map(_unquoted, tokens))
    positions, values = tokens[1:-1:2], tokens[2:-1:2]
    if len(positions) != len(values) or not omitted.keys() >= set(positions):
        raise TableError(f"Line {line} should hold pairs of a position and a value: {{0 a, 2 7}}.")
    return list((omitted | dict(zip(positions, map(_unquoted, values)))).values())


def _unquoted(token: str) -> str:
    quoted = len(token) > 1 and token[0] == token[-1] and token[0] in "'\""
    return re.sub(r"\\(['\"\\%])", r"\1", token[1:-1]) if quoted else token
