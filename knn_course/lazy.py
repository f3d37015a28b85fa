"""Lazy learning: to learn is only to remember (lecture: "The 1-nearest Neighbour algorithm").

`LazyLearner` does the remembering and the looking up for `one_nn` and `knn`.
"""

from functools import cached_property
from typing import Any, Self

import numpy as np

from . import distances
from ._support import checks
from ._support.estimator import Predictor
from ._support.types import Array, Column, Floats, Ints, Table
from .metrics.space import Space
from .search import SearchLike, build_index
from .shortlists.index import Index


class Memory:
    """Batches of examples. They are joined and indexed only when next needed, so that adding
    one example does not cost as much as storing them all."""

    def __init__(self, X: Array, y: Array, metric: distances.Metric, search: SearchLike) -> None:
        self.metric, self.search = metric, search
        self.batches = [(X.copy(), y.copy())]
        self.gate = self.index.space  # checks what arrives later

    def add(self, X: Array, y: Array) -> None:
        """Remember more examples, or none of them if any is unfit."""
        self.gate.metric.encode(X)
        checks.comparable(self.batches[0][1], y)
        self.batches.append((X.copy(), y.copy()))
        for derived in ("examples", "index", "coded"):
            vars(self).pop(derived, None)

    @cached_property
    def examples(self) -> tuple[Array, Array]:
        """All the rows, and all the targets."""
        if len(self.batches) > 1:
            rows, targets = zip(*self.batches)
            self.batches = [(np.concatenate(rows), np.concatenate(targets))]
        return self.batches[0]

    @cached_property
    def index(self) -> Index:
        """The rows, ready to be searched."""
        return build_index(Space(self.examples[0], self.metric), self.search)

    @cached_property
    def coded(self) -> tuple[Array, Ints]:
        """The classes in sorted order, and each example's place among them."""
        return np.unique(self.examples[1], return_inverse=True)


class LazyLearner(Predictor):
    """A model that stores its training examples and does all its work when asked to predict."""

    metric: distances.MetricLike
    search: SearchLike
    k: int | None

    def fit(self, X: Table, y: Column) -> Self:
        """Remember these examples, and forget any earlier ones."""
        return self._start(X, y, complete=True)

    def partial_fit(self, X: Table, y: Column, classes: Any = None) -> Self:
        """Remember these examples as well. The result is that of one `fit` on all of them.

        New classes may arrive at any time, so scikit-learn's `classes` is not needed.
        """
        if not self.__sklearn_is_fitted__():
            return self._start(X, y, complete=False)
        rows = self._match_columns(X, self.memory_.metric.read(X))
        self.memory_.add(rows, self._targets(y, len(rows)))
        return self

    def kneighbors(self, Q: Table | None = None, k: int | None = None) -> tuple[Floats, Ints]:
        """The distances and row numbers of each query's k nearest examples, nearest first.

        By default k is the model's. Without Q, each example is a query among the others.
        """
        self._require_fit()
        rows = None if Q is None else self._read(Q)
        return self.memory_.index.query(rows, self.k if k is None else k)

    @property
    def X_(self) -> Array:
        """The remembered rows."""
        return self.memory_.examples[0]

    @property
    def y_(self) -> Array:
        """The remembered targets."""
        return self.memory_.examples[1]

    @property
    def classes_(self) -> Array:
        """The distinct labels, in sorted order."""
        if self._estimator_type != "classifier":
            raise AttributeError("A regressor has no classes.")
        return self.memory_.coded[0]

    def _start(self, X: Table, y: Column, complete: bool) -> Self:
        metric = distances.resolve(self.metric)
        rows = metric.read(X)
        targets = self._targets(y, len(rows))
        self._note_flat(y)
        self._check_settings()
        if self.k is not None:
            checks.neighbor_count(self.k, len(rows) if complete else np.iinfo(np.intp).max)
        self.memory_ = Memory(rows, targets, metric, self.search)
        self._note_columns(X, rows)
        return self

    def _read(self, Q: Table) -> Array:
        self._require_fit()
        return self._match_columns(Q, self.memory_.metric.read(Q, "Q"))

    def _targets(self, y: Column, m: int) -> Array:
        return checks.labels(y, m) if self.predicts_classes(y) else checks.quantities(y, m)

    def _check_settings(self) -> None:
        """Refuse bad settings at `fit`, and not at the first prediction."""
