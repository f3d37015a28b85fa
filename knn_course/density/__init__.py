"""Density estimation, and how it leads back to nearest neighbors (chapter: section 3.6).

The estimates themselves are in `estimators`. Here they are put to work. A bandwidth is
judged by the density that it gives to examples held out; and a class is chosen by Bayes' rule,

    P(c | q) = P(c) p(q | c) / p(q),    p(q | c) = count_c / (m_c volume),    P(c) = m_c / m

in which all but count_c / count cancels. That share of a window is the vote of the neighbors.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from .. import voting
from .._support import checks
from .._support.display import Tabular, TextTable, show
from .._support.estimator import Predictor, clone
from .._support.types import Array, Column, Floats, Seed, Table
from ..validation.splits import k_fold
from .bandwidth import bandwidth_by_rule
from .estimators import Density, Histogram, KernelDensity, KNNDensity

__all__ = [
    "DensityClassifier",
    "Histogram",
    "KNNDensity",
    "KernelDensity",
    "LikelihoodCurve",
    "bandwidth_by_rule",
    "held_out_likelihood",
    "integral",
    "likelihood_by_bandwidth",
]


@dataclass(frozen=True, repr=False, eq=False)
class LikelihoodCurve(Tabular):
    """The mean log density at each bandwidth: of the rows fitted to, and of the rows held out."""

    bandwidths: Floats
    train: Floats
    validation: Floats

    @property
    def best_bandwidth(self) -> float:
        """The bandwidth that makes the held-out rows likeliest."""
        return float(self.bandwidths[self.validation.argmax()])

    def table(self) -> TextTable:
        header = ["bandwidth", "training log density", "validation log density"]
        rows = zip(self.bandwidths, self.train, self.validation)
        return TextTable(header, rows, below=f"The best bandwidth is {show(self.best_bandwidth)}.")


def held_out_likelihood(model: Density, X: Table, folds: int = 10, seed: Seed = 0) -> float:
    """The mean log density of the rows, each under a model that was fitted without its fold."""
    X = checks.numbers(X)
    splits = k_fold(len(X), folds, seed=seed)
    return sum(clone(model).fit(X[train]).score(X[test]) for train, test in splits) / len(X)


def likelihood_by_bandwidth(
    X: Table, bandwidths: Iterable[float], folds: int = 10, seed: Seed = 0
) -> LikelihoodCurve:
    """Cross-validate a kernel density at each bandwidth, all on the same folds.

    >>> likelihood_by_bandwidth([[0], [1], [2], [4]], [0.1, 2, 20], folds=4).best_bandwidth
    2.0
    """
    X = checks.numbers(X)
    listed = bandwidths if isinstance(bandwidths, Iterable) else []
    if not (hs := [checks.positive(h, "A bandwidth") for h in listed]):
        raise ValueError("bandwidths must list at least one, such as np.geomspace(0.1, 10, 20).")
    if not isinstance(seed, int):  # a generator would deal new folds for each bandwidth
        seed = int(np.random.default_rng(seed).integers(2**62))
    held_out = [held_out_likelihood(KernelDensity(h), X, folds, seed) for h in hs]
    train = [KernelDensity(h).fit(X).score(X) / len(X) for h in hs]
    return LikelihoodCurve(np.array(hs), np.array(train), np.array(held_out))


def integral(model: Density, low: float, high: float, steps: int = 10_000) -> float:
    """The area under a fitted density of one feature, from `steps` strips of equal width.

    >>> round(integral(KernelDensity(1).fit([[0]]), -1, 1), 4)
    0.6827
    """
    low, high = checks.floats([low, high], "[low, high]")
    width = checks.positive(float(high - low), "high - low") / checks.whole_number(steps, "steps")
    middles = low + width * (np.arange(steps) + 0.5)
    return float(model.density(middles[:, None]).sum() * width)


class DensityClassifier(Predictor):
    """Bayes' rule over estimated class densities. At a query, all classes share one window.

        KNNDensity(k)       gives KNNClassifier(k, ties="lowest")
        KernelDensity(h)    gives KNNClassifier(None, weights=Gaussian(2 h²), ties="lowest")

    `priors` maps each class to how common it is; by default, as common as in y. In an empty
    cell of a histogram the priors decide alone. A tie goes to the first class in sort order.

    >>> X, y = [[1], [2], [4], [9]], ["cat", "dog", "dog", "cat"]
    >>> DensityClassifier(KNNDensity(k=3)).fit(X, y).predict_proba([[0]]).round(3)
    array([[0.333, 0.667]])
    """

    _estimator_type = "classifier"

    def __init__(self, density: Density, priors: Mapping[Any, float] | None = None) -> None:
        self.density = density
        self.priors = priors

    def fit(self, X: Table, y: Column) -> Self:
        """Fit the windows to all the examples, and note which class each example belongs to."""
        if not isinstance(self.density, Density):
            raise TypeError(f"density must be one such as KernelDensity(); got {self.density!r}.")
        density = clone(self.density).fit(X)
        labels = checks.labels(y, len(density.X_))
        self._note_flat(y)
        classes, codes, sizes = np.unique(labels, return_inverse=True, return_counts=True)
        priors = sizes if self.priors is None else _in_order(self.priors, classes)
        self.density_, self.classes_, self.codes_, self.sizes_ = density, classes, codes, sizes
        self.priors_ = priors / priors.sum()
        self._note_columns(X, density.X_)
        return self

    def class_densities(self, Q: Table) -> Floats:
        """p(q | c): a row for each query, a column for each of `classes_`."""
        counts, log_volume = self._window(Q)
        with np.errstate(over="ignore", divide="ignore", invalid="ignore"):
            return np.where(counts > 0, counts / self.sizes_ / np.exp(log_volume)[:, None], 0)

    def predict_proba(self, Q: Table) -> Floats:
        """P(c | q), by Bayes' rule. The volume is the same for every class, so it is left out."""
        counts, _ = self._window(Q)
        joint = self.priors_ * counts / self.sizes_
        joint[~joint.any(axis=1)] = self.priors_
        return joint / joint.sum(axis=1, keepdims=True)

    def predict(self, Q: Table) -> Array:
        """The likeliest class for each row of Q."""
        best = voting.leaders(self.predict_proba(Q)).argmax(axis=1)
        return self.classes_[best]

    def _window(self, Q: Table) -> tuple[Floats, Floats]:
        self._require_fit()
        return self.density_.window(self._match_columns(Q, checks.numbers(Q, "Q")), self.codes_)


def _in_order(priors: Mapping[Any, float], classes: Array) -> Floats:
    """The priors as an array that follows `classes`."""
    labels = classes.tolist()
    if not isinstance(priors, Mapping) or set(priors) != set(labels):
        raise ValueError(f"priors must map each of the classes {labels} to a number; got {priors}.")
    return np.array([checks.positive(priors[c], f"The prior of {c!r}") for c in labels])
