"""The k-d tree: skip whole boxes of examples (lecture: "k-Dimensional Trees"; chapter: 3.5).

To build it, split the examples in half along their widest feature, and split each half again,
until the pieces, the leaves, are small. Each node remembers the box around its examples.

To search it, keep the k nearest examples met so far. The distance to the k-th is the radius. No
example in a box is nearer than the box itself, so a box beyond the radius can be skipped.
(MARGIN, a hair above 1, widens the radius so that rounding cannot hide a row tied with the k-th.)
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ._support import checks
from ._support.norms import require_geometry
from ._support.space import Space
from ._support.types import Floats, Ints, Table
from .distances import MetricLike, resolve
from .neighbors import MARGIN, Index, in_order


@dataclass(eq=False)
class Node:
    """Some examples, in the box with the corners `low` and `high`. A leaf has no children."""

    rows: Ints
    low: Floats
    high: Floats
    children: tuple["Node", ...] = ()  # the lower half, and the upper half
    feature: int = 0  # the feature that was split
    split: float = 0.0  # its value where the upper half starts


def build(X: Floats, rows: Ints, leaf_size: int) -> Node:
    """The tree over these rows of X."""
    points = X[rows]
    low = points.min(axis=0)
    high = points.max(axis=0)
    if len(rows) <= leaf_size:
        return Node(rows, low, high)

    widest = int(np.argmax(high - low))
    order = np.argsort(points[:, widest], kind="stable")  # equal values keep their order
    rows = rows[order]
    middle = len(rows) // 2
    lower = build(X, rows[:middle], leaf_size)
    upper = build(X, rows[middle:], leaf_size)
    return Node(rows, low, high, (lower, upper), widest, split=X[rows[middle], widest])


def search(node: Node, query: "Query") -> None:
    """Measure every example below this node that could be among the query's k nearest."""
    if query.to_box(node) > query.radius * MARGIN:
        query.note("skip", node)  # nothing in this box can be near enough
    elif not node.children:
        query.measure(node.rows)
        query.note("measure", node)
    else:
        query.note("enter", node)
        near, far = node.children
        if query.point[node.feature] >= node.split:
            near, far = far, near
        search(near, query)  # first, so that the radius has shrunk by the time we come to `far`
        search(far, query)


class Query:
    """A point on its way through the tree, with the nearest examples that it has met so far."""

    def __init__(self, point: Floats, k: int, space: Space) -> None:
        self.point = point
        self.k = k
        self.X = space.points
        self.distance = space.metric.between
        self.rows: Ints = np.empty(0, dtype=np.intp)
        self.distances: Floats = np.empty(0)
        self.radius = np.inf  # until k examples have been measured

    def to_box(self, node: Node) -> float:
        """The distance to the closest spot in a node's box; 0 from inside it."""
        closest = np.clip(self.point, node.low, node.high)
        return float(self.distance(self.point, closest))

    def measure(self, rows: Ints) -> None:
        """Take in a leaf's examples, shrink the radius, and forget whatever lies beyond it."""
        self.rows = np.append(self.rows, rows)
        self.distances = np.append(self.distances, self.distance(self.point, self.X[rows]))
        if len(self.rows) >= self.k:
            self.radius = float(np.sort(self.distances)[self.k - 1])
            within = self.distances <= self.radius * MARGIN
            self.rows = self.rows[within]
            self.distances = self.distances[within]

    def best(self) -> tuple[Floats, Ints]:
        """The distances and rows of the k nearest so far: by distance, and tied ones by row."""
        return in_order(self.distances, self.rows, min(self.k, len(self.rows)))

    def note(self, action: str, node: Node) -> None:
        """Do nothing. `tree_trace` replaces this method, to watch the search step by step."""


class KDTree(Index):
    """Exact search under a p-norm. It is fastest for many rows with few features.

    `query(Q, k)` comes from `Index`. It checks the queries, and calls `textbook_search`. Only for
    much more work than every iris against every other does it turn to a batch form in `fast/`.

    >>> KDTree([[0, 0], [3, 4], [1, 0]]).query([[0, 0]], k=2)
    (array([[0., 1.]]), array([[0, 2]]))
    """

    def __init__(self, X: Table, metric: MetricLike = "euclidean", leaf_size: int = 16) -> None:
        # A Space is X, checked and with its metric. A model that wants a tree has one already.
        space = X if isinstance(X, Space) else Space(X, resolve(metric), copy=True)
        super().__init__(space, method="kdtree")
        self.metric = require_geometry(space.metric, "KDTree")
        self.leaf_size = checks.whole_number(leaf_size, "leaf_size")

    @cached_property
    def root(self) -> Node:
        """The top node. The tree is built when it is first needed."""
        X = self.space.points
        return build(X, np.arange(len(X)), self.leaf_size)

    def textbook_search(self, Q: Floats, k: int) -> tuple[Floats, Ints]:
        """Send each query through the tree."""
        distances = np.empty((len(Q), k))
        rows = np.empty((len(Q), k), dtype=np.intp)
        for i, point in enumerate(Q):
            query = Query(point, k, self.space)
            search(self.root, query)
            distances[i], rows[i] = query.best()
        return distances, rows
