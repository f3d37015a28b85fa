"""Look at every row, but cheaply (chapter: section 3.5).

The cost stays O(mn) per query. Two things make the constant small:

- a screen scores the rows far faster than the real metric can (`screens`);
- a threshold picks out the best few scores without any sorting (`tiles`).

This module picks the screen, and the sizes that keep the work within the processor's cache.
"""

import threading
from functools import cached_property

import numpy as np

from .._support.norms import geometry
from .._support.space import Space
from .._support.types import Array, Floats, Ints
from ..neighbors import MARGIN
from .pairs import all_pairs, arranged
from .rank import kth_smallest
from .screens import Product, Screen, ShortFloats
from .shortlist import Method, limit_pairs
from .threads import CACHE, SMALL_PRODUCT, thread_count
from .tiles import Tiles, TooCoarse

MANY_FEATURES = 200  # from here on, it is better to hand NumPy large products and all the threads
SCORES = 2**25  # as many as all the threads may hold
ONE_BUILDER = threading.Lock()


class BruteForce(Method):
    """Exact search under any metric, by scoring every row."""

    def __init__(self, space: Space) -> None:
        super().__init__(space)
        m, self.n, norm = len(space), space.points[:1].size, geometry(space.metric)
        self.p = norm.p if norm and self.n < 50_000 else 0
        self.large_products = self.p == 2 and self.n >= MANY_FEATURES
        widest = 1024 if self.large_products else 256
        if self.p == 2 and not self.large_products:  # a narrow tile leaves room for more queries
            widest = 64 if self.n > 40 else min(256, max(64, m // 16))
        self.tiles = Tiles(m, widest)
        self._screens: dict[type, Screen] = {}
        self._asked = 0

    def search_every_row(self, Q: Array, k: int) -> tuple[Floats, Ints]:
        self._asked += len(Q)
        self._precision: type = np.float32
        return super().search_every_row(Q, k)

    @property
    def screened(self) -> bool:
        """Is there a screen for this metric, and have there been enough queries to repay it?"""
        return self.p in (1, 2, np.inf) and self._asked >= 3

    def pace(self, k: int) -> tuple[int, bool]:
        m, most = len(self.space), super().pace(k)[0]
        if not self.screened:
            # Distances between texts take short steps, for which threads would only queue.
            of_texts = self.space.points.ndim == 1
            return min(most, (32 if of_texts else 4) * CACHE // m), not of_texts
        if self.large_products:
            return min(most, 1024, SCORES // 2 // m + self.n // 2), False
        size = 2**18 // (self.tiles.depth * self.tiles.width)  # a stack then fits in the cache
        if self.p == 2:  # products are so quick that too small a block is mostly Python's overhead
            size = min(max(size, 2**22 // m), SMALL_PRODUCT // (self.tiles.width * (self.n + 1)))
        return min(size, most, SCORES // thread_count() // m), True

    def measured_shortlist(self, Q: Array, k: int) -> tuple[Ints, Ints, Floats]:
        if self.screened:
            return super().measured_shortlist(Q, k)
        distances = all_pairs(self.space.metric, Q, self._arranged)
        hits = np.flatnonzero(distances <= kth_smallest(distances, k)[:, None] * MARGIN)
        limit_pairs(len(hits), Q)
        queries, rows = np.divmod(hits, len(self.space))
        return queries, rows, distances.take(hits)

    def shortlist(self, Q: Array, k: int) -> tuple[Ints, Ints]:
        try:
            return self.tiles.sift(self._screen(self._precision), Q, k)
        except TooCoarse:
            self._precision = np.float64  # the next block is likely to need it too
            return self.tiles.sift(self._screen(np.float64), Q, k)

    def _screen(self, dtype: type) -> Screen:
        """The screen of this precision, made when it is first needed."""
        with ONE_BUILDER:
            if dtype not in self._screens:
                kind = Product if self.p == 2 else ShortFloats
                self._screens[dtype] = kind(self.space, dtype, self.tiles.count, self.tiles.width)
            return self._screens[dtype]

    @cached_property
    def _arranged(self) -> Array:
        return arranged(self.space.metric, self.space.points)
