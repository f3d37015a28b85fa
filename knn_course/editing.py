"""Keeping fewer examples, or better ones (lecture: "Developments", "Edited k-NN").

    shrink          drop each example that the remaining ones classify correctly
    grow            keep each example that those kept so far get wrong
    condense        Hart's rule: grow again and again, until nothing more is added
    drop_interior   drop examples whose neighbors all share their class
    drop_isolated   drop examples whose neighbors are all of other classes
    wilson          Wilson's rule: drop examples that their neighbors outvote

The first three go through the rows in order, so shuffling the rows changes their result. The last
three judge all rows at once. Each returns the numbers of the rows to keep, and warns if a whole
class is lost. `grow` and `condense` list the rows in the order in which they were added. Fit a
model to `X[kept]` in that order, since the earlier of two equally near rows wins.
"""

import warnings

import numpy as np

from . import voting
from ._blocks import CACHE
from ._support import checks
from ._support.types import Array, Bools, Column, Floats, Ints, Table
from .distances import MetricLike, resolve
from .metrics.space import Space
from .neighbors import MARGIN, rank
from .search import Auto


class LostClassWarning(UserWarning):
    """Editing removed every example of a class, which can then never be predicted."""


def shrink(X: Table, y: Column, k: int = 1, metric: MetricLike = "euclidean") -> Ints:
    """The lecture's first procedure. A removal may break an example that was removed earlier.

    >>> shrink([[0], [1], [2], [7], [8]], ["a", "a", "a", "b", "b"])
    array([2, 4])
    """
    data = Labeled(X, y, k, metric)
    keep, nearby = np.ones(len(data.codes), dtype=bool), Nearby(data.space, data.k)
    for i in range(len(keep)):
        keep[i] = False
        keep[i] = not keep.any() or data.classify(i, among=nearby(i, keep)) != data.codes[i]
    return data.kept(keep)


def grow(X: Table, y: Column, k: int = 1, metric: MetricLike = "euclidean") -> Ints:
    """The lecture's second procedure. An addition may break an example that was passed over.

    >>> grow([[0], [4], [6], [9]], ["a", "a", "b", "b"])
    array([0, 2])
    """
    store = Store(Labeled(X, y, k, metric))
    store.add_mistakes()
    return store.data.kept(np.array(store.added))


def condense(X: Table, y: Column, k: int = 1, metric: MetricLike = "euclidean") -> Ints:
    """Hart's condensing: the kept rows classify every dropped row correctly.

    >>> condense([[0], [4], [6], [9]], ["a", "a", "b", "b"])
    array([0, 2, 1])
    """
    store = Store(Labeled(X, y, k, metric))
    while store.add_mistakes():
        pass
    return store.data.kept(np.array(store.added))


def drop_interior(X: Table, y: Column, k: int = 3, metric: MetricLike = "euclidean") -> Ints:
    """Keep the borders. A class that lies well apart from the others has none, and is lost."""
    data = Labeled(X, y, k, metric)
    return data.kept((data.neighbor_codes() != data.codes[:, None]).any(axis=1))


def drop_isolated(X: Table, y: Column, k: int = 3, metric: MetricLike = "euclidean") -> Ints:
    """Drop likely noise, gently: one neighbor of its own class saves an example."""
    data = Labeled(X, y, k, metric)
    return data.kept((data.neighbor_codes() == data.codes[:, None]).any(axis=1))


def wilson(X: Table, y: Column, k: int = 3, metric: MetricLike = "euclidean") -> Ints:
    """Wilson's editing: keep the examples that k-NN on all the others gets right.

    >>> wilson([[0], [1], [2], [3], [7], [8], [9]], ["a", "a", "b", "a", "b", "b", "b"])
    array([0, 1, 3, 4, 5, 6])
    """
    data = Labeled(X, y, k, metric)
    return data.kept(data.vote(data.neighbor_codes()) == data.codes)


