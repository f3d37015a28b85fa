"""Finding copies of a row, so that a search need not look at all of them.

Ties go to the lower row number, so of 100,000 identical rows only the first k can ever be among
the k nearest. Dropping the rest changes no answer, and saves measuring them for every query.
"""

import numpy as np

from .._support.types import Array, Ints
from .threads import CACHE, blocks


class Copies:
    """The repeated rows among some points; the commonest occurs about `most` times."""

    def __init__(self, points: Array) -> None:
        self.points, self.most = points, 1
        if points.ndim == 1:  # strings or documents: number the distinct ones
            numbers: dict[object, int] = {}
            self.points = np.array([[numbers.setdefault(s, len(numbers))] for s in points])
        # As with birthdays in a classroom, a small sample shows whether repeats are at all common.
        m = len(points)
        sample = np.unique(np.random.default_rng(0).integers(m, size=int(4 * m**0.5)))
        if _most_copies(self.points[sample]) > 1:
            self.most = _most_copies(self.points)

    def are_many(self, k: int) -> bool:
        """Are there so many more than k copies that it pays to set the spare ones aside?"""
        return self.most > 2 * k + 8

    def first(self, k: int) -> Ints:
        """The rows that are among the first k with their values, in order."""
        order = np.argsort(_fingerprints(self.points), kind="stable")
        repeats = np.empty(len(order) - 1, dtype=bool)
        for part in blocks(len(repeats), CACHE // self.points.shape[1]):
            before, after = self.points[order[:-1][part]], self.points[order[1:][part]]
            repeats[part] = (_bits(before) == _bits(after)).all(axis=1)
        return np.sort(order[_places_in_runs(repeats) < k])


def _fingerprints(rows: Array) -> Array:
    """One number per row: equal for equal rows, and almost never equal for different ones."""
    mixers = np.random.default_rng(0).integers(2**63, size=rows.shape[1], dtype=np.uint64) | 1
    prints = np.empty(len(rows), dtype=np.uint64)
    for part in blocks(len(rows), CACHE // rows.shape[1]):
        bits = _bits(rows[part])
        prints[part] = (bits ^ bits >> 32) @ mixers
    return prints


def _bits(rows: Array) -> Array:
    """Floats as integers, so that NaN equals NaN. Adding 0.0 makes -0.0 equal to 0.0."""
    return (rows + 0.0).view(np.uint64)


def _most_copies(rows: Array) -> int:
    ordered = np.sort(_fingerprints(rows))
    return int(_places_in_runs(ordered[1:] == ordered[:-1]).max()) + 1


def _places_in_runs(repeats: Array) -> Ints:
    """0, 1, 2, ... along each run of equal items, given which items repeat the one before."""
    places = np.arange(len(repeats) + 1)
    return places - np.maximum.accumulate(np.where(np.r_[False, repeats], 0, places))
