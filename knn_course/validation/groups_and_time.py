"""Splits for rows that are not independent. A test is honest only if it is like real use.

    a new patient    has no earlier visit in the table, so hold out whole patients
    tomorrow         comes after every row of the table, so train on the past alone

After a random split, a held-out row's nearest neighbor is often the same patient's other visit,
or the next day. The model then looks far better than it is.
"""

import numpy as np

from .._support import checks, dates, labels
from .._support.types import Column, Ints, Seed
from .splits import Split, holding, k_fold


def group_folds(
    groups: Column, folds: int = 10, stratify: Column = None, seed: Seed = 0
) -> list[Split]:
    """One split per fold, such that the rows of a group are always held out together.

    `groups` names each row's group. With `stratify=y`, the groups that hold a rare class are
    shared out evenly.

    >>> [test.tolist() for train, test in group_folds(["A", "A", "B", "C", "B"], folds=3)]
    [[3], [0, 1], [2, 4]]
    """
    group_of_row = labels.group_codes(groups)
    count = group_of_row.max(initial=-1) + 1
    if checks.whole_number(folds, "folds", least=2) > count:
        raise ValueError(f"folds={folds} is more than the number of groups, which is {count}.")

    kinds = None if stratify is None else _rarest_class(group_of_row, stratify)
    splits = []
    for _, held_groups in k_fold(count, folds, kinds, seed):  # deal out groups in place of rows
        held_rows = np.flatnonzero(np.isin(group_of_row, held_groups))
        splits.append(holding(held_rows, len(group_of_row)))
    return splits


def time_folds(times: Column, folds: int = 5) -> list[Split]:
    """One split per fold, each of which tests on a stretch of time and trains on all before it.

    `times` has a number or a date for each row, in any order. Rows of one time stay together.
    The first stretch has no past, so it is never held out.

    >>> for train, test in time_folds([2021, 2022, 2022, 2023], folds=2):
    ...     print(train, test)
    [0] [1 2]
    [0 1 2] [3]
    """
    rank = dates.ranks(times)
    count = rank.max(initial=-1) + 1
    if checks.whole_number(folds, "folds") >= count:
        raise ValueError(f"folds={folds} needs {folds + 1} different times; there are {count}.")

    length = count // (folds + 1)
    splits = []
    for start in range(count - folds * length, count, length):
        past = rank < start
        stretch = (start <= rank) & (rank < start + length)
        splits.append(Split(np.flatnonzero(past), np.flatnonzero(stretch)))
    return splits


def _rarest_class(group_of_row: Ints, y: Column) -> Ints:
    """For each group, the rarest class in it: 0 for the rarest of all, 1 for the next, ..."""
    y = checks.labels(y, len(group_of_row))
    _, codes, sizes = np.unique(y, return_inverse=True, return_counts=True)
    rarest_first = np.argsort(sizes, kind="stable")
    place_of_class = np.argsort(rarest_first)
    rarest = np.full(group_of_row.max() + 1, len(sizes))
    np.minimum.at(rarest, group_of_row, place_of_class[codes])
    return rarest
