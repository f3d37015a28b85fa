"""The k-d tree for thousands of queries at once. Read `kdtree` first.

Python is slow to visit nodes one by one, so here all nodes of a level are split at once, and the
queries walk down together. They cannot wait for each other's radii to shrink, so instead:

1. walk down to the query's home, a small node, and find the k nearest there;
2. their distance is a radius within which the true k nearest must lie;
3. walk down again, into every box that reaches inside that radius, and into no other.

The tree lies in flat arrays: the root is node 1, and node i has the children 2i and 2i + 1.
"""

from functools import partial

import numpy as np

from .._support.norms import require_geometry
from .._support.space import Space
from .._support.types import Floats, Ints
from ..neighbors import MARGIN
from .rank import kth_smallest
from .shortlist import Method, limit_pairs
from .threads import CACHE, blocks, run

LEAF_SIZE = 16
UNDERFLOW = 1e-150  # a smaller gap may be lost when it is squared


class BatchTree(Method):
    """Exact search under a p-norm. It is fastest for many rows with few features.

    Node i splits feature `axis[i]` at `split[i]`, and its examples lie in the box from
    `low[i]` to `high[i]`. Node 2^depth + j is a leaf, and holds the rows `leaves[j]`
    (negative numbers there are fillers).
    """

    def __init__(self, space: Space) -> None:
        super().__init__(space)
        self.metric = require_geometry(space.metric, "A k-d tree")
        m, n = self.space.points.shape
        self.stretch = np.ones(n) if self.metric.stretch is None else self.metric.stretch
        self.depth = ((m - 1) // LEAF_SIZE).bit_length()
        count = 2**self.depth
        # Halving needs leaves of equal size, so a few rows go in twice. The second time, a row is
        # numbered from the end (-1, -2, ...), which marks it as a filler for the search to ignore.
        spare = -m % count
        fillers = np.linspace(-m, 0, spare, endpoint=False).astype(np.intp)
        self.leaves = np.append(np.arange(m), fillers).reshape(count, -1)
        self.axis, self.split = np.zeros(count, dtype=np.intp), np.zeros(count)
        self.points = np.empty((n, *self.leaves.shape))  # in leaf order, one feature after another
        self.low, self.high = np.zeros((2, 2 * count, n))

        # Below the top levels, a subtree fits in the cache: finish it before starting another.
        top = min((m * n // CACHE // 2).bit_length(), self.depth)
        for level in range(top):
            run(partial(self._halve, level), blocks(count, count >> level))
        run(partial(self._finish, top), blocks(count, count >> top))
        for first in 2 ** np.arange(self.depth)[::-1]:
            left, right = slice(2 * first, 4 * first, 2), slice(2 * first + 1, 4 * first, 2)
            self.low[first : 2 * first] = np.minimum(self.low[left], self.low[right])
            self.high[first : 2 * first] = np.maximum(self.high[left], self.high[right])

    def _halve(self, level: int, leaves: slice) -> None:
        """Split the nodes of one level above these leaves, putting each lower half first."""
        X, shift = self.space.points, self.depth - level
        nodes = slice(2**level + (leaves.start >> shift), 2**level + (leaves.stop >> shift))
        rows = self.leaves[leaves].reshape(nodes.stop - nodes.start, -1)
        count, size = rows.shape
        sample = X.take(rows[:, :: -(-size // 16)].T, axis=0)
        axis = ((sample.max(axis=0) - sample.min(axis=0)) * self.stretch).argmax(axis=1)
        values = X.take(rows * X.shape[1] + axis[:, None])
        order = np.argpartition(values, size // 2, axis=1) + size * np.arange(count)[:, None]
        self.axis[nodes], self.split[nodes] = axis, values.take(order[:, size // 2])
        rows[:] = rows.take(order)

    def _finish(self, top: int, leaves: slice) -> None:
        """Split a subtree all the way down, then store its leaves' points and boxes."""
        for level in range(top, self.depth):
            self._halve(level, leaves)
        rows, count = self.leaves[leaves].T, len(self.leaves)
        points = self.space.points.take(rows, axis=0)
        self.low[count:][leaves], self.high[count:][leaves] = points.min(axis=0), points.max(axis=0)
        points[rows < 0] = np.nan  # within no radius
        self.points[:, leaves] = points.T

    def pace(self, k: int) -> tuple[int, bool]:
        size = min(2**14, 2 * CACHE // k) >> min(max(len(self.stretch) - 2, 0), 7)
        return size, True  # more features mean more boxes per query, so take fewer queries

    def shortlist(self, Q: Floats, k: int) -> tuple[Ints, Ints]:
        """The (query, row) pairs that lie within the query's radius."""
        queries, leaves, radius = self.leaves_in_reach(Q, k)
        size, found, count = self.leaves.shape[1], [], 0
        for part in blocks(len(leaves), 2 * CACHE // (size * Q.shape[1])):
            asking, asked = queries[part], leaves[part]
            distances = self._to_points(Q.take(asking, axis=0), asked, self.depth)
            hits = np.flatnonzero(distances <= radius.take(asking)[:, None])
            limit_pairs(count := count + len(hits), Q)
            found.append((asking.take(hits // size), self.leaves.take(asked, axis=0).take(hits)))
        queries, rows = map(np.concatenate, zip(*found))
        return queries, rows

    def leaves_in_reach(self, Q: Floats, k: int) -> tuple[Ints, Ints, Floats]:
        """The (query, leaf) pairs that cannot be skipped, and each query's radius.

        The splits can lead a query that is far from the data to a poor home. So whenever unusually
        many boxes are in reach, each query tries a second home, in one of them.
        """
        queries, nodes = np.arange(len(Q)), np.ones(len(Q), dtype=np.intp)
        home_size = (2 * k + 8) * 2 ** min(max(Q.shape[1] - 3, 0), 3)  # larger homes, tighter radii
        home_level = max(0, self.depth - (home_size // self.leaves.shape[1]).bit_length())
        radius = self._radius(Q, nodes, home_level, k)
        usual = (1 + k // 8) * 2 ** min(Q.shape[1] + 1, 8)  # boxes in reach of a query
        for level in range(1, self.depth + 1):
            near, gap = self._step(Q, queries, nodes)
            crossing = np.flatnonzero(np.abs(gap) <= radius.take(queries))
            also, far = self._in_reach(Q, queries.take(crossing), near.take(crossing) ^ 1, radius)
            queries, nodes = np.concatenate([queries, also]), np.concatenate([near, far])
            limit_pairs(len(nodes) * Q.shape[1] // 2, Q)
            if len(nodes) > usual * len(Q) and level % 2 == self.depth % 2:
                homes = self._surest_nodes(Q, queries, nodes)
                radius = np.minimum(radius, self._radius(Q, homes, home_level, k))
                queries, nodes = self._in_reach(Q, queries, nodes, radius)
        return queries, nodes - len(self.leaves), radius

    def _step(self, Q: Floats, queries: Ints, nodes: Ints) -> tuple[Ints, Floats]:
        """The child on each query's side of its node's split, and the distance to that split."""
        axis = self.axis.take(nodes)
        gap = Q.take(queries * Q.shape[1] + axis) - self.split.take(nodes)
        near = 2 * nodes + (gap >= 0)
        return near, gap if self.metric.stretch is None else gap * self.stretch.take(axis)

    def _radius(self, Q: Floats, nodes: Ints, home_level: int, k: int) -> Floats:
        """Find each query a home, below or above its node, and a radius that holds k points."""
        level, queries = int(nodes[0]).bit_length() - 1, np.arange(len(Q))
        for _ in range(level, home_level):
            nodes, _ = self._step(Q, queries, nodes)
        homes, radius = nodes >> max(level - home_level, 0), np.empty(len(Q))
        for part in blocks(len(Q), 2 * CACHE * 2**home_level // self.points.size):
            distances = self._to_points(Q[part], homes[part] - 2**home_level, home_level)
            radius[part] = kth_smallest(np.fmin(distances, np.inf), k)  # fmin turns NaN into inf
        return radius * MARGIN + self.metric.noise + UNDERFLOW

    def _surest_nodes(self, Q: Floats, queries: Ints, nodes: Ints) -> Ints:
        """Of each query's nodes, the one whose farthest corner is nearest."""
        q, low, high = Q.take(queries, 0), self.low.take(nodes, 0), self.high.take(nodes, 0)
        gaps = np.maximum(q - low, high - q)
        distances = self._lengths(gaps)
        least, best = np.full(len(Q), np.inf), np.empty(len(Q), dtype=np.intp)
        np.minimum.at(least, queries, distances)
        winners = np.flatnonzero(distances == least.take(queries))
        best[queries.take(winners)] = nodes.take(winners)
        return best

    def _in_reach(self, Q: Floats, queries: Ints, nodes: Ints, radius: Floats) -> tuple[Ints, Ints]:
        """The (query, node) pairs whose box reaches inside the query's radius."""
        q, closest = Q.take(queries, 0), self.low.take(nodes, 0)
        np.minimum(np.maximum(q, closest, out=closest), self.high.take(nodes, 0), out=closest)
        kept = np.flatnonzero(self._lengths(closest - q) <= radius.take(queries))
        return queries.take(kept), nodes.take(kept)

    def _to_points(self, Q: Floats, places: Ints, level: int) -> Floats:
        """The distances from query i to the points of the `places[i]`-th node of a level."""
        nodes = self.points.reshape(Q.shape[1], 2**level, -1)
        gaps = nodes.take(places, axis=1)
        gaps -= Q.T[:, :, None]
        return self._lengths(gaps.transpose(1, 2, 0))

    def _lengths(self, gaps: Floats) -> Floats:
        """The lengths of these gaps, well enough for a shortlist.

        For Euclidean distance, `einsum` needs no second array. A square that overflows makes a
        length inf, which can only widen a radius or drop a row that lay far outside it.
        """
        if self.metric.p != 2 or self.metric.stretch is not None:
            return self.metric.between(gaps, np.zeros(gaps.shape[-1]))
        with np.errstate(over="ignore"):
            squares = np.einsum("...j,...j->...", gaps, gaps)
        return np.sqrt(squares, out=squares)
