"""Selection as a part of the model, so that cross-validation stays honest."""

from typing import Any, Self

import numpy as np

from .._support.pipelines import Wrapper
from .._support.types import Column, Seed, Table
from ..validation.splits import Folds
from .greedy import path
from .subsets import columns_of, read, restricted


class Selected(Wrapper):
    """A model that chooses its columns when it is fitted, and then uses only those.

    Cross-validating it repeats the selection inside every fold, so no held-out row has a say in
    the choice. After `fit`, the choice is in `columns_`, and the way there in `steps_`.

    >>> from knn_course import OneNN
    >>> X = [[0, 1], [9, 2], [5, 3], [1, 7], [8, 8], [4, 9]]
    >>> model = Selected(OneNN(), folds=6).fit(X, list("aaabbb"))
    >>> print(model.columns_, model.predict([[1, 4.5]]))
    [1] ['a']
    """

    def __init__(
        self,
        model: Any,
        direction: str = "forward",
        n_features: int | None = None,
        folds: Folds = 5,
        seed: Seed = 0,
    ) -> None:
        self.model = model
        self.direction = direction
        self.n_features = n_features
        self.folds = folds
        self.seed = seed

    def fit(self, X: Table, y: Column) -> Self:
        """Select columns by cross-validation within X, then fit a copy of the model to them."""
        table = read(self.model, X)
        steps = path(self.model, table, y, self.direction, self.n_features, self.folds, self.seed)
        columns = steps[-1].columns
        self.model_ = restricted(self.model, columns).fit(columns_of(table, columns), y)
        self.steps_ = steps
        self.columns_ = np.array(columns)
        self._note_fit(X, table)
        return self

    def prepare(self, Q: Table) -> Table:
        """The chosen columns of the queries. `predict` hands these to the model."""
        return columns_of(self._read(Q), self.columns_.tolist())

    def _as_rows(self, Q: Table) -> Table:
        return read(self.model, Q)

    def _takes_missing_cells(self) -> bool:
        return self.model.__sklearn_tags__().input_tags.allow_nan
