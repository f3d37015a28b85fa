"""The Cover–Hart bound, and simulations of how k-NN approaches its limit."""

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
    ms = [checks.whole_number(m, "m") for m in ms] if isinstance(ms, Iterable) else []
    if not ms:
        raise ValueError("ms must list at least one size, such as [10, 100, 1000].")
    ks = [checks.neighbor_count(k(m) if callable(k) else k, m) for m in ms]
    repeats = checks.whole_number(repeats, "repeats", least=2)
    rng = np.random.default_rng(seed)

    errors = np.empty((len(ms), repeats))
    for i, m in enumerate(ms):
        for j in range(repeats):
            X, y = mixture.sample(m, rng)
            model = KNNClassifier(ks[i]).fit(X, y)
            errors[i, j] = true_error(model, mixture, queries, rng)
    return Simulation(np.array(ms), np.array(ks), errors)
