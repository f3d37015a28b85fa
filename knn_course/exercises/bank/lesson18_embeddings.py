"""Exercises for lesson 18: embeddings."""

from typing import Any

import numpy as np

from ... import KNNClassifier, datasets
from ..._support.types import Floats, Ints
from .. import (
    SEARCHES,
    Case,
    Given,
    Rng,
    Worked,
    by_hand,
    experiment,
    minor,
    prose,
    table,
    write_function,
)
from ._draws import numbers, seed

TRIPLES = [(3, 4), (4, 3), (6, 8), (8, 6), (5, 12), (12, 5), (8, 15), (15, 8)]  # whole lengths


def two_arrows(rng: Rng) -> Given:
    u, v = np.array(TRIPLES)[rng.choice(len(TRIPLES), 2, replace=False)]
    u = u * [rng.choice([-1, 1]), 1]
    if not 0.1 < abs(u @ v) / np.hypot(*u) / np.hypot(*v) < 0.95:
        return None
    return {"u": u, "v": v}


def from_cosine(cosine: float) -> dict[str, float]:
    return {"cosine": cosine, "distance": np.sqrt(2 - 2 * cosine)}


def cosine_of(u: Ints, v: Ints) -> float:
    return u @ v / (np.hypot(*u) * np.hypot(*v))


@by_hand(
    """
    Two texts have the embeddings {{u}} and {{v}}. Find the `"cosine"` of the angle between them.
    Then find the Euclidean `"distance"` between them after each has been scaled to unit length.
    Keep four decimals along the way.
    """,
    difficulty="easy",
    given=two_arrows,
    hints=[
        "Divide the dot product by both lengths.",
        "At unit length, the squared distance is 2 minus twice the cosine.",
    ],
    mistakes={
        "That is the dot product. Divide it by both lengths.": lambda u, v: {"cosine": u @ v},
        "That is the cosine distance, which is 1 minus the cosine.": lambda u, v: {
            "cosine": 1 - cosine_of(u, v)
        },
        "That is the distance before scaling. Give each row the length 1 first.": lambda u, v: {
            "distance": np.hypot(*(u - v))
        },
        "That is the squared distance. Take its root.": lambda u, v: {
            "distance": 2 - 2 * cosine_of(u, v)
        },
    },
    rare_mistakes={
        "A minus sign was lost in the dot product.": lambda u, v: from_cosine(cosine_of(abs(u), v)),
        "That is the cosine distance. The question asks for the Euclidean one.": lambda u, v: {
            "distance": 1 - cosine_of(u, v)
        },
    },
)
def angle_and_gap(u: Ints, v: Ints) -> Worked:
    lengths = np.hypot(*u), np.hypot(*v)
    yield f"The dot product is {u @ v}, and the lengths are {lengths[0]:g} and {lengths[1]:g}."
    yield f"So the cosine is {u @ v}/{lengths[0] * lengths[1]:g}."
    yield "At unit length, the distance is the root of 2 minus twice the cosine."
    return from_cosine(cosine_of(u, v))


def three_keys(rng: Rng) -> Given:
    query, keys = rng.integers(1, 3, size=2), rng.integers(-1, 3, size=(3, 2))
    values, scores = rng.choice(np.arange(1, 10), 3, replace=False), keys @ query
    if len(set(scores)) < 3 or np.ptp(scores) > 5 or scores.sum() == 0:
        return None
    pairs = table({"key": [prose(key) for key in keys], "value": values})
    return {"query": query, "keys": keys, "values": values, "T": 2, "pairs": pairs}


def weighted_by(weights: Floats, values: Ints) -> dict[str, float]:
    weights = weights / weights.sum()
    return {"largest weight": weights.max(), "output": weights @ values}


@by_hand(
    """
    Work out attention for the query {{query}} at the temperature {{T}}. Give the
    `"largest weight"` of the three, and the `"output"`. Keep four decimals along the way.

    {{pairs}}
    """,
    difficulty="medium",
    given=three_keys,
    hints=[
        "A key's score is its dot product with the query. Divide each score by the temperature.",
        "Take e to the power of each, and divide by the sum of the three to get the weights.",
    ],
    mistakes={
        "The scores were not divided by the temperature.": (
            lambda query, keys, values: weighted_by(np.exp(keys @ query), values)
        ),
        "The scores were multiplied by the temperature. Divide by it.": (
            lambda query, keys, values, T: weighted_by(np.exp(keys @ query * T), values)
        ),
        "The exponent has a minus sign. A score is not a distance: larger means nearer.": (
            lambda query, keys, values, T: weighted_by(np.exp(-keys @ query / T), values)
        ),
    },
    shares=["largest weight"],
    rare_mistakes={
        "The scores themselves were used as weights. Take e to their power first.": (
            lambda query, keys, values: weighted_by(keys @ query, values)
        ),
        "The weights were not divided by their sum.": lambda query, keys, values, T: {
            "output": np.exp(keys @ query / T) @ values
        },
    },
)
def attention_by_hand(query: Ints, keys: Ints, values: Ints, T: int) -> Worked:
    scores = keys @ query
    powers = np.exp(scores / T)
    yield f"The scores are {prose(scores)}."
    yield f"Over {T}, and as powers of e, they give {prose(powers.round(4))}."
    yield f"Dividing by their sum gives the weights {prose((powers / powers.sum()).round(4))}."
    yield "Multiply each value by its weight, and add up."
    return weighted_by(powers, values)


