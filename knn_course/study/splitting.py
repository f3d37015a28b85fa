"""The three ways in which a study splits its rows: at random, by group, or by time.

Each way can put a quarter of the rows aside, and can cut any of the rows into folds. It also
says which rows belong together, and so count for less than their number.
"""

from dataclasses import dataclass

import numpy as np

from .. import validation
from .._support.types import Array, Ints, Seed
from ..validation import Split

FOLDS, QUARTERS, STRETCHES = 10, 4, 5


@dataclass(frozen=True, eq=False)
class AtRandom:
    """For m independent rows. If there are `classes`, every part gets its share of each."""

    m: int
    classes: Array | None
    seed: Seed

    def hold_out(self) -> Split:
        """About a quarter of the rows to test on, and the rest to train on."""
        return validation.hold_out(self.m, 1 / QUARTERS, self.classes, self.seed)

    def folds(self, rows: Ints, count: int = FOLDS) -> list[Split]:
        """Up to `count` folds of these rows. The splits hold positions in `rows`."""
        classes = None if self.classes is None else self.classes[rows]
        return validation.k_fold(len(rows), min(count, len(rows)), classes, self.seed)

    def units(self, rows: Ints) -> Ints:
        """A number for each of these rows, which it shares with those that it depends on."""
        return rows


@dataclass(frozen=True, eq=False)
class ByGroup:
    """For rows in `groups`, of which none is ever on both sides of a split."""

    groups: Ints
    classes: Array | None
    seed: Seed

    def hold_out(self) -> Split:
        return self.folds(np.arange(len(self.groups)), QUARTERS)[0]

    def folds(self, rows: Ints, count: int = FOLDS) -> list[Split]:
        classes = None if self.classes is None else self.classes[rows]
        count = min(count, len(np.unique(self.groups[rows])))
        return validation.group_folds(self.groups[rows], count, classes, self.seed)

    def units(self, rows: Ints) -> Ints:
        return self.groups[rows]


@dataclass(frozen=True, eq=False)
class ByTime:
    """For rows with `times` 0, 1, 2, ..., which are only ever predicted from earlier ones."""

    times: Ints

    def hold_out(self) -> Split:
        return self.folds(np.arange(len(self.times)), QUARTERS - 1)[-1]

    def folds(self, rows: Ints, count: int = STRETCHES) -> list[Split]:
        count = min(count, len(np.unique(self.times[rows])) - 1)
        return validation.time_folds(self.times[rows], count)

    def units(self, rows: Ints) -> Ints:
        """Ten stretches of time, since rows that are near in time tend to go wrong together."""
        since_the_first = self.times[rows] - self.times[rows].min()
        return FOLDS * since_the_first // (since_the_first.max() + 1)


Splitting = AtRandom | ByGroup | ByTime
