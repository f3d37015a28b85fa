"""Exercises for lesson 17: the distance is the model."""

from typing import Any

import numpy as np

from ... import KNNClassifier, Scaled, datasets, projections
from ..._support.types import Array, Floats
from .. import Case, Given, Rng, Worked, by_hand, experiment, prose, write_function
from ._draws import FEATURES, labels, numbers, points

RULERS = [(0.6, 0.8), (0.8, 0.6), (0.28, 0.96), (0.96, 0.28)]


def a_slanted_cloud(rng: Rng) -> Given:
    across, up = RULERS[rng.integers(len(RULERS))]
    a, b = rng.integers(1, 13, size=(2, 2))
    return {
        "a": tuple(a.tolist()),
        "b": tuple(b.tolist()),
        "first": (across, up),
        "second": (up, -across),
        "wide": int(rng.choice([4, 5, 10])),
        "narrow": float(rng.choice([0.5, 2])),
    }


def gaps_along(a: Any, b: Any, first: Any, second: Any) -> Floats:
    return np.abs(np.array([first, second]) @ np.subtract(a, b))


@by_hand(
    """
    A table has the principal directions {{first}} and {{second}}. Its spreads along them are
    {{wide}} and {{narrow}}. How far apart are the points {{a}} and {{b}} after `"PCA(1)"`, which
    keeps only the first component? And how far by the `"Mahalanobis"` distance?
    """,
    difficulty="easy",
    given=a_slanted_cloud,
    hints=[
        "Subtract one point from the other, and take the dot product with each direction. You do "
        "not need the mean, which cancels.",
        "For the Mahalanobis distance, divide each of the two gaps by its spread. Then go on as "
        "for a Euclidean distance.",
    ],
    mistakes={
        "That is the gap in the first column. Project onto the first direction.": (
            lambda a, b: {"PCA(1)": abs(a[0] - b[0])}
        ),
        "The gaps in the columns were divided by the spreads. Project them first.": (
            lambda a, b, wide, narrow: {
                "Mahalanobis": np.linalg.norm(np.subtract(a, b) / [wide, narrow])
            }
        ),
        "The squared gaps were divided by the spreads. Divide first, and then square.": (
            lambda a, b, first, second, wide, narrow: {
                "Mahalanobis": np.sqrt(
                    np.sum(gaps_along(a, b, first, second) ** 2 / [wide, narrow])
                )
            }
        ),
        "PCA does not divide by the spread. Only whitening does.": (
            lambda a, b, first, second, wide: {"PCA(1)": gaps_along(a, b, first, second)[0] / wide}
        ),
    },
    rare_mistakes={
        "That is the squared distance. Take its root.": lambda a, b, first, second, wide, narrow: {
            "Mahalanobis": np.sum((gaps_along(a, b, first, second) / [wide, narrow]) ** 2)
        },
    },
)
def along_the_rulers(a: Any, b: Any, first: Any, second: Any, wide: int, narrow: float) -> Worked:
    along, across = gaps_along(a, b, first, second)
    yield f"The gaps in the two columns are {prose(np.subtract(a, b))}."
    yield f"Their dot products with the directions have the sizes {along:.2f} and {across:.2f}."
    yield "The first of these is the distance after PCA(1)."
    yield (
        f"Divided by the spreads, they are {along / wide:.3f} and {across / narrow:.3f}. The "
        "Mahalanobis distance is the root of the sum of their squares."
    )
    return {"PCA(1)": along, "Mahalanobis": np.hypot(along / wide, across / narrow)}


def a_cloud_and_a_ruler(rng: Rng, size: int) -> Case:
    n = max(2, FEATURES[size - 1])
    X = numbers(rng, size, 2 + size, n)
    X[0, 0] = X[:, 0].max() + 1  # so that the first column is never constant
    return X, np.eye(n)[0], 1 + size // 2


def turned(rows: Floats, ruler: Floats, turns: int, length: Any = np.linalg.norm) -> Floats:
    for _ in range(turns):
        pull = (rows @ ruler) @ rows
        ruler = pull / length(pull)
    return ruler


@write_function(
    """
    Turn a ruler toward the first principal direction of the table `X`. First subtract the mean of
    each column. Then, `turns` times: project the rows onto the ruler; add up the rows, each times
    its projection; and give that sum the length 1, to get the new ruler. Return the last ruler.
    """,
    difficulty="medium",
    cases=a_cloud_and_a_ruler,
    hints=[
        "The centered table is `X - X.mean(axis=0)`, and `centered @ ruler` holds the projections.",
        "`readings @ centered` adds up the rows, each times its reading. `np.linalg.norm` gives "
        "the length.",
    ],
    mistakes={
        "The mean was not subtracted, so the ruler turns toward the cloud, not along it.": (
            lambda X, ruler, turns: turned(X, ruler, turns)
        ),
        "One mean was taken over the whole table. Each column has its own: use `axis=0`.": (
            lambda X, ruler, turns: turned(X - X.mean(), ruler, turns)
        ),
        "The ruler was not brought back to the length 1.": (
            lambda X, ruler, turns: turned(X - X.mean(axis=0), ruler, turns, lambda pull: 1)
        ),
        "The ruler turned only once. Each turn starts from the ruler of the turn before.": (
            lambda X, ruler, turns: turned(X - X.mean(axis=0), ruler, 1)
        ),
    },
    off_limits=["projections"],
)
def turn_the_ruler(X: Floats, ruler: Floats, turns: int) -> Floats:
    """The ruler after this many turns toward the direction in which X spreads most."""
    centered = X - X.mean(axis=0)
    for _ in range(turns):
        readings = centered @ ruler
        pull = readings @ centered
        ruler = pull / np.linalg.norm(pull)
    return ruler


