"""The choice of a method. All give the same answer, so it is about time alone."""

from typing import TypeVar, cast

import numpy as np

from .._support.norms import geometry
from .._support.space import Space
from .._support.types import Array, Floats, Ints
from .batch_tree import BatchTree
from .brute_force import BruteForce
from .shortlist import Crowded, Method
from .sorted_line import SortedLine

M = TypeVar("M", bound=Method)


class Auto(Method):
    """Brute force, unless a sort or a tree promises to repay the cost of making it."""

    def __init__(self, space: Space) -> None:
        super().__init__(space)
        self._asked = 0
        self._built: dict[type[Method], Method] = {}

    def search_every_row(self, Q: Array, k: int) -> tuple[Floats, Ints]:
        self._asked += len(Q)
        return self._index(self.best_method(Q, k)).search_every_row(Q, k)

    def best_method(self, Q: Array, k: int) -> type[Method]:
        """The method with the least estimated time. The constants are measured nanoseconds."""
        if (metric := geometry(self.space.metric)) is None:
            return BruteForce
        m, n = self.space.points.shape
        if n == 1 and self._asked > 8:
            return SortedLine
        per_row = 0.2 + 0.004 * n if metric.p == 2 else (0.12 if metric.p in (1, np.inf) else 1) * n
        scan = 100 + m * per_row + 0.35 * min(m, 3000)
        building = 0 if BatchTree in self._built else (100 + 5 * n) * m / self._asked
        # With more features, a tree is likelier to fail.
        gamble = 1 if n < 5 else 3 if n < 12 else 20
        if gamble * (building + 500_000 / len(Q)) + 200 + 60 * k > scan:
            return BruteForce
        # How well a tree prunes depends on the shape of the data, so try it on a few queries.
        walk = self._rows_in_reach(Q[:: len(Q) // 16 + 1], k) * (7 + 0.6 * n) + 30 * k + 100
        return BatchTree if walk < scan else BruteForce

    def _rows_in_reach(self, Q: Floats, k: int) -> float:
        tree = self._index(BatchTree)
        try:
            return len(tree.leaves_in_reach(Q, k)[0]) * tree.leaves.shape[1] / len(Q)
        except Crowded:
            return np.inf

    def _index(self, method: type[M]) -> M:
        if method not in self._built:
            self._built[method] = method(self.space)
        return cast(M, self._built[method])


METHODS = {"auto": Auto, "brute": BruteForce, "kdtree": BatchTree, "sorted": SortedLine}
