"""Exercises for lesson 7: the curse of dimensionality."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ... import KNNClassifier, datasets, validation
from ..._support.types import Floats
from .. import Case, Rng, Worked, by_hand, experiment, slips, write_function
from ._draws import examples, seed


@by_hand(
    """
    {{m}} points lie at random in a cube of side 1, in $n$ = {{n}} dimensions. A calculator will do.

    - `"distance"`: the root of the mean squared distance between two of them.
    - `"side"`: the side of a smaller cube inside that is expected to hold {{percent}}% of them.
    - `"points"`: how many points it takes in all to halve the distance to the nearest neighbor,
      by the lesson's rule of thumb.
    """,
    difficulty="easy",
    given=lambda rng: {
        "m": int(rng.integers(2, 10)) * 100,
        "n": int(rng.integers(3, 13)),
        "percent": int(rng.choice([1, 2, 5, 10, 20])),
    },
    hints=[
        "Each feature adds 1/6 to the mean squared distance.",
        "A cube of side s has the volume s^n. Halving every side divides a volume by 2^n.",
    ],
    mistakes={
        "Squared distances add up over the features. Distances do not.": lambda n: {
            "distance": n / 3
        },
        "That is the small cube's volume. Its side is the n-th root of that.": lambda percent: {
            "side": percent / 100
        },
        "A square root gives the side of a square. Take the n-th root.": lambda percent: {
            "side": np.sqrt(percent / 100)
        },
        "Each dimension doubles the points needed: the factor is 2^n, not 2n.": lambda m, n: {
            "points": m * 2 * n
        },
        "That is the factor. Multiply it by the number of points.": lambda n: {"points": 2**n},
    },
    rare_mistakes={
        "That is the cube's diagonal. Each feature adds 1/6, not 1, to the square.": lambda n: {
            "distance": np.sqrt(n)
        },
        "Each feature adds 1/6 to the mean squared distance, not 1/3.": lambda n: {
            "distance": np.sqrt(n / 3)
        },
        "Each feature adds 1/6 to the mean squared distance, not 1/12.": lambda n: {
            "distance": np.sqrt(n / 12)
        },
        "The root was taken of the percentage. Turn it into a share first.": lambda n, percent: {
            "side": percent ** (1 / n)
        },
        "A cube root gives the side in 3 dimensions. Take the n-th root.": lambda percent: {
            "side": np.cbrt(percent / 100)
        },
        "The share was divided by n. Take its n-th root: `** (1 / n)`.": lambda n, percent: {
            "side": percent / 100 / n
        },
        "Twice the points halve the distance only on a line. The factor is 2^n.": lambda m: {
            "points": 2 * m
        },
        "The factor is 2^n, not n².": lambda m, n: {"points": m * n**2},
        "That is how many points to add. Give the number in all.": lambda m, n: {
            "points": m * 2**n - m
        },
        slips.CARET: lambda m, n: {"points": m * 2 ^ n},
    },
)
def room_in_a_cube(m: int, n: int, percent: int) -> Worked:
    share = percent / 100
    yield f"Each feature adds 1/6 to the mean squared distance. Take the root of {n}/6."
    yield f"The small cube has the volume side^{n} = {share:g}, so its side is {share:g}^(1/{n})."
    yield f"Halving along each of {n} axes takes 2^{n} = {2**n} times the {m} points."
    return {"distance": np.sqrt(n / 6), "side": share ** (1 / n), "points": m * 2**n}


def three_errors(n: int, seed: int, tested: slice, k: int = 5, first: int = 0) -> dict[str, float]:
    data = datasets.gaussians(m=600, n=n, separation=3, seed=seed)
    y, errors = np.asarray(data.y), {}
    tables = {"one": data.X[:, [first]], "noise": data.X, "copies": data.X[:, [first] * n]}
    for name, X in tables.items():
        model = KNNClassifier(k).fit(X[:100], y[:100])
        errors[name] = validation.error(model, X[tested], y[tested])
    return errors


@experiment(
    """
    In `datasets.gaussians(m=600, n={{n}}, separation=3, seed={{seed}})`, only the first feature
    tells the classes apart. Fit `KNNClassifier(k=5)` to the first 100 rows, without scaling, and
    report its error rate on the other 500, for three tables:

    - `"one"`: the first feature alone;
    - `"noise"`: all {{n}} features;
    - `"copies"`: {{n}} copies of the first feature, and nothing else.
    """,
    difficulty="medium",
    decimals=3,
    given=lambda rng: {"n": int(rng.integers(5, 16)) * 10, "seed": seed(rng)},
    hints=[
        "`X[:, [0]]` is a table with one column, and `X[:, [0] * n]` has n copies of it.",
        "Fit to `X[:100]`, and give `X[100:]` to `validation.error`.",
    ],
    mistakes={
        "These are training errors. Test on the rows that the model has not seen.": (
            lambda n, seed: three_errors(n, seed, slice(100))
        ),
        "The training rows were tested too. Test on the last 500 rows only.": (
            lambda n, seed: three_errors(n, seed, slice(None))
        ),
    },
    shares=["one", "noise", "copies"],
    rare_mistakes={
        "That is the error of 1-NN. Let 5 neighbors vote.": lambda n, seed: three_errors(
            n, seed, slice(100, None), k=1
        ),
        "The first feature is column 0, not column 1.": (
            lambda n, seed: three_errors(n, seed, slice(100, None), first=1)
        ),
    },
)
def noise_or_copies(n: int, seed: int) -> dict[str, float]:
    """Copies stretch all distances alike and change no neighbor. Only noise adds directions."""
    data = datasets.gaussians(m=600, n=n, separation=3, seed=seed)
    y = np.asarray(data.y)
    tables = {"one": data.X[:, [0]], "noise": data.X, "copies": data.X[:, [0] * n]}
    errors = {}
    for name, X in tables.items():
        model = KNNClassifier(k=5).fit(X[:100], y[:100])
        errors[name] = validation.error(model, X[100:], y[100:])
    return errors


def different_rows(rng: Rng, size: int) -> Case:
    while True:
        X = examples(rng, size, size + 2)
        if len(np.unique(X, axis=0)) == len(X):
            return (X,)


def of_extremes(X: Floats, combine: Callable[[Floats, Floats], Any]) -> float:
    """What `combine` makes of each row's distances to its nearest other row and its farthest."""
    distances = np.sort(np.linalg.norm(X[:, None] - X, axis=2), axis=1)
    return combine(distances[:, 1], distances[:, -1])


