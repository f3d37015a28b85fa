"""One query through a k-d tree, step by step, as the textbook does it (chapter: section 3.5).

Visit the nearer child first, keep the best k rows so far, and skip any box that lies farther away
than the k-th of them. `KDTree.query` skips boxes by the same test, but for thousands of queries at
once. This version is slow, and keeps a record.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ._support import checks
from ._support.display import Tabular, TextTable
from ._support.types import Floats, Ints
from .kdtree import KDTree
from .neighbors import MARGIN, rank


class Step(NamedTuple):
    """What was done at a node ("enter", "measure" or "skip"), and where that left the search."""

    action: str
    node: int
    to_box: float
    radius: float  # the k-th best distance so far; infinite until k rows are measured
    best: Ints
    measured: int  # distances to rows, so far


@dataclass(frozen=True, repr=False, eq=False)
class Trace(Tabular):
    """The steps of one search. The last step's `best` is the answer."""

    tree: KDTree
    query: Floats
    steps: list[Step]

    def table(self) -> TextTable:
        header = ["step", "action", "node", "distance to box", "radius after", "best rows"]
        rows = (
            [i, *step[:4], " ".join(map(str, step.best))] for i, step in enumerate(self.steps, 1)
        )
        total = f"Measured {self.steps[-1].measured} of the {len(self.tree.space)} rows."
        return TextTable(header, rows, below=total)


def trace(tree: KDTree, query: Any, k: int = 1) -> Trace:
    """Search for one query's k nearest rows, and record every step.

    >>> trace(KDTree([[0], [1], [8], [9]], leaf_size=2), [2])
    step   action  node  distance to box  radius after  best rows
       1    enter     1                0           inf
       2  measure     2                1             1          1
       3     skip     3                6             1          1
    Measured 2 of the 4 rows.
    """
    q = tree.space.encode(checks.one_example(query))[0]
    return Trace(tree, q, list(walk(tree, q, checks.neighbor_count(k, len(tree.space)))))


def walk(tree: KDTree, q: Floats, k: int) -> Iterator[Step]:
    """Depth-first search, with a stack of the nodes that are still to be looked at."""
    seen, radius, stack = Seen(tree, q, k), np.inf, [1]
    while stack:
        node = stack.pop()
        to_box = tree.to_boxes(q[None], np.array([node])).item()
        if to_box > radius * MARGIN:
            action = "skip"
        elif node >= len(tree.leaves):
            action, radius = "measure", seen.add(tree.leaves[node - len(tree.leaves)])
        else:
            near = 2 * node + int(q[tree.axis[node]] >= tree.split[node])
            action, stack = "enter", [*stack, near ^ 1, near]  # ^ 1 gives the sibling
        yield Step(action, node, to_box, radius, seen.best, seen.count)


class Seen:
    """The rows that a search has measured and that may still matter, and the best k of them."""

    def __init__(self, tree: KDTree, q: Floats, k: int) -> None:
        self.space, self.q, self.k, self.count = tree.space, q, k, 0
        self.rows = self.best = np.zeros(0, dtype=np.intp)
        self.distances = np.zeros(0)

    def add(self, leaf: Ints) -> float:
        """Measure a leaf's rows, and return the new radius."""
        new = leaf[leaf >= 0]
        self.count += len(new)
        to_new = self.space.metric.between(self.q[None], self.space.points[new])
        rows = np.concatenate([self.rows, new])
        distances = np.concatenate([self.distances, to_new])
        radius = np.sort(distances)[self.k - 1] if len(rows) >= self.k else np.inf
        within = distances <= radius * MARGIN
        self.rows, self.distances = rows[within], distances[within]
        if len(self.rows):
            best = rank(0 * self.rows, self.rows, self.distances, min(self.k, len(self.rows)))
            self.best = best[1][0]
        return float(radius)


def distances_computed(tree: KDTree, Q: Any, k: int = 1) -> float:
    """How many rows the search measures for a query, on average over Q. Brute force measures m."""
    return float(np.mean([trace(tree, q, k).steps[-1].measured for q in checks.numbers(Q, "Q")]))
