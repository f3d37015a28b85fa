"""k-means: a few centers that stand for many rows. RBF networks and vector indexes both use it.

Start with some rows as the centers. Then repeat two steps: give each row to its nearest center,
and move each center to the mean of its rows. The k in the name counts centers, not neighbors.
"""

import numpy as np

from ._support import checks
from ._support.types import Floats, Ints, Seed, Table
from .distances import euclidean
from .neighbors import nearest

ROWS_PER_CENTER = 32  # enough to place a center roughly


def move_centers(X: Floats, centers: Floats, rounds: int) -> Floats:
    """The centers after so many rounds of k-means. One that gets no rows stays where it is."""
    for _ in range(rounds):
        owners = nearest_center(X, centers)
        means = centers.copy()
        for center in np.unique(owners):
            means[center] = X[owners == center].mean(axis=0)
        if np.array_equal(means, centers):
            break
        centers = means
    return centers


def nearest_center(X: Floats, centers: Floats) -> Ints:
    """For each row, the number of its nearest center; of equally near ones, the first."""
    _, closest = nearest(centers, X)
    return closest[:, 0]


def k_means(X: Table, count: int, seed: Seed = 0) -> Floats:
    """Centers that are each the mean of the rows nearest to them, or nearly so after 50 rounds.

    >>> np.sort(k_means([[0], [2], [10], [14]], count=2), axis=0)
    array([[ 1.],
           [12.]])
    """
    X = checks.numbers(X)
    start = _spread_out(X, checks.whole_number(count, "count"), seed)
    return move_centers(X, start, rounds=50)


def rough_centers(X: Floats, count: int, seed: Seed) -> Floats:
    """Centers that are good enough for an index: three rounds, on a random sample of the rows.

    If X has fewer than `count` rows, there is one center for each.
    """
    shuffled = np.random.default_rng(seed).permutation(len(X))
    sample = X[shuffled[: ROWS_PER_CENTER * count]]
    return move_centers(sample, sample[:count], rounds=3)


def _spread_out(X: Floats, count: int, seed: Seed) -> Floats:
    """Random rows, each drawn with a chance in proportion to d² from those drawn before it."""
    rng = np.random.default_rng(seed)
    gaps = np.full(len(X), np.inf)  # from each row to the nearest one drawn
    chances = np.ones(len(X))
    drawn: list[int] = []
    while len(drawn) < count:
        if not gaps.any():
            raise ValueError(
                f"{count} centers were asked for, but X has {len(drawn)} distinct row(s)."
            )
        drawn.append(rng.choice(len(X), p=chances / chances.sum()))
        gaps = np.minimum(gaps, euclidean(X, X[drawn[-1]]))
        chances = (gaps / (gaps.max() or 1)) ** 2
    return X[drawn]
