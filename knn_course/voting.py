"""Combining the neighbors' targets into one (lecture: "The k-nearest Neighbour algorithm").

    mode      the constant with the least 0-1 loss
    mean      the constant with the least squared error
    median    the constant with the least absolute error

Each takes the targets of one query, nearest neighbor first, or a table with one row per query.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from ._support import checks, workload
from ._support.types import Bools, Floats, Ints

EQUAL = 1e-12  # sums of weights this close, relative to their size, differ by rounding alone
TIES = dict.fromkeys(["lowest", "nearest"])


def tally(codes: Ints, weights: Floats, classes: int) -> Floats:
    """Each query's total weight for each class, the classes being coded 0, 1, 2, ...

    >>> tally(np.array([[2, 0, 2]]), np.ones((1, 3)), classes=3)
    array([[1., 0., 2.]])
    """
    queries = len(weights)
    # There is a ballot box for each class and query. `bincount` adds up the weights in each box.
    boxes = codes * queries + np.arange(queries)[:, None]
    totals = np.bincount(boxes.ravel(), weights.ravel(), minlength=classes * queries)
    return totals.reshape(classes, queries).T.astype(float, copy=False)


def winner(votes: Floats, codes: Ints, ties: str = "lowest") -> Ints:
    """Each query's class with the most votes. `codes` are its neighbors' classes, nearest first."""
    checks.choice(ties, TIES, "ties")
    leading = leaders(votes)
    if ties == "lowest":
        return np.argmax(leading, axis=1)  # the first of the leading classes

    queries = np.arange(len(votes))
    backs_a_leader = leading[queries[:, None], codes]
    return codes[queries, np.argmax(backs_a_leader, axis=1)]  # the first such neighbor's class


def leaders(votes: Floats) -> Bools:
    """For each query and class: does the class have the most votes, alone or in a tie?"""
    most = votes.max(axis=1, keepdims=True)
    return votes >= most * (1 - EQUAL)


def mode(labels: Any, weights: Any = None, ties: str = "lowest") -> Any:
    """The label with the most weight. A tie goes to the "lowest" label, or to the "nearest".

    >>> print(mode(["b", "a", "a"]), mode(["b", "a", "a"], weights=[3, 1, 1]), mode(["b", "a"]))
    a b a
    """
    labels = np.asarray(checks.unmasked(labels))
    weights = checks.weighted(labels, weights)
    classes, codes = np.unique(checks.targets(labels.ravel()), return_inverse=True)
    k = labels.shape[-1]
    shape = weights.shape[:-1]
    codes, weights = np.broadcast_arrays(codes.reshape(-1, k), weights.reshape(-1, k))

    def vote(queries: Ints) -> Ints:
        votes = tally(codes[queries], weights[queries], len(classes))
        return winner(votes, codes[queries], ties)

    winners = workload.in_batches(vote, np.arange(len(codes)), k + len(classes))
    return classes[winners.reshape(shape)]


def mean(values: Any, weights: Any = None) -> Any:
    """The weighted mean: the sum of w y, over the sum of w.

    >>> print(mean([1, 2, 9]), mean([1, 2, 9], weights=[2, 1, 0]).round(3))
    4.0 1.333
    """
    values = checks.floats(values, "values")
    weights = checks.weighted(values, weights)
    return np.sum(weights * values, axis=-1) / np.sum(weights, axis=-1)


def median(values: Any, weights: Any = None) -> Any:
    """The value with half of the weight on either side; midway between two, if both qualify.

    >>> print(median([1, 2, 9]), median([1, 2, 4, 9]), median([1, 2, 9], weights=[1, 1, 5]))
    2.0 3.0 9.0
    """
    values = checks.floats(values, "values")
    weights = checks.weighted(values, weights)
    order = np.argsort(values, axis=-1)
    values = np.take_along_axis(values, order, axis=-1)
    weights = np.take_along_axis(weights, order, axis=-1)

    so_far = np.cumsum(weights, axis=-1)
    half = so_far[..., -1:] / 2
    reaches_half = np.argmax(so_far >= half * (1 - EQUAL), axis=-1, keepdims=True)
    passes_half = np.argmax(so_far > half * (1 + EQUAL), axis=-1, keepdims=True)
    middle_two = np.concatenate([reaches_half, passes_half], axis=-1)  # often the same one
    return np.take_along_axis(values, middle_two, axis=-1).mean(axis=-1)


def resolve(combine: str | Callable[..., Any]) -> Callable[..., Any]:
    """The function that a regressor's `combine` stands for."""
    if combine in (np.mean, np.average, np.median):
        raise ValueError('NumPy\'s functions take no weights: use combine="mean" or "median".')
    if callable(combine):
        return combine
    return checks.choice(combine, {"mean": mean, "median": median}, "combine", ", or a function")
