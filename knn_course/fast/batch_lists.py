"""Inverted lists, turned around: a loop over the cells, and not over the queries.

Each cell meets all the queries that probe it in one product of short floats. As in brute force,
those scores only shortlist, within the error that `screens.Product` allows for. The same product
finds the nearest centers, of rows and of queries; the exact search settles every close call.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .._support.space import Space
from .._support.types import Array, Bools, Floats, Ints
from ..distances import euclidean
from ..neighbors import Index
from .rank import kth_smallest
from .screens import Product
from .shortlist import MAX_PAIRS, Method, limit_pairs
from .threads import CACHE, blocks, run

NUMBERS = 2**23  # in the largest array of a block
GROUPS = 64  # a long line of scores is boiled down to so many minima


class Short(NamedTuple):
    """Points in the screen's coordinates, as short floats [x, (1 - e)|x|²]; their |x|²; and which
    of them are too remote to score."""

    floats: Array
    squares: Floats
    remote: Bools

    def part(self, which: slice) -> "Short":
        """Some of the points."""
        return Short(self.floats[which], self.squares[which], self.remote[which])


class BatchLists(Method):
    """The answer of `indexes.ListIndex`, for many queries at once."""

    measures_in_threads = True  # one block runs at a time, and its products have all the threads

    def __init__(self, space: Space, centers: Floats, probes: int) -> None:
        super().__init__(space)
        self.centers, self.probes = centers, probes
        self.screen = Product(space, np.float32)
        self.among_centers = Index(Space(centers, euclidean))
        self.short_centers = self.shortened(centers).floats
        self.short_centers[:, :-1] *= -2

        X = space.points
        self.short = self.shortened(X)
        parts = blocks(len(X), NUMBERS // max(centers.shape))
        cells = np.hstack([self.closest(X[p], self.short.part(p), 1).argmax(axis=1) for p in parts])
        self.sizes = np.bincount(cells, minlength=len(centers))
        self.lists = np.split(np.argsort(cells, kind="stable"), np.cumsum(self.sizes)[:-1])

    def on(self, space: Space) -> "BatchLists":
        """Copies of a row share its cell, so setting the spare ones aside changes no answer."""
        return BatchLists(space, self.centers, self.probes)

    def probing(self, probes: int) -> "BatchLists":
        """The same lists, for a user who may have changed the number of probes."""
        if probes != self.probes:
            self.probes, self._thinned = probes, None
        return self

    def shortened(self, points: Floats) -> Short:
        """The points, ready for a product."""
        m, n = points.shape
        short = Short(np.empty((m, n + 1), np.float32), np.empty(m), np.zeros(m, bool))

        def store(part: slice) -> None:
            if points is self.space.points:  # the screen was made to fit these
                moved = self.screen.moved(points[part])
            else:
                moved, short.remote[part] = self.screen.moved_queries(points[part])
            short.floats[part, :n] = moved
            short.squares[part] = np.einsum("ij,ij->i", moved, moved)

        run(store, blocks(m, 2 * CACHE // n))
        short.floats[:, n] = (1 - self.screen.error) * short.squares
        return short

    def limits(self, kth: Array, short: Short, which: slice | Ints = slice(None)) -> Array:
        """For each point, the score that its k nearest cannot exceed, if k rows reach `kth`."""
        return self.screen.limit(kth, short.squares[which], short.remote[which]).astype(np.float32)

    def closest(self, points: Floats, short: Short, count: int) -> Bools:
        """A line for each point, which marks its `count` nearest centers."""
        scores = short.floats[:, :-1] @ self.short_centers[:, :-1].T
        scores += self.short_centers[:, -1].copy()
        marks = scores <= self.limits(kth_smallest(scores, count), short)[:, None]
        unsure = np.flatnonzero(np.count_nonzero(marks, axis=1) > count)
        if len(unsure):
            _, cells = self.among_centers.search(points[unsure], count)
            marks[unsure] = False
            marks[unsure[:, None], cells] = True
        return marks

    def pace(self, k: int) -> tuple[int, bool]:
        return min(NUMBERS // max(self.centers.shape), MAX_PAIRS // (5 * k)), False

    def shortlist(self, Q: Array, k: int) -> tuple[Ints, Ints]:
        short = self.shortened(Q)
        probed = self.closest(Q, short, min(self.probes, len(self.centers)))
        probed[probed @ self.sizes < k] = True  # too few candidates: search every cell

        # Any list of k rows or more gives a score that k candidates reach, and so a limit. Keep
        # what is within each query's best limit so far.
        kth = np.full(len(Q), np.inf, np.float32)
        found, count = [], 0
        for askers, rows, scores in self.scores_by_cell(short, probed):
            if len(rows) >= k:
                kth[askers] = np.minimum(kth[askers], _reached_by(scores, k))
            hits = np.flatnonzero(scores <= self.limits(kth[askers], short, askers)[:, None])
            count += len(hits)
            limit_pairs(count, Q)
            lines, places = np.divmod(hits, len(rows))
            found.append((askers[lines], rows[places], scores.take(hits)))
        queries, rows, scores = map(np.concatenate, zip(*found))

        # Few are left, so now the k-th score over all the lists is cheap, and its limit is tight.
        order = np.argsort(scores)
        order = order[np.argsort(queries[order].astype(np.min_scalar_type(len(Q))), kind="stable")]
        queries, rows, scores = queries[order], rows[order], scores[order]
        firsts = np.searchsorted(queries, np.arange(len(Q)))
        within = scores <= self.limits(scores[firsts + k - 1], short)[queries]
        return queries[within], rows[within]

    def scores_by_cell(self, short: Short, probed: Bools) -> Iterator[tuple[Ints, Ints, Array]]:
        """Queries, the rows of a cell that they probe, and the score of each pair.

        The longest lists come first, since they are likeliest to give a tight limit.
        """
        left = -2 * short.floats
        left[:, -1] = 1
        wanted = np.flatnonzero(probed.any(axis=0) & (self.sizes > 0))
        for cell in wanted[np.argsort(-self.sizes[wanted])]:
            rows, askers = self.lists[cell], np.flatnonzero(probed[:, cell])
            right = self.short.floats.take(rows, axis=0).T
            for some in blocks(len(askers), NUMBERS // 2 // len(rows)):
                yield askers[some], rows, left.take(askers[some], axis=0) @ right


def _reached_by(scores: Array, k: int) -> Array:
    """For each line, a low score that k entries reach: the k-th among the minima of its groups."""
    depth = scores.shape[1] // GROUPS
    if depth > 1 and 3 * k <= GROUPS:
        scores = scores[:, : depth * GROUPS].reshape(len(scores), depth, GROUPS).min(axis=1)
    return kth_smallest(scores, k)
