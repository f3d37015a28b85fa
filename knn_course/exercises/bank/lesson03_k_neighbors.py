"""Exercises for lesson 3: k neighbors, and how to combine them."""

from collections import Counter
from typing import Any

import numpy as np

from ... import KNNRegressor, datasets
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
    prose,
    slips,
    table,
    ties,
    write_function,
)
from ._draws import examples, labels, numbers, points, seed, to_each, untied


def seven_targets(rng: Rng) -> Given:
    x, y, q = np.sort(rng.choice(30, 7, replace=False)), points(rng, 7, high=20), rng.integers(30)
    shown = table({"row": range(7), "$x$": x, "$y$": y})
    return {"x": x, "y": y, "q": q, "examples": shown} if untied(np.abs(x - q)) else None


def combined(targets: Floats) -> dict[str, Any]:
    return {"mean": np.mean(targets), "median": np.median(targets)}


@by_hand(
    """
    Predict $y$ at $x$ = {{q}} from the 5 nearest examples: by their mean, and by their median.

    {{examples}}
    """,
    difficulty="easy",
    given=seven_targets,
    hints=["Choose the neighbors by $x$ alone.", "For the median, sort their five targets."],
    mistakes={
        "All seven examples were used. Only the 5 nearest count.": lambda y: combined(y),
        "The neighbors' $x$ values were combined. Combine their targets, $y$.": (
            lambda x, q: combined(x[np.argsort(np.abs(x - q))[:5]])
        ),
        "That is the target of the third nearest. Sort the targets by size.": lambda x, y, q: {
            "median": y[np.argsort(np.abs(x - q))[2]]
        },
        "That is the middle target in the order of the rows. Sort the targets by size.": (
            lambda x, y, q: {"median": y[np.sort(np.argsort(np.abs(x - q))[:5])[2]]}
        ),
        "These are the first five rows, which are not the nearest.": (lambda y: combined(y[:5])),
        "The neighbors were chosen by $y$. Choose them by $x$.": (
            lambda y, q: combined(y[np.argsort(np.abs(y - q))[:5]])
        ),
    },
    rare_mistakes={
        "The five targets were divided by 7. Divide by the number of neighbors.": (
            lambda x, y, q: {"mean": mean_and_median(x, y, q)["mean"] * 5 / 7}
        ),
        "Only 3 neighbors were used. Take the 5 nearest.": (
            lambda x, y, q: combined(y[np.argsort(np.abs(x - q))[:3]])
        ),
    },
)
def mean_and_median(x: Ints, y: Floats, q: int) -> Worked:
    rows = np.argsort(np.abs(x - q))[:5]
    yield f"The distances are {prose(np.abs(x - q))}, so the nearest rows are {prose(rows)}."
    yield f"Their targets, sorted, are {prose(np.sort(y[rows]))}, with the sum {y[rows].sum():g}."
    yield "The mean is a fifth of the sum, and the median is the third of the five."
    return combined(y[rows])


def a_search(rng: Rng, size: int) -> Case:
    if size == 8:  # on a short array, np.argpartition may happen to sort
        X = numbers(rng, size, 301, 2, high=100)
        return X[1:], X[0], int(rng.integers(270, 300))
    X = examples(rng, size, 2 * size + 2, high=7)
    return X[1:], X[0], 2 if size < 3 else int(rng.integers(1, len(X)))


def in_any_order(answer: list[int], X: Floats, q: Floats, k: int) -> bool:
    d = to_each(X, q)
    return ties.are_nearest(sorted(answer, key=lambda row: d[int(row)]), d, k)


