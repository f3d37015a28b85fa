"""Exercises for lesson 19: vector indexes."""

from typing import Any

import numpy as np

from ... import datasets, indexes
from ..._support.types import Floats, Ints
from .. import Case, Given, Rng, Worked, by_hand, experiment, prose, table, write_function
from ._draws import points, seed, untied


def a_table_and_codes(rng: Rng, size: int) -> Case:
    pieces, centers = 2 + size // 3, 2 + size // 2
    squares = points(rng, pieces, centers, high=30) / (4 if size > 4 else 1)
    return squares, rng.integers(centers, size=(size + 2, pieces))


def looked_up(squares: Floats, codes: Ints) -> Floats:
    """The entries of the table that each code names: a row for each code."""
    return squares[np.arange(len(squares)), codes]


@write_function(
    """
    In product quantization, `squares[p, c]` is the squared distance from piece `p` of a query to
    center `c` of that piece. `codes[i, p]` is the center that stands for piece `p` of row `i`.
    Return an array with the guessed distance from the query to each row.
    """,
    difficulty="medium",
    cases=a_table_and_codes,
    edge_cases=[(np.array([[4.0, 9.0]]), np.array([[1], [0]]))],
    hints=[
        "For one row, look up one entry in each row of `squares`. Add them, and take the root.",
        "`squares[p][codes[:, p]]` looks up piece `p` for all the rows at once.",
    ],
    mistakes={
        "These are the squared distances. Take the root of each sum.": (
            lambda squares, codes: looked_up(squares, codes).sum(axis=1)
        ),
        "The distances of the pieces were added. Add their squares, and then take one root.": (
            lambda squares, codes: np.sqrt(looked_up(squares, codes)).sum(axis=1)
        ),
        "The entries of the table were squared, but they are squares already.": (
            lambda squares, codes: np.linalg.norm(looked_up(squares, codes), axis=1)
        ),
        "Every piece was looked up in the table's first row. Each piece has a row of its own.": (
            lambda squares, codes: np.sqrt(squares[0][codes].sum(axis=1))
        ),
    },
    off_limits=["indexes"],
)
def guess_from_codes(squares: Floats, codes: Ints) -> Floats:
    """The distance from the query to each row, as far as its code can tell."""
    total = np.zeros(len(codes))
    for piece in range(len(squares)):
        total += squares[piece][codes[:, piece]]
    return np.sqrt(total)


def probe(x: Floats, cell_of_row: Ints, cells: Any, q: float) -> dict[str, float]:
    """The recall for k = 4, and the work, of measuring the rows in these cells."""
    is_candidate = np.isin(cell_of_row, cells)
    neighbors = np.argsort(np.abs(x - q))[:4]
    return {"recall": is_candidate[neighbors].mean(), "work": is_candidate.mean()}


def filed(x: Floats, centers: Floats) -> Ints:
    """The number of each row's nearest center."""
    return np.abs(x[:, None] - centers).argmin(axis=1)


def by_nearness(centers: Floats, q: float) -> Ints:
    return np.argsort(np.abs(centers - q))


def ten_rows_and_four_centers(rng: Rng) -> Given:
    x = np.sort(rng.choice(40, 10, replace=False)).astype(float)
    centers = np.sort(rng.choice(40, 4, replace=False)).astype(float)
    q = float(rng.integers(8, 32))
    if not all(untied(np.abs(centers - value)) for value in [*x, q]) or not untied(np.abs(x - q)):
        return None
    cell_of_row = filed(x, centers)
    answer = probe(x, cell_of_row, by_nearness(centers, q)[:2], q)
    if q in x or len(set(cell_of_row)) < 4 or answer["work"] < 0.4 or answer["recall"] == 1:
        return None
    return {"x": x, "centers": centers, "q": q, "values": prose(x), "places": prose(centers)}


@by_hand(
    """
    Ten rows have one feature each, with the values {{values}}. They are filed in inverted lists,
    under centers at {{places}}. The query {{q}} asks for $k = 4$ neighbors, with 2 probes. Give
    the recall and the work, as shares between 0 and 1. The centers do not count as work.
    """,
    difficulty="easy",
    given=ten_rows_and_four_centers,
    hints=[
        "The border between two cells lies midway between their centers.",
        "Mark the rows under the query's two nearest centers. Then find its 4 true neighbors.",
    ],
    shares=["recall", "work"],
    mistakes={
        "Only one cell was probed. The query probes those of its two nearest centers.": (
            lambda x, centers, q: probe(x, filed(x, centers), by_nearness(centers, q)[:1], q)
        ),
        "That is the share of the cells. The work is the share of the rows that are measured.": (
            lambda: {"work": 0.5}
        ),
        "A true neighbor lies in a cell that is not probed, so it is missed.": (
            lambda: {"recall": 1.0}
        ),
    },
)
def probe_two_cells(x: Floats, centers: Floats, q: float) -> Worked:
    cell_of_row, probed = filed(x, centers), by_nearness(centers, q)[:2]
    yield table({"center": centers, "list": [prose(x[cell_of_row == cell]) for cell in range(4)]})
    yield f"The two centers nearest to the query are {prose(centers[probed])}."
    yield f"So the candidates are {prose(x[np.isin(cell_of_row, probed)])}."
    yield f"The true neighbors are {prose(x[np.argsort(np.abs(x - q))[:4]])}."
    return probe(x, cell_of_row, probed, q)


