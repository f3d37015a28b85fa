"""How good can nearest neighbors be? (Lecture: "Behaviour in the limit"; chapter: section 3.1.)

No classifier beats the Bayes error R*. With c classes, as the number of examples m grows, the
error averaged over training sets tends to

    1-NN    a limit between R* and R* (2 - c R* / (c - 1)), so at most 2 R*    (Cover and Hart)
    k-NN    R* itself, provided that k grows without end while k / m shrinks to 0

`Mixture` knows R* and the limit of 1-NN; `simulate` shows the approach to them.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._support import checks
from .._support.display import Tabular, TextTable
from .._support.types import Floats, Ints, Seed
from ..knn import KNNClassifier
from .mixture import Mixture

__all__ = ["Mixture", "Simulation", "cover_hart_bound", "simulate", "square_root", "true_error"]
RuleForK = int | None | Callable[[int], int]


def cover_hart_bound(bayes_error: float, classes: int = 2) -> float:
    """The most that the error of 1-NN can be in the limit. Some problems reach it.

    >>> round(cover_hart_bound(0.1), 3), round(cover_hart_bound(0.1, classes=10), 3)
    (0.18, 0.189)
    """
    c = checks.whole_number(classes, "classes", least=2)
    guessing = (c - 1) / c
    if not 0 <= bayes_error <= guessing + 1e-9:
        raise ValueError(
            f"With {c} classes the Bayes error lies between 0 and {guessing:.4g}, "
            f"the error of guessing; got {bayes_error}."
        )
    return float(bayes_error * (2 - bayes_error / guessing))


def true_error(model: Any, mixture: Mixture, queries: int = 10_000, seed: Seed = 0) -> float:
    """A fitted classifier's chance of being wrong, averaged over fresh queries from the mixture.

    The mixture knows that chance at each query, which is less noisy than drawing a label there.

    >>> world = Mixture([[-1], [1]], ["a", "b"])
    >>> round(true_error(world, world), 2)
    0.16
    """
    # A stream of its own, or the queries could repeat a training set drawn with the same seed.
    (rng,) = np.random.default_rng(seed).spawn(1)
    Q, _ = mixture.sample(checks.whole_number(queries, "queries"), rng)
    predicted = checks.labels(model.predict(Q), len(Q))
    checks.comparable(mixture.classes_, predicted)
    chosen = predicted[:, None] == mixture.classes_
    return float(1 - mixture.predict_proba(Q)[chosen].sum() / len(Q))


@dataclass(frozen=True, repr=False, eq=False)
class Simulation(Tabular):
    """True errors of k-NN: a row for each size m, a column for each training set of that size."""

    ms: Ints
    ks: Ints
    errors: Floats

    @property
    def mean(self) -> Floats:
        """The error at each m, averaged over training sets."""
        return self.errors.mean(axis=1)

    @property
    def standard_error(self) -> Floats:
        """How far `mean` typically lies from the average over all possible training sets."""
        return self.errors.std(axis=1, ddof=1) / math.sqrt(self.errors.shape[1])

    def table(self) -> TextTable:
        rows = zip(self.ms, self.ks, self.mean.round(3), self.standard_error.round(3))
        return TextTable(["m", "k", "mean error", "standard error"], rows)


def square_root(m: int) -> int:
    """A k that grows without end, yet becomes an ever smaller share of m.

    >>> square_root(25), square_root(1000)
    (5, 31)
    """
    return math.isqrt(m)


def simulate(
    mixture: Mixture,
    ms: Iterable[int],
    k: RuleForK = 1,
    repeats: int = 20,
    queries: int = 1000,
    seed: Seed = 0,
) -> Simulation:
    """The true error of k-NN on `repeats` fresh training sets of each size m.

    k is a number, a function of m such as `square_root`, or None for k = m. Each training set
    gets its own queries, so the standard error covers the luck of both.

    >>> world = Mixture([[-1], [1]], ["a", "b"])
    >>> simulate(world, ms=[9, 225], k=square_root).ks
    array([ 3, 15])
    """
    if not isinstance(ms, Iterable) or not (ms := [checks.whole_number(m, "m") for m in ms]):
        raise ValueError("ms must list at least one size, such as [10, 100, 1000].")
    ks = [checks.neighbor_count(k(m) if callable(k) else k, m) for m in ms]
    repeats, rng = checks.whole_number(repeats, "repeats", least=2), np.random.default_rng(seed)

    def trial(m: int, k: int) -> float:
        return true_error(KNNClassifier(k).fit(*mixture.sample(m, rng)), mixture, queries, rng)

    errors = [[trial(m, k) for _ in range(repeats)] for m, k in zip(ms, ks)]
    return Simulation(np.array(ms), np.array(ks), np.array(errors))