@write_function(
    """
    Find the numbers of the `k` rows of `X` that are nearest to `q` by Euclidean distance, the
    nearest first. Equally near rows may come in any order.
    """,
    difficulty="medium",
    cases=a_search,
    hints=["First make one distance per row of `X`.", "`np.argsort` gives the order of an array."],
    mistakes={
        "These are distances. `np.argsort` gives row numbers.": (
            lambda X, q, k: np.sort(to_each(X, q))[:k]
        ),
        "The sum runs along the wrong axis. One distance per row of `X` needs `axis=1`.": (
            lambda X, q, k: np.argsort(np.sum((X - q) ** 2, axis=0))[:k]
        ),
        "These rows are the farthest.": lambda X, q, k: np.argsort(-to_each(X, q), kind="stable")[
            :k
        ],
        "The nearest row was skipped. The query is not a row of `X`, so keep them all.": (
            lambda X, q, k: np.argsort(to_each(X, q), kind="stable")[1 : k + 1]
        ),
        minor("The rows are right, but they should come nearest first.", in_any_order): (
            lambda X, q, k: np.sort(np.argsort(to_each(X, q), kind="stable")[:k])
        ),
    },
    accepts=lambda answer, X, q, k: ties.are_nearest(answer, to_each(X, q), k),
    also_right=[lambda X, q, k: np.argsort(-to_each(X, q), kind="stable")[::-1][:k]],
    off_limits=SEARCHES,
    any_size=["X", "q"],
    rare_mistakes={
        "This uses the Manhattan distance.": (
            lambda X, q, k: np.argsort(np.abs(X - q).sum(axis=1), kind="stable")[:k]
        ),
        "These are the rows themselves. Return their numbers.": lambda X, q, k: X[
            k_nearest_rows(X, q, k)
        ],
        "Only the first `k` rows were sorted. Sort all the distances, and then keep `k`.": (
            lambda X, q, k: k_nearest_rows(X[:k], q, k)
        ),
        "These are all the rows. Keep the first `k`.": lambda X, q, k: k_nearest_rows(X, q, len(X)),
        "`index` finds the first of several equal distances each time, so a row comes twice.": (
            lambda X, q, k: [list(to_each(X, q)).index(d) for d in np.sort(to_each(X, q))[:k]]
        ),
    },
)
def k_nearest_rows(X: Floats, q: Floats, k: int) -> Ints:
    """The numbers of the k rows nearest to q, in order."""
    return np.argsort(np.sum((X - q) ** 2, axis=1), kind="stable")[:k]


def sine_and_guess(seed: int, spoiled: int, combine: str) -> tuple[Floats, Floats, Floats]:
    """The truth, the spoiled targets and the predictions."""
    wave = datasets.sine(m=60, noise=0.1, seed=seed)
    y = np.asarray(wave.y) + 5 * (np.arange(60) < spoiled)
    predicted = KNNRegressor(k=5, combine=combine).fit(wave.X, y).predict(wave.X)
    return np.sin(wave.X[:, 0]), y, predicted


def error_on_sine(seed: int, spoiled: int, combine: str, power: int = 2) -> float:
    truth, _, predicted = sine_and_guess(seed, spoiled, combine)
    return np.mean(np.abs(predicted - truth) ** power)


def measured_by(gaps: Any) -> Any:
    """The experiment, with other gaps than those between the predictions and the truth."""
    return lambda seed, spoiled: {
        how: np.mean(gaps(*sine_and_guess(seed, spoiled, how)) ** 2) for how in ("mean", "median")
    }


@experiment(
    r"""
    Take `datasets.sine(m=60, noise=0.1, seed={{seed}})`, and spoil its first {{spoiled}} targets
    by adding 5 to each. Fit `KNNRegressor` with $k = 5$, once with the mean and once with the
    median. For each, predict at the 60 examples, and report the mean squared difference between
    the predictions and the truth, $\sin x$.
    """,
    difficulty="medium",
    decimals=3,
    given=lambda rng: {"seed": seed(rng), "spoiled": int(rng.integers(2, 6))},
    hints=[
        'Pass `combine="median"` for the second model.',
        "`wave.X` is a table with one column, so the truth is `np.sin(wave.X[:, 0])`.",
    ],
    mistakes={
        "The targets were not spoiled before fitting.": lambda seed: {
            how: error_on_sine(seed, 0, how) for how in ("mean", "median")
        },
        "The differences were not squared.": lambda seed, spoiled: {
            how: error_on_sine(seed, spoiled, how, power=1) for how in ("mean", "median")
        },
        'Both models used the mean. Pass `combine="median"`.': lambda seed, spoiled: {
            "median": error_on_sine(seed, spoiled, "mean")
        },
    },
    rare_mistakes={
        slips.COLUMN: measured_by(lambda truth, y, guess: guess - truth[:, None]),
        "The predictions were compared with the spoiled targets. Compare them with sin x.": (
            measured_by(lambda truth, y, guess: guess - y)
        ),
        "The predictions were compared with the noisy targets. Compare them with sin x.": (
            measured_by(lambda truth, y, guess: guess - np.where(y - truth > 2.5, y - 5, y))
        ),
        "These are sums. Divide by the number of examples.": (
            measured_by(lambda truth, y, guess: (guess - truth) * np.sqrt(60))
        ),
        "One target too many was spoiled.": lambda seed, spoiled: spoiled_sine(seed, spoiled + 1),
        "One target too few was spoiled.": lambda seed, spoiled: spoiled_sine(seed, spoiled - 1),
    },
)
def spoiled_sine(seed: int, spoiled: int) -> dict[str, float]:
    """One bad target in five lifts their mean by 1, and hardly moves their median."""
    wave = datasets.sine(m=60, noise=0.1, seed=seed)
    y = np.array(wave.y)  # a copy
    y[:spoiled] += 5
    truth = np.sin(wave.X[:, 0])
    errors = {}
    for combine in ["mean", "median"]:
        model = KNNRegressor(k=5, combine=combine).fit(wave.X, y)
        errors[combine] = np.mean((model.predict(wave.X) - truth) ** 2)
    return errors


