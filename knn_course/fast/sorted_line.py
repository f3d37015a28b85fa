"""Search on a line: sort once, then bisect (chapter: section 3.5).

With one feature, the k nearest rows lie within k places of where the query would be inserted.
Sorting costs O(m log m), and each query then costs O(log m + k).
"""

import numpy as np

from .._support.space import Space
from .._support.types import Array, Ints
from ..neighbors import MARGIN
from .rank import kth_smallest
from .shortlist import Method, limit_pairs


class SortedLine(Method):
    """Exact search under a p-norm, among examples that have a single feature."""

    def __init__(self, space: Space) -> None:
        super().__init__(space)
        self.order = np.argsort(space.points[:, 0])
        self.line = space.points[self.order, 0]

    def shortlist(self, Q: Array, k: int) -> tuple[Ints, Ints]:
        q, width = Q[:, 0], min(2 * k, len(self.line))
        left = np.clip(np.searchsorted(self.line, q) - k, 0, len(self.line) - width)
        window = self.line[left[:, None] + np.arange(width)]
        radius = kth_smallest(np.abs(window - Q), k) * MARGIN
        # Rows tied with the k-th may lie outside the window, so take all within the radius.
        starts = np.searchsorted(self.line, q - radius, side="left")
        stops = np.searchsorted(self.line, q + radius, side="right")
        counts = stops - starts
        limit_pairs(counts.sum(dtype=np.int64), Q)
        queries = np.repeat(np.arange(len(Q)), counts)
        places = np.arange(len(queries)) + (stops - np.cumsum(counts)).take(queries)
        return queries, self.order[places]
