"""A table of examples, with the names and the story that belong to it."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from .._support import checks
from .._support.display import Tabular, TextTable
from .._support.types import Array, Ints
from .reading.errors import listing

PREVIEW_ROWS, PREVIEW_COLUMNS = 15, 8


@dataclass(frozen=True, repr=False, eq=False)
class Dataset(Tabular):
    """Examples X, one per row, and their targets y.

    X holds floats if every feature is numeric, and otherwise objects: floats and strings. A
    missing number is NaN and a missing word is None. Sequences are a flat array of strings.
    Where there is no target, `y` and `target_name` are None.

    `aside` holds, by name, the columns that are not features, such as ids. No model sees them,
    but they can say which rows belong together.
    """

    X: Array
    y: Array | None
    feature_names: list[str]
    target_name: str | None
    description: str
    aside: dict[str, Array] = field(default_factory=dict)

    def column(self, name: str) -> Array:
        """The values of a feature, or of a column that was set aside."""
        columns = self.columns()
        if name not in columns:
            raise ValueError(
                f"There is no column {name!r}. There are: {listing(list(columns), 30)}."
            )
        return columns[name]

    def columns(self) -> dict[str, Array]:
        """All of those, by name."""
        features = dict(zip(self.feature_names, self.X.reshape(len(self.X), -1).T))
        return features | self.aside

    def take(self, rows: Ints) -> Self:
        """The examples with these row numbers, in this order."""
        y = None if self.y is None else checks.targets(self.y)[rows]
        aside = {name: values[rows] for name, values in self.aside.items()}
        return replace(self, X=self.X[rows], y=y, aside=aside)

    def select(self, *features: str) -> Self:
        """The same examples with only the named features. The others are set aside."""
        positions = {name: j for j, name in enumerate(self.feature_names)}
        columns = [checks.choice(name, positions, "A feature") for name in features]
        X = self.X if self.X.ndim == 1 else self.X[:, columns]
        if X.dtype == object and all(isinstance(cell, float) for cell in X.flat):
            X = X.astype(float)
        others = {name: self.X[:, j] for name, j in positions.items() if j not in columns}
        return replace(self, X=X, feature_names=list(features), aside=self.aside | others)

    def table(self) -> TextTable:
        """All of a small data set, or a few rows from all over a large one."""
        m, n = len(self.X), len(self.feature_names)
        shown = np.arange(m) if m <= PREVIEW_ROWS else np.linspace(0, m - 1, 6).astype(int)
        header = ["row", *self.feature_names[:PREVIEW_COLUMNS]]
        columns = [shown, *self.X.reshape(m, n)[shown, :PREVIEW_COLUMNS].T]
        if n > PREVIEW_COLUMNS:
            header, columns = [*header, "..."], [*columns, np.full(len(shown), "...")]
        if self.y is not None and self.target_name is not None:
            header, columns = [*header, self.target_name], [*columns, self.y[shown]]
        target = "no target" if self.y is None else f"the target is {self.target_name}"
        size = f"{m} examples, {n} feature{'s' * (n != 1)}; {target}."
        return TextTable(header, zip(*columns), above=self.description, below=size)
