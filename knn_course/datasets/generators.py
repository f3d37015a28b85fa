"""Made-up data, for experiments in which the truth must be known. A seed fixes the sample."""

import numpy as np

from .._support import checks
from .._support.types import Floats, Seed, Table
from .dataset import Dataset


def gaussians(m: int = 200, n: int = 2, separation: float = 2.0, seed: Seed = 0) -> Dataset:
    """Two equally likely, overlapping classes, 0 and 1: round Gaussian clouds of sd 1.

    Their centers lie `separation` apart along the first feature. No other feature matters.

    >>> gaussians(m=50, n=3).X.shape
    (50, 3)
    """
    rng = np.random.default_rng(seed)
    y = rng.integers(2, size=checks.whole_number(m, "m"))
    X = rng.normal(size=(m, checks.whole_number(n, "n")))
    X[:, 0] += (y - 0.5) * _amount(separation, "separation")
    about = f"Generated: two Gaussian classes with centers {separation:g} apart."
    return Dataset(X, y, [f"x{j + 1}" for j in range(n)], "class", about)


def moons(m: int = 200, noise: float = 0.2, seed: Seed = 0) -> Dataset:
    """Two equally likely classes, 0 and 1, on interlocking half circles with Gaussian noise."""
    rng = np.random.default_rng(seed)
    y = rng.integers(2, size=checks.whole_number(m, "m"))
    angle = rng.uniform(0, np.pi, m)
    upper = np.column_stack([np.cos(angle), np.sin(angle)])
    X = np.where(y[:, None] == 0, upper, [1, 0.5] - upper)
    X += rng.normal(0, _amount(noise, "noise"), X.shape)
    return Dataset(
        X, y, ["x1", "x2"], "class", f"Generated: two moons, with noise of sd {noise:g}."
    )


def sine(m: int = 50, noise: float = 0.3, seed: Seed = 0) -> Dataset:
    """Regression on one feature: y = sin(x) plus Gaussian noise, for x between 0 and 2 pi."""
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 2 * np.pi, checks.whole_number(m, "m"))
    y = np.sin(x) + rng.normal(0, _amount(noise, "noise"), m)
    return Dataset(x[:, None], y, ["x"], "y", f"Generated: sin(x), with noise of sd {noise:g}.")


def clinic(patients: int = 2000, visits: int = 1, seed: Seed = 0) -> Dataset:
    """A rare class, in groups: each row is a visit, and each patient is ill with a chance of 5%.

    The illness raises two markers in the blood. Age, height and weight say nothing about it, but
    they hardly change between visits. The column "patient" is set aside.

    >>> clinic(patients=2, visits=3).column("patient")
    array([1, 1, 1, 2, 2, 2])
    """
    rng = np.random.default_rng(seed)
    is_ill = rng.random(checks.whole_number(patients, "patients")) < 0.05
    markers = rng.normal(5, 1, (patients, 2)) + 1.3 * is_ill[:, None]
    bodies = rng.normal([50, 170, 75], [10, 9, 11], (patients, 3))  # years, cm and kg

    whose = np.repeat(np.arange(patients), checks.whole_number(visits, "visits"))
    changes = rng.normal(0, [0.15, 0.15, 0.3, 0.5, 1], (len(whose), 5))
    X = np.hstack([markers, bodies])[whose] + changes
    y = np.where(is_ill, "ill", "well")[whose]
    names = ["marker_a", "marker_b", "age", "height", "weight"]
    about = f"Generated: visits of {patients:,} invented patients, of whom about 5% are ill."
    return Dataset(X, y, names, "diagnosis", about, {"patient": whose + 1})


def with_noise_features(X: Table, count: int, seed: Seed = 0) -> Floats:
    """X with `count` more columns of standard Gaussian noise, which tell nothing about y.

    >>> with_noise_features([[1], [2]], 3).shape
    (2, 4)
    """
    X, count = checks.numbers(X), checks.whole_number(count, "count", least=0)
    # A stream of its own, or the noise could repeat data that was generated with the same seed.
    (rng,) = np.random.default_rng(seed).spawn(1)
    return np.hstack([X, rng.normal(size=(len(X), count))])


def _amount(value: float, name: str) -> float:
    return 0.0 if value == 0 else checks.positive(value, name)
