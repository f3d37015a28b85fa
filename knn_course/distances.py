"""How far apart are two examples? (Lecture: "Metrics", "Distances"; chapter: section 3.1.)

Call a distance on two examples, or give it to a model as `metric=`, by itself or by its name.

>>> euclidean([0, 0], [3, 4]), manhattan([0, 0], [3, 4]), chebyshev([0, 0], [3, 4])
(5.0, 7.0, 4.0)

In the formulas, a and b are arrays whose last axis, `axis=-1`, runs over the features. So the same
line measures one pair of points, or a whole table against one point:

>>> euclidean([[3, 4], [6, 8]], [0, 0])
array([ 5., 10.])

To add a distance of your own, write a function of two examples. It needs no decorator.

>>> def count_far_apart(a, b):
...     return np.sum(np.abs(a - b) > 1)
>>> pairwise([[0, 0], [1, 5]], metric=count_far_apart)
array([[0., 1.],
       [1., 0.]])

That function is called once for each pair. It is faster to subclass `Metric`, whose `between` gets
many pairs at once: say, a of shape (queries, 1, features) and b of shape (1, examples, features).

>>> class CountFarApart(Metric):
...     def between(self, a, b):
...         return np.sum(np.abs(a - b) > 1, axis=-1)
>>> CountFarApart()([0, 0], [1, 5])
1.0

A `Metric` has more steps, which a subclass may replace but seldom needs to. In order: `read` checks
the user's table, `fit` learns from the training rows, `encode` turns rows into the points that
`between` measures, and `report` turns its result into what the user sees.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from ._support import cells, checks
from ._support.metric import Custom, Metric, attribute_weights
from ._support.norms import PNorm, at_any_magnitude, p_norm
from ._support.space import Space
from ._support.types import Array, Floats, Table
from .axioms import MAX_ROWS, Violation, violations
from .edit_distance import Edit
from .mixed_distance import Mixed


@p_norm(2)
def euclidean(a: Floats, b: Floats) -> Floats:
    """The length of the straight line from a to b."""
    return np.sqrt(np.sum((a - b) ** 2, axis=-1))


@p_norm(1)
def manhattan(a: Floats, b: Floats) -> Floats:
    """The length of a walk from a to b along the axes."""
    return np.sum(np.abs(a - b), axis=-1)


@p_norm(np.inf)
def chebyshev(a: Floats, b: Floats) -> Floats:
    """The largest gap in any one feature."""
    return np.max(np.abs(a - b), axis=-1)


# `@p_norm` wraps each formula above in a `Metric`, which checks the input and makes it an array of
# floats. It also tells the fast searches what geometry they can rely on, as `built_in=True` does
# below. Both are promises about the package's own formulas, so leave them off yours.


@dataclass(frozen=True)
class Minkowski(PNorm, built_in=True):
    """The p-norm, of which the three above are the cases p = 2, p = 1 and p = inf.

        d(a, b) = (sum over j of  w_j |a_j - b_j|^p) ^ (1/p)

    The attribute `weights` w are 1 unless given. For p = inf, they multiply the gaps.

    >>> Minkowski(1)([0, 0], [3, 4]), Minkowski(1, weights=[10, 1])([0, 0], [3, 4])
    (7.0, 34.0)
    """

    p: float = 2
    weights: Sequence[float] | None = None

    @at_any_magnitude  # rescales the gaps where their powers would not fit in a float
    def between(self, a: Floats, b: Floats) -> Floats:
        gaps = np.abs(a - b)
        if self.weights is not None:
            gaps = gaps * self.stretch  # w^(1/p), which the power below turns into w
        if self.p == np.inf:
            return np.max(gaps, axis=-1)
        return np.sum(gaps**self.p, axis=-1) ** (1 / self.p)

    def __post_init__(self) -> None:
        """Check the settings."""
        if not isinstance(self.p, Real) or not self.p > 0:
            raise ValueError(f"p must be a number above 0; got {self.p!r}.")
        object.__setattr__(self, "weights", attribute_weights(self.weights))


class SquaredEuclidean(Minkowski, built_in=True):
    """The chapter's distance. It ranks neighbors as Euclidean distance does, but is no metric.

    So a search orders rows by `between`, which is Euclidean, and squares only what it reports.

    >>> squared_euclidean([0, 0], [3, 4])
    25.0
    """

    def __init__(self, weights: Sequence[float] | None = None) -> None:
        super().__init__(2, weights)

    def report(self, distances: Floats) -> Floats:
        if distances.max(initial=0) > 1e154:
            raise ValueError('A squared distance is too large for a float; use metric="euclidean".')
        return distances**2


class Cosine(PNorm, built_in=True):
    """Compares directions, and ignores lengths: 1 - cos(angle) = 1 - a·b / (|a| |b|).

    It runs from 0 (same direction) through 1 (at right angles) to 2 (opposite). For vectors of
    length 1, |a - b|² = 2 - 2 a·b. So there are three steps: `encode` scales every row to length
    1, `between` takes the Euclidean distance d, and `report` turns that into d² / 2.

    >>> cosine([1, 2], [10, 20]), round(cosine([1, 0], [0, 5]), 12)
    (0.0, 1.0)
    """

    noise = 1e-15  # parallel rows can end up this far apart, through rounding alone

    def encode(self, X: Floats) -> Floats:
        origin = np.zeros(X.shape[1])
        lengths = euclidean.between(X, origin)
        if not lengths.all():
            raise ValueError(
                f"Row {lengths.argmin()} is all zeros, so it has no direction and no cosine "
                "distance. Leave it out, or use another metric. If a scaler moved the row to 0, "
                "use cosine distance without the scaler."
            )
        return X / lengths[:, None]

    def between(self, a: Floats, b: Floats) -> Floats:
        d = euclidean.between(a, b)
        return np.where(d < self.noise, 0.0, d)

    def report(self, distances: Floats) -> Floats:
        return distances**2 / 2


class Hamming(Mixed, built_in=True):
    """The number of attributes, or of letters, in which two examples differ.

    It builds on `Mixed`, which replaces each word by a code before `between` sees it.

    >>> hamming(["sunny", "hot", "calm"], ["rainy", "hot", "windy"]), hamming("acgt", "aggt")
    (2.0, 1.0)
    """

    all_nominal = True  # here numbers too are just the same or different

    def between(self, a: Array, b: Array) -> Floats:
        differs = a != b
        if self.weights is not None:
            differs = differs * self.weights
        return np.sum(differs, axis=-1, dtype=float)

    def read(self, X: Table, name: str = "X") -> Array:
        return super().read(cells.spelled_out(X), name)


squared_euclidean = SquaredEuclidean()
cosine = Cosine()
hamming = Hamming()
edit = Edit()  # between strings of any lengths

MetricLike = str | Metric | Callable[[Any, Any], float]
METRICS: dict[str, Metric] = {
    "euclidean": euclidean,
    "squared_euclidean": squared_euclidean,
    "manhattan": manhattan,
    "chebyshev": chebyshev,
    "hamming": hamming,
    "cosine": cosine,
    "edit": edit,
    "mixed": Mixed(),  # for rows of words and numbers
}


def pairwise(X: Table, Q: Table | None = None, metric: MetricLike = "euclidean") -> Floats:
    """The matrix D whose entry D[i, j] is the distance from X[i] to Q[j], or without Q, to X[j].

    >>> pairwise([[0, 0], [3, 4]])
    array([[0., 5.],
           [5., 0.]])
    """
    space = Space(X, resolve(metric))  # checks X, and lets the metric learn any ranges from it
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
    if len(rows) > MAX_ROWS:
        raise ValueError(f"X has {len(rows)} rows; check a sample of at most {MAX_ROWS}.")
    if metric.built_in:
        D = pairwise(rows, metric=metric)
    else:  # `pairwise` would refuse a negative distance, which is just what we are looking for
        space = Space(rows, metric)
        points = space.points
        each_row = [space.metric.between(points[[i]], points) for i in range(len(points))]
        D = space.metric.report(checks.floats(each_row, "distances"))
    return next(violations(D, rows), None)


def resolve(metric: MetricLike) -> Metric:
    """The Metric that a name or a function stands for."""
    if isinstance(metric, type):
        raise TypeError(f"Pass a metric, not its class: write {metric.__name__}(...).")
    if isinstance(metric, Metric) and not metric.has_formula_in_call:
        return metric
    if callable(metric):
        return Custom(metric)
    others = ", distances.Minkowski(p), or a function of two examples"
    return checks.choice(metric, METRICS, "metric", others)


__all__ = [
    "Cosine",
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
