"""Attention, the step at the heart of language models, is a weighted mean of neighbors.

    find       score every stored key by its dot product with the query
    weigh      turn the scores into weights that are positive and add up to 1
    combine    take the weighted mean of the values that belong to the keys

The keys are the examples, and the values are their targets. For vectors of length 1, the squared
distance is 2 - 2 q·x. So the weights exp(q·x / T) are the Gaussian weights exp(-d² / C) with
C = 2 T, times a constant that cancels.
"""

import numpy as np

from ._support import checks, workload
from ._support.types import Floats, Table


def softmax(scores: Table) -> Floats:
    """exp(score), as a share of the sum. A table is taken a row at a time.

    >>> softmax([0, np.log(3)])
    array([0.25, 0.75])
    """
    scores = checks.floats(scores, "scores")
    if scores.ndim == 0 or scores.size == 0:
        raise ValueError("softmax needs a list of at least one score.")
    behind_the_best = scores - scores.max(axis=-1, keepdims=True)  # or exp could overflow
    weights = np.exp(behind_the_best)
    return weights / weights.sum(axis=-1, keepdims=True)


def attend(queries: Table, keys: Table, values: Table, temperature: float = 1.0) -> Floats:
    """For each query, a weighted mean of the values: a number, or a row, for each key.

    A low temperature gives all the weight to the best key, and a high one spreads it evenly.

    >>> attend([[1, 0]], keys=[[1, 0], [0, 1]], values=[10, 20], temperature=1 / np.log(3))
    array([12.5])
    """
    queries, keys, values = _checked(queries, keys, values)
    temperature = checks.positive(temperature, "temperature")

    def answer(some: Floats) -> Floats:
        scores = some @ keys.T  # find
        weights = softmax(scores / temperature)  # weigh
        return weights @ values  # combine

    return workload.in_batches(answer, queries, len(keys))


def _checked(queries: Table, keys: Table, values: Table) -> tuple[Floats, Floats, Floats]:
    queries, keys = checks.numbers(queries, "queries", ""), checks.numbers(keys, "keys", "")
    checks.same_width(queries, keys.shape, "attention")
    values = checks.floats(values, "values", "For classes, give each a column of 0 and 1.")
    if values.ndim not in (1, 2) or len(values) != len(keys):
        raise ValueError(
            f"Give a number, or a row of numbers, for each of the {len(keys)} keys; the values "
            f"have the shape {values.shape}."
        )
    return queries, keys, values
