"""Lazy learning: to learn is only to remember (lecture: "The 1-nearest Neighbour algorithm").

`LazyLearner` does the remembering and the looking up for `one_nn` and `knn`.
"""

from typing import Any, Self

from ._support import checks
from ._support.estimator import Predictor
from ._support.memory import Memory
from ._support.types import Array, Column, Floats, Ints, Table
from .distances import MetricLike, resolve
from .neighbors import Index, SearchLike, build_index


class LazyLearner(Predictor):
    """A model that stores its training examples and does all its work when asked to predict."""

    metric: MetricLike
    search: SearchLike
    k: int | None

    def fit(self, X: Table, y: Column) -> Self:
        """Remember these examples, and forget any earlier ones."""
        return self._remember(X, y, more_to_come=False)

    def partial_fit(self, X: Table, y: Column, classes: Any = None) -> Self:
        """Remember these examples as well. The result is that of one `fit` on all of them.

        New classes may arrive at any time, so scikit-learn's `classes` is not needed.
        """
        if not self.__sklearn_is_fitted__():
            return self._remember(X, y, more_to_come=True)
        rows = self._read(X)
        self.memory_.add(rows, self._targets(y, len(rows)))
        return self

    def kneighbors(self, Q: Table | None = None, k: int | None = None) -> tuple[Floats, Ints]:
        """The distances and row numbers of each query's k nearest examples, nearest first.

        By default k is the model's. Without Q, each example is a query among the others.
        """
        self._require_fit()
        queries = None if Q is None else self._read(Q)
        return self.index_.query(queries, self.k if k is None else k)

    @property
    def X_(self) -> Array:
        """The remembered rows."""
        return self.memory_.examples[0]

    @property
    def y_(self) -> Array:
        """The remembered targets."""
        return self.memory_.examples[1]

    @property
    def index_(self) -> Index:
        """The remembered rows, ready to be searched."""
        return self.memory_.index

    @property
    def classes_(self) -> Array:
        """The distinct labels, in sorted order."""
        if self._estimator_type != "classifier":
            raise AttributeError("A regressor has no classes.")
        return self.memory_.coded[0]

    @property
    def codes_(self) -> Ints:
        """Each example's class as a number 0, 1, 2, ...: its place in `classes_`."""
        return self.memory_.coded[1]

    def _remember(self, X: Table, y: Column, more_to_come: bool) -> Self:
        metric = resolve(self.metric)
        rows = metric.read(X)
        targets = self._targets(y, len(rows))
        self._check_settings()
        if self.k is not None:
            checks.whole_number(self.k, "k")
        if not more_to_come:
            checks.neighbor_count(self.k, len(rows))
        self.memory_ = Memory(rows, targets, metric, self.search, build_index)
        self._note_fit(X, rows, y)
        return self

    def _as_rows(self, Q: Table) -> Array:
        return self.memory_.gate.metric.read(Q, "Q")

    def _targets(self, y: Column, m: int) -> Array:
        return checks.labels(y, m) if self.predicts_classes(y) else checks.quantities(y, m)

    def _check_settings(self) -> None:
        """Refuse bad settings at `fit`, and not at the first prediction."""
