"""Figures of the vector indexes in the plane: the cells that a query probes, and a graph walk."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection

from .. import voronoi
from .._support import checks
from .._support.types import Floats
from ..approximate import CandidateIndex
from ..indexes import GraphIndex, ListIndex
from . import style
from .points import set_aspect
from .style import Names


def probed_cells(
    index: ListIndex, query: Any, k: int = 5, ax: Axes | None = None, names: Names = None
) -> Axes:
    """The cells of inverted lists, those that a query probes, and its k true neighbors."""
    X, q = _in_the_plane(index, query, ListIndex, "InvertedLists")
    neighbors = index.exact.query([q], k)[1][0]
    (candidates,) = index.candidates(q[None])
    box = voronoi.checked_box(None, np.vstack([X, q]))
    cells = voronoi.cells(index.centers, box)
    probed = [cells[cell] for cell in index.probed(q[None])[0]]

    ax = style.axes(ax)
    ax.add_collection(PolyCollection(probed, fc=style.tint(0), label="probed cells"))
    ax.add_collection(PolyCollection(cells, fc="none", ec="black", lw=0.7))
    ax.plot(*np.delete(X, candidates, axis=0).T, ".", ms=3, color=style.GRAY, label="other rows")
    ax.plot(*X[candidates].T, "o", ms=4, color=style.color(0), label="candidates")
    ax.plot(*index.centers.T, "X", ms=9, color=style.color(1), mec="black", label="centers")
    ax.plot(*X[neighbors].T, "s", ms=8, mfc="none", mec=style.color(4), label="true neighbors")
    found = f"{np.isin(neighbors, candidates).sum()} of {len(neighbors)} neighbors"
    title = f"probes = {index.probes}: {len(candidates)} candidates, {found}"
    return _finish(ax, X, q, title, names)


def graph_step(
    index: GraphIndex, query: Any, step: int, ax: Axes | None = None, names: Names = None
) -> Axes:
    """A walk on a neighbor graph after its `step`-th step. The first step measures the starts."""
    X, q = _in_the_plane(index, query, GraphIndex, "NeighborGraph")
    steps = index.trace(query)
    if checks.whole_number(step, "step") > len(steps):
        raise ValueError(f"step={step}, but this search has {len(steps)} steps.")
    done, now = steps[:step], steps[step - 1]
    links = [X[[row, other]] for row, own in enumerate(index.links) for other in own if row < other]
    measured = [row for each in done for row in each.measured]
    visited = [each.visited for each in done if each.visited is not None]
    followed = [X[[here, row]] for here, each in zip(visited, done[1:]) for row in each.measured]
    truth = index.exact.query([q])[1][0]

    ax = style.axes(ax)
    ax.add_collection(LineCollection(links, colors="#BBBBBB", lw=0.7, label="links"))
    ax.add_collection(LineCollection(followed, colors=style.color(0), lw=1.4))
    ax.plot(*X.T, ".", ms=4, color=style.GRAY)
    ax.plot(*X[measured].T, "o", ms=6, mfc="white", mec=style.color(0), label="measured")
    ax.plot(*X[visited].T, "o", ms=6, color=style.color(0), label="visited")
    ax.plot(*X[now.beam].T, "D", ms=10, mfc="none", mec=style.color(2), mew=1.8, label="beam")
    ax.plot(*X[truth].T, "s", ms=9, mfc="none", mec=style.color(4), label="true nearest")
    action = "start" if now.visited is None else f"visit row {now.visited}"
    title = f"step {step} of {len(steps)}: {action}, {len(measured)} measured"
    return _finish(ax, X, q, title, names)


def graph_steps(
    index: GraphIndex, query: Any, steps: Sequence[int], axes: Any = None
) -> list[Axes]:
    """One panel for each of the given steps of a walk."""
    row = style.several(axes, len(steps), size=(4, 4.6))
    for ax, step in zip(row, steps):
        graph_step(index, query, step, ax)
    style.shared_legend(row)
    return row


def require_index(index: Any, kind: type, maker: str) -> None:
    """Refuse anything but a built index of this kind."""
    if not isinstance(index, kind):
        raise TypeError(
            f"This needs an index, as in indexes.{maker}().build(X); got {type(index).__name__}."
        )


def _in_the_plane(
    index: CandidateIndex, query: Any, kind: type, maker: str
) -> tuple[Floats, Floats]:
    """The stored points and the query, as the index sees them."""
    require_index(index, kind, maker)
    X = voronoi.plane_points(index.space.points)
    return X, index.space.queries(checks.one_example(query))[0]


def _finish(ax: Axes, X: Floats, q: Floats, title: str, names: Names) -> Axes:
    box = voronoi.checked_box(None, np.vstack([X, q]))
    ax.plot(*q, "*", ms=12, color="black", label="query", zorder=4)
    ax.set(xlim=box[:2], ylim=box[2:])
    ax.set_title(title, size="medium")
    set_aspect(ax, X)
    style.label_axes(ax, None, names)
    style.legend_beside(ax)
    return ax
