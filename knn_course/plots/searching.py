"""Figures of the fast searches: the sorted line, the k-d tree in the plane, and recall."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.patches import Polygon

from .. import voronoi
from .._support import checks
from .._support.types import Column, Floats
from ..approximate import Quality
from ..kdtree import KDTree, Node
from ..neighbors import nearest
from ..tree_trace import Step, Trace
from . import style
from .points import set_aspect, unit_circle
from .style import Names

FEW = 16  # up to so many rows, a figure has room for the numbers of rows and nodes


def sorted_window(x: Column, query: float, k: int = 2, ax: Axes | None = None) -> Axes:
    """Examples on a line, the k on each side of a query, and the k nearest among those."""
    line = np.sort(checks.quantities(x))
    best = line[nearest(line[:, None], [[query]], k)[1][0]]
    place = int(np.searchsorted(line, query))
    window = line[max(place - k, 0) : place + k]
    ax = style.axes(ax, size=(8, 1.7))
    ax.axvspan(window[0], window[-1], color=style.tint(0), label=f"{k} on each side")
    ax.plot(line, 0 * line, "o", color=style.GRAY, label="examples")
    ax.plot(best, 0 * best, "s", ms=13, mfc="none", mec=style.color(4), label=f"{k} nearest")
    ax.plot(query, 0, "*", ms=14, color="black", label="query")
    ax.set(xlabel="x", yticks=[])
    style.legend_beside(ax)
    return ax


def tree_partition(
    tree: KDTree, ax: Axes | None = None, names: Names = None, avoid: Floats | None = None
) -> Axes:
    """The splits of a k-d tree over two features; the earlier the split, the thicker its line.

    In a small tree, each node's number stands on its split, or in its cell if it is a leaf. The
    numbers keep away from the examples, and from the point `avoid`.
    """
    X = voronoi.plane_points(tree.space.points)
    box = voronoi.checked_box(None, X)
    places = list(_places(tree.root, 1, np.reshape(box, (2, 2)).T))
    splits = {number: line for number, node, line in places if node.children}
    levels = [number.bit_length() for number in splits]  # 1 for the root, 2 for nodes 2 and 3, ...
    widths = [max(2.6 - 0.6 * level, 0.4) for level in levels]
    ax = style.axes(ax)
    ax.add_collection(
        LineCollection(list(splits.values()), colors="black", lw=widths, label="splits")
    )
    size = float(np.clip(1500 / len(X), 4, 30))
    ax.scatter(X[:, 0], X[:, 1], s=size, color=style.GRAY, label="examples", zorder=3)
    if len(X) <= FEW:
        for row, (x1, x2) in enumerate(X):
            shift = (-14, 6) if x1 == X[:, 0].max() else (4, 6)  # to stay within the frame
            ax.annotate(f"row {row}", (x1, x2), shift, textcoords="offset points", size="small")
        taken = X if avoid is None else np.vstack([X, avoid])
        for number, node, corners in places:
            node_badge(ax, _free_spot(corners, taken), number, node)
    ax.set(xlim=box[:2], ylim=box[2:])
    set_aspect(ax, X)
    style.label_axes(ax, None, names)
    style.legend_beside(ax)
    return ax


def _places(node: Node, number: int, cell: Floats) -> Iterator[tuple[int, Node, Floats]]:
    """Each node from this one down, with its number and the two ends of its split.

    A leaf has no split, and comes with the lowest and the highest corner of its cell instead.
    """
    if not node.children:
        yield number, node, cell
        return
    line, lower, upper = cell.copy(), cell.copy(), cell.copy()
    line[:, node.feature] = lower[1, node.feature] = upper[0, node.feature] = node.split
    yield number, node, line
    yield from _places(node.children[0], 2 * number, lower)
    yield from _places(node.children[1], 2 * number + 1, upper)


def _free_spot(corners: Floats, X: Floats) -> Floats:
    """A spot between two corners that lies well away from the points X."""
    shares = np.array([(a, b) for a in (0.2, 0.5, 0.8) for b in (0.2, 0.5, 0.8)])
    spots = corners[0] + shares * (corners[1] - corners[0])
    gaps, _ = nearest(X, spots)
    return spots[np.argmax(gaps)]


def node_badge(ax: Axes, spot: Any, number: int, node: Node) -> None:
    """A node's number: in a circle if the node is split, and in a square if it is a leaf."""
    shape = "circle" if node.children else "square"
    frame = {"boxstyle": shape, "fc": style.tint(2), "ec": style.color(2)}
    x, y = spot
    ax.text(x, y, str(number), ha="center", va="center", weight="bold", bbox=frame, zorder=5)