def digits_right(start: int, scalers: dict[str, Any], k: int = 1, leak: bool = False) -> Any:
    digits = datasets.load("digits")
    X, y = digits.X[start : start + 500], np.asarray(digits.y)[start : start + 500]
    right = {}
    for name, scaler in scalers.items():
        Z = scaler.fit(X if leak else X[:200]).transform(X)
        right[name] = int(
            np.sum(KNNClassifier(k).fit(Z[:200], y[:200]).predict(Z[200:]) == y[200:])
        )
    return right


def both(count: int) -> dict[str, Any]:
    return {"PCA": projections.PCA(count), "whitened": projections.Whiten()}


@experiment(
    """
    Take `digits = datasets.load("digits")`. Train on the 200 rows from row {{start}} on, and test
    on the 300 rows after those. How many of the 300 does `KNNClassifier(k=1)` get right inside
    `Scaled`, with `projections.PCA({{count}})` (`"PCA"`), and with `projections.Whiten()`
    (`"whitened"`)?
    """,
    difficulty="medium",
    given=lambda rng: {"start": int(rng.integers(1200)), "count": int(rng.integers(8, 21))},
    hints=[
        "The training rows are `digits.X[start : start + 200]`, and likewise for `digits.y`.",
        "Fit `Scaled(KNNClassifier(k=1), projections.Whiten())`, and count with `np.sum`.",
    ],
    mistakes={
        "The directions were learned from the test rows too. Let `Scaled` learn them.": (
            lambda start, count: digits_right(start, both(count), leak=True)
        ),
        "Five neighbors voted. Pass `k=1`.": (
            lambda start, count: digits_right(start, both(count), k=5)
        ),
    },
    rare_mistakes={
        "These are shares. The question asks for counts.": lambda start, count: {
            name: right / 300 for name, right in digits_right(start, both(count)).items()
        },
        "These are the numbers of mistakes. Count the right answers.": lambda start, count: {
            name: 300 - right for name, right in digits_right(start, both(count)).items()
        },
    },
)
def keep_or_whiten(start: int, count: int) -> dict[str, int]:
    """PCA leaves out the narrow directions. Whitening makes them as loud as the wide ones."""
    digits = datasets.load("digits")
    X, y = digits.X[start : start + 500], np.asarray(digits.y)[start : start + 500]
    right = {}
    for name, scaler in [("PCA", projections.PCA(count)), ("whitened", projections.Whiten())]:
        model = Scaled(KNNClassifier(k=1), scaler).fit(X[:200], y[:200])
        right[name] = int(np.sum(model.predict(X[200:]) == y[200:]))
    return right


def labeled_points(rng: Rng, size: int) -> Case:
    m = 2 + size
    y = labels(rng, m, classes=2 if size < 5 else 3)
    y[:3] = rng.permutation(["ash", "ash", "birch"])
    return points(rng, m, FEATURES[size - 1], high=5) / 2 - (size > 2), y


def own_class_chances(Z: Floats, y: Array, power: float = 2, own: float = 0) -> Floats:
    weights = np.exp(-(np.linalg.norm(Z[:, None] - Z, axis=2) ** power))
    np.fill_diagonal(weights, own)
    return np.sum(weights * (y[:, None] == y), axis=1) / weights.sum(axis=1)


def pooled_weights(Z: Floats, y: Array) -> float:
    weights = np.exp(-np.sum((Z[:, None] - Z) ** 2, axis=2)) - np.eye(len(Z))
    return float(np.sum(weights * (y[:, None] == y)) / weights.sum())


@write_function(
    """
    Write the score that NCA climbs. `Z` is a table of projected rows, and `y` holds their classes.
    Each row picks one *other* row by lot, with the weight `np.exp(-d**2)` for a row at the
    Euclidean distance d. Find each row's chance of picking its own class, and return the mean of
    these chances. No distance is so large that its weight rounds to 0.
    """,
    difficulty="hard",
    cases=labeled_points,
    edge_cases=[(np.array([[0.0], [0.0], [1.0]]), np.array(["ash", "birch", "ash"]))],
    hints=[
        "Loop over the rows. For row `i`, get the weights of all rows, and set its own to 0.",
        "Its chance is `weights[y == y[i]].sum() / weights.sum()`.",
    ],
    mistakes={
        "Each row may pick itself. Set its own weight to 0.": (
            lambda Z, y: own_class_chances(Z, y, own=1).mean()
        ),
        "The weights use the distance, and not its square.": (
            lambda Z, y: own_class_chances(Z, y, power=1).mean()
        ),
        "The chances were added up, but not averaged.": lambda Z, y: own_class_chances(Z, y).sum(),
        "The weights were divided by one grand total. Each row has a total of its own.": (
            pooled_weights
        ),
    },
    off_limits=["projections"],
)
def soft_score(Z: Floats, y: Array) -> float:
    """The mean chance that a row picks another row of its own class."""
    chances = []
    for i in range(len(Z)):
        weights = np.exp(-np.sum((Z - Z[i]) ** 2, axis=1))
        weights[i] = 0
        chances.append(weights[y == y[i]].sum() / weights.sum())
    return float(np.mean(chances))
