"""Every fair way to break a tie, for the `accepts` of an exercise.

The package breaks ties by fixed rules, but a student who picks another equally near row, or
another class with as many votes, is just as right.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np

from .._support.types import Column, Ints


def are_nearest(rows: Any, distances: Column, k: int) -> bool:
    """Are these k different rows the nearest, with the very nearest first?

    >>> are_nearest([2, 1], [5, 1, 1], k=2), are_nearest([1, 1], [5, 1, 1], k=2)
    (True, False)
    """
    d = np.asarray(distances, dtype=float)
    if np.shape(rows) != (k,) or len(set(rows) & set(range(len(d)))) != k:
        return False
    return bool(np.allclose(d[np.asarray(rows, dtype=int)], np.sort(d)[:k], rtol=1e-9, atol=0))


def neighborhoods(distances: Column, k: int) -> Iterator[Ints]:
    """Each set of rows that could be called the k nearest.

    >>> [rows.tolist() for rows in neighborhoods([1, 2, 2, 9], k=2)]
    [[0, 1], [0, 2]]
    """
    d = np.asarray(distances, dtype=float)
    tied = np.isclose(d, np.sort(d)[k - 1], rtol=1e-9, atol=0)
    sure = np.flatnonzero((d < d[tied].min()) & ~tied)
    for chosen in combinations(np.flatnonzero(tied), k - len(sure)):
        yield np.concatenate([sure, chosen])


def modes(labels: Column) -> set[Any]:
    """The labels that are most frequent."""
    counts = Counter(np.asarray(labels).tolist())
    return {label for label, count in counts.items() if count == max(counts.values())}


def winners(distances: Column, y: Column, k: int) -> set[Any]:
    """The classes that could win the vote of the k nearest.

    >>> sorted(winners([1, 2, 2], ["ash", "ash", "birch"], k=2))
    ['ash', 'birch']
    """
    return {label for rows in neighborhoods(distances, k) for label in modes(np.asarray(y)[rows])}
