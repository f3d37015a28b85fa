"""What all fast searches share: fast code only shortlists, and the textbook formula decides.

A search method supplies `shortlist`: for each query, some rows among which its k nearest are
sure to be. This module measures those few with the real metric and ranks them by the one rule.
"""

import copy
from functools import cached_property
from typing import Self

import numpy as np

from .._blocks import CACHE, THREADS, blocks, run
from .._support import checks
from .._support.types import Array, Floats, Ints, Table
from ..distances import MetricLike, resolve
from ..metrics.minkowski import Minkowski
from ..metrics.space import Space
from ..neighbors import rank
from .duplicates import Copies

MAX_PAIRS = 2**21 // THREADS // 2  # the (query, row) pairs that one thread may hold at once


class Crowded(Exception):
    """A block of queries has more candidates than fit in memory; half as many may fit."""


def limit_pairs(pairs: int, Q: Array) -> None:
    """Give up on a block of queries that needs too many pairs, unless it cannot be split."""
    if pairs > MAX_PAIRS and len(Q) > 1:
        raise Crowded


def spans(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Every pair (i, place) with starts[i] <= place < stops[i], as two arrays.

    >>> spans(np.array([5, 0]), np.array([7, 1]))
    (array([0, 0, 1]), array([5, 6, 0]))
    """
    counts = stops - starts
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + (stops - np.cumsum(counts)).take(owners)


class Index:
    """Stored examples, arranged for finding the nearest ones."""

    def __init__(self, X: Table, metric: MetricLike = "euclidean") -> None:
        self.space = X if isinstance(X, Space) else Space(X, resolve(metric), copy=True)
        self._thinned: tuple[int, Ints, Self] | None = None
        self.build()

    def build(self) -> None:
        """Arrange `self.space.points` for searching."""

    def shortlist(self, Q: Array, k: int) -> tuple[Ints, Ints]:
        """Pairs (query, row), without repeats, that include each query's k nearest and its ties."""
        raise NotImplementedError

    def pace(self, k: int) -> tuple[int, int]:
        """How many queries to shortlist at once, and on how many threads."""
        return min(4096, 2 * CACHE // k), THREADS

    def query(self, Q: Table | None = None, k: int | None = 1) -> tuple[Floats, Ints]:
        """The distances and row numbers of each query's k nearest rows, nearest first.

        Without Q, each stored row is a query, and is not its own neighbor.
        """
        m = len(self.space)
        if Q is None:
            distances, rows = self.among_others(np.arange(m), checks.neighbor_count(k, m - 1))
        else:
            distances, rows = self.search(self.space.encode(Q), checks.neighbor_count(k, m))
        return self.space.metric.report(distances), rows

    def among_others(self, own: Ints, k: int) -> tuple[Floats, Ints]:
        """Search for the stored rows `own`, leaving each out of its own answer."""
        distances, rows = self.search(self.space.points[own], k + 1)
        others = rows != own[:, None]
        others[others.all(axis=1), -1] = False  # earlier copies of the row crowded it out
        return distances[others].reshape(-1, k), rows[others].reshape(-1, k)

    def search(self, Q: Array, k: int) -> tuple[Floats, Ints]:
        """`query` for points that are already checked and encoded."""
        if len(Q) > 16 and self._copies.most > 2 * k + 8:
            kept, smaller = self._without_spare_copies(k)
            distances, rows = smaller.search_every_row(Q, k)
            return distances, kept[rows]
        return self.search_every_row(Q, k)

    def search_every_row(self, Q: Array, k: int) -> tuple[Floats, Ints]:
        """Shortlist, measure and rank, a block of queries at a time."""
        distances, indices = np.empty((len(Q), k)), np.empty((len(Q), k), dtype=np.intp)

        def answer(block: slice) -> None:
            part = Q[block]
            try:
                queries, rows, measured = self.measured_shortlist(part, k)
            except Crowded:
                queries = None
            if queries is None:
                middle = (block.start + block.stop) // 2
                answer(slice(block.start, middle))
                answer(slice(middle, block.stop))
            else:
                distances[block], indices[block] = rank(queries, rows, measured, k)

        size, threads = self.pace(k)
        run(answer, blocks(len(Q), size), threads)
        return distances, indices

    def measured_shortlist(self, Q: Array, k: int) -> tuple[Ints, Ints, Floats]:
        """The shortlisted pairs, and the true distance of each."""
        queries, rows = self.shortlist(Q, k)
        X, distances = self.space.points, np.empty(len(rows))
        for pairs in blocks(len(rows), CACHE // max(1, X[:1].size)):
            A, B = Q.take(queries[pairs], axis=0), X.take(rows[pairs], axis=0)
            distances[pairs] = self.space.metric.between(A, B)
        return queries, rows, distances

    @cached_property
    def _copies(self) -> Copies:
        return Copies(self.space)

    def _without_spare_copies(self, k: int) -> tuple[Ints, Self]:
        """The rows that can be among k nearest, and an index of those alone."""
        thinned = self._thinned
        if thinned is None or thinned[0] != k:
            kept, smaller = self._copies.first(k), copy.copy(self)
            smaller.space, smaller._thinned = self.space.take(kept), None
            smaller.build()
            thinned = self._thinned = (k, kept, smaller)
        return thinned[1:]

    def _p_norm(self) -> Minkowski:
        """The metric, for a method that relies on the geometry of a p-norm."""
        if not isinstance(self.space.metric, Minkowski):
            raise ValueError(
                f"{type(self).__name__} needs a p-norm, such as Euclidean or Manhattan distance, "
                f'but the metric is {self.space.metric}. Use search="brute" or "auto".'
            )
        return self.space.metric