def a_vote(rng: Rng, size: int) -> Case:
    m, k = 2 * size + 2, [3, 3, 4, 1, 5, 2, 7, 9][size - 1]
    return examples(rng, size, m), labels(rng, m), examples(rng, size, size), k


def voters(X: Floats, y: Array, Q: Floats, k: int) -> list[list[str]]:
    return [y[k_nearest_rows(X, q, k)].tolist() for q in Q]


@write_function(
    """
    Write the k-NN classifier: for each row of `Q`, the most frequent class among the `k` nearest
    rows of `X`, by Euclidean distance. Break ties, in distance or in votes, as you like.
    """,
    difficulty="hard",
    cases=a_vote,
    hints=[
        "For each query, find the `k` nearest rows and look up their classes.",
        "`collections.Counter(classes).most_common(1)` finds the most frequent.",
    ],
    mistakes={
        "Only the nearest row votes. All `k` should.": (
            lambda X, y, Q, k: [votes[0] for votes in voters(X, y, Q, k)]
        ),
        "Only the `k`-th nearest row votes. All `k` should.": (
            lambda X, y, Q, k: [votes[-1] for votes in voters(X, y, Q, k)]
        ),
        "Every row votes. Only the `k` nearest should.": (
            lambda X, y, Q, k: [min(ties.modes(y))] * len(Q)
        ),
        "`max` chose the label that sorts last. Compare the counts.": (
            lambda X, y, Q, k: [max(votes) for votes in voters(X, y, Q, k)]
        ),
    },
    accepts=lambda answer, X, y, Q, k: all(
        label in ties.winners(to_each(X, q), y, k) for label, q in zip(answer, Q, strict=True)
    ),
    also_right=[lambda X, y, Q, k: [max(ties.modes(v)) for v in voters(X[::-1], y[::-1], Q, k)]],
    off_limits=["OneNN", "KNNClassifier", "KNNRegressor"],
    any_size=["X", "Q"],
    rare_mistakes={
        "These are counts of votes. Return the class that has them.": (
            lambda X, y, Q, k: [max(Counter(votes).values()) for votes in voters(X, y, Q, k)]
        ),
        "These are positions in the list of counts. Return the class at that position.": (
            lambda X, y, Q, k: [
                np.unique(v, return_counts=True)[1].argmax() for v in voters(X, y, Q, k)
            ]
        ),
        "`most_common` gives a class with its count. Return the class alone.": (
            lambda X, y, Q, k: [Counter(v).most_common(1)[0] for v in voters(X, y, Q, k)]
        ),
        "`most_common(1)` gives a list of one pair. The class is at `[0][0]`.": (
            lambda X, y, Q, k: [Counter(v).most_common(1) for v in voters(X, y, Q, k)]
        ),
        "The label that sorts first was chosen. Compare the counts.": (
            lambda X, y, Q, k: [min(votes) for votes in voters(X, y, Q, k)]
        ),
    },
)
def predict_knn(X: Floats, y: Array, Q: Floats, k: int) -> list[str]:
    """The class that wins the vote of the k nearest examples, for each query."""
    return [Counter(y[k_nearest_rows(X, q, k)]).most_common(1)[0][0] for q in Q]
