"""Exercises for lesson 8: irrelevant attributes."""

from itertools import combinations
from typing import Any

import numpy as np

from ... import KNNClassifier, feature_selection, validation
from ..._support.types import Array, Floats, Ints
from .. import Case, Given, Rng, Worked, by_hand, experiment, minor, prose, table, write_function
from ._draws import labels, numbers, seed


def selected_first(columns: int, seed: int) -> float:
    X, y = np.random.default_rng(seed).normal(size=(40, columns)), np.arange(40) % 2
    chosen = feature_selection.forward(KNNClassifier(), X, y, n_features=2)
    return validation.cross_error(KNNClassifier(), X[:, chosen], y, folds=5)


@experiment(
    """
    Make a table with nothing to learn: `X = np.random.default_rng({{seed}}).normal(size=(40,
    {{columns}}))` and `y = np.arange(40) % 2`. Choose 2 columns for `KNNClassifier()` by forward
    selection, and report two error rates from `validation.cross_error`. Use `folds=5` both for the
    selection and for the error. Leave all other options as they are, and do not scale.

    - `"outside"`: select on all the rows, then cross-validate on the chosen columns.
    - `"inside"`: select anew inside each fold.
    """,
    difficulty="easy",
    decimals=3,
    given=lambda rng: {"columns": int(rng.integers(15, 26)), "seed": seed(rng)},
    hints=[
        "`feature_selection.forward(model, X, y, n_features=2)` returns the columns.",
        "`feature_selection.Selected(model, n_features=2)` selects whenever it is fitted.",
    ],
    mistakes={
        "The held-out rows had a say in the selection. Give `Selected` all the columns.": (
            lambda columns, seed: {"inside": selected_first(columns, seed)}
        ),
    },
    shares=["outside", "inside"],
)
def lucky_columns(columns: int, seed: int) -> dict[str, float]:
    """On new rows any choice is wrong half the time. Only the nested error can show that."""
    X, y = np.random.default_rng(seed).normal(size=(40, columns)), np.arange(40) % 2
    nested = feature_selection.Selected(KNNClassifier(), n_features=2)
    inside = validation.cross_error(nested, X, y, folds=5)
    return {"outside": selected_first(columns, seed), "inside": inside}


HITS = [1, 0, 3, 2]  # rows 0 and 1 are healthy, rows 2 and 3 sick


def to_other_class(X: Floats) -> Floats:
    """The mixed distances from each of the four plants to the two of the other class."""
    distances = np.sum(np.abs(X[:, None] - X) / np.ptp(X, axis=0), axis=2)
    return np.vstack([distances[:2, 2:], distances[2:, :2]])


def four_plants(rng: Rng) -> Given:
    spots = np.sort([0, 5, *rng.integers(6, size=2)])
    X = np.column_stack([spots, rng.permutation([0, 10, *rng.integers(11, size=2)])])
    X += rng.integers(1, 4, size=2)
    if np.isclose(*to_other_class(X).T).any():
        return None
    classes = ["healthy", "healthy", "sick", "sick"]
    plants = table({"row": range(4), "spots": X[:, 0], "shelf": X[:, 1], "class": classes})
    return {"X": X, "plants": plants}


def nearest_misses(X: Floats) -> Ints:
    return to_other_class(X).argmin(axis=1) + [2, 2, 0, 0]


def relief(X: Floats, hits: Any = HITS, times: Any = 1) -> dict[str, float]:
    earned = (np.abs(X - X[nearest_misses(X)]) - np.abs(X - X[hits])) / np.ptp(X, axis=0)
    return dict(zip(["spots", "shelf"], earned.mean(axis=0) * times))


@by_hand(
    """
    Find Relief's weight for each attribute, with one hit and one miss for each plant. To find
    them, use the mixed distance: the sum of the two gaps, each divided by its attribute's range.

    {{plants}}
    """,
    difficulty="medium",
    given=four_plants,
    hints=[
        "A plant's hit is the other one of its class. Its miss is the nearer of the other two.",
        "For each plant, take (gap to the miss - gap to the hit) / range. Then average the four.",
    ],
    mistakes={
        "The gaps were not divided by the ranges.": lambda X: relief(X, times=np.ptp(X, axis=0)),
        "These are sums. Divide by the number of plants.": lambda X: relief(X, times=4),
        "Each plant was taken as its own hit.": lambda X: relief(X, hits=[0, 1, 2, 3]),
    },
    rare_mistakes={
        "The sums were divided by 2. Divide by the number of plants.": lambda X: relief(X, times=2),
        "These are sums of raw gaps. Divide by the ranges, and by the number of plants.": (
            lambda X: relief(X, times=4 * np.ptp(X, axis=0))
        ),
    },
)
def relief_by_hand(X: Floats) -> Worked:
    misses, ranges = nearest_misses(X), np.ptp(X, axis=0)
    to_miss, to_hit = np.abs(X - X[misses]), np.abs(X - X[HITS])
    yield f"The ranges are {prose(ranges)}. Each pair of gaps below is (spots, shelf)."
    found = {"row": range(4), "to the other class": to_other_class(X), "miss": misses, "hit": HITS}
    yield table(found | {"gaps to miss": to_miss, "gaps to hit": to_hit})
    total = np.sum(to_miss - to_hit, axis=0)
    yield f"Miss minus hit adds up to {prose(total)}. Divide by the ranges, and by 4."
    return relief(X)


