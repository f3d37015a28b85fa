"""Putting attributes on a common scale, so that none wins by its unit (lecture: "Distances").

    by standard deviation    (x - mean) / sd
    by range                 (x - min) / (max - min)

The scales are learned from the training rows and then frozen. A constant column has no scale
to learn, so it is only shifted, to 0.
"""

from typing import Any, Self

import numpy as np

from ._support import checks
from ._support.estimator import clone
from ._support.pipelines import Transformer, Wrapper
from ._support.types import Column, Floats, Table

NO_SCALER_NEEDED = (
    'For words or missing cells, drop the scaler: metric="mixed" does its own scaling.'
)


class Scaler(Transformer):
    """Subtracts `center_` from each column and divides it by `scale_`."""

    def measure(self, X: Floats) -> tuple[Floats, Floats]:
        """The center and the scale of each column."""
        raise NotImplementedError

    def fit(self, X: Table, y: Column = None) -> Self:
        """Learn each column's center and scale. The targets y are not used."""
        rows = checks.numbers(X, hint=NO_SCALER_NEEDED)
        self.center_, scale = self.measure(rows)
        self.scale_ = np.where(scale > 0, scale, 1.0)
        self._note_fit(X, rows)
        return self

    def apply(self, X: Floats) -> Floats:
        """X on the learned scale. `transform` checks the rows, and then calls this."""
        return (X - self.center_) / self.scale_

    def inverse_transform(self, X: Table) -> Floats:
        """Scaled rows, back in their original units."""
        return self._read(X) * self.scale_ + self.center_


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


class Scaled(Wrapper):
    """A model behind a scaler: "std", "range", or any object with `fit` and `transform`.

    Fitting this fits both, so cross-validation never lets the scaler see a held-out row.

    >>> from knn_course import OneNN
    >>> X, y = [[1.50, 50_000], [1.90, 52_000]], ["short", "tall"]  # meters and grams
    >>> print(OneNN().fit(X, y).predict([[1.88, 50_900]]))
    ['short']
    >>> print(Scaled(OneNN()).fit(X, y).predict([[1.88, 50_900]]))
    ['tall']
    """

    def __init__(self, model: Any, scaler: Any = "std") -> None:
        self.model = model
        self.scaler = scaler

    def fit(self, X: Table, y: Column) -> Self:
        """Fit a copy of the scaler to X, then a copy of the model to the scaled X."""
        if hasattr(self.scaler, "transform"):
            scaler = clone(self.scaler)
        else:
            scaler = checks.choice(self.scaler, SCALERS, "scaler", ", or a scaler")()
        scaled = scaler.fit(X, y).transform(X)
        self.model_ = clone(self.model).fit(scaled, y)
        self.scaler_ = scaler
        self._note_fit(X, np.asarray(X))
        return self

    def prepare(self, Q: Table) -> Floats:
        """Queries on the training rows' scale. `predict` hands these to the model."""
        return self.scaler_.transform(Q)
