"""Every threshold at once: the ROC curve.

Call a row positive if its score, such as its share of the vote, is at least some threshold. As
the threshold falls, more of the positive rows are found, and more of the others raise a false
alarm. The curve sets the one share against the other. Its name, "receiver operating
characteristic", comes from radar.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .._support import checks, labels
from .._support.display import Tabular, TextTable
from .._support.types import Column, Floats, Ints


def roc_curve(y: Column, scores: Column, positive: Any = 1) -> "RocCurve":
    """The hits and false alarms at each threshold. A higher score speaks for the positive class.

    >>> roc_curve(["ill", "well", "ill", "well"], [0.8, 0.4, 0.4, 0], positive="ill")
    threshold  hits  false alarms  recall  false alarm rate  precision
          inf     0             0       0                 0          ?
          0.8     1             0     0.5                 0          1
          0.4     2             1       1               0.5     0.6667
            0     2             2       1                 1        0.5
    The area under the ROC curve is 0.875.
    """
    is_positive, scores = labels.scored(y, scores, positive)
    if is_positive.all() or not is_positive.any():
        raise ValueError("A ROC curve needs both positive rows and others.")

    distinct, places = np.unique(scores, return_inverse=True)
    positives_at = np.bincount(places[is_positive], minlength=len(distinct))
    negatives_at = np.bincount(places[~is_positive], minlength=len(distinct))

    # Start above every score, where nothing is called, and let in one score after another.
    thresholds = np.append(np.inf, distinct[::-1])
    hits = np.append(0, np.cumsum(positives_at[::-1]))
    false_alarms = np.append(0, np.cumsum(negatives_at[::-1]))
    return RocCurve(thresholds, hits, false_alarms)


@dataclass(frozen=True, repr=False, eq=False)
class RocCurve(Tabular):
    """For each threshold, from high to low: the positive rows that reach it, and the others."""

    thresholds: Floats
    hits: Ints
    false_alarms: Ints

    @property
    def recall(self) -> Floats:
        """The share of the positive rows that are found. The last threshold finds them all."""
        return self.hits / self.hits[-1]

    @property
    def false_alarm_rate(self) -> Floats:
        """The share of the other rows that are called positive."""
        return self.false_alarms / self.false_alarms[-1]

    @property
    def precision(self) -> Floats:
        """The share of the alarms that are right. The first threshold raises none."""
        alarms = self.hits + self.false_alarms
        return np.append(np.nan, self.hits[1:] / alarms[1:])

    @property
    def area(self) -> float:
        """The chance that a positive row outscores a negative one, with a tie counted as half."""
        return float(np.trapezoid(self.recall, self.false_alarm_rate))

    def cost(self, miss: float, false_alarm: float) -> Floats:
        """The total cost of the mistakes at each threshold, given the cost of one of each kind."""
        miss = checks.positive(miss, "The cost of a miss")
        false_alarm = checks.positive(false_alarm, "The cost of a false alarm")
        misses = self.hits[-1] - self.hits
        return miss * misses + false_alarm * self.false_alarms

    def table(self) -> TextTable:
        header = ["threshold", "hits", "false alarms", "recall", "false alarm rate", "precision"]
        counts = self.thresholds, self.hits, self.false_alarms
        rows = zip(*counts, self.recall, self.false_alarm_rate, self.precision)
        return TextTable(header, rows, below=f"The area under the ROC curve is {self.area:.3f}.")
