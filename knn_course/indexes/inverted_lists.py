"""Inverted lists: file each row under its nearest center, and look under a few centers only.

k-means places the centers. A center's *cell* is the part of the space that is nearest to it, and
its *list* holds the rows in that cell. A query *probes* the cells of its nearest few centers: the
rows on their lists are its candidates. Probing every cell is an exact search.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from .._support import checks, workload
from .._support.norms import require_straight_lines
from .._support.space import Space
from .._support.types import Floats, Ints
from ..approximate import ApproximateSearch, CandidateIndex
from ..clustering import nearest_center, rough_centers
from ..neighbors import nearest


class ListIndex(CandidateIndex):
    """The rows, filed under these centers."""

    _changeable = ("probes",)  # without building again

    def __init__(self, space: Space, centers: Floats, probes: int) -> None:
        super().__init__(space)
        self.centers = centers
        self.probes = probes

    @cached_property
    def lists(self) -> list[Ints]:
        """For each cell, the rows that lie in it."""
        cell_of_row = nearest_center(self.space.points, self.centers)
        return [np.flatnonzero(cell_of_row == cell) for cell in range(len(self.centers))]

    def probed(self, Q: Floats) -> Ints:
        """For each query, the cells of its nearest centers."""
        _, cells = nearest(self.centers, Q, k=min(self.probes, len(self.centers)))
        return cells

    def candidates(self, Q: Floats) -> Iterator[Ints]:
        """For each query, the rows on the lists that it probes."""
        for cells in self.probed(Q):
            yield np.concatenate([self.lists[cell] for cell in cells])

    def search(self, Q: Floats, k: int) -> tuple[Floats, Ints]:
        """Large work goes to a batch form in `fast/`, which gives the same answer."""
        if workload.is_ours(self) and workload.is_large(Q, self.space.points):
            return self._fast.probing(self.probes).search(Q, k)
        return self.textbook_search(Q, k)

    @cached_property
    def _fast(self) -> Any:
        return workload.fast().BatchLists(self.space, self.centers, self.probes)


@dataclass(frozen=True)
class InvertedLists(ApproximateSearch):
    """Cut the space into so many `cells`, of which each query `probes` the nearest few.

    It serves Euclidean and cosine distance. A table with fewer rows than `cells` gets one center
    for each row.

    >>> X = [[0], [1], [2], [10], [11], [30]]
    >>> nearest(X, [[8]], k=2, search=InvertedLists(cells=3, probes=3))
    (array([[2., 3.]]), array([[3, 4]]))
    """

    cells: int = 128
    probes: int = 5
    seed: int | None = 0

    def __call__(self, space: Space) -> ListIndex:
        require_straight_lines(space.metric, "InvertedLists")
        centers = rough_centers(space.points, self.cells, self.seed)
        return ListIndex(space, centers, self.probes)

    def __post_init__(self) -> None:
        """Check the settings."""
        checks.seed(self.seed)
        if checks.whole_number(self.probes, "probes") > checks.whole_number(self.cells, "cells"):
            raise ValueError(
                f"probes={self.probes} is more than the {self.cells} cell(s). Lower probes; "
                f"probes={self.cells} already searches every row."
            )
