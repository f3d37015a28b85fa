"""IB1, IB2 and IB3: 1-NN that sees each example once, and decides whether to store it.

From Aha, Kibler and Albert, "Instance-based learning algorithms" (1991), in the lecture's
bibliography.

    IB1   stores every example
    IB2   stores the examples that it gets wrong, which is `editing.grow`; so it collects noise
    IB3   also keeps a record of how well each stored example predicts the later ones. It listens
          only to those that clearly beat guessing their class, and forgets those that clearly lose

IB3's two tests are those described in Witten and Frank's "Data Mining". Ours differ from the
originals in that the metric is yours, and nothing is normalized: use `Scaled(IB3(), "range")` or
metric="mixed", whose ranges come from all the training rows. The examples arrive in one call of
`fit`, in the order of X. Three details of IB3 are our own choices: a record starts empty; an
example counts toward its class's frequency once it has been classified; and if none is acceptable
in the end, all the stored ones predict.
"""

from statistics import NormalDist
from typing import Any, Self

import numpy as np

from ._support import checks
from ._support.estimator import Predictor
from ._support.types import Array, Bools, Column, Floats, Ints, Seed, Table
from .distances import MetricLike
from .editing import Labeled, Store
from .neighbors import MARGIN, in_order
from .search import Auto


class IB1(Predictor):
    """1-NN on every example. After `fit`, `kept_` lists the rows that predict.

    >>> IB1().fit([[0], [1], [8], [9]], ["a", "a", "b", "b"]).kept_
    array([0, 1, 2, 3])
    """

    _estimator_type = "classifier"

    def __init__(self, metric: MetricLike = "euclidean") -> None:
        self.metric = metric

    def fit(self, X: Table, y: Column) -> Self:
        """Go through the examples in order. A class that ends with none draws a warning."""
        data = Labeled(X, y, 1, self.metric)
        self._note_flat(y)
        self.kept_ = data.kept(self._choose(data))
        self.classes_, self.y_ = data.classes, data.classes[data.codes[self.kept_]]
        self.index_ = Auto(data.space.take(self.kept_))
        self._note_columns(X, data.space.metric.read(X))
        return self

    def predict(self, Q: Table) -> Array:
        """The class of each query's nearest kept example."""
        self._require_fit()
        rows = self._match_columns(Q, self.index_.space.metric.read(Q, "Q"))
        return self.y_[self.index_.query(rows)[1][:, 0]]

    def _choose(self, data: Labeled) -> Ints:
        return np.arange(len(data.codes))


class IB2(IB1):
    """1-NN on the examples that were misclassified when they arrived.

    >>> IB2().fit([[0], [1], [8], [9]], ["a", "a", "b", "b"]).kept_
    array([0, 2])
    """

    def _choose(self, data: Labeled) -> Ints:
        store = Store(data)
        store.add_mistakes()
        return np.array(store.added)


class IB3(IB1):
    """1-NN on the stored examples that have proved themselves.

    `accept` and `drop` are the confidence levels of the two tests. After `fit`, `stored_` lists
    the rows still in memory, and `kept_` the acceptable ones among them. Evidence takes time:
    expect to need a hundred examples or more, in random order, and more if one class dominates.

    >>> X, y = [[0], [9], [1], [8]] * 10, ["a", "b"] * 20
    >>> y[2] = "b"  # a wrong label, which IB2 keeps
    >>> 2 in IB2().fit(X, y).kept_, 2 in IB3().fit(X, y).kept_
    (True, False)
    """

    def __init__(
        self,
        metric: MetricLike = "euclidean",
        accept: float = 0.9,
        drop: float = 0.75,
        seed: Seed = 0,
    ) -> None:
        self.metric = metric
        self.accept = accept
        self.drop = drop
        self.seed = seed

    def _choose(self, data: Labeled) -> Ints:
        records = Records(data, _level(self.accept, "accept"), _level(self.drop, "drop"))
        rng = np.random.default_rng(self.seed)
        for i in range(len(data.codes)):
            records.meet(i, rng)
        self.stored_ = records.stored
        acceptable = records.acceptable(records.stored)
        return self.stored_[acceptable] if acceptable.any() else self.stored_


class Records:
    """IB3's memory: the stored rows, and how often each was tried and was right."""

    def __init__(self, data: Labeled, accept: float, drop: float) -> None:
        self.data, self.accept, self.drop = data, accept, drop
        self.stored: Ints = np.empty(0, dtype=np.intp)
        self.tried, self.right = np.zeros((2, len(data.codes)))
        self.seen = np.zeros(len(data.classes))  # the examples of each class so far

    def meet(self, i: int, rng: np.random.Generator) -> None:
        """Classify row i, update the records of the rows near it, and store it if that failed."""
        codes = self.data.codes
        judge, near = self.consult(i, rng) if len(self.stored) else (None, self.stored)
        self.seen[codes[i]] += 1
        self.tried[near] += 1
        self.right[near] += codes[near] == codes[i]
        if len(poor := near[self.poor(near)]):
            self.stored = np.setdiff1d(self.stored, poor)
        if judge is None or codes[judge] != codes[i]:
            self.stored = np.append(self.stored, i)

    def consult(self, i: int, rng: np.random.Generator) -> tuple[int, Ints]:
        """The nearest acceptable row, or failing that a random one; and all at least as near."""
        distances = self.data.distances_from(i, self.stored)
        acceptable = self.acceptable(self.stored)
        close = distances <= distances.min(where=acceptable, initial=np.inf) * MARGIN
        rows = self.stored[close]
        distances, order = in_order(np.zeros_like(rows), rows, distances[close], len(rows))
        place = acceptable[close][order].argmax() if acceptable.any() else rng.integers(len(rows))
        return rows[order[place]], rows[order[distances <= distances[place]]]

    def acceptable(self, rows: Ints) -> Bools:
        """Does a row's accuracy lie clearly above the frequency of its class?"""
        accuracy, _ = interval(self.right[rows], self.tried[rows], self.accept)
        _, frequency = interval(self.seen, self.seen.sum(), self.accept)
        return accuracy > frequency[self.data.codes[rows]]

    def poor(self, rows: Ints) -> Bools:
        """Does it lie clearly below?"""
        _, accuracy = interval(self.right[rows], self.tried[rows], self.drop)
        frequency, _ = interval(self.seen, self.seen.sum(), self.drop)
        return accuracy < frequency[self.data.codes[rows]]


def interval(successes: Any, trials: Any, confidence: float) -> tuple[Floats, Floats]:
    """The two ends of the score interval for a proportion. With no trials they are 0 and 1.

    >>> np.round(interval(9, 10, confidence=0.9), 2)
    array([0.65, 0.98])
    """
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    middle = successes + z * z / 2
    spread = z * np.sqrt(successes * (trials - successes) / np.maximum(trials, 1) + z * z / 4)
    return (middle - spread) / (trials + z * z), (middle + spread) / (trials + z * z)


def _level(value: float, name: str) -> float:
    if checks.positive(value, name) >= 1:
        raise ValueError(f"{name} is a confidence level between 0 and 1, such as 0.9; got {value}.")
    return value
