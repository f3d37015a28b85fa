"""A simple rival to judge k-NN against: one straight line, or plane, through all the examples.

    f(x) = b0 + b1 x1 + ... + bn xn

The coefficients b are those with the least squared error on the examples.
"""

from typing import Self

import numpy as np

from .._support import checks
from .._support.estimator import Predictor
from .._support.types import Column, Floats, Table
from ..least_squares import fit_polynomial


class LinearRegressor(Predictor):
    """Ordinary least squares. A feature that adds nothing to the earlier ones is left out.

    >>> LinearRegressor().fit([[0], [1], [2]], [1, 3, 5]).predict([[10]]).round(6)
    array([21.])
    """

    _estimator_type = "regressor"

    def fit(self, X: Table, y: Column) -> Self:
        """Find the best polynomial of degree 1, with every example counting the same."""
        rows = checks.numbers(X)
        targets = checks.quantities(y, len(rows))
        self.line_ = fit_polynomial(rows, targets, np.ones(len(rows)), degree=1)
        self._note_fit(X, rows, y)
        return self

    def predict(self, Q: Table) -> Floats:
        """The height of the line at each row of Q."""
        queries = self._read(Q)
        return self.line_(queries)
