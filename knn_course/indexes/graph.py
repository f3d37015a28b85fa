"""Greedy search on a neighbor graph: a neighbor of a near row is likely to be near as well.

Link every row with its nearest few. To search, measure a few starting rows. Then *visit* the best
row so far, which means measuring the rows that it is linked with, and repeat. The search remembers
its best few rows, the *beam*, and stops when it has visited them all. With a beam of 1, it stops
at the first row that has no link to a nearer one.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from .._support import checks
from .._support.norms import require_geometry
from .._support.space import Space
from .._support.types import Floats, Ints
from ..approximate import ApproximateSearch, CandidateIndex

MAX_ROWS = 100_000  # the links come from an exact search of every row, which takes m² steps
MAX_LINKS = 1_000_000


class Step(NamedTuple):
    """The row that was visited (None at the start), the rows measured there, and the new beam."""

    visited: int | None
    measured: list[int]
    beam: list[int]


def walk(graph: "GraphIndex", q: Floats) -> Iterator[Step]:
    """The steps of the search for one query."""
    distance: dict[int, float] = {}  # of every row that has been measured
    visited = set()
    beam: list[int] = []
    here, new = None, graph.starts
    while True:
        distance.update(zip(new, graph.measure(q, new)))
        beam = sorted(beam + new, key=lambda row: (distance[row], row))[: graph.beam]
        yield Step(here, new, beam)

        waiting = [row for row in beam if row not in visited]
        if not waiting:
            return
        here = waiting[0]
        visited.add(here)
        new = [row for row in graph.links[here] if row not in distance]


def both_ways(neighbors: Ints) -> list[list[int]]:
    """Each row's links: its own neighbors, and the rows that have it as a neighbor.

    >>> both_ways(np.array([[1], [0], [1]]))
    [[1], [0, 2], [1]]
    """
    links = [set(own) for own in neighbors.tolist()]
    for row, own in enumerate(neighbors.tolist()):
        for neighbor in own:
            links[neighbor].add(row)
    return [sorted(linked) for linked in links]


class GraphIndex(CandidateIndex):
    """The rows, each linked with its nearest few, and the rows at which every search starts."""

    _changeable = ("beam",)  # without building again

    def __init__(self, space: Space, links: int, starts: list[int], beam: int) -> None:
        super().__init__(space)
        self.starts = starts
        self.beam = beam
        others = min(links, len(space) - 1)
        self.links = both_ways(self.exact.query(k=others)[1]) if others else [[]]

    def measure(self, q: Floats, rows: list[int]) -> list[float]:
        """The distance from q to each of these rows."""
        return self.space.metric.between(q, self.space.points[rows]).tolist()

    def candidates(self, Q: Floats) -> Iterator[Ints]:
        """For each query, all the rows that its walk measures."""
        for q in Q:
            yield np.array([row for step in walk(self, q) for row in step.measured])

    def trace(self, query: Any) -> list[Step]:
        """The steps of the search for a query as a user gives it."""
        (q,) = self.space.queries(checks.one_example(query))
        return list(walk(self, q))


@dataclass(frozen=True)
class NeighborGraph(ApproximateSearch):
    """A graph with so many `links` from each row, searched from `starts` random rows.

    It serves any p-norm, and cosine distance. A wider `beam` finds more, for more work. But no
    beam reaches an island: a group of rows with no link to the others, and no start among them.

    >>> line = [[0], [1], [3], [6], [10], [15]]
    >>> NeighborGraph(links=1, beam=1, starts=1).build(line).query([[14]])
    (array([[1.]]), array([[5]]))
    """

    links: int = 10
    beam: int = 20
    starts: int = 100
    seed: int | None = 0

    def __call__(self, space: Space) -> GraphIndex:
        require_geometry(space.metric, "NeighborGraph")
        m = len(space)
        if m > MAX_ROWS or m * min(self.links, m) > MAX_LINKS:
            raise ValueError(
                f"{m:,} rows with {self.links:,} links each is over the limit of {MAX_ROWS:,} rows "
                f"or {MAX_LINKS:,} links in all. Use fewer links, or InvertedLists."
            )
        shuffled = np.random.default_rng(self.seed).permutation(m)
        return GraphIndex(space, self.links, shuffled[: self.starts].tolist(), self.beam)

    def __post_init__(self) -> None:
        """Check the settings."""
        checks.whole_number(self.links, "links")
        checks.whole_number(self.beam, "beam")
        checks.whole_number(self.starts, "starts")
        checks.seed(self.seed)
