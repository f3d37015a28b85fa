"""The cross-validation error of a model on some of the columns, for `feature_selection`.

`Judge.error` is the definition: cut the table down, and cross-validate. `Judge.errors` does that
for all the candidates of one step, and hands k-NN models to `shared_sums`, which is faster.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from .. import distances, validation
from .._support import checks
from .._support.estimator import clone, predicts_classes
from .._support.types import Column, Floats, Seed, Table
from ..lazy import LazyLearner
from ..metrics.space import Space
from ..scaling import Scaled
from ..shortlists.index import Crowded
from ..validation import Folds
from . import shared_sums
from .shared_sums import toggled


class Judge:
    """Scores sets of columns, all on the same folds."""

    def __init__(self, model: Any, X: Table, y: Column, folds: Folds, seed: Seed) -> None:
        self.model, self.X = clone(model), read(model, X)
        m, self.n = self.X.shape
        if m == 1:
            raise ValueError("X has 1 sample, which leaves no row to judge a selection on.")
        _check_settings(self.model, self.X)
        self.y = checks.targets(y, m)
        self.classes = predicts_classes(self.model, self.y)
        self.folds: Folds = m
        self.shared = []
        if isinstance(folds, Iterable) or folds != m:  # leave-one-out has a shortcut of its own
            self.folds = splits = list(validation.splits_for(folds, self.y, self.classes, seed))
            self.shared = shared_sums.prepare(self.model, self.X, self.y, splits)

    def error(self, columns: list[int]) -> float:
        """The cross-validation error with these columns alone."""
        model, X = restricted(self.model, columns), columns_of(self.X, columns)
        error = validation.cross_error(model, X, self.y, self.folds)
        if not np.isfinite(error):
            raise ValueError(f"With columns {columns}, the error of {model} is {error}.")
        return error

    def errors(self, columns: list[int], candidates: list[int]) -> Floats:
        """The error after adding each candidate to the columns, or after dropping each."""
        if self.shared:
            with suppress(Crowded, FloatingPointError), np.errstate(over="raise"):
                predicted = np.hstack([fold.predict(columns, candidates) for fold in self.shared])
                y = self.y[np.concatenate([fold.test for fold in self.shared])]
                return validation.loss(y, predicted, self.classes).mean(axis=1)
        return np.array([self.error(toggled(columns, j)) for j in candidates])


def read(model: Any, X: Table) -> Table:
    """X as a checked array or a DataFrame, from which columns can be picked."""
    if isinstance(model, LazyLearner):
        return checks.table(distances.resolve(model.metric).read(X))
    if isinstance(model, Scaled) and isinstance(model.scaler, str):
        return checks.numbers(X)
    table = checks.table(X, dtype=object if isinstance(X, list | tuple) else None)
    return X if hasattr(X, "iloc") else table


def columns_of(X: Table, columns: list[int]) -> Table:
    """Some columns of an array or a DataFrame, by position."""
    return X.iloc[:, columns] if hasattr(X, "iloc") else X[:, columns]


def _check_settings(model: Any, X: Table) -> None:
    """Refuse a metric whose weights or nominal positions do not suit the table."""
    metric = getattr(_inner(model), "metric", None)
    if isinstance(metric, distances.Minkowski | distances.Mixed):
        Space(np.zeros((1, X.shape[1])), metric)
        if metric.weights and not all(metric.weights):
            raise ValueError("A column of weight 0 cannot be selected: remove it from X first.")


def _inner(model: Any) -> Any:
    return model.model if isinstance(model, Scaled) else model


def restricted(model: Any, columns: list[int]) -> Any:
    """A copy of the model for these columns. A metric's settings follow their columns."""
    model = clone(model)
    inner = _inner(model)
    metric = getattr(inner, "metric", None)
    if isinstance(metric, distances.Minkowski | distances.Mixed):
        weights = np.take(metric.weights, columns).tolist() if metric.weights else None
        if type(metric) is distances.Mixed:
            nominal = [place for place, j in enumerate(columns) if j in metric.nominal]
            inner.metric = distances.Mixed(weights, nominal)
        elif type(metric) is distances.Minkowski:
            inner.metric = replace(metric, weights=weights)
        elif weights:
            inner.metric = type(metric)(weights=weights)
    return model
