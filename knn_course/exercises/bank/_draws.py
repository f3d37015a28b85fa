"""Small random tables, for the definitions to share. Whole numbers keep them easy to read."""

import numpy as np

from ..._support.types import Array, Floats
from .. import Rng

TREES = ["ash", "birch", "cedar"]
FEATURES = [1, 2, 2, 3, 3, 4, 5, 6]  # by the size of a case, from 1 to 8
UNITS = [1, 1, 1, 0.5, 0.1, 100, 0.25, 0.01]


def points(rng: Rng, *shape: int, high: int = 10) -> Floats:
    """An array of this shape, of whole numbers from 0 up to `high`, as floats."""
    return rng.integers(high, size=shape).astype(float)


def numbers(rng: Rng, size: int, *shape: int, high: int = 10) -> Floats:
    """Like `points` in the smallest cases. Later ones are signed, and fractional or large.

    They stay on a grid, so ties stay ties.
    """
    whole = points(rng, *shape, high=high) - high // 2 * (size > 2)
    return np.round(whole * min(UNITS[size - 1], 1000 // high), 2)


def examples(rng: Rng, size: int, m: int, high: int = 10) -> Floats:
    """A table of m rows of `numbers`, with more features in a larger case."""
    return numbers(rng, size, m, FEATURES[size - 1], high=high)


def labels(rng: Rng, m: int, classes: int = 3) -> Array:
    """The classes of m trees."""
    return rng.choice(TREES[:classes], m)


def seed(rng: Rng) -> int:
    """A seed that is short enough to type."""
    return int(rng.integers(1, 10_000))


def to_each(X: Floats, q: Floats) -> Floats:
    """The Euclidean distance from q to each row of X."""
    return np.sqrt(np.sum((X - q) ** 2, axis=1))


def untied(distances: Floats) -> bool:
    """Are all the distances different, so that there is only one order?"""
    return len(set(np.round(distances, 9))) == len(distances)
