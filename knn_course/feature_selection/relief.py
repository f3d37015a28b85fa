"""Learning a weight for each attribute (lecture: "Associate weights to the attributes").

Relief (Kira and Rendell, 1992) looks at each example's nearest neighbor of its own class, the
hit, and of another class, the miss. A useful attribute differs more from the miss:

    w_j = the mean over examples x of  diff_j(x, miss) - diff_j(x, hit)

Here diff_j is the attribute's term in the mixed distance, from 0 to 1, and neighbors are found by
that distance. As in Kononenko's ReliefF (1994), we average over k hits, and over k misses from
each other class, those classes counting in proportion to their sizes. Every example takes a
turn, where the originals draw a sample, so nothing is random.
"""

from typing import Self

import numpy as np

from .._support import checks
from .._support.pipelines import Transformer
from .._support.space import Space
from .._support.types import Column, Floats, Ints, Table
from ..distances import Mixed, manhattan
from ..neighbors import Index
from ..scaling import RangeScaler


def relief_weights(X: Table, y: Column, k: int = 10) -> Floats:
    """One weight from -1 to 1 for each column of numbers or words; near or below 0 is useless.

    A class with too few examples supplies as many neighbors as it can.

    >>> relief_weights([[0, 0], [0, 1], [1, 0], [1, 1]], ["a", "a", "b", "b"], k=1)
    array([ 1., -1.])
    """
    space = Space(X, Mixed())
    searched = _for_searching(X, space)
    m, k = len(space), checks.whole_number(k, "k")
    _, codes, sizes = np.unique(checks.labels(y, m), return_inverse=True, return_counts=True)
    if len(sizes) < 2:
        raise ValueError("Relief compares classes, but y holds only one class.")

    total = np.zeros(space.shape[1])
    for c, size in enumerate(sizes.tolist()):
        members = np.flatnonzero(codes == c)
        outsiders = np.flatnonzero(codes != c)
        index = Index(searched.take(members))

        # To an outsider, this class supplies misses. It counts by its share of the other classes.
        _, misses = index.search(searched.points[outsiders], min(k, size))
        shares = size / (m - sizes[codes[outsiders]])
        total += shares @ _differences(space, outsiders, members[misses])

        if size > 1:  # to its own members, it supplies hits
            _, hits = index.query(k=min(k, size - 1))
            total -= _differences(space, members, members[hits]).sum(axis=0)
    return total / m


def _differences(space: Space, rows: Ints, neighbors: Ints) -> Floats:
    """For each of the rows and each attribute, the mean difference from the row's neighbors."""
    assert isinstance(space.metric, Mixed)
    means = []
    for column, values in zip(space.metric.columns, space.points.T):
        means.append(column.difference(values[rows, None], values[neighbors]).mean(axis=1))
    return np.column_stack(means)


def _for_searching(X: Table, space: Space) -> Space:
    """On numbers alone, the mixed distance is Manhattan's over ranges, which searches faster."""
    if isinstance(X, np.ndarray) and X.dtype.kind in "iuf" and not np.isnan(X).any():
        return Space(RangeScaler().fit(X).apply(X), manhattan)
    return space


class ReliefScaler(Transformer):
    """Makes each column of numbers run from 0 to its Relief weight, for use in `Scaled`.

    `weights_` has the negative weights raised to 0. If none is positive, all count alike.

    >>> X, y = [[0, 0], [0, 9], [5, 0], [5, 9]], ["a", "a", "b", "b"]
    >>> ReliefScaler(k=1).fit(X, y).transform([[4, 3]])
    array([[0.8, 0. ]])
    """

    def __init__(self, k: int = 10) -> None:
        self.k = k

    def fit(self, X: Table, y: Column = None) -> Self:
        """Learn the ranges and the weights."""
        rows = checks.numbers(X)
        weights = relief_weights(rows, y, self.k).clip(min=0)
        self.weights_ = weights if weights.any() else np.ones(len(weights))
        self.ranges_ = RangeScaler().fit(rows)
        self._note_fit(X, rows)
        return self

    def apply(self, X: Floats) -> Floats:
        """X with each column stretched by its weight. `transform` checks X, and calls this."""
        return self.ranges_.apply(X) * self.weights_
