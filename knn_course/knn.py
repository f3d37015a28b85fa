"""k nearest neighbors (lecture: "The k-nearest Neighbour algorithm"; chapter: 3.2 and 3.3).

To predict: find the neighbors, weigh them, combine them.

    classes    f(q) = the class c with the largest sum of w_i [y_i = c]
    numbers    f(q) = sum of w_i y_i / sum of w_i, or the weighted median

The first two steps are the same for both, and stand in `neighborhoods`.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from . import voting, weighting
from ._support import checks
from ._support.types import Array, Floats, Ints, Table
from .bell_curve import quick_sums
from .distances import MetricLike, euclidean
from .explanation import Explanation
from .neighborhoods import KNN
from .search import SearchLike
from .weighting import WeightsLike

Combiner = Callable[[Floats, Floats], Floats]
COMBINERS: dict[str, Combiner] = {"mean": voting.mean, "median": voting.median}


class KNNClassifier(KNN):
    """Predicts the class with the most weight among the k nearest examples (k=None: all).

    A tied vote goes to the tied class that has the "nearest" member, so renaming the labels
    changes nothing. `ties="lowest"` gives it to the first in sort order, as scikit-learn does.

    >>> model = KNNClassifier(k=3).fit([[1], [2], [4], [9]], ["cat", "dog", "dog", "cat"])
    >>> model.explain([0])
    neighbor  row  distance  weight  votes for
           1    0         1  0.3333        cat
           2    1         2  0.3333        dog
           3    2         4  0.3333        dog
    Votes: dog 0.6667, cat 0.3333. Prediction: dog (the most votes).
    """

    _estimator_type = "classifier"

    def __init__(
        self,
        k: int | None = 5,
        metric: MetricLike = "euclidean",
        weights: WeightsLike = "uniform",
        ties: str = "nearest",
        search: SearchLike = "auto",
    ) -> None:
        self.k = k
        self.metric = metric
        self.weights = weights
        self.ties = ties
        self.search = search

    def predict(self, Q: Table) -> Array:
        """One class for each row of Q."""
        if not self._asks_everyone():
            return super().predict(Q)
        everyone = np.arange(len(self.y_))
        codes = self._over_everyone(Q, lambda w: voting.sole_leader(self._tally(w, everyone)))
        predicted, tied = self.classes_[codes], codes < 0
        if tied.any():  # only a near tie needs the neighbors in order
            predicted[tied] = super().predict(self._read(Q)[tied])
        return predicted

    def predict_proba(self, Q: Table) -> Floats:
        """Each class's share of the vote: a row for each query, a column for each of `classes_`."""
        if self._asks_everyone():
            votes = self._over_everyone(Q, partial(self._tally, rows=np.arange(len(self.y_))))
        else:
            parts = self._neighborhoods(self._read(Q), self.k, len(self.classes_))
            votes = np.concatenate([self._tally(self._weigh(d), rows) for d, rows in parts])
        votes /= votes.sum(axis=1, keepdims=True)
        return votes

    def explain(self, query: Any) -> Explanation:
        """The neighbors, distances, weights and votes behind one prediction."""
        distances, rows = self.kneighbors(checks.one_example(query))
        weights = self._weigh(distances)
        weights /= weights.sum()
        (prediction,) = self._combine(distances, rows, [rows.shape[1]])
        votes, (classes, codes) = self._tally(weights, rows), self.memory_.coded
        voted_for = sorted(dict.fromkeys(codes[rows[0]]), key=lambda c: -votes[0, c])
        shares = dict(zip(classes[voted_for].tolist(), votes[0, voted_for].tolist()))
        tie = f"a tie, which goes to the {self.ties} of the tied classes"
        reason = tie if voting.leaders(votes).sum() > 1 else "the most votes"
        neighbors = rows[0], distances[0], weights[0], self.y_[rows[0]]
        return Explanation(*neighbors, prediction.item(), reason, shares)

    def _combine(self, distances: Floats, rows: Ints, ks: list[int]) -> Iterator[Array]:
        classes, codes = self.memory_.coded
        codes, count = codes.take(rows), self._tallies(ks[-1])
        if ks == [1] and not isinstance(weighting.resolve(self.weights), weighting.Custom):
            yield classes.take(codes[:, 0])  # one voter needs no count
            return
        if many := count < len(
            classes
        ):  # of very many classes, tally only those among the neighbors
            present, codes = voting.renumbered(codes)
        tally = partial(voting.tally, classes=count)
        for k, votes in zip(ks, self._running(tally, codes, distances, ks)):
            best = voting.winner(votes, codes[:, :k], self.ties)
            yield classes.take(present[np.arange(len(best)), best] if many else best)

    def _tally(self, weights: Floats, rows: Ints) -> Floats:
        return voting.tally(self.memory_.coded[1].take(rows), weights, len(self.classes_))

    def _tallies(self, k: int) -> int:
        return k if 16 * k < len(self.classes_) else len(self.classes_)

    def _check_settings(self) -> None:
        weighting.resolve(self.weights)
        checks.choice(self.ties, voting.TIES, "ties")


