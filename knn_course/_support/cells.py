"""Reading examples that are not plain numbers: words, missing cells, strings, or anything."""

import re
from collections.abc import Collection
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from . import checks, frames
from .types import Array, Floats, Table

MISSING = ("", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null")
ABSENT, UNSEEN = -1, -2  # the codes of a missing cell, and of a value that training never saw
TRUTHS = {"True": True, "False": False}
NUMBER = re.compile(r"[+-]?([0-9]{1,15}(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]{1,2})?")


def is_absent(cell: Any) -> bool:
    """Is the cell missing, or one of the usual ways to write that?"""
    return checks.is_missing(cell) or cell in MISSING


def is_number(cell: Any) -> bool:
    """Is the cell a quantity? True and False are not."""
    return isinstance(cell, Real | Decimal) and not isinstance(cell, bool) and not is_absent(cell)


class Category(str):
    """A number that is a name. As text, it keeps its column from being taken for a numeric one."""


class Codes:
    """A whole number for each value of a nominal attribute.

    Two words are the same only if they are spelled the same. But NumPy and pandas turn 8 into
    "8", so a number also matches a word that spells it.

    >>> codes = Codes(np.array(["01", "1", 8], dtype=object))
    >>> codes(np.array(["01", "1", 1, "8", "eight", None], dtype=object)).tolist()
    [1, 0, 0, 2, -2, -1]
    """

    def __init__(self, cells: Array) -> None:
        values = [_value(cell) for cell in dict.fromkeys(cells.tolist()) if not is_absent(cell)]
        words = sorted((value for value in values if isinstance(value, str)), key=len)
        self.codes = {word: code for code, word in enumerate(words)}
        self.spelled = {_meaning(word): self.codes[word] for word in reversed(words)}
        for value in values:
            self.codes.setdefault(value, self.spelled.get(value, len(self.codes)))

    def __call__(self, cells: Array) -> Array:
        """The code of each cell."""
        if cells.dtype != object:  # these can be sorted, so look up each value only once
            values, places = np.unique(cells, return_inverse=True)
            return self(values.astype(object))[places]
        codes = {cell: self._code(_value(cell)) for cell in set(cells)}
        shortest = np.min_scalar_type(UNSEEN - len(self.codes))
        return np.fromiter(map(codes.__getitem__, cells), shortest, len(cells))

    def _code(self, cell: Any) -> int:
        if is_absent(cell):
            return ABSENT
        if cell in self.codes:
            return self.codes[cell]
        if isinstance(cell, str):
            return self.codes.get(_meaning(cell), UNSEEN)
        return self.spelled.get(cell, UNSEEN)


def _value(cell: Any) -> Any:
    return _meaning(cell) if isinstance(cell, Category) else cell


def _meaning(word: str) -> Any:
    """The number or truth value that a word spells, or else the word."""
    return float(word) if NUMBER.fullmatch(word) else TRUTHS.get(word, word)


def as_numbers(cells: Array, position: int) -> Floats:
    """A numeric column as floats, with NaN for the missing cells."""
    if cells.dtype.kind in "iuf" or set(map(type, cells)) <= {int, float}:
        absent = cells != cells  # among plain numbers only NaN is missing, and only it differs
    else:
        cells = cells.astype(object)
        absent = np.array([is_absent(cell) for cell in cells])
    hint = f"If its values are names, use Mixed(nominal=[{position}])."
    values = checks.floats(np.where(absent, 0, cells), f"Column {position}", hint)
    return np.where(absent, np.nan, values)


def is_numeric(cells: Array, position: int) -> bool:
    """Does a column hold quantities? Dates are neither those nor names, and are refused."""
    if checks.holds_dates(cells):
        raise ValueError(
            f"Column {position} holds dates or times. Convert them to numbers, such as days, or "
            f"compare them as names with Mixed(nominal=[{position}])."
        )
    return any(map(is_number, cells.tolist()))


def mixed_table(X: Table, name: str, names: Collection[int] | None) -> Array:
    """A table of words and numbers.

    In an array of text, NumPy has turned 85 into "85". A column that spells only numbers is
    turned back, unless its position is among the `names`; None stands for all positions.
    """
    kind = X.dtype.kind if isinstance(X, np.ndarray) else "O"
    table = checks.table(X, name, dtype=None if kind in "iufmM" else object)
    if hasattr(X, "select_dtypes"):  # pandas' categories are names, even if they are numbers
        table = table.copy()
        for j in np.flatnonzero([dtype == "category" for dtype in X.dtypes]).tolist():
            table[:, j] = [Category(cell) if is_number(cell) else cell for cell in table[:, j]]
    if kind == "U" and names is not None:
        for j, column in enumerate(table.T):
            words = {word for word in column if not is_absent(word)}
            if j not in names and all(map(NUMBER.fullmatch, words)):
                column[:] = as_numbers(column, j)
    return table


def spelled_out(X: Table) -> Table:
    """A list of strings as a table of their letters. Any other table stays as it is."""
    flat = isinstance(X, list | tuple) or getattr(X, "ndim", None) == 1
    if flat and all(isinstance(x, str) for x in X):
        return [list(string) for string in X]
    return X


def strings(X: Table, name: str = "X") -> Array:
    """X as a flat array of Python strings. A table of one column is taken for that column."""
    array = np.asarray(checks.unmasked(X), dtype=object)
    if array.ndim == 0:
        given = 'one string; write ["like this"]' if isinstance(X, str) else f"a {type(X).__name__}"
        raise ValueError(f"{name} must be a list of strings, but it is {given}.")
    if len(array) == 0:
        raise ValueError(f"{name} has no strings; at least one example is needed.")
    if array.shape[1:] not in [(), (1,)]:
        raise ValueError(
            f"{name} must hold one string per example, but its shape is {array.shape}. "
            "Pick the column that holds the text."
        )
    for i, cell in enumerate(array.ravel().tolist()):
        if not isinstance(cell, str):
            raise ValueError(f"{name}[{i}] is {cell!r}, but every example must be a string.")
    return array.ravel()


def as_given(X: Table, name: str = "X") -> Array:
    """Examples of any kind, for a user's own distance. Rows of one length become arrays.

    Every value keeps its kind, and all its digits. Short integers and floats are widened to
    64 bits, so that the pixels 10 - 20 make -10, and not 246.
    """
    if isinstance(X, str) or not hasattr(X, "__len__") or len(X) == 0:
        raise ValueError(f"{name} must be a list with at least one example; got {X!r}.")
    X = checks.unmasked(X)
    if isinstance(X, list | tuple):
        are_rows = all(isinstance(x, list | tuple | np.ndarray) for x in X)
        if not are_rows or len({len(x) for x in X}) > 1:
            return np.fromiter(map(_widened, X), dtype=object, count=len(X))
        X = np.array(X) if all(isinstance(x, np.ndarray) for x in X) else X
    if isinstance(X, np.ndarray) and X.dtype != object:
        return _widened(np.asarray(X))
    cells = frames.as_objects(X)
    if cells.ndim == 1 or not all(isinstance(cell, Real | np.bool_) for cell in cells.flat):
        return cells
    numbers = _widened(np.array(cells.tolist()))
    # Python's own integers stay as they are where an array would round them, or their squares.
    too_long = 2**53 if numbers.dtype == float else 2**28
    if any(isinstance(cell, int) and abs(cell) >= too_long for cell in cells.flat):
        return cells
    return numbers


def _widened(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.number) and value.itemsize < 8:
        wide = {"i": np.int64, "u": np.int64, "f": np.float64}
        return value.astype(wide.get(value.dtype.kind, value.dtype))
    return value
