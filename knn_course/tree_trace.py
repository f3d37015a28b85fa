"""One query through a k-d tree, step by step (chapter: section 3.5).

This module has no search of its own: it watches `kdtree.search`. To name the nodes, it calls the
root 1, and the children of node i 2i and 2i + 1.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ._support import checks
from ._support.display import Tabular, TextTable
from ._support.types import Floats, Ints, Table
from .kdtree import KDTree, Node, Query, search


class Step(NamedTuple):
    """What was done at a node ("enter", "measure" or "skip"), and where that left the search."""

    action: str
    node: int
    to_box: float
    radius: float  # the k-th best distance so far; infinite until k rows are measured
    best: Ints
    measured: int  # distances to rows, so far
    box: tuple[Floats, Floats]  # the node's lowest and highest corner


@dataclass(frozen=True, repr=False, eq=False)
class Trace(Tabular):
    """The steps of one search. The last step's `best` is the answer."""

    tree: KDTree
    query: Floats
    steps: list[Step]

    def table(self) -> TextTable:
        header = ["step", "action", "node", "distance to box", "radius after", "best rows"]
        rows = []
        for number, step in enumerate(self.steps, start=1):
            best = " ".join(map(str, step.best))
            rows.append([number, step.action, step.node, step.to_box, step.radius, best])
        total = f"Measured {self.steps[-1].measured} of the {len(self.tree.space)} rows."
        return TextTable(header, rows, below=total)


class WatchedQuery(Query):
    """A query that writes down each step of its search."""

    def __init__(self, point: Floats, k: int, tree: KDTree) -> None:
        super().__init__(point, k, tree.space)
        self.numbers = {tree.root: 1}
        self.steps: list[Step] = []
        self.measured = 0
        self.best_rows = self.rows

    def note(self, action: str, node: Node) -> None:
        number = self.numbers[node]
        for side, child in enumerate(node.children):
            self.numbers[child] = 2 * number + side
        if action == "measure":
            self.measured += len(node.rows)
            _, self.best_rows = self.best()
        progress = self.radius, self.best_rows, self.measured
        self.steps.append(Step(action, number, self.to_box(node), *progress, (node.low, node.high)))


def trace(tree: KDTree, query: Any, k: int = 1) -> Trace:
    """Search for one query's k nearest rows, and record every step.

    >>> trace(KDTree([[0], [1], [8], [9]], leaf_size=2), [2])
    step   action  node  distance to box  radius after  best rows
       1    enter     1                0           inf
       2  measure     2                1             1          1
       3     skip     3                6             1          1
    Measured 2 of the 4 rows.
    """
    (point,) = tree.space.queries(checks.one_example(query))
    watched = WatchedQuery(point, checks.neighbor_count(k, len(tree.space)), tree)
    search(tree.root, watched)
    return Trace(tree, point, watched.steps)


def distances_computed(tree: KDTree, Q: Table, k: int = 1) -> float:
    """How many rows the search measures for a query, on average over Q. Brute force measures m."""
    counts = [trace(tree, q, k).steps[-1].measured for q in checks.numbers(Q, "Q")]
    return float(np.mean(counts))
