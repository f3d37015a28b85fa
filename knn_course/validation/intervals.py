"""How far a measured share, such as a recall, may lie from the true one.

A share p of n independent rows has the standard error sqrt(p (1 - p) / n). Wilson's interval
holds every true share from which the measured one lies at most 1.96 such errors away. It catches
the true share about 95 times in 100, and stays sensible at 0 of n and at n of n.

Five visits of one patient tell less than five patients would. So for rows in groups, n is the
number of independent rows that would have told as much.
"""

from typing import NamedTuple

import numpy as np

from .._support import labels
from .._support.types import Bools, Column, Ints

Z = 1.96  # 95% of a bell curve lies within this many standard deviations of its middle
FEWEST_GROUPS = 4


class Share(NamedTuple):
    """A measured share, and the two ends of its 95% interval."""

    value: float
    low: float
    high: float

    def __repr__(self) -> str:
        if np.isnan(self.value):
            return "?"
        nearly_all_or_none = 0 < min(self.value, 1 - self.value) < 0.01
        value = f"{self.value:.1%}" if nearly_all_or_none else f"{self.value:.0%}"
        return f"{value} ({self.low:.0%} to {self.high:.0%})"


def share_with_interval(successes: Column, groups: Column = None) -> Share:
    """The share of rows that are True. `groups` names each row's group, if they come in groups.

    >>> share_with_interval([True] * 8 + [False] * 2)
    80% (49% to 94%)
    """
    successes = labels.truths(successes)
    if len(successes) == 0:
        return Share(np.nan, 0.0, 1.0)
    p = float(successes.mean())
    n: float = len(successes)
    if groups is not None:
        n = _worth_in_rows(successes, labels.group_codes(groups, len(successes)))

    middle = (p + Z**2 / (2 * n)) / (1 + Z**2 / n)
    reach = Z * (p * (1 - p) / n + Z**2 / (4 * n**2)) ** 0.5 / (1 + Z**2 / n)
    return Share(p, max(middle - reach, 0.0), min(middle + reach, 1.0))


def _worth_in_rows(successes: Bools, group_of_row: Ints) -> float:
    """The number of rows, cut by the factor by which groups sway the share more than rows do."""
    rows, sizes = len(successes), np.bincount(group_of_row)
    if len(sizes) < FEWEST_GROUPS or successes.all() or not successes.any():
        # No sway can be measured, so assume the worst: that the rows of a group always agree.
        return float(rows**2 / np.sum(sizes.astype(float) ** 2))
    by_groups = _sway(successes, group_of_row)
    by_rows = _sway(successes, np.arange(rows))
    return rows * by_rows / max(by_groups, by_rows)


def _sway(successes: Bools, group_of_row: Ints) -> float:
    """The variance of the share, judging by how far it moves when one group is left out.

    This is the jackknife. Its last factor makes up for having few groups to judge by: it is the
    variance of Student's t.
    """
    sizes = np.bincount(group_of_row)
    wins = np.bincount(group_of_row, weights=successes)
    without_each = (wins.sum() - wins) / (sizes.sum() - sizes)
    groups = len(sizes)
    variance = np.sum((without_each - successes.mean()) ** 2) * (groups - 1) / groups
    return float(variance * (groups - 1) / (groups - 3))
