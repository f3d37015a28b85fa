"""Exercises for lesson 9: editing the training set."""

from typing import Any

import numpy as np

from ... import OneNN, datasets, editing
from ..._support.types import Array, Floats, Ints
from .. import Case, Given, Rng, Worked, by_hand, experiment, minor, table, write_function
from ._draws import examples, labels, seed, to_each, untied


def after_editing(seed: int, rule: Any, edited: int = 150, tested: int = 150) -> dict[str, Any]:
    moons = datasets.moons(m=650, noise=0.3, seed=seed)
    X, y = moons.X, np.asarray(moons.y)
    kept = rule(X[:edited], y[:edited])
    model = OneNN().fit(X[kept], y[kept])
    return {"rows": len(kept), "accuracy": model.score(X[tested:], y[tested:])}


def both(X: Floats, y: Array, first: Any = editing.wilson, second: Any = editing.condense) -> Ints:
    kept = first(X, y)
    return kept[second(X[kept], y[kept])]


@experiment(
    """
    Take `datasets.moons(m=650, noise=0.3, seed={{seed}})`. Clean its first 150 rows with
    `editing.wilson`, and thin what is left with `editing.condense`, both with their default $k$.
    Report how many rows remain, and the accuracy on the last 500 rows of `OneNN` fitted to
    those that remain, as a share between 0 and 1.
    """,
    difficulty="easy",
    decimals=3,
    given=lambda rng: {"seed": seed(rng)},
    hints=[
        "Each rule returns row numbers within the table that it was given.",
        "If `clean` is what `wilson` keeps, then `clean[condense(X[clean], y[clean])]` remains.",
    ],
    mistakes={
        "The rows were condensed without being cleaned first.": (
            lambda seed: after_editing(seed, editing.condense)
        ),
        "The rows were cleaned, but not condensed.": (
            lambda seed: after_editing(seed, editing.wilson)
        ),
        "`condense` numbers the rows of the cleaned table, but they were looked up in the whole.": (
            lambda seed: after_editing(
                seed, lambda X, y: editing.condense(X[clean := editing.wilson(X, y)], y[clean])
            )
        ),
    },
    shares=["accuracy"],
    rare_mistakes={
        "The rows were condensed first, and cleaned then. Clean them first.": lambda seed: (
            after_editing(seed, lambda X, y: both(X, y, editing.condense, editing.wilson))
        ),
        "That is the number of rows that were removed.": lambda seed: {
            "rows": 150 - clean_and_thin(seed)["rows"]
        },
        "All 650 rows were edited. Edit only the first 150.": (
            lambda seed: after_editing(seed, both, edited=650)
        ),
        "All 650 rows were tested. Test only the last 500.": (
            lambda seed: after_editing(seed, both, tested=0)
        ),
    },
)
def clean_and_thin(seed: int) -> dict[str, Any]:
    """Condensing keeps every stray and the rows around it. With the strays gone, few are needed."""
    moons = datasets.moons(m=650, noise=0.3, seed=seed)
    X, y = moons.X, np.asarray(moons.y)
    clean = editing.wilson(X[:150], y[:150])
    kept = clean[editing.condense(X[clean], y[clean])]  # condense counts within the cleaned rows
    model = OneNN().fit(X[kept], y[kept])
    return {"rows": len(kept), "accuracy": model.score(X[150:], y[150:])}


def six_in_any_order(rng: Rng) -> Given:
    while True:  # until no distances tie, and each class has two examples or more
        x, y = rng.choice(40, 6, replace=False), labels(rng, 6, classes=2)
        if 2 <= np.sum(y == y[0]) <= 4 and all(untied(np.abs(x - point)) for point in x):
            return {"x": x, "y": y, "examples": table({"row": range(6), "$x$": x, "class": y})}


def judge(x: Ints, i: int, among: Any) -> int:
    """The row nearest to row i among some rows, but for row i itself."""
    return min(set(among) - {i}, key=lambda j: abs(x[j] - x[i]))


def grown(x: Ints, y: Array, kept: list[int]) -> tuple[list[int], list[str]]:
    """The rows kept after one more pass of growing, and what happened to each row that was not."""
    kept, story = list(kept), []
    for i in sorted(set(range(6)) - set(kept)):
        wrong = y[j := judge(x, i, kept)] != y[i]
        story.append(f"  row {i}: the nearest kept is row {j}, so {'add' if wrong else 'skip'} it")
        kept += [i] * int(wrong)
    return sorted(kept), story


def by_the_package(x: Ints, y: Array) -> dict[str, Ints]:
    """The same rows as the key's, though condense lists them in the order of adding."""
    rules = editing.shrink, editing.grow, editing.condense
    return {rule.__name__: rule(x[:, None], y) for rule in rules}


