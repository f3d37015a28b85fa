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
from .._blocks import CACHE, blocks, run
from .._support import checks
from .._support.estimator import Estimator
from .._support.types import Floats, Ints, Table
from ..bell_curve import in_units, log_gaussian_volume, quick_sums
from ..curse_of_dimensionality import log_ball_volume
from ..distances import euclidean
from ..metrics.space import Space
from ..neighbors import TIE
from ..search import SearchLike, build_index
from ..weighting import Gaussian
from .bandwidth import bandwidth_by_rule

NEIGHBORS_AT_ONCE = 2**20  # bounds the memory, however many queries come
MAX_CELLS = 1e11  # from the origin; farther out, floats cannot tell where a cell ends


class Density(Estimator):
    """What the estimates share. Each supplies `window`, and the formula above does the rest."""

    _estimator_type = "density_estimator"

    def fit(self, X: Table, y: Any = None) -> Self:
        """Remember these examples. y is ignored; scikit-learn's pipelines pass it."""
        points = checks.numbers(X).copy()
        self._prepare(points)
        self.X_ = points
        self._note_columns(X, points)
        return self

    def score_samples(self, Q: Table) -> Floats:
        """The logarithm of the density at each row of Q."""
        Q, m = self._read(Q), len(self.X_)
        counts, log_volume = self.window(Q, np.zeros(m, dtype=np.intp))
        with np.errstate(divide="ignore"):  # an empty window has density 0, whose log is -inf
            return np.log(counts[:, 0] / m) - log_volume

    def density(self, Q: Table) -> Floats:
        """The density at each row of Q."""
        return np.exp(self.score_samples(Q))

    def score(self, X: Table, y: Any = None) -> float:
        """The log likelihood of these examples: the sum of their log densities."""
        return float(self.score_samples(X).sum())

    def window(self, Q: Floats, groups: Ints) -> tuple[Floats, Floats]:
        """For each query: the count of each group of examples in its window, and the log volume.

        `groups` gives each example a number 0, 1, 2, ..., such as that of its class.
        """
        raise NotImplementedError

    def _prepare(self, X: Floats) -> None:
        """Check the settings, and work out whatever does not depend on the query."""
        raise NotImplementedError

    def _read(self, Q: Table) -> Floats:
        return self._match_columns(Q, checks.numbers(Q, "Q"))


class Histogram(Density):
    """Counts in cells of side `width`, with a corner at `origin`. A cell holds its lower edge.

    >>> Histogram(width=2).fit([[1], [2], [3], [7]]).density([[0], [2], [5]])
    array([0.125, 0.25 , 0.   ])
    """

    def __init__(self, width: float = 1.0, origin: float = 0.0) -> None:
        self.width = width
        self.origin = origin

    def window(self, Q: Floats, groups: Ints) -> tuple[Floats, Floats]:
        counts = np.zeros((len(self.cells_) + 1, groups.max() + 1))  # the last row: an empty cell
        np.add.at(counts, (self.homes_, groups), 1)
        homes = [self.cells_.get(cell, -1) for cell in map(tuple, self._cells(Q).tolist())]
        return counts[homes], np.full(len(Q), Q.shape[1] * math.log(self.width))

    def _cells(self, X: Floats) -> Floats:
        """Each point's cell. As on paper, 0.3 starts cell 3 of width 0.1, though 0.3 / 0.1 < 3."""
        with np.errstate(over="ignore"):
            steps = np.clip((X - self.origin) / self.width, -2 * MAX_CELLS, 2 * MAX_CELLS)
        rounding = 4 * np.finfo(float).eps * (np.abs(steps) + abs(self.origin) / self.width)
        return np.floor(steps + rounding + TIE)

    def _prepare(self, X: Floats) -> None:
        width, origin = checks.positive(self.width, "width"), checks.floats(self.origin, "origin")
        if origin.ndim:
            raise ValueError(f"origin must be one number; got {self.origin!r}.")
        if float(np.abs(X).max() + abs(origin)) > MAX_CELLS * width:
            raise ValueError(f"width={width} is too small for numbers this large; widen the cells.")
        self.cells_: dict[tuple[float, ...], int] = {}  # only the occupied cells are stored
        cells = map(tuple, self._cells(X).tolist())
        self.homes_ = np.array([self.cells_.setdefault(cell, len(self.cells_)) for cell in cells])


class KernelDensity(Density):
    """The mean of m Gaussian bumps, one on each example, with standard deviation `bandwidth`.

    The bandwidth is a number, or a rule: "silverman" or "scott". `bandwidth_` is the one used.

    >>> KernelDensity(bandwidth=1).fit([[0], [2]]).density([[0], [1]]).round(3)
    array([0.226, 0.242])
    """

    def __init__(self, bandwidth: float | str = "silverman") -> None:
        self.bandwidth = bandwidth

    def score_samples(self, Q: Table) -> Floats:
        """The logarithm of the density: by a shortcut where it is safe, and else by `window`."""
        Q, (m, n) = self._read(Q), self.X_.shape
        (sums,) = quick_sums(self.X_, Q, self.bandwidth_)
        logs, sure = np.empty(len(Q)), sums > 0
        logs[sure] = np.log(sums[sure] / m) - log_gaussian_volume(self.bandwidth_, n)
        if not sure.all():
            logs[~sure] = super().score_samples(Q[~sure])
        return logs

    def window(self, Q: Floats, groups: Ints) -> tuple[Floats, Floats]:
        h, sizes = self.bandwidth_, np.bincount(groups)
        X = self.X_[np.argsort(groups, kind="stable")]  # so that a group is a run of columns
        counts, least = np.empty((len(Q), len(sizes))), np.empty(len(Q))

        def count(block: slice) -> None:
            z = in_units(euclidean.all_pairs(Q[block], X), h)
            counts[block] = np.add.reduceat(Gaussian(C=2)(z), sizes.cumsum() - sizes, axis=1)
            least[block] = z.min(axis=1)

        run(count, blocks(len(Q), CACHE // len(X)))
        # `Gaussian` scales the nearest example's weight up to 1; scale the volume up to match.
        return counts, log_gaussian_volume(h, X.shape[1]) + least**2 / 2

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
        (m, n), size = self.X_.shape, int(groups.max()) + 1
        k = checks.neighbor_count(self.k, m)
        counts, radius = np.empty((len(Q), size)), np.empty(len(Q))
        for block in blocks(len(Q), NEIGHBORS_AT_ONCE // k):
            distances, rows = self.index_.search(Q[block], k)
            counts[block] = voting.tally(groups[rows], np.ones(rows.shape), size)
            radius[block] = distances[:, -1]
        with np.errstate(divide="ignore"):
            return counts, log_ball_volume(n) + n * np.log(radius)

    def _prepare(self, X: Floats) -> None:
        checks.neighbor_count(self.k, len(X))
        self.index_ = build_index(Space(X, euclidean), self.search)