class Labeled:
    """Checked examples, with their classes coded 0, 1, 2, ..."""

    def __init__(self, X: Table, y: Column, k: int, metric: MetricLike) -> None:
        self.space = Space(X, resolve(metric))
        self.k = checks.neighbor_count(k, len(self.space))
        labels = checks.labels(y, len(self.space))
        self.classes, self.codes = np.unique(labels, return_inverse=True)

    def distances_from(self, i: int, to: Ints | slice = slice(None)) -> Floats:
        """The distances from row i to the given rows."""
        points = self.space.points
        return self.space.metric.all_pairs(points[i : i + 1], points[to])[0]

    def vote(self, codes: Ints) -> Ints:
        """The winning class for each row of neighbors' classes."""
        if codes.shape[1] == 1:
            return codes[:, 0]
        return voting.winner(voting.tally(codes, np.ones(codes.shape), len(self.classes)), codes)

    def classify(self, i: int, among: Ints) -> int:
        """The class of row i according to its k nearest among some rows, or all if fewer."""
        if len(classes := set(self.codes[among].tolist())) == 1:
            return classes.pop()  # whichever are nearest, they agree
        distances, k = self.distances_from(i, among), min(self.k, len(among))
        near = np.flatnonzero(distances <= np.partition(distances, k - 1)[k - 1] * MARGIN)
        _, rows = rank(np.zeros_like(near), among[near], distances[near], k)
        return int(self.vote(self.codes[rows])[0])

    def neighbor_codes(self) -> Ints:
        """The classes of each row's k nearest others."""
        return self.codes[Auto(self.space).query(k=self.k)[1]]

    def kept(self, keep: Bools | Ints) -> Ints:
        """The numbers of the rows to keep, after a warning about any class that has none."""
        lost: Array = np.delete(self.classes, self.codes[keep])
        if len(lost):
            names = ", ".join(map(repr, lost.tolist()))
            message = f"Editing removed every example of {names}, which can no longer be predicted."
            warnings.warn(message, LostClassWarning, stacklevel=3)
        return np.arange(len(self.codes))[keep]


class Nearby:
    """For rows 0, 1, 2, ... in turn: a few kept rows that include its k nearest, and their ties.

    One search lists some spare neighbors for a whole batch of rows, among all that have not been
    dropped for good. No other row can come back, so a list serves while k of its rows are left.
    """

    def __init__(self, space: Space, k: int) -> None:
        self.space, self.k, self.batch = space, k, range(0)

    def __call__(self, i: int, keep: Bools) -> Ints:
        if i not in self.batch:
            self._search(i, np.append(np.flatnonzero(keep[:i]), np.arange(i, len(keep))))
        distances, rows = self.distances[i - self.batch.start], self.rows[i - self.batch.start]
        left = keep[rows]
        radii = distances[left]
        if len(radii) >= self.k and (reach := radii[self.k - 1] * MARGIN) < distances[-1]:
            return rows[left & (distances <= reach)]
        return np.flatnonzero(keep)  # the list ran out

    def _search(self, start: int, kept: Ints) -> None:
        m, count = len(self.space), min(2 * self.k + 8, len(kept))
        self.batch = range(start, start + 1 + min(m // 8, 16 * CACHE // count))
        queries = self.space.points[start : self.batch.stop]
        self.distances, places = Auto(self.space.take(kept)).search(queries, count)
        self.rows = kept[places]


class Store:
    """A growing set of kept rows, with every row's k nearest among them kept up to date.

    So an addition costs one pass over the rows, and classifying a row costs nothing more.
    """

    def __init__(self, data: Labeled) -> None:
        m = len(data.codes)
        self.data = data
        self.added: list[int] = []
        self.codes = np.empty(m, dtype=np.intp)  # of the added rows, in order
        self.kept, self.wrong = np.zeros(m, dtype=bool), np.ones(m, dtype=bool)
        self.distances = np.full((m, data.k), np.inf)
        self.places = np.zeros((m, data.k), dtype=np.intp)  # where the neighbors stand in `added`

    def add_mistakes(self) -> bool:
        """Go through the rows once, adding each misclassified one. Was there any?"""
        before = len(self.added)
        for i in range(len(self.wrong)):
            if self.wrong[i] and not self.kept[i]:
                self.add(i)
        return len(self.added) > before

    def add(self, i: int) -> None:
        """Keep row i, and classify again the rows that gain it as a neighbor."""
        data, place = self.data, len(self.added)
        self.added.append(i)
        self.kept[i], self.codes[place] = True, data.codes[i]
        known, k = min(place, data.k), min(place + 1, data.k)
        to_new = data.distances_from(i)
        near = np.flatnonzero(to_new <= self.distances[:, -1] * MARGIN)
        distances = np.column_stack([self.distances[near, :known], to_new[near]]).ravel()
        places = np.column_stack([self.places[near, :known], np.full(len(near), place)]).ravel()
        queries = np.arange(len(near)).repeat(known + 1)
        self.distances[near, :k], self.places[near, :k] = rank(queries, places, distances, k)
        self.wrong[near] = data.vote(self.codes[self.places[near, :k]]) != data.codes[near]
