"""Combining the neighbors' targets into one (lecture: "The k-nearest Neighbour algorithm").

    mode      the constant with the least 0-1 loss
    mean      the constant with the least squared error
    median    the constant with the least absolute error

Each takes the targets of one query, nearest neighbor first, or a table with one row per query.
"""

from typing import Any

import numpy as np

from ._support import checks
from ._support.types import Array, Bools, Floats, Ints

EQUAL = 1e-12  # sums of weights this close, relative to their size, differ by rounding alone
TIES = {"nearest": True, "lowest": False}  # does the order of the neighbors settle a tie?


def mode(labels: Any, weights: Any = None, ties: str = "nearest") -> Any:
    """The label with the most weight. A tie goes to the "nearest" label, or to the "lowest".

    >>> print(mode(["b", "a", "a"]), mode(["b", "a", "a"], weights=[3, 1, 1]), mode(["b", "a"]))
    a b b
    """
    labels, weights = _weighted(np.asarray(labels), weights)
    classes, codes = np.unique(labels, return_inverse=True)
    codes = codes.reshape(-1, labels.shape[-1])
    votes = tally(codes, weights.reshape(codes.shape), len(classes))
    return classes[winner(votes, codes, ties).reshape(labels.shape[:-1])]


def tally(codes: Ints, weights: Floats, classes: int) -> Floats:
    """Each query's total weight for each class, the classes being coded 0, 1, 2, ...

    >>> tally(np.array([[2, 0, 2]]), np.ones((1, 3)), classes=3)
    array([[1., 0., 2.]])
    """
    queries = len(weights)
    boxes = codes * queries + np.arange(queries)[:, None]  # one per class and query
    totals = np.bincount(boxes.ravel(), weights.ravel(), minlength=classes * queries)
    return totals.reshape(classes, -1).T.astype(float, copy=False)


def leaders(votes: Floats, within: float = EQUAL) -> Bools:
    """Which classes have the most votes, for each query."""
    return votes >= votes.max(axis=1, keepdims=True) * (1 - within)


def sole_leader(votes: Floats) -> Ints:
    """Each query's leading class, or -1 if another comes so close that rounding might matter."""
    leading = leaders(votes, within=1e-6)
    return np.where(leading.sum(axis=1) == 1, leading.argmax(axis=1), -1)


def renumbered(codes: Ints) -> tuple[Ints, Ints]:
    """Each query's codes in sorted order, and new codes below k that point into that list.

    >>> renumbered(np.array([[907, 15, 907]]))
    (array([[ 15, 907, 907]]), array([[1, 0, 1]]))
    """
    smaller = np.zeros_like(codes)
    for column in codes.T:
        smaller += column[:, None] < codes
    return np.sort(codes, axis=1), smaller


def winner(votes: Floats, codes: Ints, ties: str = "nearest") -> Ints:
    """Each query's leading class. `codes` are its neighbors' classes, nearest first."""
    leading = leaders(votes)
    best = leading.argmax(axis=1)  # the lowest of the leaders
    if checks.choice(ties, TIES, "ties"):
        tied = np.flatnonzero(leading.sum(axis=1) > 1)
        first_leader = leading[tied[:, None], codes[tied]].argmax(axis=1)
        best[tied] = codes[tied, first_leader]
    return best


def mean(values: Any, weights: Any = None) -> Any:
    """The weighted mean: the sum of w y, over the sum of w.

    >>> print(mean([1, 2, 9]), mean([1, 2, 9], weights=[2, 1, 0]).round(3))
    4.0 1.333
    """
    top, bottom = sums(*_weighted(checks.floats(values, "values"), weights))
    return top / bottom


def sums(values: Floats, weights: Floats) -> Floats:
    """The two sums in a weighted mean: of w y, and of w."""
    return np.array([np.einsum("...k,...k", weights, values), np.einsum("...k->...", weights)])


def median(values: Any, weights: Any = None) -> Any:
    """The value with half of the weight on either side; midway between two, if both qualify.

    >>> print(median([1, 2, 9]), median([1, 2, 4, 9]), median([1, 2, 9], weights=[1, 1, 5]))
    2.0 3.0 9.0
    """
    values, weights = _weighted(checks.floats(values, "values"), weights)
    order = np.argsort(values, axis=-1)
    values = np.take_along_axis(values, order, axis=-1)
    so_far = np.take_along_axis(weights, order, axis=-1).cumsum(axis=-1)
    half = so_far[..., -1:] / 2
    lower = (so_far >= half * (1 - EQUAL)).argmax(axis=-1, keepdims=True)
    upper = (so_far > half * (1 + EQUAL)).argmax(axis=-1, keepdims=True)
    return np.take_along_axis(values, np.concatenate([lower, upper], axis=-1), -1).mean(axis=-1)


def _weighted(targets: Array, weights: Any) -> tuple[Array, Floats]:
    """The targets with one checked weight each."""
    if targets.ndim == 0 or targets.size == 0:
        raise ValueError("There is nothing to combine: give a list of at least one target.")
    if weights is None:
        return targets, np.ones(targets.shape)
    weights = checks.floats(weights, "weights")
    if weights.shape != targets.shape or weights.min() < 0 or not weights.any(axis=-1).all():
        raise ValueError("Give one weight per target: each 0 or more, and not all of them 0.")
    return targets, weights