@write_function(
    """
    Measure distance concentration. For each row of `X`, divide the Euclidean distance to its
    nearest *other* row by the distance to its farthest. Return the mean of these ratios. No two
    rows are equal.
    """,
    difficulty="hard",
    cases=different_rows,
    hints=[
        "`X[:, None] - X` holds the gaps between all pairs of rows.",
        "Sort each row's distances. The first is the 0 to itself, so take the second and the last.",
    ],
    mistakes={
        "The square root is missing: these are ratios of squared distances.": (
            lambda X: of_extremes(X, lambda near, far: np.mean((near / far) ** 2))
        ),
        "This divides one mean by another. Divide for each row, then average.": (
            lambda X: of_extremes(X, lambda near, far: near.mean() / far.mean())
        ),
        "This compares the nearest and farthest pairs of all. Each row has its own: `axis=1`.": (
            lambda X: of_extremes(X, lambda near, far: near.min() / far.max())
        ),
        "The ratio is upside down. Divide the nearest by the farthest.": (
            lambda X: of_extremes(X, lambda near, far: np.mean(far / near))
        ),
    },
    off_limits=["curse_of_dimensionality", "nearest", "KDTree"],
    any_size=["X"],
    rare_mistakes={
        "These are the ratios. Return their mean.": lambda X: of_extremes(X, np.divide),
    },
)
def nearest_over_farthest(X: Floats) -> float:
    """A row's nearest distance over its farthest, on average."""
    distances = np.sort(np.sqrt(np.sum((X[:, None] - X) ** 2, axis=2)), axis=1)
    return np.mean(distances[:, 1] / distances[:, -1])
