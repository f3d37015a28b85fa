"""Keeping fewer examples, or better ones (lecture: "Developments", "Edited k-NN").

    shrink          drop each example that the remaining ones classify correctly
    grow            keep each example that those kept so far get wrong
    condense        Hart's rule: grow again and again, until nothing more is added
    drop_interior   drop examples whose neighbors all share their class
    drop_isolated   drop examples whose neighbors are all of other classes
    wilson          Wilson's rule: drop examples that their neighbors outvote

The first three go through the rows in order, so shuffling the rows changes their result. The last
three judge all rows at once.

A rule is a function of X and y that returns the numbers of the rows to keep. Fit a model to
`X[kept]` and `y[kept]` in that order, since the earlier of two equally near rows wins. (Distances
that agree to about 12 digits count as equal.) A tied vote goes to the first class in sort order.

The rules share the helper class `Examples`, at the end of this file. Yours can use it too.
"""

import warnings

import numpy as np

from . import voting
from ._support import checks
from ._support.space import Space
from ._support.types import Bools, Column, Floats, Ints, Table
from .distances import MetricLike, resolve
from .neighbors import TIE, Index, in_order


def shrink(X: Table, y: Column, k: int = 1, metric: MetricLike = "euclidean") -> Ints:
    """Drop each row that the remaining ones classify correctly. It may come out wrong later.

    >>> shrink([[0], [1], [2], [7], [8]], ["a", "a", "a", "b", "b"])
    array([2, 4])
    """
    examples = Examples(X, y, k, metric)
    keep = np.ones(len(examples), dtype=bool)
    for i in range(len(examples)):
        keep[i] = False
        others = np.flatnonzero(keep)
        if len(others) == 0 or examples.classify(i, among=others) != examples.y[i]:
            keep[i] = True  # the others cannot do without it
    return examples.kept(keep)


def grow(X: Table, y: Column, k: int = 1, metric: MetricLike = "euclidean") -> Ints:
    """Add each row that those kept so far get wrong. A row passed over may come out wrong later.

    >>> grow([[0], [4], [6], [9]], ["a", "a", "b", "b"])
    array([0, 2])
    """
    examples = Examples(X, y, k, metric)
    store = Store(examples)
    add_mistakes(store, examples)
    return examples.kept(store.rows)


def condense(X: Table, y: Column, k: int = 1, metric: MetricLike = "euclidean") -> Ints:
    """Hart's condensing: the kept rows classify every dropped row correctly.

    >>> condense([[0], [4], [6], [9]], ["a", "a", "b", "b"])
    array([0, 2, 1])
    """
    examples = Examples(X, y, k, metric)
    store = Store(examples)
    while add_mistakes(store, examples) > 0:
        pass  # make another pass, until one adds nothing
    return examples.kept(store.rows)


def add_mistakes(store: "Store", examples: "Examples") -> int:
    """Go through the rows once, and store each that the store gets wrong. Return how many."""
    added = 0
    for i in range(len(examples)):
        if store.guesses[i] != examples.y[i] and not store.holds[i]:
            store.add(i)
            added += 1
    return added


def drop_interior(X: Table, y: Column, k: int = 3, metric: MetricLike = "euclidean") -> Ints:
    """Keep the borders. A class that lies well apart from the others has none, and is lost."""
    examples = Examples(X, y, k, metric)
    differs = examples.neighbor_classes() != examples.y[:, None]
    return examples.kept(differs.any(axis=1))


def drop_isolated(X: Table, y: Column, k: int = 3, metric: MetricLike = "euclidean") -> Ints:
    """Drop likely noise, gently: one neighbor of its own class saves an example."""
    examples = Examples(X, y, k, metric)
    agrees = examples.neighbor_classes() == examples.y[:, None]
    return examples.kept(agrees.any(axis=1))


def wilson(X: Table, y: Column, k: int = 3, metric: MetricLike = "euclidean") -> Ints:
    """Wilson's editing: keep the examples that k-NN on all the others gets right.

    >>> wilson([[0], [1], [2], [3], [7], [8], [9]], ["a", "a", "b", "a", "b", "b", "b"])
    array([0, 1, 3, 4, 5, 6])
    """
    examples = Examples(X, y, k, metric)
    guesses = voting.mode(examples.neighbor_classes())  # the commonest class in each row
    return examples.kept(guesses == examples.y)


