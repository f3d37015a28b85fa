"""A world in which the truth is known (lecture: "Bayes Optimal error").

Each class is one or more round Gaussian clouds. Knowing them gives P(c | x) by Bayes' rule, and so

    the Bayes classifier    f*(x) = the class c with the largest P(c | x)
    the Bayes error         R* = the mean over x of 1 - max P(c | x), which no classifier can beat
    the limit of 1-NN       R = the mean over x of 1 - sum of P(c | x)²
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .. import voting
from .._support import checks, workload
from .._support.types import Array, Column, Floats, Seed, Table
from ..bell_curve import in_units, log_gaussian_volume
from ..distances import euclidean

GRID_POINTS = {1: 2**14, 2: 2**8}  # per feature, for a mean over a cloud in one or two dimensions
RANDOM_POINTS = 2**18  # in more dimensions, where a grid would be too large
HANDFUL = 2**13  # of those are drawn at a time
REACH = 6  # standard deviations; a cloud has almost nothing beyond


class Mixture:
    """Gaussian clouds, each with a center, a class, a standard deviation and a weight.

    A single sd or weight stands for all the clouds. Only the ratios of the weights matter.

    >>> world = Mixture(centers=[[-1], [1]], labels=["a", "b"])
    >>> world.predict_proba([[0], [1]]).round(3)
    array([[0.5  , 0.5  ],
           [0.119, 0.881]])
    >>> round(world.bayes_error(), 4), round(world.one_nn_limit(), 4)
    (0.1587, 0.2248)
    """

    _estimator_type = "classifier"  # it is the Bayes classifier, and needs no fitting

    def __init__(self, centers: Table, labels: Column, sds: Any = 1, weights: Any = 1) -> None:
        self.centers = checks.numbers(centers, "centers").copy()
        self.sds = _one_each(sds, len(self.centers), "sds")
        self.weights = _one_each(weights, len(self.centers), "weights")
        self.weights /= self.weights.sum()
        labels = checks.labels(labels)
        if len(labels) != len(self.centers):
            raise ValueError(f"There are {len(labels)} labels for {len(self.centers)} centers.")
        self.classes_, self.codes = np.unique(labels, return_inverse=True)

    def __repr__(self) -> str:
        clouds, n = self.centers.shape
        return f"<Mixture: {clouds} cloud(s), {len(self.classes_)} class(es), {n} feature(s)>"

    def sample(self, m: int, seed: Seed = 0) -> tuple[Floats, Array]:
        """m random examples X and their classes y: pick a cloud, then a point in it."""
        rng = np.random.default_rng(seed)
        cloud = rng.choice(len(self.weights), checks.whole_number(m, "m"), p=self.weights)
        noise = rng.normal(size=(m, self.centers.shape[1]))
        return self.centers[cloud] + self.sds[cloud, None] * noise, self.classes_[self.codes[cloud]]

    def joint(self, Q: Table) -> Floats:
        """P(c) p(q | c): a row for each query, a column for each of `classes_`."""
        relative, log_scale = self._scaled_joint(Q)
        return relative * np.exp(log_scale)[:, None]

    def predict_proba(self, Q: Table) -> Floats:
        """The true P(c | q), by Bayes' rule."""
        joint, _ = self._scaled_joint(Q)
        return joint / joint.sum(axis=1, keepdims=True)

    def predict(self, Q: Table) -> Array:
        """The Bayes classifier: the likeliest class, and among equals the first in sort order."""

        def likeliest(some: Floats) -> Array:
            return self.classes_[voting.leaders(self.predict_proba(some)).argmax(axis=1)]

        return workload.in_batches(likeliest, checks.numbers(Q, "Q"), len(self.centers))

    def bayes_error(self) -> float:
        """R*, the least error that any classifier can have."""
        return self.mean_of(lambda P: 1 - P.max(axis=1))

    def one_nn_limit(self) -> float:
        """The error that 1-NN approaches as m grows: the chance that two labels at x differ."""
        return self.mean_of(lambda P: 1 - (P**2).sum(axis=1))

    def mean_of(self, f: Callable[[Floats], Floats]) -> float:
        """The mean over x of a function of P(c | x).

        For the two errors it is good to about 0.0001 with one or two features, where it sums over
        a grid. With more it averages a fixed random sample, with a standard error under 0.001.
        """
        total = 0.0
        for offsets, shares in _standard_cloud(self.centers.shape[1]):
            for center, sd, weight in zip(self.centers, self.sds, self.weights):
                P = self.predict_proba(center + sd * offsets)  # at points all over this cloud
                total += weight * np.sum(shares * f(P))
        return float(total)

    def _scaled_joint(self, Q: Table) -> tuple[Floats, Floats]:
        """`joint` over the tallest cloud's height, so that it cannot vanish; and its log."""
        Q = checks.numbers(Q, "Q")
        checks.same_width(Q, self.centers.shape, "the mixture")
        return workload.in_batches(self._heights, Q, len(self.centers))

    def _heights(self, Q: Floats) -> tuple[Floats, Floats]:
        z = in_units(euclidean.all_pairs(self.centers, Q), self.sds[:, None])  # a row per cloud
        log_peaks = np.log(self.weights) - log_gaussian_volume(self.sds, Q.shape[1])
        log_heights = log_peaks[:, None] - z**2 / 2
        tallest = log_heights.max(axis=0)
        joint = np.zeros((len(self.classes_), len(Q)))
        for code, heights in zip(self.codes, np.exp(log_heights - tallest)):
            joint[code] += heights
        return joint.T, tallest


def _standard_cloud(n: int) -> Iterator[tuple[Floats, Floats]]:
    """Batches of points that stand for the Gaussian of sd 1, and each point's share of it."""
    if n in GRID_POINTS:
        line = np.linspace(-REACH, REACH, GRID_POINTS[n])
        points = np.column_stack([axis.ravel() for axis in np.meshgrid(*[line] * n)])
        heights = np.exp(-(points**2).sum(axis=1) / 2)
        yield points, heights / heights.sum()
    else:
        rng = np.random.default_rng(0)
        for _ in range(RANDOM_POINTS // HANDFUL):
            yield rng.normal(size=(HANDFUL, n)), np.full(HANDFUL, 1 / RANDOM_POINTS)


def _one_each(values: Any, clouds: int, name: str) -> Floats:
    """A positive number for each cloud."""
    array = checks.floats(values, name)
    if array.shape not in [(), (clouds,)] or (array <= 0).any():
        raise ValueError(f"{name} must be a number above 0, or {clouds} of them; got {values}.")
    return np.full(clouds, array)
