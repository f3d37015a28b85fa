"""What every approximate search does: pick some candidates, and measure only those.

Hashing (`lsh`) and the vector indexes (`indexes`) differ only in how they pick. The distances that
come back are true ones, in the usual order, but a neighbor that was not picked is missed. A query
with fewer than k candidates is searched exactly instead.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ._support import checks
from ._support.built import Built
from ._support.space import Space
from ._support.types import Floats, Ints, Table
from .distances import MetricLike, resolve
from .neighbors import MARGIN, Index, in_order


class Quality(NamedTuple):
    """The share of the true neighbors found, and the share of the rows measured for that."""

    recall: float
    work: float


class CandidateIndex(Index, Built):
    """Stored examples, with some way to pick a query's candidates among them."""

    is_exact = False

    def __init__(self, space: Space) -> None:
        super().__init__(space)
        self.exact = Index(space)

    def candidates(self, Q: Floats) -> Iterator[Ints]:
        """For each query, the rows to measure, without repeats."""
        raise NotImplementedError

    def textbook_search(self, Q: Floats, k: int) -> tuple[Floats, Ints]:
        """Measure each query against its candidates alone."""
        X = self.space.points
        distances = np.empty((len(Q), k))
        rows = np.empty((len(Q), k), dtype=np.intp)
        unlucky = []
        for i, candidates in enumerate(self.candidates(Q)):
            if len(candidates) < k:
                unlucky.append(i)
            else:
                to_each = self.space.metric.between(Q[i], X[candidates])
                distances[i], rows[i] = in_order(to_each, candidates, k)
        if unlucky:
            distances[unlucky], rows[unlucky] = self.exact.search(Q[unlucky], k)
        return distances, rows

    def search(self, Q: Floats, k: int) -> tuple[Floats, Ints]:
        """`query` for points that are already checked."""
        return self.textbook_search(Q, k)

    def quality(self, Q: Table, k: int) -> Quality:
        """Compare this index with the exact search. A query searched exactly counts as full work.

        A row that is tied with the k-th nearest is as good as a true neighbor.
        """
        points = self.space.queries(Q)
        m = len(self.space)
        k = checks.neighbor_count(k, m)

        found, _ = self.search(points, k)
        true, _ = self.exact.search(points, k)
        recall = np.mean(found <= true[:, -1:] * MARGIN)
        counts = np.array([len(rows) for rows in self.candidates(points)])
        work = np.mean(np.where(counts < k, m, counts)) / m
        return Quality(float(recall), float(work))


class ApproximateSearch:
    """The settings of an index. Pass them wherever a `search` is asked for."""

    def __call__(self, space: Space) -> CandidateIndex:
        """The index for examples that are already checked."""
        raise NotImplementedError

    def build(self, X: Table, metric: MetricLike = "euclidean") -> CandidateIndex:
        """The index for the rows of X. Keep it, and call its `query(Q, k)` as often as you like."""
        index = self(Space(X, resolve(metric), copy=True))
        index._is_handed_out = True
        return index


def quality(
    X: Table, Q: Table, k: int, scheme: ApproximateSearch, metric: MetricLike = "euclidean"
) -> Quality:
    """The recall and the work of an approximate search that stores X, and is asked about Q."""
    if not isinstance(scheme, ApproximateSearch):
        raise TypeError(
            "quality needs an approximate search, such as lsh.PStable() or "
            f"indexes.InvertedLists(); got {scheme!r}."
        )
    return scheme(Space(X, resolve(metric))).quality(Q, k)
