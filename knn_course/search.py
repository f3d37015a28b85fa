"""`nearest`: find the k nearest rows by whichever exact method suits the data.

All the methods give the same answer, so the choice among them is about time alone.
"""

from collections.abc import Callable
from typing import TypeVar, cast

import numpy as np

from ._support import checks
from ._support.types import Array, Floats, Ints, Table
from .brute_force import BruteForce
from .distances import MetricLike, resolve
from .kdtree import KDTree
from .metrics.minkowski import Minkowski
from .metrics.space import Space
from .shortlists.index import Crowded, Index
from .sorted_line import SortedLine

Method = TypeVar("Method", bound=Index)


class Auto(Index):
    """Brute force, unless a sort or a tree promises to repay the cost of making it."""

    def build(self) -> None:
        self._asked = 0
        self._built: dict[type[Index], Index] = {}

    def search_every_row(self, Q: Array, k: int) -> tuple[Floats, Ints]:
        self._asked += len(Q)
        return self._index(self.best_method(Q, k)).search_every_row(Q, k)

    def best_method(self, Q: Array, k: int) -> type[Index]:
        """The method with the least estimated time. The constants are measured nanoseconds."""
        metric = self.space.metric
        if not isinstance(metric, Minkowski):
            return BruteForce
        m, n = self.space.points.shape
        if n == 1 and self._asked > 8:
            return SortedLine
        per_row = 0.2 + 0.004 * n if metric.p == 2 else (0.12 if metric.p in (1, np.inf) else 1) * n
        scan = 100 + m * per_row + 0.35 * min(m, 3000)
        building = 0 if KDTree in self._built else (100 + 5 * n) * m / self._asked
        gamble = (
            1 if n < 5 else 3 if n < 12 else 12
        )  # with more features, a tree is likelier to fail
        if gamble * (building + 500_000 / len(Q)) + 200 + 60 * k > scan:
            return BruteForce
        # How well a tree prunes depends on the shape of the data, so try it on a few queries.
        walk = self._rows_in_reach(Q[:: len(Q) // 16 + 1], k) * (7 + 0.6 * n) + 30 * k + 100
        return KDTree if walk < scan else BruteForce

    def _rows_in_reach(self, Q: Floats, k: int) -> float:
        tree = self._index(KDTree)
        try:
            return len(tree.leaves_in_reach(Q, k)[0]) * tree.leaves.shape[1] / len(Q)
        except Crowded:
            return np.inf

    def _index(self, method: type[Method]) -> Method:
        if method not in self._built:
            self._built[method] = method(self.space)
        return cast(Method, self._built[method])


METHODS: dict[str, Callable[[Space], Index]] = {
    "auto": Auto,
    "brute": BruteForce,
    "kdtree": KDTree,
    "sorted": SortedLine,
}
SearchLike = str | Callable[[Space], Index]


def build_index(space: Space, search: SearchLike) -> Index:
    """The index that `search` names, or makes, for these examples."""
    return (search if callable(search) else checks.choice(search, METHODS, "search"))(space)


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
    return build_index(Space(X, resolve(metric)), search).query(Q, k)
