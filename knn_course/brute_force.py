"""Look at every row, but cheaply (chapter: section 3.5).

The cost stays O(mn) per query. Two things make the constant small:

- a screen scores the rows far faster than the real metric can (`shortlists.screens`);
- a threshold picks out the best few scores without any sorting (`shortlists.tiles`).

This module picks the screen, and the sizes that keep the work within the processor's cache.
"""

import threading

import numpy as np

from ._blocks import SMALL_PRODUCT, THREADS
from ._support.types import Array, Floats, Ints
from .metrics.minkowski import Minkowski
from .shortlists.index import Index
from .shortlists.screens import Product, Screen, ShortFloats
from .shortlists.tiles import Tiles, TooCoarse

MANY_FEATURES = 200  # from here on, it is better to hand NumPy large products and all the threads
SCORES = 2**25 // THREADS  # as many as one thread may hold
ONE_BUILDER = threading.Lock()


class BruteForce(Index):
    """Exact search under any metric, by scoring every row.

    >>> BruteForce([[0, 0], [3, 4], [1, 0]]).query([[0, 0]], k=2)
    (array([[0., 1.]]), array([[0, 2]]))
    """

    def build(self) -> None:
        m, self.n, metric = len(self.space), self.space.points[:1].size, self.space.metric
        self.p = metric.p if isinstance(metric, Minkowski) and self.n < 50_000 else 0
        self.large_products = self.p == 2 and self.n >= MANY_FEATURES
        widest = 1024 if self.large_products else 256
        if self.p == 2 and not self.large_products:  # a narrow tile leaves room for more queries
            widest = 64 if self.n > 40 else min(256, max(64, m // 16))
        self.tiles = Tiles(m, widest)
        self._screens: dict[type, Screen] = {}
        self._asked = 0

    def screen(self, dtype: type) -> Screen:
        """The fastest screen of this precision for the metric, made when it is first needed."""
        X = self.space.points
        if self.p < 1 or self._asked < 3 or self._asked * X.size < 20_000:  # too few to repay it
            return Screen(self.space)
        with ONE_BUILDER:
            if dtype not in self._screens:
                arguments = X, self._p_norm(), dtype
                self._screens[dtype] = (
                    Product(*arguments, self.tiles.count, self.tiles.width)
                    if self.p == 2
                    else ShortFloats(*arguments)
                )
            return self._screens[dtype]

    def search_every_row(self, Q: Array, k: int) -> tuple[Floats, Ints]:
        self._asked += len(Q)
        self._precision: type = np.float32
        return super().search_every_row(Q, k)

    def pace(self, k: int) -> tuple[int, int]:
        m, most = len(self.space), super().pace(k)[0]
        if self.large_products:
            return min(most, 1024, SCORES * THREADS // 2 // m + self.n // 2), 1
        size = 2**18 // (self.tiles.depth * self.tiles.width)  # a stack then fits in the cache
        if self.p == 2:  # products are so quick that too small a block is mostly Python's overhead
            size = min(max(size, 2**22 // m), SMALL_PRODUCT // (self.tiles.width * (self.n + 1)))
        return min(size, most, SCORES // m), self.space.metric.threads

    def shortlist(self, Q: Array, k: int) -> tuple[Ints, Ints]:
        try:
            return self.tiles.sift(self.screen(self._precision), Q, k)
        except TooCoarse:
            self._precision = np.float64  # the next block is likely to need it too
            return self.tiles.sift(self.screen(np.float64), Q, k)
