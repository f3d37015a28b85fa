"""The recall and the precision of every class, each with an interval."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .._support import labels
from .._support.display import Tabular, TextTable
from .._support.types import Column
from .intervals import Share, share_with_interval


@dataclass(frozen=True, repr=False, eq=False)
class ClassReport(Tabular):
    """By class: how many `rows` it has, how many were `found`, and its two shares."""

    rows: dict[Any, int]
    found: dict[Any, int]
    recall: dict[Any, Share]
    precision: dict[Any, Share]

    def table(self) -> TextTable:
        header = ["class", "found", "recall (95% interval)", "precision (95% interval)"]
        lines = []
        for label, size in self.rows.items():
            found = f"{self.found[label]} of {size}"
            lines.append([label, found, self.recall[label], self.precision[label]])
        return TextTable(header, lines)


def class_report(y: Column, predicted: Column, groups: Column = None) -> ClassReport:
    """Each class in turn as the positive one. If rows come in `groups`, the intervals heed that.

    >>> class_report(["ill", "ill", "well", "well"], ["ill", "well", "well", "well"])
    class   found  recall (95% interval)  precision (95% interval)
      ill  1 of 2        50% (9% to 91%)        100% (21% to 100%)
     well  2 of 2     100% (34% to 100%)          67% (21% to 94%)
    """
    y, predicted = labels.pairs(y, predicted)
    group_of_row = None if groups is None else labels.group_codes(groups, len(y))
    is_right = y == predicted

    def share_right(among: Column) -> Share:
        their_groups = None if group_of_row is None else group_of_row[among]
        return share_with_interval(is_right[among], their_groups)

    rows, found, recall, precision = {}, {}, {}, {}
    for label in np.union1d(y, predicted).tolist():
        members = np.flatnonzero(y == label)
        called = np.flatnonzero(predicted == label)
        rows[label] = len(members)
        found[label] = int(is_right[members].sum())
        recall[label] = share_right(members)
        precision[label] = share_right(called)
    return ClassReport(rows, found, recall, precision)
