"""The one rule that orders neighbors, and the textbook search (chapter: section 3.1).

Neighbors are ordered by distance, and equally distant ones by row number. "Equally" needs care:
on paper 0.2 lies midway between 0.1 and 0.3, but in floats it is nearer to 0.3. So the nearest
row and all rows within a factor 1 + TIE of its distance count as tied; the next nearest
row starts the next such group, and so on.

Every search in the package ends by calling `rank`, so all of them give the same answer.
"""

import numpy as np

from ._support.types import Array, Floats, Ints
from .metrics.base import Metric

TIE = 1e-12
MARGIN = 1 + 4 * TIE  # a search that looks this far past the k-th distance misses no tied row


def plain_search(X: Array, Q: Array, k: int, metric: Metric) -> tuple[Floats, Ints]:
    """For each query, measure the distance to every row of X, and keep the k smallest.

    >>> from knn_course.distances import euclidean
    >>> plain_search(np.array([[5.0], [1.0], [3.0]]), np.array([[2.0]]), 2, euclidean)
    (array([[1., 1.]]), array([[1, 2]]))
    """
    distances, indices = np.empty((len(Q), k)), np.empty((len(Q), k), dtype=np.intp)
    rows = np.arange(len(X))
    for i in range(len(Q)):
        to_every_row = metric.all_pairs(Q[i : i + 1], X)[0]
        ordered, order = in_order(np.zeros_like(rows), rows, to_every_row, k)
        distances[i], indices[i] = ordered[:k], order[:k]
    return distances, indices


def in_order(queries: Ints, rows: Ints, distances: Floats, k: int) -> tuple[Floats, Ints]:
    """Sort (query, row) pairs by query, then by the rule, for the first k of each query.

    Returns the sorted distances, the tied ones made equal, and the permutation that sorts.
    """
    order = np.lexsort((distances, queries))
    queries, distances = queries[order], distances[order]
    starts = np.ones(len(order), dtype=bool)  # where a group of tied rows starts
    starts[1:] = (queries[1:] != queries[:-1]) | (distances[1:] > distances[:-1] * (1 + TIE))
    for _ in range(k + 1):  # small steps can add up to more than TIE: cut such groups short
        group = np.cumsum(starts) - 1
        tied_at = distances[starts][group]
        too_far = distances > tied_at * (1 + TIE)
        if not too_far.any():
            break
        starts[1:] |= too_far[1:] & ~too_far[:-1]
    return tied_at, order[np.argsort(group * (rows.max() + 1) + rows[order], kind="stable")]


def rank(queries: Ints, rows: Ints, distances: Floats, k: int) -> tuple[Floats, Ints]:
    """The k best rows of each query 0, 1, 2, ..., from pairs that hold k or more for each.

    `in_order` alone would do. But integers sort many times faster, and the bits of a positive
    float, read as an integer, grow with its value. So pack each pair into one integer,

        [ query | leading bits of the distance | place in the list ]

    sort those, and trouble `in_order` only with pairs that the leading bits cannot tell apart.
    """
    counts = np.bincount(queries)
    place_bits = len(rows).bit_length()
    distance_bits = min(63 - place_bits - len(counts).bit_length(), 46)
    keys = queries << distance_bits | distances.view(np.int64) >> (63 - distance_bits)
    keys = keys << place_bits | np.arange(len(rows))
    keys.sort()
    order = keys & (2**place_bits - 1)
    distances, rows = distances.take(order), rows.take(order)
    keys >>= place_bits

    # Of two that lie close, exact ties that came in the order of their rows are right already.
    close = np.flatnonzero(keys[1:] - keys[:-1] <= 1)
    wrong = (distances[close] != distances[close + 1]) | (rows[close] > rows[close + 1])
    if wrong.any():
        run = np.cumsum(np.diff(close, prepend=-2) > 1)  # close pairs that follow one another
        close = close[np.bincount(run, wrong)[run] > 0]
        unsure = np.zeros(len(rows), dtype=bool)
        unsure[close] = unsure[close + 1] = True
        some = np.flatnonzero(unsure)
        owners = keys[some] >> distance_bits
        distances[some], fixed = in_order(owners, rows[some], distances[some], k)
        rows[some] = rows[some[fixed]]

    best = (np.cumsum(counts) - counts)[:, None] + np.arange(k)
    return distances.take(best), rows.take(best)


def kth_smallest(values: Array, k: int) -> Array:
    """The k-th smallest value of each row, by whichever way is fastest in NumPy."""
    if k == 1:
        return values[np.arange(len(values)), values.argmin(axis=1)]
    short = values.shape[1] <= 256
    return (np.sort(values, axis=1) if short else np.partition(values, k - 1, axis=1))[:, k - 1]
