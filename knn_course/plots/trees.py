"""Figures that explain a k-d tree: the tree drawn as a tree, and the distance to a node's box."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from .. import voronoi
from .._support.types import Column, Table
from ..distances import euclidean
from ..kdtree import KDTree, Node
from . import style
from .searching import FEW, node_badge, tree_partition


def tree_diagram(tree: KDTree, ax: Axes | None = None) -> Axes:
    """A small k-d tree with its root on top: the test on each branch, and the rows in each leaf."""
    if len(tree.space) > FEW:
        raise ValueError(f"The diagram has room for {FEW} rows; this tree has {len(tree.space)}.")
    ax = style.axes(ax, size=(9, 4.6))
    _draw_node(ax, tree.root, number=1, x=0, depth=0)
    ax.margins(0.07, 0.15)
    ax.autoscale_view()
    ax.set_axis_off()
    return ax


def _draw_node(ax: Axes, node: Node, number: int, x: float, depth: int) -> None:
    """Draw a node at (x, -depth), and all the nodes below it."""
    node_badge(ax, (x, -depth), number, node)
    ax.update_datalim([(x, -depth)])
    size = "medium" if depth < 3 else "x-small"
    if not node.children:
        rows = "rows " + ", ".join(str(row) for row in sorted(node.rows))
        rows = textwrap.fill(rows, width=48 // 2**depth, break_long_words=False)
        below: dict[str, Any] = {"textcoords": "offset points", "ha": "center", "va": "top"}
        ax.annotate(rows, (x, -depth), (0, -14), fontsize=size, **below)
    for side, child in enumerate(node.children):
        child_x = x + [-1, 1][side] / 2**depth
        test = f"x{node.feature + 1} {['<', '≥'][side]} {node.split:.3g}"
        if child.high[node.feature] == node.split:  # equal values can end up on both sides
            test = test.replace("<", "≤")
        ax.plot([x, child_x], [-depth, -depth - 1], color="black", lw=1)
        share = [0.36, 0.64][side]  # the two tests stand at different heights, to stay apart
        spot = x + share * (child_x - x), -depth - share
        backing = {"fc": "white", "ec": "none", "pad": 1}
        ax.text(*spot, test, ha="center", va="center", fontsize=size, bbox=backing)
        _draw_node(ax, child, 2 * number + side, child_x, depth + 1)


def tree_and_partition(tree: KDTree, axes: Sequence[Axes] | None = None) -> list[Axes]:
    """A small k-d tree beside the cells into which it cuts the plane, with the same numbers."""
    left, right = style.several(axes, 2, size=(5.2, 4.6))
    tree_diagram(tree, left).set_title("the tree")
    tree_partition(tree, right).set_title("the same nodes in the plane")
    style.shared_legend([left, right])
    return [left, right]


def box_distances(low: Column, high: Column, queries: Table, ax: Axes | None = None) -> Axes:
    """A box with the corners `low` and `high`, and the shortest way to it from each query."""
    corner, opposite = voronoi.plane_points([low, high])
    ax = style.axes(ax)
    width, height = opposite - corner
    ax.add_patch(Rectangle(corner, width, height, fc=style.tint(0), ec=style.color(0), label="box"))
    points = voronoi.plane_points(queries)
    for query in points:
        closest = np.clip(query, corner, opposite)
        ax.plot(*np.array([query, closest]).T, color=style.color(4))
        text = f"distance {euclidean(query, closest):.3g}"
        ax.annotate(text, query, (0, 10), textcoords="offset points", ha="center")
    ax.plot(*points.T, "*", ms=13, color="black", label="queries")
    ax.set(xlabel="x1", ylabel="x2", aspect="equal")
    ax.margins(0.17)
    ax.grid(alpha=0.25)
    style.legend_beside(ax)
    return ax
