"""Shares of the vote for rows that the model has not seen, and whether they are honest chances.

They are honest, or calibrated, if of all the rows that get a share of 0.3 for a class, about 30%
belong to it; and likewise for every other share.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .._support import checks, labels
from .._support.display import Tabular, TextTable
from .._support.estimator import clone
from .._support.space import scoring
from .._support.types import Array, Column, Floats, Ints, Seed, Table
from .errors import examples
from .intervals import Share, share_with_interval
from .splits import Folds, splits_for


@dataclass(frozen=True, eq=False)
class Votes:
    """For the held-out `rows`, in order: their `truth`, and the `shares` of each of `classes`."""

    rows: Ints
    truth: Array
    classes: Array
    shares: Floats

    def share_of(self, label: Any) -> Floats:
        """Each row's share of the vote for this class."""
        labels.require_class(label, self.classes)
        return self.shares[:, self.classes == label].sum(axis=1)


@scoring()
def held_out_votes(model: Any, X: Table, y: Column, folds: Folds = 10, seed: Seed = 0) -> Votes:
    """Each row's `predict_proba`, by a copy of the model that was fitted without that row's fold.

    >>> from knn_course import KNNClassifier
    >>> X, y = [[1], [2], [4], [8]], ["well", "well", "ill", "ill"]
    >>> held_out_votes(KNNClassifier(k=2), X, y, folds=4).share_of("ill")
    array([0.5, 0.5, 0. , 0.5])
    """
    labels.require_shares(model)
    X, y, _ = examples(model, X, y)
    classes = np.unique(y)
    shares = np.zeros((len(y), len(classes)))
    times_held_out = np.zeros(len(y), dtype=int)
    for train, test in splits_for(folds, y, True, seed):
        fitted = clone(model).fit(X[train], y[train])
        columns = np.searchsorted(classes, np.unique(y[train]))  # a class may be absent from them
        shares[np.ix_(test, columns)] = fitted.predict_proba(X[test])
        times_held_out[test] += 1

    if times_held_out.max() > 1:
        raise ValueError("held_out_votes needs splits that hold out no row more than once.")
    rows = np.flatnonzero(times_held_out)
    return Votes(rows, y[rows], classes, shares[rows])


@dataclass(frozen=True, repr=False, eq=False)
class Calibration(Tabular):
    """For each set of rows: their number, their mean share, and the share that are positive."""

    rows: list[int]
    promised: list[float]
    observed: list[Share]

    def table(self) -> TextTable:
        header = ["share of the vote", "rows", "really positive (95% interval)"]
        return TextTable(header, zip(self.promised, self.rows, self.observed))


def calibration(
    y: Column, shares: Column, positive: Any = 1, steps: int = 10, groups: Column = None
) -> Calibration:
    """Gather the rows by their share, to the nearest 1/steps, and count the positive ones.

    >>> calibration([0, 0, 0, 1, 1, 0], [0, 0, 0, 0, 1, 1])
    share of the vote  rows  really positive (95% interval)
                    0     4                 25% (5% to 70%)
                    1     2                 50% (9% to 91%)
    """
    is_positive, shares = labels.scored(y, shares, positive)
    if not ((shares >= 0) & (shares <= 1)).all():
        raise ValueError("Shares of the vote must lie between 0 and 1.")
    group_of_row = None if groups is None else labels.group_codes(groups, len(shares))
    rounded = np.round(shares * checks.whole_number(steps, "steps"))

    rows, promised, observed = [], [], []
    for step in np.unique(rounded):
        alike = np.flatnonzero(rounded == step)
        their_groups = None if group_of_row is None else group_of_row[alike]
        rows.append(len(alike))
        promised.append(float(shares[alike].mean()))
        observed.append(share_with_interval(is_positive[alike], their_groups))
    return Calibration(rows, promised, observed)
