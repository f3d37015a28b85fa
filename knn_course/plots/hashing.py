"""Figures of hashing in the plane: the cuts that its questions make, and the buckets between them.

With two features, each of a scheme's planes is a line.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap

from .. import lsh, voronoi
from .._support import checks
from .._support.space import Space
from .._support.types import Bools, Floats, Table
from ..distances import resolve
from ..neighbors import nearest
from . import style


def hash_questions(
    X: Table, query: Any, scheme: lsh.PStable, k: int = 5, axes: Sequence[Axes] | None = None
) -> list[Axes]:
    """The query's bucket in a scheme's first table: after one question, after two, and so on."""
    picture = _Picture(X, query, scheme, k)
    axes = style.several(axes, scheme.projections, size=(3.9, 4.2))
    for count, ax in enumerate(axes, start=1):
        picture.cuts(ax, table=0, questions=count)
        picture.buckets(ax, f"b = {count}", tables=[0], questions=count)
    style.shared_legend(axes)
    return axes


def hash_tables(
    X: Table, query: Any, scheme: lsh.PStable, k: int = 5, axes: Sequence[Axes] | None = None
) -> list[Axes]:
    """The query's bucket in each of a scheme's tables, and then all those buckets together."""
    picture = _Picture(X, query, scheme, k)
    tables, questions = list(range(scheme.tables)), scheme.projections
    axes = style.several(axes, len(tables) + 1, columns=2, size=(4.4, 4.1))
    for table, ax in zip(tables, axes):
        picture.cuts(ax, table, questions)
        picture.buckets(ax, f"table {table + 1}", [table], questions)
    picture.buckets(axes[-1], "together", tables, questions)
    style.shared_legend(axes)
    return axes


class _Picture:
    """Examples and a query, hashed by a p-stable scheme, ready to be drawn on several panels."""

    def __init__(self, X: Table, query: Any, scheme: lsh.PStable, k: int) -> None:
        if not isinstance(scheme, lsh.PStable):
            raise TypeError(f"This figure needs an lsh.PStable scheme; got {scheme!r}.")
        self.points = voronoi.plane_points(X)
        self.query = voronoi.plane_points(checks.one_example(query))
        self.neighbors = nearest(self.points, self.query, k)[1][0]
        self.box = voronoi.checked_box(None, np.vstack([self.points, self.query]))
        self.scheme = scheme
        self.pieces: Any = scheme(Space(self.points, resolve("euclidean"))).hash

    def shares_a_bucket(self, points: Floats, tables: list[int], questions: int) -> Bools:
        """Does a point answer the first `questions` as the query does, in one of these tables?"""
        agrees = self.pieces(points) == self.pieces(self.query)
        agrees = agrees.reshape(len(points), self.scheme.tables, self.scheme.projections)
        return agrees[:, tables, :questions].all(axis=2).any(axis=1)

    def cuts(self, ax: Axes, table: int, questions: int) -> None:
        """Draw the lines at which the answer to one of a table's first `questions` changes."""
        corners = np.array([(x1, x2) for x1 in self.box[:2] for x2 in self.box[2:]])
        for question in range(questions):
            column = table * self.scheme.projections + question
            direction, offset = self.pieces.directions[:, column], self.pieces.offsets[column]
            answers = self.pieces(corners)[:, column]
            for answer in np.arange(answers.min() + 1, answers.max() + 1):
                point = self.pieces.origin + direction * (answer - offset) / (direction @ direction)
                _line(ax, point, direction, style.DASHES[question % 4])

    def buckets(self, ax: Axes, title: str, tables: list[int], questions: int) -> None:
        """Shade the query's buckets, and mark the rows in them and the true neighbors."""
        x1, x2 = np.meshgrid(np.linspace(*self.box[:2], 300), np.linspace(*self.box[2:], 300))
        pixels = np.column_stack([x1.ravel(), x2.ravel()])
        shaded = self.shares_a_bucket(pixels, tables, questions).reshape(x1.shape)
        colors = ListedColormap([(1.0, 1.0, 1.0), style.tint(0)])
        ax.imshow(shaded, cmap=colors, vmin=0, vmax=1, extent=self.box, origin="lower")

        inside = self.shares_a_bucket(self.points, tables, questions)
        ax.plot(*self.points[~inside].T, ".", ms=4, color=style.GRAY, label="other rows")
        ax.plot(*self.points[inside].T, "o", ms=4.5, color=style.color(0), label="candidates")
        neighbors = self.points[self.neighbors]
        ax.plot(*neighbors.T, "s", ms=9, mfc="none", mec=style.color(4), label="true neighbors")
        ax.plot(*self.query.T, "*", ms=11, color="black", label="query")
        found = f"{inside[self.neighbors].sum()} of {len(neighbors)} neighbors"
        ax.set_title(f"{title}: {inside.sum()} candidates, {found}", size="medium")
        ax.set(xlim=self.box[:2], ylim=self.box[2:], xlabel="x1", ylabel="x2")


def hash_planes(X: Table, scheme: lsh.Hyperplanes, ax: Axes | None = None) -> Axes:
    """The planes of a scheme's first table, and the rows in each bucket, named by its key."""
    if not isinstance(scheme, lsh.Hyperplanes):
        raise TypeError(f"This figure needs an lsh.Hyperplanes scheme; got {scheme!r}.")
    points = voronoi.plane_points(X)
    sides: Any = scheme(Space(points, resolve("cosine"))).hash
    answers = sides(points)[:, : scheme.projections].astype(int)
    keys = np.array(["".join(map(str, row)) for row in answers])
    ax = style.axes(ax)
    for i, key in enumerate(np.unique(keys)):
        x1, x2 = points[keys == key].T
        ax.scatter(x1, x2, s=22, color=style.color(i), marker=style.marker(i), label=f"key {key}")
    for i in range(scheme.projections):
        _line(ax, np.zeros(2), sides.normals[:, i], style.DASHES[i % 4], f"plane {i + 1}")
    reach = 1.1 * np.abs(points).max()
    ax.set(xlim=(-reach, reach), ylim=(-reach, reach), xlabel="x1", ylabel="x2", aspect="equal")
    style.legend_beside(ax)
    return ax


def _line(ax: Axes, point: Floats, direction: Floats, dashes: str, label: str = "") -> None:
    """Draw the line through a point that is at right angles to a direction."""
    along = np.array([-direction[1], direction[0]])
    ax.axline(tuple(point), tuple(point + along), color="black", lw=0.8, ls=dashes, label=label)
