"""scikit-learn's estimator conventions, kept without depending on scikit-learn.

A constructor only stores its arguments; whatever `fit` learns has a name that ends in "_".
"""

import copy
import inspect
import sys
import warnings
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar, cast

import numpy as np

from . import checks, frames
from .space import scoring
from .types import Array, Column, Floats, Table

T = TypeVar("T")


class NotFittedError(ValueError, AttributeError):
    """A model was used before `fit`. Where scikit-learn is in use, its own class stands in."""


class Estimator:
    """Anything that is set up by its constructor and then fitted to data."""

    _estimator_type: str | None = None  # how scikit-learn before 1.6 tells the kinds apart
    _changeable: ClassVar[tuple[str, ...]] = ()  # the settings on which `fit` does not depend

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The constructor's arguments; with `deep`, also those of nested estimators."""
        params = {name: getattr(self, name) for name in self._signature()}
        return _with_nested(params) if deep else params

    def set_params(self, **params: Any) -> Self:
        """Change arguments by name; `model__k` means the `k` of the nested `model`."""
        for key in sorted(params, key=len):
            name, _, inner = key.partition("__")
            current = checks.choice(name, self.get_params(deep=False), "The parameter")
            if inner:
                current.set_params(**{inner: params[key]})
            else:
                setattr(self, name, params[key])
        return self

    def _signature(self) -> Mapping[str, inspect.Parameter]:
        return _parameters(cast(Any, type(self)))

    def __repr__(self) -> str:
        shown = [
            f"{name}={getattr(self, name)!r}"
            for name, parameter in self._signature().items()
            if repr(getattr(self, name)) != repr(parameter.default)
        ]
        return f"{type(self).__name__}({', '.join(shown)})"

    if not TYPE_CHECKING:  # or any misspelled name would pass for an attribute

        def __getattr__(self, name: str) -> Any:
            if name.endswith("_") and not name.startswith("_") and "_settings" not in vars(self):
                raise _not_fitted(f"This {type(self).__name__} is not fitted yet: call fit first.")
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def __sklearn_is_fitted__(self) -> bool:
        return any(name.endswith("_") for name in vars(self))

    def __sklearn_tags__(self) -> Any:
        from sklearn import utils  # only scikit-learn calls this method, so it is installed

        kind = self._estimator_type
        return utils.Tags(
            estimator_type=kind,
            input_tags=utils.InputTags(allow_nan=self._takes_missing_cells()),
            target_tags=utils.TargetTags(required=kind in ("classifier", "regressor")),
            classifier_tags=utils.ClassifierTags() if kind == "classifier" else None,
            regressor_tags=utils.RegressorTags() if kind == "regressor" else None,
            transformer_tags=utils.TransformerTags() if hasattr(self, "transform") else None,
        )

    def _takes_missing_cells(self) -> bool:
        """Does the model have a metric that accepts NaN?"""
        metric = getattr(self, "metric", None)
        return metric in ("mixed", "hamming") or getattr(metric, "takes_missing", callable(metric))

    def _require_fit(self) -> None:
        """Stop unless `fit` has run, and with the settings that the model has now."""
        if not self.__sklearn_is_fitted__():
            raise _not_fitted(f"This {type(self).__name__} is not fitted yet: call fit first.")
        fitted_with = vars(self).get("_settings", {})
        for name, value in self._fixed_settings().items():
            if not _same(value, fitted_with.get(name, value)):
                raise _not_fitted(f"{name} was changed after fit: call fit again.")

    def _fixed_settings(self) -> dict[str, Any]:
        """The settings on which `fit` depends, with those of nested estimators."""
        names = self._signature().keys() - self._changeable
        return _with_nested({name: getattr(self, name, None) for name in names})

    def _note_fit(self, X: Table, checked: Array, y: Column = None) -> None:
        """Record the settings, and the width and the column names of the training table."""
        self._settings = self._fixed_settings()
        self._shape, self._columns = checked.shape, frames.column_labels(X)
        self.n_features_in_ = checked.shape[1] if checked.ndim > 1 else 1
        vars(self).pop("feature_names_in_", None)
        if frames.column_names(X):
            self.feature_names_in_ = np.array(self._columns, dtype=object)
        errors = sys.modules.get("sklearn.exceptions")
        if errors and getattr(y, "ndim", 1) == 2:  # it works, but its users count on a warning
            message = "A column-vector y was passed when a 1d array was expected."
            warnings.warn(message, errors.DataConversionWarning, stacklevel=3)

    def _read(self, Q: Table) -> Array:
        """The queries as a checked array, provided that they have the training table's columns."""
        self._require_fit()
        rows = self._as_rows(Q)
        frames.same_columns(Q, self._columns)
        checks.same_width(rows, self._shape, type(self).__name__)
        return rows

    def _as_rows(self, Q: Table) -> Array:
        return checks.numbers(Q, "Q")


