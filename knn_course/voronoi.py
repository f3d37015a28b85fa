"""Voronoi cells and the 1-NN boundary, exactly (lecture: "The Decision Surface"; chapter: 3.1).

A point's cell is everything nearer to it than to any other point. Start with the whole box, and
cut away the far side of the bisector between the point and each rival. Few rivals matter: a cell
is convex, so it is finished once none of its corners is nearer to a rival not yet dealt with.
"""

from typing import NamedTuple

import numpy as np

from ._support import checks
from ._support.space import Space
from ._support.types import Box, Column, Floats, Table
from .distances import euclidean
from .neighbors import Index

WALL = -1  # what lies across an edge of the box


class Corner(NamedTuple):
    """A corner of a cell, relative to the cell's point, and the rival across the next edge."""

    x: float
    y: float
    rival: int


def cells(X: Table, box: Box | None = None) -> list[Floats]:
    """Each row's cell within the box (xmin, xmax, ymin, ymax): its corners, counterclockwise.

    Of identical rows the first gets the cell, as in 1-NN. A row without a cell gets no corners.

    >>> cells([[1, 1], [3, 1]], box=(0, 4, 0, 2))[0]
    array([[0., 0.],
           [2., 0.],
           [2., 2.],
           [0., 2.]])
    """
    X = plane_points(X)
    return [_positions(cell, x) for cell, x in zip(_diagram(X, box), X)]


def boundary(X: Table, y: Column, box: Box | None = None) -> Floats:
    """The edges between cells of different targets: an array of [start, end] segments.

    >>> boundary([[1, 1], [3, 1]], ["a", "b"], box=(0, 4, 0, 2))
    array([[[2., 0.],
            [2., 2.]]])
    """
    X = plane_points(X)
    y = checks.targets(y, len(X))
    segments = []
    for i, cell in enumerate(_diagram(X, box)):
        for start, end in _edges(cell):
            if start.rival > i and y[start.rival] != y[i]:  # each edge once, and no walls
                segments.append(_positions([start, end], X[i]))
    return np.array(segments).reshape(-1, 2, 2)


def cut(cell: list[Corner], dx: float, dy: float, rival: int) -> list[Corner]:
    """The part of a cell that is nearer to its point, at (0, 0), than to a rival at (dx, dy)."""
    unit = max(abs(dx), abs(dy))
    ux, uy = dx / unit, dy / unit  # the direction of the rival
    # How far each corner lies past the bisector, which runs through (dx / 2, dy / 2).
    past = [(corner.x - dx / 2) * ux + (corner.y - dy / 2) * uy for corner in cell]
    if max(past, default=0) <= 0:
        return cell

    kept = []
    for i, a in enumerate(cell):
        j = (i + 1) % len(cell)
        b = cell[j]  # an edge runs from a to b
        if past[i] <= 0:
            kept.append(a)
        if (past[i] <= 0) != (past[j] <= 0):  # it crosses the bisector, which makes a new corner
            t = past[i] / (past[i] - past[j])
            across = rival if past[i] <= 0 else a.rival
            kept.append(Corner(a.x + t * (b.x - a.x), a.y + t * (b.y - a.y), across))
    return kept


def _diagram(X: Floats, box: Box | None) -> list[list[Corner]]:
    """Every row's cell: cut by its nearest rivals first, then by any that still claim a corner."""
    xmin, xmax, ymin, ymax = checked_box(box, X)
    walls = [(xmin, ymin), (xmax, ymin), (xmax, ymax), (xmin, ymax)]
    _, first_copies = np.unique(X, axis=0, return_index=True)
    rows = np.sort(first_copies)
    centered = X - X[0]  # near the origin, corners keep their digits
    index = Index(Space(centered[rows], euclidean))

    points = X.tolist()
    diagram: list[list[Corner]] = [[] for _ in X]
    for i in rows:
        diagram[i] = [Corner(x - points[i][0], y - points[i][1], WALL) for x, y in walls]

    # Each claim (i, j) says that row j may own a part of row i's cell.
    _, near = index.query(centered[rows], k=min(9, len(rows)))
    claims = list(zip(rows.repeat(near.shape[1]).tolist(), rows[near].ravel().tolist()))
    settled = {(i, i) for i in rows.tolist()}
    while claims := [claim for claim in dict.fromkeys(claims) if claim not in settled]:
        settled.update(claims)
        for i, j in claims:
            dx, dy = points[j][0] - points[i][0], points[j][1] - points[i][1]
            diagram[i] = cut(diagram[i], dx, dy, j)

        changed = dict.fromkeys(i for i, _ in claims)
        owners = [i for i in changed for _ in diagram[i]]
        corners = [corner for i in changed for corner in diagram[i]]
        if owners:
            _, near = index.query(_positions(corners, centered[owners]))
            claims = list(zip(owners, rows[near[:, 0]].tolist()))
    return [_tidied(cell) for cell in diagram]


def _tidied(cell: list[Corner]) -> list[Corner]:
    """The cell without edges of no length, which arise where four or more cells meet."""
    kept = [
        a
        for a, b in _edges(cell)
        if abs(a.x - b.x) + abs(a.y - b.y) > 1e-11 * (abs(a.x) + abs(a.y))
    ]
    return kept if len(kept) > 2 else []


def _edges(cell: list[Corner]) -> list[tuple[Corner, Corner]]:
    return list(zip(cell, cell[1:] + cell[:1]))


def _positions(corners: list[Corner], origin: Floats) -> Floats:
    return np.array([(c.x, c.y) for c in corners]).reshape(-1, 2) + origin


def plane_points(X: Table) -> Floats:
    """X as a checked table with exactly two features."""
    X = checks.numbers(X)
    if X.shape[1] != 2:
        raise ValueError(f"This needs 2 features, but X has {X.shape[1]}. Pick two: X[:, [0, 1]].")
    return X


def checked_box(box: Box | None, X: Floats) -> Box:
    """The box as given, or else one that holds X with a margin all around."""
    if box is None:
        span = np.ptp(X, axis=0)
        margin = 0.1 * np.where(span > 0, span, span.max() or max(np.abs(X).max(), 1))
        (xmin, ymin), (xmax, ymax) = X.min(axis=0) - margin, X.max(axis=0) + margin
        return float(xmin), float(xmax), float(ymin), float(ymax)
    sides = checks.floats(box, "box")
    if sides.shape != (4,) or sides[0] >= sides[1] or sides[2] >= sides[3]:
        raise ValueError(
            f"box must be (xmin, xmax, ymin, ymax), each min below its max; got {box}."
        )
    return tuple(sides.tolist())
