"""The instance space: stored examples, together with a metric that is fitted to them."""

import copy
from collections.abc import Callable
from typing import Self

import numpy as np

from .._blocks import CACHE, blocks, run
from .._support import checks
from .._support.types import Array, Floats, Ints, Table
from .base import Metric


class Space:
    """Examples as points. Queries enter through `encode`, which checks them against these.

    >>> from knn_course.distances import euclidean
    >>> space = Space([[0, 0], [3, 4]], euclidean)
    >>> space.metric.all_pairs(space.encode([[0, 4]]), space.points)
    array([[4., 3.]])
    """

    def __init__(self, X: Table, metric: Metric, copy: bool = False) -> None:
        rows = metric.read(X)
        self.columns, self.shape = checks.column_labels(X), rows.shape
        self.metric = metric.fit(rows)
        self.points = self.metric.encode(rows.copy() if copy else rows)

    def __len__(self) -> int:
        return len(self.points)

    def encode(self, Q: Table) -> Array:
        """The queries as points of this space."""
        rows = self.metric.read(Q, "Q")
        checks.same_columns(Q, self.columns)
        checks.same_width(rows, self.shape)
        return self.metric.encode(rows)

    def scan(self, Q: Array, summarize: Callable[[Floats], Array]) -> Array:
        """Summarize the distances from each of the encoded queries to all the points.

        `summarize` gets a few queries' distances at a time, one row each, and may overwrite them.
        """
        X, metric = self.points, self.metric
        if X.ndim == 2 and X.shape[1] <= 8:
            X = np.asfortranarray(X)  # so few features are read one at a time

        def answer(block: slice) -> Array:
            return summarize(metric.report(metric.all_pairs(Q[block], X)))

        return np.concatenate(run(answer, blocks(len(Q), 2 * CACHE // len(X)), metric.threads))

    def take(self, rows: Ints) -> Self:
        """The same space with only these rows in it."""
        part = copy.copy(self)
        part.points = self.points[rows]
        return part
