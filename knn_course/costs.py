"""Deciding when some mistakes cost more than others.

Say that missing an ill person costs 9, and a false alarm costs 1. If a share p of the neighbors
are ill, then the answer "well" can be expected to cost 9 p, and the answer "ill" 1 - p. So say
"ill" if 9 p > 1 - p. There are two ways to read that one rule:

    as a threshold    say "ill" if p is above 1 / (1 + 9)
    as a vote         count each vote for "ill" 9 times

The second way also works for more than two classes.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ._support import checks
from ._support.types import Array, Floats, Ints
from .distances import MetricLike
from .explanation import Explanation
from .knn import KNNClassifier
from .neighbors import SearchLike
from .weighting import WeightsLike


def threshold(miss: float, false_alarm: float) -> float:
    """The chance of a positive above which an alarm is the cheaper answer, given the two costs.

    >>> threshold(miss=9, false_alarm=1)
    0.1
    """
    miss = checks.positive(miss, "The cost of a miss")
    false_alarm = checks.positive(false_alarm, "The cost of a false alarm")
    return false_alarm / (false_alarm + miss)


class KNNWithCosts(KNNClassifier):
    """k-NN in which a vote counts for as much as it costs to miss the voter's class.

    `costs` gives that cost by class, and is 1 for a class that it leaves out. With "balanced",
    the cost is 1 over the class's number of examples, so that all classes have the same say.
    Costs change the decisions, not the chances: `predict_proba` gives the plain shares.

    >>> X, y = [[1], [2], [3], [4]], ["well", "well", "ill", "well"]
    >>> print(KNNWithCosts(k=3, costs={"ill": 9}).fit(X, y).predict([[1]]))
    ['ill']
    """

    _changeable = ("k", "costs", "weights", "ties")

    def __init__(
        self,
        k: int | None = 5,
        costs: str | Mapping[Any, float] = "balanced",
        metric: MetricLike = "euclidean",
        weights: WeightsLike = "uniform",
        ties: str = "lowest",
        search: SearchLike = "auto",
    ) -> None:
        super().__init__(k, metric, weights, ties, search)
        self.costs = costs

    def combine_targets(self, rows: Ints, weights: Floats) -> Array:
        """The usual vote, after each neighbor's weight is multiplied by the cost of its class."""
        neighbors_costs = self.costs_[self.codes_[rows]]
        return super().combine_targets(rows, weights * neighbors_costs)

    @property
    def costs_(self) -> Floats:
        """The cost of missing each of `classes_`."""
        self._check_settings()
        if isinstance(self.costs, str):
            return 1 / np.bincount(self.codes_)
        classes = self.classes_.tolist()
        for label in self.costs:
            if label not in classes and len(classes) > 1:  # a fold may lack the rare class
                raise ValueError(f"costs names {label!r}, but the classes in y are {classes}.")
        return np.array([self.costs.get(label, 1) for label in classes], dtype=float)

    def explain(self, query: Any) -> Explanation:
        """The neighbors and their plain votes, and the prediction that the costs make of them."""
        reason = "the most votes, once each is multiplied by the cost of its class"
        return replace(super().explain(query), reason=reason)

    def _ignores_order(self) -> bool:
        """No: the shortcuts for a plain vote would pass by the costs."""
        return False

    def _check_settings(self) -> None:
        super()._check_settings()
        if isinstance(self.costs, Mapping):
            for label, cost in self.costs.items():
                checks.positive(cost, f"The cost of missing {label!r}")
        else:
            checks.choice(self.costs, {"balanced": None}, "costs", ', or a dict like {"ill": 9}')