@by_hand(
    """
    Edit these examples with 1-NN, going through the rows from 0 to 5. For each of shrink, grow
    and condense, list the numbers of the rows that are kept, in increasing order.

    {{examples}}
    """,
    difficulty="medium",
    given=six_in_any_order,
    hints=[
        "Shrink: a row that has been dropped is no longer anyone's neighbor.",
        "Grow always keeps row 0. Condense repeats grow's pass until a whole pass adds nothing.",
    ],
    mistakes={
        "Shrink judged by all the other rows. Those already dropped no longer count.": (
            lambda x, y: {"shrink": [i for i in range(6) if y[judge(x, i, range(6))] != y[i]]}
        ),
        "Grow judged by all the earlier rows. Only those that were kept count.": lambda x, y: {
            "grow": [i for i in range(6) if i == 0 or y[judge(x, i, range(i))] != y[i]]
        },
        "Condense stopped after one pass. A later addition can spoil a row that was skipped.": (
            lambda x, y: {"condense": grown(x, y, [0])[0]}
        ),
    },
    accepts=lambda answer, x, y: all(
        sorted(answer[rule]) == sorted(rows) for rule, rows in by_the_package(x, y).items()
    ),
    also_right=[by_the_package],
    reminder="""
    - **Shrink** starts with all the rows, and drops each one that the others still left classify
      correctly.
    - **Grow** starts with row 0, and adds each row that those kept so far classify wrongly.
    - **Condense** repeats grow's pass over the rows not yet kept, until a pass adds nothing.
    """,
    rare_mistakes={
        "These are the rows that shrink drops. List those that it keeps.": lambda x, y: {
            "shrink": sorted(set(range(6)) - set(shrink_grow_condense(x, y)["shrink"]))
        },
        "Row 0 is missing. Grow and condense start by keeping it.": lambda x, y: {
            rule: shrink_grow_condense(x, y)[rule][1:] for rule in ("grow", "condense")
        },
        "Rows are counted from 0.": lambda x, y: {
            rule: np.add(rows, 1) for rule, rows in shrink_grow_condense(x, y).items()
        },
        "These are the values of $x$. List the numbers of the rows.": lambda x, y: {
            rule: x[rows] for rule, rows in shrink_grow_condense(x, y).items()
        },
    },
)
def shrink_grow_condense(x: Ints, y: Array) -> Worked:
    left = set(range(6))
    yield "Shrink starts with all the rows."
    for i in range(6):
        right = y[j := judge(x, i, left)] == y[i]
        yield f"  row {i}: the nearest left is row {j}, so {'drop' if right else 'keep'} it"
        left -= {i} if right else set()
    first, story = grown(x, y, [0])
    yield from ["Grow starts by keeping row 0.", *story]
    before, kept = [0], first
    while kept != before:
        before, (kept, story) = kept, grown(x, y, kept)
        yield from [f"Condense makes another pass, with the rows {before} kept.", *story]
    return {"shrink": sorted(left), "grow": first, "condense": kept}


def a_noisy_border(rng: Rng, size: int) -> Case:
    m = size + 6
    while True:  # until the order of every row's neighbors is beyond doubt
        X = examples(rng, size, m, high=20 * size + 10)
        if all(untied(to_each(X, x)) for x in X):
            left = (X[:, 0] < np.median(X[:, 0])) ^ (rng.random(m) < 0.2)
            return X, np.where(left, "ash", "birch"), [3, 3, 3, 1, 5, 3, 7, 5][size - 1]


def friends(X: Floats, y: Array, k: int, skip: int = 1) -> Ints:
    """For each row, how many of its k nearest after the first `skip` share its class."""
    order = np.argsort(np.sum((X[:, None] - X) ** 2, axis=2), axis=1)
    return np.sum(y[order[:, skip : skip + k]] == y[:, None], axis=1)


def one_by_one(X: Floats, y: Array, k: int) -> list[int]:
    kept = list(range(len(X)))
    for i in range(len(X)):
        if friends(X[kept], y[kept], k)[kept.index(i)] < k / 2:
            kept.remove(i)
    return kept


@write_function(
    """
    Write Wilson's rule: keep each row whose class wins the vote of its `k` nearest *other* rows,
    by Euclidean distance. Judge all the rows before you drop any. Return the numbers of the kept
    rows, in increasing order. There are two classes, `k` is odd, and no distances tie.
    """,
    difficulty="hard",
    cases=a_noisy_border,
    hints=[
        "Sort all the rows by their distance from row `i`. The first is row `i` itself.",
        "Row `i` stays if more than `k / 2` of the next `k` have its class.",
    ],
    mistakes={
        "Each row is counted as its own neighbor, and votes for itself.": (
            lambda X, y, k: np.flatnonzero(friends(X, y, k, skip=0) > k / 2)
        ),
        "This is `drop_isolated`: one friendly neighbor saves a row. It needs a majority.": (
            lambda X, y, k: np.flatnonzero(friends(X, y, k) > 0)
        ),
        "These are the rows to drop. Return those to keep.": (
            lambda X, y, k: np.flatnonzero(friends(X, y, k) < k / 2)
        ),
        minor("This is a mask. `np.flatnonzero` turns it into row numbers."): (
            lambda X, y, k: friends(X, y, k) > k / 2
        ),
        "Rows were dropped along the way. A dropped row must still vote on the others.": one_by_one,
    },
    off_limits=["editing"],
    any_size=["X"],
    rare_mistakes={
        "A row stays only if all its neighbors agree. A majority is enough.": lambda X, y, k: (
            np.flatnonzero(friends(X, y, k) == k)
        ),
        "These are the rows themselves. Return their numbers.": lambda X, y, k: X[
            wilson_rule(X, y, k)
        ],
        "A row that loses by one vote is kept. It needs more than half of its k others.": (
            lambda X, y, k: np.flatnonzero(friends(X, y, k) + 1 > k / 2)
        ),
    },
)
def wilson_rule(X: Floats, y: Array, k: int) -> Ints:
    """The numbers of the rows that their k nearest others classify correctly."""
    others = np.argsort(np.sum((X[:, None] - X) ** 2, axis=2), axis=1)[:, 1 : k + 1]
    return np.flatnonzero(np.sum(y[others] == y[:, None], axis=1) > k / 2)
