"""The cross-validation error of a model on some of the columns, for `feature_selection`."""

import copy
from typing import Any

import numpy as np

from .. import distances, validation
from .._support import checks
from .._support.estimator import clone, predicts_classes
from .._support.space import Space
from .._support.types import Column, Seed, Table
from ..lazy import LazyLearner
from ..scaling import Scaled
from ..validation.splits import Folds, is_leave_one_out, splits_for


class Judge:
    """Scores sets of the n columns, all on the same folds."""

    def __init__(self, model: Any, X: Table, y: Column, folds: Folds, seed: Seed) -> None:
        self.model = clone(model)
        self.X = read(model, X)
        m, self.n = self.X.shape
        if m == 1:
            raise ValueError("X has 1 sample, which leaves no row to judge a selection on.")
        _check_settings(self.model, self.X)
        self.y = checks.targets(y, m)
        self.folds = folds
        if not is_leave_one_out(folds, m):  # deal the folds once, for all the sets
            self.folds = list(splits_for(folds, self.y, predicts_classes(model, self.y), seed))

    def error(self, columns: list[int]) -> float:
        """The cross-validation error with these columns alone."""
        model = restricted(self.model, columns)
        error = validation.cross_error(model, columns_of(self.X, columns), self.y, self.folds)
        if not np.isfinite(error):
            raise ValueError(f"With columns {columns}, the error of {model} is {error}.")
        return error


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
        inner.metric = copy.copy(metric)
        settings = vars(inner.metric)
        if metric.weights:
            settings["weights"] = tuple(metric.weights[j] for j in columns)
        if isinstance(metric, distances.Mixed):
            nominal = [place for place, j in enumerate(columns) if j in metric.nominal]
            settings.update(nominal=tuple(nominal), columns=[])
    return model
