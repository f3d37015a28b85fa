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
from .editing import Examples, Store, add_mistakes
from .neighbors import TIE, Index, in_order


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
        examples = Examples(X, y, 1, self.metric)
        self.kept_ = examples.kept(self._choose(examples))
        self.classes_ = examples.classes
        self.y_ = examples.classes[examples.y[self.kept_]]
        self.index_ = Index(examples.space.take(self.kept_))
        self._note_fit(X, examples.space.metric.read(X), y)
        return self

    def predict(self, Q: Table) -> Array:
        """The class of each query's nearest kept example."""
        queries = self._read(Q)
        _, rows = self.index_.query(queries, k=1)
        return self.y_[rows[:, 0]]

    def _choose(self, examples: Examples) -> Ints:
        return np.arange(len(examples))

    def _as_rows(self, Q: Table) -> Array:
        return self.index_.space.metric.read(Q, "Q")


class IB2(IB1):
    """1-NN on the examples that were misclassified when they arrived.

    >>> IB2().fit([[0], [1], [8], [9]], ["a", "a", "b", "b"]).kept_
    array([0, 2])
    """

    def _choose(self, examples: Examples) -> Ints:
        store = Store(examples)
        add_mistakes(store, examples)
        return np.array(store.rows)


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

    def _choose(self, examples: Examples) -> Ints:
        records = Records(examples, _level(self.accept, "accept"), _level(self.drop, "drop"))
        rng = np.random.default_rng(self.seed)
        for i in range(len(examples)):
            records.meet(i, rng)
        self.stored_ = records.stored
        acceptable = records.acceptable(records.stored)
        return self.stored_[acceptable] if acceptable.any() else self.stored_


class Records:
    """IB3's memory: the stored rows, and how often each was tried and was right."""

    def __init__(self, examples: Examples, accept: float, drop: float) -> None:
        self.examples = examples
        self.accept = accept
        self.drop = drop
        self.stored: Ints = np.empty(0, dtype=np.intp)
        self.tried = np.zeros(len(examples))
        self.right = np.zeros(len(examples))
        self.seen = np.zeros(len(examples.classes))  # the examples of each class so far

    def meet(self, i: int, rng: np.random.Generator) -> None:
        """Classify row i, update the records of the rows near it, and store it if that failed."""
        y = self.examples.y
        judge, near = self.consult(i, rng)
        self.seen[y[i]] += 1
        self.tried[near] += 1
        self.right[near] += y[near] == y[i]

        poor = near[self.poor(near)]
        if len(poor) > 0:
            self.stored = np.setdiff1d(self.stored, poor)
        if judge is None or y[judge] != y[i]:
            self.stored = np.append(self.stored, i)

    def consult(self, i: int, rng: np.random.Generator) -> tuple[int | None, Ints]:
        """The nearest acceptable row, or failing that a random one; and all at least as near."""
        if len(self.stored) == 0:
            return None, self.stored
        distances = self.examples.distances_from(i, to=self.stored)
        acceptable = self.acceptable(self.stored)
        if acceptable.any():
            near, rows = in_order(distances[acceptable], self.stored[acceptable], k=1)
        else:
            place = int(rng.integers(len(self.stored)))
            near, rows = in_order(distances, self.stored, k=place + 1)
        return rows[-1], self.stored[distances <= near[-1] * (1 + TIE)]

    def acceptable(self, rows: Ints) -> Bools:
        """Does a row's accuracy lie clearly above the frequency of its class?"""
        accuracy, _ = interval(self.right[rows], self.tried[rows], self.accept)
        _, frequency = interval(self.seen, self.seen.sum(), self.accept)
        return accuracy > frequency[self.examples.y[rows]]

    def poor(self, rows: Ints) -> Bools:
        """Does it lie clearly below?"""
        _, accuracy = interval(self.right[rows], self.tried[rows], self.drop)
        frequency, _ = interval(self.seen, self.seen.sum(), self.drop)
        return accuracy < frequency[self.examples.y[rows]]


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
