"""Changing the distance by changing the features.

A projection is a dot product with a direction: the reading of a ruler laid that way. Each class
here learns a few directions from the training rows, and gives each row its readings as new
features. The Euclidean distance between the new rows is then a new distance between the old.

    PCA       the directions in which the rows spread most
    Whiten    all of those, each divided by its spread: the Mahalanobis distance
    NCA       the directions that give the rows neighbors of their own class

Use one as the scaler in `Scaled(model, PCA(30))`, so that it is learned anew in each fold.
"""

from typing import Self

import numpy as np

from ._support import checks, workload
from ._support.climbing import climb
from ._support.directions import center, column_lengths, how_many, or_one, per_unit, with_care
from ._support.pipelines import Mixer
from ._support.types import Column, Floats, Ints, Table

MOST_ROWS = 10_000  # for NCA, which compares every pair of rows at every step


class Projection(Mixer):
    """What the three have in common. They differ only in how `fit` finds the directions."""

    center_: Floats  # the mean of the training rows
    directions_: Floats  # one in each row

    def apply(self, X: Floats) -> Floats:
        """Each row's dot product with each direction, measured from the mean row."""
        return (X - self.center_) @ self.directions_.T


def widest_directions(centered: Floats, count: int) -> tuple[Floats, Floats]:
    """The first `count` principal directions, one in each row, and the spread along each."""
    _, lengths, directions = np.linalg.svd(centered, full_matrices=False)
    spreads = lengths / np.sqrt(len(centered) - 1)
    return directions[:count], spreads[:count]


class PCA(Projection):
    """Principal component analysis: keeps the directions in which the rows spread most.

    `directions_` have length 1, and are at right angles. `spreads_` are the standard deviations
    along them (dividing by m - 1), and `shares_` their shares of all the variance. If the rows
    spread in fewer directions than were asked for, the spare ones are all zeros.

    >>> pca = PCA(1).fit([[0, 0], [3, 4], [6, 8]])
    >>> pca.directions_, pca.spreads_, pca.transform([[6, 8]])
    (array([[0.6, 0.8]]), array([5.]), array([[5.]]))
    """

    def __init__(self, components: int | None = None) -> None:
        self.components = components

    def fit(self, X: Table, y: Column = None) -> Self:
        """Learn the mean row and the directions. The targets y are not used."""
        rows = self._as_rows(X)
        count = how_many(self.components, rows)
        self.center_, centered = center(rows)
        found = with_care(widest_directions, centered, count)  # for signs, and awkward columns
        self.directions_, self.spreads_, self.shares_ = found
        self._note_fit(X, rows)
        return self

    def inverse_transform(self, Z: Table) -> Floats:
        """Rows rebuilt from their projections: start at the mean, and go along each direction."""
        return self.center_ + self._read_output(Z) @ self.directions_


class Whiten(Projection):
    """Gives the rows a spread of 1 in every direction in which they spread at all.

    Euclidean distance is then the Mahalanobis distance, which no change of units alters.

    >>> X = [[4, 4], [-4, -4], [1, -1], [-1, 1]]  # a long, thin cloud
    >>> np.linalg.norm(Whiten().fit_transform(X), axis=1).round(2)
    array([1.22, 1.22, 1.22, 1.22])
    """

    def fit(self, X: Table, y: Column = None) -> Self:
        """Learn the directions, and how far to shrink each. The targets y are not used."""
        rows = self._as_rows(X)
        self.center_, centered = center(rows)
        units = or_one(column_lengths(centered))
        pca = PCA().fit(centered / units)  # in these units, no column is lost beside a larger one
        spreads = or_one(pca.spreads_)
        self.directions_ = per_unit(pca.directions_ / spreads[:, None], units)
        self._note_fit(X, rows)
        return self


def chances_to_pick(Z: Floats, rows: Ints) -> Floats:
    """For each of these rows of Z, its chance of picking each other row as its neighbor."""
    closeness = 2 * Z[rows] @ Z.T - np.sum(Z**2, axis=1)  # -distance², plus a constant for each row
    closeness[np.arange(len(rows)), rows] = -np.inf  # no row picks itself
    closeness -= closeness.max(axis=1, keepdims=True)  # so that the nearest has the weight 1
    weights = np.exp(closeness.clip(min=-300))  # anything less is as good as 0
    return weights / weights.sum(axis=1, keepdims=True)


