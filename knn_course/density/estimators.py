"""Three ways to estimate a density from examples (chapter: section 3.6).

Each puts a window on the query q, and divides the share of the examples in it by its volume:

    p(q) = count / (m volume)

    Histogram        the window is the cell of a fixed grid that q falls in
    KernelDensity    it is centered on q and soft: an example counts exp(-d² / 2h²)
    KNNDensity       it is the smallest ball around q that holds k examples

Answers are logarithms, since far from the data a density is too small for a float.
"""

import math
from typing import Any, Self

import numpy as np

from .. import voting
from .._support import checks
from .._support.estimator import Scored
from .._support.space import Space
from .._support.types import Floats, Ints, Table
from .._support.workload import few_at_a_time, with_shortcut
from ..bell_curve import in_units, log_gaussian_volume
from ..curse_of_dimensionality import log_ball_volume
from ..distances import euclidean
from ..neighbors import TIE, SearchLike, build_index
from ..weighting import Gaussian
from .bandwidth import bandwidth_by_rule

MAX_CELLS = 1e11  # from the origin; farther out, floats cannot tell where a cell ends


class Density(Scored):
    """What the estimates share. Each supplies `window`, and the formula above does the rest."""

    _estimator_type = "density_estimator"

    def fit(self, X: Table, y: Any = None) -> Self:
        """Remember these examples. y is ignored; scikit-learn's pipelines pass it."""
        points = checks.numbers(X).copy()
        self._prepare(points)
        self.X_ = points
        self._note_fit(X, points)
        return self

    @with_shortcut  # for very many queries, `fast/` may have a quicker way to the same sums
    @few_at_a_time
    def score_samples(self, Q: Table) -> Floats:
        """The logarithm of the density at each row of Q."""
        m = len(self.X_)
        counts, log_volume = self.window(Q, groups=np.zeros(m, dtype=np.intp))
        with np.errstate(divide="ignore"):  # an empty window has density 0, whose log is -inf
            return np.log(counts[:, 0] / m) - log_volume

    def density(self, Q: Table) -> Floats:
        """The density at each row of Q."""
        return np.exp(self.score_samples(Q))

    def score(self, X: Table, y: Any = None, sample_weight: Any = None) -> float:
        """The log likelihood of these examples: the sum of their log densities."""
        logs = self.score_samples(X)
        weights = checks.weighted(logs, sample_weight)
        counted = weights > 0
        return float(np.sum(weights[counted] * logs[counted]))

    def window(self, Q: Floats, groups: Ints) -> tuple[Floats, Floats]:
        """For each query: the count of each group of examples in its window, and the log volume.

        `groups` gives each example a number 0, 1, 2, ..., such as that of its class.
        """
        raise NotImplementedError

    def _prepare(self, X: Floats) -> None:
        """Check the settings, and work out whatever does not depend on the query."""
        raise NotImplementedError

    def _numbers_per_query(self) -> int:
        """The memory that a query takes."""
        return self.n_features_in_


class Histogram(Density):
    """Counts in cells of side `width`, with a corner at `origin`. A cell holds its lower edge.

    >>> Histogram(width=2).fit([[1], [2], [3], [7]]).density([[0], [2], [5]])
    array([0.125, 0.25 , 0.   ])
    """

    def __init__(self, width: float = 1.0, origin: float = 0.0) -> None:
        self.width = width
        self.origin = origin

    def window(self, Q: Floats, groups: Ints) -> tuple[Floats, Floats]:
        cells, cell_of_query = np.unique(self._cells(Q), axis=0, return_inverse=True)
        counts = np.zeros((len(cells), groups.max() + 1))
        for i, cell in enumerate(cells.tolist()):
            members = self.members_.get(tuple(cell), [])
            counts[i] = np.bincount(groups[members], minlength=counts.shape[1])
        log_volume = Q.shape[1] * math.log(self.width)
        return counts[cell_of_query.ravel()], np.full(len(Q), log_volume)

    def _cells(self, X: Floats) -> Floats:
        """Each point's cell. As on paper, 0.3 starts cell 3 of width 0.1, though 0.3 / 0.1 < 3."""
        with np.errstate(over="ignore"):
            steps = np.clip((X - self.origin) / self.width, -2 * MAX_CELLS, 2 * MAX_CELLS)
        rounding = 4 * np.finfo(float).eps * (np.abs(steps) + abs(self.origin) / self.width)
        return np.floor(steps + rounding + TIE)

    def _prepare(self, X: Floats) -> None:
        width = checks.positive(self.width, "width")
        origin = checks.floats(self.origin, "origin")
        if origin.ndim:
            raise ValueError(f"origin must be one number; got {self.origin!r}.")
        if float(np.abs(X).max() + abs(origin)) > MAX_CELLS * width:
            raise ValueError(f"width={width} is too small for numbers this large; widen the cells.")
        self.members_: dict[tuple[float, ...], list[int]] = {}  # the rows in each occupied cell
        for row, cell in enumerate(self._cells(X).tolist()):
            self.members_.setdefault(tuple(cell), []).append(row)


class KernelDensity(Density):
    """The mean of m Gaussian bumps, one on each example, with standard deviation `bandwidth`.

    The bandwidth is a number, or a rule: "silverman" or "scott". `bandwidth_` is the one used.

    >>> KernelDensity(bandwidth=1).fit([[0], [2]]).density([[0], [1]]).round(3)
    array([0.226, 0.242])
    """

    def __init__(self, bandwidth: float | str = "silverman") -> None:
        self.bandwidth = bandwidth

    def window(self, Q: Floats, groups: Ints) -> tuple[Floats, Floats]:
        z = in_units(euclidean.all_pairs(Q, self.X_), self.bandwidth_)  # distances, in bandwidths
        weights = Gaussian(C=2)(z)
        counts = voting.tally(groups, weights, groups.max() + 1)
        # `Gaussian` scales the nearest example's weight up to 1; scale the volume up to match.
        log_volume = log_gaussian_volume(self.bandwidth_, Q.shape[1]) + z.min(axis=1) ** 2 / 2
        return counts, log_volume

    def _numbers_per_query(self) -> int:
        return len(self.X_)

    def _prepare(self, X: Floats) -> None:
        if isinstance(self.bandwidth, str):
            self.bandwidth_ = bandwidth_by_rule(X, self.bandwidth)
        else:
            self.bandwidth_ = checks.positive(self.bandwidth, "bandwidth")


class KNNDensity(Density):
    """k / (m V r^n), where r is the distance to the k-th neighbor and V the unit ball's volume.

    It is no true density: its integral is infinite. On top of k equal examples, it is inf itself.

    >>> KNNDensity(k=2).fit([[1], [2], [3], [7]]).density([[0], [2]])
    array([0.125, 0.25 ])
    """

    def __init__(self, k: int | None = 5, search: SearchLike = "auto") -> None:
        self.k = k
        self.search = search

    def window(self, Q: Floats, groups: Ints) -> tuple[Floats, Floats]:
        distances, rows = self.index_.query(Q, self.k)
        counts = voting.tally(groups[rows], np.ones(rows.shape), groups.max() + 1)
        radius = distances[:, -1]
        n = Q.shape[1]
        with np.errstate(divide="ignore"):  # a radius of 0 gives a log volume of -inf
            log_volume = log_ball_volume(n) + n * np.log(radius)
        return counts, log_volume

    def _numbers_per_query(self) -> int:
        return checks.neighbor_count(self.k, len(self.X_))

    def _prepare(self, X: Floats) -> None:
        checks.neighbor_count(self.k, len(X))
        self.index_ = build_index(Space(X, euclidean), self.search)
