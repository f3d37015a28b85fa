"""k nearest neighbors (lecture: "The k-nearest Neighbour algorithm"; chapter: 3.2 and 3.3).

To predict: find the neighbors, weigh them, combine them.

    classes    f(q) = the class c with the largest sum of w_i over the neighbors with y_i = c
    numbers    f(q) = sum of w_i y_i / sum of w_i, or the weighted median

For one query, in bare NumPy:

>>> X, y, q = np.array([[1], [2], [4], [9]]), np.array(["cat", "dog", "dog", "cat"]), [0]
>>> distances = np.sqrt(np.sum((X - q) ** 2, axis=1))
>>> rows = np.argsort(distances)[:3]                                        # find
>>> weights = 1 / distances[rows]                                           # weigh
>>> votes = {c: weights[y[rows] == c].sum() for c in ["cat", "dog"]}        # combine
>>> max(votes, key=votes.get)
'cat'

The models below take many queries at once. So there `distances`, `rows` and `weights` are tables,
with a row for each query and a column for each of its k neighbors, nearest first. Distances that
agree to about 12 digits count as equal, and then the earlier row comes first.
"""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

import numpy as np

from . import every_k, explanation, voting, weighting
from ._support import checks
from ._support.types import Array, Floats, Ints, Table
from ._support.workload import few_at_a_time, is_all_ours
from .distances import MetricLike
from .lazy import LazyLearner
from .neighbors import SearchLike
from .weighting import WeightsLike

Combiner = Callable[[Floats, Floats], Floats]


class KNN(LazyLearner):
    """The steps that classes and numbers share.

    From `LazyLearner` come `fit`, which stores the examples as `X_` and their targets as `y_`,
    and `kneighbors`, which measures from each query to each example and keeps the k nearest.
    """

    weights: WeightsLike

    @few_at_a_time  # checks Q, and hands it over in parts if it is very long
    def predict(self, Q: Table) -> Array:
        """One prediction for each row of Q."""
        distances, rows = self.find(Q)
        weights = self.weigh(distances)
        return self.combine_targets(rows, weights)

    def find(self, Q: Table) -> tuple[Floats, Ints]:
        """The distances to each query's k nearest examples, and their row numbers."""
        if self.k in (None, len(self.y_)) and self._ignores_order():
            return self.index_.everyone(Q)  # all the examples count, so there is no need to sort
        return self.kneighbors(Q)

    def weigh(self, distances: Floats) -> Floats:
        """A weight for each neighbor, from its distance."""
        weight_function = weighting.resolve(self.weights)
        return weight_function(distances)

    def combine_targets(self, rows: Ints, weights: Floats) -> Array:
        """Each query's answer. This is the one step in which classes and numbers differ."""
        raise NotImplementedError

    def explain(self, query: Any) -> explanation.Explanation:
        """The neighbors, distances, weights and targets behind one prediction."""
        return explanation.explain(self, query)

    def predict_each_k(self, Q: Table | None, ks: Sequence[int | None]) -> Array:
        """A row of predictions for each k. Without Q, each example is predicted by the others."""
        return every_k.predict(self, Q, ks)

    def _ignores_order(self) -> bool:
        """Is it certain that no step cares in which order the neighbors come?

        A function or subclass of yours might, so it always gets them nearest first.
        """
        own_weights = isinstance(weighting.resolve(self.weights), weighting.Custom)
        return is_all_ours(self) and not own_weights and getattr(self, "ties", "") != "nearest"

    def _numbers_per_query(self) -> int:
        """The memory that a query takes: for its neighbors, and for the votes."""
        return checks.neighbor_count(self.k, len(self.y_)) + len(getattr(self, "classes_", []))


class KNNClassifier(KNN):
    """Predicts the class with the most weight among the k nearest examples (k=None: all).

    A tied vote goes to the first of the tied classes in sort order, the "lowest". With
    `ties="nearest"`, it goes to the one that has the nearest member.

    >>> model = KNNClassifier(k=3).fit([[1], [2], [4], [9]], ["cat", "dog", "dog", "cat"])
    >>> model.explain([0])
    neighbor  row  distance  weight  votes for
           1    0         1  0.3333        cat
           2    1         2  0.3333        dog
           3    2         4  0.3333        dog
    Votes: dog 0.6667, cat 0.3333. Prediction: dog (the most votes).
    """

    _estimator_type = "classifier"
    _changeable: ClassVar[tuple[str, ...]] = ("k", "weights", "ties")  # without fitting again

    def __init__(
        self,
        k: int | None = 5,
        metric: MetricLike = "euclidean",
        weights: WeightsLike = "uniform",
        ties: str = "lowest",
        search: SearchLike = "auto",
    ) -> None:
        self.k = k
        self.metric = metric
        self.weights = weights
        self.ties = ties
        self.search = search

    def combine_targets(self, rows: Ints, weights: Floats) -> Array:
        """Each neighbor votes for its own class, with its weight."""
        codes = self.codes_[rows]  # the neighbors' classes, as places 0, 1, 2, ... in `classes_`
        votes = voting.tally(codes, weights, len(self.classes_))  # the total weight of each class
        winners = voting.winner(votes, codes, self.ties)  # the class with the largest total
        return self.classes_[winners]

    @few_at_a_time
    def predict_proba(self, Q: Table) -> Floats:
        """Each class's share of the vote: a row for each query, a column for each of `classes_`."""
        distances, rows = self.find(Q)
        weights = self.weigh(distances)
        votes = voting.tally(self.codes_[rows], weights, len(self.classes_))
        return votes / votes.sum(axis=1, keepdims=True)

    def _check_settings(self) -> None:
        weighting.resolve(self.weights)
        checks.choice(self.ties, voting.TIES, "ties")


class KNNRegressor(KNN):
    """Predicts the weighted "mean" or "median" of the k nearest targets (k=None: all).

    If exactly half of the weight lies on each side of a gap, the median is the gap's middle.
    `combine` may also be a function of (targets, weights), each with one row per query.

    >>> X, y = [[1], [2], [4], [9]], [10, 20, 90, 0]
    >>> KNNRegressor(k=3).fit(X, y).predict([[0]])
    array([40.])
    >>> KNNRegressor(k=3, combine="median").fit(X, y).predict([[0]])
    array([20.])
    """

    _estimator_type = "regressor"
    _changeable = ("k", "weights", "combine")

    def __init__(
        self,
        k: int | None = 5,
        metric: MetricLike = "euclidean",
        weights: WeightsLike = "uniform",
        combine: str | Combiner = "mean",
        search: SearchLike = "auto",
    ) -> None:
        self.k = k
        self.metric = metric
        self.weights = weights
        self.combine = combine
        self.search = search

    def combine_targets(self, rows: Ints, weights: Floats) -> Floats:
        """The weighted mean of the neighbors' targets, or whatever else `combine` asks for."""
        targets = self.y_[rows]
        combine = voting.resolve(self.combine)
        return np.asarray(combine(targets, weights), dtype=float)

    def _check_settings(self) -> None:
        weighting.resolve(self.weights)
        voting.resolve(self.combine)
