"""Cheap stand-ins for the distance, each with a bound on how wrong it can be.

A screen gives every (query, row) pair a score. Told a score that k rows reach, it names a limit
that the true k nearest rows, and all rows tied with them, cannot exceed. Rounding, outliers and
offsets can only loosen that limit and so lengthen the shortlist; they never change the answer.

Rows are scored in tiles of `width` rows. The last tiles are filled up with a score of BLANK.
"""

from collections.abc import Callable

import numpy as np

from .._support.norms import require_geometry
from .._support.space import Space
from .._support.types import Array, Bools, Floats
from ..neighbors import MARGIN
from .threads import CACHE, blocks, run

Score = Callable[[int, Array], None]  # fills out[tile, query, row], from a given first tile on
Limit = Callable[[Array], Array]
BLANK: dict[type, float] = {np.float32: 1e38, np.float64: 1e308}


class Screen:
    """Works on points moved near the origin and scaled to lie within ±1.

    Rounding errors grow with the size of the numbers, so an offset such as 1.7e9 has to go.
    `tiles[tile, feature, row]` holds the moved rows, with one more number for each: its `extra`.
    A search that arranges the rows in its own way asks for no tiles.
    """

    def __init__(self, space: Space, dtype: type, tiles: int = 0, width: int = 1) -> None:
        X, metric = space.points, require_geometry(space.metric, "A screen")
        n, self.p, self.dtype = X.shape[1], metric.p, dtype
        sample = np.sort(X[:: len(X) // 32 + 1], axis=0)
        self.center = sample[len(sample) // 2]  # a median, which an outlier cannot drag away
        stretch = np.ones(1) if metric.stretch is None else metric.stretch / metric.stretch.max()
        reach = max(X.max() - self.center.min(), self.center.max() - X.min(), metric.noise, 1e-290)
        self.scale = stretch / reach
        info = np.finfo(dtype)
        self.error = (2 * n + 16) * float(info.eps)  # of a sum of n products, and more
        self.underflow = float(info.tiny) * 1e8 + (metric.noise / reach) ** 2
        self.tiles: Array = np.empty((tiles, n + 1, width), dtype=dtype)

        def store(part: slice) -> None:
            moved = self.moved(X[part.start * width : part.stop * width])
            rows: Array = np.empty(((part.stop - part.start) * width, n + 1), dtype=dtype)
            real, blank = rows[: len(moved)], rows[len(moved) :]
            real[:, :n], real[:, n] = moved, self.extra(moved)
            blank[:, :n], blank[:, n] = 0, BLANK[dtype]
            self.tiles[part] = rows.reshape(-1, width, n + 1).transpose(0, 2, 1)

        run(store, blocks(tiles, 2 * CACHE // (n * width)))

    def extra(self, moved: Floats) -> Floats:
        """The part of each row's score that does not depend on the query."""
        raise NotImplementedError

    def prepare(self, Q: Floats) -> tuple[Score, Limit]:
        """For these queries: how to score tiles, and the rule from a k-th score to its limit."""
        raise NotImplementedError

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


class Product(Screen):
    """Euclidean distance by a matrix product, the fastest thing that NumPy can do.

    Expand the square: d² = |q|² - 2 q·x + |x|². The first term is the same for every row, so
    score = [-2q, 1] · [x, |x|²]. In floats that is off by at most e (|q|² + |x|²), for e =
    `error`. Storing (1 - e)|x|² in place of |x|² pays for the row's part in advance:

        score + (1 - e)|q|²  <=  d²  <=  score + (1 + e)|q|² + 2e|x|²

    As |x| <= |q| + d, we have |x|² <= 2|q|² + 2d², and the right side gives
    d² <= (score + (1 + 5e)|q|²) / (1 - 4e). No |x| is left, so an outlier in X costs nothing.
    """

    def extra(self, moved: Floats) -> Floats:
        return np.einsum("ij,ij->i", moved, moved) * (1 - self.error)

    def prepare(self, Q: Floats) -> tuple[Score, Limit]:
        moved, remote = self.moved_queries(Q)
        left: Array = np.ones((len(Q), Q.shape[1] + 1), dtype=self.dtype)
        np.multiply(moved, -2, out=left[:, :-1], casting="same_kind")
        q2 = np.einsum("ij,ij->i", moved, moved)

        def score(first: int, out: Array) -> None:
            np.matmul(left, self.tiles[first : first + len(out)], out=out)

        return score, lambda kth: self.limit(kth, q2, remote)

    def limit(self, kth: Array, q2: Floats, remote: Bools) -> Floats:
        """The limit for queries of squared length q2, given a score that k rows reach."""
        e = self.error
        d2 = (kth + (1 + 5 * e) * q2) / (1 - 4 * e) * MARGIN**2
        return np.where(remote, np.inf, d2 - (1 - e) * q2 + self.underflow)


class ShortFloats(Screen):
    """Manhattan or Chebyshev distance a feature at a time, on floats of half the length.

    With |q| for the query's p-norm, rounding moves a distance by at most
    e (|q| + |x|) <= e (2|q| + d). Allow for that twice: in the k-th score, and in the row's own.
    """

    def extra(self, moved: Floats) -> Floats:
        return np.zeros(len(moved))

    def prepare(self, Q: Floats) -> tuple[Score, Limit]:
        moved, remote = self.moved_queries(Q)
        short: Array = moved.T.astype(self.dtype)
        combine, e = np.add if self.p == 1 else np.maximum, self.error
        slack = 2 * e * combine.reduce(np.abs(moved), axis=1) + self.underflow

        def score(first: int, out: Array) -> None:
            tiles, queries, width = out.shape
            *features, extra = np.hstack(list(self.tiles[first : first + tiles]))
            total, gaps = np.empty((2, queries, tiles * width), self.dtype)
            total[:] = extra
            for of_queries, of_rows in zip(short, features):
                np.subtract(of_queries[:, None], of_rows, out=gaps)
                combine(total, np.abs(gaps, out=gaps), out=total)
            out[:] = total.reshape(queries, tiles, width).transpose(1, 0, 2)

        def limit(kth: Array) -> Array:
            return np.where(remote, np.inf, (kth + slack) * (1 + 3 * e) * MARGIN + slack)

        return score, limit