def tree_search(
    trace: Trace, step: int | None = None, ax: Axes | None = None, names: Names = None
) -> Axes:
    """A search after its `step`-th step, or at its end: the boxes measured and those skipped."""
    tree, count = trace.tree, len(trace.steps)
    if step is not None and checks.whole_number(step, "step") > count:
        raise ValueError(f"step={step}, but this search has {count} steps.")
    done = trace.steps[:step]
    now, ax = done[-1], tree_partition(tree, ax, names, avoid=trace.query)
    looks: dict[str, dict[str, Any]] = {
        "measure": {"label": "measured", "facecolors": style.tint(0), "ec": style.color(0)},
        "skip": {"label": "skipped", "facecolors": "none", "ec": style.color(1), "hatch": "//"},
    }
    for action, look in looks.items():
        boxes = [_box(each) for each in done if each.action == action]
        ax.add_collection(PolyCollection(boxes, **look), autolim=False)
    if np.isfinite(now.radius) and (tree.metric.stretch is None or tree.metric.stretch.all()):
        ball = trace.query + now.radius * unit_circle(tree.metric)
        ax.plot(*ball.T, color=style.color(4), label="radius")
    best = tree.space.points[now.best]
    ax.plot(*best.T, "s", ms=9, mfc="none", mec=style.color(4), label="best so far", zorder=4)
    ax.plot(*trace.query, "*", ms=13, color="black", label="query", zorder=4)
    ax.set_title(f"step {len(done)} of {count}: {now.action} node {now.node}")
    style.legend_beside(ax)
    return ax


def search_step(trace: Trace, step: int, ax: Axes | None = None, names: Names = None) -> Axes:
    """A k-d tree search after its `step`-th step, with a frame around the node of that step."""
    ax = tree_search(trace, step, ax, names)
    corners = _box(trace.steps[step - 1])
    look: dict[str, Any] = {"fill": False, "ec": style.color(2), "lw": 2.5, "ls": "--", "zorder": 3}
    ax.add_patch(Polygon(corners, label="this node", **look))
    style.legend_beside(ax)
    return ax


def tree_steps(trace: Trace, steps: Sequence[int], axes: Any = None) -> list[Axes]:
    """One panel for each of the given steps of a search."""
    row = style.several(axes, len(steps), size=(4, 4.1))
    for ax, step in zip(row, steps):
        tree_search(trace, step, ax)
    style.shared_legend(row)
    return row


def _box(step: Step) -> Floats:
    (left, bottom), (right, top) = step.box
    return np.array([(left, bottom), (right, bottom), (right, top), (left, top)])


def recall_against_work(
    series: Mapping[str, Sequence[Quality]], ax: Axes | None = None, log: bool = False
) -> Axes:
    """How many true neighbors a search finds for the rows that it measures.

    With `log`, the axis of the work is logarithmic.
    """
    ax = style.axes(ax)
    for i, (name, results) in enumerate(series.items()):
        recall, work = np.array(results).T
        ax.plot(work, recall, color=style.color(i), marker=style.marker(i), label=style.plain(name))
    shares = np.geomspace(min(ax.dataLim.x0, 0.1), 1) if log else np.array([0, 1])
    ax.plot(shares, shares, ":", color=style.GRAY, label="rows picked at random")
    if log:
        ax.set_xscale("log")
        style.plain_log_ticks(ax)
    ax.set(xlabel="work: share of rows measured", ylabel="recall: share of neighbors found")
    ax.grid(alpha=0.25)
    style.legend(ax, loc="lower right")
    return ax