def squared_to_others(X: Floats) -> Floats:
    squared = np.sum((X[:, None] - X) ** 2, axis=2)
    np.fill_diagonal(squared, np.inf)
    return squared


def errors_with(X: Floats, y: Array, columns: list[int]) -> int:
    return int(np.sum(y[squared_to_others(X[:, columns]).argmin(axis=1)] != y))


def a_selection(rng: Rng, size: int) -> Case:
    m, n = size + 4, 3 + size // 4
    subsets = [columns for count in range(n) for columns in combinations(range(n), count + 1)]
    while True:  # until no row has two nearest neighbors, whichever columns are used
        X = numbers(rng, size, m, n, high=100 * size) * rng.choice([1, 2, 8], n)
        ranked = (np.sort(squared_to_others(X[:, columns])) for columns in subsets)
        if all(np.all(d[:, 0] + 1e-6 < d[:, 1]) for d in ranked):
            return X, labels(rng, m, classes=2 + (size > 6)), [2, 2, 2, 1, 4, 3, 2, 4][size - 1]


def greedy(count: int, candidates: range, cost: Any, repeats: bool = False) -> list[int]:
    """Forward selection by any `cost` of a list of columns."""
    chosen: list[int] = []
    for _ in range(count):
        options = [[*chosen, j] for j in candidates if repeats or j not in chosen]
        chosen = min(options, key=cost)
    return chosen


def is_greedy(answer: Any, X: Floats, y: Array, count: int) -> bool:
    columns, unused = [int(j) for j in answer], set(range(X.shape[1]))
    for i, column in enumerate(columns):
        errors = {j: errors_with(X, y, [*columns[:i], j]) for j in unused}
        if errors[column] > min(errors.values()):
            return False
        unused.remove(column)
    return len(columns) == count and columns == answer


@write_function(
    """
    Write forward selection. Judge a set of columns by the number of leave-one-out errors of 1-NN
    on them, with Euclidean distance and no scaling. Start with no column, and `count` times add
    the unused one that gives the fewest errors, even if that is no improvement. Of equally good
    columns, take any. Return their numbers in the order in which they were added. You may count
    the errors with `validation.cross_error`.
    """,
    difficulty="hard",
    cases=a_selection,
    hints=[
        "First write a helper that counts the errors on `X[:, columns]`.",
        "At each step, try `chosen + [j]` for every `j` that is not yet in `chosen`.",
    ],
    mistakes={
        "Each column was judged alone. Judge it together with those already chosen.": (
            lambda X, y, count: greedy(count, range(len(X.T)), lambda c: errors_with(X, y, c[-1:]))
        ),
        "The columns come out in their own order, as if all were equally good. Print each error.": (
            lambda X, y, count: list(range(count))
        ),
        "This adds the column with the most errors.": (
            lambda X, y, count: greedy(count, range(len(X.T)), lambda c: -errors_with(X, y, c))
        ),
        "A column was chosen twice. Try only the unused ones.": lambda X, y, count: greedy(
            count, range(len(X.T)), lambda c: errors_with(X, y, c), repeats=True
        ),
        minor("The columns are sorted. Give them in the order in which they were added."): (
            lambda X, y, count: sorted(
                greedy(count, range(len(X.T)), lambda c: errors_with(X, y, c))
            )
        ),
        "The columns were scaled. Take them as they are.": (
            lambda X, y, count: select_forward(X / X.std(axis=0), y, count)
        ),
    },
    accepts=is_greedy,
    also_right=[
        lambda X, y, count: greedy(count, range(len(X.T))[::-1], lambda c: errors_with(X, y, c))
    ],
    off_limits=["feature_selection"],
    any_size=["X"],
)
def select_forward(X: Floats, y: Array, count: int) -> list[int]:
    """The numbers of `count` columns, chosen greedily."""
    chosen: list[int] = []
    for _ in range(count):
        unused = [j for j in range(X.shape[1]) if j not in chosen]
        chosen.append(min(unused, key=lambda j: errors_with(X, y, [*chosen, j])))
    return chosen
