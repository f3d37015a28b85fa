"""Exercises for lesson 2: the nearest neighbor."""

from typing import Any

import numpy as np

from ... import OneNN, datasets
from ..._support.types import Array, Floats, Ints
from .. import (
    SEARCHES,
    Case,
    Given,
    Rng,
    Worked,
    by_hand,
    experiment,
    minor,
    table,
    ties,
    write_function,
)
from ._draws import examples, labels, points, seed, to_each, untied


def five_trees(rng: Rng) -> Given:
    X, y, q = points(rng, 5, 2), labels(rng, 5), points(rng, 2)
    if not untied(to_each(X, q)) or not untied(np.abs(X - q).sum(axis=1)):
        return None
    return {"X": X, "y": y, "q": q, "trees": table({"row": range(5), "$x$": X, "class": y})}


def taking(row: Any, X: Floats, y: Array, q: Floats) -> dict[str, Any]:
    return {"row": row, "distance": to_each(X, q)[row], "class": y[row]}


@by_hand(
    """
    Which row is nearest to $q$ = {{q}} by Euclidean distance, how far away is it, and what does
    1-NN predict?

    {{trees}}
    """,
    difficulty="easy",
    given=five_trees,
    hints=["Compare squared distances; only the winner needs a square root."],
    mistakes={
        "Rows are counted from 0.": lambda X, q: {"row": to_each(X, q).argmin() + 1},
        "That row is the farthest.": lambda X, y, q: taking(to_each(X, q).argmax(), X, y, q),
        "The rows were compared by Manhattan distance.": (
            lambda X, y, q: (
                taking((walks := np.abs(X - q).sum(axis=1)).argmin(), X, y, q)
                | {"distance": walks.min()}
            )
        ),
    },
)
def nearest_tree(X: Floats, y: Array, q: Floats) -> Worked:
    squared = np.sum((X - q) ** 2, axis=1)
    yield table({"row": range(5), "gaps": np.abs(X - q), "squared distance": squared})
    row = int(squared.argmin())
    yield f"Row {row} has the least, {squared[row]:g}. Take its root, and copy that row's class."
    return taking(row, X, y, q)


def some_queries(rng: Rng, size: int) -> Case:
    return examples(rng, size, size + 1), labels(rng, size + 1), examples(rng, size, 2 * size - 1)


@write_function(
    """
    Write 1-NN: for each row of `Q`, find the nearest row of `X` by Euclidean distance, and copy
    its class from `y`. Of equally near rows, take any.
    """,
    difficulty="medium",
    cases=some_queries,
    hints=[
        "Loop over the queries. For one query, `X - q` has the gaps to every row.",
        "Add the squares along `axis=1`, and let `np.argmin` find the row.",
    ],
    mistakes={
        "These are row numbers. Look up their classes in `y`.": (
            lambda X, y, Q: [to_each(X, q).argmin() for q in Q]
        ),
        "This takes the farthest row. Use `argmin`.": (
            lambda X, y, Q: [y[to_each(X, q).argmax()] for q in Q]
        ),
        "The sum runs along the wrong axis. One distance per row of `X` needs `axis=1`.": (
            lambda X, y, Q: [y[np.sum((X - q) ** 2, axis=0).argmin()] for q in Q]
        ),
        "This uses the Manhattan distance.": (
            lambda X, y, Q: [y[np.abs(X - q).sum(axis=1).argmin()] for q in Q]
        ),
    },
    accepts=lambda answer, X, y, Q: all(
        label in ties.winners(to_each(X, q), y, k=1) for label, q in zip(answer, Q, strict=True)
    ),
    also_right=[lambda X, y, Q: [y[::-1][to_each(X[::-1], q).argmin()] for q in Q]],
    off_limits=SEARCHES,
    any_size=["X", "Q"],
    rare_mistakes={
        "Only the first two features count. There may be any number.": (
            lambda X, y, Q: predict_1nn(X[:, :2], y, Q[:, :2])
        ),
        "The gaps were added before they were squared, so that some canceled.": (
            lambda X, y, Q: [y[np.abs(np.sum(X - q, axis=1)).argmin()] for q in Q]
        ),
        "The gaps were added with their signs. Square them first.": (
            lambda X, y, Q: [y[np.sum(X - q, axis=1).argmin()] for q in Q]
        ),
    },
)
def predict_1nn(X: Floats, y: Array, Q: Floats) -> Array:
    """The class of the nearest example, for each query."""
    return np.array([y[np.argmin(np.sum((X - q) ** 2, axis=1))] for q in Q])


def moon_errors(
    m: int, noise: float, seed: int, test_seed: int, tests: int = 1000
) -> dict[str, float]:
    train, test = datasets.moons(m, noise, seed), datasets.moons(tests, noise, test_seed)
    model = OneNN().fit(train.X, train.y)
    return {"training": 1 - model.score(train.X, train.y), "test": 1 - model.score(test.X, test.y)}


