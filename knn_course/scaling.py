"""Putting attributes on a common scale, so that none wins by its unit (lecture: "Distances").

    by standard deviation    (x - mean) / sd
    by range                 (x - min) / (max - min)

The scales are learned from the training rows and then frozen. A constant column has no scale
to learn, so it is only shifted, to 0.
"""

from typing import Any, Self

import numpy as np

from ._support import checks
from ._support.estimator import Estimator, Predictor, clone, predicts_classes
from ._support.types import Array, Column, Floats, Table

NO_SCALER_NEEDED = (
    'For words or missing cells, drop the scaler: metric="mixed" does its own scaling.'
)


class Scaler(Estimator):
    """Subtracts `center_` from each column and divides it by `scale_`."""

    def measure(self, X: Floats) -> tuple[Floats, Floats]:
        """The center and the scale of each column."""
        raise NotImplementedError

    def fit(self, X: Table, y: Column = None) -> Self:
        """Learn each column's center and scale. The targets y are not used."""
        rows = checks.numbers(X, hint=NO_SCALER_NEEDED)
        self.center_, scale = self.measure(rows)
        self.scale_ = np.where(scale > 0, scale, 1.0)
        self._note_columns(X, rows)
        return self

    def transform(self, X: Table) -> Floats:
        """X on the learned scale."""
        return (self._match_columns(X, checks.numbers(X)) - self.center_) / self.scale_

    def fit_transform(self, X: Table, y: Column = None) -> Floats:
        """Learn the scales from X, and apply them to it."""
        return self.fit(X).transform(X)

    def inverse_transform(self, X: Table) -> Floats:
        """Scaled rows, back in their original units."""
        return self._match_columns(X, checks.numbers(X)) * self.scale_ + self.center_


class RangeScaler(Scaler):
    """Makes each training column run from 0 to 1.

    >>> RangeScaler().fit_transform([[150], [160], [190]]).ravel()
    array([0.  , 0.25, 1.  ])
    """

    def measure(self, X: Floats) -> tuple[Floats, Floats]:
        return X.min(axis=0), np.ptp(X, axis=0)


class StdScaler(Scaler):
    """Gives each training column mean 0 and standard deviation 1 (dividing by m, not m - 1).

    >>> StdScaler().fit_transform([[150], [190]]).ravel()
    array([-1.,  1.])
    """

    def measure(self, X: Floats) -> tuple[Floats, Floats]:
        # Between 0 and 1 no square overflows, and a constant column is exactly 0, not nearly.
        low, span = RangeScaler().measure(X)
        shares = (X - low) / np.where(span > 0, span, 1)
        return low + span * shares.mean(axis=0), span * shares.std(axis=0)


SCALERS = {"std": StdScaler, "range": RangeScaler}


class Scaled(Predictor):
    """A model behind a scaler: "std", "range", or any object with `fit` and `transform`.

    Fitting this fits both, so cross-validation never lets the scaler see a held-out row.

    >>> from knn_course import OneNN
    >>> X, y = [[1.50, 50_000], [1.90, 52_000]], ["short", "tall"]  # meters and grams
    >>> print(OneNN().fit(X, y).predict([[1.88, 50_900]]))
    ['short']
    >>> print(Scaled(OneNN()).fit(X, y).predict([[1.88, 50_900]]))
    ['tall']
    """

    SCALED_METHODS = ("predict_proba", "predict_each_k", "kneighbors")

    def __init__(self, model: Any, scaler: Any = "std") -> None:
        self.model = model
        self.scaler = scaler

    def fit(self, X: Table, y: Column) -> Self:
        """Fit a copy of the scaler to X, then a copy of the model to the scaled X."""
        if hasattr(self.scaler, "transform"):
            scaler = clone(self.scaler)
        else:
            scaler = checks.choice(self.scaler, SCALERS, "scaler", ", or a scaler")()
        self.model_ = clone(self.model).fit(scaler.fit(X, y).transform(X), y)
        self.scaler_ = scaler
        self._note_columns(X, np.asarray(X))
        return self

    def predict(self, Q: Table) -> Array:
        """The model's predictions for the scaled queries."""
        self._require_fit()
        return self.model_.predict(self.scaler_.transform(Q))

    def explain(self, query: Any) -> Any:
        """The model's explanation for one query. Its distances are on the common scale."""
        self._require_fit()
        return self.model_.explain(self.scaler_.transform(checks.one_example(query)))

    def __getattr__(self, name: str) -> Any:
        """The model's other methods, if it has them, taking queries in their original units."""
        if name == "classes_":
            return self.model_.classes_
        if name not in self.SCALED_METHODS or not hasattr(self.model, name):
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

        def on_scaled(Q: Table | None = None, *args: Any, **kwargs: Any) -> Any:
            self._require_fit()
            scaled = None if Q is None else self.scaler_.transform(Q)
            return getattr(self.model_, name)(scaled, *args, **kwargs)

        on_scaled.__name__ = name
        return on_scaled

    @property
    def _estimator_type(self) -> str | None:  # type: ignore[override]
        return (
            "classifier" if predicts_classes(vars(self).get("model_", self.model)) else "regressor"
        )

    def predicts_classes(self, y: Array) -> bool:
        return predicts_classes(self.model, y)
