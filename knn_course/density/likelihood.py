"""Judging a density: by its area, and by how likely it finds the examples that were held out."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from .._support import checks
from .._support.display import Tabular, TextTable, show
from .._support.estimator import clone
from .._support.types import Floats, Seed, Table
from ..validation.splits import Folds, splits_for
from .estimators import Density, KernelDensity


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


def held_out_likelihood(model: Density, X: Table, folds: Folds = 10, seed: Seed = 0) -> float:
    """The mean log density of the rows, each under a model that was fitted without its fold."""
    X = checks.numbers(X)
    total, tested = 0.0, 0
    for train, test in splits_for(folds, np.zeros(len(X)), classes=False, seed=seed):
        fitted = clone(model).fit(X[train])
        total += fitted.score_samples(X[test]).sum()  # the logarithms of the densities
        tested += len(test)
    return float(total / tested)


def likelihood_by_bandwidth(
    X: Table, bandwidths: Iterable[float], folds: Folds = 10, seed: Seed = 0
) -> LikelihoodCurve:
    """Cross-validate a kernel density at each bandwidth, all on the same folds.

    >>> likelihood_by_bandwidth([[0], [1], [2], [4]], [0.1, 2, 20], folds=4).best_bandwidth
    2.0
    """
    X = checks.numbers(X)
    listed = bandwidths if isinstance(bandwidths, Iterable) else []
    hs = [checks.positive(h, "A bandwidth") for h in listed]
    if not hs:
        raise ValueError("bandwidths must list at least one, such as np.geomspace(0.1, 10, 20).")
    splits = list(splits_for(folds, np.zeros(len(X)), classes=False, seed=seed))
    held_out = [held_out_likelihood(KernelDensity(h), X, splits) for h in hs]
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