class KNNRegressor(KNN):
    """Predicts the weighted "mean" or "median" of the k nearest targets (k=None: all).

    `combine` may also be a function of (targets, weights), each with one row per query.

    >>> X, y = [[1], [2], [4], [9]], [10, 20, 90, 0]
    >>> KNNRegressor(k=3).fit(X, y).predict([[0]])
    array([40.])
    >>> KNNRegressor(k=3, combine="median").fit(X, y).predict([[0]])
    array([20.])
    """

    _estimator_type = "regressor"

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

    def predict(self, Q: Table) -> Floats:
        """One number for each row of Q."""
        if not self._asks_everyone() or self._combiner() is not voting.mean:
            return super().predict(Q)
        Q = self._read(Q)
        predicted = self._by_quick_sums(Q)
        if (rest := np.isnan(predicted)).any():
            predicted[rest] = self._over_everyone(
                Q[rest], lambda w: np.divide(*voting.sums(self.y_, w))
            )
        return predicted

    def _by_quick_sums(self, Q: Array) -> Floats:
        """Kernel regression by a matrix product; NaN wherever that does not apply or is unsafe."""
        if not isinstance(self.weights, weighting.Gaussian) or self.memory_.metric != euclidean:
            return np.full(len(Q), np.nan)
        w, wy = quick_sums(self.X_, Q, (self.weights.C / 2) ** 0.5, self.y_)
        return np.divide(wy, w, out=np.full(len(Q), np.nan), where=w > 0)

    def explain(self, query: Any) -> Explanation:
        """The neighbors, distances, weights and targets behind one prediction."""
        distances, rows = self.kneighbors(checks.one_example(query))
        weights = self._weigh(distances)[0]
        (prediction,) = self._combine(distances, rows, [rows.shape[1]])
        reason = f"the weighted {getattr(self._combiner(), '__name__', 'combination')}"
        shares, targets = weights / weights.sum(), self.y_[rows[0]]
        return Explanation(rows[0], distances[0], shares, targets, prediction.item(), reason)

    def _combine(self, distances: Floats, rows: Ints, ks: list[int]) -> Iterator[Array]:
        targets, combine = self.y_.take(rows), self._combiner()
        if combine is voting.mean:
            return (
                top / bottom for top, bottom in self._running(voting.sums, targets, distances, ks)
            )
        return (combine(targets[:, :k], self._weigh(distances[:, :k])) for k in ks)

    def _combiner(self) -> Combiner:
        if any(self.combine is own for own in (np.mean, np.average, np.median)):
            raise ValueError('NumPy\'s functions take no weights: use combine="mean" or "median".')
        if callable(self.combine):
            return self.combine
        return checks.choice(self.combine, COMBINERS, "combine", ", or a function")

    def _check_settings(self) -> None:
        weighting.resolve(self.weights)
        self._combiner()