class Store:
    """A growing list of stored `rows`, and the class that they guess for every example.

    `guesses[i]` is the vote of example i's k nearest stored rows. To spare a search for each
    guess, the store remembers those neighbors. When a row is added, only the examples
    that gain it as a neighbor have to vote again.
    """

    def __init__(self, examples: "Examples") -> None:
        m = len(examples)
        self.examples = examples
        self.rows: list[int] = []
        self.holds = np.zeros(m, dtype=bool)
        self.guesses = np.full(m, -1)  # no class, so an empty store gets everything wrong
        # For each example, its neighbors' distances and classes, nearest first.
        self.distances = np.full((m, examples.k), np.inf)
        self.classes = np.zeros((m, examples.k), dtype=np.intp)

    def add(self, i: int) -> None:
        """Store row i. It replaces the farthest neighbor of each example to which it is nearer."""
        self.rows.append(i)
        self.holds[i] = True

        to_new = self.examples.distances_to(i)
        # Nearer by a share of TIE = 1e-12 or less is a tie, which the older neighbor wins.
        gainers = np.flatnonzero(to_new * (1 + TIE) < self.distances[:, -1])
        self.distances[gainers, -1] = to_new[gainers]
        self.classes[gainers, -1] = self.examples.y[i]
        if self.examples.k == 1:
            self.guesses[gainers] = self.examples.y[i]
        elif len(gainers) > 0:
            self.vote_again(gainers)

    def vote_again(self, gainers: Ints) -> None:
        """Put these examples' neighbors back in order, and let them vote."""
        k = self.examples.k
        columns = np.arange(k)  # of tied neighbors, the one in the earlier column stays ahead
        distances, order = in_order(self.distances[gainers], columns, k)
        classes = np.take_along_axis(self.classes[gainers], order, axis=1)
        self.distances[gainers] = distances
        self.classes[gainers] = classes

        voters = min(k, len(self.rows))
        self.guesses[gainers] = voting.mode(classes[:, :voters])


class Examples:
    """Checked examples, and the questions that editing rules ask about them.

    `y` holds each example's class as a number 0, 1, 2, ...: its place in the sorted `classes`.
    """

    def __init__(self, X: Table, y: Column, k: int, metric: MetricLike = "euclidean") -> None:
        self.space = Space(X, resolve(metric))  # the rows as `points`, with their `metric`
        self.k = checks.neighbor_count(k, len(self))
        self.classes, self.y = np.unique(checks.labels(y, len(self)), return_inverse=True)

    def __len__(self) -> int:
        return len(self.space)

    def neighbor_classes(self) -> Ints:
        """A row for each example, with the classes of its k nearest others, nearest first."""
        _, rows = Index(self.space).query(k=self.k)  # no queries: each row among the others
        return self.y[rows]

    def classify(self, i: int, among: Ints) -> int:
        """The class of row i by the vote of its k nearest among some rows, or of all if fewer."""
        index = Index(self.space.take(among))
        _, places = index.search(self.space.points[[i]], min(self.k, len(among)))
        neighbors = among[places[0]]
        return int(voting.mode(self.y[neighbors]))

    def distances_from(self, i: int, to: Ints) -> Floats:
        """The distances from row i to the given rows."""
        points = self.space.points
        return self.space.metric.all_pairs(points[[i]], points.take(to, axis=0))[0]

    def distances_to(self, i: int) -> Floats:
        """The distances from every row to row i."""
        points = self.space.points
        return self.space.metric.all_pairs(points, points[[i]])[:, 0]

    def kept(self, keep: Bools | Ints | list[int]) -> Ints:
        """The numbers of the rows to keep, from a list of them or a True or False for each row.

        It warns if a whole class is lost.
        """
        rows = np.arange(len(self))[keep]
        if len(np.unique(rows)) < len(rows):
            raise ValueError(
                "A row is listed twice. To mark rows, use True and False, not 1 and 0."
            )
        lost = np.delete(self.classes, self.y[rows])
        if len(lost) > 0:
            names = ", ".join(map(repr, lost.tolist()))
            message = f"Editing removed every example of {names}, which can no longer be predicted."
            warnings.warn(message, LostClassWarning, stacklevel=3)
        return rows


class LostClassWarning(UserWarning):
    """Editing removed every example of a class, which can then never be predicted."""