def hits_and_pulls(Z: Floats, y: Ints, rows: Ints) -> tuple[float, Floats]:
    """How many of these rows expect to pick their own class, and which way each row of Z should
    move to make that more: the slope of the hits, for each number in Z."""
    chances = chances_to_pick(Z, rows)
    same_class = y[rows, None] == y
    hits = np.sum(chances * same_class, axis=1)

    # A spring joins each pair. It pulls within a class, and pushes between classes.
    springs = chances * (same_class - hits[:, None])
    pulls = springs.T @ Z[rows] - springs.sum(axis=0)[:, None] * Z  # on the picked rows
    pulls[rows] += springs @ Z  # on the pickers, each of whose springs add up to 0
    return hits.sum(), 2 * pulls


def soft_accuracy(directions: Floats, X: Floats, y: Ints) -> tuple[float, Floats]:
    """NCA's score, the mean chance of picking one's own class; and its slope, for each number in
    the directions."""
    Z, m = X @ directions.T, len(X)
    hits, pulls = workload.summed(lambda rows: hits_and_pulls(Z, y, rows), np.arange(m), m)
    return hits / m, pulls.T @ X / m


def first_guess(X: Floats, y: Ints, count: int) -> Floats:
    """Directions to start from: PCA's, after each row has moved most of the way to the mean of
    its class. They are short, so that every row begins with many likely neighbors."""
    moved = X.copy()
    for label in np.unique(y):
        moved[y == label] = 0.9 * X[y == label].mean(axis=0) + 0.1 * X[y == label]
    directions = PCA(count).fit(moved).directions_
    spread = np.sqrt(np.var(X @ directions.T, axis=0).sum())
    return directions / (spread or 1)


class NCA(Projection):
    """Neighborhood components analysis (Goldberger and others, 2005): learns from the classes.

    Each row picks a neighbor by lot, with weights exp(-distance²). For at most `steps` steps, the
    directions change so that more rows pick their own class. `soft_accuracy_` is the share that
    do so in the end. It is a training score, and says little about new rows.

    >>> X = [[0, 0], [0, 5], [0, 9], [1, 1], [1, 4], [1, 8]]  # only the first column matters
    >>> nca = NCA(1).fit(X, ["a", "a", "a", "b", "b", "b"])
    >>> round(nca.soft_accuracy_, 2)
    1.0
    """

    def __init__(self, components: int | None = None, steps: int = 50) -> None:
        self.components = components
        self.steps = steps

    def fit(self, X: Table, y: Column = None) -> Self:
        """Learn the directions from the rows and their classes."""
        rows = self._as_rows(X)
        classes = _class_numbers(y, len(rows))
        count = how_many(self.components, rows)
        steps = checks.whole_number(self.steps, "steps", least=0)

        self.center_, centered = center(rows)
        units = or_one(np.ptp(centered, axis=0))
        scaled = centered / units  # so that every column starts with the same range
        directions, self.soft_accuracy_ = climb(
            lambda directions: soft_accuracy(directions, scaled, classes),
            start=first_guess(scaled, classes, count),
            steps=steps,
        )
        self.directions_ = per_unit(directions, units)
        self._note_fit(X, rows)
        return self


def _class_numbers(y: Column, m: int) -> Ints:
    """The classes as 0, 1, 2, ..., provided that NCA can learn from them."""
    if m > MOST_ROWS:
        raise ValueError(
            f"NCA compares all pairs of rows, and takes at most {MOST_ROWS:,}; got {m:,}. "
            "Fit it to a sample of the training rows, and then transform them all."
        )
    labels = checks.targets(y, m)
    if checks.has_fractions(labels):
        raise ValueError("NCA needs classes, but y holds continuous values. Use PCA or Whiten.")
    names, numbers = np.unique(labels, return_inverse=True)
    if len(names) == 1:
        raise ValueError("NCA tells classes apart, but y holds only one class. Use PCA or Whiten.")
    if len(names) == m:
        raise ValueError("NCA needs a class with at least 2 rows, but all the labels differ.")
    return numbers