def rows_and_a_query(rng: Rng, size: int) -> Case:
    """No row is all zeros, and no two cosines are nearly equal, so there is one right order."""
    m, n = 3 + size, 2 + size // 2
    while True:
        X, q = numbers(rng, size, m, n), numbers(rng, size, n)
        if q.any() and X.any(axis=1).all() and np.diff(np.sort(cosines(X, q))).min() > 1e-6:
            return X, q, int(rng.integers(2, min(m, 5)))


def cosines(X: Floats, q: Floats) -> Floats:
    return X @ q / (np.linalg.norm(X, axis=1) * np.linalg.norm(q))


@write_function(
    """
    Write a search by meaning. Return the row numbers of the `k` rows of `X` that have the largest
    cosine with the query `q`, best first. The rows need not have unit length. None is all zeros,
    and there are no ties.
    """,
    difficulty="medium",
    cases=rows_and_a_query,
    hints=[
        "`X @ q` gives all the dot products, and `np.sqrt(np.sum(X**2, axis=1))` all the lengths.",
        "`np.argsort` puts the smallest first, so sort the cosines with a minus sign.",
    ],
    mistakes={
        "The rows were ranked by the dot product, which favors long ones. Divide by each length.": (
            lambda X, q, k: np.argsort(-X @ q, kind="stable")[:k]
        ),
        "These rows have the smallest cosines. A larger cosine is a better match.": (
            lambda X, q, k: np.argsort(cosines(X, q))[:k]
        ),
        "The rows were ranked by Euclidean distance. That agrees only at unit length.": (
            lambda X, q, k: np.argsort(np.sum((X - q) ** 2, axis=1), kind="stable")[:k]
        ),
        minor("These are the right rows, but the best must come first."): (
            lambda X, q, k: np.argsort(cosines(X, q))[-k:]
        ),
    },
    off_limits=["distances", *SEARCHES],
    rare_mistakes={
        "The dot products were divided by the squared lengths. Take the root.": (
            lambda X, q, k: np.argsort(-X @ q / np.sum(X**2, axis=1), kind="stable")[:k]
        ),
        "These are the cosines. Return the row numbers.": (
            lambda X, q, k: np.sort(cosines(X, q))[::-1][:k]
        ),
    },
)
def best_matches(X: Floats, q: Floats, k: int) -> Ints:
    """The row numbers of the k rows of X with the largest cosine with q, best first."""
    return np.argsort(-cosines(X, q))[:k]


def right_by_columns(columns: int, seed: int, k: int = 5, metric: str = "cosine") -> dict[str, Any]:
    data = datasets.load("definitions")
    y = np.asarray(data.y)
    rows = np.random.default_rng(seed).permutation(3000)
    train, test = rows[:500], rows[500:700]
    right = {}
    for name, X in [("all", data.X), ("some", data.X[:, :columns])]:
        model = KNNClassifier(k, metric).fit(X[train], y[train])
        right[name] = int(np.sum(model.predict(X[test]) == y[test]))
    return right


@experiment(
    """
    Take `data = datasets.load("definitions")` and
    `rows = np.random.default_rng({{seed}}).permutation(3000)`. Fit
    `KNNClassifier(k=5, metric="cosine")` to the rows `rows[:500]`, and count how many of the 200
    rows `rows[500:700]` get the right category:

    - `"all"`: with all 384 columns;
    - `"some"`: with only the first {{columns}} columns.
    """,
    difficulty="easy",
    given=lambda rng: {"columns": int(rng.integers(20, 61)), "seed": seed(rng)},
    hints=[
        "`data.X[:, :10]` would be the first 10 columns. Fit a new model to the narrower table.",
        "`np.sum(predicted == data.y[test_rows])` counts the right ones.",
    ],
    mistakes={
        "These are the wrong predictions. Count the right ones.": lambda columns, seed: {
            name: 200 - right for name, right in right_by_columns(columns, seed).items()
        },
        'The distance was Euclidean, and cut rows lack unit length. Pass metric="cosine".': (
            lambda columns, seed: right_by_columns(columns, seed, metric="euclidean")
        ),
    },
    rare_mistakes={
        "These are shares. The question asks for counts.": lambda columns, seed: {
            name: right / 200 for name, right in right_by_columns(columns, seed).items()
        },
    },
)
def fewer_columns(columns: int, seed: int) -> dict[str, int]:
    """The meaning is spread over all the columns, so a small part of them still tells a lot."""
    return right_by_columns(columns, seed)
