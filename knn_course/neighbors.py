"""Finding the nearest examples (chapter: section 3.1), and the one rule that orders them.

Neighbors are ordered by distance, and equally distant ones by row number. "Equally" needs care:
on paper 0.2 lies midway between 0.1 and 0.3, but in floats it is nearer to 0.3. So the nearest
row and all rows within a factor 1 + TIE of its distance count as tied; the next nearest
row starts the next such group, and so on. Every exact search follows this rule, so all of them
give the same answer.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from ._support import checks, workload
from ._support.norms import require_geometry
from ._support.space import Space
from ._support.types import Array, Floats, Ints, Table
from .distances import Metric, MetricLike, resolve

TIE = 1e-12
MARGIN = 1 + 4 * TIE  # a search that looks this far past the k-th distance misses no tied row
SearchLike = str | Callable[[Space], "Index"]


def plain_search(X: Array, Q: Array, k: int, metric: Metric) -> tuple[Floats, Ints]:
    """For each query, measure the distance to every row of X, and keep the k nearest.

    >>> from knn_course.distances import euclidean
    >>> plain_search(np.array([[5.0], [1.0], [3.0]]), np.array([[2.0]]), 2, euclidean)
    (array([[1., 1.]]), array([[1, 2]]))
    """
    distances = metric.measure(Q[:, None], X[None, :])  # queries go down, and examples across
    rows = np.arange(len(X))
    return in_order(distances, rows, k)


def in_order(distances: Floats, rows: Ints, k: int) -> tuple[Floats, Ints]:
    """The first k distances and rows under the rule, for one query or for a table of them.

    >>> in_order(np.array([0.5, 0.3 - 0.2, 0.2 - 0.1]), np.array([4, 8, 6]), k=2)[1]
    array([6, 8])
    """
    by_distance = np.argsort(distances, axis=-1)
    rows = np.take_along_axis(np.broadcast_to(rows, distances.shape), by_distance, axis=-1)
    distances = np.take_along_axis(distances, by_distance, axis=-1)

    # Make tied distances exactly equal, among the first k ...
    for place in range(1, k):
        before, here = distances[..., place - 1], distances[..., place]
        distances[..., place] = np.where(here <= before * (1 + TIE), before, here)

    # ... and among later rows that tie with the k-th. No other row is still in the running.
    kth = distances[..., [k - 1]]
    in_the_running = distances <= kth * (1 + TIE)
    count = in_the_running.sum(axis=-1).max()
    distances = np.where(in_the_running, np.minimum(distances, kth), np.inf)[..., :count]

    by_distance_then_row = np.lexsort((rows[..., :count], distances))[..., :k]
    return distances[..., :k].copy(), np.take_along_axis(rows, by_distance_then_row, axis=-1)


def nearest(
    X: Table,
    Q: Table | None = None,
    k: int | None = 1,
    metric: MetricLike = "euclidean",
    search: SearchLike = "auto",
) -> tuple[Floats, Ints]:
    """The distances and row numbers of the k rows of X nearest to each row of Q.

    Both results have one row per query and k columns, nearest first. Equally near rows come in
    the order of X. Without Q, each row of X is a query, and is not its own neighbor.

    >>> nearest([[0], [10], [3]], [[2]], k=2)
    (array([[1., 2.]]), array([[2, 0]]))
    >>> nearest([[0], [0], [5]])[1].ravel()
    array([1, 0, 0])
    """
    space = Space(X, resolve(metric))
    return build_index(space, search).query(Q, k)


class Index:
    """Stored examples, ready to be searched. `method` names the fast search for large work."""

    is_exact = True

    def __init__(self, space: Space, method: str = "auto") -> None:
        self.space = space
        self.method = method

    def query(self, Q: Table | None = None, k: int | None = 1) -> tuple[Floats, Ints]:
        """The distances and row numbers of each query's k nearest rows, nearest first.

        Without Q, each stored row is a query, and is not its own neighbor.
        """
        m = len(self.space)
        if Q is None:
            distances, rows = self.among_others(np.arange(m), checks.neighbor_count(k, m - 1))
        else:
            distances, rows = self.search(self.space.queries(Q), checks.neighbor_count(k, m))
        return self.space.metric.report(distances), rows

    def among_others(self, own: Ints, k: int) -> tuple[Floats, Ints]:
        """Search for the stored rows `own`, leaving each out of its own answer."""
        distances, rows = self.search(self.space.points[own], k + 1)
        others = rows != own[:, None]
        crowded_out = others.all(axis=1)  # by earlier copies of itself; then drop the last instead
        others[crowded_out, -1] = False
        return distances[others].reshape(-1, k), rows[others].reshape(-1, k)

    def search(self, Q: Array, k: int) -> tuple[Floats, Ints]:
        """`query` for points that are already checked. Large work goes to `fast/`, if it can."""
        X = self.space.points
        if workload.is_ours(self) and self.space.metric.built_in and workload.is_large(Q, X):
            return self._fast.search(Q, k)
        return workload.in_batches(lambda some: self.textbook_search(some, k), Q, X.size)

    def textbook_search(self, Q: Array, k: int) -> tuple[Floats, Ints]:
        """The search as the course teaches it."""
        return plain_search(self.space.points, Q, k, self.space.metric)

    def everyone(self, Q: Table) -> tuple[Floats, Ints]:
        """The distances to all the examples, unsorted, and the rows, which all queries share."""
        distances = self.space.metric.all_pairs(self.space.queries(Q), self.space.points)
        least = distances.min(axis=1, keepdims=True)
        distances = np.where(distances <= least * (1 + TIE), least, distances)
        return self.space.metric.report(distances), np.arange(len(self.space))[None, :]

    @cached_property
    def _fast(self) -> Any:
        return workload.fast().METHODS[self.method](self.space)


def build_index(space: Space, search: SearchLike) -> Index:
    """The index that `search` names, or makes, for these examples."""
    from .kdtree import KDTree  # not at the top, since the tree builds on this module

    if isinstance(search, type) and not issubclass(search, Index):
        raise TypeError(
            f"Pass a search, not its class: write {search.__name__}(), with parentheses."
        )
    if isinstance(search, Index):
        raise TypeError("Pass the settings of a search, and not a built index: leave out `build`.")
    if callable(search):
        return search(space)
    methods = dict.fromkeys(["auto", "brute", "kdtree", "sorted"])
    checks.choice(
        search, methods, "search", ", or a scheme such as lsh.PStable() or indexes.InvertedLists()"
    )
    if search == "kdtree":
        return KDTree(space)
    if search == "sorted":
        require_geometry(space.metric, 'search="sorted"')
        if (n := space.points.shape[1]) != 1:
            raise ValueError(f'search="sorted" needs exactly 1 feature, but X has {n}.')
    return Index(space, search)
