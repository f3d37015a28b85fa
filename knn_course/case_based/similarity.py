"""How alike are a new problem and a stored case? One attribute at a time, from 0 to 1.

    words      1 if they are equal, else 0
    numbers    1 - |a - b| / range, and at least 0; the range is that of the stored cases
    your own   any function of the problem's value and the case's, such as `Ordered`

The first two are 1 minus the terms of the mixed distance, but missing values are treated
differently. A question that the problem leaves unanswered is skipped, for all cases alike. A case
that lacks an answer which the problem has scores 0 there, so that empty cases do not match all.
"""

from collections.abc import Callable, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np

from .._support import checks, frames
from .._support.cells import is_absent
from .._support.space import Space
from .._support.types import Array, Floats
from ..mixed_distance import Mixed

Similarity = Callable[[Any, Any], float]


class Ordered:
    """The similarity of words that have an order: 1 for the same level, and 0 for the two ends.

    >>> Ordered(["low", "normal", "high"])("low", "normal")
    0.5
    """

    def __init__(self, levels: Sequence[Any]) -> None:
        self.places = {level: place for place, level in enumerate(levels)}
        if isinstance(levels, str) or not 2 <= len(self.places) == len(levels):
            raise ValueError(f"levels must list two or more different values; got {levels!r}.")

    def __call__(self, a: Any, b: Any) -> float:
        if unknown := [value for value in (a, b) if value not in self.places]:
            raise ValueError(f"{unknown[0]!r} is not one of the levels {list(self.places)}.")
        return 1 - abs(self.places[a] - self.places[b]) / (len(self.places) - 1)


class Comparer:
    """Stored rows, ready to be compared with a problem. `own` maps positions to similarities."""

    def __init__(self, rows: Array, own: Mapping[int, Similarity], nominal: Sequence[int]) -> None:
        self.own, self.metric = own, Mixed(nominal=[*nominal, *own])
        self._learn(rows)

    def _learn(self, rows: Array) -> None:
        self.space, self.rows = Space(rows, self.metric), rows
        points = self.space.points
        self.low, self.high = np.fmin.reduce(points), np.fmax.reduce(points)

    def add(self, row: Array) -> None:
        """Store one more row. Ranges and codes are learned again only if it lies outside them."""
        point, rows = self.space.encode(row[None]), np.vstack([self.rows, row])
        if ((point < self.low) | (point > self.high)).any():
            self._learn(rows)
        else:
            self.space.points, self.rows = np.vstack([self.space.points, point]), rows

    def differences(self, row: Array, asked: Sequence[int]) -> Floats:
        """1 - similarity, for each attribute that is `asked` (down) and stored row (across)."""
        metric, points = self.space.metric, self.space.points
        assert isinstance(metric, Mixed)
        (point,) = self.space.encode(row[None])
        terms = np.empty((len(asked), len(points)))
        for i, j in enumerate(asked):
            if j in self.own:  # ask the function once about each different value
                _, first, places = np.unique(points[:, j], return_index=True, return_inverse=True)
                terms[i] = 1 - _scores(self.own[j], row[j], self.rows[first, j])[places]
            else:
                terms[i] = metric.columns[j].difference(point[[j]], points[:, j])
        return np.minimum(terms, 1)


def answers(attributes: Sequence[str], row: Array) -> dict[str, Any]:
    """The cells of a row that are not missing, by name."""
    return {name: cell for name, cell in zip(attributes, row.tolist()) if not is_absent(cell)}


def as_row(attributes: Sequence[str], problem: Any) -> Array:
    """A problem as one cell per attribute. It may be a full row, or some answers by name."""
    if hasattr(problem, "to_dict") and getattr(problem, "ndim", None) == 1:  # a DataFrame's row
        problem = problem.to_dict()
    if isinstance(problem, Mapping):
        positions(attributes, problem)
        problem = [problem.get(name) for name in attributes]
    return as_rows(attributes, checks.one_example(problem))[0]


def as_rows(attributes: Sequence[str], problems: Any) -> Array:
    """A checked copy of a table with one column per attribute."""
    frames.same_columns(problems, list(attributes))
    rows = Mixed().read(problems, "The problems")
    checks.same_width(rows, (1, len(attributes)), "the case base")
    return rows.astype(object)


def positions(attributes: Sequence[str], names: Any) -> list[int]:
    """Where the named attributes stand."""
    places = {name: j for j, name in enumerate(attributes)}
    return [checks.choice(name, places, "An attribute") for name in names]


def _scores(similarity: Similarity, value: Any, others: Array) -> Floats:
    scores = [0 if is_absent(other) else similarity(value, other) for other in others]
    for score, other in zip(scores, others):
        if not isinstance(score, Real | np.bool_) or not 0 <= float(score) <= 1:
            raise ValueError(
                f"A similarity must lie between 0 and 1; got {score!r} for {value!r} and {other!r}."
            )
    return np.array(scores, dtype=float)
