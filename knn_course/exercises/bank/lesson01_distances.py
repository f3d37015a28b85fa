"""Exercises for lesson 1: distances and scaling."""

from typing import Any

import numpy as np

from ... import datasets, nearest
from ..._support.types import Floats
from .. import Case, Given, Rng, Worked, by_hand, experiment, minor, prose, write_function
from ._draws import examples, numbers, points


@by_hand(
    "Find the three distances between $a$ = {{a}} and $b$ = {{b}}.",
    difficulty="easy",
    given=lambda rng: {"a": points(rng, 4), "b": points(rng, 4)},
    hints=[
        "Start with the gap in each feature, without its sign.",
        "Add the gaps; add their squares and take the root; take the largest.",
    ],
    mistakes={
        "Gaps of opposite sign canceled. Take each gap's absolute value first.": lambda a, b: {
            "manhattan": abs(np.sum(a - b))
        },
        "Chebyshev distance is the largest gap, not the smallest.": lambda a, b: {
            "chebyshev": np.abs(a - b).min()
        },
    },
    rare_mistakes={
        "The gaps were added with their signs. Take each gap's absolute value first.": (
            lambda a, b: {"manhattan": -abs(np.sum(a - b))}
        ),
        "The largest gap was sought with the signs on. Take absolute values first.": (
            lambda a, b: {"chebyshev": min(np.max(a - b), np.max(b - a))}
        ),
        "The root was taken of the sum of the gaps. Square each gap first.": (
            lambda a, b: {"euclidean": np.sqrt(np.abs(a - b).sum())}
        ),
        "The gaps were averaged. Add them up.": lambda a, b: {"manhattan": np.abs(a - b).mean()},
    },
)
def three_distances(a: Floats, b: Floats) -> Worked:
    gaps = np.abs(a - b)
    yield f"The gaps are {prose(gaps)}. Their sum is {gaps.sum():g}, the largest {gaps.max():g}."
    yield f"Their squares are {prose(gaps**2)}, with the sum {np.sum(gaps**2):g}. Take its root."
    return {"manhattan": gaps.sum(), "euclidean": np.sqrt(np.sum(gaps**2)), "chebyshev": gaps.max()}


@write_function(
    "Write the Euclidean distance between two examples, each a flat array of $n$ numbers.",
    difficulty="easy",
    cases=lambda rng, size: (numbers(rng, size, size + 1), numbers(rng, size, size + 1)),
    hints=["`a - b` gives all the gaps at once.", "Square, then `np.sum`, then `np.sqrt`."],
    mistakes={
        "This is the Manhattan distance. Take the root of the sum, not of each term.": (
            lambda a, b: np.sum(np.abs(a - b))
        ),
        "The gaps were added before they were squared.": lambda a, b: abs(np.sum(a - b)),
        "The squares were never added up.": lambda a, b: np.abs(a - b),
        "Only the first two features count. There may be any number.": (
            lambda a, b: np.hypot(a[0] - b[0], a[1] - b[1])
        ),
    },
    off_limits=["distances", "nearest"],
)
def euclidean_distance(a: Floats, b: Floats) -> float:
    """The length of the straight line from a to b."""
    return np.sqrt(np.sum((a - b) ** 2))


def wine_columns(rng: Rng) -> Given:
    names = datasets.load("wine").feature_names
    return {"features": [names[j] for j in sorted(rng.choice(12, 3, replace=False))] + names[-1:]}


def count_matches(X: Floats, y: Any) -> int:
    _, rows = nearest(X)
    return int(np.sum(y[rows[:, 0]] == y))


def matches_after(features: list[str], scale: Any) -> int:
    wine = datasets.load("wine").select(*features)
    return count_matches(scale(wine.X), wine.y)


