"""Exercises for lesson 10: fast search."""

from typing import Any

import numpy as np

from ... import datasets, lsh
from ..._support.types import Floats
from .. import Case, Given, Rng, Worked, by_hand, experiment, prose, table, write_function
from ._draws import examples, points, seed, to_each, untied


def a_box(rng: Rng, size: int) -> Case:
    low, high = np.sort(examples(rng, size, 2, high=9), axis=0)
    return examples(rng, size, 1, high=13)[0], low, high


@write_function(
    """
    A k-d tree skips a box that is too far away. Write the Euclidean distance from `q` to the
    nearest point of the box whose feature `j` runs from `low[j]` to `high[j]`. It is 0 if `q` lies
    in the box.
    """,
    difficulty="easy",
    cases=a_box,
    edge_cases=[(np.array([3.0, 4.0]), np.array([1.0, 1.0]), np.array([6.0, 6.0]))],
    hints=[
        "Take one feature at a time. Where `q` lies between the two ends, the gap is 0.",
        "`np.clip(q, low, high)` is the point of the box that is nearest to `q`.",
    ],
    mistakes={
        "This is the distance to the nearest corner. Between the two ends, the gap is 0.": (
            lambda q, low, high: np.linalg.norm(np.minimum(np.abs(q - low), np.abs(q - high)))
        ),
        "This is the distance to the center of the box. Its nearest point may be much nearer.": (
            lambda q, low, high: np.linalg.norm(q - (low + high) / 2)
        ),
        "The gaps were added up. Square them, add, and take the root.": (
            lambda q, low, high: np.abs(q - np.clip(q, low, high)).sum()
        ),
        "Only the gaps below the box count. The query may lie above it too.": (
            lambda q, low, high: np.linalg.norm(np.maximum(low - q, 0))
        ),
    },
    off_limits=["KDTree", "tree_trace"],
    rare_mistakes={
        "Only the gaps above the box count. The query may lie below it too.": (
            lambda q, low, high: np.linalg.norm(np.maximum(q - high, 0))
        ),
        "That is the nearest point of the box. Return its distance from `q`.": np.clip,
        "That is the largest gap. Square the gaps, add, and take the root.": (
            lambda q, low, high: np.abs(q - np.clip(q, low, high)).max()
        ),
        "This measures to `low` or to `high`, but the nearest point may be neither corner.": (
            lambda q, low, high: (
                distance_to_box(q, low, high) and min(to_each(np.array([low, high]), q))
            )
        ),
        "A feature in which `q` lies between the two ends must add nothing.": (
            lambda q, low, high: (
                distance_to_box(q, low, high)
                and np.linalg.norm(np.minimum(np.abs(q - low), np.abs(q - high)))
            )
        ),
        "That is the distance from the origin to the box's nearest point. Measure from `q`.": (
            lambda q, low, high: np.linalg.norm(np.clip(q, low, high))
        ),
    },
)
def distance_to_box(q: Floats, low: Floats, high: Floats) -> float:
    """How near to q a point of the box can be."""
    return np.sqrt(np.sum((q - np.clip(q, low, high)) ** 2))


def hashed(
    start: int, scheme: Any, stored: int = 400, k: int = 5, queries: int = 20
) -> dict[str, float]:
    digits = datasets.load("digits").X
    recall, work = lsh.quality(digits[:stored], digits[start : start + queries], k, scheme)
    return {"recall": recall, "work": work}


@experiment(
    """
    Store the first 400 rows of `datasets.load("digits").X`, and take the 20 rows from row {{start}}
    on as queries. Seek 5 neighbors by `lsh.PStable` hashing, with keys that join {{b}} questions,
    {{L}} tables, and the scheme's `seed={{seed}}`. Report the recall and the work, as shares
    between 0 and 1.
    """,
    difficulty="medium",
    decimals=3,
    given=lambda rng: {
        "start": int(rng.integers(40, 170)) * 10,
        "b": int(rng.integers(5, 8)),
        "L": int(rng.integers(9, 16)),
        "seed": seed(rng),
    },
    hints=[
        "The scheme is `lsh.PStable(projections=..., tables=..., seed=...)`.",
        "`lsh.quality(X, Q, k, scheme)` returns the recall and the work.",
    ],
    mistakes={
        "The number of questions and the number of tables were swapped.": (
            lambda start, b, L, seed: hashed(start, lsh.PStable(L, b, seed))
        ),
    },
    shares=["recall", "work"],
    rare_mistakes={
        "All the digits were stored. Store the first 400.": lambda start, b, L, seed: hashed(
            start, lsh.PStable(b, L, seed), stored=1797
        ),
        "One neighbor was sought. Seek 5.": lambda start, b, L, seed: hashed(
            start, lsh.PStable(b, L, seed), k=1
        ),
        "The queries start one row too early. Rows are counted from 0.": lambda start, b, L, seed: (
            hashed_digits(start - 1, b, L, seed)
        ),
        "All the later rows served as queries. Take only 20.": (
            lambda start, b, L, seed: hashed(start, lsh.PStable(b, L, seed), queries=1797)
        ),
        "The number of questions was left at its default.": (
            lambda start, L, seed: hashed(start, lsh.PStable(tables=L, seed=seed))
        ),
        "The number of tables was left at its default.": (
            lambda start, b, seed: hashed(start, lsh.PStable(b, seed=seed))
        ),
    },
)
def hashed_digits(start: int, b: int, L: int, seed: int) -> dict[str, float]:
    """A random pick would have a recall equal to its work. Near rows tend to share a bucket."""
    digits = datasets.load("digits").X
    scheme = lsh.PStable(projections=b, tables=L, seed=seed)
    recall, work = lsh.quality(digits[:400], digits[start : start + 20], 5, scheme)
    return {"recall": recall, "work": work}


