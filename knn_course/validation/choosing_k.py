"""The training and the validation error at every k (chapter: section 3.2)."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .._support import checks
from .._support.display import Tabular, TextTable
from .._support.estimator import clone
from .._support.space import scoring
from .._support.types import Array, Column, Floats, Ints, Seed, Table
from ..knn import KNN, KNNClassifier, KNNRegressor
from ..neighbors import TIE
from ..scaling import Scaled
from .errors import examples, is_one_search, loss
from .splits import Folds, splits_for


def error_by_k(
    model: Any, X: Table, y: Column, ks: Iterable[int], folds: Folds = 10, seed: Seed = 0
) -> "ErrorCurve":
    """The errors of a k-NN model, perhaps `Scaled`, at every k, from one search per fold.

    The validation error pools all held-out rows. The training error is that of one model, fitted
    to and tested on all the rows that any split trains on.

    >>> from knn_course import KNNClassifier, datasets
    >>> iris = datasets.load("iris")
    >>> error_by_k(KNNClassifier(), iris.X, iris.y, ks=[1, 15], folds=150)
     k  training error rate  validation error rate
     1                    0                   0.04
    15              0.01333                0.02667
    The best k is 15.
    """
    if not isinstance(_inside(clone(model)), KNN):
        raise TypeError(
            f"error_by_k needs a KNNClassifier or KNNRegressor, or one in Scaled: {model}"
        )
    ks = [checks.whole_number(k, "k") for k in ks] if isinstance(ks, Iterable) else []
    if not ks:
        raise ValueError("ks must list at least one k, such as range(1, 26).")
    X, y, classes = examples(model, X, y)

    if is_one_search(model, folds, len(y)):
        trained = np.ones(len(y), dtype=bool)
        by_fold = loss(y, _predictions(model, X, y, None, ks), classes).T  # each row is a fold
        validation = by_fold.mean(axis=0)
    else:
        trained = np.zeros(len(y), dtype=bool)
        totals, sizes = [], []
        for train, test in splits_for(folds, y, classes, seed):
            predicted = _predictions(model, X[train], y[train], X[test], ks)
            totals.append(loss(y[test], predicted, classes).sum(axis=1))
            sizes.append(len(test))
            trained[train] = True
        by_fold = np.array(totals) / np.array(sizes)[:, None]
        validation = np.sum(totals, axis=0) / sum(sizes)

    X, y = X[np.flatnonzero(trained)], y[trained]
    training = loss(y, _predictions(model, X, y, X, ks), classes).mean(axis=1)
    measure = "error rate" if classes else "mean squared error"
    return ErrorCurve(np.array(ks), training, validation, measure, by_fold)


def _predictions(model: Any, X: Table, y: Array, Q: Table | None, ks: list[int]) -> Array:
    """A row of predictions for each k, by copies of the model that are fitted to X and y."""
    known = (KNNClassifier, KNNRegressor, Scaled)
    with scoring():
        if type(model) in known and type(_inside(model)) in known:
            return with_k(model, 1).fit(X, y).predict_each_k(Q, ks)
        return np.array([with_k(model, k).fit(X, y).predict(Q) for k in ks])  # for a subclass


def with_k(model: Any, k: int) -> Any:
    """An unfitted copy of a k-NN model, scaled or not, that uses k neighbors."""
    model = clone(model)
    _inside(model).k = k
    return model


def _inside(model: Any) -> Any:
    return model.model if isinstance(model, Scaled) else model


@dataclass(frozen=True, repr=False, eq=False)
class ErrorCurve(Tabular):
    """The error at each k: on the rows trained on, and on the rows held out.

    `by_fold` has a row for each fold and a column for each k. `validation` pools the held-out
    rows, so it is the mean of each column, with the folds weighted by their sizes.
    """

    ks: Ints
    train: Floats
    validation: Floats
    measure: str
    by_fold: Floats = field(default_factory=lambda: np.empty((0, 0)))

    @property
    def standard_error(self) -> Floats:
        """At each k, the standard deviation of the folds' errors, over the root of their number.

        It is a rough guide to how far other data would move the validation error, and no more:
        the folds share training rows, so their errors are not independent.
        """
        folds = len(self.by_fold)
        if folds < 2:
            raise ValueError(f"A standard error needs 2 or more folds; got {folds}. Try folds=10.")
        return self.by_fold.std(axis=0, ddof=1) / np.sqrt(folds)

    @property
    def best_k(self) -> int:
        """The k with the least validation error; among equals the largest, as it is smoothest."""
        least = self.validation <= self.validation.min() * (1 + TIE)
        return int(self.ks[least].max())

    def table(self) -> TextTable:
        header = ["k", f"training {self.measure}", f"validation {self.measure}"]
        rows = zip(self.ks, self.train, self.validation)
        return TextTable(header, rows, below=f"The best k is {self.best_k}.")
