"""Distances between rows that hold words, or words and numbers (lecture: "Distances").

The distance is a sum with one term for each attribute:

    nominal    0 if the two values are equal, else 1
    numeric    |a - b| / range, the range being that of the training rows
    missing    1 against any value, and 0 against another missing cell

So every attribute counts about equally, whatever its unit. Treating "missing" as a value of
its own keeps a row at distance 0 from its copy, and keeps a nearly empty row from being close
to everything, as it would be if missing cells were skipped.
"""

import copy
import datetime
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from .._blocks import CACHE
from .._support import checks
from .._support.types import Array, Floats, Table
from .attributes import NominalColumn, NumericColumn, is_number, numbers_restored
from .base import Metric, attribute_weights, require_weight_each

DATES = (datetime.date, datetime.time, datetime.timedelta, np.datetime64)


class Mixed(Metric):
    """The distance above. A column of numbers is numeric unless `nominal` gives its position.

    A numeric column with a single value in training has no range, so its term is 0 or 1.

    >>> weather = [["sunny", 85], ["rainy", 65], ["sunny", 70]]
    >>> Mixed().fit(weather)(["sunny", 85], ["rainy", 80])  # 1 + 5/20
    1.25
    """

    def __init__(self, weights: Sequence[float] | None = None, nominal: Sequence[int] = ()) -> None:
        self.weights = attribute_weights(weights)
        self.nominal = tuple(checks.whole_number(j, "A nominal position", 0) for j in nominal)
        self.columns: list[NumericColumn | NominalColumn] = []

    def __repr__(self) -> str:
        settings = {"weights": self.weights, "nominal": self.nominal}
        shown = ", ".join(f"{name}={value}" for name, value in settings.items() if value)
        return f"{type(self).__name__}({shown})"

    def read(self, X: Table, name: str = "X") -> Array:
        if hasattr(X, "select_dtypes"):  # pandas' categories are names, even if they are numbers
            categories = X.select_dtypes("category").items()
            coded = [
                name for name, cells in categories if any(map(is_number, cells.cat.categories))
            ]
            X = X.astype(dict.fromkeys(coded, "string")) if coded else X
        if isinstance(X, np.ndarray) and X.dtype.kind == "U":  # np.array turned 85 into "85"
            return numbers_restored(checks.table(X, name))
        numeric = isinstance(X, np.ndarray) and X.dtype.kind in "iuf"
        return checks.table(X, name, dtype=None if numeric else object)

    def fit(self, X: Table) -> Self:
        X = self.read(X)
        require_weight_each(self.weights, X)
        if max(self.nominal, default=0) >= X.shape[1]:
            raise ValueError(f"nominal={self.nominal}, but the last column is {X.shape[1] - 1}.")
        fitted = copy.copy(self)
        fitted.columns = [self._learn(cells, j) for j, cells in enumerate(X.T)]
        return fitted

    def _learn(self, cells: Array, j: int) -> NumericColumn | NominalColumn:
        values = dict.fromkeys(cells.tolist())
        if j not in self.nominal and any(isinstance(value, DATES) for value in values):
            raise ValueError(
                f"Column {j} holds dates or times. Convert them to numbers, such as days, or "
                f"compare them as names with Mixed(nominal=[{j}])."
            )
        numeric = j not in self.nominal and any(map(is_number, values))
        return NumericColumn(cells, j) if numeric else NominalColumn(cells)

    def encode(self, X: Array) -> Array:
        return np.column_stack([column.encode(cells) for column, cells in zip(self.columns, X.T)])

    def pairs_at_once(self, B: Array) -> int:
        return 4 * CACHE

    def between(self, A: Array, B: Array) -> Floats:
        shape = np.broadcast_shapes(A.shape, B.shape)[:-1]
        # Mismatches are counted apart, in the shortest integers: NumPy adds many of those at once.
        total, mismatches = np.zeros(shape), np.zeros(shape, np.min_scalar_type(len(self.columns)))
        for j, column in enumerate(self.columns):
            term = column.difference(A[..., j].copy(), B[..., j].copy())
            if self.weights is not None:
                total += self.weights[j] * term
            elif term.dtype == bool:
                mismatches += term.view(np.uint8)
            else:
                total += term
        total += mismatches
        return total

    def __call__(self, a: Any, b: Any) -> float:
        if not self.columns:
            raise ValueError("Mixed needs each column's range first: call Mixed().fit(X)(a, b).")
        pair = self.read([a, b])
        checks.same_width(pair, (2, len(self.columns)), "the metric")
        both = copy.copy(self)  # two words that training never saw must still be told apart
        both.columns = [
            NominalColumn(cells) if isinstance(column, NominalColumn) else column
            for column, cells in zip(self.columns, pair.T)
        ]
        return float(both.between(*both.encode(pair)[:, None])[0])


class Hamming(Mixed):
    """The number of attributes, or of letters, in which two examples differ.

    >>> Hamming()(["sunny", "hot", "calm"], ["rainy", "hot", "windy"]), Hamming()("acgt", "aggt")
    (2.0, 1.0)
    """

    learns = False  # it gives the values codes, but no distance depends on them

    def __init__(self, weights: Sequence[float] | None = None) -> None:
        super().__init__(weights)

    def read(self, X: Table, name: str = "X") -> Array:
        strings = isinstance(X, list | tuple) or getattr(X, "ndim", None) == 1
        if strings and all(isinstance(x, str) for x in X):
            X = [list(string) for string in X]
        return super().read(X, name)

    def _learn(self, cells: Array, j: int) -> NominalColumn:
        return NominalColumn(cells)

    def __call__(self, a: Any, b: Any) -> float:
        return Metric.__call__(self, a, b)
