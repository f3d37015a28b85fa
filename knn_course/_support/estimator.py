"""scikit-learn's estimator conventions, kept without depending on scikit-learn.

A constructor only stores its arguments; whatever `fit` learns has a name that ends in "_".
"""

import copy
import inspect
import sys
import warnings
from typing import Any, Self, TypeVar

import numpy as np

from . import checks
from .types import Array, Column, Floats, Table

T = TypeVar("T")


class Estimator:
    """Anything that is set up by its constructor and then fitted to data."""

    _estimator_type: str | None = None  # how scikit-learn before 1.6 tells the kinds apart

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The constructor's arguments; with `deep`, also those of nested estimators."""
        params = {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}
        for name, value in list(params.items()):
            if deep and hasattr(value, "get_params") and not isinstance(value, type):
                params |= {f"{name}__{key}": inner for key, inner in value.get_params().items()}
        return params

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

    def __repr__(self) -> str:
        shown = [
            f"{name}={getattr(self, name)!r}"
            for name, parameter in inspect.signature(type(self)).parameters.items()
            if repr(getattr(self, name)) != repr(parameter.default)
        ]
        return f"{type(self).__name__}({', '.join(shown)})"

    def __sklearn_is_fitted__(self) -> bool:
        return any(name.endswith("_") for name in vars(self))

    def __sklearn_tags__(self) -> Any:
        from sklearn import utils  # only scikit-learn calls this method, so it is installed

        kind = self._estimator_type
        return utils.Tags(
            estimator_type=kind,
            target_tags=utils.TargetTags(required=kind in ("classifier", "regressor")),
            classifier_tags=utils.ClassifierTags() if kind == "classifier" else None,
            regressor_tags=utils.RegressorTags() if kind == "regressor" else None,
            transformer_tags=utils.TransformerTags() if hasattr(self, "transform") else None,
        )

    def _require_fit(self) -> None:
        """Stop unless `fit` has run. Where scikit-learn is in use, raise its kind of ValueError."""
        if not self.__sklearn_is_fitted__():
            error = getattr(sys.modules.get("sklearn.exceptions"), "NotFittedError", ValueError)
            raise error(f"This {type(self).__name__} is not fitted yet: call fit first.")

    def _note_flat(self, y: Column) -> None:
        """A y of one column works, but scikit-learn's users count on a warning about it."""
        errors = sys.modules.get("sklearn.exceptions")
        if errors and getattr(y, "ndim", 1) == 2:
            message = "A column-vector y was passed when a 1d array was expected."
            warnings.warn(message, errors.DataConversionWarning, stacklevel=4)

    def _note_columns(self, X: Table, checked: Array) -> None:
        """Record the width and the column names of the training table."""
        self._shape, self._columns = checked.shape, checks.column_labels(X)
        self.n_features_in_ = checked.shape[1] if checked.ndim > 1 else 1
        vars(self).pop("feature_names_in_", None)
        if checks.column_names(X):
            self.feature_names_in_ = np.array(self._columns, dtype=object)

    def _match_columns(self, Q: Table, checked: Array) -> Array:
        """The checked queries, provided that they have the training table's columns."""
        self._require_fit()
        checks.same_columns(Q, self._columns)
        checks.same_width(checked, self._shape, type(self).__name__)
        return checked


class Predictor(Estimator):
    """An estimator with a `predict` method, and so with a score."""

    def predict(self, Q: Table) -> Array:
        """One prediction for each row of Q."""
        raise NotImplementedError

    def score(self, X: Table, y: Column) -> float:
        """The share of right answers for classes; R² for numbers. Higher is better."""
        predicted = self.predict(X)
        if self._estimator_type == "classifier":
            return accuracy(checks.labels(y, len(predicted)), predicted)
        return r_squared(checks.quantities(y, len(predicted)), predicted)

    def predicts_classes(self, y: Array) -> bool:
        """Would this model treat the targets y as classes?"""
        return self._estimator_type == "classifier"


def accuracy(y: Array, predicted: Array) -> float:
    """The share of predictions that are right."""
    checks.comparable(y, predicted)
    return float(np.mean(y == predicted))


def r_squared(y: Floats, predicted: Floats) -> float:
    """1 for perfect predictions, and 0 for predictions no better than the mean of y."""
    unit = np.ptp(y)  # measuring in this unit keeps the squares from overflowing
    if unit == 0:
        return float(np.allclose(predicted, y, rtol=1e-12, atol=0))
    return float(1 - np.mean(((y - predicted) / unit) ** 2) / np.var(y / unit))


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
