"""Cheap stand-ins for the distance, each with a bound on how wrong it can be.

A screen gives every (query, row) pair a score. Told a score that k rows reach, it names a limit
that the true k nearest rows, and all rows tied with them, cannot exceed. Rounding, outliers and
offsets can only loosen that limit and so lengthen the shortlist; they never change the answer.

Rows are scored in tiles of `width` rows. The last tiles are filled up with a score of BLANK.
"""

from collections.abc import Callable

import numpy as np

from .._blocks import CACHE, blocks, run
from .._support.types import Array, Bools, Floats
from ..metrics.minkowski import Minkowski
from ..metrics.space import Space
from ..neighbors import MARGIN

Score = Callable[[int, Array], None]  # fills out[tile, query, row], from a given first tile on
Limit = Callable[[Array], Array]
BLANK: dict[type, float] = {np.float32: 1e38, np.float64: 1e308}


class Screen:
    """The true distances as scores. This is no faster, but it works for every metric."""

    dtype: type = np.float64

    def __init__(self, space: Space) -> None:
        self.space = space

    def prepare(self, Q: Array) -> tuple[Score, Limit]:
        """For these queries: how to score tiles, and the rule from a k-th score to its limit."""
        X, metric = self.space.points, self.space.metric
        return tiled(len(X), lambda rows: metric.all_pairs(Q, X[rows])), lambda kth: kth * MARGIN


def tiled(m: int, scores_for: Callable[[slice], Array]) -> Score:
    """Cut into tiles the matrix of scores, one line per query, that a function gives."""

    def score(first: int, out: Array) -> None:
        tiles, queries, width = out.shape
        start, stop = first * width, (first + tiles) * width
        scores = scores_for(slice(start, stop)) if start < m else out[0, :, :0]
        if stop > m:
            blanks = np.full((queries, min(stop - m, stop - start)), BLANK[out.dtype.type])
            scores = np.hstack([scores, blanks.astype(out.dtype)])
        out[:] = scores.reshape(queries, tiles, width).transpose(1, 0, 2)

    return score


class Rounded(Screen):
    """A screen that works on points moved near the origin and scaled to lie within ±1.

    Rounding errors grow with the size of the numbers, so an offset such as 1.7e9 has to go.
    """

    def __init__(self, X: Floats, metric: Minkowski, dtype: type) -> None:
        self.dtype = dtype
        sample = np.sort(X[:: len(X) // 32 + 1], axis=0)
        self.center = sample[len(sample) // 2]  # a median, which an outlier cannot drag away
        stretch = np.ones(1) if metric.stretch is None else metric.stretch / metric.stretch.max()
        reach = max(X.max() - self.center.min(), self.center.max() - X.min(), metric.noise, 1e-290)
        self.scale = stretch / reach
        info = np.finfo(dtype)
        self.error = (2 * X.shape[1] + 16) * float(info.eps)  # of a sum of n products, and more
        self.underflow = float(info.tiny) * 1e8 + (metric.noise / reach) ** 2

    def moved(self, X: Floats) -> Floats:
        """The points in the screen's own coordinates."""
        moved = X - self.center
        moved *= self.scale
        return moved

    def moved_queries(self, Q: Floats) -> tuple[Floats, Bools]:
        """The same for queries, and which of them are too remote to score without overflow."""
        with np.errstate(over="ignore"):
            moved = self.moved(Q)
        remote = np.zeros(len(Q), dtype=bool)
        if max(moved.max(), -moved.min()) > 1e15:
            remote = np.abs(moved).max(axis=1) > 1e15
            moved[remote] = 0
        return moved, remote


class Product(Rounded):
    """Euclidean distance by a matrix product, the fastest thing that NumPy can do.

    Expand the square: d² = |q|² - 2 q·x + |x|². The first term is the same for every row, so
    score = [-2q, 1] · [x, |x|²]. In floats that is off by at most e (|q|² + |x|²), for e =
    `error`. Storing (1 - e)|x|² in place of |x|² pays for the row's part in advance:

        score + (1 - e)|q|²  <=  d²  <=  score + (1 + e)|q|² + 2e|x|²

    As |x| <= |q| + d, we have |x|² <= 2|q|² + 2d², and the right side gives
    d² <= (score + (1 + 5e)|q|²) / (1 - 4e). No |x| is left, so an outlier in X costs nothing.
    """

    def __init__(self, X: Floats, metric: Minkowski, dtype: type, tiles: int, width: int) -> None:
        super().__init__(X, metric, dtype)
        n = X.shape[1]
        self.tiles: Array = np.empty((tiles, n + 1, width), dtype=dtype)

        def store(part: slice) -> None:
            moved = self.moved(X[part.start * width : part.stop * width])
            rows: Array = np.empty(((part.stop - part.start) * width, n + 1), dtype=dtype)
            real, blank = rows[: len(moved)], rows[len(moved) :]
            real[:, :n], real[:, n] = moved, np.einsum("ij,ij->i", moved, moved) * (1 - self.error)
            blank[:, :n], blank[:, n] = 0, BLANK[dtype]
            self.tiles[part] = rows.reshape(-1, width, n + 1).transpose(0, 2, 1)

        run(store, blocks(tiles, 2 * CACHE // (n * width)))

    def prepare(self, Q: Floats) -> tuple[Score, Limit]:
        moved, remote = self.moved_queries(Q)
        left: Array = np.ones((len(Q), Q.shape[1] + 1), dtype=self.dtype)
        np.multiply(moved, -2, out=left[:, :-1], casting="same_kind")
        q2, e = np.einsum("ij,ij->i", moved, moved), self.error

        def score(first: int, out: Array) -> None:
            np.matmul(left, self.tiles[first : first + len(out)], out=out)

        def limit(kth: Array) -> Array:
            d2 = (kth + (1 + 5 * e) * q2) / (1 - 4 * e) * MARGIN**2
            return np.where(remote, np.inf, d2 - (1 - e) * q2 + self.underflow)

        return score, limit


class ShortFloats(Rounded):
    """Another p-norm by its own formula, on floats of half the length, stored by feature.

    With |q| for the query's p-norm, rounding moves a distance by at most
    e (|q| + |x|) <= e (2|q| + d). Allow for that twice: in the k-th score, and in the row's own.
    """

    def __init__(self, X: Floats, metric: Minkowski, dtype: type) -> None:
        super().__init__(X, metric, dtype)
        self.metric = Minkowski(metric.p)
        self.rows: Array = np.empty(X.shape, dtype=dtype, order="F")
        for part in blocks(len(X), CACHE // X.shape[1]):
            self.rows[part] = self.moved(X[part])

    def prepare(self, Q: Floats) -> tuple[Score, Limit]:
        moved, remote = self.moved_queries(Q)
        short: Array = moved.astype(self.dtype)
        e = self.error + 64 * float(np.finfo(self.dtype).eps)  # and the error of a p-th root
        slack = 2 * e * self.metric.between(moved, 0 * moved) + self.underflow

        def limit(kth: Array) -> Array:
            return np.where(remote, np.inf, (kth + slack) * (1 + 3 * e) * MARGIN + slack)

        X = self.rows
        return tiled(len(X), lambda rows: self.metric.between(short[:, None], X[rows])), limit
