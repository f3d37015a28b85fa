"""How far apart are two examples? (Lecture: "Metrics", "Distances"; chapter: section 3.1.)

Every distance here can be called on two examples, or passed as `metric=`, by itself or by name:

>>> euclidean([0, 0], [3, 4]), manhattan([0, 0], [3, 4]), chebyshev([0, 0], [3, 4])
(5.0, 7.0, 4.0)

The formulas are in `metrics.minkowski` (numbers), `metrics.mixed` (words, or words and numbers),
`metrics.cosine` (directions) and `edit_distance` (strings).
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from ._support import checks
from ._support.types import Floats, Table
from .edit_distance import Edit
from .metrics.axioms import Violation, violations
from .metrics.base import Custom, Metric
from .metrics.cosine import Cosine
from .metrics.minkowski import Minkowski, SquaredEuclidean
from .metrics.mixed import Hamming, Mixed
from .metrics.space import Space

__all__ = [
    "Hamming",
    "Metric",
    "Minkowski",
    "Mixed",
    "SquaredEuclidean",
    "Violation",
    "chebyshev",
    "check_axioms",
    "cosine",
    "edit",
    "euclidean",
    "hamming",
    "manhattan",
    "pairwise",
    "squared_euclidean",
]

euclidean = Minkowski(2)
manhattan = Minkowski(1)
chebyshev = Minkowski(np.inf)
squared_euclidean = SquaredEuclidean()
hamming = Hamming()
cosine = Cosine()
edit = Edit()

METRICS: dict[str, Metric] = {
    "euclidean": euclidean,
    "squared_euclidean": squared_euclidean,
    "manhattan": manhattan,
    "chebyshev": chebyshev,
    "hamming": hamming,
    "cosine": cosine,
    "edit": edit,
    "mixed": Mixed(),
}
MetricLike = str | Metric | Callable[[Any, Any], float]
MAX_AXIOM_ROWS = 1000  # the triangle inequality takes m^3 comparisons


def resolve(metric: MetricLike) -> Metric:
    """The Metric that a name or a function stands for."""
    if isinstance(metric, type):
        raise TypeError(f"Pass a metric, not its class: write {metric.__name__}(...).")
    if isinstance(metric, Metric):
        return metric
    if callable(metric):
        return Custom(metric)
    return checks.choice(metric, METRICS, "metric", ", or a function of two examples")


def pairwise(X: Table, Q: Table | None = None, metric: MetricLike = "euclidean") -> Floats:
    """The matrix D whose entry D[i, j] is the distance between X[i] and Q[j], or X[j].

    A metric that learns ranges learns them from X alone.

    >>> pairwise([[0, 0], [3, 4]])
    array([[0., 5.],
           [5., 0.]])
    """
    space = Space(X, resolve(metric))
    others = space.points if Q is None else space.encode(Q)
    return space.metric.report(space.metric.all_pairs(space.points, others))


def check_axioms(metric: MetricLike, X: Table) -> Violation | None:
    """A counterexample to the metric axioms among the rows of X, or None if they hold there.

    None is no proof: the axioms may fail on other rows. In the evidence, x0 is row 0 of X.

    >>> check_axioms("squared_euclidean", [[0], [1], [2]])
    triangle inequality fails: d(x0, x2) = 4 > d(x0, x1) + d(x1, x2) = 1 + 1
    """
    metric = resolve(metric)
    rows = metric.read(X)
    if len(rows) > MAX_AXIOM_ROWS:
        raise ValueError(f"X has {len(rows)} rows; check a sample of at most {MAX_AXIOM_ROWS}.")
    if isinstance(metric, Custom):  # called directly, since a negative value is a finding here
        values = [metric.function(a, b) for a in rows for b in rows]
        D = checks.floats(values, "distances").reshape(len(rows), len(rows))
    else:
        D = pairwise(rows, metric=metric)
    return next(violations(D, rows), None)
