"""Stored examples, together with a metric that is fitted to them."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Self

from . import checks, frames
from .metric import Metric
from .types import Array, Ints, Table

_scoring = ContextVar("scoring", default=False)


@contextmanager
def scoring() -> Iterator[None]:
    """While a model is being scored, it must guess even at a row that has no values."""
    token = _scoring.set(True)
    try:
        yield
    finally:
        _scoring.reset(token)


class Space:
    """Examples as `points`, which `metric` can measure. Queries are checked against them."""

    def __init__(self, X: Table, metric: Metric, copy: bool = False) -> None:
        rows = metric.read(X)
        self.columns, self.shape = frames.column_labels(X), rows.shape
        self.metric = metric.fit(rows)
        self.points = self.metric.encode(rows.copy() if copy else rows)

    def __len__(self) -> int:
        return len(self.points)

    def encode(self, Q: Table) -> Array:
        """Other examples as points of this space."""
        rows = self.metric.read(Q, "Q")
        frames.same_columns(Q, self.columns)
        checks.same_width(rows, self.shape)
        return self.metric.encode(rows)

    def queries(self, Q: Table) -> Array:
        """The same, for examples whose neighbors are wanted."""
        points = self.encode(Q)
        blank = self.metric.blank(points)
        if blank.any() and not _scoring.get():
            raise ValueError(
                f"Every cell of query {blank.argmax()} is missing, of those that the distance "
                "uses, so nothing tells which examples are near it. Fill in a cell, or leave the "
                "query out."
            )
        return points

    def take(self, rows: Ints) -> Self:
        """The same space with only these rows in it."""
        part = copy.copy(self)
        part.points = self.points.take(rows, axis=0)
        return part
