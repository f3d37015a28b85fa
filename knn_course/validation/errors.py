"""The error of any model, on given rows or by cross-validation (chapter: section 3.2)."""

from typing import Any

import numpy as np

from .._support import checks
from .._support.estimator import clone, predicts_classes
from .._support.space import scoring
from .._support.types import Array, Column, Floats, Ints, Seed, Table
from ..distances import resolve
from ..knn import KNNClassifier, KNNRegressor
from ..lazy import LazyLearner
from ..one_nn import OneNN
from .splits import Folds, is_leave_one_out, splits_for


def loss(y: Array, predicted: Array, classes: bool) -> Floats:
    """What each prediction costs: 0 or 1 for a class, and the squared error for a number."""
    checks.comparable(y, predicted.flat[:1])
    if classes:
        return np.where(y == predicted, 0.0, 1.0)
    return (y.astype(float) - predicted) ** 2


def error(model: Any, X: Table, y: Column) -> float:
    """The error of a fitted model on these examples.

    >>> from knn_course import OneNN
    >>> error(OneNN().fit([[0], [9]], ["a", "b"]), [[1], [2], [3], [8]], ["a", "a", "b", "b"])
    0.25
    """
    with scoring():
        predicted = model.predict(X)
    y = checks.targets(y, len(predicted))
    return float(loss(y, predicted, predicts_classes(model)).mean())


def cross_error(model: Any, X: Table, y: Column, folds: Folds = 10, seed: Seed = 0) -> float:
    """The error of any model over all held-out rows.

    >>> from knn_course import OneNN, datasets
    >>> iris = datasets.load("iris")
    >>> cross_error(OneNN(), iris.X, iris.y, folds=150)  # 6 of the 150 are wrong
    0.04
    """
    X, y, classes = examples(model, X, y)
    rows, predicted = held_out(model, X, y, folds, seed)
    return float(loss(y[rows], predicted, classes).mean())


def cross_predict(model: Any, X: Table, y: Column, folds: Folds = 10, seed: Seed = 0) -> Array:
    """Each row's prediction by a copy of the model that was fitted without that row's fold."""
    X, y, _ = examples(model, X, y)
    rows, predicted = held_out(model, X, y, folds, seed)
    if not np.array_equal(np.sort(rows), np.arange(len(y))):
        raise ValueError(
            "cross_predict needs splits that hold out each row exactly once. For others, such as "
            "time_folds, use error_by_fold; or held_out_votes, which says which rows it tested."
        )
    return predicted[np.argsort(rows)]


@scoring()
def held_out(model: Any, X: Array, y: Array, folds: Folds, seed: Seed) -> tuple[Ints, Array]:
    """The rows that the splits hold out, and the predictions for them."""
    if is_one_search(model, folds, len(y)):
        return np.arange(len(y)), _each_from_the_others(clone(model).fit(X, y))

    rows, predicted = [], []
    for train, test in splits_for(folds, y, predicts_classes(model, y), seed):
        fitted = clone(model).fit(X[train], y[train])
        predicted.append(fitted.predict(X[test]))
        rows.append(test)
    return np.concatenate(rows), np.concatenate(predicted)


def is_one_search(model: Any, folds: Folds, m: int) -> bool:
    """Is this leave-one-out, for a model that is known to learn nothing from the row left out?

    Then a single search of each row among the others stands for all m fits. A subclass might do
    anything, so it gets its m fits.
    """
    if not is_leave_one_out(folds, m) or type(model) not in (OneNN, KNNClassifier, KNNRegressor):
        return False
    return isinstance(model.search, str) and not resolve(model.metric).learns


def _each_from_the_others(model: Any) -> Array:
    if isinstance(model, OneNN):
        _, rows = model.kneighbors()
        return model.y_[rows[:, 0]]
    return model.predict_each_k(None, [model.k])[0]


def examples(model: Any, X: Table, y: Column) -> tuple[Any, Array, bool]:
    """X and y in a form from which rows can be picked, and whether y holds classes."""
    if isinstance(model, LazyLearner):
        X = resolve(model.metric).read(X)
    elif not hasattr(X, "shape"):
        X = np.array(checks.unmasked(X), dtype=object)
    y = checks.targets(y, X.shape[0])
    return getattr(X, "iloc", X), y, predicts_classes(clone(model), y)