@experiment(
    """
    Take `datasets.load("wine").select{{features}}`. Count the wines whose nearest
    *other* wine has the same class: on the raw features, and after scaling each by its standard
    deviation. Use Euclidean distance and `nearest`.
    """,
    difficulty="medium",
    given=wine_columns,
    hints=[
        "`nearest(X)`, with no queries, finds each row's nearest other row.",
        "`scaling.StdScaler().fit_transform(X)` scales every column.",
    ],
    mistakes={
        "Each wine counted as its own neighbor. Call `nearest(X)`, not `nearest(X, X)`.": (
            lambda: {"raw": 178, "scaled": 178}
        ),
        "The features were scaled by their range, not their standard deviation.": (
            lambda features: {"scaled": matches_after(features, lambda X: X / np.ptp(X, axis=0))}
        ),
        "All columns were divided by one number. Each needs its own: use `axis=0`.": (
            lambda features: {"scaled": matches_after(features, lambda X: X / X.std())}
        ),
    },
    rare_mistakes={
        "These are the wines whose neighbor has another class. Count the matches.": (
            lambda features: {part: 178 - n for part, n in scaled_wines(features).items()}
        ),
        "These are shares. The question asks for counts.": (
            lambda features: {part: n / 178 for part, n in scaled_wines(features).items()}
        ),
        "All 13 features were used. Select the four that are named.": (
            lambda: scaled_wines(datasets.load("wine").feature_names)
        ),
        "Each row was scaled, not each column. Use `axis=0`.": lambda features: {
            "scaled": matches_after(
                features, lambda X: (X - X.mean(1)[:, None]) / X.std(1)[:, None]
            )
        },
        "The columns were divided by their variance. Divide by its root.": (
            lambda features: {"scaled": matches_after(features, lambda X: X / X.var(axis=0))}
        ),
    },
)
def scaled_wines(features: list[str]) -> dict[str, int]:
    """Proline runs into the thousands, so until it is scaled the other features hardly count."""
    wine = datasets.load("wine").select(*features)
    scaled = wine.X / wine.X.std(axis=0)
    return {"raw": count_matches(wine.X, wine.y), "scaled": count_matches(scaled, wine.y)}


def train_and_test(rng: Rng, size: int) -> Case:
    train = examples(rng, size, size + 1)
    if size % 3 == 0:
        j = rng.integers(train.shape[1])
        train[:, j] = train[0, j]
    return train, examples(rng, size, 2 + size // 3, high=13)


def by_range(X: Floats, of: Floats, axis: int | None = 0) -> Floats:
    spread = np.ptp(of, axis=axis, keepdims=True)
    return (X - of.min(axis=axis, keepdims=True)) / np.where(spread == 0, 1, spread)


@write_function(
    r"""
    Scale the rows of `test` by range: $(x - \min) / (\max - \min)$, with each feature's minimum
    and maximum taken from `train`. If a feature is constant in `train`, subtract its value and
    do not divide.
    """,
    difficulty="hard",
    cases=train_and_test,
    hints=[
        "`train.min(axis=0)` has one number per column.",
        "Replace each range of 0 by 1 before you divide, as with `np.where`.",
    ],
    mistakes={
        "The scaling was fitted on the test data. Take the minimum and maximum from `train`.": (
            lambda train, test: by_range(test, test)
        ),
        "The test data leaked into the scaling. Fit it on `train` alone.": (
            lambda train, test: by_range(test, np.vstack([train, test]))
        ),
        "One minimum and maximum served all columns. Each needs its own: use `axis=0`.": (
            lambda train, test: by_range(test, train, axis=None)
        ),
        minor("A constant feature has the range 0, and was divided by it."): (
            lambda train, test: (test - train.min(axis=0)) / np.ptp(train, axis=0)
        ),
        "This is `train`, scaled. Return `test`.": lambda train, test: by_range(train, train),
    },
    off_limits=["scaling"],
    rare_mistakes={
        "The minimum was not subtracted.": (
            lambda train, test: by_range(test + train.min(axis=0), train)
        ),
        "Values were clipped to [0, 1]. A test row may lie outside the training range.": (
            lambda train, test: np.clip(by_range(test, train), 0, 1)
        ),
        "A constant feature was set to 0. Subtract its value, and do not divide.": (
            lambda train, test: by_range(test, train) * (np.ptp(train, axis=0) > 0)
        ),
        "A constant feature was left as it is. Its value must still be subtracted.": (
            lambda train, test: np.where(np.ptp(train, axis=0), by_range(test, train), test)
        ),
        "A range below 1 was raised to 1. Replace only a range of 0.": (
            lambda train, test: (test - train.min(axis=0)) / np.maximum(np.ptp(train, axis=0), 1)
        ),
        "The results were stored in an array of whole numbers.": (
            lambda train, test: np.trunc(by_range(test, train))
        ),
    },
)
def scale_by_range(train: Floats, test: Floats) -> Floats:
    """The test rows, scaled by the ranges of the training rows."""
    low, spread = train.min(axis=0), train.max(axis=0) - train.min(axis=0)
    return (test - low) / np.where(spread == 0, 1, spread)
