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
from .._support.estimator import Estimator
from .._support.types import Column, Floats, Ints, Table
from ..distances import Mixed, manhattan
from ..metrics.space import Space
from ..scaling import RangeScaler
from ..search import Auto


def relief_weights(X: Table, y: Column, k: int = 10) -> Floats:
    """One weight from -1 to 1 for each column of numbers or words; near or below 0 is useless.

    A class with too few examples supplies as many neighbors as it can.

    >>> relief_weights([[0, 0], [0, 1], [1, 0], [1, 1]], ["a", "a", "b", "b"], k=1)
    array([ 1., -1.])
    """
    space, k = Space(X, Mixed()), checks.whole_number(k, "k")
    _, codes, sizes = np.unique(checks.labels(y, len(space)), False, True, True)
    if len(sizes) < 2:
        raise ValueError("Relief compares classes, but y holds only one class.")
    m, searched = len(space), _for_searching(X, space)
    total = np.zeros(space.shape[1])
    for c, size in enumerate(sizes.tolist()):
        own, others = np.flatnonzero(codes == c), np.flatnonzero(codes != c)
        index = Auto(searched.take(own))
        _, misses = index.search(searched.points[others], min(k, size))
        total += _differences(space, others, own[misses], size / (m - sizes[codes[others]]))
        if size > 1:
            _, hits = index.query(k=min(k, size - 1))
            total -= _differences(space, own, own[hits], np.ones(size))
    return total / m


def _differences(space: Space, rows: Ints, neighbors: Ints, shares: Floats) -> Floats:
    """For each attribute, the rows' mean differences from their neighbors, summed by `shares`."""
    assert isinstance(space.metric, Mixed)
    means = (
        column.difference(values[rows, None], values[neighbors]).mean(axis=1)
        for column, values in zip(space.metric.columns, space.points.T)
    )
    return np.array([(shares * mean).sum() for mean in means])


def _for_searching(X: Table, space: Space) -> Space:
    """On numbers alone, the mixed distance is Manhattan's over ranges, which searches faster."""
    if isinstance(X, np.ndarray) and X.dtype.kind in "iuf" and not np.isnan(X).any():
        return Space(RangeScaler().fit_transform(X), manhattan)
    return space


class ReliefScaler(Estimator):
    """Makes each column of numbers run from 0 to its Relief weight, for use in `Scaled`.

    `weights_` has the negative weights raised to 0. If none is positive, all count alike.

    >>> X, y = [[0, 0], [0, 9], [5, 0], [5, 9]], ["a", "a", "b", "b"]
    >>> ReliefScaler(k=1).fit(X, y).transform([[4, 3]])
    array([[0.8, 0. ]])
    """

    def __init__(self, k: int = 10) -> None:
        self.k = k

    def fit(self, X: Table, y: Column) -> Self:
        """Learn the ranges and the weights."""
        rows = checks.numbers(X)
        weights = relief_weights(rows, y, self.k).clip(min=0)
        self.weights_ = weights if weights.any() else np.ones(len(weights))
        self.ranges_ = RangeScaler().fit(rows)
        self._note_columns(X, rows)
        return self

    def transform(self, X: Table) -> Floats:
        """X with each column stretched by its weight."""
        rows = self._match_columns(X, checks.numbers(X))
        return self.ranges_.transform(rows) * self.weights_

    def fit_transform(self, X: Table, y: Column) -> Floats:
        """Learn the weights from X and y, and apply them to X."""
        return self.fit(X, y).transform(X)
