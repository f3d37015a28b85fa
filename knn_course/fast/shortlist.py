"""What all fast searches share: fast code only shortlists, and the textbook formula decides.

A method supplies `shortlist`: for each query, some rows among which its k nearest are sure to be.
This module measures those few with the real metric, and has them ranked by the one rule.
"""

from contextlib import suppress
from functools import cached_property

import numpy as np

from .._support.space import Space
from .._support.types import Array, Floats, Ints
from .._support.workload import by_feature
from .duplicates import Copies
from .rank import rank
from .threads import CACHE, MOST_THREADS, blocks, run

MAX_PAIRS = 2**21 // MOST_THREADS  # the (query, row) pairs that one thread may hold at once


class Crowded(Exception):
    """A block of queries has more candidates than fit in memory; half as many may fit."""


def limit_pairs(pairs: int, Q: Array) -> None:
    """Give up on a block of queries that needs too many pairs, unless it cannot be split."""
    if pairs > MAX_PAIRS and len(Q) > 1:
        raise Crowded


class Method:
    """A way to search the points of a space, with the plain search's answer."""

    measures_in_threads = False

    def __init__(self, space: Space) -> None:
        self.space = space
        self._thinned: tuple[int, Ints, Method] | None = None

    def shortlist(self, Q: Array, k: int) -> tuple[Ints, Ints]:
        """Pairs (query, row), without repeats, that include each query's k nearest and its ties."""
        raise NotImplementedError

    def pace(self, k: int) -> tuple[int, bool]:
        """How many queries to shortlist at once, and whether threads help."""
        return min(4096, 2 * CACHE // k), True

    def on(self, space: Space) -> "Method":
        """The same method for some of the rows."""
        return type(self)(space)

    def search(self, Q: Array, k: int) -> tuple[Floats, Ints]:
        """The distances and rows of each query's k nearest, with spare copies set aside."""
        if len(Q) * len(self.space) > 2 * CACHE and len(Q) > 16 and self._copies.are_many(k):
            thinned = self._thinned
            if thinned is None or thinned[0] != k:
                kept = self._copies.first(k)
                thinned = self._thinned = k, kept, self.on(self.space.take(kept))
            _, kept, smaller = thinned
            distances, rows = smaller.search_every_row(Q, k)
            return distances, kept[rows]
        return self.search_every_row(Q, k)

    def search_every_row(self, Q: Array, k: int) -> tuple[Floats, Ints]:
        """Shortlist, measure and rank, a block of queries at a time."""
        distances, indices = np.empty((len(Q), k)), np.empty((len(Q), k), dtype=np.intp)

        def answer(block: slice) -> None:
            distances[block], indices[block] = self._answer(Q[block], k)

        size, threaded = self.pace(k)
        run(answer, blocks(len(Q), size), threaded)
        return distances, indices

    def _answer(self, Q: Array, k: int) -> tuple[Floats, Ints]:
        with suppress(Crowded):
            return rank(*self.measured_shortlist(Q, k), k)
        distances, rows = zip(*(self._answer(half, k) for half in np.array_split(Q, 2)))
        return np.concatenate(distances), np.concatenate(rows)

    def measured_shortlist(self, Q: Array, k: int) -> tuple[Ints, Ints, Floats]:
        """The shortlisted pairs, and the true distance of each."""
        queries, rows = self.shortlist(Q, k)
        X, distances = self.space.points, np.empty(len(rows))

        def measure(pairs: slice) -> None:
            A, B = pick(Q, queries[pairs]), pick(X, rows[pairs])
            distances[pairs] = self.space.metric.between(A, B)

        # Threads want larger pieces, or they would spend their time queuing for Python's lock.
        size = 2 * CACHE if self.measures_in_threads else CACHE // 2
        run(measure, blocks(len(rows), size // X.shape[1]), self.measures_in_threads)
        return queries, rows, distances

    @cached_property
    def _copies(self) -> Copies:
        return Copies(self.space.points)


def pick(points: Array, rows: Ints) -> Array:
    """points[rows], stored as the formulas like it best."""
    return by_feature(points.take(rows, axis=0))