@experiment(
    """
    Fit `OneNN` to `datasets.moons(m={{m}}, noise={{noise}}, seed={{seed}})`. Report its error
    rate, as a share between 0 and 1, on those examples and on the test examples
    `datasets.moons(m=1000, noise={{noise}}, seed={{test_seed}})`.
    """,
    difficulty="easy",
    decimals=3,
    given=lambda rng: {
        "m": int(rng.integers(8, 30)) * 10,
        "noise": float(rng.choice([0.25, 0.3, 0.35, 0.4])),
        "seed": seed(rng),
        "test_seed": 10_000 + seed(rng),
    },
    hints=["`model.score(X, y)` is the share of right answers."],
    mistakes={
        "The model was tested on examples that it was fitted to.": lambda: {"test": 0},
    },
    shares=["training", "test"],
    rare_mistakes={
        "The test examples were made with the training seed. They have a seed of their own.": (
            lambda m, noise, seed: moon_errors(m, noise, seed, seed)
        ),
        "The noise was left at its default.": (
            lambda m, seed, test_seed: moon_errors(m, 0.2, seed, test_seed)
        ),
        "That is the number of errors. Divide by the number of examples.": (
            lambda m, noise, seed, test_seed: {
                "test": 1000 * moon_errors(m, noise, seed, test_seed)["test"]
            }
        ),
        "The test examples are as few as the training examples. Make 1,000.": (
            lambda m, noise, seed, test_seed: moon_errors(m, noise, seed, test_seed, tests=m)
        ),
    },
)
def memorized_moons(m: int, noise: float, seed: int, test_seed: int) -> dict[str, float]:
    """Each training example is its own nearest neighbor, so only the test error says anything."""
    train = datasets.moons(m=m, noise=noise, seed=seed)
    test = datasets.moons(m=1000, noise=noise, seed=test_seed)
    model = OneNN().fit(train.X, train.y)
    return {"training": 1 - model.score(train.X, train.y), "test": 1 - model.score(test.X, test.y)}


def perhaps_twins(rng: Rng, size: int) -> Case:
    X = examples(rng, size, 2 * size + 1, high=3 + size)
    if size % 2 == 0:
        X[rng.integers(1, len(X))] = X[0]
    return (rng.permutation(X),)


def to_others(X: Floats, i: int) -> Floats:
    return np.where(np.arange(len(X)) == i, np.inf, to_each(X, X[i]))


@write_function(
    """
    For each row of `X`, find the number of its nearest *other* row, by Euclidean distance. Two
    rows may be equal, and each is then the other's neighbor. Of equally near rows, take any.
    """,
    difficulty="hard",
    cases=perhaps_twins,
    edge_cases=[(np.array([[0.0], [0.0], [5.0]]),)],
    hints=[
        "Measure from row `i` to all rows, then rule out row `i` itself.",
        "Set the distance at position `i` to `np.inf`. Go by position, not by a distance of 0.",
    ],
    mistakes={
        "Each point is counted as its own neighbor.": (
            lambda X: [to_each(X, x).argmin() for x in X]
        ),
        minor("Skipping the first in sorted order fails for equal rows: a twin may come first."): (
            lambda X: [np.argsort(to_each(X, x), kind="stable")[1] for x in X]
        ),
        minor("Ruling out every distance of 0 also rules out a row's twin."): (
            lambda X: [np.where((d := to_each(X, x)) == 0, np.inf, d).argmin() for x in X]
        ),
        "Deleting row `i` shifts the numbers of the later rows down by one.": (
            lambda X: [to_each(np.delete(X, i, axis=0), x).argmin() for i, x in enumerate(X)]
        ),
    },
    accepts=lambda answer, X: all(
        ties.are_nearest([row], to_others(X, i), k=1)
        for row, i in zip(answer, range(len(X)), strict=True)
    ),
    also_right=[lambda X: [len(X) - 1 - to_others(X, i)[::-1].argmin() for i in range(len(X))]],
    off_limits=SEARCHES,
    any_size=["X"],
    rare_mistakes={
        "These are the distances. Return the numbers of the rows.": (
            lambda X: [to_others(X, i).min() for i in range(len(X))]
        ),
        "This uses the Manhattan distance.": lambda X: np.argmin(
            np.abs(X[:, None] - X).sum(axis=2) + np.diag(np.full(len(X), np.inf)), axis=1
        ),
    },
)
def nearest_other(X: Floats) -> Ints:
    """For each row, the number of the nearest row but itself."""
    squared = np.sum((X[:, None] - X) ** 2, axis=2)
    np.fill_diagonal(squared, np.inf)
    return squared.argmin(axis=1)
