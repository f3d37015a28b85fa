"""Turning a column of text into numbers or words.

A column that is mostly numbers must be all numbers. Were one typo to make it nominal, 130 would
be as far from 131 as from 9000, and nothing would look wrong.
"""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from ..._support.types import Array, Bools, Floats
from .cells import UNITS, is_number, number, word
from .errors import Option, TableError, listing
from .raw_table import Cells

Readings = dict[str, Floats]  # a column's numbers, under each decimal mark that fits all of it


def filled(cells: Cells, missing: Sequence[str]) -> Bools:
    """Which cells are not missing."""
    absent = frozenset(missing)
    present = np.strings.str_len(cells.text) > max(map(len, absent))  # too long to be one of them
    present[~present] = [cell not in absent for cell in cells.text[~present].tolist()]
    return present


def holds_numbers(text: Array) -> bool:
    """Are half of these cells numbers, or most of their distinct values? A sample decides."""
    counts = Counter(text[:: 1 + len(text) // 500].tolist())
    numbers = [times for cell, times in counts.items() if is_number(cell)]
    return 2 * sum(numbers) >= counts.total() or 2 * len(numbers) > len(counts)


def as_words(cells: Cells, present: Bools) -> Array:
    """The column as strings, with None for a missing one. Equal words share their memory."""
    words = {cell: word(cell) for cell in set(cells.text)}
    column = np.array([words[cell] for cell in cells.text], dtype=object)
    column[~present] = None
    return column


def readings(cells: Cells, present: Bools) -> Readings:
    """The ways to read a column of numbers: one, or two if nothing in it shows the decimal mark."""
    text = cells.text if present.all() else cells.text[present]
    for unit in UNITS:
        if len(text) and unit in text[0] and _having(text, unit).all():
            text = np.strings.strip(np.strings.replace(text, unit, ""))
    likely = [mark for mark in ".," if all(number(cell, mark) is not None for cell in text[:100])]
    found = {}
    for mark in likely:
        if np.isfinite(values := _parsed(text, mark)).all():
            found[mark] = np.full(len(present), np.nan)
            found[mark][present] = values
    if not found:
        faults = min((~np.isfinite(_parsed(text, mark)) for mark in ".,"), key=np.count_nonzero)
        raise _stray(cells, np.flatnonzero(present)[faults])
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


def _parsed(text: Array, mark: str) -> Floats:
    """Each cell's number, or NaN. NumPy converts plain numbers, and `number` all the others."""
    misread = "_" if mark == "." else "_."  # NumPy would accept 1_000, and a point for a comma
    if not any(_having(text, sign).any() for sign in misread):
        with suppress(ValueError), np.errstate(over="ignore"):
            return (text if mark == "." else np.strings.replace(text, ",", ".")).astype(float)
    return np.array([number(cell, mark) for cell in text], dtype=float)


def _having(text: Array, part: str) -> Bools:
    return np.strings.find(text, part) >= 0


def _stray(cells: Cells, rows: Array) -> TableError:
    """The error for a column of numbers in which these rows hold something else."""
    others = f" (also on line {listing(cells.lines[rows[1:]], 6)})" if len(rows) > 1 else ""
    return TableError(
        f"{cells.place(rows[0])}, which is not a number like the rest of that column{others}. ",
        *["Correct it; or use ", Option("missing", [cells.text[rows[0]]]), " if it means no "],
        *["value, ", Option("nominal", [cells.name]), " if the column holds categories, or "],
        *[Option("drop", [cells.name]), "."],
    )