def rows(node: int) -> list[int]:
    """The rows under a node: 0 and 1 in leaf 4, 2 and 3 in leaf 5, and so on."""
    return [2 * node - 8, 2 * node - 7] if node >= 4 else rows(2 * node) + rows(2 * node + 1)


def split(X: Floats, node: int) -> tuple[int, float]:
    """The feature on which a node is split, and the least value on its upper side."""
    axis = int(node > 1)
    return axis, X[rows(2 * node + 1)][:, axis].min()


def to_box(X: Floats, q: Floats, node: int) -> float:
    return distance_to_box(q, X[rows(node)].min(axis=0), X[rows(node)].max(axis=0))


def to_split(X: Floats, q: Floats, node: int) -> float:
    axis, value = split(X, node // 2)
    return max(0, value - q[axis] if node % 2 else q[axis] - value)


def walk(X: Floats, q: Floats, bound: Any = to_box) -> tuple[dict[str, Any], list[str]]:
    """The result of a search that skips a node when its `bound` exceeds the radius; its steps."""
    stack, radius, row, leaves, steps = [1], np.inf, 0, [], []
    while stack:
        node = stack.pop()
        step = f"Node {node}'s box is {to_box(X, q, node):.2f} away:"
        if node > 1 and bound(X, q, node) > radius:
            steps.append(f"{step} skip it.")
        elif node < 4:
            axis, value = split(X, node)
            near = 2 * node + int(q[axis] >= value)
            stack += [near ^ 1, near]
            steps.append(f"{step} enter it, and take node {near} first.")
        else:
            leaves.append(node)
            d = to_each(X[rows(node)], q)
            radius, row = min((radius, row), (d.min(), rows(node)[d.argmin()]))
            steps.append(f"{step} its rows are {prose(d.round(2))} away. Radius: {radius:.2f}.")
    return {"leaves": leaves, "row": row}, steps


def eight_points(rng: Rng) -> Given:
    columns = [np.sort(rng.choice(14, 8, replace=False)), rng.permutation(10)[:8]]
    X: Floats = np.column_stack(columns).astype(float)
    X, q = np.vstack([half[half[:, 1].argsort()] for half in (X[:4], X[4:])]), points(rng, 2) + 1
    d = to_each(X, q)
    if not untied(d) or len(walk(X, q)[0]["leaves"]) not in (2, 3):
        return None
    if any(
        to_box(X, q, node) in to_each(np.delete(X, rows(node), axis=0), q) for node in range(2, 8)
    ):
        return None  # a box might lie just at the radius
    leaves = table({"row": range(8), "$(x_1, x_2)$": X, "leaf": np.arange(8) // 2 + 4})
    return {"X": X, "q": q, "leaves": leaves} | {f"split{i}": split(X, i)[1] for i in (1, 2, 3)}


def own_leaf(X: Floats, q: Floats) -> dict[str, Any]:
    leaf = walk(X, q)[0]["leaves"][0]
    return {"leaves": [leaf], "row": rows(leaf)[to_each(X[rows(leaf)], q).argmin()]}


@by_hand(
    """
    The root of a k-d tree, node 1, is split at $x_1$ = {{split1}}. Its left child, node 2, is
    split at $x_2$ = {{split2}} into the leaves 4 and 5, and node 3 at $x_2$ = {{split3}} into the
    leaves 6 and 7. A point on a split belongs to the upper or right side.

    {{leaves}}

    Search for the row nearest to $q$ = {{q}}. At each node, take the child on the query's side
    first. Skip a node if the smallest box around its points is farther away than the best row so
    far. List the leaves whose rows get measured, in that order, and give the nearest row.
    """,
    difficulty="hard",
    given=eight_points,
    hints=[
        "Sketch the points and the boxes. The query's own leaf gives the first radius.",
        "Then come its sibling, the other half of the tree, and each leaf there. Test each box.",
    ],
    mistakes={
        "Only the first leaf was measured, but another leaf's box is within the radius.": own_leaf,
        "No leaf was skipped. Compare each box's distance with the radius.": (
            lambda X, q: walk(X, q, bound=lambda *_: 0)[0]
        ),
        "Nodes were tested by the distance to the split. Their boxes may be farther away.": (
            lambda X, q: walk(X, q, bound=to_split)[0]
        ),
    },
    rare_mistakes={
        "The leaves are right, but they should come in the order of the search.": lambda X, q: {
            "leaves": sorted(walk(X, q)[0]["leaves"])
        },
    },
)
def search_the_tree(X: Floats, q: Floats) -> Worked:
    boxes = [X[rows(node)] for node in range(2, 8)]
    low, high = [box.min(axis=0) for box in boxes], [box.max(axis=0) for box in boxes]
    yield table({"node": range(2, 8), "box from": low, "to": high})
    answer, steps = walk(X, q)
    yield from steps
    return answer