def walked(d: Ints, links: list[list[int]], width: int) -> tuple[dict[str, Any], list[str]]:
    """The result of a walk from row 0 with a beam of this width, and its steps."""
    measured, beam, visited, steps = {0}, [0], [], []
    while waiting := [row for row in beam if row not in visited]:
        visited.append(waiting[0])
        measured.update(links[waiting[0]])
        beam = sorted(measured, key=lambda row: d[row])[:width]
        steps.append(f"Visit row {visited[-1]}. The beam is then {prose(beam)}.")
    return {"visited": visited, "row": beam[0]}, steps


def eight_linked_rows(rng: Rng) -> Given:
    d = rng.choice(np.arange(10, 30), 8, replace=False)  # none can pass for a row number
    d = np.roll(d, -d.argmax())  # start at the farthest row
    pairs = {(int(rng.integers(max(row - 3, 0), row)), row) for row in range(1, 8)}
    pairs |= {(row, row + 2) for row in rng.integers(6, size=2).tolist()}
    links = [sorted(a + b - row for a, b in pairs if row in (a, b)) for row in range(8)]
    if walked(d, links, 1)[0]["row"] == walked(d, links, 2)[0]["row"]:
        return None
    graph = table({"row": range(8), "distance to the query": d, "linked with": map(prose, links)})
    return {"d": d, "links": links, "graph": graph}


@by_hand(
    """
    The table shows a neighbor graph, and the distance that you get if you measure each row.

    {{graph}}

    Search it from row 0, with a beam of 2. List the rows that get visited, in order and starting
    with 0, and give the nearest row that the search finds.
    """,
    difficulty="hard",
    given=eight_linked_rows,
    hints=[
        "After each visit, write down the beam: the two nearest of all the rows measured so far.",
        "Visit the nearer row of the beam that has not been visited. Stop when both have been.",
    ],
    mistakes={
        "That is the walk with a beam of 1. At a dead end, try the other row of the beam.": (
            lambda d, links: walked(d, links, 1)[0]
        ),
        "Every row was visited. A row that is not among the best two is forgotten.": (
            lambda d, links: walked(d, links, 8)[0]
        ),
    },
    rare_mistakes={
        "The rows are right, but they should come in the order of the visits.": lambda d, links: {
            "visited": sorted(walked(d, links, 2)[0]["visited"])
        },
        "That is the distance of the nearest row. Give its row number.": lambda d, links: {
            "row": d[walked(d, links, 2)[0]["row"]]
        },
    },
)
def walk_with_a_beam(d: Ints, links: list[list[int]]) -> Worked:
    answer, steps = walked(d, links, 2)
    yield from steps
    yield "Both rows of the beam have been visited, so the search stops."
    return answer


def listed(start: int, scheme: Any, k: int = 10, stored: int = 500) -> dict[str, float]:
    digits = datasets.load("digits").X
    recall, work = indexes.quality(digits[:stored], digits[start : start + 20], k, scheme)
    return {"recall": recall, "work": work}


@experiment(
    """
    Store the first 500 rows of `datasets.load("digits").X`, and take the 20 rows from row {{start}}
    on as queries. Seek 10 neighbors by inverted lists, with {{cells}} cells, 2 probes, and the
    index's `seed={{seed}}`. Report the recall and the work, as shares between 0 and 1.
    """,
    difficulty="medium",
    decimals=3,
    given=lambda rng: {
        "start": int(rng.integers(50, 170)) * 10,
        "cells": int(rng.integers(16, 31)),
        "seed": seed(rng),
    },
    hints=[
        "The search is `indexes.InvertedLists(cells=..., probes=..., seed=...)`.",
        "`indexes.quality(X, Q, k, search)` returns the recall and the work.",
    ],
    shares=["recall", "work"],
    mistakes={
        "The number of probes was left at its default.": (
            lambda start, cells, seed: listed(start, indexes.InvertedLists(cells, seed=seed))
        ),
    },
    rare_mistakes={
        "All the digits were stored. Store the first 500.": lambda start, cells, seed: listed(
            start, indexes.InvertedLists(cells, 2, seed), stored=1797
        ),
        "Five neighbors were sought. Seek 10.": lambda start, cells, seed: listed(
            start, indexes.InvertedLists(cells, 2, seed), k=5
        ),
    },
)
def digits_in_lists(start: int, cells: int, seed: int) -> dict[str, float]:
    """The work is near the share of the cells that are probed. The recall is far higher, because
    those are the cells around the query."""
    digits = datasets.load("digits").X
    search = indexes.InvertedLists(cells=cells, probes=2, seed=seed)
    recall, work = indexes.quality(digits[:500], digits[start : start + 20], 10, search)
    return {"recall": recall, "work": work}
