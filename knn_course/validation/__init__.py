"""Measuring error on rows that a model has not seen, and so choosing k (chapter: section 3.2).

The error is the share of wrong answers for classes, and the mean squared error for numbers.
Wherever `folds` is asked for, it may be

    a number      shuffled folds, stratified for classes; len(y) is leave-one-out
    splits        one (train, test) pair of row numbers, as from `hold_out`, or a list of them
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import distances
from .._support import checks
from .._support.display import Tabular, TextTable
from .._support.estimator import clone, predicts_classes
from .._support.types import Array, Column, Floats, Ints, Seed, Table
from ..lazy import LazyLearner
from ..neighborhoods import KNN
from ..one_nn import OneNN
from ..scaling import Scaled
from .confusion import ConfusionMatrix, confusion_matrix
from .splits import Split, hold_out, k_fold, leave_one_out

__all__ = [
    "ConfusionMatrix",
    "ErrorCurve",
    "Split",
    "confusion_matrix",
    "cross_error",
    "cross_predict",
    "error",
    "error_by_k",
    "hold_out",
    "k_fold",
    "leave_one_out",
]
Folds = int | Split | Iterable[Any]


@dataclass(frozen=True, repr=False, eq=False)
class ErrorCurve(Tabular):
    """The error at each k: on the rows trained on, and on the rows held out."""

    ks: Ints
    train: Floats
    validation: Floats
    measure: str

    @property
    def best_k(self) -> int:
        """The k with the least validation error; among equals the largest, as it is smoothest."""
        return int(self.ks[self.validation <= self.validation.min() * (1 + 1e-12)].max())

    def table(self) -> TextTable:
        header = ["k", f"training {self.measure}", f"validation {self.measure}"]
        rows = zip(self.ks, self.train, self.validation)
        return TextTable(header, rows, below=f"The best k is {self.best_k}.")


def error_by_k(
    model: Any, X: Table, y: Column, ks: Iterable[int], folds: Folds = 10, seed: Seed = 0
) -> ErrorCurve:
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
    model = _with_any_k(model)
    X, y, classes = _examples(model, X, y)
    if not isinstance(ks, Iterable) or not (ks := [checks.whole_number(k, "k") for k in ks]):
        raise ValueError("ks must list at least one k, such as range(1, 26).")
    losses, tested, trained = np.zeros(len(ks)), 0, np.zeros(len(y), dtype=bool)
    if _is_one_search(model, folds, len(y)):
        losses += loss(y, model.fit(X, y).predict_each_k(None, ks), classes).sum(axis=1)
        tested, trained[:] = len(y), True
    else:
        for train, test in splits_for(folds, y, classes, seed):
            predicted = model.fit(X[train], y[train]).predict_each_k(X[test], ks)
            losses += loss(y[test], predicted, classes).sum(axis=1)
            tested, trained[train] = tested + len(test), True
    X, y = X[trained], y[trained]
    train_error = loss(y, model.fit(X, y).predict_each_k(X, ks), classes).mean(axis=1)
    measure = "error rate" if classes else "mean squared error"
    return ErrorCurve(np.array(ks), train_error, losses / tested, measure)


def error(model: Any, X: Table, y: Column) -> float:
    """The error of a fitted model on these examples.

    >>> from knn_course import OneNN
    >>> error(OneNN().fit([[0], [9]], ["a", "b"]), [[1], [2], [3], [8]], ["a", "a", "b", "b"])
    0.25
    """
    predicted = model.predict(X)
    y = checks.targets(y, len(predicted))
    return float(loss(y, predicted, predicts_classes(model)).mean())


def cross_predict(model: Any, X: Table, y: Column, folds: Folds = 10, seed: Seed = 0) -> Array:
    """Each row's prediction by a copy of the model that was fitted without that row's fold."""
    X, y, classes = _examples(model, X, y)
    rows, predicted = _held_out(model, X, y, classes, folds, seed)
    if not np.array_equal(np.sort(rows), np.arange(len(y))):
        raise ValueError("cross_predict needs splits that hold out each row exactly once.")
    return predicted[np.argsort(rows)]


def cross_error(model: Any, X: Table, y: Column, folds: Folds = 10, seed: Seed = 0) -> float:
    """The error of any model over all held-out rows.

    >>> from knn_course import OneNN, datasets
    >>> iris = datasets.load("iris")
    >>> cross_error(OneNN(), iris.X, iris.y, folds=150)  # 6 of the 150 are wrong
    0.04
    """
    X, y, classes = _examples(model, X, y)
    rows, predicted = _held_out(model, X, y, classes, folds, seed)
    return float(loss(y[rows], predicted, classes).mean())


def _held_out(
    model: Any, X: Array, y: Array, classes: bool, folds: Folds, seed: Seed
) -> tuple[Ints, Array]:
    """The rows that the splits hold out, and the predictions for them."""
    if _is_one_search(model, folds, len(y)):
        return np.arange(len(y)), _each_from_the_others(clone(model).fit(X, y))
    rows, predicted = [], []
    for train, test in splits_for(folds, y, classes, seed):
        rows.append(test)
        predicted.append(clone(model).fit(X[train], y[train]).predict(X[test]))
    return np.concatenate(rows), np.concatenate(predicted)


def _each_from_the_others(model: KNN | OneNN) -> Array:
    if isinstance(model, OneNN):
        return model.y_[model.kneighbors()[1][:, 0]]
    return model.predict_each_k(None, [model.k])[0]


def loss(y: Array, predicted: Array, classes: bool) -> Floats:
    """What each prediction costs: 0 or 1 for a class, and the squared error for a number."""
    checks.comparable(y, predicted.ravel())
    return 1.0 * (y != predicted) if classes else (y.astype(float) - predicted) ** 2


def _examples(model: Any, X: Table, y: Column) -> tuple[Any, Array, bool]:
    """X and y in a form from which rows can be picked, and whether y holds classes."""
    if isinstance(model, LazyLearner):
        X = distances.resolve(model.metric).read(X)
    elif not hasattr(X, "shape"):
        X = np.array(X, dtype=object)
    y = checks.targets(y, X.shape[0])
    return getattr(X, "iloc", X), y, predicts_classes(clone(model), y)


def splits_for(folds: Folds, y: Array, classes: bool, seed: Seed) -> Iterator[Split]:
    """The splits that `folds` stands for."""
    if not isinstance(folds, Iterable) or isinstance(folds, str):
        if checks.whole_number(folds, "folds", least=2) == len(y):
            yield from leave_one_out(len(y))
        else:
            yield from k_fold(len(y), folds, y if classes else None, seed)  # type: ignore[arg-type]
        return
    rows, split = np.arange(len(y)), None
    for train, test in [folds] if isinstance(folds, Split) else folds:
        split = Split(rows[train], rows[test])
        if np.isin(split.test, split.train).any():
            raise ValueError("A split tests on rows that it also trains on, which hides errors.")
        yield split
    if split is None:
        raise ValueError("folds holds no splits. (A generator can be used only once.)")


def _is_one_search(model: Any, folds: Folds, m: int) -> bool:
    """Is this leave-one-out, for a model that learns no scale from the row left out?

    Then a single search of each row among the others stands for all m fits.
    """
    if isinstance(folds, Iterable) or folds != m or m < 2:
        return False
    plain = isinstance(model, KNN) or (type(model) is OneNN and isinstance(model.search, str))
    return plain and not distances.resolve(model.metric).learns


def _with_any_k(model: Any) -> Any:
    """A copy of the model that can be fitted to any number of rows, whatever its own k."""
    model = clone(model)
    inner = model.model if isinstance(model, Scaled) else model
    if not isinstance(inner, KNN):
        raise TypeError(
            f"error_by_k needs a KNNClassifier or KNNRegressor, or one in Scaled: {model}"
        )
    inner.k = 1
    return model