class Scored(Estimator):
    """An estimator whose `score` takes `sample_weight`."""

    def get_metadata_routing(self) -> Any:
        """For scikit-learn's metadata routing: whether `score` wants `sample_weight`."""
        from sklearn.utils.metadata_routing import MetadataRequest

        if "_metadata_request" in vars(self):
            return copy.deepcopy(self._metadata_request)
        request = MetadataRequest(owner=type(self).__name__)
        request.score.add_request(param="sample_weight", alias=None)
        return request

    def set_score_request(self, *, sample_weight: bool | str | None) -> Self:
        """Tell scikit-learn's metadata routing whether to pass `sample_weight` to `score`."""
        self._metadata_request: Any = self.get_metadata_routing()  # its `clone` copies this name
        self._metadata_request.score.add_request(param="sample_weight", alias=sample_weight)
        return self


class Predictor(Scored):
    """An estimator with a `predict` method, and so with a score."""

    def predict(self, Q: Table) -> Array:
        """One prediction for each row of Q."""
        raise NotImplementedError

    def score(self, X: Table, y: Column, sample_weight: Column = None) -> float:
        """The share of right answers for classes; R² for numbers. Higher is better."""
        with scoring():
            predicted = self.predict(X)
        weights = checks.weighted(predicted, sample_weight)
        if self._estimator_type == "classifier":
            return accuracy(checks.labels(y, len(predicted)), predicted, weights)
        return r_squared(checks.quantities(y, len(predicted)), predicted, weights)

    def predicts_classes(self, y: Array) -> bool:
        """Would this model treat the targets y as classes?"""
        return self._estimator_type == "classifier"


@cache
def _parameters(kind: Any) -> Mapping[str, inspect.Parameter]:
    """The constructor's arguments. With *args or **kwargs, those of the parent class too."""
    own = inspect.signature(kind).parameters
    named = {n: p for n, p in own.items() if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}
    return named if len(named) == len(own) else {**_parameters(kind.__mro__[1]), **named}


def _with_nested(params: dict[str, Any]) -> dict[str, Any]:
    for name, value in list(params.items()):
        if hasattr(value, "get_params") and not isinstance(value, type):
            params |= {f"{name}__{key}": inner for key, inner in value.get_params().items()}
    return params


def _same(a: Any, b: Any) -> bool:
    """Is a setting as it was? Pickling makes new numbers and arrays, and NaN equals nothing."""
    if a is b or type(a) is not type(b):
        return a is b
    return np.array_equal(a, b) or (checks.is_missing(a) and checks.is_missing(b))


def _not_fitted(message: str) -> Exception:
    return getattr(sys.modules.get("sklearn.exceptions"), "NotFittedError", NotFittedError)(message)


def accuracy(y: Array, predicted: Array, weights: Floats | None = None) -> float:
    """The share of predictions that are right."""
    checks.comparable(y, predicted)
    return float(np.average(y == predicted, weights=weights))


def r_squared(y: Floats, predicted: Floats, weights: Floats) -> float:
    """1 for perfect predictions, and 0 for predictions no better than the mean of y."""
    y, predicted, weights = (values[weights > 0] for values in (y, predicted, weights))
    unit = np.ptp(y)  # measuring in this unit keeps the squares from overflowing
    if unit == 0:
        return float(np.allclose(predicted, y, rtol=1e-12, atol=0))
    misses = (y - predicted) / unit
    deviations = y / unit - np.average(y / unit, weights=weights)
    return float(1 - (weights @ misses**2) / (weights @ deviations**2))


def predicts_classes(model: Any, y: Array | None = None) -> bool:
    """Does the model, ours or scikit-learn's, predict classes? Given y: would it, fitted to y?"""
    if isinstance(model, Predictor):
        return model._estimator_type == "classifier" if y is None else model.predicts_classes(y)
    if hasattr(model, "steps"):  # a Pipeline
        return predicts_classes(model.steps[-1][1], y)
    if hasattr(model, "__sklearn_tags__"):
        return model.__sklearn_tags__().estimator_type == "classifier"
    return getattr(model, "_estimator_type", None) == "classifier"


def clone(model: T) -> T:
    """An unfitted estimator with the same settings."""
    if isinstance(model, type):
        raise TypeError(f"Pass a model, not its class: write {model.__name__}(), with parentheses.")
    if not isinstance(model, Estimator):
        return copy.deepcopy(model)
    params = model.get_params(deep=False)
    nested = {name: clone(value) for name, value in params.items() if hasattr(value, "get_params")}
    return type(model)(**params | nested)
