"""Which column is which: finding one by name, and spotting those that only identify a row.

Files are often sorted by class, so a row number "predicts" the class perfectly, and is useless
on any new example.
"""

import re
from collections import Counter
from collections.abc import Iterable
from numbers import Integral
from typing import Any

import numpy as np

from ..._support.types import Array
from .cells import word
from .errors import TableError, listing

ColumnName = str | int
ID = re.compile(r"(?i:(^|[\W_])(id|uuid)(\d*$|[\W_]))|[a-z](Id|ID)$")  # id, car_id, PassengerId
SERIAL = re.compile(r"(?i)#|unnamed: 0|index|idx|rows?|row.?(names?|number)|obs|n[or]\.?|number")
FEW_ROWS = 5  # with fewer, any column may happen to look like an id


def unique_names(names: list[str]) -> list[str]:
    """The names, with each column's position added where one is absent or repeated."""
    times = Counter(names)
    return [
        name if name and times[name] == 1 else f"{name or 'column'}_{j}"
        for j, name in enumerate(names)
    ]


def position(column: ColumnName, names: list[str]) -> int:
    """Where a column is, given its name, or its position from 0 (or from the end, if negative).

    >>> [position(column, ["TV", "Radio", "Sales"]) for column in ("TV", "radio", -1, "2")]
    [0, 1, 2, 2]
    """
    if isinstance(column, str):
        for form in (str, lambda name: word(name).casefold()):
            if len(found := [j for j, name in enumerate(names) if form(name) == form(column)]) == 1:
                return found[0]
    whole = isinstance(column, Integral | str) and re.fullmatch(r"-?\d+", str(column))
    if whole and -len(names) <= int(column) < len(names):
        return int(column) % len(names)
    raise TableError(f"There is no column {column!r}. {column_list(names)}")


def positions(columns: ColumnName | Iterable[ColumnName], names: list[str]) -> set[int]:
    """The positions of one column or of several."""
    return {position(column, names) for column in several(columns)}


def several(given: Any) -> Iterable[Any]:
    """An option's values, of which a lone one needs no list around it."""
    return [given] if isinstance(given, str) or not isinstance(given, Iterable) else given


def column_list(names: list[str]) -> str:
    """A sentence that lists the columns."""
    numbered = [f"{j} {name}" for j, name in enumerate(names)]
    return f"The columns, by position and name, are: {listing(numbered, 60)}."


def identifies_rows(heading: str, values: Array) -> str | None:
    """What a column holds if it tells only which row is which; otherwise None."""
    if values.dtype == object:
        words = [value for value in values.tolist() if value is not None]
        return "a different text in most rows" if mostly_differ(words) else None
    if len(values) < 2 or not (values == np.floor(values)).all():
        return None
    steps = np.diff(ordered := np.sort(values))
    if len(values) >= FEW_ROWS and ordered[0] in (0, 1) and (steps == 1).all():
        return "row numbers"
    if steps.all() and (SERIAL.fullmatch(heading) or ID.search(heading)):
        return "row numbers"
    return None


def mostly_differ(words: list[str]) -> bool:
    """Are there too many different words for them to be categories?"""
    distinct = len(set(words))
    return distinct == len(words) >= FEW_ROWS or distinct > max(20, len(words) / 2)


def is_no_feature(heading: str, values: Array, unnamed_first: bool) -> str | None:
    """Why a column should not be a feature, if there is a reason."""
    if absent(values).all():
        return "it is empty"
    if ID.search(heading) and (values.dtype == object or not (values % 1 > 0).any()):
        return "an id"
    return identifies_rows("#" if unnamed_first else heading, values)


def absent(values: Array) -> Array:
    """Which cells are missing."""
    return np.equal(values, np.array(None)) if values.dtype == object else np.isnan(values)
