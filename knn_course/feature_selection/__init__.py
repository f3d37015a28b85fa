"""Choosing the attributes that a distance should use (lecture: "Removing irrelevant attributes").

    forward           start with no column; again and again, add the one that helps most
    backward          start with all columns; again and again, drop the one that is missed least
    relief_weights    keep every column, but weigh it (see `relief`)

The first two judge a set of columns by the cross-validation error of any model, always on the
same folds. They are greedy: of the 2^n sets they try about n²/2 at most, and can miss the best.

The winner's error is the least of many noisy estimates, so it is too low. For an honest figure,
test on rows that the selection never saw, or cross-validate a `Selected` model.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from .._support import checks
from .._support.estimator import Predictor, predicts_classes
from .._support.types import Array, Column, Floats, Ints, Seed, Table
from ..neighbors import TIE
from ..validation import Folds
from .relief import ReliefScaler, relief_weights
from .shared_sums import toggled
from .subsets import Judge, columns_of, read, restricted

__all__ = ["ReliefScaler", "Selected", "Step", "backward", "forward", "path", "relief_weights"]


@dataclass(frozen=True)
class Step:
    """The columns in use, their cross-validation error, and the one just added or dropped."""

    columns: list[int]
    error: float
    changed: int | None = None


def forward(
    model: Any, X: Table, y: Column, n_features: int | None = None, folds: Folds = 5, seed: Seed = 0
) -> Ints:
    """The positions of `n_features` columns, in the order in which they were added.

    Without `n_features`, it stops as soon as no addition lowers the error.

    >>> from knn_course import OneNN
    >>> X = [[0, 1], [9, 2], [5, 3], [1, 7], [8, 8], [4, 9]]  # only column 1 tells a from b
    >>> forward(OneNN(), X, list("aaabbb"), folds=6)
    array([1])
    """
    return np.array(path(model, X, y, "forward", n_features, folds, seed)[-1].columns)


def backward(
    model: Any, X: Table, y: Column, n_features: int | None = None, folds: Folds = 5, seed: Seed = 0
) -> Ints:
    """The positions of the `n_features` columns that remain, in their original order.

    Without `n_features`, it stops as soon as every removal raises the error.

    >>> from knn_course import OneNN
    >>> X = [[0, 1], [9, 2], [5, 3], [1, 7], [8, 8], [4, 9]]
    >>> backward(OneNN(), X, list("aaabbb"), folds=6)
    array([1])
    """
    return np.array(path(model, X, y, "backward", n_features, folds, seed)[-1].columns)


def path(
    model: Any,
    X: Table,
    y: Column,
    direction: str = "forward",
    n_features: int | None = None,
    folds: Folds = 5,
    seed: Seed = 0,
) -> list[Step]:
    """Every step of a "forward" or "backward" selection. The last one is its result."""
    walk = checks.choice(direction, {"forward": adding, "backward": dropping}, "direction")
    judge = Judge(model, X, y, folds, seed)
    if n_features is not None and checks.whole_number(n_features, "n_features") > judge.n:
        raise ValueError(f"n_features={n_features}, but X has only {judge.n} feature(s).")
    steps: list[Step] = []
    for step in walk(judge):
        if n_features is None and steps and not _improves(step, steps[-1]):
            break
        steps.append(step)
        if len(step.columns) == n_features:
            break
    return steps


def adding(judge: Judge) -> Iterator[Step]:
    """Forward selection, from one column up to all."""
    columns: list[int] = []
    while unused := [j for j in range(judge.n) if j not in columns]:
        step = best_step(judge, columns, unused)
        yield step
        columns = step.columns


def dropping(judge: Judge) -> Iterator[Step]:
    """Backward elimination, from all columns down to one."""
    columns = list(range(judge.n))
    yield Step(columns, judge.error(columns))
    while len(columns) > 1:
        step = best_step(judge, columns, columns)
        yield step
        columns = step.columns


def best_step(judge: Judge, columns: list[int], candidates: list[int]) -> Step:
    """Try adding, or dropping, each candidate. Of equally good ones, the first wins."""
    errors = judge.errors(columns, candidates)
    best = int(np.argmax(errors <= errors.min() * (1 + TIE)))
    return Step(toggled(columns, candidates[best]), float(errors[best]), candidates[best])


def _improves(new: Step, old: Step) -> bool:
    """Is the error lower, or the same with fewer columns?"""
    if len(new.columns) < len(old.columns):
        return new.error <= old.error * (1 + TIE)
    return new.error * (1 + TIE) < old.error


class Selected(Predictor):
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
        self.steps_, self.columns_ = steps, np.array(columns)
        self._note_columns(X, table)
        return self

    def predict(self, Q: Table) -> Array:
        """The model's predictions. Q has all the columns that X had."""
        chosen = self._chosen(Q)
        return self.model_.predict(chosen)

    def __getattr__(self, name: str) -> Any:
        """The model's `classes_` and `predict_proba`, if it has them."""
        if name == "classes_":
            return self.model_.classes_
        if name != "predict_proba" or not hasattr(self.model, name):
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

        def predict_proba(Q: Table) -> Floats:
            chosen = self._chosen(Q)
            return self.model_.predict_proba(chosen)

        return predict_proba

    def _chosen(self, Q: Table) -> Table:
        self._require_fit()
        return columns_of(self._match_columns(Q, read(self.model, Q)), self.columns_.tolist())

    @property
    def _estimator_type(self) -> str:  # type: ignore[override]
        model = vars(self).get("model_", self.model)
        return "classifier" if predicts_classes(model) else "regressor"

    def predicts_classes(self, y: Array) -> bool:
        return predicts_classes(self.model, y)
