"""Ordering the shortlists of thousands of queries with one sort of integers.

Integers sort many times faster than pairs of floats and rows, and the bits of a positive float,
read as an integer, grow with its value. So pack each (query, row) pair into one integer,

    [ query | leading bits of the distance | place in the list ]

and sort those. Pairs that the leading bits cannot tell apart go to the rule, `in_order`.
"""

import numpy as np

from .._support.types import Array, Floats, Ints
from ..neighbors import in_order


def rank(queries: Ints, rows: Ints, distances: Floats, k: int) -> tuple[Floats, Ints]:
    """The k best rows of each query 0, 1, 2, ..., from pairs that hold k or more for each."""
    counts = np.bincount(queries)
    place_bits = len(rows).bit_length()
    distance_bits = min(63 - place_bits - len(counts).bit_length(), 46)
    keys = distances.view(np.int64) >> (63 - distance_bits)
    keys |= np.left_shift(queries, distance_bits, dtype=np.int64)  # even where intp has 32 bits
    keys <<= place_bits
    keys |= np.arange(len(rows))
    keys.sort()
    order = (keys & (2**place_bits - 1)).astype(np.intp, copy=False)
    distances, rows = distances.take(order), rows.take(order)
    keys >>= place_bits

    # Of two that lie close, exact ties that came in the order of their rows are right already.
    close = keys[1:] - keys[:-1] <= 1
    wrong = close & ((distances[1:] != distances[:-1]) | (rows[1:] < rows[:-1]))
    if wrong.any():
        edges = np.flatnonzero(np.diff(close, prepend=False, append=False))
        starts, stops = edges[::2], edges[1::2] + 1  # the runs of close pairs
        unsure = np.unique(np.searchsorted(starts, np.flatnonzero(wrong), side="right") - 1)
        _settle(distances, rows, starts[unsure], stops[unsure], k)

    best = (np.cumsum(counts) - counts)[:, None] + np.arange(k)
    return distances.take(best), rows.take(best)


def _settle(distances: Floats, rows: Ints, starts: Ints, stops: Ints, k: int) -> None:
    """Put the first k of each run in order. Runs of like length go to the rule as one table."""
    size_classes = np.ceil(np.log2(np.maximum(stops - starts, 8)))
    for size_class in np.unique(size_classes):
        alike = size_classes == size_class
        first, stop = starts[alike, None], stops[alike, None]
        places = first + np.arange((stop - first).max())
        real = places < stop
        padded = np.where(real, distances.take(places, mode="clip"), np.inf)
        count = min(k, places.shape[1])
        near, near_rows = in_order(padded, rows.take(places, mode="clip"), count)
        real, places = real[:, :count], places[:, :count]
        distances[places[real]], rows[places[real]] = near[real], near_rows[real]


def kth_smallest(values: Array, k: int) -> Array:
    """The k-th smallest value of each row, by whichever way is fastest in NumPy."""
    if k == 1:
        return values[np.arange(len(values)), values.argmin(axis=1)]
    short = values.shape[1] <= 256
    return (np.sort(values, axis=1) if short else np.partition(values, k - 1, axis=1))[:, k - 1]
