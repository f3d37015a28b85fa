"""The two kinds of attribute in a mixed row, nominal and numeric, and how cells are read."""

import re
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from .._support import checks
from .._support.types import Array, Floats

MISSING = (None, "", "?", "NA", "nan")
SPELLED = {"True": True, "False": False}
NUMBER = re.compile(r"[+-]?([0-9]{1,15}(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]{1,2})?")


class NominalColumn:
    """An attribute whose values are either the same or different."""

    def __init__(self, cells: Array) -> None:
        values = (meaning(cell) for cell in dict.fromkeys(cells.tolist()) if not is_absent(cell))
        self.codes = {value: code for code, value in enumerate(dict.fromkeys(values))}

    def encode(self, cells: Array) -> Array:
        """A code for each cell: -1 if missing, and -2 for a value that training never saw."""
        if cells.dtype != object:  # numbers can be sorted, so look up each value only once
            values = np.unique(cells)
            return self.encode(values.astype(object))[np.searchsorted(values, cells)]
        cells_list = cells.tolist()
        codes = {c: -1 if is_absent(c) else self.codes.get(meaning(c), -2) for c in set(cells_list)}
        dtype = np.min_scalar_type(-len(self.codes) - 2)
        return np.fromiter(map(codes.__getitem__, cells_list), dtype, len(cells))

    def difference(self, a: Floats, b: Floats) -> Array:
        return a != b


class NumericColumn:
    """An attribute whose differences are measured as a share of its range."""

    def __init__(self, cells: Array, position: int) -> None:
        self.position = position
        values = self.encode(cells)
        self.range = float(np.nanmax(values) - np.nanmin(values))

    def encode(self, cells: Array) -> Floats:
        """The cells as floats, with NaN for the missing ones."""
        if cells.dtype != object or set(map(type, cells)) <= {int, float}:
            absent = cells != cells  # among plain numbers only NaN is missing, and only it differs
        else:
            absent = np.array([is_absent(cell) for cell in cells.tolist()])
        hint = f"If its values are names, use Mixed(nominal=[{self.position}])."
        values = checks.floats(np.where(absent, 0, cells), f"Column {self.position}", hint)
        return np.where(absent, np.nan, values)

    def difference(self, a: Floats, b: Floats) -> Floats:
        share = np.abs(a - b) / self.range if self.range else 1.0 * (a != b)
        lacks_a, lacks_b = np.isnan(a), np.isnan(b)
        if lacks_a.any() or lacks_b.any():
            np.copyto(share, lacks_a != lacks_b, where=lacks_a | lacks_b)
        return share


def is_absent(cell: Any) -> bool:
    """Is the cell missing, or one of the usual ways to write that?"""
    return checks.is_missing(cell) or cell in MISSING


def is_number(cell: Any) -> bool:
    """Is the cell a quantity? True and False are not."""
    return isinstance(cell, Real | Decimal) and not isinstance(cell, bool) and not is_absent(cell)


def meaning(cell: Any) -> Any:
    """The value that a cell spells. NumPy and pandas turn 8 into "8", and the two must match.

    >>> meaning("8") == meaning(8.0), meaning("eight")
    (True, 'eight')
    """
    if not isinstance(cell, str):
        return cell
    return float(cell) if NUMBER.fullmatch(cell) else SPELLED.get(cell, cell)


def numbers_restored(text: Array) -> Array:
    """A table of strings, with every column that spells only numbers turned back into them."""
    cells = text.astype(object)
    for j, column in enumerate(text.T):
        if all(is_absent(word) or NUMBER.fullmatch(word) for word in set(column.tolist())):
            cells[:, j] = np.where(np.isin(column, MISSING[1:]), "nan", column).astype(float)
    return cells
