"""Turning a column of text into numbers or words.

A column of measurements must be all numbers. Were one typo to make it nominal, 130 would be as
far from 131 as from 9000, and nothing would look wrong.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from itertools import takewhile

import numpy as np

from ..._support.types import Array, Bools, Floats
from .cells import UNITS, is_number, number, word
from .errors import Option, TableError, listing
from .raw_table import Cells
from .roles import mostly_differ

CODE = re.compile(
    r"""(?![a-z]+\.?\ ) [^\W\d] .* \d .*    # Q 700, but not: about 700
      | \d+ [^\W\d]                         # 700b, but not: 700kg
      | \d+ [^\d.,]+ \d .*                  # 12-700
    """,
    re.VERBOSE,
)
MOST_LEVELS = 10
Readings = dict[str, Floats]  # a column's numbers, under each decimal mark that fits all of it


def filled(text: Array, missing: Collection[str]) -> Bools:
    """Which cells are not missing."""
    absent = frozenset(missing)
    present = np.strings.str_len(text) > max(map(len, absent))  # too long to be one of them
    present[~present] = [cell not in absent for cell in text[~present].tolist()]
    return present


def holds_numbers(text: Array) -> bool:
    """Are half of these cells numbers, or most of their distinct values? A sample decides."""
    counts = Counter(text[:: 1 + len(text) // 500].tolist())
    numbers = [times for cell, times in counts.items() if is_number(cell)]
    return 2 * sum(numbers) >= counts.total() or 2 * len(numbers) > len(counts)


def holds_levels(text: Array) -> bool:
    """Are these a few values that recur, such as 2, 3, 4 and many? A typo does not recur."""
    counts = Counter(text.tolist())
    if len(counts) > min(MOST_LEVELS, len(text) / 2):
        return False
    return min((times for cell, times in counts.items() if not is_number(cell)), default=0) > 1


def holds_codes(text: Array) -> bool:
    """Are these names, such as Q 700 and 713, of which some happen to be all digits?"""
    others = set(text[~np.strings.isdigit(text)].tolist())
    codes = [cell for cell in others if CODE.fullmatch(cell) and not is_number(cell)]
    enough = len(codes) >= max(2, len(text) / 20, len(others) / 2)
    return enough and mostly_differ(text.tolist())


def as_words(cells: Cells, present: Bools) -> Array:
    """The column as strings, with None for a missing one. Equal words share their memory."""
    words = {cell: word(cell) for cell in set(cells.text)}
    column = np.array([words[cell] for cell in cells.text], dtype=object)
    column[~present] = None
    return column


def readings(text: Array, present: Bools) -> Readings:
    """The ways to read a column as numbers: none, one, or two if it shows no decimal mark."""
    text = _without_unit(text if present.all() else text[present])
    found = {}
    for mark in ".,":
        values = _leading_numbers(text, mark)
        if len(values) == len(text) and np.isfinite(values).all():
            found[mark] = np.full(len(present), np.nan)
            found[mark][present] = values
    return found


def choose(
    cells: Cells, found: Readings, decimal: str | None, obvious: bool
) -> tuple[Floats, list[str]]:
    """The column's numbers, and a note if they could have been read another way.

    In some formats it is `obvious` that 3.504 has a decimal point, and that needs no note.
    """
    first, *other = found.values()
    if not other or not (differ := np.abs(first - other[0]) > 0).any():
        return first, []
    i = int(np.argmax(differ))
    if decimal is None:
        raise TableError(
            f"{cells.place(i)}, which may be {found['.'][i]:.10g} or {found[','][i]:.10g}. Name ",
            *["the decimal mark with ", Option("decimal", "."), " or ", Option("decimal", ",")],
            ".",
        )
    note = f"In {cells.name!r}, {cells.text[i]!r} was read as {found[decimal][i]:.10g}."
    return found[decimal], [] if obvious and decimal == "." and "." in cells.text[i] else [note]


def spelling_notes(name: str, words: Array) -> list[str]:
    """A warning of values that may be one word typed in two ways. Only the user can know."""
    first: dict[str, str] = {}
    for value in filter(None, dict.fromkeys(words.tolist())):
        key = " ".join(unicodedata.normalize("NFKC", value).casefold().rstrip(".").split())
        if first.setdefault(key, value) != value:
            return [f"Check {name!r}: {first[key]!r} and {value!r} count as different values."]
    return []


def stray_error(columns: list[Cells]) -> TableError:
    """The error for columns of numbers in which some cells hold something else."""
    places, strays = [], []
    for cells in columns:
        rows = _stray_rows(_without_unit(cells.text))
        also = f" (also on line {listing(cells.lines[rows[1:]], 6)})" if len(rows) > 1 else ""
        places.append(f"{cells.place(rows[0])}, which is not a number like the rest{also}. ")
        strays.append(cells.text[rows[0]])
    names = [cells.name for cells in columns]
    return TableError(
        *places[:50],
        *["Correct that; or use ", Option("missing", sorted(set(strays))), " for cells with no "],
        *["value, ", Option("nominal", names), " for categories, or ", Option("drop", names), "."],
    )


def _stray_rows(text: Array) -> Array:
    """The rows that are not numbers, under the decimal mark that leaves the fewest."""
    parsed = (np.array([number(cell, mark) for cell in text], dtype=float) for mark in ".,")
    return min((np.flatnonzero(~np.isfinite(values)) for values in parsed), key=len)


def _without_unit(text: Array) -> Array:
    """The cells, less a sign or a closing word that all of them have, as in $5 or 5 mm."""
    first = text[0] if len(text) else ""
    for unit in (*UNITS, *re.findall(r"\d(\s\D+)$", first)):
        if unit in first and _having(text, unit).all():
            text = np.strings.strip(np.strings.replace(text, unit, ""))
    return text


def _leading_numbers(text: Array, mark: str) -> Floats:
    """The numbers up to the first other cell. NumPy converts plain ones, and `number` the rest."""
    misread = "_" if mark == "." else "_."  # NumPy would accept 1_000, and a point for a comma
    if not any(_having(text, sign).any() for sign in misread):
        with suppress(ValueError), np.errstate(over="ignore"):
            return (text if mark == "." else np.strings.replace(text, ",", ".")).astype(float)
    numbers = (number(cell, mark) for cell in text)
    return np.fromiter(takewhile(lambda value: value is not None, numbers), float)


def _having(text: Array, part: str) -> Bools:
    return np.strings.find(text, part) >= 0
