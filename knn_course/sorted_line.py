"""Search on a line: sort once, then bisect (chapter: section 3.5).

With one feature, the k nearest rows lie within k places of where the query would be inserted.
Sorting costs O(m log m), and each query then costs O(log m + k).
"""

import numpy as np

from ._support.types import Array, Ints
from .neighbors import MARGIN, kth_smallest
from .shortlists.index import Index, limit_pairs, spans


class SortedLine(Index):
    """Exact search among examples that have a single feature.

    >>> SortedLine([[5], [1], [9], [4]]).query([[3]], k=2)
    (array([[1., 2.]]), array([[3, 0]]))
    """

    def build(self) -> None:
        self._p_norm()
        X = self.space.points
        if X.shape[1] != 1:
            raise ValueError(f'search="sorted" needs exactly 1 feature, but X has {X.shape[1]}.')
        self.order = np.argsort(X[:, 0])
        self.line = X[self.order, 0]

    def shortlist(self, Q: Array, k: int) -> tuple[Ints, Ints]:
        q, width = Q[:, 0], min(2 * k, len(self.line))
        left = np.clip(np.searchsorted(self.line, q) - k, 0, len(self.line) - width)
        window = self.line[left[:, None] + np.arange(width)]
        radius = kth_smallest(np.abs(window - Q), k) * MARGIN
        # Rows tied with the k-th may lie outside the window, so take all within the radius.
        first = np.searchsorted(self.line, q - radius, side="left")
        last = np.searchsorted(self.line, q + radius, side="right")
        limit_pairs((last - first).sum(), Q)
        queries, places = spans(first, last)
        return queries, self.order[places]
