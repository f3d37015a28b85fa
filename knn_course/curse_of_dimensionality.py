"""What happens to distances as features are added (lecture: the curse; chapter: section 3.4).

Everything here is about m points spread uniformly over the unit cube in n dimensions. As n grows,
the mean distance grows like sqrt(n/6) while its spread stays the same, so all distances come to
look alike; and keeping a neighbor close takes exponentially many points.

The experiments come first. After them are the exact values, which take some calculus.
"""

import math

import numpy as np

from ._support import checks
from ._support.types import Floats, Seed
from .distances import euclidean
from .neighbors import nearest

# The lecture's results of `average_distance`, by the number of dimensions n, for m = 100 points.
LECTURE_TABLE = {2: 0.494, 3: 0.647, 4: 0.7717, 5: 0.875, 10: 1.28}


def uniform_points(n: int, m: int, seed: Seed = 0) -> Floats:
    """m random points in the unit n-cube."""
    m = checks.whole_number(m, "m", least=2)
    n = checks.whole_number(n, "n")
    return np.random.default_rng(seed).random((m, n))


def average_distance(n: int, m: int = 100, seed: Seed = 0) -> float:
    """The lecture's experiment: the mean distance over all pairs of m random points.

    >>> round(average_distance(2), 2), round(average_distance(10), 2)
    (0.55, 1.25)
    """
    X = uniform_points(n, m, seed)
    total = 0.0
    for i in range(1, m):
        total += euclidean(X[:i], X[i]).sum()  # from point i to each earlier point
    pairs = m * (m - 1) / 2
    return float(total / pairs)


def concentration(n: int, m: int = 100, seed: Seed = 0) -> float:
    """A point's nearest distance over its farthest, on average. At 1, "nearest" means nothing.

    >>> concentration(2) < 0.1 < 0.8 < concentration(1000)
    True
    """
    X = uniform_points(n, m, seed)
    ratios = []
    for i in range(m):
        to_others = np.delete(euclidean(X, X[i]), i)
        ratios.append(to_others.min() / to_others.max())
    return float(np.mean(ratios))


def nearest_neighbor_distance(n: int, m: int = 100, seed: Seed = 0) -> float:
    """The mean distance from each of m random points to the nearest other one."""
    X = uniform_points(n, m, seed)
    distances, _ = nearest(X)  # with no queries, each row is sought among the others
    return float(distances.mean())


def distance_sample(n: int, pairs: int = 10_000, seed: Seed = 0) -> Floats:
    """The distances within independent random pairs of points."""
    X = uniform_points(n, 2 * checks.whole_number(pairs, "pairs"), seed)
    return euclidean.between(X[:pairs], X[pairs:])  # the bare formula, which pairs row with row


def points_needed(n: int, distance: float) -> float:
    """About how many points it takes for the nearest one to lie this far away, on average.

    A ball of radius r has the volume V r^n, V being that of the ball of radius 1. Among m points,
    it is empty with probability about exp(-m V r^n). That makes the mean nearest distance
    Gamma(1 + 1/n) / (m V)^(1/n); solve it for m. The cube's walls are ignored, and they only make
    it worse, so read this as "at least".

    >>> round(points_needed(2, 0.05)), f"{points_needed(10, 0.05):.0e}"
    (100, '2e+12')
    """
    log_volume = log_ball_volume(n)
    log_distance = math.log(checks.positive(distance, "distance"))
    log_m = n * (math.lgamma(1 + 1 / n) - log_distance) - log_volume  # lgamma is log Gamma
    if log_m > 709:  # beyond the largest float
        return math.inf
    return max(1.0, math.exp(log_m))


def log_ball_volume(n: int) -> float:
    """The logarithm of V = pi^(n/2) / Gamma(n/2 + 1), where Gamma(j + 1) extends j! to fractions.

    >>> round(math.exp(log_ball_volume(2)), 4)
    3.1416
    """
    n = checks.whole_number(n, "n")
    return n / 2 * math.log(math.pi) - math.lgamma(n / 2 + 1)


def relative_spread(n: int) -> float:
    """The exact standard deviation of the distance, as a share of its mean.

    >>> round(relative_spread(2), 2), round(relative_spread(200), 2)
    (0.48, 0.04)
    """
    mean = expected_distance(n)
    mean_square = n / 6  # each feature's squared gap is 1/6 on average
    return math.sqrt(mean_square - mean**2) / mean


def expected_distance(n: int) -> float:
    """The exact mean distance between two random points in the unit n-cube.

    You need not follow the method to use it. The squared distance S is a sum of n independent
    terms, but its square root is not. This identity trades the root for an exponential, which
    does turn a sum into a product:

        sqrt(S) = 1 / (2 sqrt(pi)) * integral over t > 0 of (1 - exp(-t S)) / t^(3/2)

    So the mean of exp(-t S) is one term's mean to the power n, and a single integral is left.
    With t = exp(s) the integrand dies away smoothly, and a plain sum gets 12 digits right.

    >>> round(expected_distance(1), 6), round(expected_distance(2), 6)
    (0.333333, 0.521405)
    """
    n = checks.whole_number(n, "n")
    step = 0.25
    t = np.exp(np.arange(-70 - math.log(n), 70, step))
    shortfall = np.array([_shortfall(each) for each in t])
    top = -np.expm1(n * np.log1p(-shortfall))  # 1 - (1 - shortfall)^n, keeping all its digits
    integral = np.sum(top / np.sqrt(t)) * step
    return float(integral / (2 * math.sqrt(math.pi)))


def _shortfall(t: float) -> float:
    """1 minus the mean of exp(-t g²), where the gap g has the density 2(1 - g) on [0, 1]."""
    if t < 0.1:  # the closed form below would lose its digits, so use its power series
        terms = ((-t) ** j / (math.factorial(j) * (2 * j + 1) * (j + 1)) for j in range(1, 11))
        return -sum(terms)
    return 1 - math.sqrt(math.pi / t) * math.erf(math.sqrt(t)) - math.expm1(-t) / t
