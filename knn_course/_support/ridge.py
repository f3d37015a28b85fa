"""Least squares with a ridge, for any number of equations in bounded memory."""

from collections.abc import Callable

import numpy as np

from .types import Floats
from .workload import BATCH


def solve(terms_of: Callable[[Floats], Floats], X: Floats, y: Floats, ridge: float) -> Floats:
    """The a with the least |terms_of(X) a - y|² + ridge |a|².

    A QR factorization boils any number of equations down to a triangle of them with the same best
    solution, so they can be taken a batch at a time. The ridge is the first few: √ridge a_j = 0.
    """
    count = terms_of(X[:1]).shape[1]
    equations = np.eye(count, count + 1) * ridge**0.5
    size = max(count, BATCH // 8 // count)
    for start in range(0, len(X), size):
        batch = slice(start, start + size)
        more = np.column_stack([terms_of(X[batch]), y[batch]])
        equations = np.linalg.qr(np.vstack([equations, more]), mode="r")[:count]
    return np.linalg.solve(equations[:, :-1], equations[:, -1])
